from itertools import pairwise

import msgspec
import networkx as nx
import pytest
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, states
from tests.graphs import graphs, make_graph, weights_by_label


def dijkstra(graph, source="A", target=None):
    return run_algorithm(graph, "dijkstra", f"n:{source}", target and f"n:{target}")


def final(run):
    return list(states(run))[-1]


def distances(run):
    return {run.labels[node]: row.distance for node, row in final(run).distances.items()}


def oracle(graph):
    """In tenths, so that NetworkX sums exactly too."""
    network = nx.DiGraph()
    network.add_nodes_from(node.label for node in graph.nodes)
    network.add_weighted_edges_from((*ends, round(weight * 10)) for ends, weight in weights_by_label(graph).items())
    return network


@given(graphs())
def test_distances_match_networkx(graph):
    source = graph.nodes[0].label
    lengths = nx.single_source_dijkstra_path_length(oracle(graph), source)
    expected = {node.label: lengths[node.label] / 10 if node.label in lengths else None for node in graph.nodes}
    assert distances(dijkstra(graph, source)) == expected


@given(graphs())
def test_the_marked_path_is_one_of_networkxs_shortest(graph):
    source, target, network = graph.nodes[0].label, graph.nodes[-1].label, oracle(graph)
    run = dijkstra(graph, source, target)
    last = final(run)
    marked = {run.labels[node] for node, state in last.nodes.items() if state == "path"}
    paths = nx.all_shortest_paths(network, source, target, "weight") if nx.has_path(network, source, target) else [[]]
    assert marked in map(set, paths)
    assert list(last.edges.values()).count("path") == max(len(marked) - 1, 0)


@given(graphs())
def test_the_queue_holds_the_tentative_nodes_nearest_first(graph):
    for step in states(dijkstra(graph, graph.nodes[0].label)):
        assert set(step.queue) == {node for node, state in step.nodes.items() if state == "tentative"}
        assert all(step.distances[a].distance <= step.distances[b].distance for a, b in pairwise(step.queue))


@given(graphs())
def test_one_node_and_one_edge_at_most_are_current_and_none_at_the_end(graph):
    steps = list(states(dijkstra(graph, graph.nodes[0].label)))
    for step in steps:
        assert list(step.nodes.values()).count("current") <= 1
        assert list(step.edges.values()).count("current") <= 1
    assert {*steps[-1].nodes.values(), *steps[-1].edges.values()} <= {"settled", "rejected"}


def test_tenths_add_up_as_written():
    run = dijkstra(make_graph([("A", "B", 0.1), ("B", "C", 0.2)]), target="C")
    assert distances(run)["C"] == 0.3
    assert run.steps[-1].text == "The shortest path from A to C is A → B → C, of length 0.3."


def test_an_equal_route_does_not_replace_the_first():
    run = dijkstra(make_graph([("A", "B", 0.1), ("B", "C", 0.7), ("A", "C", 0.8)]))
    assert final(run).distances["n:C"].via == "n:A"


def test_a_line_among_arrows_counts_both_ways():
    run = dijkstra(make_graph([("A", "B", 1), ("C", "B", 2, False), ("D", "C", 1)], directed=True))
    assert distances(run) == {"A": 0, "B": 1, "C": 3, "D": None}
    assert run.notes == ["A line without an arrowhead counts both ways."]


def test_unreachable_nodes_are_named():
    assert dijkstra(make_graph([], "ABC")).steps[-1].text.endswith("B and C cannot be reached.")


def test_an_unreachable_target_is_at_infinity():
    assert "∞" in dijkstra(make_graph([], "AB"), target="B").steps[-1].text


@pytest.mark.parametrize(("weight", "cause"), [(-2, "negative weight: C–D weighs -2"), (None, "C–D has no weight")])
def test_a_bad_weight_is_pointed_at_even_out_of_reach(weight, cause):
    with pytest.raises(AlgorithmError, match=cause) as refusal:
        dijkstra(make_graph([("A", "B", 1), ("C", "D", weight)]))
    assert refusal.value.edge == "e1"


def test_an_unweighted_graph_ignores_written_weights():
    assert distances(dijkstra(make_graph([("A", "B", -5)], weighted=False)))["B"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sort"], "Choose an algorithm"),
        (["dijkstra"], "node to start from"),
        (["dijkstra", "gone"], "not in the graph"),
        (["dijkstra", "n:A", "gone"], "not in the graph"),
    ],
)
def test_a_bad_request_is_refused(arguments, cause):
    with pytest.raises(AlgorithmError, match=cause):
        run_algorithm(make_graph([], "A"), *arguments)


def test_a_run_on_a_hundred_nodes_is_small():
    edges = [(str(node), str((node + hop) % 100), node * hop % 9 + 1) for node in range(100) for hop in (1, 10)]
    assert len(msgspec.json.encode(dijkstra(make_graph(edges), "0"))) < 150_000
