"""A line through three dots, with a ring at its end, all in one stroke but the dots: the items are given, not read."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs import figures
from recognition.graphs.editing.edits import reverse
from recognition.graphs.editing.holding import delete
from recognition.graphs.editing.ledger import Effect, State
from recognition.graphs.editing.moves import move
from recognition.graphs.items import Edge, Node
from recognition.graphs.reader.trace import Trace
from recognition.ink.plane import to_points
from tests.sheet import arc, line, text

INK = {
    "line": np.append(line(0, 200, 360), arc(400, 40, 180, 540)),
    "a": arc(0, 3),
    "b": arc(200, 3),
    "seven": text("7", 100 - 30j)[0],
}
ITEMS = {
    item.id: item
    for item in [
        Node("A", "A", 0, 0, 3, 3, "dot", strokes=("a",), label_at=(0, -20), start_from=(-40, 0)),
        Node("B", "B", 200, 0, 3, 3, "dot", strokes=("b",)),
        Node("C", "C", 400, 0, 40, 40, "box", strokes=("line",)),
        Edge("AB", "A", "B", False, 7, ((3, 0), (197, 0)), (100, -30), ("line",), ("seven",)),
        Edge("BC", "B", "C", False, None, ((203, 0), (360, 0)), (280, -30), ("line",)),
    ]
}


def after(*effects):
    drawn = [Effect(Trace(id, order, to_points(path))) for order, (id, path) in enumerate(INK.items())]
    return State((str(number), effect) for number, effect in enumerate([*drawn, *effects]))


@pytest.mark.parametrize(
    ("target", "held", "hidden"),
    [("AB", "A B C BC", "seven"), ("C", "A B AB", ""), ("A", "B C BC", "a seven"), ("B", "A C", "b seven")],
)
@pytest.mark.parametrize("earlier", [Effect(), reverse(ITEMS, "AB")], ids=["free", "held"])
def test_deleting_an_item_keeps_those_that_share_its_stroke(earlier, target, held, hidden):
    state = after(earlier, delete(ITEMS, [ITEMS[target]]))
    assert (state.held.keys(), INK.keys() - state.traces.keys()) == (set(held.split()), set(hidden.split()))


def test_erasing_the_stroke_takes_all_that_it_makes():
    assert after(delete(ITEMS, strokes=["line"])).traces.keys() == {"a", "b"}


def test_holding_one_item_holds_those_that_share_its_stroke():
    assert after(reverse(ITEMS, "BC")).held.keys() == ITEMS.keys()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from("ABC"), st.integers(-80, 80), st.integers(-300, 300))
def test_after_a_drag_the_stroke_still_runs_through_its_nodes_and_edges_end_on_rims(dragged, dx, dy):
    state = after(move(ITEMS, after(), [dragged], complex(dx, dy)))
    held, ink = state.held, state.traces["line"].raw
    assert figures.centre(held[dragged]) == figures.centre(ITEMS[dragged]) + complex(dx, dy)
    assert np.abs(ink[[0, 15]] - [figures.centre(held[id]) for id in "AB"]).max() < 5
    assert np.abs(ink[-40:-8] - figures.centre(held["C"])) == pytest.approx(40, abs=1)
    assert complex(*held["A"].label_at) - figures.centre(held["A"]) == -20j
    assert complex(*held["A"].start_from) - figures.centre(held["A"]) == -40
    assert state.traces["seven"].box.centre == pytest.approx(complex(*held["AB"].weight_at), abs=1)
    for edge in (held["AB"], held["BC"]):
        ends = figures.path_of(edge)[[0, -1]]
        radii = [figures.radii(held[edge.source], ends)[0], figures.radii(held[edge.target], ends)[1]]
        assert radii == pytest.approx([1, 1], abs=0.02)
