import pytest
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recognition.models import Sketch
from recognition.pages import book
from recognition.pages.book import Book
from recognition.pages.models import Page
from tests.client import TWO_NODES, circle, of_kind


def change(client, config, action, page, **more):
    return client.post(config["book"]["url"], {"action": action, "page": str(page), **more}, "application/json")


def add(client, config, after, action="add"):
    return change(client, config, action, after).json()["page"]


def order(client, config, which="pages"):
    return [page["id"] for page in client.get(config["book"]["url"]).json()[which]]


def page_config(client, page):
    return client.get(f"/boards/{page}/").context["config"]


def test_a_board_that_has_had_no_second_page_is_one_page(client, config, tab):
    tab.draw(*TWO_NODES)
    assert client.get(config["book"]["url"]).json()["pages"] == [{"id": str(config["id"]), "seq": 3}]
    assert not Page.objects.exists()


def test_a_duplicate_starts_the_same_and_goes_its_own_way(client, config, tab, tabs):
    drawn = tab.draw(*TWO_NODES)
    copy = add(client, config, config["id"], "duplicate")
    other = tabs.connect(client, page_config(client, copy))
    assert of_kind("edge", other.state()) == of_kind("edge", *drawn)
    other.draw(circle(250, 500))
    sizes = [
        len(client.get(f"/boards/{page}/export/?format=node-link").json()["nodes"]) for page in order(client, config)
    ]
    assert sizes == [2, 3]
    assert b"2 pages, 5 nodes, 2 edges" in client.get("/boards/").content


def test_a_deleted_page_takes_late_strokes_and_comes_back_with_them(client, config, tab, tabs):
    first = str(config["id"])
    second = add(client, config, first)
    change(client, config, "delete", first)
    tab.draw(*TWO_NODES)
    assert (order(client, config), order(client, config, "deleted")) == ([second], [first])
    assert str(page_config(client, first)["id"]) == second
    assert change(client, config, "delete", second).status_code == 422
    change(client, config, "restore", first)
    assert order(client, config) == [first, second]
    assert len(of_kind("node", tabs.connect(client, config).state())) == 2


def test_deleting_a_board_deletes_every_page_for_good(client, config, tabs):
    second = add(client, config, config["id"])
    late = page_config(client, second)
    client.post(f"/boards/{config['id']}/delete/")
    assert not Sketch.objects.exists()
    assert tabs.connect(client, late).receive()["code"] == "deleted"


def test_a_link_shows_every_page_but_no_deleted_one_and_nobody_elses(client, config, tabs):
    second, third = add(client, config, config["id"]), add(client, config, config["id"])
    link = client.post(config["urls"]["share"], {"shared": "1"}).json()["shareUrl"]
    viewer = Client()
    foreign = viewer.get("/").context["config"]
    foreign_page = add(viewer, foreign, foreign["id"])
    watching = tabs.open(viewer, viewer.get(f"{link}{second}/").context["config"])
    change(client, config, "delete", second)
    assert watching.receive()["code"] == "deleted"
    shown = viewer.get(link).context["config"]
    assert (order(viewer, shown), order(viewer, shown, "deleted")) == ([str(config["id"]), third], [])
    for page in (second, foreign_page):
        assert viewer.get(f"{link}{page}/export/?format=svg").status_code == 404
    assert viewer.get(f"/boards/{third}/").status_code == 403
    assert change(client, config, "duplicate", foreign_page).status_code == 422


@pytest.mark.parametrize("body", ["", "[]", '{"action": "burn"}', '{"action": "add", "page": "7"}'])
def test_a_malformed_change_is_refused(client, config, body):
    assert client.post(config["book"]["url"], body, "application/json").status_code == 400


def test_the_limits_on_pages_and_on_deleted_ones(client, config, monkeypatch):
    monkeypatch.setattr(book, "MAX_PAGES", 3)
    monkeypatch.setattr(book, "MAX_DELETED", 1)
    pages = [add(client, config, config["id"]) for _ in range(2)]
    assert "at most 3 pages" in change(client, config, "add", config["id"]).json()["message"]
    for page in pages:
        change(client, config, "delete", page)
    assert [change(client, config, "restore", page).status_code for page in pages] == [422, 200]
    assert Sketch.objects.count() == 2


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.sampled_from(["add", "move", "delete"]), st.integers(0, 5), st.integers(0, 5)), max_size=6)
)
def test_pages_behave_as_a_list(db, changes):
    pages = Book(Sketch.objects.create().id)
    expected = [pages.root]
    for action, index, to in changes:
        page = expected[index % len(expected)]
        if action == "add":
            expected.insert(expected.index(page) + 1, pages.add(page))
        elif action == "move":
            pages.move(page, to)
            expected.remove(page)
            expected.insert(to, page)
        elif len(expected) > 1:
            pages.delete(page)
            expected.remove(page)
    assert pages.pages() == expected
    assert {Book.of(page) for page in expected} == {pages}
