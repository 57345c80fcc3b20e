"""Answers as pictures. They are data: addresses inside a page, so none can be fetched by anyone else."""

from base64 import b64encode
from collections.abc import Iterable

from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.svg import to_svg
from recognition.graphs.items import Graph
from recognition.sketch.notes import Notes

MARKED, RIGHT, WRONG = "#1a7ff0", "#00a173", "#e8430c"


def graph_picture(graph: Graph, marks: Iterable[str] = (), colour: str = MARKED) -> str:
    """With the nodes and edges of these ids standing out."""
    return page_picture(Drawing(graph, notes=Notes(colours=dict.fromkeys(marks, colour))))


def page_picture(page: Drawing) -> str:
    """Empty for a blank page."""
    return "" if page.is_blank else f"data:image/svg+xml;base64,{b64encode(to_svg(page)).decode()}"
