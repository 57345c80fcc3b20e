"""Corrections, gestures, the entry box and the options."""

import pytest
from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TRIANGLE

ON_AB = (250, 200)
WITHOUT_AB = [["", "", "4"], ["", "", "2"], ["4", "2", ""]]
ON_SCREEN = """async (point) => (await import("/static/js/pages/board.js")).board.surface.toScreen(point)"""
EDITING = 'async () => (await import("/static/js/pages/board.js")).board.editing'
MISSING_WEIGHT = """async () => {
    const { board } = await import("/static/js/pages/board.js");
    return board.graph.edges.find(({ weight }) => weight === null).weight_at;
}"""


def weight_ab(tablet):
    return tablet.cells.nth(1)


def type_weight(tablet, text):
    tablet.tap(ink.WEIGHT_AB)
    expect(tablet.page.get_by_role("textbox", name="Weight")).to_be_focused()
    tablet.page.keyboard.type(f"{text}\n")


def choose(tablet, option, value):
    tablet.button("Options").click()
    with tablet.page.expect_response("**/options/"):
        tablet.page.get_by_label(option).select_option(label=value)
    tablet.page.keyboard.press("Escape")


def test_a_tapped_weight_can_be_typed_over_and_that_undone_and_redone(triangle):
    type_weight(triangle, "12,5")
    expect(weight_ab(triangle)).to_have_text("12.5")
    triangle.page.keyboard.press("Control+z")
    expect(weight_ab(triangle)).to_have_text("7")
    triangle.page.keyboard.press("Control+Shift+z")
    expect(weight_ab(triangle)).to_have_text("12.5")


def test_a_digit_is_added_to_a_typed_weight_by_pen(triangle):
    type_weight(triangle, "12")
    expect(weight_ab(triangle)).to_have_text("12")
    triangle.draw(ink.glyph("3", (352, 170)))
    expect(weight_ab(triangle)).to_have_text("123")
    triangle.page.reload()
    expect(weight_ab(triangle)).to_have_text("123")
    triangle.page.keyboard.press("Control+z")
    expect(weight_ab(triangle)).to_have_text("12")


def test_no_edge_zero_and_a_missing_weight_all_differ(triangle):
    type_weight(triangle, "0")
    triangle.tap(ink.WEIGHT_AC)
    triangle.button("Delete weight").click()
    triangle.shows_matrix([["", "0", "?"], ["0", "", "2"], ["?", "2", ""]])


def test_a_deleted_weight_can_be_written_again(triangle):
    triangle.tap(ink.WEIGHT_AB)
    triangle.button("Delete weight").click()
    expect(weight_ab(triangle)).to_have_text("?")
    triangle.draw(ink.glyph("3", ink.WEIGHT_AB))
    expect(weight_ab(triangle)).to_have_text("3")


def test_the_eraser_takes_a_weight_that_was_typed(triangle):
    type_weight(triangle, "5")
    expect(weight_ab(triangle)).to_have_text("5")
    triangle.button("Eraser").click()
    triangle.draw(ink.line((300, 170), (350, 170)))
    expect(weight_ab(triangle)).to_have_text("?")


def test_an_alternative_reading_takes_one_tap(triangle):
    triangle.tap(ink.WEIGHT_AB)
    alternative = triangle.page.get_by_role("group", name="Other readings").get_by_role("button").first
    text = alternative.inner_text()
    alternative.click()
    assert text != "7"
    expect(weight_ab(triangle)).to_have_text(text)


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_a_label_is_corrected_without_a_pen_and_stays_text(tablet, pointer):
    if pointer == "mouse":
        tablet.draw(ink.ring(ink.A), pointer="mouse").tap(ink.A, pointer="mouse")
    else:
        tablet.touch(ink.ring(ink.A))
        tablet.saved().touch([ink.A])
    tablet.page.get_by_role("textbox", name="Label").fill("<b>x")
    tablet.button("OK").click()
    expect(tablet.page.get_by_role("rowheader")).to_have_text("<b>x")


def test_a_tap_beside_fresh_writing_is_a_decimal_point(tablet):
    tablet.draw(ink.ring(ink.A), ink.ring(ink.B), ink.edge(ink.A, ink.B), ink.glyph("2", (305, 174))).saved()
    tablet.draw([(321, 188)], ink.glyph("7", (336, 174)))
    expect(weight_ab(tablet)).to_have_text("2.7")


def test_a_speck_from_a_skipping_pen_is_ink_but_a_tap_a_moment_later_corrects(tablet, daphne):
    tablet.preload(ink.triangle()[:4]).draw(ink.glyph("7", ink.WEIGHT_AB), [(325, 168), (326, 170)]).saved()
    assert len(daphne.events(tablet.board_id)) == 6
    tablet.rest(1.5)
    tablet.draw([(325, 168), (326, 170)])
    expect(tablet.page.locator("#fixer")).to_be_visible()


def test_a_weight_is_written_in_the_entry_box_with_a_deletion_and_a_check_mark(triangle):
    field = triangle.page.get_by_role("textbox", name="Weight")
    triangle.tap(ink.WEIGHT_AB)
    triangle.draw(ink.glyph("3", (40, 55), 50), ink.glyph("7", (85, 55), 50), on="#entry-pad")
    expect(field).to_have_value("37")
    triangle.draw(ink.line((160, 55), (115, 55)), on="#entry-pad")
    expect(field).to_have_value("3")
    triangle.draw(ink.glyph("✓", (190, 60), 50), on="#entry-pad")
    expect(weight_ab(triangle)).to_have_text("3")


def test_a_weight_is_entered_on_the_keypad(triangle):
    choose(triangle, "Weight input", "Keypad")
    triangle.tap(ink.WEIGHT_AB)
    for key in ("Minus", "1", "Decimal point", "8", "Delete the last digit", "5"):
        triangle.page.get_by_role("group", name="Keypad").get_by_role("button", name=key).click()
    triangle.button("OK").click()
    expect(weight_ab(triangle)).to_have_text("-1.5")


def test_ink_outside_the_open_entry_box_gets_a_hint_and_is_kept(triangle):
    triangle.tap(ink.WEIGHT_AB)
    triangle.draw(ink.ring((640, 640)))
    expect(triangle.page.get_by_text("The weight box is still open")).to_be_visible()
    expect(triangle.cells).to_have_count(16)


def test_a_weight_written_in_its_place_closes_the_entry_box_that_a_false_start_opened(tablet):
    *strokes, four = ink.triangle()
    tablet.preload(strokes).shows_matrix([["", "7", "?"], ["7", "", "2"], ["?", "2", ""]])
    tablet.tap(tablet.page.evaluate(MISSING_WEIGHT))
    expect(tablet.button("OK")).to_be_visible()
    tablet.draw(four).shows_matrix(TRIANGLE)
    expect(tablet.button("OK")).to_be_hidden()


def test_an_open_card_follows_a_change_made_elsewhere_and_keeps_what_was_typed(triangle):
    field = triangle.page.get_by_role("textbox", name="Weight")
    triangle.tap(ink.WEIGHT_AB)
    edge = triangle.page.evaluate(EDITING)
    triangle.send([{"type": "text", "item": edge, "text": "9"}])
    expect(field).to_have_value("9")
    triangle.page.keyboard.type("7")
    triangle.send([{"type": "text", "item": edge, "text": "5"}])
    expect(weight_ab(triangle)).to_have_text("5")
    triangle.button("OK").click()
    triangle.shows_matrix(TRIANGLE)


def test_a_circle_over_the_window_border_gets_a_hint_and_is_kept(tablet):
    tablet.draw(ink.ring((30, 200)))
    expect(tablet.page.get_by_text("over the edge of the window")).to_be_visible()
    tablet.shows_matrix([["0"]])


def test_a_second_edge_can_be_left_as_ink(triangle):
    triangle.draw(ink.line((180, 172), (250, 110), (325, 95), (400, 110), (470, 172), steps=3))
    expect(weight_ab(triangle)).to_have_text("?, 7")
    triangle.tap((325, 95))
    triangle.button("Just ink").click()
    triangle.shows_matrix(TRIANGLE)
    triangle.tap((325, 95))
    expect(triangle.page.get_by_role("dialog", name="Just ink")).to_be_visible()


def test_an_edge_is_given_a_direction_and_reversed(tablet):
    tablet.draw(ink.ring(ink.A), ink.ring(ink.B), ink.edge(ink.A, ink.B)).tap(ON_AB)
    tablet.button("Make arrow").click()
    before = tablet.saved().cells.all_inner_texts()[1:3]
    tablet.tap(ON_AB)
    tablet.button("Reverse").click()
    assert sorted(before) == ["0", "1"]
    tablet.shows_matrix([["0", before[1]], [before[0], "0"]])


def test_a_struck_edge_is_deleted_and_undo_brings_it_back(triangle):
    triangle.draw(ink.line((245, 150), (255, 250))).shows_matrix(WITHOUT_AB)
    triangle.button("Undo").click()
    triangle.shows_matrix(TRIANGLE)


def test_the_eraser_takes_a_node_with_its_edges(triangle):
    triangle.page.keyboard.press("e")
    triangle.draw(ink.line((325, 600), (325, 545))).shows_matrix([["", "7"], ["7", ""]])


def test_a_ready_made_graph_is_painted_and_can_be_erased(tablet):
    nodes = [{"label": label, "x": x, "y": y} for label, (x, y) in zip("AB", (ink.A, ink.B), strict=True)]
    tablet.send([{"type": "place", "nodes": nodes, "edges": [{"source": 0, "target": 1}]}])
    tablet.until(lambda: tablet.painted(ON_AB))
    tablet.button("Eraser").click()
    tablet.draw(ink.line((250, 170), (250, 230))).shows_matrix([["0", "0"], ["0", "0"]])


def test_ringed_nodes_follow_a_drag_before_the_pen_lifts(triangle):
    triangle.draw(ink.ring(ink.C, 85))
    expect(triangle.page.get_by_text("Drag it to move it")).to_be_visible()
    triangle.draw(ink.line(ink.C, (600, 560)), lift=False)
    triangle.until(lambda: triangle.painted((600, 560)) and not triangle.painted(ink.C))


def test_a_drag_is_stored_and_stops_short_of_other_nodes(triangle, daphne):
    triangle.draw(ink.ring(ink.C, 85))
    expect(triangle.page.get_by_text("Drag it to move it")).to_be_visible()
    triangle.draw(ink.line(ink.C, ink.B, steps=20)).saved().shows_matrix(TRIANGLE)
    move = daphne.events(triangle.board_id)[-1]
    short = abs(complex(*ink.C) + complex(move["dx"], move["dy"]) - complex(*ink.B))
    assert 2 * ink.RADIUS < short < 3 * ink.RADIUS


def test_the_toggle_shows_the_original_ink(tablet):
    overshoot = (ink.A[0] - 34, ink.A[1] - 40)
    tablet.draw([*ink.ring(ink.A), overshoot]).shows_matrix([["0"]])
    tablet.until(lambda: not tablet.painted(overshoot, 3))
    tablet.button("Show original ink").click()
    tablet.until(lambda: tablet.painted(overshoot, 3))


def test_a_forced_graph_type_belongs_to_its_board_until_reset(tablet, daphne):
    strokes = ink.ring(ink.A), ink.ring(ink.B), ink.edge(ink.B, ink.A)
    tablet.button("Options").click()
    tablet.page.get_by_label("Graph type").select_option(label="Unweighted, directed")
    tablet.page.keyboard.press("Escape")
    tablet.draw(*strokes).shows_matrix([["0", "0"], ["1", "0"]])
    forced = tablet.saved().page.url
    tablet.page.goto(daphne.url)
    tablet.draw(*strokes).saved().shows_matrix([["0", "1"], ["1", "0"]])
    tablet.page.goto(forced)
    tablet.shows_matrix([["0", "0"], ["1", "0"]])
    tablet.button("Options").click()
    tablet.button("Reset options").click()
    tablet.shows_matrix([["0", "1"], ["1", "0"]])


def test_the_keypads_backspace_deletes_what_is_selected(triangle):
    type_weight(triangle, "125")
    choose(triangle, "Weight input", "Keypad")
    triangle.tap(ink.WEIGHT_AB)
    triangle.button("Delete the last digit").click()
    expect(triangle.page.get_by_role("textbox", name="Weight")).to_have_value("")


def test_a_fixed_node_size_changes_what_is_painted(tablet):
    tablet.draw(ink.ring(ink.A, 70)).shows_matrix([["0"]])
    choose(tablet, "Node size", "Fixed")
    tablet.until(lambda: tablet.painted((ink.A[0] + 40, ink.A[1])) and not tablet.painted((ink.A[0] + 70, ink.A[1])))


@pytest.mark.parametrize(
    ("width", "height", "first", "last"), [(1180, 820, (180, 60), (180, 300)), (375, 560, (70, 200), (300, 200))]
)
def test_the_card_leaves_its_edge_in_view(visit, daphne, width, height, first, last):
    tablet = visit(daphne.url, viewport={"width": width, "height": height}).saved()
    tablet.preload([ink.ring(first), ink.ring(last), ink.edge(first, last)]).shows_matrix([["0", "1"], ["1", "0"]])
    tablet.tap([(a + b) / 2 for a, b in zip(first, last, strict=True)])
    tablet.button("Set weight").click()
    card, canvas = (tablet.page.locator(selector).bounding_box() for selector in ("#fixer", "#canvas"))
    x, y = tablet.page.evaluate(ON_SCREEN, last)
    assert ink.RADIUS < y < card["y"] - canvas["y"] - ink.RADIUS or card["x"] > canvas["x"] + x + ink.RADIUS
    tablet.page.keyboard.press("Escape")
    assert tablet.page.evaluate(ON_SCREEN, last) == pytest.approx(last)
