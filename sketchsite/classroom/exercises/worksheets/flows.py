"""Augmenting paths, checked against the residual graph that the student's own earlier steps leave."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from recognition.graphs.algorithms.weights import format_number
from sketchsite.classroom.exercises.tables import Grid, Table, in_rows, numbered, read_nodes, read_number
from sketchsite.classroom.exercises.worksheets.worksheet import Tally, Worksheet

SPARE_ROWS = 3


class AugmentingPaths(Worksheet):
    def advice(self) -> str:
        return (
            "Each step takes a path of the fewest edges in the residual graph. Tap its nodes in turn, and write how "
            "much is sent along it. Leave spare rows empty."
        )

    def table(self) -> Table:
        rows = max(len(self.graph.edges), len(self.solution()) // 2 + SPARE_ROWS)
        return Table([Grid("Step", ["Path", "Sent"], numbered(rows), ["nodes", "number"])])

    def solution(self) -> list[str]:
        steps = _Residual(self).finish()
        return [cell for path, amount in steps for cell in (", ".join(path), format_number(amount))]

    def check(self, cells: Sequence[str]) -> Tally:
        """What a wrong step sends stays sent if it fits, so that the steps after it can be right."""
        residual, outcomes = _Residual(self), []
        for text, sent in (row for row in in_rows(cells, 2) if any(row)):
            path, number, best = read_nodes(self.graph, text), read_number(sent), residual.shortest_path()
            room, hops = residual.room_of(path), list(pairwise(path))
            amount = Fraction(str(number)) if number is not None and 0 < number <= float(room) else Fraction()
            # Where two edges join the same nodes, either may be the one that is filled.
            is_full = amount == room or any(residual.edges[frozenset(hop)] > 1 for hop in hops)
            outcomes.append(amount > 0 and is_full and len(path) == len(best))
            residual.send(path, amount or room)
        return Tally.of(outcomes + [False] * len(residual.finish()))


class _Residual:
    """How much more can flow from one node to another, by their labels."""

    def __init__(self, sheet: Worksheet) -> None:
        labels, rooms = sheet.run.labels, sheet.run.steps[0].rooms
        self._source, self._target = labels[sheet.run.source or ""], labels[sheet.run.target or ""]
        self._labels = list(labels.values())
        self._room = defaultdict[tuple[str, str], Fraction](Fraction)
        self.edges = Counter[frozenset[str]]()
        for edge in sheet.graph.edges:
            start, end = labels[edge.source], labels[edge.target]
            self._room[start, end] += Fraction(str(rooms[edge.id][0]))
            self._room[end, start] += Fraction(str(rooms[edge.id][1]))
            self.edges[frozenset((start, end))] += 1

    def room_of(self, path: list[str]) -> Fraction:
        """0 unless it is a path from the source to the target."""
        is_path = path[:1] == [self._source] and path[-1] == self._target and len(set(path)) == len(path)
        return min(self._room[hop] for hop in pairwise(path)) if is_path else Fraction()

    def send(self, path: list[str], amount: Fraction) -> None:
        for start, end in pairwise(path):
            self._room[start, end] -= amount
            self._room[end, start] += amount

    def shortest_path(self) -> list[str]:
        """Empty if there is none."""
        paths, seen = [[self._source]], {self._source}
        for path in paths:
            onward = [node for node in self._labels if node not in seen and self._room[path[-1], node] > 0]
            seen.update(onward)
            paths += ([*path, node] for node in onward)
        return next((path for path in paths if path[-1] == self._target), [])

    def finish(self) -> list[tuple[list[str], Fraction]]:
        """Takes the steps that are left, and gives them."""
        steps = []
        while path := self.shortest_path():
            steps.append((path, self.room_of(path)))
            self.send(*steps[-1])
        return steps
