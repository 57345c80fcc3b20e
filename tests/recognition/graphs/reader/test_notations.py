"""Each notation of a lecture, in simulated ink."""

from itertools import pairwise

import numpy as np
import pytest

from recognition.graphs.items import Edge, Node, Unread
from recognition.sketch import events
from tests.sheet import Sheet, arc, between, head, line, square, text

CORNERS = (0j, 320 + 20j, 150 + 270j)
SIDES = list(pairwise((*CORNERS, CORNERS[0])))
OUTSIDE = (-35 - 30j, 360 - 10j, 150 + 315j)


def names(places):
    return [path for name, at in zip("ANE", places, strict=True) for path in text(name, at)]


def pairs(sheet):
    label = {node.id: node.label for node in sheet.items(Node)}
    return sorted("".join(sorted(label[edge.source] + label[edge.target])) for edge in sheet.items(Edge))


def test_dots_keep_their_names_outside():
    sheet = Sheet(*(arc(at, 5, 0, 1200) for at in CORNERS), *names(OUTSIDE), *(line(*side) for side in SIDES))
    assert pairs(sheet) == ["AE", "AN", "EN"]
    assert (sheet.node("A").shape, complex(*sheet.node("A").label_at)) == ("dot", pytest.approx(OUTSIDE[0], abs=3))


def test_bare_letters_are_nodes_once_lines_join_them():
    sheet = Sheet(*names(CORNERS))
    assert not sheet.items(Node)
    sheet.draw(*(between(*side) for side in SIDES))
    assert (pairs(sheet), {node.shape for node in sheet.items(Node)}) == (["AE", "AN", "EN"], {"bare"})


@pytest.mark.parametrize("lines", [[line(*side) for side in SIDES], [line(*CORNERS), line(CORNERS[2], CORNERS[0])]])
def test_named_corners_are_nodes(lines):
    sheet = Sheet(*lines, *names(OUTSIDE))
    assert pairs(sheet) == ["AE", "AN", "EN"]
    assert complex(sheet.node("N").x, sheet.node("N").y) == pytest.approx(CORNERS[1], abs=10)


def test_one_stroke_can_run_through_several_dots():
    dots = [arc(at, 6, 0, 1200) for at in (0, 250, 500, 500 + 250j)]
    sheet = Sheet(*dots, line(0, 500, 500 + 250j), *text("7", 375 - 35j))
    assert sheet.edges == {"A-B": None, "B-C": 7, "C-D": None}


def test_one_stroke_can_make_a_ring_and_its_edge():
    sheet = Sheet(arc(0), arc(350j), between(0j, 350j), np.append(arc(350, start=180, stop=540), line(310, 42)))
    assert pairs(sheet) == ["AB", "AC"]
    assert sheet.node("C").x == pytest.approx(350, abs=8)


def test_a_dashed_line_is_one_edge():
    sheet = square()
    sheet.draw(*(line(x + 300j, x + 22 + 300j) for x in range(45, 250, 38)))
    assert [(edge.dashed, len(edge.strokes)) for edge in sheet.board.graph.edges] == [(False, 1), (False, 1), (True, 6)]


def test_koenigsberg_has_seven_bridges():
    west, north, south, east = 0j, -260j, 260j, 380 + 0j
    bridges = [between(west, bank, bend) for bank in (north, south) for bend in (0.17, -0.17)]
    sheet = Sheet(*map(arc, (west, north, south, east)), *bridges, *(between(east, at) for at in (west, north, south)))
    assert pairs(sheet) == ["AB", "AB", "AC", "AC", "AD", "BD", "CD"]


def test_an_automaton_has_states_and_its_labels_are_text():
    shaft, start = between(0j, 300 + 0j), line(-130, -44)
    sheet = Sheet(arc(0), arc(300), shaft, head(shaft), *text("0", 150 - 35j), arc(300, 31), start, head(start))
    assert [(node.start, node.accepting) for node in sheet.board.graph.nodes] == [(True, False), (False, True)]
    assert [(edge.weight, edge.text) for edge in sheet.items(Edge)] == [(None, "0")]


def test_a_node_with_a_distance_inside_keeps_the_name_beside_it():
    distances = [path for number, at in zip("034", CORNERS, strict=True) for path in text(number, at)]
    beside = names((-60 - 50j, 385 - 25j, 150 + 340j))
    assert Sheet(*map(arc, CORNERS), *(between(*side) for side in SIDES), *beside, *distances).labels == list("AEN")


@pytest.mark.parametrize(
    "ink",
    [
        [line(520 + 9j * row, 700 + 9j * row - 60j) for row in range(40)],
        [*text("TEN", 640), *text("ANT", 760), *text("2-4.3", 660 + 60j), *text("EAT", 640 + 120j)],
    ],
    ids=["hatching", "writing"],
)
def test_notes_beside_a_graph_change_nothing(ink):
    sheet = square("3", "2")
    before = sheet.board.graph
    sheet.draw(*ink)
    assert (sheet.board.graph, {item.note for item in sheet.items(Unread)}) == (before, {True})


def test_a_name_once_shown_stays():
    sheet = square()
    sheet.send(events.Erase, list(sheet.node("A").strokes))
    assert sheet.labels == list("BCD")


def test_later_graphs_with_the_same_names_get_primes():
    sheet = Sheet()
    for shift in (0, 900, 1800, 2700):
        places = [at + shift for at in CORNERS]
        sheet.draw(*map(arc, places), *names(places), between(*places[:2]), between(*places[1:]))
    expected = {name + primes for name in "ANE" for primes in ("", "'", "''", "'3")}
    assert (set(sheet.labels), sheet.node("A'").x // 100) == (expected, pytest.approx(9, abs=1))
    assert not any(node.automatic or node.uncertain for node in sheet.items(Node))
    assert sheet.reopened().board.items == sheet.board.items
