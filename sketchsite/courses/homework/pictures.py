"""Answers as pictures. They are data: addresses inside a page, so none can be fetched by anyone else."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.svg import to_svg
from recognition.graphs.items import Graph

MARKED, RIGHT, WRONG = "#0b62b0", "#00785a", "#b3350b"
MARK_WIDTH = 7


def graph_picture(graph: Graph, marks: Iterable[str] = (), colour: str = MARKED) -> str:
    """With the nodes and edges of these ids standing out. Empty for a graph without nodes."""
    if not graph.nodes:
        return ""
    svg = to_svg(Drawing(graph)).decode()
    for id in set(marks):
        group = f'data-id="{escape(id)}"'
        svg = svg.replace(group, f'{group} color="{colour}" stroke-width="{MARK_WIDTH}"')
    return data_address(svg.encode())


def data_address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
