from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

from recognition.graphs.board import Board
from recognition.graphs.exports.formats import export
from recognition.graphs.imports.files import read_networks
from recognition.graphs.imports.layout import RADIUS, lay_out
from recognition.graphs.imports.network import Network
from recognition.graphs.imports.placing import place_graph, place_ink, place_network
from recognition.ink.formats.common import FormatError
from recognition.ink.geometry import bounds, distances_to_path
from recognition.sketch.events import MAX_POINTS
from tests.graphs import make_graph, weights_by_label

MIXED = make_graph([("A", "B", 4), ("B", "A", 0), ("B", "C", -2.5, False), ("C", "C", 1)], "ABCD", directed=True)


def network_of(graph):
    network = Network()
    for node in graph:
        network.node(str(node))
    for source, target in graph.edges:
        network.link(str(source), str(target), False, None)
    return network


def placed(event):
    board = Board()
    board.apply(event)
    return board.graph


@pytest.mark.parametrize(
    "graph",
    [
        nx.path_graph(2),
        nx.empty_graph(3),
        nx.complete_graph(6),
        nx.petersen_graph(),
        nx.Graph([(0, 1), (2, 3), (3, 4)]),
    ],
)
def test_nodes_are_laid_out_clear_of_each_other_and_of_edges(graph):
    centres = lay_out(network_of(graph))
    assert pdist(centres).min() > 4 * RADIUS
    for ends in graph.edges:
        others = np.delete(centres, ends, axis=0)
        assert (distances_to_path(others, centres[list(ends)]) > 1.5 * RADIUS).all()


def test_a_files_own_positions_keep_their_shape():
    centres = lay_out(read_networks(export(MIXED, "graphml"))[0])
    drawn = np.array([(node.x, node.y) for node in MIXED.nodes])
    scale = pdist(centres)[0] / pdist(drawn)[0]
    for a, b in combinations(range(len(drawn)), 2):
        assert centres[a] - centres[b] == pytest.approx(scale * (drawn[a] - drawn[b]), abs=0.5)


def test_nodes_on_one_spot_are_laid_out_afresh():
    network = network_of(nx.path_graph(3))
    network.positions = dict.fromkeys(range(3), (0.0, 0.0))
    assert pdist(lay_out(network)).min() > 4 * RADIUS


def test_an_opened_export_and_a_copy_are_the_same_graph_on_a_board():
    for event in (place_network("p", read_networks(export(MIXED, "csv"))[0]), place_graph("p", MIXED)):
        graph = placed(event)
        assert [node.label for node in graph.nodes] == list("ABCD")
        assert weights_by_label(graph) == weights_by_label(MIXED)


def test_ink_in_a_devices_units_is_fitted_to_a_screen():
    ink = [np.array([[20_000, 5_000, 1.3e12, 0], [60_000, 15_000, 1.3e12 + 80, 255]])]
    (stroke,) = place_ink(ink)
    assert stroke.points == [[50, 50, 0, 0], [950, 275, 80, 1]]


def test_a_dot_and_an_endless_stroke_both_open():
    assert np.isfinite(place_ink([np.array([[3.0, 4.0]])])[0].points).all()
    first, second = place_ink([np.linspace((0, 0), (1, 1), MAX_POINTS + 5)])
    assert first.points[-1] == second.points[0]
    assert bounds([np.array(first.points), np.array(second.points)]).tolist() == [50, 50, 690, 690]


def test_too_much_ink_is_refused():
    with pytest.raises(FormatError, match="at most 2,500 strokes"):
        place_ink([np.zeros((1, 2))] * 2501)
