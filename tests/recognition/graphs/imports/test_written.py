import networkx as nx
import numpy as np
import pytest

from recognition.ink.formats.common import FormatError
from tests.networks import sketches


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("P: Q 4, R 2\nQ: R 7.5", "P>Q:4 P>R:2 Q>R:7.5"),
        ("P: Q 4 R 2\nQ: R 7", "P>Q:4 P>R:2 Q>R:7"),
        ("0: 1 4, 2 2\n1: 2 7", "0>1:4 0>2:2 1>2:7"),
        ("0: 1 2\n1: 2 0", "0>1 0>2 1>2 1>0"),
        ("0: [(1, 4), (2, 2)]\n1: []", "0>1:4 0>2:2"),
        ("A: ['B', 'C']\nB: ['A']\nC: ['A']", "A-B A-C"),
        ("A: B=4, C:2", "A>B:4 A>C:2"),
        ("3\n0: 1 2\n1: 0\n2: 0", "0-1 0-2"),
        ("A: B, B, C\nB: A, A\nC: A", "A-B A-B A-C"),
        ("A: B (a,b), A (3/7)", "A>B:a,b A>A:3/7"),
        ("A -> B, C\nB -> C\nC ->", "A>B A>C B>C"),
        ("A -> B(4), C(2)\nB -> C(1)", "A>B:4 A>C:2 B>C:1"),
        ("P -> Q 4, R 2\nQ -> R 7", "P>Q:4 P>R:2 Q>R:7"),
        ("0 -> 1, 2, 3\n1 -> 2", "0>1 0>2 0>3 1>2"),
        ("0 -> 1 2\n1 -> 2\n2 ->", "0>1 0>2 1>2"),
        ("0 -> 1 -> 2 -> NULL\n1 -> 2 -> NULL\n2 -> NULL", "0>1 0>2 1>2"),
        ("0 -> 1, 2\n0 -> 2, 3", "0>1:2 0>2:3"),
        ("A -> B, 4\nB -> C, 2", "A>B:4 B>C:2"),
        ("A -> B 1\nA -> B 2", "A>B:1 A>B:2"),
        ("A-B, B-C; C-A", "A-B B-C C-A"),
        ("A -> B,\n,\nB -> C,", "A>B B>C"),
        ("A - B - C", "A-B B-C"),
        ("A - B 4 km\nB - C 2 km", "A-B:4 B-C:2"),
        ("s -> t 3/7", "s>t:3/7"),
        ("q0 -> q1: a,b\nq1 -> q1 (b)", "q0>q1:a,b q1>q1:b"),
        ("graph = {'A': {'B': 4}, 'B': {'A': 4}, 'C': {}}", "A-B:4 C"),
        ('{"A": ["B", "C"], "B": ["C"]}', "A>B A>C B>C"),
        ("{0: [(1, 4)], 1: [(2, 2.5)]}", "0>1:4 1>2:2.5"),
        ("[[(1, 4), (2, 3)], [(0, 4)], [(0, 3)]]", "0-1:4 0-2:3"),
        ("{1: [2, 3], 2: [4, 5]}", "1>2 1>3 2>4 2>5"),
        ("[[1, 2], [3], [3], []]", "0>1 0>2 1>3 2>3"),
        ("A -4-> B\nB --2--> C", "A>B:4 B>C:2"),
        ("1 -4- 2\n2 -2.5- 3", "1-2:4 2-3:2.5"),
        ("A-4-B\nB-2-C", "A-B:4 B-C:2"),
        ("q0-a->q1\nq1-a,b->q0", "q0>q1:a q1>q0:a,b"),
        ("graph LR\n  A -->|4| B\n  B -- 2 --> C\n  C -- 1 --- D", "A>B:4 B>C:2 C-D:1"),
        ("A-B-4\nB-C-2.5", "A-B:4 B-C:2.5"),
        ("A -> B - 4\nB -> C - 2", "A>B:4 B>C:2"),
        ("A - B -4\nB - C -2", "A-B:-4 B-C:-2"),
        ("A - B -> C", "A-B B>C"),
        ("1 - 2 - 3", "1-2 2-3"),
        ("node-1 -> node-2\nnode-2 -> hub", "node-1>node-2 node-2>hub"),
        ("Saint-Denis - Paris 4", "Saint-Denis-Paris:4"),
        ("Saint-Denis->Paris", "Saint-Denis>Paris"),
        ("1 to 2\n2 to 3", "1>2 2>3"),
        ("- A -> B 4\n- B -> C 2", "A>B:4 B>C:2"),
        ("1) A-B\n2) B-C", "A-B B-C"),
        ("Edge\tWeight\nA-B\t4\nB-C\t2", "A-B:4 B-C:2"),
    ],
)
def test_a_list_with_one_reading(text, graph):
    assert sketches(text) == [graph]


@pytest.mark.parametrize(
    ("text", "graphs"),
    [
        ("0 -> 1, 2\n1 -> 2, 3", ["0>1 0>2 1>2 1>3", "0>1:2 1>2:3"]),
        ("0 -> 1, 40\n1 -> 2, 25", ["0>1:40 1>2:25", "0>1 0>40 1>2 1>25"]),
        ("0 -> 1 2\n1 -> 0 2\n2 -> 0 1", ["0-1 0-2 1-2", "0>1:2 1>0:2 2>0:1"]),
        ("0-1-4\n1-2-8", ["0-1:4 1-2:8", "0-1 1-4 1-2 2-8"]),
        ("hub -> pc-1\nhub -> pc-2", ["hub>pc-1 hub>pc-2", "hub>pc:1 hub>pc:2"]),
        ("A -> B -> C", ["A>B B>C", "A>B A>C"]),
        ("[('A', 'B', {'weight': 4})]", ["A-B:4", "A>B:4"]),
        ('[{"from": "A", "to": "B", "cost": 4}]', ["A-B:4", "A>B:4"]),
    ],
)
def test_a_list_with_two_readings(text, graphs):
    assert sketches(text) == graphs


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize(
    ("data", "label"), [({}, ""), ({"weight": 4, "color": "red"}, ":4"), ({"weight": np.float64(2.5)}, ":2.5")]
)
def test_networkx_edge_lists(delimiter, data, label):
    lines = nx.generate_edgelist(nx.Graph([("P", "Q", data), ("Q", "R", data)]), delimiter)
    assert sketches("\n".join(lines))[0] == f"P-Q{label} Q-R{label}"


def test_networkx_adjacency_lists(tmp_path):
    nx.write_adjlist(nx.balanced_tree(2, 2), file := tmp_path / "tree")
    assert sketches(file.read_text())[0] == "0-1 0-2 1-3 1-4 2-5 2-6"


@pytest.mark.parametrize(
    "text",
    ["A -> New York\nB -> A", "q0 -> q1 a\nq1 -> q0 b", "P: Q 4, R\nQ: R 7", "A: B-4", "{'A': [(4, 'B')], 'B': []}"],
)
def test_what_would_make_false_nodes_is_refused(text):
    with pytest.raises(FormatError):
        sketches(text)


@pytest.mark.parametrize(
    ("options", "arrows", "graph"),
    [('{"type": "directed"}', "null", "a>b"), ("{}", '{"to": {"enabled": true}}', "a>b"), ("{}", '"from"', "b>a")],
)
def test_json_from_graphology_and_vis_keeps_its_arrows(options, arrows, graph):
    edges = f'[{{"from": "a", "to": "b", "arrows": {arrows}}}]'
    assert sketches(f'{{"options": {options}, "nodes": ["a", "b"], "edges": {edges}}}') == [graph]
