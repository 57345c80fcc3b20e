import networkx as nx
import pytest
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, states
from tests.graphs import graphs, make_graph


def network(graph, edges):
    result = nx.MultiGraph()
    result.add_nodes_from(node.id for node in graph.nodes)
    result.add_weighted_edges_from((e.source, e.target, round(e.weight * 10) if graph.weighted else 10) for e in edges)
    return result


def taken(graph, step):
    return network(graph, [edge for edge in graph.edges if step.edges.get(edge.id) == "settled"])


@given(graphs(lightest=-1))
def test_the_forest_is_as_light_as_networkxs(graph):
    last = list(states(run_algorithm(graph, "kruskal")))[-1]
    forest, expected = taken(graph, last), nx.minimum_spanning_tree(network(graph, graph.edges))
    assert nx.is_forest(forest)
    assert forest.number_of_edges() == expected.number_of_edges()
    assert last.total == forest.size("weight") / 10 == expected.size("weight") / 10


@given(graphs(lightest=-1))
def test_each_steps_components_are_those_of_the_edges_taken(graph):
    for step in states(run_algorithm(graph, "kruskal")):
        numbered = nx.utils.groups(step.components).values()
        assert set(map(frozenset, numbered)) == set(map(frozenset, nx.connected_components(taken(graph, step))))


def test_a_disconnected_graph_gives_a_forest():
    run = run_algorithm(make_graph([("A", "B", 0.1), ("C", "D", 0.2)], "E"), "kruskal")
    assert run.steps[-1].text.endswith("forest of 3 trees, with total weight 0.3.")


def test_directions_are_said_to_be_ignored():
    assert "ignores the directions" in run_algorithm(make_graph([("A", "B", 1)], directed=True), "kruskal").notes[0]


def test_ties_are_in_matrix_order_however_they_were_drawn():
    run = run_algorithm(make_graph([("B", "C", 1), ("A", "C", 1), ("A", "B", 1), ("C", "D", 0)]), "kruskal")
    assert [edge.name for edge in run.sorted_edges] == ["C–D", "A–B", "A–C", "B–C"]


def test_a_missing_weight_is_pointed_at():
    with pytest.raises(AlgorithmError, match="B–C has no weight") as refusal:
        run_algorithm(make_graph([("A", "B", 1), ("B", "C", None)]), "kruskal")
    assert refusal.value.edge == "e1"


def test_an_empty_graph_is_refused():
    with pytest.raises(AlgorithmError, match="no nodes"):
        run_algorithm(make_graph([]), "kruskal")


def test_a_line_is_named_and_placed_as_in_the_matrix_whichever_end_it_was_drawn_from():
    run = run_algorithm(make_graph([("B", "C", 1), ("C", "A", 1)]), "kruskal")
    assert [edge.name for edge in run.sorted_edges] == ["A–C", "B–C"]
    assert run.steps[2].text.startswith("Take A–C: A and C")
