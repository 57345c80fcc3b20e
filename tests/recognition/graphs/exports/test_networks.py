import io
import json
import shutil
import subprocess

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from recognition.graphs.exports.formats import export
from tests.graphs import automaton, changed, graphs, make_graph, weights_by_label

READERS = {
    "graphml": lambda data: nx.read_graphml(io.BytesIO(data)),
    "node-link": lambda data: nx.node_link_graph(json.loads(data), edges="edges"),
}
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def graphviz(graph, output):
    result = subprocess.run(["dot", f"-T{output}"], input=export(graph, "dot"), capture_output=True, check=True)
    return result.stdout


@pytest.mark.parametrize("name", READERS)
@given(graph=graphs(lightest=-1, labels=st.text("aB1 <&\"'\\é", min_size=1, max_size=3)))
def test_networkx_reads_the_graph_back(name, graph):
    network = READERS[name](export(graph, name))
    assert network.is_directed() == graph.directed
    assert [(label, node["x"]) for label, node in network.nodes.items()] == [(n.label, n.x) for n in graph.nodes]
    ways = network.to_directed().edges(data="weight", default=None if graph.weighted else 1)
    assert {(start, end): weight for start, end, weight in ways} == weights_by_label(graph)


@needs_graphviz
@settings(max_examples=25)
@given(graphs(lightest=-1))
def test_graphviz_reads_the_graph_back(graph):
    parsed = json.loads(graphviz(graph, "json0"))
    names = [node["name"] for node in parsed["objects"]]
    ways = {(names[e["tail"]], names[e["head"]]): float(e.get("weight", 1)) for e in parsed.get("edges", [])}
    if not parsed["directed"]:
        ways |= {ends[::-1]: weight for ends, weight in ways.items()}
    assert (parsed["directed"], names) == (graph.directed, [node.label for node in graph.nodes])
    assert ways == weights_by_label(graph)


@needs_graphviz
def test_graphviz_shows_labels_as_typed():
    labels = ['a" -> "b', "\\", r"\N\n", "<b>x</b>", "&lt;", "node", "é"]
    picture = etree.fromstring(graphviz(make_graph([], labels), "svg"))
    assert sorted(text.text for text in picture.iter("{*}text")) == sorted(labels)


@pytest.mark.parametrize("name", READERS)
@given(graph=graphs(parallel=True))
def test_no_parallel_edge_is_lost(name, graph):
    network = READERS[name](export(graph, name))
    twice = [edge for edge in graph.edges if graph.directed and not edge.directed and edge.source != edge.target]
    expected = [edge.weight or 0 for edge in (*graph.edges, *twice)]
    assert sorted(weight for *_, weight in network.edges(data="weight", default=0)) == sorted(expected)


@pytest.mark.parametrize("name", READERS)
def test_networkx_reads_an_automaton_back(name):
    network = READERS[name](export(changed(automaton(), e2={"dashed": True}), name))
    assert [(node["start"], node["accepting"]) for node in network.nodes.values()] == [(True, False), (False, True)]
    assert {ends: dict(data) for ends, data in network.edges.items()} == {
        ("p", "q"): {"label": "0,1"},
        ("q", "p"): {"label": "ε", "dashed": True},
        ("q", "q"): {"label": "1"},
    }


@needs_graphviz
def test_graphviz_draws_an_automaton_as_is_the_custom():
    parsed = json.loads(graphviz(changed(automaton('a"&lt;', "1"), e1={"dashed": True}), "json0"))
    assert [node["shape"] for node in parsed["objects"]] == ["circle", "none", "doublecircle"]
    edges = {(edge["tail"], edge["head"]): edge.get("style") for edge in parsed["edges"]}
    assert edges == {(1, 0): None, (0, 2): None, (2, 2): "dashed"}
    picture = etree.fromstring(graphviz(automaton('a"&lt;'), "svg"))
    assert sorted(text.text for text in picture.iter("{*}text")) == ['a"&lt;', "p", "q"]


@needs_graphviz
@pytest.mark.parametrize("shape", ["dot", "corner", "bare"])
def test_graphviz_names_a_node_that_has_no_ring(shape):
    picture = etree.fromstring(graphviz(changed(make_graph([], "A"), A={"shape": shape}), "svg"))
    assert [text.text for text in picture.iter("{*}text")] == ["A"]
