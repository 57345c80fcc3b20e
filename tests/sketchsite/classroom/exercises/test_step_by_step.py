from itertools import permutations

import pytest
from hypothesis import given, settings

from recognition.graphs.algorithms.run import ALGORITHMS
from sketchsite.classroom.exercises.exercise import UNANSWERABLE
from sketchsite.classroom.exercises.kinds.step_by_step import StepByStep
from sketchsite.classroom.exercises.terms import ExerciseError
from tests.graphs import automaton, graphs, make_graph
from tests.sketchsite.classroom.exercises.answers import FORK

DIAMOND = make_graph([(*ends, 1) for ends in ("AB", "AC", "BD", "CD")], directed=True)


def right_orders(exercise, graph, items, length, cells=lambda item: [item]):
    """Every sequence that earns full credit."""
    orders = permutations(items, length)
    return {"".join(o) for o in orders if exercise.grade(graph, [c for item in o for c in cells(item)]).correct}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(max_examples=15)
@given(graph=graphs(parallel=True))
def test_the_solution_earns_full_credit(algorithm, graph):
    graph = automaton() if algorithm == "accepts" else graph
    exercise = StepByStep(algorithm, graph.nodes[0].label, graph.nodes[-1].label, "011x")
    try:
        exercise.question(graph)
    except UNANSWERABLE:
        return
    assert exercise.grade(graph, exercise.solution(graph)).correct


def test_exactly_the_orders_that_a_search_can_take_count():
    assert right_orders(StepByStep("bfs", "A"), DIAMOND, "BCD", 3) == {"BCD", "CBD"}
    assert right_orders(StepByStep("dfs", "A"), DIAMOND, "BCD", 3) == {"BDC", "CDB"}
    assert right_orders(StepByStep("toposort"), DIAMOND, "ABCD", 4) == {"ABCD", "ACBD"}
    assert right_orders(StepByStep("scc"), DIAMOND, "ABCD", 4) == {"ABCD", "ACBD"}


def test_ties_in_weighted_runs_go_either_way():
    distance, key = {"B": "2", "C": "2,0", "D": "5"}, {"B": "2", "C": "2", "D": "3"}
    assert right_orders(StepByStep("dijkstra", "A"), FORK, "BCD", 3, lambda n: [n, distance[n]]) == {"BCD", "CBD"}
    assert right_orders(StepByStep("prim", "A"), FORK, "BCD", 3, lambda n: [n, key[n]]) == {"BCD", "CBD"}
    edges = {"1": "A–B (2)", "2": "A–C (2)", "3": "B–C (2)", "4": "B–D (3)", "5": "A–D (5)"}
    taken = right_orders(StepByStep("kruskal"), FORK, edges, 3, lambda edge: [edges[edge]])
    assert taken == {a + b + "4" for a, b in permutations("123", 2)}


def test_a_slip_costs_only_its_own_step():
    verdict = StepByStep("dijkstra", "A").grade(FORK, ["C", "2", "B", "4", "D", "5"])
    assert (verdict.credit, verdict.feedback) == (2 / 3, "2 of 3 steps are right. Look at step 2.")
    assert StepByStep("bfs", "A").grade(DIAMOND, ["B", "", "D"]).credit == 2 / 3


def test_components_are_sets_however_they_are_typed():
    graph = make_graph([(*ends, None) for ends in ("AB", "BA", "BC")], directed=True, weighted=False)
    assert all(StepByStep("scc").grade(graph, [first, "c"]).correct for first in ("{A, B}", "ba", "A B"))
    assert not StepByStep("scc").grade(graph, ["C", "AB"]).correct
    with pytest.raises(ExerciseError, match="no node called “X”"):
        StepByStep("scc").grade(graph, ["A, X"])


def test_passes_and_pivots_take_the_changes_or_the_whole():
    graph = make_graph([("A", "C", 4), ("C", "B", -1), ("A", "B", 5)], directed=True)
    passes = StepByStep("bellman-ford", "A")
    assert passes.solution(graph) == ["", "3", "4", "", "", ""]
    assert passes.grade(graph, ["0", "3", "4", "0", "3", "4"]).correct
    assert passes.grade(graph, ["", "5", "4", "", "3", ""]).credit == 1 / 2
    assert passes.grade(graph, ["0"]).credit == 0
    assert StepByStep("floyd-warshall").solution(graph) == [*[""] * 19, "3", *[""] * 7]


def test_any_shortest_augmenting_paths_count_and_missing_ones_cost():
    flow = StepByStep("max-flow", "A", "D")
    assert flow.grade(DIAMOND, ["A → C → D", "1", "ABD", "1"]).correct
    assert flow.grade(DIAMOND, ["ACD", "1"]).credit == flow.grade(DIAMOND, ["ACD", "2", "ABD", "1"]).credit == 1 / 2
    assert flow.grade(DIAMOND, ["AD", "1"]).credit == 0


def test_a_word_is_followed_through_its_sets_of_states():
    word = StepByStep("accepts", word="0x")
    assert word.solution(automaton()) == ["p", "p, q", "∅"]
    assert word.grade(automaton(), ["p", "q", "-"]).credit == 2 / 3


def test_dijkstra_may_go_on_to_nodes_that_cannot_be_reached():
    run = StepByStep("dijkstra", "B")
    assert all(run.grade(DIAMOND, ["D", "1", *rest]).correct for rest in ([], ["C", "inf", "A", "∞"]))
    assert not any(run.grade(DIAMOND, cells).correct for cells in (["D", "1", "C", "2"], ["C", "inf", "D", "1"]))
