"""Work on an unfinished stroke changes nothing, whatever comes of that stroke."""

import random

import pytest
from msgspec.structs import replace

from recognition.graphs.board import Board
from recognition.graphs.recogniser import GraphRecogniser
from recognition.ink.plane import to_points
from recognition.sketch.events import Stroke, Undo
from tests.client import SEVEN, TWO_NODES, circle, line
from tests.shared import SHARED, drawings
from tests.sheet import scribble

STRUCK = [*TWO_NODES, SEVEN, circle(250, 500), line((130, 230), (230, 465)), line((160, 370), (200, 330))]


def reopened(events, items):
    recogniser = GraphRecogniser()
    recogniser.restore(events, (), items)
    return recogniser


def opinions(recogniser):
    scores = recogniser.board._editor.interpreter._scores
    return {piece.id: scores.roles[row].tolist() for row, piece in scores.pieces.items()}


def compare(ink, seed):
    """Draws with undos and a reopening, plainly and with strokes foreseen rightly, in part, or in vain."""
    chance, events, plain, ahead = random.Random(seed), [], reopened([], []), reopened([], [])
    for index, points in enumerate(ink):
        drawn = Stroke(f"s{index}", points)
        vain = replace(drawn, points=chance.choice([*ink, to_points(scribble(complex(*points[0][:2]))).tolist()]))
        for unfinished in chance.sample([drawn, replace(drawn, points=points[: 1 + len(points) // 2]), vain], 2):
            ahead.foresee(unfinished)
        for event in [drawn, Undo(f"u{index}", [chance.choice([drawn, *events[:3]]).id])][: 1 + (index % 11 == 10)]:
            events.append(event)
            plain.apply(event), ahead.apply(event)
            assert ahead.board.items == plain.board.items
            assert opinions(ahead) == opinions(plain)
        if index == len(ink) // 2:
            plain, ahead = (reopened(events, plain.board.items.values()) for _ in range(2))


@pytest.mark.parametrize("seed", range(3))
def test_a_small_graph_is_read_the_same(seed):
    compare(STRUCK, seed)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")
@pytest.mark.parametrize("name", ["notes", "lecture"])
def test_real_ink_is_read_the_same(name):
    for seed, drawing in enumerate(drawings(name)[:3]):
        compare(drawing["strokes"], seed)


@pytest.mark.parametrize(("pointer", "readings"), [("pen", 1), ("mouse", 1), ("file", 2)])
def test_a_stroke_that_was_foreseen_is_not_read_again(monkeypatch, pointer, readings):
    recogniser, read, apply = reopened([], []), [], Board.apply
    monkeypatch.setattr(Board, "apply", lambda board, event: read.append(event) or apply(board, event))
    recogniser.foresee(Stroke("a", circle(0, 0)))
    assert recogniser.apply(Stroke("a", circle(0, 0), pointer)).put
    assert len(read) == readings
