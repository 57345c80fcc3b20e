from contextlib import suppress
from unittest.mock import patch

import msgspec
import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from recognition.graphs.board import Board
from recognition.graphs.editing import reopening
from recognition.graphs.editing.ledger import strokes_of
from recognition.graphs.items import Edge, Item, Node, Unread
from recognition.graphs.reader.decoding import decoder
from recognition.graphs.reader.decoding.decoder import Decoder
from recognition.ink.files import read_samples
from recognition.ink.plane import to_points
from recognition.sketch import events
from recognition.sketch.events import RefusedEventError
from recognition.sketch.patches import Gone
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
    parts = sorted(sheet.items(Node | Edge | Unread), key=lambda part: part.id)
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
        (events.Erase, [], part.id),
        (events.SetTraits, part.id, *data.draw(st.tuples(*[st.none() | st.booleans()] * 3))),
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


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, max_examples=30, deadline=None, phases=[Phase.generate])
@given(st.data())
def test_any_board_that_is_held_on_reopening_is_as_it_was_after_an_undo_and_its_redo(data):
    sheet = square("7", "2")
    for _ in range(10):
        act(sheet, data)
    with patch.object(reopening, "MOST_REREAD", 0):
        again = sheet.reopened()
    target = data.draw(st.sampled_from([event.id for event in sheet.events]))
    for kind in (events.Undo, events.Redo)[:: -1 if target in sheet.board._editor.ledger.undone else 1]:
        again.send(kind, [target])
    assert again.board.items == sheet.board.items


@pytest.mark.parametrize("place", [75 - 30j, 225 - 30j])
def test_a_held_line_of_two_strokes_through_a_node_takes_a_weight(place):
    sheet = Sheet(arc(0), arc(150, 20), arc(300), line(40, 260), line(260, 42 + 1j))
    sheet.send(events.Confirm, sheet.edge("A", "B").id)
    assert {edge.strokes for edge in sheet.items(Edge)} == {("s3", "s4")}
    sheet.draw(*text("7", place))
    assert sheet.edges == ({"A-B": 7, "B-C": None} if place.real < 150 else {"A-B": None, "B-C": 7})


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


def test_the_first_arrows_among_many_nodes_are_read_without_decoding_them_all(monkeypatch):
    spots = [200 * complex(column, row) for row in range(12) for column in range(12)]
    lines = [between(spot, spot + 200) for spot in spots[:5]]

    def arrows():
        sheet, sizes, decode = Sheet(*(arc(spot, 40) for spot in spots)), [], Decoder._decode
        with patch.object(
            Decoder, "_decode", lambda self, ink, *rest: sizes.append(len(ink)) or decode(self, ink, *rest)
        ):
            sheet.draw(*(path for line in lines for path in (line, head(line))))
        return sheet.edges, max(sizes)

    edges, most = arrows()
    monkeypatch.setattr(decoder, "WHOLE_WHEN_SWAYED", 1_000)
    decoded_whole, every = arrows()
    assert (len(edges), edges) == (5, decoded_whole)
    assert most < 50 < len(spots) < every


def test_ink_is_returned_where_it_was_drawn():
    sheet = square()
    sheet.send(events.Move, [sheet.node("A").id], -100, 0)
    assert np.array_equal(sheet.board.ink(sheet.node("A").strokes)[0], to_points(arc(0)))
