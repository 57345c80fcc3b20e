from contextlib import suppress

import msgspec
import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from recognition.graphs import events
from recognition.graphs.board import Board
from recognition.graphs.editing.ledger import strokes_of
from recognition.graphs.events import RefusedEventError
from recognition.graphs.items import Edge, Gone, Item, Node, Unread
from recognition.ink.files import read_samples
from recognition.ink.plane import to_points
from tests.shared import SHARED, needs_shared
from tests.sheet import Sheet, arc, between, head, line, scribble, square, text

SPOT = st.builds(complex, st.sampled_from([0, 150, 300]), st.sampled_from([0, 150, 300]))
PAIR = st.tuples(SPOT, SPOT).filter(lambda pair: pair[0] != pair[1])
PATH = st.one_of(
    st.builds(arc, SPOT, st.sampled_from([0, 8, 40, 40, 70, 250])),
    PAIR.map(lambda pair: between(*pair)),
    PAIR.map(lambda pair: head(between(*pair))),
    st.builds(lambda at, digit: text(digit, at + 75 - 30j)[0], SPOT, st.sampled_from("0127.-")),
    SPOT.map(lambda at: line(at + 70 - 50j, at + 80 + 50j)),
    SPOT.map(scribble),
    st.lists(st.complex_numbers(max_magnitude=400), min_size=1, max_size=6).map(np.array),
)


def act(sheet, data):
    """Draws, or makes any edit to anything on the board."""
    parts = sheet.items(Node | Edge | Unread)
    if not parts or data.draw(st.booleans()):
        return sheet.draw(data.draw(PATH))
    part, earlier = data.draw(st.sampled_from(parts)), data.draw(st.sampled_from(sheet.events)).id
    edits = [
        (events.Erase, [strokes_of(part)[-1]]),
        (events.Move, [part.id], *data.draw(st.tuples(st.integers(-300, 300), st.integers(-300, 300)))),
        (events.SetText, part.id, data.draw(st.sampled_from(["", "5", "A"]))),
        (events.SetRole, list(part.strokes), data.draw(st.sampled_from(["node", "edge", "weight", "ink"]))),
        (events.Reverse, part.id),
        (events.Confirm, part.id),
        (events.SetKind, data.draw(st.booleans() | st.none()), data.draw(st.booleans() | st.none())),
        (events.Undo, [earlier]),
        (events.Redo, [earlier]),
    ]
    with suppress(RefusedEventError):
        sheet.send(*data.draw(st.sampled_from(edits)))


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, max_examples=60, deadline=None, phases=[Phase.generate])
@given(st.data())
def test_any_drawing_and_editing_keeps_every_stroke_in_one_sound_graph(data):
    sheet = square("7", "2")
    for _ in range(14):
        act(sheet, data)
        graph = sheet.board.graph
        assert {end for e in graph.edges for end in (e.source, e.target)} <= {node.id for node in graph.nodes}
        assert len(set(sheet.labels)) == len(sheet.labels)
        read = {stroke for item in sheet.items(Node | Edge) for stroke in strokes_of(item)}
        left = [stroke for item in sheet.items(Unread) for stroke in item.strokes]
        assert sorted([*read, *left]) == sorted(sheet.board._editor.ledger.state.traces)
        items = list(sheet.board.items.values())
        assert msgspec.json.decode(msgspec.json.encode(items), type=list[Item]) == items


def reopened(sheet, seen=None):
    again = Sheet()
    again.events = list(sheet.events)
    again.board.restore(sheet.events, sheet.board.items.values() if seen is None else seen)
    return again


def test_a_reopened_board_goes_on_as_if_it_had_stayed_open():
    sheet = square("7", "2")
    sheet.draw(between(0j, 300j), line(-50 + 150j, 50 + 150j))
    strike = sheet.events[-1].id
    sheet.send(events.SetText, sheet.edge("A", "B").id, "9")
    sheet.send(events.Move, [sheet.node("C").id], 100, 50)
    again = reopened(sheet)
    for each in (sheet, again):
        each.send(events.Undo, [strike])
    assert again.patch == sheet.patch
    assert again.edges == {"A-B": 9, "B-C": 2, "A-D": None}


def test_a_reopened_board_keeps_what_an_older_recogniser_read():
    sheet = square("7", "2")
    edge, node = sheet.edge("A", "B"), sheet.node("D")
    older = sheet.board.items | {edge.id: replace(edge, weight=1.0, target=node.id)}
    again = reopened(sheet, older.values())
    again.draw(arc(600))
    assert again.edges == {"A-D": 1, "B-C": 2}


def test_a_stroke_that_was_stored_but_never_read_is_read_on_reopening():
    sheet = square("7", "2")
    seen = list(sheet.board.items.values())
    sheet.draw(*text("3", 177 - 35j))
    again = reopened(sheet, seen)
    again.draw(arc(600))
    assert again.edges["A-B"] == 73


def parts(board):
    return {(type(item), item.strokes) for item in board.items.values() if isinstance(item, Node | Edge)}


@needs_shared
@pytest.mark.parametrize(("name", "count"), [("classroom", 8), ("flowcharts", 2)])
def test_stroke_by_stroke_gives_the_same_as_all_at_once(name, count):
    samples = read_samples([SHARED / "ink" / "graphs" / f"{name}.jsonl.gz"])
    for _, sample in zip(range(count), samples, strict=False):
        strokes = [events.Stroke(str(index), points.tolist()) for index, points in enumerate(sample.strokes)]
        live, batch = Board(gestures=False), Board(gestures=False)
        for stroke in strokes:
            live.apply(stroke)
        batch.restore(strokes[:-1], [])
        batch.apply(strokes[-1])
        assert parts(live) == parts(batch)
        assert not any(isinstance(item, Gone) for item in live.items.values())


def test_ink_is_returned_where_it_was_drawn():
    sheet = square()
    sheet.send(events.Move, [sheet.node("A").id], -100, 0)
    assert np.array_equal(sheet.board.ink(sheet.node("A").strokes)[0], to_points(arc(0)))
