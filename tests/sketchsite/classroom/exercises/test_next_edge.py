from sketchsite.classroom.exercises.kinds.next_edge import NextEdge
from tests.sketchsite.classroom.exercises.answers import FORK, accepted


def test_any_lightest_edge_between_components_may_be_taken_next():
    assert accepted(NextEdge(2), FORK) == ["A–C (2)", "B–C (2)"]
    assert accepted(NextEdge(4), FORK) == ["B–D (3)"]


def test_the_run_can_stop_after_a_number_of_edges():
    assert accepted(NextEdge(after=2), FORK) == ["B–D (3)"]
