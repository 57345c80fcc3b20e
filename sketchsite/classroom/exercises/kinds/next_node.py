"""Predict the node that Dijkstra's algorithm settles next."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from recognition.graphs.algorithms.dijkstra import SETTLE
from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import Run, Step
from recognition.graphs.algorithms.weights import labels_of
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Kind, Marking, Text
from sketchsite.classroom.exercises.terms import next_at, node_called, state_before, stop_of


class NextNode(Marking, tag="next-node", frozen=True):
    """The run is stopped at `step`, or `after` so many nodes are settled."""

    follows: ClassVar = "dijkstra"
    single: ClassVar = True

    source: Text
    step: int = 0
    after: Annotated[int, Meta(ge=0)] | None = None

    def question(self, graph: Graph) -> str:
        self._stopped(graph)
        return f"Dijkstra's algorithm started at {self.source}, and has come this far. Which node does it settle next?"

    def advice(self, graph: Graph) -> str:
        return "First finish the current node's edges in your head. Then tap a node."

    def options(self, graph: Graph) -> dict[str, str]:
        return labels_of(graph)

    def steps(self, graph: Graph) -> list[Step]:
        run, stop, _ = self._stopped(graph)
        return [replace(step, queue=None) for step in run.steps[: stop + 1]]

    def revealed_at(self, graph: Graph) -> tuple[str | None, int]:
        run, _, answer = self._stopped(graph)
        return run.source, answer

    def solution(self, graph: Graph) -> list[str]:
        return (self._state(graph).queue or [])[:1]

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        if len(marks) > 1:
            return False, "Mark one node."
        (node,), state = marks, self._state(graph)
        name, queue, distance = labels_of(graph)[node], state.queue or [], state.distances[node].distance
        if node in queue and distance == state.distances[queue[0]].distance:
            return True, "No unsettled node is nearer."
        if node in queue:
            return False, f"Finish the current node's edges: another unsettled node is then nearer than {name}."
        if distance is None:
            return False, f"No settled node has an edge to {name}, so it has no distance yet."
        return False, f"{name} is settled already."

    def _stopped(self, graph: Graph) -> tuple[Run, int, int]:
        """The run, the last step that is shown, and the step that is asked for."""
        run = run_algorithm(graph, self.follows, node_called(graph, self.source))
        stop = stop_of(run, SETTLE, self.step, self.after)
        return run, stop, next_at(run, stop, SETTLE, "settles no more nodes")

    def _state(self, graph: Graph) -> Step:
        run, _, answer = self._stopped(graph)
        return state_before(run, answer)


KIND = Kind.of(NextNode, "Predict the next step of Dijkstra", "Which node it settles next.", rank=70)
