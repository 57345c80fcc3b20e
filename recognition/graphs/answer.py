"""An interpretation as the JSON that `sketchsite recognize graph` prints."""

from collections.abc import Iterable
from typing import Any

from recognition.graphs.items import Graph, Item, Unread
from recognition.sketch.patches import Gone


def as_answer(items: Iterable[Item]) -> dict[str, Any]:
    """Nodes are numbered in matrix order, and strokes by their index, as `read_graph` names them."""
    items = list(items)
    graph = Graph.from_items(items)
    rows = {node.id: row for row, node in enumerate(graph.nodes)}
    nodes = [
        {
            "id": rows[node.id],
            "label": node.label,
            "x": node.x,
            "y": node.y,
            "strokes": _indices(node.strokes + node.text_strokes + node.start_strokes),
            "start": node.start,
            "accepting": node.accepting,
            "uncertain": node.uncertain,
            "automatic": node.automatic,
        }
        for node in graph.nodes
    ]
    edges = [
        {
            "source": rows[edge.source],
            "target": rows[edge.target],
            "directed": edge.directed,
            "weight": edge.weight,
            "text": edge.text,
            "dashed": edge.dashed,
            "strokes": _indices(edge.strokes + edge.text_strokes),
            "uncertain": edge.uncertain,
        }
        for edge in graph.edges
    ]
    outside = [item for item in items if isinstance(item, Unread)]
    return {
        "nodes": nodes,
        "edges": edges,
        "unread": _indices(stroke for item in outside if not item.note for stroke in item.strokes),
        "notes": _indices(stroke for item in outside if item.note for stroke in item.strokes),
        "deleted": _indices(stroke for item in items if isinstance(item, Gone) for stroke in item.strokes),
    }


def _indices(strokes: Iterable[str]) -> list[int]:
    return sorted(set(map(int, strokes)))
