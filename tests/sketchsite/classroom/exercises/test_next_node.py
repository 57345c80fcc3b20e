from sketchsite.classroom.exercises.kinds.next_edge import NextEdge
from sketchsite.classroom.exercises.kinds.next_node import NextNode
from tests.sketchsite.classroom.exercises.answers import FORK, accepted


def test_either_of_two_nearest_nodes_may_be_settled_next():
    assert accepted(NextNode("A", 0), FORK) == ["A"]
    assert accepted(NextNode("A", 1), FORK) == ["B", "C"]
    assert not NextNode("A", 1).grade(FORK, ["n:B", "n:C"]).correct


def test_what_is_shown_does_not_give_the_next_step_away():
    assert "current" not in NextEdge(3).steps(FORK)[-1].edges.values()
    assert [step.queue for step in NextNode("A", 1).steps(FORK)] == [None, None]


def test_the_run_can_stop_after_a_number_of_nodes():
    assert [accepted(NextNode("A", after=count), FORK) for count in (1, 3)] == [["B", "C"], ["D"]]
