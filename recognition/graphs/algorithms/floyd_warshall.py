"""The Floyd–Warshall algorithm: the distances between all pairs of nodes, worked out in the matrix."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.paths import cycle_behind
from recognition.graphs.algorithms.steps import AlgorithmError, Cell, Result, Table
from recognition.graphs.algorithms.trace import Trace, Way
from recognition.graphs.algorithms.weights import EXACT_BELOW

PSEUDOCODE = [
    "d[i, j] ← w(i, j), or ∞; d[i, i] ← 0",
    "for each node k",
    "  for each pair i, j",
    "    if d[i, k] + d[k, j] < d[i, j]",
    "      d[i, j] ← d[i, k] + d[k, j]",
    "return d",
]
START, PIVOT, IMPROVE, FINISH = 0, 1, 4, 5
MAX_DETAILED = 10
"""Up to this many nodes, each improved cell has a step of its own."""
MAX_CELLS = 200_000
"""Cells times steps. Past this, one step takes several nodes as k."""

Matrix = NDArray[Any]
"""(nodes, nodes) sums of `Trace.weights`, with ∞ for no path."""


def solve(trace: Trace) -> Result:
    """Takes the nodes as k in matrix order.

    Of parallel edges the lightest counts, and a self-loop only if it is negative. A missing weight is refused. So is
    a negative cycle, which a negative line without a head is too.
    """
    weights, nodes, row = trace.weigh(), list(trace.labels), trace.row
    ways = [(node, *way) for node, onward in trace.leaving().items() for way in onward]
    _refuse_negative_cycle(trace, ways)
    fits = 2 * sum(map(abs, weights.values())) < EXACT_BELOW
    matrix: Matrix = np.full((len(nodes), len(nodes)), math.inf, float if fits else object)
    np.fill_diagonal(matrix, 0)
    for start, end, edge in ways:
        matrix[row[start], row[end]] = min(matrix[row[start], row[end]], weights[edge])
    trace.table = Table("Distances", "", trace.labels, trace.named(nodes), grid=True, in_matrix=True)
    _write(trace, matrix, np.ones(matrix.shape, bool))
    trace.step(START, "Start from the matrix, with 0 on the diagonal and ∞ where there is no edge.")
    at_once = math.ceil(len(nodes) / max(1, MAX_CELLS // matrix.size))
    if len(nodes) > MAX_DETAILED:
        share = "one node" if at_once == 1 else f"{at_once} nodes"
        trace.notes.append(f"The graph is large, so each step is all the work for {share} as k.")
    for first in range(0, len(nodes), at_once):
        pivots, before = nodes[first : first + at_once], matrix
        for k in range(first, first + len(pivots)):
            matrix = np.minimum(matrix, matrix[:, k, None] + matrix[k])
        count = np.count_nonzero(matrix < before)
        outcome = {0: "nothing", 1: "one distance"}.get(int(count), f"{count} distances")
        through = trace.listing(pivots) if len(pivots) == 1 else " to ".join(trace.named([pivots[0], pivots[-1]]))
        trace.mark("current", *pivots)
        if len(nodes) > MAX_DETAILED:
            _write(trace, matrix, matrix < before)
        trace.step(PIVOT, f"Let paths go through {through} as well, which shortens {outcome}.")
        if len(nodes) <= MAX_DETAILED:
            _improve_one_by_one(trace, before, matrix, first)
        trace.mark("settled", *pivots)
    trace.step(FINISH, "Paths may now go through every node, so each cell is the distance from its row to its column.")
    labels = trace.named(nodes)
    rows = ([None if units == math.inf else trace.number(int(units)) for units in each] for each in matrix.tolist())
    return {
        "distances": {start: dict(zip(labels, each, strict=True)) for start, each in zip(labels, rows, strict=True)}
    }


def _improve_one_by_one(trace: Trace, before: Matrix, after: Matrix, k: int) -> None:
    nodes = list(trace.labels)
    for i, j in np.argwhere(after < before).tolist():
        first, second, old, new = (
            trace.text(None if units == math.inf else int(units))
            for units in (before[i, k], before[k, j], before[i, j], after[i, j])
        )
        start, through, end = trace.named([nodes[i], nodes[k], nodes[j]])
        second = f"({second})" if before[k, j] < 0 else second
        trace.write(nodes[i], _cell(trace, after[i, j]), column=j)
        trace.mark("tentative", nodes[i], nodes[j])
        trace.step(
            IMPROVE, f"From {start} through {through} to {end} costs {first} + {second} = {new}, which beats {old}."
        )
        for index in (i, j):
            trace.mark("settled" if index < k else "idle", nodes[index])


def _cell(trace: Trace, units: float) -> Cell:
    return "∞" if units == math.inf else trace.number(int(units))


def _write(trace: Trace, matrix: Matrix, where: NDArray[np.bool_]) -> None:
    nodes, values = list(trace.labels), matrix[where].tolist()
    cells = {units: _cell(trace, units) for units in set(values)}
    for (i, j), units in zip(np.argwhere(where).tolist(), values, strict=True):
        trace.write(nodes[i], cells[units], column=j)


def _refuse_negative_cycle(trace: Trace, ways: list[tuple[str, str, str]]) -> None:
    """By the passes of Bellman and Ford, from all nodes at once."""
    distance, weights = dict.fromkeys(trace.labels, 0), trace.weights
    arrival: dict[str, Way] = {}
    for _ in trace.labels:
        improved = ""
        for start, end, edge in ways:
            if distance[start] + weights[edge] < distance[end]:
                distance[end], arrival[end], improved = distance[start] + weights[edge], (start, edge), end
        if not improved:
            return
    nodes, edges = cycle_behind(trace, arrival, improved)
    cycle = f"{trace.route(nodes + nodes[:1])} is a negative cycle"
    raise AlgorithmError(f"{cycle}, so some paths have no shortest.", min(edges, key=weights.__getitem__))


ALGORITHM = Algorithm("floyd-warshall", "Floyd–Warshall", PSEUDOCODE, solve, weighs=True, rank=9)
