"""Dots, bare names, states, text, dashes, parallel edges and shared strokes, on the page."""

import pytest
from playwright.sync_api import expect

from recognition.graphs.items import Edge, Node, Unread
from tests.browser import ink
from tests.recognition.handwriting.pen import write

NODES = [{"label": label, "x": x, "y": y} for label, (x, y) in zip("AB", (ink.A, ink.B), strict=True)]
ON_AB = (250, 200)
ERASURE = """async ([items, taken]) => {
    const { erasure } = await import("/static/js/board/erasing.js");
    const [nodes, edges] = ["node", "edge"].map((kind) => items.filter((item) => item.kind === kind));
    return erasure({ nodes, edges, notes: [], ink: new Set(items.flatMap((item) => item.strokes)) }, new Set(taken));
}"""


def joined(tablet, *edges):
    edges = [{"source": 0, "target": 1, **edge} for edge in edges]
    tablet.send([{"type": "place", "nodes": NODES, "edges": edges}])
    expect(tablet.cells).to_have_count(4)
    return tablet


def card(tablet, name):
    return tablet.page.get_by_role("dialog", name=name)


def test_a_cell_shows_parallel_edges_and_each_can_be_corrected(tablet):
    joined(tablet, {"weight": 5}, {"weight": 3}).shows_matrix([["", "3, 5"], ["3, 5", ""]])
    tablet.cells.nth(1).dblclick()
    tablet.button("#1: 5").click()
    tablet.page.keyboard.type("2/9\n")
    tablet.shows_matrix([["", "3, 2/9"], ["3, 2/9", ""]])


def test_an_unweighted_cell_counts_its_edges_and_the_export_says_so(tablet):
    joined(tablet, {}, {}).shows_matrix([["0", "2"], ["2", "0"]])
    tablet.button("Export").click()
    tablet.button("CSV").click()
    expect(tablet.page.get_by_text("Each cell holds the number of edges.")).to_be_visible()


def test_the_card_makes_an_automaton_whose_labels_are_text(tablet):
    joined(tablet, {"directed": True}).tap(ink.A)
    tablet.button("Start").click()
    tablet.until(lambda: tablet.painted((ink.A[0] - 60, ink.A[1])))
    tablet.tap(ink.B)
    tablet.button("Accepting").click()
    tablet.tap(ON_AB)
    tablet.button("Set label").click()
    tablet.page.keyboard.type("0,1\n")
    tablet.shows_matrix([["", "0,1"], ["", ""]])
    tablet.tap(ink.B)
    expect(tablet.button("Accepting")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(("start", "old", "new"), [(True, "a", "b"), (True, "1", "0,1"), (False, "0/9", "3/7")])
def test_the_entry_box_reads_a_label_where_there_is_one(tablet, start, old, new):
    edge = {"source": 0, "target": 1, "directed": True, "text": old}
    tablet.send([{"type": "place", "nodes": [{**NODES[0], "start": start}, NODES[1]], "edges": [edge]}])
    tablet.shows_matrix([["", old], ["", ""]])
    tablet.cells.nth(1).dblclick()
    tablet.draw(*((stroke[::3] + 30).tolist() for stroke in write(new)), on="#entry-pad")
    expect(tablet.page.get_by_role("textbox", name="Label")).to_have_value(new)
    tablet.button("OK").click()
    tablet.shows_matrix([["", new], ["", ""]])


@pytest.mark.parametrize(("name", "added"), [("Dashed", ["traits"]), ("Close", []), ("Set weight", [])])
def test_a_double_tap_on_the_card_does_what_one_tap_does(tablet, daphne, name, added):
    joined(tablet, {"weight": 5}).tap(ON_AB)
    tablet.double_tap(tablet.button(name))
    expect(card(tablet, "Edge A – B")).to_be_hidden()
    if name == "Set weight":
        expect(tablet.page.get_by_role("textbox", name="Weight")).to_be_focused()
    assert [event["type"] for event in daphne.events(tablet.saved().board_id)] == ["place", *added]


def test_a_double_tap_on_the_card_does_not_open_the_cell_beneath(tablet):
    joined(tablet, {"weight": 5}).tap(ON_AB)
    close, cell = tablet.button("Close").bounding_box(), tablet.cells.nth(1).bounding_box()
    shift = " ".join(f"{cell[axis] - close[axis]}px" for axis in "xy")
    tablet.page.locator("#fixer").evaluate("(card, shift) => (card.style.translate = shift)", shift)
    tablet.double_tap(tablet.button("Close"))
    assert tablet.page.locator("#fixer").is_hidden()


def test_the_eraser_takes_a_start_arrow_and_leaves_its_state(tablet):
    tablet.send([{"type": "place", "nodes": [{**NODES[0], "start": True}], "edges": []}])
    expect(tablet.page.locator("#matrix-summary")).to_contain_text("Automaton")
    tablet.button("Eraser").click()
    tablet.draw(ink.line((ink.A[0], ink.A[1] - 60), (ink.A[0] - 60, ink.A[1] - 60), (ink.A[0] - 60, ink.A[1] + 30)))
    expect(tablet.page.locator("#matrix-summary")).to_contain_text("1 node")


def test_an_edge_is_dashed_and_deleted_on_the_card(tablet):
    joined(tablet, {}).until(lambda: tablet.painted(ON_AB))
    solid = tablet.painted((330, 200), 40)
    tablet.tap(ON_AB)
    tablet.button("Dashed").click()
    tablet.saved().tap(ON_AB)
    expect(tablet.button("Dashed")).to_have_attribute("aria-pressed", "true")
    tablet.page.keyboard.press("Escape")
    tablet.until(lambda: 0 < tablet.painted((330, 200), 40) < 0.8 * solid)
    tablet.tap(ON_AB)
    tablet.button("Delete").click()
    tablet.shows_matrix([["0", "0"], ["0", "0"]])


def test_text_among_weights_is_no_doubt_but_stops_kruskal(tablet):
    joined(tablet, {"weight": 5}, {"text": "x"}).shows_matrix([["", "x, 5"], ["x, 5", ""]])
    expect(tablet.page.locator("#doubts")).to_be_hidden()
    tablet.tab("Kruskal")
    expect(tablet.page.locator("#run-error")).to_contain_text("labelled “x”")


@pytest.mark.parametrize("shape", ["dot", "corner"])
def test_a_point_is_tapped_on_its_mark_or_its_name_and_has_no_ring(tablet, shape):
    nodes = [Node("a", "A", *ink.A, 3, 3, shape, label_at=(150, 160)), Node("b", "B", *ink.B, 12, 14, "bare")]
    tablet.pretend([*nodes, Edge("e", "a", "b", False, path=((153, 200), (488, 200)))])
    tablet.until(lambda: tablet.painted((150, 160)) and tablet.painted(ink.B))
    assert not tablet.painted((120, 200), 15)
    assert bool(tablet.painted((145, 200), 1)) == (shape == "dot")
    for point, name in (((156, 200), "Node A"), ((150, 160), "Node A"), (ink.B, "Node B"), (ON_AB, "Edge A – B")):
        tablet.tap(point)
        expect(card(tablet, name)).to_be_visible()
        tablet.page.keyboard.press("Escape")


def test_a_note_is_plain_ink_that_leaves_the_space_within_it_free(tablet, daphne):
    tablet.draw(ink.line((100, 100), (300, 100), (300, 300))).saved()
    [stroke] = daphne.events(tablet.board_id)
    tablet.pretend([Unread("u", (stroke["id"],), 200, 200, note=True, hint="Never said")])
    expect(tablet.page.locator("#doubts")).to_be_hidden()
    expect(tablet.page.get_by_text("Never said")).to_have_count(0)
    tablet.tap((200, 200))
    assert len(daphne.events(tablet.saved().board_id)) == 2


def test_the_eraser_spares_what_shares_a_stroke(tablet):
    def part(id, *strokes, **ends):
        return {"kind": "edge" if ends else "node", "id": id, "strokes": strokes, "text_strokes": [], **ends}

    items = [part("a", "1"), part("b", "2"), part("e", "1", source="a", target="b")]
    assert tablet.page.evaluate(ERASURE, [items, ["e"]]) == [{"type": "erase", "item": "e"}]
    assert tablet.page.evaluate(ERASURE, [items, ["b", "e"]]) == [{"type": "erase", "item": "b"}]
    assert tablet.page.evaluate(ERASURE, [items, ["a"]]) == [{"type": "erase", "strokes": ["1"]}]
