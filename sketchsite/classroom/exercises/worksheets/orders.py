"""Algorithms that choose one thing after another.

A run breaks ties by the order of the matrix. So it is run again with the nodes in the student's order: that run makes
the student's choices wherever they are allowed, and is the one that they are compared with.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from recognition.graphs.algorithms.run import ALGORITHMS
from recognition.graphs.algorithms.steps import Run, states
from recognition.graphs.algorithms.weights import exact_weights
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.tables import (
    Entry,
    Grid,
    Table,
    in_rows,
    numbered,
    read_nodes,
    read_number,
    written_number,
)
from sketchsite.classroom.exercises.terms import described, edges_in
from sketchsite.classroom.exercises.worksheets.worksheet import Tally, Worksheet, in_common

SPARE_ROWS = "Leave spare rows empty."


class NodeOrder(Worksheet):
    """The nodes as they are taken. With weights, each has the first column of the run's table, such as its distance."""

    @property
    def _columns(self) -> list[str]:
        return ["Node", *(self.run.table.columns[:1] if ALGORITHMS[self.run.algorithm].weighs else [])]

    def advice(self) -> str:
        asked = next((step.question.text for step in self.run.steps if step.question), "")
        number = "".join(f", and write its {column.lower()}" for column in self._columns[1:])
        return f"{asked} Tap each in turn{number}. {SPARE_ROWS}".strip()

    def table(self) -> Table:
        takes: list[Entry] = ["node", "number"]
        given = ["start", *self._taken(self.run)[0]] if self.run.source else []
        rows = numbered(len(self.graph.nodes) - bool(given))
        return Table([Grid("Step", self._columns, rows, takes[: len(self._columns)], given=given)])

    def solution(self) -> list[str]:
        return [cell for step in self._taken(self.run)[bool(self.run.source) :] for cell in step]

    def check(self, cells: Sequence[str]) -> Tally:
        rows = [row for row in in_rows(cells, len(self._columns)) if any(row)]
        given = [
            [node, *(written_number(read_number(cell) or 0) if cell else "" for cell in rest)] for node, *rest in rows
        ]
        run = self.run_on(_in_order(self.graph, (row[0] for row in rows)))
        taken = self._taken(run)
        # Many books go on to the nodes that cannot be reached, at ∞.
        unreached = set(run.labels.values()) - {node for node, *_ in taken}
        while given and given[-1][0] in unreached and given[-1][1:] == ["∞"]:
            given.pop()
        return in_common(given, taken[bool(run.source) :])

    def _taken(self, run: Run) -> list[list[str]]:
        *_, last = states(run)
        current = [node for step in run.steps for node, state in step.nodes.items() if state == "current"]
        return [
            [run.labels[node], *(written_number(last.cells[node][0]) for _ in self._columns[1:])]
            for node in last.order or dict.fromkeys(current)
        ]


class EdgeOrder(Worksheet):
    """The edges as they are taken."""

    def advice(self) -> str:
        return f"Which edge is taken next? Tap each in turn, and none that is skipped. {SPARE_ROWS}"

    def table(self) -> Table:
        return Table([Grid("Step", ["Edge taken"], numbered(len(self.graph.nodes) - 1), ["edge"])])

    def solution(self) -> list[str]:
        return self._taken(self.run)

    def check(self, cells: Sequence[str]) -> Tally:
        given, names, weights = [cell for cell in cells if cell], described(self.graph), exact_weights(self.graph)
        ranked = sorted(self.graph.edges, key=lambda e: (weights[e.id], [*given, names[e.id]].index(names[e.id])))
        edges = tuple(replace(edge, weight=rank, text=None) for rank, edge in enumerate(ranked))
        return in_common(given, self._taken(self.run_on(replace(self.graph, edges=edges, weighted=True))))

    def _taken(self, run: Run) -> list[str]:
        names = described(self.graph)
        return [names[edge] for step in run.steps for edge in edges_in(step, "settled")]


class Components(Worksheet):
    """The components as the second search finds them. A first search from the last one back allows any valid order."""

    def advice(self) -> str:
        searches = "Kosaraju's first search follows the arrows, and the second goes against them."
        return f"{searches} List the components in the order that the second finds them, one a row. {SPARE_ROWS}"

    def table(self) -> Table:
        return Table([Grid("Step", ["Nodes of the component"], numbered(len(self.graph.nodes)), ["nodes"])])

    def solution(self) -> list[str]:
        return [", ".join(component) for component in self._found(self.run)]

    def check(self, cells: Sequence[str]) -> Tally:
        given = [sorted(set(read_nodes(self.graph, cell))) for cell in cells if cell]
        run = self.run_on(_in_order(self.graph, (label for component in reversed(given) for label in component)))
        return in_common(given, self._found(run))

    def _found(self, run: Run) -> list[list[str]]:
        members: dict[int, list[str]] = {}
        for step in run.steps:
            for node, number in step.components.items():
                members.setdefault(number, []).append(run.labels[node])
        return [sorted(component) for component in members.values()]


def _in_order(graph: Graph, labels: Iterable[str]) -> Graph:
    """With these nodes first."""
    place = {label: index for index, label in enumerate(dict.fromkeys(labels))}
    return replace(graph, nodes=tuple(sorted(graph.nodes, key=lambda node: place.get(node.label, len(place)))))
