"""The graph in Graphviz's DOT. Nodes are named by their labels."""

from itertools import count

from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.matrix import check_weights
from recognition.graphs.exports.networks import listed_edges
from recognition.graphs.exports.pictures.scene import lay_out
from recognition.graphs.items import Edge, Graph, Node
from recognition.ink.sample import Points

ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"'})
UNITS_PER_INCH = 96
SHAPES = {
    "dot": "shape=point, width=0.12",
    "corner": "shape=point, width=0.02",
    "bare": "shape=plaintext, width=0, height=0",
}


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
        lines.append(f"  {names[node.id]} [{_looks(node)}, {_pinned(shape.centre)}];")
        if shape.start:
            tail = next(unused)
            lines.append(f'  {tail} [label="", shape=none, width=0, height=0, {_pinned(shape.start.path[0])}];')
            lines.append(f"  {tail} {link} {names[node.id]}{'' if graph.directed else ' [dir=forward]'};")
    lines += [f"  {names[start]} {link} {names[end]}{_data(graph, edge)};" for start, end, edge in listed_edges(graph)]
    return "\n".join([*lines, "}\n"]).encode()


def _quoted(text: str) -> str:
    return '"' + text.translate(ESCAPES) + '"'


def _shown(text: str) -> str:
    return _quoted(text.replace("&", "&amp;"))  # Graphviz expands HTML entities even in plain labels.


def _pinned(point: Points) -> str:
    x, y = point / UNITS_PER_INCH
    return f'pos="{x:.2f},{-y:.2f}!"'


def _looks(node: Node) -> str:
    label = _shown(node.label)
    if node.accepting:
        outline = f"{node.shape}, peripheries=2" if node.shape in ("box", "diamond") else "doublecircle"
        return f"label={label}, shape={outline}"
    if node.shape in SHAPES:
        return f"{'label' if node.shape == 'bare' else 'xlabel'}={label}, {SHAPES[node.shape]}"
    return f"label={label}, shape={'circle' if node.shape == 'ellipse' and len(node.label) <= 2 else node.shape}"


def _data(graph: Graph, edge: Edge) -> str:
    data = [f"label={_shown(label)}"] if (label := graph.label_of(edge)) else []
    if graph.weighted and edge.weight is not None:
        data.append(f'weight="{format_number(edge.weight)}"')
    if edge.dashed:
        data.append("style=dashed")
    return f" [{', '.join(data)}]" if data else ""


DOT = Exporter("dot", "DOT", "Graph", "dot", "text/vnd.graphviz", to_dot, rank=7)
