import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError
from tests.graphs import graphs, last_state, make_graph, multigraph


@given(graphs(lightest=-1, parallel=True), st.booleans())
def test_the_forest_is_as_light_as_networkxs(graph, from_last):
    run = run_algorithm(graph, "prim", graph.nodes[-1].id if from_last else None)
    network = nx.MultiGraph()
    network.add_weighted_edges_from(multigraph(graph).edges(data="weight"))
    expected = nx.minimum_spanning_tree(network)
    assert run.result == {"total": expected.size("weight") / 10}
    assert list(last_state(run).edges.values()).count("settled") == expected.number_of_edges()


def test_a_missing_weight_is_pointed_at():
    with pytest.raises(AlgorithmError, match="B–C has no weight") as refusal:
        run_algorithm(make_graph([("A", "B", 1), ("B", "C", None)]), "prim")
    assert refusal.value.edge == "e1"
