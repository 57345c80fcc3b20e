import pytest
from hypothesis import assume, given, settings

from sketchsite.classroom.exercises.kinds.fill_matrix import FillMatrix
from tests.graphs import graphs, make_graph


@settings(max_examples=40)
@given(graphs(lightest=-1, parallel=True))
def test_the_solution_counts_and_no_change_to_it_does(graph):
    assume(graph.edges)
    cells = FillMatrix().solution(graph)
    assert FillMatrix().grade(graph, cells).correct
    assert not FillMatrix().grade(graph, [*cells[:-1], "77"]).correct


@pytest.mark.parametrize("cells", [["0", "2,5", "2.50", "0"], ["-", "2.5", "2.5", "∞"], ["", " 2.5 ", "2.5"]])
def test_numbers_and_missing_edges_may_be_written_in_any_usual_way(cells):
    assert FillMatrix().grade(make_graph([("A", "B", 2.5)]), cells).correct


def test_zero_is_no_missing_edge_where_an_edge_weighs_it():
    verdict = FillMatrix().grade(make_graph([("A", "B", 0)], directed=True), ["", "0", "0", ""])
    assert verdict.feedback == "One cell is wrong. Look at row B, column A."


def test_a_loop_counts_once_or_twice():
    loop = make_graph([("A", "A", None)], weighted=False)
    assert [FillMatrix().grade(loop, [cell]).correct for cell in "0123"] == [False, True, True, False]
