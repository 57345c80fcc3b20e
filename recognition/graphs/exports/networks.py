"""The graph for NetworkX, and through it as GraphML and node-link JSON. Nodes are named by their labels."""

import io
from typing import TYPE_CHECKING

from recognition.graphs.algorithms.weights import arcs, labels_of, parallel_edges
from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.matrix import check_weights
from recognition.graphs.exports.text import json_bytes
from recognition.graphs.items import Edge, Graph

if TYPE_CHECKING:
    import networkx as nx


def to_networkx(graph: Graph) -> "nx.Graph[str]":
    """The graph for NetworkX, which is a multigraph only if it has parallel edges.

    Nodes have `label`, `x` and `y`, and in an automaton `start` and `accepting`. Edges have `weight`, `label` (their
    text) and `dashed`, each where it applies. Among arrows, a line without a head becomes one arrow each way.

    Examples
    --------
    >>> from recognition.graphs.items import Node
    >>> nodes = Node("a", "A", 0, 0, 20, 20), Node("b", "B", 90, 0, 20, 20)
    >>> graph = Graph(nodes, (Edge("e", "a", "b", False, weight=4),), weighted=True)
    >>> list(to_networkx(graph).edges(data=True))
    [('A', 'B', {'weight': 4.0})]
    """
    import networkx as nx  # Slow to import, and most of the server never needs it.

    check_weights(graph)
    network: nx.Graph[str] = nx.DiGraph() if graph.directed else nx.Graph()
    if parallel_edges(graph):
        network = nx.MultiDiGraph() if graph.directed else nx.MultiGraph()
    automaton, labels = graph.automaton, labels_of(graph)
    for node in graph.nodes:
        state = {"start": node.start, "accepting": node.accepting} if automaton else {}
        network.add_node(node.label, label=node.label, x=float(node.x), y=float(node.y), **state)
    for number, (start, end, edge) in enumerate(listed_edges(graph)):
        data: dict[str, object] = {"key": number} if network.is_multigraph() else {}  # GraphML's ids must differ.
        if graph.weighted and edge.weight is not None:
            data["weight"] = float(edge.weight)
        if edge.text:
            data["label"] = edge.text
        if edge.dashed:
            data["dashed"] = True
        network.add_edge(labels[start], labels[end], **data)
    return network


def listed_edges(graph: Graph) -> list[tuple[str, str, Edge]]:
    """The edges of a file whose edges are either all arrows or all lines."""
    return list(arcs(graph)) if graph.directed else [(edge.source, edge.target, edge) for edge in graph.edges]


def to_graphml(graph: Graph) -> bytes:
    """The graph of `to_networkx` as GraphML."""
    import networkx as nx

    output = io.BytesIO()
    nx.write_graphml(to_networkx(graph), output, named_key_ids=True)
    return output.getvalue()


def to_node_link(graph: Graph) -> bytes:
    """The graph of `to_networkx` as NetworkX's node-link JSON."""
    import networkx as nx

    return json_bytes(nx.node_link_data(to_networkx(graph), edges="edges"))


GRAPHML = Exporter("graphml", "GraphML", "Graph", "graphml", "application/graphml+xml", to_graphml, rank=6)
NODE_LINK = Exporter("node-link", "Node-link JSON", "Graph", "json", "application/json", to_node_link, rank=8)
