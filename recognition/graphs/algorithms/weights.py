"""How algorithms and exports read a graph's edges: which way they lead and what they weigh."""

from collections import Counter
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
    return sorted(edges, key=lambda edge: (row[edge.source], row[edge.target], edge.id))


def edge_names(graph: Graph) -> dict[str, str]:
    """Edge id to a name like "A–B", in matrix order. Parallel edges are "A–B #1", "A–B #2" and so on."""
    labels = labels_of(graph)
    names = {edge.id: edge_name(edge, labels, is_arrow(graph, edge)) for edge in in_matrix_order(graph)}
    shared, seen = Counter(names.values()), Counter[str]()
    for id, name in names.items():
        seen[name] += 1
        if shared[name] > 1:
            names[id] = f"{name} #{seen[name]}"
    return names


def arcs(graph: Graph) -> Iterator[tuple[str, str, Edge]]:
    """Each way that an edge can be followed, as (from, to, edge). A line without a head leads both ways."""
    for edge in graph.edges:
        yield edge.source, edge.target, edge
        if not is_arrow(graph, edge) and edge.source != edge.target:
            yield edge.target, edge.source, edge


def cells(graph: Graph) -> dict[tuple[str, str], list[Edge]]:
    """(from, to) node ids to the edges that lead that way, lightest first. Pairs without any are left out."""
    found: dict[tuple[str, str], list[Edge]] = {}
    for start, end, edge in sorted(arcs(graph), key=lambda arc: (arc[2].weight or 0, arc[2].text or "", arc[2].id)):
        found.setdefault((start, end), []).append(edge)
    return found


def parallel_edges(graph: Graph) -> list[Edge]:
    """The edges of one cell of the matrix that has several; none if there is no such cell."""
    return next((edges for edges in cells(graph).values() if len(edges) > 1), [])


def has_flows(graph: Graph) -> bool:
    """Whether some weight is the capacity in a label like `3/7`."""
    return graph.weighted and any(edge.text and edge.weight is not None for edge in graph.edges)


def lack_of_weight(graph: Graph, edge: Edge) -> str:
    """Says why an edge of a weighted graph has no weight, and what to do."""
    name = edge_names(graph)[edge.id]
    if edge.text:
        return f"The edge {name} is labelled “{edge.text}”, which is not a number. Give it a weight."
    return f"The edge {name} has no weight. Write one beside it."


def exact_weights(graph: Graph) -> dict[str, Fraction]:
    """Edge id to its weight as written in decimals, so that sums and ties are exact. Unweighted edges count 1."""
    weights = {}
    for edge in graph.edges:
        if graph.weighted and edge.weight is None:
            raise AlgorithmError(lack_of_weight(graph, edge), edge.id)
        weights[edge.id] = Fraction(str(edge.weight)) if graph.weighted else Fraction(1)
    return weights
