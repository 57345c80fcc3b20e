"""Without the server, an edit is either kept for later or refused at once."""

import pytest
from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TRIANGLE

SHOWN = """async () => {
    const { nodes, edges } = (await import("/static/js/pages/board.js")).board.picture;
    return [...nodes.map(({ label }) => label), ...edges.map(({ text, weight }) => text ?? String(weight))].sort();
}"""


@pytest.fixture
def offline(triangle):
    triangle.page.context.set_offline(True)
    expect(triangle.status).to_have_text("Offline")
    return triangle


def tap(tablet, point):
    tablet.rest()
    tablet.draw([point])


def reconnect(tablet):
    tablet.page.context.set_offline(False)
    return tablet.saved()


def test_a_ring_and_a_drag_move_a_node_and_strike_nothing(offline, daphne):
    offline.draw(ink.ring(ink.C, 85), ink.line(ink.C, (600, 560)))
    offline.until(lambda: offline.painted((600, 560)) and not offline.painted(ink.C))
    reconnect(offline).shows_matrix(TRIANGLE)
    assert [event["type"] for event in daphne.events(offline.board_id)[-2:]] == ["stroke", "move"]
    offline.until(lambda: offline.painted((600, 560)) and not offline.painted(ink.C))


def test_a_ring_round_a_node_that_was_drawn_offline_says_that_it_needs_the_server(offline):
    message = offline.page.get_by_text("drawn offline needs the server")
    offline.draw(ink.ring((650, 500), 12), ink.ring((650, 500)))
    expect(message).to_be_hidden()
    offline.draw(ink.ring((650, 500), 80))
    expect(message).to_be_visible()


def test_a_ring_selects_on_a_network_that_has_gone_silent(triangle):
    triangle.page.evaluate("window.send = WebSocket.prototype.send; void (WebSocket.prototype.send = () => {})")
    triangle.draw(ink.ring(ink.C, 85))
    expect(triangle.button("Duplicate")).to_be_visible()
    assert not triangle.status.text_content().startswith("Offline")
    triangle.draw(ink.line(ink.C, (600, 560)))
    triangle.page.evaluate("void (WebSocket.prototype.send = window.send)")
    triangle.page.reload()
    triangle.saved().shows_matrix(TRIANGLE)
    triangle.until(lambda: triangle.painted((600, 560)) and not triangle.painted(ink.C))


def test_a_typed_weight_and_name_show_at_once_and_arrive_later(offline):
    for point, text in ((ink.WEIGHT_AB, "12"), (ink.C, "D")):
        tap(offline, point)
        offline.page.keyboard.type(f"{text}\n")
    expect(offline.page.get_by_text("the change is kept")).to_be_visible()
    assert offline.page.evaluate(SHOWN) == ["12", "2", "4", "A", "B", "D"]
    reconnect(offline).shows_matrix([["", "12", "4"], ["12", "", "2"], ["4", "2", ""]])
    expect(offline.page.get_by_role("rowheader")).to_have_text(["A", "B", "D"])


def test_open_and_the_title_say_that_they_need_the_server(offline):
    offline.button("Open").click()
    expect(offline.page.get_by_text("Open needs the server")).to_be_visible()
    offline.page.locator("#title").fill("Lecture")
    offline.page.keyboard.press("Enter")
    expect(offline.page.get_by_text("Renaming a board needs the server")).to_be_visible()
    expect(offline.page.locator("#title")).to_have_value("Untitled board")
