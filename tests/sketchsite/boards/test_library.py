import pytest
from django.contrib.auth.models import User
from django.test import Client

from recognition.models import Sketch
from sketchsite.boards.models import Board
from tests.client import TWO_NODES, circle, of_kind


@pytest.fixture
def ada(db):
    return User.objects.create_user("ada", password="a password")


def device(user):
    client = Client()
    client.force_login(user)
    return client


def make(client, title):
    config = client.get("/").context["config"]
    client.post(config["urls"]["rename"], {"title": title})
    return config


def titles(client, search=""):
    return [entry.board.title for entry in client.get("/boards/", {"q": search}).context["entries"]]


def test_an_accounts_boards_are_on_every_device_and_leave_with_it(ada, tabs):
    desk, tablet = device(ada), device(ada)
    config = desk.get("/").context["config"]
    tabs.open(desk, config).draw(*TWO_NODES)
    assert len(of_kind("node", tabs.connect(tablet, config).state())) == 2
    desk.logout()
    for outsider in (desk, device(User.objects.create_user("bob"))):
        assert titles(outsider) == []
        assert outsider.get(config["urls"]["board"]).status_code == 403
    assert titles(tablet) == ["Untitled board"]
    ada.delete()
    assert not Sketch.objects.exists()


def test_signing_in_offers_the_browsers_boards_and_takes_them_only_when_asked(ada, client):
    make(client, "Week 1")
    recovery = client.get("/boards/").context["recovery_url"]
    offer = client.post("/sign-in/?next=/handwriting/", {"username": "ada", "password": "a password"}, follow=True)
    assert b"Week 1" in offer.content
    assert (titles(client), titles(device(ada))) == (["Week 1"], [])
    assert client.post(offer.redirect_chain[-1][0]).url == "/handwriting/"
    assert titles(device(ada)) == ["Week 1"]
    finder = Client()
    finder.post(recovery)
    assert titles(finder) == []


def test_the_offer_leads_to_no_other_site(ada):
    assert device(ada).get("/boards/adopt/?next=//elsewhere.test/").url == "/boards/"


def test_a_tab_from_before_the_adoption_is_told_to_connect_again(ada, client, config, tab, tabs):
    tab.draw(circle(100, 100))
    client.force_login(ada)
    client.post("/boards/adopt/")
    assert (tab.receive()["code"], tab.receive()["code"]) == ("sign-in", 4503)
    tabs.open(client, config).draw(circle(400, 100))


def test_search_finds_every_word_in_any_case(client, db):
    for title in ("Übung 1: flows", "Übung 2: trees", "100% trees"):
        make(client, title)
    assert [titles(client, text) for text in ("TREES übung", "%", "none")] == [["Übung 2: trees"], ["100% trees"], []]


def test_a_duplicate_has_the_pages_in_order_and_no_link(client, config, tab):
    tab.draw(*TWO_NODES)
    original = Board.objects.get()
    original.share(True)
    original.book.move(original.book.add(original.pk), 0)
    client.post(f"/boards/{original.pk}/duplicate/")
    original.sketch.delete()
    copy = Board.objects.get()
    assert (copy.title, copy.share_token) == ("Untitled board (copy)", None)
    assert [Sketch.objects.get(id=page).seq for page in copy.book.pages()] == [0, 3]
