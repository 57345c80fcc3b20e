"""Graphs with ties, and every answer that can be given on one."""

from fractions import Fraction
from itertools import combinations

from tests.graphs import make_graph

# Both ways round from A to D are 0.3 long, though 0.1 + 0.2 is not 0.15 + 0.15 in floating point.
SQUARE = make_graph([("A", "B", 0.1), ("B", "D", 0.2), ("A", "C", 0.15), ("C", "D", 0.15), ("A", "D", 0.4)])
FORK = make_graph([("A", "B", 2), ("A", "C", 2), ("A", "D", 5), ("B", "C", 2), ("B", "D", 3)])


def subsets(graph):
    return [
        set(ids) for size in range(1, len(graph.edges) + 1) for ids in combinations([e.id for e in graph.edges], size)
    ]


def accepted(exercise, graph):
    return [name for id, name in exercise.options(graph).items() if exercise.grade(graph, [id]).correct]


def lightest(graph, candidates):
    weights = {edge.id: Fraction(str(edge.weight)) if graph.weighted else 1 for edge in graph.edges}
    totals = [sum(weights[id] for id in ids) for ids in candidates]
    return [ids for ids, total in zip(candidates, totals, strict=True) if total == min(totals)]
