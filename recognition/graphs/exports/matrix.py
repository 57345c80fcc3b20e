"""The adjacency matrix and the adjacency list. A row is where an edge starts, and a column where it ends."""

import io
import json
import math

import numpy as np

from recognition.graphs.algorithms.weights import (
    cells,
    edge_names,
    format_number,
    lack_of_weight,
    parallel_edges,
    plain_number,
)
from recognition.graphs.exports.exporter import Exporter, ExportError
from recognition.graphs.exports.remarks import on_numbers, on_tables
from recognition.graphs.exports.text import csv_bytes, json_bytes, tex, tex_label
from recognition.graphs.items import Edge, Graph

ABSENT = {"empty": None, "zero": 0.0, "infinity": math.inf}
"""What stands for "no edge" in a weighted matrix."""
BRACKETING = '()"'
UNLABELLED = "•"
"""Stands for an edge without a label, in an unweighted graph whose other edges have text."""


def check_weights(graph: Graph, numbers_only: bool = False) -> None:
    """Refuses a weighted graph with an edge that has no label, or if `numbers_only`, one whose label is no weight."""
    for edge in graph.edges:
        if graph.weighted and edge.weight is None and (numbers_only or not edge.text):
            raise ExportError(lack_of_weight(graph, edge), edge.id)


def shows_labels(graph: Graph) -> bool:
    """Whether the matrix lists what stands on the edges. Otherwise it counts them."""
    return graph.weighted or any(edge.text for edge in graph.edges)


def shown_cells(graph: Graph) -> dict[tuple[str, str], list[str]]:
    """(from, to) node ids to what the board's matrix shows there: each edge's label, or else how many there are."""
    check_weights(graph)
    if not shows_labels(graph):
        return {ends: [str(len(edges))] for ends, edges in cells(graph).items()}
    return {ends: [graph.label_of(edge) or UNLABELLED for edge in edges] for ends, edges in cells(graph).items()}


def adjacency_matrix(graph: Graph, absent: str = "empty") -> list[list[float | None]]:
    """One number a cell, with rows and columns in the order of `graph.nodes`.

    An unweighted matrix counts the edges, whatever `absent` is. A weighted one is refused with an `ExportError`
    where one number would hide something: parallel edges, or a label that is no number.
    """
    check_weights(graph, numbers_only=True)
    if graph.weighted and (parallel := parallel_edges(graph)):
        first, second = (edge_names(graph)[edge.id] for edge in parallel[:2])
        raise ExportError(
            f"The edges {first} and {second} share a cell, and this format has room for one number. "
            "LaTeX and the graph formats hold both.",
            parallel[1].id,
        )
    nothing = _nothing(graph, absent) if graph.weighted else 0.0
    numbers = {ends: edges[0].weight if graph.weighted else float(len(edges)) for ends, edges in cells(graph).items()}
    return [[numbers.get((start.id, end.id), nothing) for end in graph.nodes] for start in graph.nodes]


def _nothing(graph: Graph, absent: str) -> float | None:
    for edge in graph.edges:
        if absent == "zero" and edge.weight == 0:
            name = edge_names(graph)[edge.id]
            raise ExportError(
                f"The edge {name} weighs 0, so 0 cannot also mean “no edge”. Choose empty or infinity.", edge.id
            )
    return ABSENT[absent]


def to_csv(graph: Graph, absent: str) -> bytes:
    """`adjacency_matrix`, with the labels in the first row and column."""
    labels = [node.label for node in graph.nodes]
    rows = zip(labels, adjacency_matrix(graph, absent), strict=True)
    return csv_bytes([[None, *labels], *([label, *row] for label, row in rows)])


def to_json(graph: Graph, absent: str) -> bytes:
    """`adjacency_matrix`, with the labels and the graph's type."""
    matrix = adjacency_matrix(graph, absent)
    is_full = len(cells(graph)) == len(matrix) ** 2
    return json_bytes(
        {
            "directed": graph.directed,
            "weighted": graph.weighted,
            "labels": [node.label for node in graph.nodes],
            "matrix": [[json_number(cell) for cell in row] for row in matrix],
        }
        | ({"zero_is_weight": True} if is_full and any(0 in row for row in matrix) else {})
    )


def json_number(value: float | None) -> float | str | None:
    """Whole numbers lose their ".0". JSON has no infinity, so it is the string that JavaScript and Python parse."""
    if value is None:
        return None
    if value == math.inf:
        return "Infinity"
    return plain_number(value)


def to_latex(graph: Graph, absent: str) -> bytes:
    """The matrix as the board shows it, in a `tabular`, which needs no package."""
    labels, shown = [tex(node.label) for node in graph.nodes], shown_cells(graph)
    nothing = _nothing(graph, absent) if graph.weighted else None if shows_labels(graph) else 0.0
    blank = [] if nothing is None else ["∞" if nothing == math.inf else format_number(nothing)]
    lines = [rf"\begin{{tabular}}{{l|{'r' * len(labels)}}}", " & ".join(["", *labels]) + r" \\ \hline"]
    for label, start in zip(labels, graph.nodes, strict=True):
        row = [", ".join(map(tex_label, shown.get((start.id, end.id), blank))) for end in graph.nodes]
        lines.append(" & ".join([label, *row]) + r" \\")
    return "\n".join([*lines, r"\end{tabular}", ""]).encode()


def to_numpy(graph: Graph, absent: str) -> bytes:
    """A `.npy` file, in which an empty cell is NaN."""
    output = io.BytesIO()
    np.save(output, np.array(adjacency_matrix(graph, absent), dtype=np.float64 if graph.weighted else np.int64))
    return output.getvalue()


def to_adjacency_list(graph: Graph) -> bytes:
    """One line for each node, like `A: B (4), C (2.5)`. A neighbour is listed once for each edge that leads to it."""
    check_weights(graph)
    lines, leading = [], cells(graph)
    for start in graph.nodes:
        neighbours = [
            _listed(end.label) + _bracketed(graph, edge)
            for end in graph.nodes
            for edge in leading.get((start.id, end.id), ())
        ]
        lines.append(f"{_listed(start.label)}: {', '.join(neighbours)}".rstrip() + "\n")
    return "".join(lines).encode()


def _bracketed(graph: Graph, edge: Edge) -> str:
    label = graph.label_of(edge)
    return label and f" ({_listed(label) if set(label) & set(BRACKETING) else label})"


def _listed(label: str) -> str:
    return label if label.isalnum() else json.dumps(label, ensure_ascii=False)


CSV = Exporter("csv", "CSV", "Matrix", "csv", "text/csv", to_csv, on_numbers, rank=1)
JSON = Exporter("json", "JSON", "Matrix", "json", "application/json", to_json, on_numbers, rank=2)
LATEX = Exporter("latex", "LaTeX", "Matrix", "tex", "application/x-tex", to_latex, on_tables, rank=3)
NUMPY = Exporter(
    "numpy", "NumPy", "Matrix", "npy", "application/octet-stream", to_numpy, on_numbers, binary=True, rank=4
)
ADJACENCY = Exporter("adjacency", "Adjacency list", "Graph", "txt", "text/plain", to_adjacency_list, on_tables, rank=5)
