"""The graph for other graph software: GraphML, node-link JSON and DOT. Nodes are named by their labels."""

import io
from itertools import count
from typing import TYPE_CHECKING

from recognition.graphs.algorithms.weights import arcs, format_number, labels_of, parallel_edges
from recognition.graphs.exports.matrix import check_weights
from recognition.graphs.exports.scene import lay_out
from recognition.graphs.exports.text import json_bytes
from recognition.graphs.items import Edge, Graph, Node
from recognition.ink.sample import Points

if TYPE_CHECKING:
    import networkx as nx

DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"'})
DOT_UNITS_PER_INCH = 96
DOT_SHAPES = {
    "dot": "shape=point, width=0.12",
    "corner": "shape=point, width=0.02",
    "bare": "shape=plaintext, width=0, height=0",
}


def to_networkx(graph: Graph) -> "nx.Graph[str]":
    """The graph for NetworkX, which is a multigraph only if it has parallel edges.

    Nodes have `label`, `x` and `y`, and in an automaton `start` and `accepting`. Edges have `weight`, `label` (their
    text) and `dashed`, each where it applies. Among arrows, a line without a head becomes one arrow each way.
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
    for number, (start, end, edge) in enumerate(_links(graph)):
        data: dict[str, object] = {"key": number} if network.is_multigraph() else {}  # GraphML's ids must differ.
        if graph.weighted and edge.weight is not None:
            data["weight"] = float(edge.weight)
        if edge.text:
            data["label"] = edge.text
        if edge.dashed:
            data["dashed"] = True
        network.add_edge(labels[start], labels[end], **data)
    return network


def _links(graph: Graph) -> list[tuple[str, str, Edge]]:
    """The edges of a file whose edges are either all arrows or all lines."""
    return list(arcs(graph)) if graph.directed else [(edge.source, edge.target, edge) for edge in graph.edges]


def to_graphml(graph: Graph) -> bytes:
    import networkx as nx

    output = io.BytesIO()
    nx.write_graphml(to_networkx(graph), output, named_key_ids=True)
    return output.getvalue()


def to_node_link(graph: Graph) -> bytes:
    import networkx as nx

    return json_bytes(nx.node_link_data(to_networkx(graph), edges="edges"))


def to_dot(graph: Graph) -> bytes:
    """Nodes are pinned where they were drawn. A weight is both an edge's `weight` and its `label`.

    As is the custom, an accepting state is a `doublecircle`, and a start arrow comes from a node that shows nothing.
    """
    check_weights(graph)
    names = {node.id: _quoted(node.label) for node in graph.nodes}
    keyword, link = ("digraph", "->") if graph.directed else ("graph", "--")
    lines = [f"{keyword} {{", "  graph [layout=neato, splines=true];"]
    unused = (name for number in count() if (name := f'"__start{number}"') not in names.values())
    for node, shape in zip(graph.nodes, lay_out(graph).shapes, strict=True):
        lines.append(f"  {names[node.id]} [{_dot_looks(node)}, {_pinned(shape.centre)}];")
        if shape.start:
            tail = next(unused)
            lines.append(f'  {tail} [label="", shape=none, width=0, height=0, {_pinned(shape.start.path[0])}];')
            lines.append(f"  {tail} {link} {names[node.id]}{'' if graph.directed else ' [dir=forward]'};")
    lines += [f"  {names[start]} {link} {names[end]}{_dot_data(graph, edge)};" for start, end, edge in _links(graph)]
    return "\n".join([*lines, "}\n"]).encode()


def _quoted(text: str) -> str:
    return '"' + text.translate(DOT_ESCAPES) + '"'


def _shown(text: str) -> str:
    return _quoted(text.replace("&", "&amp;"))  # Graphviz expands HTML entities even in plain labels.


def _pinned(point: Points) -> str:
    x, y = point / DOT_UNITS_PER_INCH
    return f'pos="{x:.2f},{-y:.2f}!"'


def _dot_looks(node: Node) -> str:
    label = _shown(node.label)
    if node.accepting:
        outline = f"{node.shape}, peripheries=2" if node.shape in ("box", "diamond") else "doublecircle"
        return f"label={label}, shape={outline}"
    if node.shape in DOT_SHAPES:
        return f"{'label' if node.shape == 'bare' else 'xlabel'}={label}, {DOT_SHAPES[node.shape]}"
    return f"label={label}, shape={'circle' if node.shape == 'ellipse' and len(node.label) <= 2 else node.shape}"


def _dot_data(graph: Graph, edge: Edge) -> str:
    data = [f"label={_shown(label)}"] if (label := graph.label_of(edge)) else []
    if graph.weighted and edge.weight is not None:
        data.append(f'weight="{format_number(edge.weight)}"')
    if edge.dashed:
        data.append("style=dashed")
    return f" [{', '.join(data)}]" if data else ""
