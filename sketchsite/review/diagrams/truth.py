"""A corrected interpretation as the truth that a graph recogniser is scored against."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from recognition.graphs.items import Graph, Item, Node

LEAST_REACH = 0.2
"""Of the way to the nearest other node. A dot or a corner has hardly any size of its own."""
MOST_REACH = 0.5


def truth_of(items: Iterable[Item], places: Mapping[str, int]) -> dict[str, Any]:
    """`places` gives each stroke's index in the sketch, by its id. A name that the board made up is no label."""
    graph = Graph.from_items(items)
    rows = {node.id: row for row, node in enumerate(graph.nodes)}
    has_text = any(edge.text for edge in graph.edges)

    def indices(strokes: Iterable[str]) -> list[int]:
        return sorted({places[id] for id in strokes})

    nodes = [
        {
            "id": rows[node.id],
            "label": None if node.automatic else node.label,
            "at": [node.x, node.y],
            "reach": _reach(node, graph.nodes),
            "start": node.start,
            "accepting": node.accepting,
            "strokes": indices(node.strokes),
            "label_strokes": indices(node.text_strokes),
        }
        for node in graph.nodes
    ]
    edges = [
        {
            "source": rows[edge.source],
            "target": rows[edge.target],
            "directed": edge.directed,
            "weight": edge.weight,
            **({"text": edge.text} if has_text else {}),
            "dashed": edge.dashed,
            "strokes": indices(edge.strokes),
            "weight_strokes": indices(edge.text_strokes),
        }
        for edge in graph.edges
    ]
    return {"nodes": nodes, "edges": edges}


def _reach(node: Node, nodes: Iterable[Node]) -> float:
    """How far from its centre a node may be found, which is never as far as another's reach."""
    size = max(node.rx, node.ry)
    gaps = [math.dist((node.x, node.y), (other.x, other.y)) for other in nodes if other is not node]
    return min(max(size, LEAST_REACH * min(gaps)), MOST_REACH * min(gaps)) if gaps else size
