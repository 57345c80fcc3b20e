"""Parallel edges, and labels that are not plain numbers."""

import networkx as nx
import pytest
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError
from tests.graphs import automaton, graphs, make_graph, multigraph


@given(graphs(parallel=True))
def test_dijkstra_agrees_with_networkx_on_parallel_edges(graph):
    distances = run_algorithm(graph, "dijkstra", graph.nodes[0].id).result["distances"]
    found = {label: 10 * distance for label, distance in distances.items() if distance is not None}
    assert found == pytest.approx(nx.single_source_dijkstra_path_length(multigraph(graph), graph.nodes[0].label))


@given(graphs(lightest=-1, parallel=True))
def test_kruskal_agrees_with_networkx_on_parallel_edges(graph):
    network = nx.MultiGraph()
    network.add_weighted_edges_from(multigraph(graph).edges(data="weight"))
    expected = nx.minimum_spanning_tree(network).size("weight") / 10
    assert run_algorithm(graph, "kruskal").steps[-1].total == pytest.approx(expected)


def test_the_path_takes_the_lighter_of_two_edges_which_have_their_own_names():
    graph = make_graph([("A", "B", 5), ("B", "A", 3)])
    assert run_algorithm(graph, "dijkstra", "n:A", "n:B").steps[-1].edges["e1"] == "path"
    assert [edge.name for edge in run_algorithm(graph, "kruskal").sorted_edges] == ["A–B #2", "A–B #1"]


@pytest.mark.parametrize("name", ["dijkstra", "kruskal"])
def test_text_among_weights_is_refused_and_pointed_at(name):
    with pytest.raises(AlgorithmError, match="B–C is labelled “x”, which is not a number") as refusal:
        run_algorithm(make_graph([("A", "B", 1), ("B", "C", "x")]), name, "n:A")
    assert refusal.value.edge == "e1"


def test_a_flow_weighs_its_capacity_and_the_run_says_so():
    run = run_algorithm(make_graph([("A", "B", "3/7")]), "kruskal")
    assert (run.steps[-1].total, run.notes) == (7, ["An edge labelled flow/capacity weighs its capacity."])


def test_the_symbols_of_an_automaton_are_not_weights():
    run = run_algorithm(automaton("5"), "dijkstra", "n:p", "n:q")
    assert run.steps[-1].text.endswith("of length 1.")
    assert run.notes == ["The labels on the edges are not weights, so every edge counts 1."]
