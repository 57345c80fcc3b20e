"""What every worksheet does, and how a student's steps are matched with a run's."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from recognition.graphs.algorithms.run import ALGORITHMS, run_algorithm
from recognition.graphs.algorithms.steps import Run
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.tables import Table


class Tally(NamedTuple):
    """How many steps are right, of how many, and the first that is not, counted from 1."""

    right: int
    steps: int
    slip: int

    @classmethod
    def of(cls, outcomes: Sequence[bool]) -> "Tally":
        return cls(sum(outcomes), len(outcomes), [*outcomes, False].index(False) + 1)


class Worksheet:
    """`given` has the `source` and `target` as node ids, and the `word`, where the algorithm takes them."""

    def __init__(self, graph: Graph, algorithm: str, given: dict[str, str]) -> None:
        self.graph, self._algorithm, self._given = graph, algorithm, given
        self.run = self.run_on(graph)

    def run_on(self, graph: Graph) -> Run:
        source, target, word = map(self._given.get, ("source", "target", "word"))
        return run_algorithm(graph, self._algorithm, source, target, word)

    def advice(self) -> str:
        raise NotImplementedError

    def table(self) -> Table:
        raise NotImplementedError

    def solution(self) -> list[str]:
        """The cells of one right answer. Those left off the end are empty."""
        raise NotImplementedError

    def check(self, cells: Sequence[str]) -> Tally:
        raise NotImplementedError


def inputs_of(algorithm: str) -> list[str]:
    """Which of `source`, `target` and `word` the teacher chooses."""
    known = ALGORITHMS[algorithm]
    return [each for each in known.takes if each in known.needs or each == "source"]


def in_common(given: Sequence[object], wanted: Sequence[object]) -> Tally:
    """The longest subsequence that two lists of steps share, so a step that is missing or extra costs only itself.

    >>> in_common("ACD", "ABCD")
    Tally(right=3, steps=4, slip=2)
    """
    best = [0] * (len(wanted) + 1)
    for step in given:
        before = best.copy()
        for index, other in enumerate(wanted):
            best[index + 1] = before[index] + 1 if step == other else max(best[index], before[index + 1])
    in_place = Tally.of([ours == theirs for ours, theirs in zip_longest(given, wanted)])
    return in_place._replace(right=best[-1])
