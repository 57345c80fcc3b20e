import networkx as nx
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from tests.graphs import graphs, last_state, make_graph, multigraph


@given(graphs(parallel=True))
def test_the_order_and_the_levels_match_networkx(graph):
    first, network = graph.nodes[0], multigraph(graph)
    run = run_algorithm(graph, "bfs", first.id)
    assert run.result == {"order": list(nx.bfs_tree(network, first.label, sort_neighbors=sorted))}
    levels = {run.labels[node]: int(tag) for node, tag in last_state(run).tags.items()}
    assert levels == nx.single_source_shortest_path_length(network, first.label)


def test_a_target_is_reached_by_the_fewest_edges_whatever_they_weigh():
    run = run_algorithm(make_graph([("A", "B", None), ("B", "C", 1), ("A", "C", 9)]), "bfs", "n:A", "n:C")
    assert run.steps[-1].text.endswith("A → C, of length 1.")
    assert run.notes == ["The search counts edges, and ignores their weights."]
