"""Dijkstra's shortest paths, step by step."""

from bisect import insort
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from recognition.graphs.algorithms.steps import AlgorithmError, Distance, State, Step
from recognition.graphs.algorithms.weights import arcs, edge_names, exact_weights, format_number, labels_of
from recognition.graphs.items import Graph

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
MAX_LISTED = 6


def dijkstra_steps(graph: Graph, source: str, target: str | None = None) -> Iterator[Step]:
    """The steps from the node with id `source`.

    Every reachable node is settled even when there is a `target`, so the last table is final and ∞ means
    unreachable. Ties go to the node that comes first in the matrix, and of two equally short routes the one found
    first stays. Parallel edges are tried one by one, the lightest first. Self-loops are never followed. A negative or
    missing weight raises `AlgorithmError`.
    """
    search = _Search(graph, source)
    yield search.start()
    # What a step lights up goes back to rest in the next one.
    nodes: dict[str, State] = {}
    edges: dict[str, State] = {}
    while search.queue:
        node = search.queue[0]
        yield _after(search.settle(node), nodes, edges)
        nodes, edges = {node: "settled"}, {}
        for neighbour, edge in search.onward(node):
            yield _after(search.compare(node, neighbour, edge), {}, edges)
            if search.is_shorter(node, neighbour, edge):
                yield search.improve(node, neighbour, edge)
                edges = {}
            else:
                edges = {edge: "rejected"}
    yield _after(search.summary() if target is None else search.route(target), nodes, edges)


def _after(step: Step, nodes: dict[str, State], edges: dict[str, State]) -> Step:
    return replace(step, nodes=nodes | step.nodes, edges=edges | step.edges)


def _listing(labels: list[str]) -> str:
    if len(labels) > MAX_LISTED:
        return f"{len(labels)} nodes"
    return f"{', '.join(labels[:-1])} and {labels[-1]}" if len(labels) > 1 else labels[0]


class _Search:
    """The table and the queue. Each method that changes or explains them returns a step."""

    def __init__(self, graph: Graph, source: str) -> None:
        self.labels = labels_of(graph)
        self.weights = exact_weights(graph)
        for edge in graph.edges:
            if self.weights[edge.id] < 0:
                name, weight = edge_names(graph)[edge.id], self.weights[edge.id]
                raise AlgorithmError(
                    f"Dijkstra's algorithm cannot use a negative weight: {name} weighs {format_number(weight)}.",
                    edge.id,
                )
        self.row = {node: index for index, node in enumerate(self.labels)}
        self.leaving: dict[str, list[tuple[str, str]]] = {node: [] for node in self.labels}
        for start, end, edge in sorted(arcs(graph), key=lambda arc: (self.row[arc[1]], self.weights[arc[2].id])):
            self.leaving[start].append((end, edge.id))
        self.source = source
        self.distance = {source: Fraction(0)}
        self.arrival: dict[str, tuple[str, str]] = {}
        self.settled: set[str] = set()
        self.queue = [source]

    def onward(self, node: str) -> list[tuple[str, str]]:
        return [(neighbour, edge) for neighbour, edge in self.leaving[node] if neighbour not in self.settled]

    def is_shorter(self, node: str, neighbour: str, edge: str) -> bool:
        return neighbour not in self.distance or self.distance[node] + self.weights[edge] < self.distance[neighbour]

    def start(self) -> Step:
        return Step(
            START,
            f"Start at {self.labels[self.source]} with distance 0; every other node is at ∞.",
            nodes={self.source: "tentative"},
            distances={node: Distance(0.0 if node == self.source else None) for node in self.labels},
            queue=self.queue,
        )

    def settle(self, node: str) -> Step:
        self.queue = self.queue[1:]
        self.settled.add(node)
        return Step(
            SETTLE,
            f"{self.labels[node]} is the nearest node in the queue, so its distance {self._shown(node)} is final.",
            nodes={node: "current"},
            edges={self.arrival[node][1]: "settled"} if node in self.arrival else {},
            queue=self.queue,
        )

    def compare(self, node: str, neighbour: str, edge: str) -> Step:
        total = format_number(self.distance[node] + self.weights[edge])
        verdict = "beats" if self.is_shorter(node, neighbour, edge) else "does not beat"
        return Step(
            COMPARE,
            f"Reaching {self.labels[neighbour]} through {self.labels[node]} costs {self._shown(node)} + "
            f"{format_number(self.weights[edge])} = {total}, which {verdict} {self._shown(neighbour)}.",
            edges={edge: "current"},
        )

    def improve(self, node: str, neighbour: str, edge: str) -> Step:
        dropped: dict[str, State] = {self.arrival[neighbour][1]: "rejected"} if neighbour in self.arrival else {}
        self.distance[neighbour] = self.distance[node] + self.weights[edge]
        self.arrival[neighbour] = node, edge
        self.queue = [other for other in self.queue if other != neighbour]
        insort(self.queue, neighbour, key=lambda other: (self.distance[other], self.row[other]))
        return Step(
            IMPROVE,
            f"The best route to {self.labels[neighbour]} so far is {self._shown(neighbour)}, "
            f"through {self.labels[node]}.",
            nodes={neighbour: "tentative"},
            edges=dropped | {edge: "tentative"},
            distances={neighbour: Distance(float(self.distance[neighbour]), node)},
            queue=self.queue,
        )

    def summary(self) -> Step:
        unreached = [label for node, label in self.labels.items() if node not in self.settled]
        ending = f"; {_listing(unreached)} cannot be reached" if unreached else ""
        return Step(FINISH, f"Every distance from {self.labels[self.source]} is final{ending}.")

    def route(self, target: str) -> Step:
        start, end = self.labels[self.source], self.labels[target]
        if target not in self.settled:
            return Step(FINISH, f"No path leads from {start} to {end}, so its distance is ∞.")
        nodes, edges = [target], []
        while nodes[-1] != self.source:
            before, edge = self.arrival[nodes[-1]]
            nodes.append(before)
            edges.append(edge)
        path = " → ".join(self.labels[node] for node in reversed(nodes))
        return Step(
            FINISH,
            f"The shortest path from {start} to {end} is {path}, of length {self._shown(target)}.",
            nodes=dict.fromkeys(nodes, "path"),
            edges=dict.fromkeys(edges, "path"),
        )

    def _shown(self, node: str) -> str:
        return format_number(self.distance[node]) if node in self.distance else "∞"
