"""Every export format, and the one function that writes them."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from recognition.graphs.algorithms.steps import Run
from recognition.graphs.exports import jflap, matrix, networks, remarks, runs, vector
from recognition.graphs.exports.errors import ExportError
from recognition.graphs.items import Graph

CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


class Format(NamedTuple):
    """`write` takes the graph, and after it `absent` in the group "Matrix" or the run in the group "Run"."""

    title: str
    group: Literal["Matrix", "Graph", "Run"]
    extension: str
    media_type: str
    write: Callable[..., bytes]
    remarks: Callable[[Graph], list[str]] = lambda _: []
    """Sentences to tell the user, on what the file cannot hold of a graph."""


def _to_png(graph: Graph) -> bytes:
    from recognition.graphs.exports.raster import to_png  # Matplotlib is slow to import.

    return to_png(graph)


FORMATS = {
    "csv": Format("CSV", "Matrix", "csv", "text/csv", matrix.to_csv, remarks.on_numbers),
    "json": Format("JSON", "Matrix", "json", "application/json", matrix.to_json, remarks.on_numbers),
    "latex": Format("LaTeX", "Matrix", "tex", "application/x-tex", matrix.to_latex, remarks.on_tables),
    "numpy": Format("NumPy", "Matrix", "npy", "application/octet-stream", matrix.to_numpy, remarks.on_numbers),
    "adjacency": Format("Adjacency list", "Graph", "txt", "text/plain", matrix.to_adjacency_list, remarks.on_tables),
    "graphml": Format("GraphML", "Graph", "graphml", "application/graphml+xml", networks.to_graphml),
    "dot": Format("DOT", "Graph", "dot", "text/vnd.graphviz", networks.to_dot),
    "node-link": Format("Node-link JSON", "Graph", "json", "application/json", networks.to_node_link),
    "jff": Format("JFLAP", "Graph", "jff", "application/xml", jflap.to_jflap, remarks.on_dashes),
    "tikz": Format("TikZ", "Graph", "tex", "application/x-tex", vector.to_tikz),
    "svg": Format("SVG", "Graph", "svg", "image/svg+xml", vector.to_svg),
    "png": Format("PNG", "Graph", "png", "image/png", _to_png),
    "run-json": Format("Steps as JSON", "Run", "json", "application/json", runs.to_json),
    "run-csv": Format("Steps as CSV", "Run", "csv", "text/csv", runs.to_csv),
    "run-html": Format("Replay page", "Run", "html", "text/html", runs.to_html),
}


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
