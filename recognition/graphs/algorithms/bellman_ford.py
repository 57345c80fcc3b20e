"""The Bellman–Ford algorithm: shortest paths where weights may be negative."""

import math
from functools import partial

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.paths import cycle_behind, end_with_distances
from recognition.graphs.algorithms.steps import Result, Table
from recognition.graphs.algorithms.trace import Trace, Way

PSEUDOCODE = [
    "dist[source] ← 0, all others ← ∞",
    "make passes, at most one for each node",
    "  for each edge from u to v",
    "    if dist[u] + w(u, v) < dist[v]",
    "      dist[v] ← dist[u] + w(u, v)",
    "  if nothing changed: return dist",
    "the last pass changed one: a negative cycle",
]
START, PASS, COMPARE, IMPROVE, FINISH, CYCLE = 0, 1, 3, 4, 5, 6
MAX_DETAILED = 1_000
"""Nodes times ways to follow an edge. A larger graph has one step for a whole pass."""


def solve(trace: Trace) -> Result:
    """A pass goes through the edges in matrix order, leaving out those from a node that is still at ∞.

    Each of several parallel edges has its turn. Only a negative cycle that the source can reach is found; a negative
    self-loop is one, and so is a negative line without a head, there and back. A missing weight is refused.
    """
    labels, weights = trace.labels, trace.weigh()
    ways = [(node, *way) for node, onward in trace.leaving().items() for way in onward]
    detailed = len(labels) * len(ways) <= MAX_DETAILED
    if not detailed:
        trace.notes.append("The graph is large, so each step is a whole pass.")
    passes = _Passes(trace)
    distance, arrival = passes.distance, passes.arrival
    for number in range(1, len(labels) + 1):
        passes.begin(number)
        if detailed:
            last = ", the last: only a negative cycle can still change a distance" if number == len(labels) else ""
            trace.step(PASS, f"Pass {number} goes through the edges{last}.")
        improved = []
        for start, end, edge in ways:
            if start not in distance:
                continue
            shorter = passes.shortens(start, end, edge)
            text = passes.comparison(start, end, edge) if detailed else ""
            if shorter and detailed:
                tie = f"The run takes {trace.names[edge]}, which is next in the pass."
                trace.ask("Which edge shortens a distance next?", edge, partial(passes.why_not, ways), tie)
            if shorter:
                distance[end], arrival[end] = distance[start] + weights[edge], (start, edge)
                improved.append(end)
            if detailed:
                passes.show(IMPROVE if shorter else COMPARE, text, [end] * shorter, lit=[start, edge])
        if not detailed:
            changed = list(dict.fromkeys(improved))
            passes.show(PASS, f"Pass {number} improves {trace.listing(changed) if changed else 'nothing'}.", changed)
        if not improved:
            trace.mark("settled", *distance, *(edge for _, edge in arrival.values()))
            return end_with_distances(trace, FINISH, distance, arrival)
    nodes, edges = cycle_behind(trace, arrival, improved[-1])
    trace.mark("path", *nodes, *edges)
    cycle, weight = trace.route(nodes + nodes[:1]), trace.text(sum(weights[edge] for edge in edges))
    trace.step(CYCLE, f"{cycle} is a negative cycle, of weight {weight}: each time round, a path gets shorter still.")
    return {"cycle": trace.named(nodes)}


class _Passes:
    """The distances, and the table with a row of them for each pass."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.distance = trace, {trace.source: 0}
        self.arrival: dict[str, Way] = {}
        self._tree: list[str] = []
        trace.table = Table("Distances after each pass", "Pass", {}, list(trace.labels.values()), grid=True)
        self.begin(0)
        text = f"Start at {trace.labels[trace.source]} with distance 0; every other node is at ∞."
        self.show(START, text, list(trace.labels))

    def begin(self, number: int) -> None:
        self._row = f"pass {number}"
        self.trace.table.rows[self._row] = str(number)
        for node in self.trace.labels:
            self._write(node)

    def shortens(self, start: str, end: str, edge: str) -> bool:
        return self.distance[start] + self.trace.weights[edge] < self.distance.get(end, math.inf)

    def why_not(self, ways: list[tuple[str, str, str]], guess: str) -> str | None:
        """Why an edge shortens no distance now, in whichever direction it can be followed."""
        along = [way for way in ways if way[2] == guess]
        reached = [way for way in along if way[0] in self.distance]
        if not reached:
            return f"{self.trace.labels[along[0][0]]} is still at ∞, so no path goes on from there."
        if any(self.shortens(*way) for way in reached):
            return None
        return self.comparison(*min(reached, key=lambda way: self.distance[way[0]]))

    def comparison(self, start: str, end: str, edge: str) -> str:
        shorter = self.shortens(start, end, edge)
        trace, here, weight = self.trace, self.distance[start], self.trace.weights[edge]
        cost = (
            f"{trace.text(here)} {'−' if weight < 0 else '+'} {trace.text(abs(weight))} = {trace.text(here + weight)}"
        )
        verdict = f"{'beats' if shorter else 'does not beat'} {trace.text(self.distance.get(end))}"
        return f"Reaching {trace.labels[end]} through {trace.labels[start]} costs {cost}, which {verdict}."

    def show(self, line: int, text: str, changed: list[str], lit: list[str] | None = None) -> None:
        trace = self.trace
        for node in changed:
            self._write(node)
            trace.tag(node, trace.text(self.distance.get(node)))
            if node in self.distance:
                trace.mark("tentative", node)
        trace.mark("idle", *self._tree)
        self._tree = [edge for _, edge in self.arrival.values()]
        trace.mark("tentative", *self._tree)
        trace.step(line, text, lit or ())

    def _write(self, node: str) -> None:
        cell = self.trace.number(self.distance[node]) if node in self.distance else "∞"
        self.trace.write(self._row, cell, column=self.trace.row[node])


ALGORITHM = Algorithm(
    "bellman-ford", "Bellman–Ford", PSEUDOCODE, solve, weighs=True, needs=("source",), may_take=("target",), rank=8
)
