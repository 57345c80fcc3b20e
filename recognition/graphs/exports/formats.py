"""Every export format, and the one function that writes them."""

import re

from recognition.graphs.algorithms.steps import Run
from recognition.graphs.exports import matrix
from recognition.graphs.exports.exporter import Exporter, ExportError
from recognition.graphs.items import Graph
from recognition.registry import declared

FORMATS = declared("recognition.graphs.exports", Exporter)
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def export(graph: Graph, name: str, absent: str = "empty", run: Run | None = None) -> bytes:
    """The file in one of `FORMATS`, or an `ExportError`. Safe to call from several threads.

    `absent` is what a weighted matrix holds where there is no edge: "empty", "zero" or "infinity".
    """
    if name not in FORMATS:
        raise ExportError(f"Choose a format: {', '.join(FORMATS)}.")
    if absent not in matrix.ABSENT:
        raise ExportError(f"Choose what stands for “no edge”: {', '.join(matrix.ABSENT)}.")
    if not graph.nodes:
        raise ExportError("The graph has no nodes yet.")
    for label in (*(node.label for node in graph.nodes), *(edge.text or "" for edge in graph.edges)):
        if CONTROL_CHARACTER.search(label):
            raise ExportError(f"The label {label!r} holds a control character. Type it again.")
    chosen = FORMATS[name]
    if chosen.group == "Matrix":
        return chosen.write(graph, absent)
    if chosen.group == "Graph":
        return chosen.write(graph)
    if run is None:
        raise ExportError("Run an algorithm first: this format holds its steps.")
    return chosen.write(graph, run)
