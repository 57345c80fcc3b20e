import gzip
import json
from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from recognition.graphs.exports.formats import export
from recognition.graphs.imports.files import holds_ink, read_networks
from recognition.ink.formats.common import FormatError
from tests.graphs import graphs, make_graph, weights_by_label

TRIANGLE = {("A", "B"): 4, ("B", "C"): 2.5, ("C", "A"): 7}
BOTH_WAYS = TRIANGLE | {(b, a): weight for (a, b), weight in TRIANGLE.items()}


def ways(network):
    found = {}
    for link in network.links:
        ends = network.labels[link.source], network.labels[link.target]
        for way in [ends] if link.directed else [ends, ends[::-1]]:
            found[way] = 1 if link.weight is None else link.weight
    return found


def has_a_zero_and_no_gap(graph):
    """Such a matrix looks like one in which 0 stands for no edge."""
    weights = weights_by_label(graph)
    return 0 in weights.values() and len(weights) == len(graph.nodes) ** 2


def readings(text):
    return [ways(network) for network in read_networks(text.encode())]


@pytest.mark.parametrize("name", ["json", "graphml", "node-link", "dot"])
@settings(max_examples=25)
@given(graph=graphs(lightest=-1))
def test_an_export_that_states_its_type_opens_as_the_same_graph(name, graph):
    (network,) = read_networks(export(graph, name))
    assert network.labels == [node.label for node in graph.nodes]
    assert ways(network) == weights_by_label(graph)
    assert all((link.directed, link.weight is not None) == (graph.directed, graph.weighted) for link in network.links)


@pytest.mark.parametrize("name", ["csv", "latex", "numpy", "adjacency"])
@pytest.mark.parametrize("absent", ["empty", "zero", "infinity"])
@settings(max_examples=25)
@given(graph=graphs(lightest=-1))
def test_a_bare_export_opens_with_the_same_matrix(name, absent, graph):
    # A matrix cannot tell a loop of weight 0 from the zeros that textbooks put on the diagonal.
    assume(not any(edge.weight == 0 and (absent == "zero" or edge.source == edge.target) for edge in graph.edges))
    assume(not has_a_zero_and_no_gap(graph))
    names = {node.label: "ABCDEFG"[index] if name == "numpy" else node.label for index, node in enumerate(graph.nodes)}
    expected = {(names[a], names[b]): weight for (a, b), weight in weights_by_label(graph).items()}
    networks = read_networks(export(graph, name, absent))
    assert expected in map(ways, networks)
    assert all(sorted(network.labels) == sorted(names.values()) for network in networks)


@pytest.mark.parametrize("name", ["csv", "json", "latex", "adjacency", "graphml", "node-link", "dot"])
@pytest.mark.parametrize(
    "labels", [["1", "2", "10"], ["=A1", 'a "b", c', "é&{\\}"], ["x", "to", "from"], ["a", "A", "b"]]
)
def test_awkward_labels_survive(name, labels):
    a, b, c = labels
    graph = make_graph([(a, b, 4), (b, c, 2.5), (c, a, 7)], directed=True)
    assert [ways(network) for network in read_networks(export(graph, name))] == [weights_by_label(graph)]


@pytest.mark.parametrize(
    "text",
    [
        "0 4 0\n0 0 2.5\n7 0 0",
        "[[0, 4, 0], [0, 0, 2.5], [7, 0, 0]]",
        "[[0.  4.  0. ]\n [0.  0.  2.5]\n [7.  0.  0. ]]",
        "[0 4 0; 0 0 2.5; 7 0 0]",
        ",4,\n,,2.5\n7,,",
        "0 4 ∞\ninf 0 2.5\n7 - 0",
        "  A B C\nA 0 4 0\nB 0 0 2,5\nC 7 0 0",
        "A B C\n0 4 0\n0 0 2.5\n7 0 0",
        "A 0 4 0\nB 0 0 2.5\nC 7 0 0",
        "\ufeffRoads;;;\r\n;;;\r\n;A;B;C\r\nC;7;;\r\n\r\nA;;4;\r\nb;;;2,5\r\n;;;\r\n",
        "from/to\tA\tB\tC\nA\t\t4\t\nB\t\t\t2.5\nC\t7\t\t",
        "| | A | B | C |\n|---|---|---|---|\n| A | | 4 | |\n| B | | | 2.5 |\n| C | 7 | | |",
        "```text\nA -> B 4\nB -> C 2.5\nC -> A 7\n```",
        "A -> B 4\nB→C: 2,5\nA <- C (7)",
        "# Roads\nA: B (4)\nB: C (2.5)\nC: A (7)",
        "Source,Target,Type,Id,Weight\nA,B,Directed,0,4\nB,C,Directed,1,2.5\nC,A,Directed,2,7",
        "digraph G { rankdir=LR; node [shape=box]\n A -> B [label=4] // a remark\n"
        'B -> C [weight="2.5"]; C -> A [label=7, weight=1] }',
    ],
)
def test_a_directed_graph_as_people_write_it(text):
    assert readings(text) == [TRIANGLE]


@pytest.mark.parametrize(
    "text",
    [
        "A B 4\nB C 2.5\nC A 7",
        "A B 4,0\nB C 2,5\nC A 7,0",
        "Road lengths\nA, B, 4\n\nB, C, 2.5\nC, A, 7\n",
        "Roads\n\nCost (km);To;From\n4;B;A\n2,5;C;B\n7;A;C",
        "von,nach,Gewicht\nA,B,4\nB,C,2.5\nC,A,7",
        "[('A', 'B', 4), ('B', 'C', 2.5), ('C', 'A', 7)]",
    ],
)
def test_an_edge_list_without_arrows_is_offered_both_ways(text):
    assert readings(text) == [BOTH_WAYS, TRIANGLE]


def test_dashes_make_an_undirected_graph_and_a_lone_name_is_a_node():
    (network,) = read_networks(b"A-B 4\nB -- C 2.5\nC - A 7\nD")
    assert (network.labels, ways(network)) == (list("ABCD"), BOTH_WAYS)


def test_a_title_that_could_be_a_node_is_not_dropped_in_silence():
    (network,) = read_networks(b"Boston\nA -> B")
    assert (network.labels, network.notes) == (["A", "B"], ["What stands above line 2 was taken as a heading."])


def test_a_square_of_numbers_that_may_be_an_edge_list_is_offered_as_both():
    titles = [network.title for network in read_networks(b"1 2 5\n2 3 4\n1 3 7")]
    assert titles == ["Undirected edge list", "Directed edge list", "Directed matrix"]


def test_zero_is_a_weight_when_other_cells_are_empty():
    assert readings(",A,B,C\nA,,0,\nB,,,3\nC,1,,") == [{("A", "B"): 0, ("B", "C"): 3, ("C", "A"): 1}]


def test_a_full_matrix_in_json_keeps_an_edge_that_weighs_zero():
    graph = make_graph([("A", "A", 1), ("A", "B", 0), ("B", "B", 2)])
    assert readings(export(graph, "json").decode()) == [{("A", "A"): 1, ("A", "B"): 0, ("B", "A"): 0, ("B", "B"): 2}]


def test_zero_is_put_to_the_user_when_only_the_diagonal_is_empty():
    assert readings(",A,B\nA,-,0\nB,3,-") == [{("B", "A"): 3}, {("A", "B"): 0, ("B", "A"): 3}]


def test_half_a_matrix_may_be_undirected():
    assert BOTH_WAYS in readings(",A,B,C\nA,,4,7\nB,,,2.5\nC,,,")


def test_graphml_from_networkx_keeps_a_default_weight():
    graph = nx.DiGraph(
        [("A", "B"), ("B", "C", {"weight": 2.5}), ("C", "A", {"weight": 7.0})], edge_default={"weight": 4.0}
    )
    assert readings("\n".join(nx.generate_graphml(graph))) == [TRIANGLE]


def test_node_link_from_d3_names_ends_by_their_place():
    links = [{"source": index, "target": (index + 1) % 3, "value": value} for index, value in enumerate([4, 2.5, 7])]
    assert readings(json.dumps({"nodes": [{"name": name} for name in "ABC"], "links": links})) == [BOTH_WAYS]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("0 1 0 1\n1 0 1\n0 1 0 1\n1 0 1 0", "needs 4 cells in each, and this one has 3", 2),
        (",A,B\nA,,four\nB,1,", "'four' is not a number", 2),
        (",A,B\nA,,1\nC,1,", "a row for 'C', but no column", 3),
        ("A B 1\nB C", "has no weight, but others do", 2),
        ("0 1\n1 0 1", r"read as an edge list, .* As a matrix, .* as it has rows \(2\)", 1),
        ("<graphml>\n<graph>", r"not well formed \((?!.*line 2)", 2),
        ("A;B;1,234", "decimal or thousands", 1),
        ("A;B;2,5\nB;C;1.200", "decimal or thousands", 2),
        ("source,weight\nA,1", "no target column", 1),
        ("A B 1e99", "out of range", 1),
        (f"A {'B' * 41}", "40 printable characters", 1),
        ("\n".join(f"A N{index}" for index in range(200)), "at most 200 nodes", 200),
        ('{"nodes": [{"id": "A"}], "edges": [{"source": "A", "target": "B"}]}', "'B', which is not a node", None),
        ('{"nodes": [', "JSON is broken", 1),
        ('{"a":' * 100_000, "nested too deeply", None),
        ("<svg/>", "neither GraphML nor", None),
        ('<!DOCTYPE graphml [<!ENTITY a "b">]><graphml>&a;</graphml>', "entities are not allowed", None),
        ("# nothing", "no nodes", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_line(text, cause, line):
    with pytest.raises(FormatError, match=cause) as caught:
        read_networks(text.encode())
    assert caught.value.line == line


PIECES = [*'AB01 ,;\t\n"[](){}:=|.-', "->", "2.5", "inf", "graph {", "source,target", '{"matrix":', "\\begin{matrix}"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(FormatError):
        for network in read_networks(text.encode()):
            assert all(max(link.source, link.target) < len(network.labels) for link in network.links)


@pytest.mark.parametrize("first_row", ["0,#DIV/0!,0,1", "#DIV/0!,4,0,3"])
def test_a_bad_cell_in_a_bare_matrixs_first_row_is_named(first_row):
    with pytest.raises(FormatError, match="#DIV/0!"):
        readings(f"{first_row}\n4,0,1,0\n0,1,0,2\n1,0,2,0")


@pytest.mark.parametrize(("written", "value"), [("－２．５", -2.5), ("1\xa0200", 1200), ("1\u202f200,5", 1200.5)])
def test_a_weight_may_have_wide_digits_or_a_spreadsheets_thousands_space(written, value):
    assert readings(f"source;target;weight\nA;B;{written}")[-1] == {("A", "B"): value}


def test_json_may_follow_a_comment_and_keeps_its_line_numbers():
    assert readings('// saved today\n{"matrix": [[0, 4], [0, 0]]}') == [{("A", "B"): 4}]
    with pytest.raises(FormatError) as caught:
        readings('// saved today\n\n{"matrix": [[0, 4], [0, 0]],}')
    assert caught.value.line == 3


def test_a_gzipped_graph_opens_within_the_limit():
    packed = gzip.compress(b'<graphml><graph><node id="a"/></graph></graphml>')
    assert not holds_ink("a.graphmlz", packed)
    assert not holds_ink("a.gv.gz", gzip.compress(b"graph {a}"))
    assert holds_ink("a.jsonl.gz", gzip.compress(b"broken"))
    assert read_networks(packed)[0].labels == ["a"]
    with pytest.raises(FormatError, match="unpacks to more than 2 MB"):
        read_networks(gzip.compress(b"A B\n" + b" " * 3_000_000))
