"""Nothing drawn is lost, and the page says what is saved."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import INSECURE_HOST, TRIANGLE, Tablet
from tests.daphne import QuickDaphne

TWO_NODES = [["0", "0"], ["0", "0"]]
FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
# While `window.cut` is set, sockets stay open but carry nothing, as when Wi-Fi drops without a word.
CUTTABLE_SOCKETS = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { if (!window.cut) send.call(this, data); };
}"""


def go_offline(tablet):
    tablet.page.context.set_offline(True)
    expect(tablet.status).to_have_text("Offline")


def test_a_reload_brings_back_the_board_and_its_undo_history(tablet):
    tablet.draw(*ink.triangle()).saved().page.reload()
    tablet.shows_matrix(TRIANGLE)
    tablet.button("Undo").click()
    expect(tablet.cells.nth(2)).to_have_text("?")


def test_strokes_drawn_offline_are_counted_and_arrive_later(tablet, daphne):
    go_offline(tablet)
    tablet.draw(ink.ring(ink.A), ink.ring(ink.B))
    expect(tablet.status).to_have_text("Offline: 2 strokes unsaved")
    tablet.page.context.set_offline(False)
    tablet.saved().shows_matrix(TWO_NODES)
    assert len(daphne.events(tablet.board_id)) == 2


def test_a_board_drawn_offline_and_closed_is_delivered_from_my_boards(tablet, daphne):
    context = tablet.page.context
    go_offline(tablet)
    tablet.draw(ink.ring(ink.A), ink.ring(ink.B)).page.close()
    context.set_offline(False)
    later = Tablet(context.new_page(), f"{daphne.url}/boards/")
    expect(later.page.get_by_text("2 nodes, 0 edges")).to_be_visible()


def test_a_reload_in_the_middle_of_the_first_stroke_comes_back_to_it(tablet):
    board = tablet.board_id
    tablet.draw(ink.ring(ink.A), lift=False).page.reload()
    assert tablet.board_id == board
    tablet.shows_matrix([["0"]])


def test_unsent_strokes_survive_a_reload(visit, daphne):
    tablet = visit(daphne.url, script=CUTTABLE_SOCKETS).saved()
    tablet.page.evaluate("window.cut = true")
    tablet.draw(ink.ring(ink.A), ink.ring(ink.B))
    expect(tablet.status).to_contain_text("2 strokes unsaved")
    tablet.page.reload()
    tablet.shows_matrix(TWO_NODES)


def test_a_silent_socket_is_noticed_and_replaced(visit, daphne):
    tablet = visit("about:blank", script=CUTTABLE_SOCKETS)
    tablet.page.clock.install()
    tablet.page.goto(daphne.url)
    tablet.saved().page.evaluate("window.cut = true")
    tablet.draw(ink.ring(ink.A))
    with tablet.page.expect_websocket():
        tablet.page.clock.run_for(20_000)
    tablet.page.evaluate("window.cut = false")
    tablet.page.clock.run_for(10_000)
    assert len(daphne.events(tablet.saved().board_id)) == 1


@pytest.mark.faults
def test_killing_the_server_loses_and_doubles_nothing(visit, own_daphne):
    tablet = visit(own_daphne.url).draw(ink.ring(ink.A)).saved()
    tablet.draw(ink.ring(ink.B))
    own_daphne.kill()
    tablet.draw(ink.edge(ink.A, ink.B))
    expect(tablet.status).to_have_text(re.compile(r"Offline: [12] strokes? unsaved"))
    own_daphne.start()
    tablet.saved().shows_matrix([["0", "1"], ["1", "0"]])
    assert [len(event["points"]) for event in own_daphne.events(tablet.board_id)] == [21, 21, 7]


def test_strokes_that_the_server_defers_are_shown_as_unsaved_and_sent_again_in_order(tablet, daphne):
    disk = {"full": True}

    def relay(page_end):
        server_end = page_end.connect_to_server()

        def forward(text):
            event = json.loads(text).get("event")
            if event and disk["full"]:
                page_end.send(json.dumps({"type": "error", "message": "Disk full", "id": event["id"], "retry": True}))
            else:
                server_end.send(text)

        page_end.on_message(forward)

    tablet.page.route_web_socket("**/ws/**", relay)
    tablet.page.reload()
    tablet.saved().draw(ink.ring(ink.A), ink.edge(ink.A, ink.B))
    expect(tablet.status).to_have_text("2 strokes unsaved")
    expect(tablet.status).to_have_attribute("title", "Disk full")
    disk["full"] = False
    assert [len(event["points"]) for event in daphne.events(tablet.saved().board_id)] == [21, 7]


def test_with_storage_full_the_user_is_told_to_keep_the_page_open(visit, daphne):
    tablet = visit(daphne.url, script=FULL_STORAGE).saved()
    go_offline(tablet)
    tablet.draw(ink.ring(ink.A))
    expect(tablet.status).to_have_text("Offline: 1 stroke unsaved. Keep this page open")
    tablet.page.context.set_offline(False)
    tablet.saved().shows_matrix([["0"]])


def test_another_tab_sees_a_stroke_while_the_pen_is_still_down(tablet):
    tablet.draw(ink.ring(ink.A)).saved()
    other = Tablet(tablet.page.context.new_page(), tablet.page.url).saved()
    tablet.draw(ink.line((400, 400), (500, 400)), lift=False)
    other.until(lambda: other.painted((450, 400)))


def test_the_board_works_on_an_insecure_origin(visit, tmp_path):
    with QuickDaphne(tmp_path, env={"SKETCHSITE_HOSTS": INSECURE_HOST}) as server:
        tablet = visit(f"http://{INSECURE_HOST}:{server.port}/")
        assert not tablet.page.evaluate("isSecureContext")
        tablet.draw(ink.ring(ink.A), ink.ring(ink.B)).saved().shows_matrix(TWO_NODES)
        tablet.button("Share").click()
        tablet.page.get_by_role("switch").check()
        tablet.button("Copy").click()
        expect(tablet.button("Copied")).to_be_visible()


def test_what_a_closed_tab_drew_offline_is_sent_by_the_open_one(tablet, daphne):
    tablet.draw(ink.ring(ink.A)).saved()
    other = Tablet(tablet.page.context.new_page(), tablet.page.url).saved()
    go_offline(tablet)
    tablet.draw(ink.ring(ink.B))
    other.draw(ink.ring(ink.C))
    expect(other.status).to_contain_text("unsaved")
    other.page.close()
    tablet.page.context.set_offline(False)
    expect(tablet.cells).to_have_count(9)
    assert len(daphne.events(tablet.saved().board_id)) == 3


def test_a_tab_that_stays_online_sends_what_another_could_not(visit, daphne):
    tablet = visit(daphne.url, script=CUTTABLE_SOCKETS).draw(ink.ring(ink.A)).saved()
    other = Tablet(tablet.page.context.new_page(), tablet.page.url).saved()
    other.page.evaluate("window.cut = true")
    other.draw(ink.ring(ink.B)).page.close()
    tablet.shows_matrix(TWO_NODES)
