"""Algorithms that improve a table of distances round after round. Students write only what changes."""

from collections.abc import Sequence
from itertools import pairwise

from recognition.graphs.algorithms import floyd_warshall
from recognition.graphs.algorithms.steps import Step, states
from sketchsite.classroom.exercises.tables import Grid, Table, in_rows, numbered, read_number, written_number
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.exercises.worksheets.worksheet import Tally, Worksheet

MAX_PIVOTS = 8
UNCHANGED = "A cell that you leave empty stays as it was."


class Rounds(Worksheet):
    def rounds(self) -> list[list[str]]:
        """The cells at the start, and after each round."""
        raise NotImplementedError

    def solution(self) -> list[str]:
        return [cell for before, after in pairwise(self.rounds()) for cell in _changes(before, after)]

    def check(self, cells: Sequence[str]) -> Tally:
        """A round counts if its distances are right, or if it makes the right changes to those of a wrong one.

        So that doing nothing earns nothing, a round that changes none counts only beside a right one that does.
        """
        wanted = self.rounds()
        held, rounds = wanted[0], []
        for (before, after), row in zip(pairwise(wanted), in_rows(cells, len(held)), strict=True):
            now = [written_number(read_number(new) or 0) if new else old for old, new in zip(held, row, strict=True)]
            rounds.append((now == after or _changes(held, now) == _changes(before, after), now != held))
            held = now
        has_worked = any(is_right and has_changed for is_right, has_changed in rounds)
        return Tally.of([is_right and has_worked for is_right, _ in rounds])


class Passes(Rounds):
    """Bellman–Ford. The order of the edges decides what a pass achieves, so the question fixes it."""

    def advice(self) -> str:
        order = (
            "Each pass goes through the edges in the order of the columns: by where they start, then where they end."
        )
        return f"{order} Write the distances after each pass. {UNCHANGED}"

    def table(self) -> Table:
        start, *passes = self.rounds()
        columns = self.run.table.columns
        return Table(
            [Grid("Pass", columns, numbered(len(passes)), ["number"] * len(columns), given=["0", *start])], start
        )

    def rounds(self) -> list[list[str]]:
        *_, last = states(self.run)
        return [_row(last, row) for row in self.run.table.rows]


class Pivots(Rounds):
    """Floyd–Warshall: the matrix after each node has been the one that paths may go through."""

    def advice(self) -> str:
        return f"The grey distances are those so far. Write each that gets shorter through the node named. {UNCHANGED}"

    def table(self) -> Table:
        labels = self.run.table.columns
        titles = (f"Step {number}: through {label}" for number, label in enumerate(labels, 1))
        return Table([Grid("", labels, labels, ["number"] * len(labels), title) for title in titles], self.rounds()[0])

    def rounds(self) -> list[list[str]]:
        if len(self.graph.nodes) > MAX_PIVOTS:
            raise ExerciseError(f"Floyd–Warshall by hand takes a graph of at most {MAX_PIVOTS} nodes.")
        ends = (floyd_warshall.PIVOT, floyd_warshall.FINISH)
        shown = [state for state, following in pairwise(states(self.run)) if following.line in ends]
        return [[cell for node in self.run.labels for cell in _row(state, node)] for state in shown]


def _row(state: Step, key: str) -> list[str]:
    return [written_number(cell) for _, cell in sorted(state.cells[key].items())]


def _changes(before: list[str], after: list[str]) -> list[str]:
    return ["" if old == new else new for old, new in zip(before, after, strict=True)]
