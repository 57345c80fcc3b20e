"""Mark a shortest path."""

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import Step
from recognition.graphs.algorithms.weights import arcs, format_number
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Kind, Marking, Text
from sketchsite.classroom.exercises.terms import ExerciseError, edges_in, ends_shown, node_called, total_weight


class ShortestPath(Marking, tag="path", frozen=True):
    source: Text
    target: Text

    def question(self, graph: Graph) -> str:
        if self.source == self.target:
            raise ExerciseError("Choose two different nodes.")
        self.solution(graph)
        return f"Mark a shortest path from {self.source} to {self.target}."

    def steps(self, graph: Graph) -> list[Step]:
        return ends_shown(graph, self.source, self.target)

    def solution(self, graph: Graph) -> list[str]:
        target = node_called(graph, self.target)
        route = run_algorithm(graph, "dijkstra", node_called(graph, self.source), target).steps[-1]
        if route.nodes.get(target) != "path":
            raise ExerciseError(f"No path leads from {self.source} to {self.target}.")
        return sorted(edges_in(route, "path"))

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        at, target, left = node_called(graph, self.source), node_called(graph, self.target), set(marks)
        ways = [(start, end, edge.id) for start, end, edge in arcs(graph) if edge.id in marks]
        while at != target and len(onward := [way for way in ways if way[0] == at and way[2] in left]) == 1:
            _, at, edge = onward[0]
            left.remove(edge)
        if at != target or left:
            arrows = ", along the arrows" if graph.directed else ""
            return False, f"The marked edges are not one path from {self.source} to {self.target}{arrows}."
        length = total_weight(graph, marks)
        if length > total_weight(graph, self.solution(graph)):
            return False, f"Your path has length {format_number(length)}, and there is a shorter one."
        return True, f"No path is shorter than {format_number(length)}."


KIND = Kind.of(ShortestPath, "Mark a shortest path", "Any of least length counts.", rank=30)
