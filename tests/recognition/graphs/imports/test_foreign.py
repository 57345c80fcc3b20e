import networkx as nx
import pytest

from recognition.ink.formats.common import FormatError
from tests.networks import sketches


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\n".join(nx.generate_gml(nx.path_graph(3))), "GML"),
        ('Creator\t"yFiles"\r\ngraph\r\n[\r\n\tdirected\t1\r\n\tnode\r\n\t[\r\n\t\tid\t0\r\n\t]\r\n]', "GML"),
        ('*Vertices 2\n1 "A"\n2 "B"\n*Edges\n1 2', "Pajek"),
        ("nodedef>name VARCHAR\na\nb\nedgedef>node1 VARCHAR,node2 VARCHAR\na,b", "GDF"),
        ("DL n=3\nformat = edgelist1\ndata:\n1 2", "UCINET"),
        ("c two nodes\np edge 2 1\ne 1 2", "DIMACS"),
        ("NAME: x\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_SECTION\n0 4\n4 0", "TSPLIB"),
        ("%%MatrixMarket matrix array real general\n2 2\n0\n4\n4\n0", "Matrix Market"),
        ("A:\n  B: 4\n  C: 2\nB:\n  C: 1", "YAML"),
    ],
    ids=lambda value: value[:12],
)
def test_another_format_is_named_and_not_read_as_a_list(text, name):
    with pytest.raises(FormatError, match=f"{name}.* cannot be opened"):
        sketches(text)


@pytest.mark.parametrize(
    ("text", "graph"), [("graph {\ngraph [rankdir=LR]\nnode [shape=box]\na -- b }", "a-b"), ("A:\n B: A", "B>A")]
)
def test_what_only_resembles_one_opens(text, graph):
    assert sketches(text) == [graph]
