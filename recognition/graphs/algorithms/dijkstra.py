"""Dijkstra's shortest paths."""

import math
from bisect import insort

from recognition.graphs.algorithms.algorithm import Algorithm, Places, WholeState
from recognition.graphs.algorithms.paths import end_with_distances
from recognition.graphs.algorithms.steps import AlgorithmError, Cell, Distance, Result, Run, State, Step, Table
from recognition.graphs.algorithms.trace import Trace, Way
from recognition.graphs.algorithms.weights import parallel_edges

PSEUDOCODE = [
    "dist[source] ← 0, all others ← ∞",
    "while the queue is not empty",
    "  u ← the nearest node in the queue; settle u",
    "  for each edge from u to an unsettled v",
    "    if dist[u] + w(u, v) < dist[v]",
    "      dist[v] ← dist[u] + w(u, v); queue v",
    "return dist",
]
START, SETTLE, COMPARE, IMPROVE, FINISH = 0, 2, 4, 5, 6
STATES: dict[State, str] = {"current": "current", "tentative": "queued", "settled": "settled", "path": "on the path"}


def solve(trace: Trace) -> Result:
    """Every reachable node is settled even when there is a target, so the last table is final.

    Ties go to the node that comes first in the matrix, and of two equally short routes the one found first stays.
    Parallel edges are tried one by one, the lightest first. Self-loops are never followed. A negative or missing
    weight is refused.
    """
    for edge, weight in trace.weigh().items():
        if weight < 0:
            fault = f"{trace.names[edge]} weighs {trace.text(weight)}"
            raise AlgorithmError(f"Dijkstra's algorithm cannot use a negative weight: {fault}.", edge)
    leaving = trace.leaving()
    if parallel_edges(trace.graph):
        trace.notes.append("Parallel edges are tried one by one, the lightest first.")
    trace.table = Table("Distances", "Node", trace.labels, ["Distance", "Via"], STATES)
    search, settled = _Search(trace), set()
    while search.queue:
        node = search.settle()
        settled.add(node)
        for neighbour, edge in leaving[node]:
            if neighbour not in settled:
                search.relax(node, neighbour, edge)
        trace.mark("settled", node)
    return end_with_distances(trace, FINISH, search.distance, search.arrival)


class _Search:
    """The distances and the queue."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.queue = trace, [trace.source]
        self.distance = {trace.source: 0}
        self.arrival: dict[str, Way] = {}
        trace.mark("tentative", trace.source)
        text = f"Start at {trace.labels[trace.source]} with distance 0; every other node is at ∞."
        trace.step(START, text, distances={node: self._show(node) for node in trace.labels}, queue=self.queue)

    def settle(self) -> str:
        trace, (node, *self.queue) = self.trace, self.queue
        if node != trace.source:
            trace.ask("Which node is settled next?", node, lambda guess: self._fault(guess, node))
        trace.mark("current", node)
        if node in self.arrival:
            trace.mark("settled", self.arrival[node][1])
        final = f"so its distance {trace.text(self.distance[node])} is final"
        trace.step(SETTLE, f"{trace.labels[node]} is the nearest node in the queue, {final}.", queue=self.queue)
        return node

    def relax(self, node: str, neighbour: str, edge: str) -> None:
        trace, distance = self.trace, self.distance
        here, there, total = trace.labels[node], trace.labels[neighbour], distance[node] + trace.weights[edge]
        shorter = total < distance.get(neighbour, math.inf)
        cost = f"{trace.text(distance[node])} + {trace.text(trace.weights[edge])} = {trace.text(total)}"
        verdict = f"{'beats' if shorter else 'does not beat'} {trace.text(distance.get(neighbour))}"
        trace.mark("rejected", edge)
        trace.step(COMPARE, f"Reaching {there} through {here} costs {cost}, which {verdict}.", lit=[edge])
        if not shorter:
            return
        if neighbour in self.arrival:
            trace.mark("rejected", self.arrival[neighbour][1])
        distance[neighbour], self.arrival[neighbour] = total, (node, edge)
        self.queue = [other for other in self.queue if other != neighbour]
        insort(self.queue, neighbour, key=lambda other: (distance[other], trace.row[other]))
        trace.mark("tentative", neighbour, edge)
        text = f"The best route to {there} so far is {trace.text(total)}, through {here}."
        trace.step(IMPROVE, text, distances={neighbour: self._show(neighbour)}, queue=self.queue)

    def _fault(self, guess: str, nearest: str) -> str | None:
        if guess in self.distance and guess not in self.queue:
            return f"{self.trace.labels[guess]} is settled already."
        return self.trace.not_least(guess, nearest, self.distance, "is at")

    def _show(self, node: str) -> Distance:
        trace, via = self.trace, self.arrival[node][0] if node in self.arrival else None
        length = trace.number(self.distance[node]) if node in self.distance else None
        trace.tag(node, trace.text(self.distance.get(node)))
        trace.write(node, "∞" if length is None else length, trace.labels[via] if via else "")
        return Distance(length, via)


def _settled(run: Run, state: Step) -> list[str]:
    return [label for node, label in run.labels.items() if state.nodes.get(node, "tentative") != "tentative"]


def _as_json(run: Run, state: Step, _: Places) -> dict[str, object]:
    labels = run.labels
    return {
        "distances": {labels[node]: row.distance for node, row in state.distances.items()},
        "via": {labels[node]: labels[row.via] for node, row in state.distances.items() if row.via},
        "settled": _settled(run, state),
        "queue": [labels[node] for node in state.queue or ()],
    }


def _as_csv(run: Run, state: Step) -> dict[str, Cell | None]:
    rows = {label: state.distances[node] for node, label in run.labels.items()}
    return {
        "settled": ", ".join(_settled(run, state)),
        "queue": ", ".join(run.labels[node] for node in state.queue or ()),
        **{f"distance {label}": math.inf if row.distance is None else row.distance for label, row in rows.items()},
        **{f"via {label}": row.via and run.labels[row.via] for label, row in rows.items()},
    }


ALGORITHM = Algorithm(
    "dijkstra",
    "Dijkstra's algorithm",
    PSEUDOCODE,
    solve,
    weighs=True,
    needs=("source",),
    may_take=("target",),
    headings={"queue": "Queue"},
    tab="Dijkstra",
    whole_state=WholeState(_as_json, _as_csv),
    rank=1,
)
