"""How algorithms and exports read a graph's edges: which way they lead and what they weigh."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from recognition.graphs.algorithms.steps import AlgorithmError
from recognition.graphs.items import Edge, Graph


def format_number(value: float | Fraction) -> str:
    """The shortest plain decimal that reads back as `value`.

    >>> format_number(7.0), format_number(Fraction("0.1") + Fraction("0.2")), format_number(-0.0)
    ('7', '0.3', '0')
    """
    return np.format_float_positional(float(value) + 0.0, trim="-")


def labels_of(graph: Graph) -> dict[str, str]:
    """Node id to label, in matrix order."""
    return {node.id: node.label for node in graph.nodes}


def is_arrow(graph: Graph, edge: Edge) -> bool:
    return graph.directed and edge.directed


def edge_name(edge: Edge, labels: dict[str, str], arrow: bool) -> str:
    return f"{labels[edge.source]}{'→' if arrow else '–'}{labels[edge.target]}"


def in_matrix_order(graph: Graph) -> list[Edge]:
    """The edges to be named, by their first cell in the matrix. A line is A–C even if it was drawn from C."""
    row = {node.id: index for index, node in enumerate(graph.nodes)}
    edges = [
        replace(edge, source=edge.target, target=edge.source)
        if row[edge.source] > row[edge.target] and not is_arrow(graph, edge)
        else edge
        for edge in graph.edges
    ]
    return sorted(edges, key=lambda edge: (row[edge.source], row[edge.target]))


def arcs(graph: Graph) -> Iterator[tuple[str, str, Edge]]:
    """Each way that an edge can be followed, as (from, to, edge). A line without a head leads both ways."""
    for edge in graph.edges:
        yield edge.source, edge.target, edge
        if not is_arrow(graph, edge) and edge.source != edge.target:
            yield edge.target, edge.source, edge


def exact_weights(graph: Graph) -> dict[str, Fraction]:
    """Edge id to its weight as written in decimals, so that sums and ties are exact. Unweighted edges count 1."""
    weights = {}
    for edge in graph.edges:
        if graph.weighted and edge.weight is None:
            name = edge_name(edge, labels_of(graph), is_arrow(graph, edge))
            raise AlgorithmError(f"The edge {name} has no weight. Write one beside it.", edge.id)
        weights[edge.id] = Fraction(str(edge.weight)) if graph.weighted else Fraction(1)
    return weights
