import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given

from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import FORMATS, export
from recognition.graphs.exports.text import tex
from tests.graphs import automaton, changed, graphs, koenigsberg, make_graph, weights_by_label

READERS = {
    "csv": lambda data: np.genfromtxt(io.BytesIO(data), delimiter=",", skip_header=1, ndmin=2)[:, 1:],
    "json": lambda data: np.array(json.loads(data, parse_constant=pytest.fail)["matrix"], dtype=float),
    "numpy": lambda data: np.load(io.BytesIO(data)),
}
SMALL = make_graph([("A", "B", 2.5), ("B", "A", -3), ("B", "B", 0)], "C", directed=True)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(("absent", "cell"), [("empty", np.nan), ("infinity", np.inf)])
@given(graph=graphs(lightest=-1))
def test_numpy_reads_the_matrix_back(name, absent, cell, graph):
    weights, nothing = weights_by_label(graph), cell if graph.weighted else 0
    expected = [[weights.get((row.label, column.label), nothing) for column in graph.nodes] for row in graph.nodes]
    np.testing.assert_array_equal(READERS[name](export(graph, name, absent)), expected)


def test_zero_stands_for_no_edge_on_request():
    assert export(make_graph([("A", "B", 7)], directed=True), "csv", "zero") == b",A,B\r\nA,0,7\r\nB,0,0\r\n"


def test_zero_is_refused_when_an_edge_weighs_zero():
    with pytest.raises(ExportError, match="B→B weighs 0") as refusal:
        export(SMALL, "csv", "zero")
    assert refusal.value.edge == "e2"


@pytest.mark.parametrize("name", ["csv", "json", "latex", "numpy", "adjacency", "graphml", "dot", "node-link"])
def test_a_missing_weight_is_refused_and_pointed_at(name):
    with pytest.raises(ExportError, match="B–C has no weight") as refusal:
        export(make_graph([("A", "B", 1), ("B", "C", None)]), name)
    assert refusal.value.edge == "e1"


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("second", [1, 2])
def test_one_cell_never_hides_a_second_weight(name, second):
    with pytest.raises(ExportError, match="A–B #1 and A–B #2 share a cell") as refusal:
        export(make_graph([("A", "B", 1), ("B", "A", second)]), name)
    assert refusal.value.edge == "e1"


@pytest.mark.parametrize("name", READERS)
def test_an_unweighted_cell_counts_its_edges_and_says_so(name):
    assert READERS[name](export(koenigsberg(), name)).sum(axis=1).tolist() == [5, 3, 3, 3]
    assert FORMATS[name].remarks(koenigsberg()) == ["Each cell holds the number of edges."]


@pytest.mark.parametrize("name", READERS)
def test_a_flow_gives_its_capacity_and_says_so(name):
    graph = make_graph([("A", "B", "3/7")], directed=True)
    assert READERS[name](export(graph, name))[0, 1] == 7
    assert "holds the capacity" in FORMATS[name].remarks(graph)[0]


@pytest.mark.parametrize("name", READERS)
def test_text_among_weights_is_no_number(name):
    with pytest.raises(ExportError, match="B–C is labelled “x”") as refusal:
        export(make_graph([("A", "B", 1), ("B", "C", "x")]), name)
    assert refusal.value.edge == "e1"


def test_a_table_of_numbers_says_what_it_drops_of_an_automaton():
    assert FORMATS["csv"].remarks(changed(automaton(), e0={"dashed": True})) == [
        "Each cell holds the number of edges, not their labels.",
        "Start and accepting states are not marked in this format.",
        "Dashed edges are written like the others.",
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_a_plain_graph_needs_no_remark(name):
    assert FORMATS[name].remarks(SMALL) == []


def test_latex_and_the_adjacency_list_hold_every_label():
    graph = make_graph([("A", "B", 5), ("A", "B", "3/4"), ("B", "A", "f(%)")], directed=True)
    assert export(graph, "latex").decode().splitlines()[2:4] == [r"{A} &  & {3/4}, $5$ \\", r"{B} & {f(\%)} &  \\"]
    assert export(graph, "adjacency") == b'A: B (3/4), B (5)\nB: A ("f(%)")\n'


@pytest.mark.parametrize("label", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1"])
def test_a_label_is_no_formula(label):
    rows = list(csv.reader(io.StringIO(export(make_graph([(label, label, -1)]), "csv").decode())))
    assert rows == [["", f"'{label}"], [f"'{label}", "-1"]]


def test_a_csv_beyond_ascii_is_marked_as_utf8():
    assert export(make_graph([], "Ä"), "csv").decode().startswith("\ufeff,Ä")


@pytest.mark.parametrize(
    ("label", "typeset"),
    [("∅", r"$\emptyset$"), ("φ", r"$\varphi$"), ("a,ε", r"a,$\varepsilon$"), ("Σ", r"$\Sigma$"), ("Πέλλα", "Πέλλα")],
)
def test_tex_has_symbols_as_mathematics_and_greek_words_as_text(label, typeset):
    assert tex(label) == f"{{{typeset}}}"


def test_latex_is_a_table():
    assert export(SMALL, "latex", "infinity").decode().splitlines()[1:4] == [
        r" & {A} & {B} & {C} \\ \hline",
        r"{A} & $\infty$ & $2.5$ & $\infty$ \\",
        r"{B} & $-3$ & $0$ & $\infty$ \\",
    ]


@pytest.mark.parametrize("name", ["latex", "tikz"])
def test_a_label_is_no_tex_command(name):
    assert rb"{\textbackslash{}input\{a\_b\}\%\&}" in export(make_graph([], [r"\input{a_b}%&"]), name)


def test_the_adjacency_list_keeps_zero_weights_and_lone_nodes():
    assert export(SMALL, "adjacency") == b"A: B (2.5)\nB: A (-3), B (0)\nC:\n"


def test_the_adjacency_list_quotes_a_label_with_punctuation():
    assert export(make_graph([("A", "B, C", None)], weighted=False), "adjacency") == b'A: "B, C"\n"B, C": A\n'


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([SMALL, "xls"], "Choose a format"),
        ([SMALL, "csv", "none"], "no edge"),
        ([SMALL, "run-csv"], "Run an algorithm first"),
        ([make_graph([]), "svg"], "no nodes"),
        ([make_graph([], ["a\0"]), "graphml"], "control character"),
        ([automaton("a\0"), "graphml"], "control character"),
    ],
)
def test_a_bad_request_is_refused(arguments, cause):
    with pytest.raises(ExportError, match=cause):
        export(*arguments)
