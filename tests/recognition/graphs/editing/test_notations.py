"""Gestures among dots, bare names, states and notes."""

import numpy as np
import pytest

from recognition.graphs.items import Edge, Node, Selection
from recognition.ink.plane import to_points
from recognition.sketch import events
from recognition.sketch.patches import Gone
from tests.sheet import SPOTS, Sheet, arc, between, dot, head, line, scribble, square, text

A, B, C, D = SPOTS.values()
SIDES = [line(A, B), line(B, C), line(C, D), line(D, A)]


def dots():
    return Sheet(*map(dot, SPOTS.values()), *SIDES)


def names():
    letters = [stroke for name, at in zip("AENT", SPOTS.values(), strict=True) for stroke in text(name, at)]
    return Sheet(*letters, between(A, B), between(B, C), between(C, D), between(D, A))


def node_at(sheet, place):
    return min(sheet.items(Node), key=lambda node: abs(complex(node.x, node.y) - place))


def deletes(sheet, *paths):
    """Whether any of the strokes hides anything, even for a while."""
    return any(sheet.draw(path) and sheet.items(Gone) for path in paths)


@pytest.mark.parametrize(
    "ink",
    [
        [dot(A + 2, 7)],
        [scribble(B, 14, 12)],
        [dot(150)],
        [line(A + 2j, B - 2j)],
        [line(60 + 1j, 240, 70 - 2j, 230 + 2j, 60, 240 - 1j)],
        text("1", 150),
        [line(A - 20 - 20j, C + 20 + 20j), line(B + 20 - 20j, D - 20 + 20j)],
        [line(x + 3j, x - 60 + 297j) for x in range(80, 290, 16)],
    ],
    ids=["dot on dot", "zigzag dot", "dot on a line", "overdrawn", "to and fro", "a 1", "overshoot", "hatching"],
)
def test_ordinary_ink_among_dots_deletes_nothing(ink):
    assert not deletes(dots(), *ink)


def test_edges_that_cross_before_they_have_nodes_delete_nothing():
    assert not deletes(Sheet(), *SIDES, line(A, C), line(B, D), *(dot(at, 9) for at in SPOTS.values()))


def test_a_table_and_a_fraction_beside_a_graph_delete_nothing():
    rules = [line(450 + y * 1j, 750 + y * 1j) for y in (0, 60, 120)] + [
        line(x - 30j, x + 150j) for x in (500, 600, 700)
    ]
    fraction = [*text("3", 125 - 35j), line(158 - 55j, 142 - 15j), *text("7", 175 - 35j)]
    assert not deletes(square(), *fraction, *rules, *text("2", 550 + 30j), line(530 + 90j, 570 + 90j))


@pytest.mark.parametrize("drawing", [dots, names])
@pytest.mark.parametrize("gesture", [scribble(B, 70, 60), line(B - 45 - 35j, B + 45 + 35j)], ids=["scribble", "strike"])
def test_a_dot_or_a_name_is_deleted_with_its_edges(drawing, gesture):
    sheet = drawing()
    sheet.draw(gesture)
    assert (len(sheet.items(Node)), len(sheet.items(Edge))) == (3, 2)


@pytest.mark.parametrize("drawing", [dots, names])
def test_a_dot_or_a_name_outlasts_its_edges(drawing):
    sheet = drawing()
    sheet.draw(line(140 - 45j, 160 + 45j), line(255 + 140j, 345 + 160j))
    assert (len(sheet.items(Node)), len(sheet.items(Edge))) == (4, 2)


@pytest.mark.parametrize("drawing", [dots, names])
def test_a_wide_ring_selects_a_dot_or_a_name(drawing):
    sheet = drawing()
    sheet.draw(arc(B, 80))
    assert [item.nodes for item in sheet.items(Selection)] == [(node_at(sheet, B).id,)]


@pytest.mark.parametrize("held", [False, True])
def test_a_close_ring_round_a_bare_name_is_its_node(held):
    sheet = names()
    sheet = sheet.reopened(upgraded=True) if held else sheet
    sheet.draw(arc(B))
    node = node_at(sheet, B)
    assert (node.shape, node.label, len(sheet.items(Edge)), sheet.items(Gone)) == ("ellipse", "E", 4, [])


@pytest.mark.parametrize(("radius", "accepting"), [(50, True), (75, False)])
def test_a_close_ring_makes_a_state_accept_and_a_wide_one_selects_it(radius, accepting):
    sheet = Sheet(arc(A), *text("A", A), arc(B), *text("E", B), between(A, B), head(between(A, B)))
    sheet.draw(arc(B, radius))
    assert (sheet.node("E").accepting, bool(sheet.items(Selection))) == (accepting, not accepting)


@pytest.mark.parametrize("radius", [52, 60, 75, 100])
def test_any_ring_round_a_lettered_node_of_a_weighted_graph_selects_it(radius):
    sheet = square("7", "2")
    sheet.draw(*text("E", B), *text("T", D), arc(B, radius))
    assert [item.nodes for item in sheet.items(Selection)] == [(sheet.node("E").id,)]
    assert sorted(sheet.edges.values()) == [2, 7]


@pytest.mark.parametrize(
    "strike", [line(125 - 14j, 122 + 16j), line(176 - 15j, 174 + 15j), line(285 + 150j, 316 + 148j)]
)
def test_a_short_strike_beside_a_weight_deletes_the_edge(strike):
    sheet = square()
    sheet.draw(*text("3", 150 - 30j), *text("3", 335 + 150j), strike)
    assert list(sheet.edges.values()) == [3]


def test_going_over_a_weight_again_deletes_nothing():
    sheet = square("3", "2")
    assert not deletes(sheet, *text("3", 151 - 34j))
    assert sheet.edges == {"A-B": 3, "B-C": 2}


def test_the_bowl_of_a_letter_after_a_pause_does_not_replace_its_stem():
    sheet = Sheet(arc(A), arc(B), between(A, B))
    for start, path in ((0, line(-4 - 16j, -10 + 16j)), (5000, arc(-7, 16, -80, 100))):
        sheet.send(events.Stroke, np.column_stack((to_points(path), start + np.arange(len(path)))).tolist())
    assert sheet.items(Gone) == []


def test_a_dragged_dot_takes_its_name_along():
    sheet = dots()
    sheet.draw(*text("E", B + 30 - 30j))
    before = sheet.node("E")
    sheet.send(events.Move, [before.id], 100, -50)
    assert complex(*sheet.node("E").label_at) == pytest.approx(complex(*before.label_at) + 100 - 50j)
