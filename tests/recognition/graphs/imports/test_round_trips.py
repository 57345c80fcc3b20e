"""Exported, opened and placed on a board, a graph is the same."""

import re
import shlex
from collections import Counter

import pytest
from hypothesis import given, settings

from recognition.graphs.board import Board
from recognition.graphs.exports.formats import export
from recognition.graphs.imports.files import read_networks
from recognition.graphs.imports.placing import place_network
from tests.graphs import automaton, changed, graphs, koenigsberg, make_graph
from tests.shared import SHARED, needs_shared

WHOLE = ["graphml", "node-link", "dot"]
CASES = {
    "bridges": (koenigsberg(), [*WHOLE, "adjacency", "json"]),
    "parallel weights": (make_graph([("A", "B", 4), ("A", "B", 7), ("B", "C", 4)]), [*WHOLE, "adjacency", "latex"]),
    "flows": (make_graph([("s", "a", "3/7"), ("a", "t", 5), ("s", "t", "0/2")], directed=True), [*WHOLE, "adjacency"]),
    "text": (make_graph([("A", "B", 'e1&"x"'), ("B", "C", None)], weighted=False), [*WHOLE, "adjacency"]),
    "text among weights": (make_graph([("A", "B", "x"), ("B", "C", 2)]), [*WHOLE, "adjacency"]),
    "dashes": (changed(make_graph([("A", "B", 1), ("B", "C", 2)]), e0={"dashed": True}), WHOLE),
    "automaton": (automaton(), [*WHOLE, "jff"]),
    "automaton of digits": (automaton("0", "1", "2"), [*WHOLE, "jff"]),
    "no start": (changed(automaton("0", "1"), p={"start_from": None}), [*WHOLE, "jff"]),
    "dots": (changed(make_graph([("A", "B", 1)], directed=True), A={"shape": "dot"}, B={"shape": "bare"}), WHOLE),
}


def opened(data):
    board = Board()
    board.apply(place_network("p", read_networks(data)[0]))
    return board.graph


def essence(graph):
    label = {node.id: node.label for node in graph.nodes}
    ways = Counter(
        (label[start], label[end], edge.weight, edge.text, edge.dashed)
        for edge in graph.edges
        for start, end in {(edge.source, edge.target)} | (set() if edge.directed else {(edge.target, edge.source)})
    )
    return {(node.label, node.start, node.accepting) for node in graph.nodes}, ways


@pytest.mark.parametrize(("case", "name"), [(case, name) for case, (_, names) in CASES.items() for name in names])
def test_a_format_gives_back_all_that_it_can_hold(case, name):
    graph = CASES[case][0]
    assert essence(opened(export(graph, name))) == essence(graph)


@pytest.mark.parametrize("name", [*WHOLE, "adjacency"])
@settings(max_examples=25)
@given(graph=graphs(lightest=-1, parallel=True))
def test_any_graph_with_parallel_edges_comes_back(name, graph):
    assert essence(opened(export(graph, name))) == essence(graph)


@needs_shared
def test_each_shared_graph_file_opens_as_expected():
    folder = SHARED / "files" / "graphs"
    for name, *words in map(shlex.split, (folder / "expected.txt").read_text("utf-8").splitlines()):
        parts = [re.fullmatch(r"(.+?)(?:([->])(.+?)(?::(.+))?)?", word).groups() for word in words if word != "?"]
        edges = [(start, end, weight and float(weight), sign == ">") for start, sign, end, weight in parts if sign]
        expected = make_graph(edges, [start for start, *_ in parts])
        assert essence(opened((folder / name).read_bytes())) == essence(expected), name
