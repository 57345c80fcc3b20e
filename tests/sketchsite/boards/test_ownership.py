import uuid

import pytest
from django.test import Client

from recognition.models import Sketch, StoredEvent, StoredItem
from sketchsite.accounts import browser
from sketchsite.accounts.models import Key, Owner
from sketchsite.boards import ownership
from sketchsite.boards.models import Board
from tests.client import TWO_NODES, circle, stroke

JSON = {"Accept": "application/json"}


def listed(client):
    return list(client.get("/boards/").context["entries"])


def closed_with(tab):
    assert tab.receive()["type"] == "error"
    return tab.receive()["code"]


def shared(client, config):
    """Another browser, and its config for the view-only page."""
    link, viewer = client.post(config["urls"]["share"], {"shared": "1"}).json()["shareUrl"], Client()
    return viewer, viewer.get(link).context["config"]


def test_visiting_stores_nothing(client, config):
    for path in (config["urls"]["board"], "/boards/", "/handwriting/"):
        assert client.get(path).status_code == 200
    assert not Owner.objects.exists()
    assert not Sketch.objects.exists()


def test_each_visit_gives_a_new_board(client, config):
    assert client.get("/").context["config"]["id"] != config["id"]


def test_drawing_lists_the_board_with_its_size(client, config, tab):
    tab.draw(*TWO_NODES)
    (entry,) = listed(client)
    assert (entry.board.id, entry.nodes, entry.edges) == (config["id"], 2, 1)
    assert entry.board.get_absolute_url() == config["urls"]["board"]
    assert listed(Client()) == []


def test_the_list_takes_no_query_for_each_board(client, db, django_assert_num_queries):
    for title in "abc":
        client.post(client.get("/").context["config"]["urls"]["rename"], {"title": title})
    with django_assert_num_queries(5):
        assert [entry.board.title for entry in listed(client)] == ["c", "b", "a"]


@pytest.mark.parametrize("drawn", [True, False])
def test_a_stranger_can_do_nothing_with_a_board(tabs, config, tab, drawn):
    if drawn:
        tab.draw(circle(100, 100))
    stranger, board = Client(), config["urls"]["board"]
    stranger.get("/")
    for path in ("", "run/?algorithm=kruskal", "export/?format=csv"):
        assert stranger.get(board + path).status_code == 403
    for path in ("rename/", "share/", "delete/"):
        assert stranger.post(board + path, {"title": "Mine", "shared": "1"}).status_code == 403
    assert closed_with(tabs.connect(stranger, config)) == 4403
    assert closed_with(tabs.connect(Client(), config)) == 4403


def test_a_made_up_id_is_nobodys_board(client, config):
    assert client.get(f"/boards/{uuid.uuid4()}/").status_code == 403


def test_ownership_outlasts_the_session_and_is_renewed_by_each_visit(client, config, tab):
    tab.draw(circle(100, 100))
    returning = Client()
    returning.cookies[browser.COOKIE] = client.cookies[browser.COOKIE].value
    response = returning.get(config["urls"]["board"])
    cookie = response.cookies[browser.COOKIE]
    assert response.status_code == 200
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (400 * 86400, True, "Lax")


def test_the_database_does_not_hold_the_secret(client, tab):
    tab.draw(circle(100, 100))
    thief = Client()
    thief.cookies[browser.COOKIE] = Key.objects.get().digest
    assert listed(thief) == []
    assert Key.objects.get().digest != client.cookies[browser.COOKIE].value


def test_changes_need_the_csrf_token(db):
    client = Client(enforce_csrf_checks=True)
    config = client.get("/").context["config"]
    assert client.post(config["urls"]["rename"], {"title": "A"}).status_code == 403
    assert client.post(config["urls"]["rename"], {"title": "A"}, headers={"X-CSRFToken": config["csrf"]}).url


def test_renaming_answers_a_script_and_redirects_a_form(client, config):
    rename = config["urls"]["rename"]
    assert client.post(rename, {"title": " Week\n 3 "}, headers=JSON).json() == {"title": "Week 3"}
    assert client.post(rename, {"title": ""}).url == "/boards/"
    assert Board.objects.get().title == "Untitled board"


@pytest.mark.parametrize("title", ["x" * 121, "a\0b"])
def test_a_bad_title_is_refused(client, config, title):
    assert client.post(config["urls"]["rename"], {"title": title}, headers=JSON).status_code == 400
    assert not Board.objects.exists()


def test_a_title_stays_text(client, config):
    client.post(config["urls"]["rename"], {"title": "</script><b>bold"})
    for path in ("/boards/", config["urls"]["board"]):
        assert b"<b>bold" not in client.get(path).content


def test_deleting_removes_the_ink_and_closes_its_sockets(client, config, tab):
    tab.draw(*TWO_NODES)
    for _ in range(2):
        assert client.post(config["urls"]["board"] + "delete/").url == "/boards/"
    assert closed_with(tab) == 4404
    assert not any(model.objects.exists() for model in (Board, Sketch, StoredEvent, StoredItem))
    assert client.get(config["urls"]["board"]).status_code == 404


def test_unsent_strokes_do_not_bring_a_deleted_board_back(tabs, client, config, tab, monkeypatch):
    monkeypatch.setattr("recognition.live.announce.access_changed", lambda sketch_id: None)
    tab.draw(circle(100, 100))
    client.post(config["urls"]["board"] + "delete/")
    tab.send({"type": "event", "event": stroke(circle(300, 100))})
    assert closed_with(tab) == 4404
    assert closed_with(tabs.connect(client, config)) == 4404
    assert not Sketch.objects.exists()


def test_past_the_limit_a_new_board_waits_until_another_is_deleted(tabs, client, config, tab, monkeypatch):
    monkeypatch.setattr(ownership, "MAX_BOARDS", 1)
    tab.draw(circle(100, 100))
    second, drawn = tabs.open(client, client.get("/").context["config"]), stroke(circle(100, 100))
    error = second.submit(drawn)
    assert (error["code"], error["retry"]) == ("full", True)
    client.post(config["urls"]["board"] + "delete/")
    assert second.submit(drawn)["type"] == "ack"


def test_a_recovery_link_joins_two_browsers_boards(tabs, client, config, tab):
    tab.draw(circle(100, 100))
    tablet = Client()
    tablet.post(tablet.get("/").context["config"]["urls"]["rename"], {"title": "On the tablet"})
    link = client.get("/boards/").context["recovery_url"]
    assert tablet.get(link).context["count"] == 1
    assert len(listed(tablet)) == 1
    for _ in range(2):
        assert tablet.post(link).url == "/boards/"
    assert len(listed(tablet)) == 2
    assert listed(tablet) == listed(client)
    assert tabs.open(tablet, config).draw(circle(300, 100))[0]["seq"] == 2


def test_recovery_keeps_the_devices_that_were_joined_before(client, db):
    phone, laptop = Client(), Client()
    for device in (client, laptop):
        device.post(device.get("/").context["config"]["urls"]["rename"], {"title": "A"})
    phone.post(client.get("/boards/").context["recovery_url"])
    client.post(laptop.get("/boards/").context["recovery_url"])
    assert len(listed(phone)) == 2


def test_a_wrong_recovery_link_is_not_found(client, db):
    assert client.post(f"/recover/{'a' * 32}/").status_code == 404


def test_a_viewer_watches_but_cannot_draw(tabs, client, config, tab):
    viewer, page = shared(client, config)
    watching = tabs.open(viewer, page)
    acks = tab.draw(*TWO_NODES)
    assert [watching.receive()["event"]["id"] for _ in acks] == [ack["id"] for ack in acks]
    assert page["readOnly"]
    assert watching.submit(stroke(circle(0, 0)))["code"] == "read-only"
    assert watching.ask({"type": "points", "stroke": "s", "points": [[0, 0]]})["code"] == "read-only"
    assert watching.ask({"type": "read", "n": 1, "strokes": []})["code"] == "read-only"
    assert viewer.get(page["urls"]["export"], {"format": "csv"}).status_code == 200
    assert viewer.get(config["urls"]["board"]).status_code == 403


def test_sharing_twice_keeps_the_link(client, config):
    assert shared(client, config)[1]["socket"] == shared(client, config)[1]["socket"]


def test_a_revoked_link_stays_dead_and_its_viewers_are_cut_off(tabs, client, config):
    viewer, page = shared(client, config)
    watching = tabs.open(viewer, page)
    assert client.post(config["urls"]["share"], {"shared": "0"}).json() == {"shareUrl": None}
    assert closed_with(watching) == 4403
    shared(client, config)
    assert [viewer.get(page["urls"][name]).status_code for name in ("board", "run", "export")] == [404] * 3
    assert closed_with(tabs.connect(viewer, page)) == 4403


def test_boards_carry_over_to_https_under_a_cookie_that_leaves_the_plain_one_free(client, config):
    secret = client.cookies[browser.COOKIE].value
    (cookie,) = (each for each in client.get("/boards/", secure=True).cookies.values() if "owner" in each.key)
    assert (cookie.key, cookie.value, cookie["secure"]) == (f"__Secure-{browser.COOKIE}", secret, True)
    del client.cookies[browser.COOKIE]
    assert client.get(config["urls"]["board"], secure=True).status_code == 200


def test_a_bookmark_on_a_device_that_is_signed_out_leads_through_signing_in(admin_client, tabs):
    config = admin_client.get("/").context["config"]
    tabs.open(admin_client, config).draw(*TWO_NODES)
    address = config["urls"]["board"]
    refused = Client().get(address)
    assert refused.status_code == 403
    assert f'href="/sign-in/?next={address}"' in refused.text
