from recognition.graphs.items import Graph, Node
from tests.graphs import ORDERED_LABELS, make_graph


def test_nodes_go_by_number_then_length_then_alphabet():
    assert [node.label for node in make_graph([], ORDERED_LABELS[::-1]).nodes] == ORDERED_LABELS


def test_automatic_names_keep_the_order_in_which_they_were_given():
    nodes = [Node(label, label, 0, 0, 1, 1, automatic=True) for label in ("AB", "Z", "AA", "A")]
    assert [node.label for node in Graph.from_items(nodes).nodes] == ["A", "Z", "AA", "AB"]
