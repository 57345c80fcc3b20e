"""Carry out an algorithm by hand, with credit for each step that is right."""

from collections.abc import Sequence

from recognition.graphs.algorithms.run import ALGORITHMS
from recognition.graphs.algorithms.steps import Step
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Filling, Kind, Text
from sketchsite.classroom.exercises.tables import MAX_CELLS, Table
from sketchsite.classroom.exercises.terms import ExerciseError, ends_shown, node_called
from sketchsite.classroom.exercises.worksheets.distances import Passes, Pivots
from sketchsite.classroom.exercises.worksheets.flows import AugmentingPaths
from sketchsite.classroom.exercises.worksheets.orders import Components, EdgeOrder, NodeOrder
from sketchsite.classroom.exercises.worksheets.words import StateSets
from sketchsite.classroom.exercises.worksheets.worksheet import Worksheet, inputs_of

MAX_NODES = 30
WORKSHEETS: dict[str, type[Worksheet]] = {
    "kruskal": EdgeOrder,
    "scc": Components,
    "bellman-ford": Passes,
    "floyd-warshall": Pivots,
    "max-flow": AugmentingPaths,
    "accepts": StateSets,
}
"""Any other algorithm takes the nodes one by one, and has a `NodeOrder`."""


class StepByStep(Filling, tag="steps", frozen=True):
    algorithm: Text
    source: Text = ""
    target: Text = ""
    word: Text = ""

    def question(self, graph: Graph) -> str:
        if len(graph.nodes) > MAX_NODES:
            raise ExerciseError(f"A graph to work through by hand may have at most {MAX_NODES} nodes.")
        sheet = self._worksheet(graph)
        if sheet.table().size > MAX_CELLS:
            raise ExerciseError(f"The table would have over {MAX_CELLS:,} cells. Choose a smaller graph.")
        if not any(sheet.solution()):
            raise ExerciseError("On this graph the algorithm has no step to take.")
        ends = {"source": f" from {self.source}", "target": f" to {self.target}", "word": f" ({self.word or 'ε'})"}
        given = "".join(ends[each] for each in inputs_of(self.algorithm))
        return f"Step by step: {ALGORITHMS[self.algorithm].title}{given}."

    def heading(self) -> str:
        return f"{ALGORITHMS[self.algorithm].title}, step by step"

    def advice(self, graph: Graph) -> str:
        return self._worksheet(graph).advice()

    def reads_weights(self) -> bool:
        return ALGORITHMS[self.algorithm].weighs

    def steps(self, graph: Graph) -> list[Step]:
        return ends_shown(graph, *(getattr(self, end) for end in inputs_of(self.algorithm) if end != "word"))

    def table(self, graph: Graph) -> Table:
        return self._worksheet(graph).table()

    def solution(self, graph: Graph) -> list[str]:
        return self.kept(graph, self._worksheet(graph).solution())

    def score(self, graph: Graph, cells: Sequence[str]) -> tuple[float, str]:
        right, steps, slip = self._worksheet(graph).check(cells)
        if right == steps:
            return 1, "Every step is right."
        return right / steps, f"{right} of {steps} steps {'is' if right == 1 else 'are'} right. Look at step {slip}."

    def _worksheet(self, graph: Graph) -> Worksheet:
        if self.algorithm not in ALGORITHMS:
            raise ExerciseError(f"Choose an algorithm: {', '.join(ALGORITHMS)}.")
        given = {
            each: self.word if each == "word" else node_called(graph, getattr(self, each))
            for each in inputs_of(self.algorithm)
        }
        return WORKSHEETS.get(self.algorithm, NodeOrder)(graph, self.algorithm, given)


KIND = Kind.of(
    StepByStep,
    "Carry out an algorithm step by step",
    "Each right step earns its share, and ties may go either way.",
    rank=60,
)
