"""Predict the edge that Kruskal's algorithm takes next."""

from typing import Annotated, ClassVar

from msgspec import Meta

from recognition.graphs.algorithms.kruskal import LOOK, TAKE
from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import Run, Step
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Kind, Marking
from sketchsite.classroom.exercises.terms import edges_in, next_at, state_before, stop_of, total_weight


class NextEdge(Marking, tag="next-edge", frozen=True):
    """The run is stopped at `step`, or `after` so many edges are taken."""

    follows: ClassVar = "kruskal"
    single: ClassVar = True

    step: int = 0
    after: Annotated[int, Meta(ge=0)] | None = None

    def question(self, graph: Graph) -> str:
        self._stopped(graph)
        return "Kruskal's algorithm has come this far. Which edge does it take next?"

    def advice(self, graph: Graph) -> str:
        return "Tap an edge."

    def steps(self, graph: Graph) -> list[Step]:
        """Stops short of an edge that is being looked at, which would give the answer away."""
        run, stop, _ = self._stopped(graph)
        return run.steps[: stop if run.steps[stop].line == LOOK else stop + 1]

    def revealed_at(self, graph: Graph) -> tuple[None, int]:
        return None, self._stopped(graph)[2] - 1  # It looks at an edge a step before it takes it.

    def solution(self, graph: Graph) -> list[str]:
        run, _, answer = self._stopped(graph)
        return sorted(edges_in(run.steps[answer], "settled"))

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        if len(marks) > 1:
            return False, "Mark one edge."
        (edge,) = (edge for edge in graph.edges if edge.id in marks)
        run, _, answer = self._stopped(graph)
        state = state_before(run, answer)
        if edge.id in edges_in(state, "settled"):
            return False, "That edge has been taken already."
        if state.components[edge.source] == state.components[edge.target]:
            return False, "That edge would close a cycle: its ends are in one component."
        if total_weight(graph, marks) > total_weight(graph, self.solution(graph)):
            return False, "That edge joins two components, but so does a lighter one."
        return True, "No lighter edge joins two components."

    def _stopped(self, graph: Graph) -> tuple[Run, int, int]:
        """The run, the last step that is shown, and the step that is asked for."""
        run = run_algorithm(graph, self.follows)
        stop = stop_of(run, TAKE, self.step, self.after)
        return run, stop, next_at(run, stop, TAKE, "takes no more edges")


KIND = Kind.of(NextEdge, "Predict the next step of Kruskal", "Which edge it takes next.", rank=80)
