from unittest.mock import patch

import networkx as nx
import pytest
from hypothesis import given

from recognition.graphs.algorithms import bellman_ford
from recognition.graphs.algorithms.run import run_algorithm
from tests.graphs import graphs, last_state, make_graph, multigraph


@pytest.mark.parametrize("detail", [0, bellman_ford.MAX_DETAILED])
@given(graph=graphs(lightest=-1, parallel=True))
def test_the_distances_match_networkx_or_the_cycle_is_negative(graph, detail):
    first, network = graph.nodes[0], multigraph(graph)
    with patch.object(bellman_ford, "MAX_DETAILED", detail):
        result = run_algorithm(graph, "bellman-ford", first.id).result
    reached = network.subgraph({first.label, *nx.descendants(network, first.label)}).copy()
    if nx.negative_edge_cycle(reached):
        cycle = result["cycle"]
        assert len(set(cycle)) == len(cycle)
        assert nx.path_weight(reached, [*cycle, cycle[0]], "weight") < 0
    else:
        lengths = nx.single_source_bellman_ford_path_length(reached, first.label)
        assert result == {"distances": {label: lengths[label] / 10 if label in lengths else None for label in network}}


def test_the_table_has_a_row_for_each_pass_until_nothing_changes():
    run = run_algorithm(make_graph([("C", "B", 2), ("B", "A", -3)], directed=True), "bellman-ford", "n:C")
    rows = [list(row.values()) for row in last_state(run).cells.values()]
    assert rows == [["∞", "∞", 0], ["∞", 2, 0], [-1, 2, 0], [-1, 2, 0]]


def test_a_negative_cycle_is_marked():
    edges = [("A", "B", 1), ("B", "D", 1), ("D", "C", -3), ("C", "B", 1)]
    run = run_algorithm(make_graph(edges, directed=True), "bellman-ford", "n:A")
    assert run.result == {"cycle": ["B", "D", "C"]}
    assert {edge for edge, state in last_state(run).edges.items() if state == "path"} == {"e1", "e2", "e3"}
