from itertools import combinations

import numpy as np
import pytest

from recognition.graphs.figures import path_of
from recognition.graphs.items import Edge, Node
from recognition.ink.plane import distances, evenly
from recognition.sketch import events
from recognition.sketch.events import PlacedEdge, PlacedNode, RefusedEventError
from tests.sheet import Sheet, arc, between, line, text

ROW = [PlacedNode("s", 0, 0), PlacedNode("far away", 300, 0), PlacedNode("t", 600, 0)]


def placed(*edges, nodes=ROW):
    sheet = Sheet()
    sheet.send(events.Place, nodes, [PlacedEdge(*edge) for edge in edges], 40)
    return sheet


def test_a_placed_graph_is_exactly_the_one_given():
    sheet = placed((0, 1, True, 0.1 + 0.2), (1, 0, True, 0), (2, 2, True, -5), (0, 2, False, 1e9))
    assert sheet.edges == {"s>far away": 0.1 + 0.2, "far away>s": 0, "t>t": -5, "s-t": 1e9}
    assert not any(part.uncertain for part in sheet.items(Node | Edge))


def test_an_edge_bends_round_a_node_in_its_way():
    assert min(abs(complex(*point) - 300) for point in placed((0, 2)).edge("s", "t").path) > 45


def test_a_placed_graph_is_edited_by_pen():
    sheet = placed((0, 1, False, 9), (1, 2, False, 9))
    sheet.draw(arc(300j), between(0j, 300j), *text("3", 150 - 35j), line(450 - 50j, 460 + 50j))
    assert sheet.edges == {"s-far away": 3, "s-a": None}


def test_parallel_edges_and_loops_are_bent_apart():
    sheet = placed((0, 1), (1, 0), (0, 1, True), (1, 0, True), (2, 2), (2, 2))
    middles = np.array([evenly(path_of(edge), 3)[1] for edge in sheet.items(Edge)])
    assert (np.abs(middles[:, None] - middles) > 40).sum() == 6 * 5


def test_states_text_and_dashes_are_placed():
    nodes = [PlacedNode("q0", 0, 0, start=True), PlacedNode("q1", -300, 0, accepting=True)]
    sheet = placed((0, 1, True, None, "0,1", True), (1, 1, True, None, "0"), nodes=nodes)
    assert [(node.start, node.accepting) for node in sheet.board.graph.nodes] == [(True, False), (False, True)]
    assert [(e.weight, e.text, e.dashed) for e in sheet.board.graph.edges] == [(None, "0,1", True), (None, "0", False)]
    assert abs(sheet.node("q0").start_from[1]) > 40


def test_placing_is_one_step_to_undo():
    sheet = placed((0, 1))
    sheet.undo()
    assert sheet.labels == []


@pytest.mark.parametrize(
    ("edges", "nodes", "message"),
    [
        ([(0, 3)], ROW, "not in the graph"),
        ([], ROW + ROW[:1], "would be called"),
        ([(0, 1, False, 1e-99)], ROW, "too many digits"),
    ],
)
def test_an_impossible_graph_is_refused(edges, nodes, message):
    with pytest.raises(RefusedEventError, match=message):
        placed(*edges, nodes=nodes)


def test_each_weight_stands_nearest_its_own_edge_where_edges_cross():
    nodes = [events.PlacedNode("", x, y) for x, y in ((0, 0), (300, 0), (300, 300), (0, 300))]
    sheet = Sheet()
    sheet.send(events.Place, nodes, [events.PlacedEdge(a, b, weight=1) for a, b in combinations(range(4), 2)])
    edges = sheet.board.graph.edges
    for edge in edges:
        at = np.array([complex(*edge.weight_at)])
        gaps = sorted((distances(at, path_of(other))[0], other.id) for other in edges)
        assert (gaps[0][1], gaps[1][0] > 1.5 * gaps[0][0]) == (edge.id, True)
