import pytest

from recognition.graphs import hints
from recognition.graphs.items import Edge, Moved, Node, Selection, Unread
from recognition.sketch import events
from recognition.sketch.events import RefusedEventError
from tests.sheet import Sheet, arc, between, head, line, square, text

BOTH = {"A-B": 7, "B-C": 2}


@pytest.mark.parametrize(("typed", "weight"), [("12", 12), (" 2,5 ", 2.5), ("−3", -3), ("0", 0), ("", None)])
def test_a_typed_weight_is_pinned(typed, weight):
    sheet = square("7", "2")
    sheet.send(events.SetText, sheet.edge("A", "B").id, typed)
    sheet.draw(arc(600))
    assert sheet.edges == {"A-B": weight, "B-C": 2}


@pytest.mark.parametrize("typed", ["7\0", "\x1b[2J"])
def test_an_unprintable_text_is_refused(typed):
    sheet = square("7", "2")
    with pytest.raises(RefusedEventError, match="printable"):
        sheet.send(events.SetText, sheet.edge("A", "B").id, typed)
    assert sheet.edges == BOTH


@pytest.mark.parametrize("written", [(), ("7",)])
def test_writing_replaces_a_typed_weight(written):
    sheet = square(*written)
    sheet.send(events.SetText, sheet.edge("A", "B").id, "99")
    sheet.draw(*text("3", 150 - 35j))
    assert sheet.edges["A-B"] == 3


@pytest.mark.parametrize(("typed", "meaning"), [("3/7", (7, "3/7")), ("a, b", (None, "a,b"))])
def test_any_text_can_be_typed_on_an_edge(typed, meaning):
    sheet = square("7", "2")
    sheet.send(events.SetText, sheet.edge("A", "B").id, typed)
    assert (sheet.edge("A", "B").weight, sheet.edge("A", "B").text) == meaning


def test_traits_are_set_one_by_one_and_only_where_they_apply():
    sheet = square()
    node, edge = sheet.node("A").id, sheet.edge("A", "B").id
    sheet.send(events.SetTraits, node, True)
    sheet.send(events.SetTraits, node, None, True)
    sheet.send(events.SetTraits, edge, None, None, True)
    assert (sheet.node("A").start, sheet.node("A").accepting, sheet.edge("A", "B").dashed) == (True, True, True)
    sheet.send(events.SetTraits, node, False)
    assert (sheet.node("A").start, sheet.node("A").accepting) == (False, True)
    for wrong in [(edge, True), (node, None, None, True)]:
        with pytest.raises(RefusedEventError, match="Only a"):
            sheet.send(events.SetTraits, *wrong)


def test_an_arrow_can_be_turned_to_run_beside_another():
    sheet = Sheet(arc(0), arc(300))
    for shaft in (between(0j, 300 + 0j, 0.2), between(300 + 0j, 0j, 0.2)):
        sheet.draw(shaft, head(shaft))
    sheet.send(events.Reverse, sheet.edge("B", "A").id)
    assert [edge.source for edge in sheet.items(Edge)] == [sheet.node("A").id] * 2


def test_an_item_is_erased_by_its_id():
    sheet = square("7", "2")
    sheet.send(events.Erase, [], sheet.node("A").id)
    assert (sheet.edges, sheet.items(Unread)) == ({"B-C": 2}, [])


def test_a_typed_label_takes_an_automatic_name_from_its_holder():
    sheet = square()
    first, second = sheet.node("A").id, sheet.node("B").id
    sheet.send(events.SetText, second, "A")
    assert (sheet.node("A").id, sheet.node("B").id) == (second, first)


def test_two_nodes_cannot_be_given_one_label():
    sheet = square()
    sheet.send(events.SetText, sheet.node("D").id, "home")
    with pytest.raises(RefusedEventError, match="already called"):
        sheet.send(events.SetText, sheet.items(Node)[0].id, "home")


def test_a_correction_to_something_gone_is_refused():
    with pytest.raises(RefusedEventError, match="no longer"):
        square().send(events.Reverse, "e:nothing")


def test_reversing_directs_a_line_and_then_turns_it():
    sheet = square()
    edge = sheet.edge("A", "B").id
    sheet.send(events.Reverse, edge)
    assert "A>B" in sheet.edges
    sheet.send(events.Reverse, edge)
    assert "B>A" in sheet.edges
    assert sheet.edge("B", "A").path[0][0] > sheet.edge("B", "A").path[-1][0]


def test_confirming_clears_a_doubt():
    sheet = square()
    sheet.draw(head(between(0j, 300 + 0j)))
    assert sheet.hints == [hints.NO_HEAD]
    sheet.send(events.Confirm, sheet.edge("B", "C").id)
    assert (sheet.hints, sheet.edges.keys()) == ([], {"A>B", "B-C"})


def test_ink_can_be_called_a_node():
    sheet = square()
    sheet.send(events.SetRole, sheet.draw(arc(600, 12)), "node")
    sheet.draw(line(340, 585))
    assert "B-E" in sheet.edges


@pytest.mark.parametrize("ink", [line(600, 700), line(600, 600)])
def test_ink_without_area_cannot_be_a_node(ink):
    sheet = square()
    with pytest.raises(RefusedEventError, match="too thin"):
        sheet.send(events.SetRole, sheet.draw(ink), "node")


def test_ink_can_be_called_an_edge():
    sheet = square()
    strokes = sheet.draw(line(-85 + 110j, -85 + 190j))
    assert "A-D" not in sheet.edges
    sheet.send(events.SetRole, strokes, "edge")
    assert "A-D" in sheet.edges


def test_ink_can_be_called_a_weight():
    sheet = square("7")
    strokes = sheet.draw(*text("23", 560 + 150j))
    assert sheet.edges["B-C"] is None
    sheet.send(events.SetRole, strokes, "weight")
    assert sheet.edges == {"A-B": 7, "B-C": 23}


def test_a_weight_or_an_edge_can_be_called_just_ink():
    sheet = square("7", "2")
    sheet.send(events.SetRole, list(sheet.edge("A", "B").text_strokes), "ink")
    assert sheet.edges == {"A-B": None, "B-C": 2}
    sheet.send(events.SetRole, list(sheet.edge("A", "B").strokes), "ink")
    assert sheet.edges == {"B-C": 2}
    assert [item.note for item in sheet.items(Unread)] == [True, True]


def test_erasing_a_node_takes_its_edges_and_undo_brings_them_back():
    sheet = square("7", "2")
    before = sheet.board.items
    erasure = sheet.send(events.Erase, list(sheet.node("B").strokes))
    assert (sheet.edges, sheet.items(Unread)) == ({}, [])
    sheet.undo()
    assert sheet.board.items == before
    sheet.send(events.Redo, [erasure])
    assert sheet.edges == {}


def test_erasing_a_head_leaves_a_plain_line():
    sheet = square()
    sheet.send(events.Erase, sheet.draw(head(between(0j, 300 + 0j))))
    assert sheet.edges.keys() == {"A-B", "B-C"}


def test_edges_and_weights_follow_a_dragged_node():
    sheet = square("7", "2")
    sheet.draw(head(between(0j, 300 + 0j)), arc(300, 70))
    before = sheet.board.items
    sheet.send(events.Move, [sheet.node("B").id], 200, -200)
    node, edge = sheet.node("B"), sheet.edge("A", "B")
    assert (node.x, node.y) == pytest.approx((500, -200), abs=1)
    assert abs(complex(*edge.path[-1]) - (500 - 200j)) == pytest.approx(40, abs=2)
    assert abs(complex(*edge.weight_at) - (250 - 100j)) < 45
    assert sheet.edges == {"A>B": 7, "B-C": 2}
    assert {item.stroke for item in sheet.items(Moved)} >= {*node.strokes, *edge.strokes, *edge.text_strokes}
    assert sheet.items(Selection)[0].nodes == (node.id,)
    sheet.undo()
    assert sheet.board.items == before


def test_a_dragged_node_stops_short_of_another():
    sheet = square("7", "2")
    sheet.send(events.Move, [sheet.node("A").id], 0, 300)
    assert 190 < sheet.node("A").y < 220


def test_a_node_dragged_over_other_ink_changes_no_reading():
    sheet = square("7", "2")
    sheet.send(events.Move, [sheet.node("D").id], 150, -325)
    assert sheet.edges == BOTH
    assert all(node.automatic for node in sheet.items(Node))


def test_drawing_goes_on_after_a_drag():
    sheet = Sheet(arc(0), arc(300), arc(300j), between(0j, 300 + 0j))
    sheet.send(events.Move, [sheet.node("B").id], 0, 300)
    shaft = between(0j, 300 + 300j)
    sheet.draw(between(300j, 300 + 300j), head(shaft), *text("7", 180 + 120j))
    assert sheet.edges == {"A>B": 7, "C-B": None}
    sheet.draw(line(60 + 140j, 140 + 60j))
    assert len(sheet.items(Edge)) == 1
