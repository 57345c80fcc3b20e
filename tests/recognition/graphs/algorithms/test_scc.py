import networkx as nx
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from tests.graphs import graphs, last_state, make_graph, multigraph


@given(graphs(parallel=True))
def test_the_components_match_networkx_in_matrix_order(graph):
    expected = sorted(map(sorted, nx.strongly_connected_components(multigraph(graph))))
    assert run_algorithm(graph, "scc").result == {"components": expected}


def test_edges_between_components_are_told_from_those_within():
    run = run_algorithm(make_graph([(*pair, None) for pair in ("AB", "BA", "BC")], directed=True), "scc")
    assert last_state(run).edges == {"e0": "settled", "e1": "settled", "e2": "rejected"}
