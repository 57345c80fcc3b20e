"""How algorithms and exports read a graph's edges: which way they lead and what they weigh."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from recognition.graphs.algorithms.steps import AlgorithmError
from recognition.graphs.items import Edge, Graph
from recognition.graphs.labels import parse_weight

EMPTY_WORD = ("ε", "ϵ", "ɛ", "Ɛ", "𝜀", "𝜖", "λ", "Λ")
EMPTY_LABELS = (*EMPTY_WORD, "eps", "epsilon", "lambda")
ANY_SYMBOL = ("Σ", "∑")
EXACT_BELOW = 2**53
"""Floats hold every whole number up to here."""


def format_number(value: float | Fraction) -> str:
    """The shortest plain decimal that reads back as `value`.

    >>> format_number(7.0), format_number(Fraction("0.1") + Fraction("0.2")), format_number(-0.0)
    ('7', '0.3', '0')
    """
    return np.format_float_positional(float(value) + 0.0, trim="-")


def plain_number(value: float) -> float:
    """A whole number without its ".0".

    >>> plain_number(7.0), plain_number(0.5)
    (7, 0.5)
    """
    return int(value) if value % 1 == 0 and abs(value) < EXACT_BELOW else value


def labels_of(graph: Graph) -> dict[str, str]:
    """Node id to label, in matrix order."""
    return {node.id: node.label for node in graph.nodes}


def is_arrow(graph: Graph, edge: Edge) -> bool:
    """Whether the edge can be followed one way only."""
    return graph.directed and edge.directed


def edge_name(edge: Edge, labels: dict[str, str], arrow: bool) -> str:
    """Like "A→B" or "A–B". `labels` maps node ids to labels."""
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
    return bool(written_flows(graph))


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


def whole_weights(graph: Graph) -> tuple[dict[str, int], int]:
    """`exact_weights` times the least number that makes them and any written flows whole, and that number."""
    weights = exact_weights(graph)
    flows = [Fraction(str(flow)) for flow in written_flows(graph).values()]
    scale = math.lcm(*(number.denominator for number in (*weights.values(), *flows)))
    return {edge: int(weight * scale) for edge, weight in weights.items()}, scale


def written_flows(graph: Graph) -> dict[str, float]:
    """Edge id to the 3 of its label `3/7`."""
    labels = {edge.id: edge.text for edge in graph.edges if graph.weighted and edge.text and edge.weight is not None}
    return {edge: parse_weight(label.partition("/")[0]) or 0.0 for edge, label in labels.items()}


def words_read(graph: Graph, edge: Edge, alphabet: Collection[str] | None = None) -> list[str] | None:
    """What an automaton's edge reads, with "" for ε and each symbol of `alphabet` for Σ.

    None without a label, for another machine's, such as `a/1`, and for Σ where no alphabet is given.
    """
    label, words = graph.label_of(edge), list[str]()
    for word in [label] if label == "," else label.split(","):
        if word in ANY_SYMBOL and alphabet is not None:
            words += alphabet
        elif (len(word) == 1 or word.isalnum()) and not set(word).intersection(ANY_SYMBOL):
            words.append("" if word in EMPTY_LABELS else word)
        else:
            return None
    return list(dict.fromkeys(words))


def lack_of_words(graph: Graph, edge: Edge) -> str:
    """Says why `words_read` is None."""
    label = graph.label_of(edge)
    return f"The edge {edge_names(graph)[edge.id]} " + (f"is labelled “{label}”." if label else "has no label.")
