import numpy as np
import pytest

from recognition.graphs.editing.typesetting import type_unit, typeset_box
from recognition.graphs.items import Unread
from recognition.ink.plane import to_points
from recognition.sketch import events
from recognition.sketch.events import PlacedEdge, PlacedNode
from tests.sheet import Sheet, arc, line, scribble, square, text


def opened(shown):
    sheet = Sheet()
    nodes = [PlacedNode("A", 0, 0), PlacedNode("B", 300, 0), PlacedNode("C", 300, 300)]
    sheet.send(events.Place, nodes, [PlacedEdge(0, 1, False, float(shown)), PlacedEdge(1, 2, False, 2)], 40)
    return sheet


def typed(shown, written=()):
    sheet = square(*written)
    sheet.send(events.SetText, sheet.edge("A", "B").id, shown)
    return sheet


def retyped(shown):
    return typed(shown, ("7", "2"))


def box_of(sheet, part, shown):
    return typeset_box(part, shown, type_unit(sheet.board.items))


def write(sheet, part, shown, before="", after="", height=26):
    """Writes characters on either side of a typeset text."""
    box = box_of(sheet, part, shown)
    for characters, x, way in ((before, box.left, -1), (after, box.right, 1)):
        if characters:
            sheet.draw(*text(characters, complex(x + way * 0.45 * height * len(characters), box.y), height))


sources = pytest.mark.parametrize("source", [opened, typed, retyped])


@sources
@pytest.mark.parametrize("height", [18, 32])
@pytest.mark.parametrize(
    ("shown", "before", "after"),
    [
        ("12", "", "0"),
        ("3", "", "0"),
        ("5", "1", ""),
        ("5", "-", ""),
        ("3", "", "4"),
        ("3", "", ".2"),
        ("-8", "", "00"),
    ],
)
def test_characters_are_added_to_a_typeset_weight(source, height, shown, before, after):
    sheet = source(shown)
    write(sheet, sheet.edge("A", "B"), shown, before, after, height)
    assert (sheet.edges["A-B"], sheet.items(Unread)) == (float(before + shown + after), [])


@sources
@pytest.mark.parametrize("new", ["3", "4", "23", "204"])
@pytest.mark.parametrize("shown", ["5", "12"])
def test_writing_over_a_typeset_weight_replaces_it(source, shown, new):
    sheet = source(shown)
    sheet.draw(*text(new, complex(*sheet.edge("A", "B").weight_at), 24))
    assert (sheet.edges["A-B"], sheet.items(Unread)) == (int(new), [])


@sources
@pytest.mark.parametrize("gesture", [line(-18 + 14j, 18 - 14j), line(-22, 22), scribble(0, 40, 26)])
def test_a_slash_or_a_scribble_clears_a_typeset_weight(source, gesture):
    sheet = source("12")
    sheet.draw(gesture + complex(*sheet.edge("A", "B").weight_at))
    assert (sheet.edges["A-B"], sheet.items(Unread)) == (None, [])
    sheet = sheet.reopened()
    sheet.undo()
    assert sheet.edges["A-B"] == 12


@sources
@pytest.mark.parametrize("reopen", [False, True])
def test_additions_are_undone_one_by_one(source, reopen):
    sheet = source("12")
    write(sheet, sheet.edge("A", "B"), "12", after="0")
    sheet = sheet.reopened() if reopen else sheet
    sheet.send(events.Confirm, sheet.edge("B", "C").id)
    write(sheet, sheet.edge("A", "B"), "120", before="-")
    zero, minus = sheet.events[-3].id, sheet.events[-1].id
    weights = [sheet.edges["A-B"]]
    for kind, target in [(events.Undo, minus), (events.Undo, zero), (events.Redo, zero)]:
        sheet.send(kind, [target])
        weights.append(sheet.edges["A-B"])
    assert weights == [-120, 120, 12, 120]


@sources
def test_a_number_elsewhere_along_the_edge_leaves_a_typeset_weight_alone(source):
    sheet = source("12")
    sheet.draw(*text("3", 190 + 30j))
    assert (sheet.edges["A-B"], len(sheet.items(Unread))) == (12, 1)


@pytest.mark.parametrize(("at", "weight"), [(182, 2043), (150, 3)])
def test_handwriting_that_has_dried_into_type_is_edited_where_the_type_is(at, weight):
    sheet = square("204")
    points = to_points(text("3", at - 35j)[0])
    sheet.draw(arc(600))
    sheet.send(events.Stroke, np.column_stack((points, np.arange(len(points)))).tolist())
    assert sheet.edges["A-B"] == weight


def test_a_typeset_name_is_added_to_written_over_and_slashed():
    sheet = opened("12")
    write(sheet, sheet.node("A"), "A", after="2", height=22)
    sheet.draw(*text("E", 300))
    sheet.draw(line(282 + 315j, 318 + 285j))
    assert sorted(node.label for node in sheet.board.graph.nodes if not node.automatic) == ["A2", "E"]
    assert len(sheet.edges) == 2
