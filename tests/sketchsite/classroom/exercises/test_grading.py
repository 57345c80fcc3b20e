import pytest
from msgspec.structs import replace

from recognition.graphs.algorithms.steps import AlgorithmError
from recognition.graphs.items import Kind, Unread
from sketchsite.classroom.exercises.grading import doubts
from sketchsite.classroom.exercises.kinds.automaton import DrawAutomaton
from sketchsite.classroom.exercises.kinds.free_drawing import FreeDrawing
from sketchsite.classroom.exercises.kinds.minimum_cut import MinimumCut
from sketchsite.classroom.exercises.kinds.next_edge import NextEdge
from sketchsite.classroom.exercises.kinds.next_node import NextNode
from sketchsite.classroom.exercises.kinds.shortest_path import ShortestPath
from sketchsite.classroom.exercises.kinds.spanning_tree import SpanningTree
from sketchsite.classroom.exercises.kinds.step_by_step import StepByStep
from sketchsite.classroom.exercises.terms import ExerciseError
from tests.graphs import make_graph
from tests.sketchsite.classroom.exercises.answers import FORK


@pytest.mark.parametrize(
    ("exercise", "graph", "cause"),
    [
        (ShortestPath("B", "A"), make_graph([("A", "B", 1)], directed=True), "No path leads from B to A"),
        (ShortestPath("A", "A"), FORK, "two different nodes"),
        (ShortestPath("A", "Z"), FORK, "no node called"),
        (ShortestPath("A", "B"), make_graph([("A", "B", -1)]), "negative weight"),
        (SpanningTree(), make_graph([], "AB"), "needs an edge"),
        (MinimumCut("B", "A"), make_graph([("A", "B", 1)], directed=True), "nothing to cut"),
        (StepByStep("toposort"), FORK, "no arrowhead"),
        (StepByStep("sorting"), FORK, "Choose an algorithm"),
        (StepByStep("floyd-warshall"), make_graph([], "ABCDEFGHI"), "at most 8"),
        (DrawAutomaton("a*"), FORK, "no start state"),
        (FreeDrawing(" "), FORK, "Say what"),
        (NextEdge(99), FORK, "takes no more edges"),
        (NextNode("A", -1), FORK, "settles no more nodes"),
    ],
)
def test_a_question_without_an_answer_cannot_be_set(exercise, graph, cause):
    with pytest.raises((ExerciseError, AlgorithmError), match=cause):
        exercise.question(graph)


def test_doubts_are_uncertain_parts_missing_weights_and_unread_ink():
    graph = make_graph([("A", "B", 1), ("B", "C", None)])
    items = [replace(graph.nodes[0], uncertain=True), *graph.nodes[1:], *graph.edges, Kind("kind", False, True)]
    items += [Unread("u:1", ("1",), 0, 0), Unread("u:2", ("2",), 0, 0, note=True)]
    assert doubts(items) == ["n:A", "e1", "u:1"]


def test_text_and_notes_are_no_doubts():
    graph = make_graph([("A", "B", 1), ("B", "C", "x")])
    assert doubts([*graph.nodes, *graph.edges, Kind("kind", False, True), Unread("u", ("s",), 0, 0, note=True)]) == []
