import pytest
from msgspec.structs import replace

from sketchsite.classroom.exercises.kinds.draw_matrix import DrawMatrix
from sketchsite.classroom.exercises.terms import ExerciseError
from tests.graphs import automaton, koenigsberg, make_graph


def test_any_drawing_with_the_matrix_counts():
    wanted = make_graph([("A", "B", 3)])
    assert DrawMatrix().grade(wanted, make_graph([("b", "a", 3), ("a", "b", 3)], directed=True)).correct


def test_a_wrong_drawing_is_told_a_cell_to_look_at():
    verdict = DrawMatrix().grade(make_graph([("A", "B", 0)]), make_graph([("A", "B", 0)], directed=True))
    assert verdict == (False, "A→B (0)", "One cell differs. Look at row B, column A.")


def test_a_drawing_with_other_labels_is_not_graded():
    with pytest.raises(ExerciseError, match="The matrix has the nodes A, B, and your drawing has A, C"):
        DrawMatrix().grade(make_graph([("A", "B", 1)]), make_graph([("A", "C", 1)]))


@pytest.mark.parametrize(("drawn", "advice"), [("AB", "Draw what"), ("ABX", "Tap a node"), ("ABCD", "Erase what")])
def test_the_advice_on_wrong_nodes_depends_on_their_number(drawn, advice):
    matrix, drawing = (make_graph([("A", other, 1) for other in labels[1:]]) for labels in ("ABC", drawn))
    with pytest.raises(ExerciseError, match=advice):
        DrawMatrix().grade(matrix, drawing)


def test_a_drawn_matrix_needs_every_parallel_edge():
    graph = koenigsberg()
    assert DrawMatrix().matrix(graph)[0] == ("A", ["0", "2", "2", "1"])
    assert DrawMatrix().grade(graph, graph).correct
    assert not DrawMatrix().grade(graph, replace(graph, edges=graph.edges[1:])).correct


def test_the_matrix_of_an_automaton_is_drawn_by_its_labels():
    graph = automaton("0,1", "a,b")
    assert DrawMatrix().matrix(graph) == [("p", ["", "0,1"]), ("q", ["", "a,b"])]
    without_start = make_graph([("p", "q", "0,1"), ("q", "q", "b"), ("q", "q", "a")], directed=True)
    assert DrawMatrix().grade(graph, without_start).correct
    assert not DrawMatrix().grade(graph, automaton("0", "a,b")).correct
