"""The questions that a run asks, and its verdicts on guesses."""

import pytest

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Verdict
from tests.graphs import make_graph

GRAPH = make_graph([("A", "C", 5), ("A", "D", 7), ("A", "E", 5), ("D", "B", 1)], directed=True)


def verdict(name, question, guess):
    asked = [index for index, step in enumerate(run_algorithm(GRAPH, name, "n:A").steps) if step.question]
    return run_algorithm(GRAPH, name, "n:A", guess=(asked[question], guess)).verdict


@pytest.mark.parametrize(
    ("name", "question", "guess", "reason"),
    [
        ("dijkstra", 0, "n:D", "D is at 7, but C is at 5."),
        ("dijkstra", 0, "n:B", "B is at ∞, but C is at 5."),
        ("dijkstra", 1, "n:C", "C is settled already."),
        ("dijkstra", 0, "e0", "Choose one of the nodes."),
        ("kruskal", 0, "e0", "A→C weighs 5, but D→B weighs 1."),
        ("kruskal", 1, "e3", "D→B has had its turn."),
        ("prim", 0, "n:D", "D has key 7, but C has key 5."),
        ("prim", 0, "n:A", "A is in the tree."),
        ("bfs", 2, "n:B", "The search is at A, and no edge leads from there to B."),
        ("dfs", 2, "n:E", "The search is at D, and no edge leads from there to E."),
        ("dfs", 1, "n:C", "C has been reached already."),
        ("toposort", 1, "n:B", "B must come after D."),
        ("scc", 0, "n:B", "A finished later than B."),
    ],
)
def test_a_wrong_choice_is_told_why(name, question, guess, reason):
    assert verdict(name, question, guess) == Verdict(False, reason)


@pytest.mark.parametrize(("name", "question"), [("dijkstra", 0), ("prim", 0), ("bfs", 0), ("dfs", 0), ("toposort", 1)])
def test_the_runs_choice_is_right_and_so_is_a_tie(name, question):
    assert verdict(name, question, "n:C") == Verdict(True, "Right, C.")
    tie = "E would do as well. The run takes C, which is earlier in the matrix."
    assert verdict(name, question, "n:E") == Verdict(True, tie)


def test_a_guess_at_a_step_without_a_choice_is_refused():
    with pytest.raises(AlgorithmError, match="no choice"):
        run_algorithm(GRAPH, "kruskal", guess=(0, "e0"))
