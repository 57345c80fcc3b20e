import networkx as nx
from hypothesis import given

from recognition.graphs.algorithms.run import run_algorithm
from tests.graphs import graphs, last_state, make_graph, multigraph


@given(graphs(parallel=True))
def test_the_order_and_the_finishing_times_match_networkx(graph):
    first, network = graph.nodes[0], multigraph(graph)
    run = run_algorithm(graph, "dfs", first.id)
    assert run.result == {"order": list(nx.dfs_preorder_nodes(network, first.label, sort_neighbors=sorted))}
    finished = sorted((cells[1], run.labels[node]) for node, cells in last_state(run).cells.items() if cells[0])
    assert [label for _, label in finished] == list(nx.dfs_postorder_nodes(network, first.label, sort_neighbors=sorted))


def kinds(pairs, directed):
    graph = make_graph([(*pair, None) for pair in pairs.split()], directed=directed, weighted=False)
    tags = last_state(run_algorithm(graph, "dfs", "n:A")).tags
    return [tags.get(f"e{index}", "tree") for index in range(len(graph.edges))]


def test_arrows_are_of_four_kinds():
    assert kinds("AB BC CA AC AD DC DD", True) == ["tree", "tree", "back", "forward", "tree", "cross", "back"]


def test_a_line_is_a_tree_or_a_back_edge_once():
    assert kinds("AB BC CA BA", False) == ["tree", "tree", "back", "back"]
