from tests.graphs import ORDERED_LABELS, make_graph


def test_nodes_go_by_number_then_length_then_alphabet():
    assert [node.label for node in make_graph([], ORDERED_LABELS[::-1]).nodes] == ORDERED_LABELS
