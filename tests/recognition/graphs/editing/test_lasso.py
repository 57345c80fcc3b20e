"""What note pens, the lasso and the card's "Name" ask of a board."""

import pytest

from recognition.graphs.items import Moved, Unread
from recognition.ink.plane import to_points
from recognition.sketch import events
from recognition.sketch.events import Pen, PlacedEdge, PlacedNode, RefusedEventError
from tests.sheet import Sheet, arc, between, line, scribble, square, text


@pytest.mark.parametrize("reopened", [False, True])
def test_notes_change_nothing_and_neither_does_erasing_or_undoing_them(reopened):
    sheet = square("7", "2")
    before = dict(sheet.board.items)
    cut, ring, blot = line(150 - 80j, 150 + 80j), arc(600), scribble(0j)
    ids = [sheet.send(events.InkNote, to_points(path).tolist(), Pen("#d6336c", 3)) for path in (cut, ring, blot)]
    sheet.send(events.TextNote, "7", 150, 150, 24, "#d6336c")
    sheet.send(events.SetColour, [sheet.node("A").id], "#d6336c")
    sheet = sheet.reopened() if reopened else sheet
    sheet.send(events.Erase, ids)
    sheet.undo()
    assert sheet.board.items == before


def test_one_erase_takes_notes_and_ink_alike():
    sheet = square("7", "2")
    note = sheet.send(events.InkNote, [[0, 0]], Pen("#d6336c", 3))
    sheet.send(events.Erase, [note, *sheet.edge("A", "B").strokes])
    assert sheet.edges == {"B-C": 2}


def test_unread_ink_moves_without_any_node():
    sheet = square("7", "2")
    strokes = sheet.draw(*text("TEN", 700 + 500j))
    sheet.send(events.SetRole, strokes, "ink")
    [before] = sheet.items(Unread)
    sheet.send(events.Move, [], 10, 200, strokes)
    for each in (sheet, sheet.reopened()):
        assert [(ink.x, ink.y) for ink in each.items(Unread)] == [(before.x + 10, before.y + 200)]
        assert {moved.stroke for moved in each.items(Moved)} == set(strokes)
    sheet.undo()
    assert sheet.items(Unread) == [before]


def test_a_copy_keeps_its_shapes_and_paths_and_takes_new_edges():
    sheet, path = Sheet(), [(15.0, 0.0), (150.0, -60.0), (295.0, 0.0)]
    nodes = [
        PlacedNode("P'", 0, 0, shape="bare", radii=(12, 16)),
        PlacedNode("Q'", 300, 0, shape="dot", radii=(5, 5), label_at=(330, -20)),
    ]
    sheet.send(events.Place, nodes, [PlacedEdge(0, 1, weight=4, path=path, weight_at=(150, -85))])
    sheet.draw(arc(300j), between(300j, 0j))
    for each in (sheet, sheet.reopened()):
        assert each.edges == {"P'-Q'": 4, "A-P'": None}
        assert (each.node("P'").shape, each.node("P'").ry, each.node("Q'").label_at) == ("bare", 16, (330, -20))
        assert (list(each.edge("P'", "Q'").path), each.edge("P'", "Q'").weight_at) == (path, (150, -85))


@pytest.mark.parametrize(("place", "outside"), [(-130 + 300j, True), (300j, False)])
def test_any_ink_can_be_made_the_name_of_the_nearest_node(place, outside):
    sheet = square("7", "2")
    node = sheet.node("D").id
    strokes = sheet.draw(*text("T", place))
    sheet.send(events.SetRole, strokes, "ink")
    sheet.send(events.SetRole, strokes, "name")
    for each in (sheet, sheet.reopened()):
        assert (each.node("T").id, bool(each.node("T").label_at), each.items(Unread)) == (node, outside, [])


def test_a_name_needs_a_node():
    sheet = Sheet()
    with pytest.raises(RefusedEventError, match="needs a node"):
        sheet.send(events.SetRole, sheet.draw(*text("T", 0j)), "name")
