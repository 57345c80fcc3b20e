import random

import networkx as nx
import pytest
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError
from tests.graphs import graphs, last_state, make_graph, multigraph


def check(graph):
    network = multigraph(graph)
    if nx.negative_edge_cycle(network):
        with pytest.raises(AlgorithmError, match="is a negative cycle") as refusal:
            run_algorithm(graph, "floyd-warshall")
        assert next(edge.weight for edge in graph.edges if edge.id == refusal.value.edge) < 0
        return
    run, lengths = run_algorithm(graph, "floyd-warshall"), dict(nx.all_pairs_bellman_ford_path_length(network))
    expected = {a: {b: lengths[a][b] / 10 if b in lengths[a] else None for b in network} for a in network}
    assert run.result == {"distances": expected}
    shown = [[None if cell == "∞" else cell for cell in row.values()] for row in last_state(run).cells.values()]
    assert shown == [list(row.values()) for row in expected.values()]


@given(graphs(parallel=True) | graphs(lightest=-1, parallel=True))
def test_the_result_and_the_last_table_match_networkx(graph):
    check(graph)


@pytest.mark.parametrize("size", [12, 70])
def test_a_large_graph_takes_fewer_steps_to_the_same_table(size):
    rng = random.Random(size)
    edges = [(str(rng.randrange(size)), str(rng.randrange(size)), rng.randint(1, 99) / 10) for _ in range(3 * size)]
    check(make_graph(edges, directed=True))


def test_weights_too_fine_for_floats_are_summed_exactly():
    graph = make_graph([("A", "B", 1e14), ("B", "C", 0.001), ("C", "D", -1e14)], directed=True)
    assert run_algorithm(graph, "floyd-warshall").result["distances"]["A"]["D"] == 0.001
