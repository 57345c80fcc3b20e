"""Mark a minimum spanning tree."""

from msgspec.structs import replace

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Kind, Marking
from sketchsite.classroom.exercises.terms import ExerciseError, edges_in, total_weight


class SpanningTree(Marking, tag="tree", frozen=True):
    def question(self, graph: Graph) -> str:
        best = self.solution(graph)
        if not best:
            raise ExerciseError("The graph needs an edge between two nodes.")
        shape = "tree" if len(best) == len(graph.nodes) - 1 else "forest"
        return f"Mark a minimum spanning {shape}." + (" Ignore the directions." if graph.directed else "")

    def solution(self, graph: Graph) -> list[str]:
        return [edge for step in run_algorithm(graph, "kruskal").steps for edge in edges_in(step, "settled")]

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        best, total = self.solution(graph), total_weight(graph, marks)
        marked = replace(graph, edges=tuple(edge for edge in graph.edges if edge.id in marks))
        if len(self.solution(marked)) < len(marks):
            return False, "The marked edges contain a cycle."
        if len(marks) < len(best):
            return False, "The marked edges leave some nodes unconnected."
        if total > total_weight(graph, best):
            return False, f"Your edges weigh {format_number(total)} in all, and a lighter choice exists."
        return True, f"No choice is lighter than {format_number(total)}."


KIND = Kind.of(SpanningTree, "Mark a minimum spanning tree", "Any of least weight counts.", rank=40)
