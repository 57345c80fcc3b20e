"""Running a word through an automaton: the states that it can be in after each symbol."""

from collections.abc import Sequence

from recognition.graphs.algorithms.steps import states
from recognition.graphs.algorithms.weights import EMPTY_WORD
from sketchsite.classroom.exercises.tables import Grid, Table, read_nodes
from sketchsite.classroom.exercises.worksheets.worksheet import Tally, Worksheet


class StateSets(Worksheet):
    @property
    def _word(self) -> str:
        return "" if (word := "".join((self.run.word or "").split())) in EMPTY_WORD else word

    def advice(self) -> str:
        return "Tap every state that it can be in, those that ε-edges lead to as well. Write - where there is none."

    def table(self) -> Table:
        rows = [f"{number}: {read}" for number, read in enumerate(["start", *(f"after {s}" for s in self._word)], 1)]
        return Table([Grid("Step", ["States"], rows, ["nodes"])])

    def solution(self) -> list[str]:
        return [", ".join(each) or "∅" for each in self._sets()]

    def check(self, cells: Sequence[str]) -> Tally:
        pairs = zip(cells, self._sets(), strict=True)
        return Tally.of([bool(cell) and set(read_nodes(self.graph, cell)) == set(wanted) for cell, wanted in pairs])

    def _sets(self) -> list[list[str]]:
        """The run lights up the states of a row of its table, and ends early once there are none."""
        lit = {
            row: [label for node, label in self.run.labels.items() if state.nodes.get(node) == "current"]
            for step, state in zip(self.run.steps, states(self.run), strict=True)
            for row in step.cells
        }
        return [*lit.values(), *[[]] * (len(self._word) + 1 - len(lit))]
