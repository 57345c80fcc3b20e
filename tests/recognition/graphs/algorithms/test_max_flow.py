import networkx as nx
import pytest
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError
from tests.graphs import graphs, last_state, make_graph, multigraph


def flow(*edges, directed=True):
    return run_algorithm(make_graph(edges, directed=directed), "max-flow", "n:s", "n:t")


@given(graphs(parallel=True).filter(lambda graph: len(graph.nodes) > 1))
def test_the_flow_and_the_marked_cut_match_networkx(graph):
    source, target, network = graph.nodes[0], graph.nodes[-1], nx.DiGraph()
    network.add_nodes_from(node.label for node in graph.nodes)
    for start, end, weight in multigraph(graph).edges(data="weight"):
        network.add_edge(start, end, capacity=weight + network.get_edge_data(start, end, {}).get("capacity", 0))
    expected = nx.maximum_flow_value(network, source.label, target.label) / 10
    run = run_algorithm(graph, "max-flow", source.id, target.id)
    assert run.result == {"total": expected}
    cut = [edge for edge in graph.edges if last_state(run).edges.get(edge.id) == "path"]
    assert sum(edge.weight if graph.weighted else 1 for edge in cut) == pytest.approx(expected)


def test_a_written_flow_is_the_start_and_can_be_taken_back():
    run = flow(("s", "a", "0.5/1"), ("a", "b", "0.5/1"), ("b", "t", "0.5/1"), ("s", "b", 1), ("a", "t", 1))
    assert (run.steps[0].total, run.result) == (0.5, {"total": 2})
    assert "taking flow back on a→b" in run.steps[-3].text
    assert run.steps[0].rooms["e1"] == (0.5, 0.5)


@pytest.mark.parametrize(
    ("first", "second", "directed", "cause"),
    [
        ("3/7", "2/5", True, "1 more enters a than leaves it"),
        ("6/7", "6/5", True, "a→t carries 6 of 5"),
        ("3/7", "3/5", False, "no arrowhead"),
    ],
)
def test_an_invalid_flow_is_set_aside_with_its_fault(first, second, directed, cause):
    run = flow(("s", "a", first), ("a", "t", second), directed=directed)
    assert (run.steps[0].total, run.result) == (0, {"total": 5})
    assert cause in run.notes[-1]


def test_a_negative_capacity_is_pointed_at():
    with pytest.raises(AlgorithmError, match="s→t has -1") as refusal:
        flow(("s", "t", -1))
    assert refusal.value.edge == "e0"


def test_the_ends_must_differ():
    with pytest.raises(AlgorithmError, match="two different nodes"):
        run_algorithm(make_graph([], "s"), "max-flow", "n:s", "n:s")
