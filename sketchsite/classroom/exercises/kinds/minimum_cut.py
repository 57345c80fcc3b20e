"""Mark a minimum cut between two nodes."""

from msgspec.structs import replace

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import Step
from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Kind, Marking, Text
from sketchsite.classroom.exercises.terms import ExerciseError, edges_in, ends_shown, node_called, total_weight


class MinimumCut(Marking, tag="cut", frozen=True):
    source: Text
    target: Text

    def question(self, graph: Graph) -> str:
        if not self.solution(graph):
            raise ExerciseError(f"No path leads from {self.source} to {self.target}, so there is nothing to cut.")
        return f"Mark the edges of a minimum cut from {self.source} to {self.target}."

    def steps(self, graph: Graph) -> list[Step]:
        return ends_shown(graph, self.source, self.target)

    def solution(self, graph: Graph) -> list[str]:
        ends = node_called(graph, self.source), node_called(graph, self.target)
        return sorted(edges_in(run_algorithm(graph, "max-flow", *ends).steps[-1], "path"))

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        left = replace(graph, edges=tuple(edge for edge in graph.edges if edge.id not in marks))
        search = run_algorithm(left, "bfs", node_called(graph, self.source))
        if any(node_called(graph, self.target) in step.order for step in search.steps):
            return False, f"Without the marked edges, a path still leads from {self.source} to {self.target}."
        capacity = total_weight(graph, marks)
        if capacity > total_weight(graph, self.solution(graph)):
            return False, f"Your edges have capacity {format_number(capacity)} in all, and a cut of less exists."
        return True, f"No cut has less capacity than {format_number(capacity)}."


KIND = Kind.of(MinimumCut, "Mark a minimum cut", "Weights are capacities. Any cut of least capacity counts.", rank=50)
