"""A student's own version of a graph: the same drawing, with other weights or other names."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from random import Random

from msgspec.structs import replace

from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import UNANSWERABLE, Exercise

TRIES = 20
LEAST_RANGE = 8
"""In steps of the weights' last decimal, so that a graph whose weights are all alike varies too."""


def variant(exercise: Exercise, graph: Graph, seed: str) -> Graph:
    """The same for the same seed, with the nodes and edges in the order that they had.

    New weights have the sign, the decimals and about the range of the old. Where there are none, or they make no
    difference, the names are shuffled, but for those that the question gives. A variant about which the question cannot
    be asked is passed over.
    """
    for candidate in _candidates(exercise, graph, Random(seed)) if exercise.varies else ():
        with suppress(*UNANSWERABLE):
            exercise.question(as_shown(candidate))
            return candidate
    return graph


def as_shown(graph: Graph) -> Graph:
    """In the order of its matrix."""
    return replace(Graph.from_items([*graph.nodes, *graph.edges]), directed=graph.directed, weighted=graph.weighted)


def _candidates(exercise: Exercise, graph: Graph, random: Random) -> Iterator[Graph]:
    weights = [Fraction(str(edge.weight)) for edge in graph.edges if edge.weight is not None and not edge.text]
    if exercise.reads_weights() and graph.weighted and weights and len(weights) == len(graph.edges):
        yield from (_reweighed(graph, weights, random) for _ in range(TRIES))
    named = {getattr(exercise, end, None) for end in ("source", "target")}
    free = [node.label for node in graph.nodes if node.label not in named]
    names = dict(zip(free, sorted(free, key=lambda _: random.random()), strict=True))
    yield replace(graph, nodes=tuple(replace(node, label=names.get(node.label, node.label)) for node in graph.nodes))


def _reweighed(graph: Graph, weights: list[Fraction], random: Random) -> Graph:
    scale = math.lcm(*(weight.denominator for weight in weights))

    def other(weight: Fraction) -> float:
        sizes = [int(abs(each) * scale) for each in weights if each * weight > 0] or [0]
        span = max(max(sizes) - min(sizes), LEAST_RANGE if weight > 0 else 1 if weight else 0)
        # Of Random's methods, only `random` gives the same numbers in every release of Python.
        size = min(sizes) + int(random.random() * (span + 1))
        return float(Fraction(-size if weight < 0 else size, scale))

    edges = (replace(edge, weight=other(weight)) for edge, weight in zip(graph.edges, weights, strict=True))
    return replace(graph, edges=tuple(edges))
