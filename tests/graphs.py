"""Small interpreted graphs, for the tests of algorithms and exports."""

import cmath

import networkx as nx
from hypothesis import strategies as st
from msgspec.structs import replace

from recognition.graphs.algorithms.steps import states
from recognition.graphs.items import Edge, Graph, Kind, Node
from recognition.graphs.labels import edge_label

RADIUS = 20
ORDERED_LABELS = ["2", "10", "A", "AA", "Arad", "b", "Évora", "lugoj", "Sibiu", "v", "v2", "v10", "Z", "😀"]


def make_graph(edges, labels="", directed=False, weighted=True):
    """Nodes on a ring. An edge is (source, target, weight), with a fourth value False for a line among arrows.
    In place of a weight there may be text, as it would be written.

    A node's id is "n:" and its label, and an edge's is "e" and its place in `edges`.
    """
    names = list(dict.fromkeys([*labels, *(label for edge in edges for label in edge[:2])]))
    centres = {name: cmath.rect(30 * len(names), cmath.tau * index / len(names)) for index, name in enumerate(names)}
    items = [Node(f"n:{name}", name, centre.real, centre.imag, RADIUS, RADIUS) for name, centre in centres.items()]
    for index, (source, target, weight, *head) in enumerate(edges):
        path = _path(centres[source], centres[target])
        middle = (path[(len(path) - 1) // 2] + path[len(path) // 2]) / 2 + 12 - 12j
        points, arrow = tuple((point.real, point.imag) for point in path), head[0] if head else directed
        weight, text = edge_label(weight, automaton=not weighted) if isinstance(weight, str) else (weight, None)
        ends = f"n:{source}", f"n:{target}"
        items.append(Edge(f"e{index}", *ends, arrow, weight, points, (middle.real, middle.imag), text=text))
    return Graph.from_items([*items, Kind("kind", directed, weighted)])


def changed(graph, **changes):
    """The graph with some fields changed, given by a node's label or an edge's id: `A={"accepting": True}`."""
    nodes = tuple(replace(node, **changes.get(node.label, {})) for node in graph.nodes)
    return replace(graph, nodes=nodes, edges=tuple(replace(edge, **changes.get(edge.id, {})) for edge in graph.edges))


def automaton(*labels):
    """p starts and q accepts. The labels are those of p→q, q→q and q→p."""
    edges = [(*ends, label) for ends, label in zip(("pq", "qq", "qp"), labels or ("0,1", "1", "ε"), strict=False)]
    return changed(make_graph(edges, "pq", True, False), p={"start_from": (130, 0)}, q={"accepting": True})


def koenigsberg():
    return make_graph([(*ends, None) for ends in ("AB", "BA", "AC", "AC", "AD", "BD", "CD")], weighted=False)


def _path(start, end):
    if start == end:
        return [start + RADIUS * (1.4 - cmath.rect(1, 0.8 + turn * 4.68 / 20)) for turn in range(21)]
    rim = (end - start) / abs(end - start) * RADIUS
    return [start + rim, end - rim]


@st.composite
def graphs(draw, lightest=0, labels=None, parallel=False):
    """Graphs of every kind, with loops, ties, zero weights, tenths and lines among arrows."""
    labels = st.sampled_from("ABCDEFG") if labels is None else labels
    names = draw(st.lists(labels, min_size=1, max_size=7, unique=True))
    directed, weighted = draw(st.booleans()), draw(st.booleans())
    edges, used = [], set()
    for source, target in draw(st.lists(st.tuples(st.sampled_from(names), st.sampled_from(names)), max_size=20)):
        arrow = directed and draw(st.integers(0, 3)) > 0
        ways = {(source, target)} if arrow else {(source, target), (target, source)}
        if parallel or not ways & used:
            used |= ways
            edges.append((source, target, draw(st.integers(lightest * 10, 12)) / 10 if weighted else None, arrow))
    return make_graph(edges, names, directed, weighted)


def weights_by_label(graph):
    """(from, to) to weight for every way that an edge leads, worked out apart from the code under test."""
    label = {node.id: node.label for node in graph.nodes}
    ways = {}
    for edge in graph.edges:
        ends, weight = (label[edge.source], label[edge.target]), edge.weight if graph.weighted else 1
        ways[ends] = weight
        if not edge.directed:
            ways[ends[::-1]] = weight
    return ways


def multigraph(graph):
    """For NetworkX: an arc for every way that an edge leads, by label, in tenths so that it sums exactly too."""
    label, network = {node.id: node.label for node in graph.nodes}, nx.MultiDiGraph()
    network.add_nodes_from(label.values())
    for edge in graph.edges:
        ends, weight = (label[edge.source], label[edge.target]), round(edge.weight * 10) if graph.weighted else 10
        for way in {ends} if edge.directed else {ends, ends[::-1]}:
            network.add_edge(*way, weight=weight)
    return network


def last_state(run):
    return list(states(run))[-1]
