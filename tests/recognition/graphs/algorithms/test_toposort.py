import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError
from tests.graphs import graphs, make_graph, multigraph


@given(st.permutations("ABCDEFG"), st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6))))
def test_the_order_is_networkxs_first(names, pairs):
    graph = make_graph([(names[min(pair)], names[max(pair)], 1) for pair in pairs if len({*pair}) > 1], names, True)
    assert run_algorithm(graph, "toposort").result == {
        "order": list(nx.lexicographical_topological_sort(multigraph(graph)))
    }


@given(graphs(parallel=True).filter(lambda graph: not nx.is_directed_acyclic_graph(multigraph(graph))))
def test_a_refusal_points_at_an_edge_on_a_cycle(graph):
    with pytest.raises(AlgorithmError) as refusal:
        run_algorithm(graph, "toposort")
    (edge,) = (edge for edge in graph.edges if edge.id == refusal.value.edge)
    assert nx.has_path(multigraph(graph), edge.target[2:], edge.source[2:])


def test_the_cycle_is_named_and_not_what_waits_behind_it():
    with pytest.raises(AlgorithmError, match="B → C → D → B is a cycle"):
        run_algorithm(make_graph([(*pair, 1) for pair in ("DA", "BC", "CD", "DB")], directed=True), "toposort")
