"""Every export format, and the functions that write them."""

import re
from collections.abc import Iterable, Sequence

from recognition.graphs.algorithms.steps import Run
from recognition.graphs.exports import matrix
from recognition.graphs.exports.exporter import Exporter, ExportError
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.items import Graph
from recognition.registry import declared

FORMATS = declared("recognition.graphs.exports", Exporter)
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def export(graph: Graph, name: str, absent: str = "empty", run: Run | None = None) -> bytes:
    """The file in one of `FORMATS`, or an `ExportError`. Safe to call from several threads.

    Parameters
    ----------
    graph : Graph
    name : str
        The format, as `sketchsite export --to` takes it.
    absent : {"empty", "zero", "infinity"}
        What a weighted matrix holds where there is no edge.
    run : Run, optional
        From `run_algorithm`, for the formats that hold its steps.

    Examples
    --------
    >>> from recognition.graphs.items import Edge, Node
    >>> nodes = Node("a", "A", 0, 0, 20, 20), Node("b", "B", 90, 0, 20, 20)
    >>> graph = Graph(nodes, (Edge("e", "a", "b", False, weight=4),), weighted=True)
    >>> export(graph, "csv", absent="zero").decode().split()
    [',A,B', 'A,0,4', 'B,4,0']
    """
    if name not in FORMATS:
        raise ExportError(f"Choose a format: {', '.join(FORMATS)}.")
    if absent not in matrix.ABSENT:
        raise ExportError(f"Choose what stands for “no edge”: {', '.join(matrix.ABSENT)}.")
    if not graph.nodes:
        raise ExportError("The graph has no nodes yet.")
    if is_picture(name):
        return export_pages([Drawing(graph)], name)
    _check_labels(Drawing(graph).texts)
    chosen = FORMATS[name]
    if chosen.group == "Matrix":
        return chosen.write(graph, absent)
    if chosen.group == "Graph":
        return chosen.write(graph)
    if run is None:
        raise ExportError("Run an algorithm first: this format holds its steps.")
    return chosen.write(graph, run)


def is_picture(name: str) -> bool:
    """Whether this names a format for `export_pages`."""
    return name in FORMATS and FORMATS[name].group in ("Page", "Board")


def export_pages(pages: Sequence[Drawing], name: str, title: str = "") -> bytes:
    """Pages with their ink, notes and colours, or an `ExportError`. "pdf" takes them all; "svg" and "png" the first.

    >>> from recognition.graphs.items import Node
    >>> page = Drawing(Graph((Node("a", "A", 0, 0, 20, 20),), ()))
    >>> export_pages([page], "svg")[:4]
    b'<svg'
    """
    chosen = FORMATS[name]
    pages = pages if chosen.group == "Board" else pages[:1]
    if all(page.is_blank for page in pages):
        raise ExportError(f"There is nothing on this {chosen.group.lower()} yet.")
    _check_labels(text for page in pages for text in page.texts)
    return chosen.write(pages, " ".join(title.split())) if chosen.group == "Board" else chosen.write(pages[0])


def remarks_on(pages: Sequence[Drawing], name: str) -> list[str]:
    """Sentences to tell the user, on what a format cannot hold of these pages."""
    remarks = FORMATS[name].remarks(pages[0].graph)
    if not FORMATS[name].one_font:
        return remarks
    from recognition.graphs.exports.pictures._painter import can_set

    is_whole = can_set(text for page in pages for text in page.texts)
    return remarks if is_whole else [*remarks, "The font lacks some characters, which show as boxes. SVG has them all."]


def _check_labels(labels: Iterable[str]) -> None:
    for label in labels:
        if CONTROL_CHARACTER.search(label):
            raise ExportError(f"The label {label!r} holds a control character. Type it again.")
