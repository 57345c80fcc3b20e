"""The questions that a run asks, and its verdicts on guesses."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Verdict
from tests.graphs import automaton, graphs, make_graph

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


NETWORK = make_graph(
    [("s", "a", 4), ("a", "t", 3), ("s", "b", 2), ("b", "t", 2), ("s", "c", 1), ("c", "a", 1), ("s", "d", 1)],
    directed=True,
)
MACHINE = automaton("0,1", "1", "0")


@pytest.mark.parametrize(
    ("name", "question", "guess", "correct", "text"),
    [
        ("max-flow", 0, "n:a", True, "Right, a."),
        ("max-flow", 0, "n:b", True, "b would do as well. The run takes a, which is earlier in the matrix."),
        ("max-flow", 0, "n:c", False, "A path through c takes 3 edges, but there is one of 2."),
        ("max-flow", 0, "n:d", False, "No path with room leads on from d to t."),
        ("max-flow", 0, "n:t", False, "There is no room from s to t."),
        ("max-flow", 0, "n:s", False, "The path starts at s. Choose the node after it."),
        ("max-flow", 1, "e0", False, "s→a has room for 4, but a→t has room for 3."),
        ("max-flow", 1, "e2", False, "s→b is not on the path."),
        ("max-flow", 2, "n:a", False, "No path with room leads on from a to t."),
        ("max-flow", 3, "e2", True, "s→b would do as well. The run takes b→t, which is earlier in the matrix."),
        ("bellman-ford", 0, "e1", False, "a is still at ∞, so no path goes on from there."),
        ("bellman-ford", 1, "e0", False, "Reaching a through s costs 0 + 4 = 4, which does not beat 4."),
        ("bellman-ford", 1, "e1", True, "a→t would do as well. The run takes s→b, which is next in the pass."),
        ("accepts", 0, "n:q", True, "Right, q."),
        ("accepts", 1, "n:p", False, "From q, no edge labelled 1 leads to p."),
    ],
)
def test_flows_passes_and_words_ask_too(name, question, guess, correct, text):
    posed = (MACHINE if name == "accepts" else NETWORK, name, "n:s", "n:t", "01")
    asked = [index for index, step in enumerate(run_algorithm(*posed).steps) if step.question]
    assert run_algorithm(*posed, guess=(asked[question], guess)).verdict == Verdict(correct, text)


@settings(max_examples=25)
@given(graphs(parallel=True).filter(lambda graph: len(graph.nodes) > 1), st.sampled_from(["max-flow", "bellman-ford"]))
def test_every_guess_gets_a_verdict_and_one_is_the_runs(graph, name):
    ends = graph.nodes[0].id, graph.nodes[-1].id
    asked = [index for index, step in enumerate(run_algorithm(graph, name, *ends).steps) if step.question]
    for index in asked[-2:]:
        guesses = [(index, part.id) for part in (*graph.nodes, *graph.edges)]
        texts = [run_algorithm(graph, name, *ends, guess=guess).verdict.text for guess in guesses]
        assert sum(text.startswith("Right") for text in texts) == 1
