"""`boards-0.2.0.json` is simulated ink with the items that 0.2.0 made of it; 0.1.0 makes the very same."""

from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from recognition.graphs.interpreter import Interpreter
from recognition.graphs.items import Edge, Item, Node, Selection, Unread
from recognition.sketch import events
from recognition.sketch.events import Event
from recognition.sketch.patches import Gone
from tests.sheet import Sheet, arc, between, head, line, square, text


class Stored(msgspec.Struct):
    events: list[Event]
    items: list[Item]


def stored(name):
    path = Path(__file__).parent / "boards-0.2.0.json"
    board = msgspec.json.decode(path.read_bytes(), type=dict[str, Stored])[name]
    return Sheet.restored(board.events, board.items)


def last(sheet, kind):
    return next(event.id for event in reversed(sheet.events) if isinstance(event, kind))


@pytest.mark.parametrize("name", ["edited", "unread", "placed"])
def test_an_old_board_stays_as_it_was_while_more_is_drawn_elsewhere(name):
    sheet = stored(name)
    seen = dict(sheet.board.items)
    sheet.draw(arc(1200), arc(1500), between(1200 + 0j, 1500 + 0j))
    assert {id: sheet.board.items.get(id) for id in seen} == seen
    assert len(sheet.items(Edge)) == 1 + sum(isinstance(item, Edge) for item in seen.values())


def test_reopening_does_not_read_the_board_for_each_stored_edit(monkeypatch):
    readings, interpret = [], Interpreter.interpret
    monkeypatch.setattr(Interpreter, "interpret", lambda *given: readings.append(1) or interpret(*given))
    stored("edited")
    assert len(readings) <= 3


def test_every_edit_of_an_old_board_can_be_undone_and_redone():
    sheet = stored("edited")
    seen, history = dict(sheet.board.items), list(sheet.events)
    strike = next(item.id[2:] for item in sheet.items(Gone) if "s10" in item.strokes)
    steps = [
        (history[-2].id, history[-1].id),
        (last(sheet, events.Move),),
        (last(sheet, events.Reverse),),
        (last(sheet, events.SetText),),
        (strike,),
    ]
    for targets in steps:
        sheet.send(events.Undo, list(targets))
    assert sheet.edges == {"A-B": 7, "B-C": 2, "A-D": 3, "D-C": None}
    assert (sheet.node("C").x, sheet.node("C").y) == pytest.approx((300, 300), abs=2)
    sheet.send(events.Redo, [id for targets in steps for id in targets])
    assert sheet.board.items == seen


def test_an_erased_edge_of_an_old_opened_file_comes_back_with_its_weight():
    sheet = stored("placed")
    sheet.send(events.Undo, [last(sheet, events.Move), last(sheet, events.Erase)])
    assert sheet.edges == {"s>a": 12, "a>s": 2.5, "a>t": -3, "t>t": 0, "s>t": 5}


def test_a_reopened_board_goes_on_as_if_it_had_stayed_open():
    sheet = square("7", "2")
    sheet.draw(between(0j, 300j), line(-50 + 150j, 50 + 150j))
    strike = sheet.events[-1].id
    sheet.send(events.SetText, sheet.edge("A", "B").id, "9")
    sheet.send(events.Move, [sheet.node("C").id], 100, 50)
    again = sheet.reopened()
    for each in (sheet, again):
        each.send(events.Undo, [strike])
    assert again.patch == sheet.patch
    assert again.edges == {"A-B": 9, "B-C": 2, "A-D": None}


def test_a_reopened_board_keeps_what_another_recogniser_read():
    sheet = square("7", "2")
    edge, node = sheet.edge("A", "B"), sheet.node("D")
    older = sheet.board.items | {edge.id: replace(edge, weight=1.0, target=node.id)}
    again = Sheet.restored(sheet.events, older.values())
    again.draw(arc(600))
    again.send(events.Undo, [sheet.events[-1].id])
    assert again.edges == {"A-D": 1, "B-C": None}


def test_ink_that_was_left_unread_joins_the_graph_only_when_it_is_touched():
    sheet = square()
    edge = sheet.edge("A", "B")
    seen = {id: item for id, item in sheet.board.items.items() if item is not edge}
    again = Sheet.restored(sheet.events, [*seen.values(), Unread("u:line", edge.strokes, 150, 0)])
    again.draw(between(300j, 300 + 300j))
    assert again.edges.keys() == {"B-C", "D-C"}
    again.draw(*text("7", 150 - 35j))
    assert again.edges["A-B"] == 7


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([line(340, 560)], [arc(600)]),
        (text("4", 150 - 35j)[:1], text("4", 150 - 35j)[1:]),
        (text("2", 137 - 35j), text("3", 164 - 35j)),
        ([arc(600, 40, 90, 280)], [arc(600, 40, 270, 460), between(300 + 0j, 600 + 0j)]),
        (text("E", 600), [arc(600), between(300 + 0j, 600 + 0j)]),
        ([], [head(between(0j, 300 + 0j))]),
    ],
    ids=["a line", "half a digit", "half a number", "half a ring", "a name", "an arrow"],
)
@pytest.mark.parametrize("upgraded", [False, True])
def test_a_board_reopened_in_the_middle_of_something_goes_on_with_it(before, after, upgraded):
    sheet = square()
    sheet.draw(*before)
    again = sheet.reopened(upgraded)
    for each in (sheet, again):
        each.draw(*after)
    assert (again.edges, again.labels, again.items(Unread)) == (sheet.edges, sheet.labels, [])


def test_a_stroke_that_was_stored_but_never_read_is_read_on_reopening():
    sheet = square("7", "2")
    seen = list(sheet.board.items.values())
    sheet.draw(*text("3", 177 - 35j))
    again = Sheet.restored(sheet.events, seen)
    again.draw(arc(600))
    assert again.edges["A-B"] == 73


@pytest.mark.parametrize("upgraded", [False, True])
def test_what_a_forced_type_hid_comes_back_after_reopening(upgraded):
    sheet = square("7", "2")
    sheet.draw(head(between(0j, 300 + 0j)))
    sheet.send(events.SetKind, False, False)
    again = sheet.reopened(upgraded)
    again.send(events.SetKind, None, None)
    assert again.edges == {"A>B": 7, "B-C": 2}


def test_a_selection_outlasts_reopening_but_not_its_undoing():
    sheet = square("7", "2")
    sheet.draw(arc(0, 75))
    again = sheet.reopened()
    again.send(events.Move, [sheet.node("A").id], -50, 0)
    assert len(again.items(Selection)) == 1
    again.send(events.Undo, [event.id for event in again.events[-2:]])
    assert (again.items(Selection), len(again.items(Node))) == ([], 4)
