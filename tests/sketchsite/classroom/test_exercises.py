from fractions import Fraction
from itertools import combinations, pairwise

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from msgspec.structs import replace

from recognition.graphs.algorithms.steps import AlgorithmError
from recognition.graphs.items import Kind, Unread
from sketchsite.classroom.exercises import (
    DrawMatrix,
    ExerciseError,
    NextEdge,
    NextNode,
    ShortestPath,
    SpanningTree,
    doubts,
)
from sketchsite.classroom.pages import matrix_rows
from tests.graphs import automaton, graphs, koenigsberg, make_graph

# Both ways round from A to D are 0.3 long, though 0.1 + 0.2 is not 0.15 + 0.15 in floating point.
SQUARE = make_graph([("A", "B", 0.1), ("B", "D", 0.2), ("A", "C", 0.15), ("C", "D", 0.15), ("A", "D", 0.4)])
FORK = make_graph([("A", "B", 2), ("A", "C", 2), ("A", "D", 5), ("B", "C", 2), ("B", "D", 3)])


def subsets(graph):
    return [
        set(ids) for size in range(1, len(graph.edges) + 1) for ids in combinations([e.id for e in graph.edges], size)
    ]


def accepted(exercise, graph):
    return [name for id, name in exercise.options(graph).items() if exercise.grade(graph, [id]).correct]


def lightest(graph, candidates):
    weights = {edge.id: Fraction(str(edge.weight)) if graph.weighted else 1 for edge in graph.edges}
    totals = [sum(weights[id] for id in ids) for ids in candidates]
    return [ids for ids, total in zip(candidates, totals, strict=True) if total == min(totals)]


def test_paths_that_tie_both_count():
    right = [ids for ids in subsets(SQUARE) if ShortestPath("A", "D").grade(SQUARE, ids).correct]
    assert right == [{"e0", "e1"}, {"e2", "e3"}]


@settings(max_examples=40)
@given(graphs())
def test_exactly_the_shortest_paths_count(graph):
    graph = replace(graph, edges=graph.edges[:6])
    assume(graph.edges and graph.edges[0].source != graph.edges[-1].target)
    network = nx.DiGraph()
    for edge in graph.edges:
        network.add_edge(edge.source, edge.target, id=edge.id)
        if not edge.directed:
            network.add_edge(edge.target, edge.source, id=edge.id)
    source, target = graph.edges[0].source, graph.edges[-1].target
    paths = [
        {network.edges[ends]["id"] for ends in pairwise(path)} for path in nx.all_simple_paths(network, source, target)
    ]
    assume(paths)
    exercise, best = ShortestPath(source[2:], target[2:]), lightest(graph, paths)
    assert all(exercise.grade(graph, ids).correct == (ids in best) for ids in subsets(graph))


@settings(max_examples=25)
@given(graphs(lightest=-1))
def test_exactly_the_minimum_spanning_forests_count(graph):
    graph = replace(graph, edges=graph.edges[:5])
    assume(any(edge.source != edge.target for edge in graph.edges))

    def network(ids):
        return nx.MultiGraph([(edge.source, edge.target) for edge in graph.edges if edge.id in ids])

    forests = [ids for ids in subsets(graph) if nx.is_forest(network(ids))]
    best = lightest(graph, [ids for ids in forests if len(ids) == max(map(len, forests))])
    assert all(SpanningTree().grade(graph, ids).correct == (ids in best) for ids in subsets(graph))


def test_either_of_two_nearest_nodes_may_be_settled_next():
    assert accepted(NextNode("A", 0), FORK) == ["A"]
    assert accepted(NextNode("A", 1), FORK) == ["B", "C"]
    assert not NextNode("A", 1).grade(FORK, ["n:B", "n:C"]).correct


def test_any_lightest_edge_between_components_may_be_taken_next():
    assert accepted(NextEdge(2), FORK) == ["A–C (2)", "B–C (2)"]
    assert accepted(NextEdge(4), FORK) == ["B–D (3)"]


def test_what_is_shown_does_not_give_the_next_step_away():
    assert "current" not in NextEdge(3).steps(FORK)[-1].edges.values()
    assert [step.queue for step in NextNode("A", 1).steps(FORK)] == [None, None]


@pytest.mark.parametrize(
    ("exercise", "graph", "cause"),
    [
        (ShortestPath("B", "A"), make_graph([("A", "B", 1)], directed=True), "No path leads from B to A"),
        (ShortestPath("A", "A"), FORK, "two different nodes"),
        (ShortestPath("A", "Z"), FORK, "no node called"),
        (ShortestPath("A", "B"), make_graph([("A", "B", -1)]), "negative weight"),
        (SpanningTree(), make_graph([], "AB"), "needs an edge"),
        (NextEdge(99), FORK, "takes no more edges"),
        (NextNode("A", -1), FORK, "settles no more nodes"),
    ],
)
def test_a_question_without_an_answer_cannot_be_set(exercise, graph, cause):
    with pytest.raises((ExerciseError, AlgorithmError), match=cause):
        exercise.question(graph)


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


def test_doubts_are_uncertain_parts_missing_weights_and_unread_ink():
    graph = make_graph([("A", "B", 1), ("B", "C", None)])
    items = [replace(graph.nodes[0], uncertain=True), *graph.nodes[1:], *graph.edges, Kind("kind", False, True)]
    items += [Unread("u:1", ("1",), 0, 0), Unread("u:2", ("2",), 0, 0, note=True)]
    assert doubts(items) == ["n:A", "e1", "u:1"]


def test_of_parallel_edges_only_the_lightest_is_a_shortest_path():
    graph = make_graph([("A", "B", 5), ("B", "A", 3)])
    assert accepted(ShortestPath("A", "B"), graph) == ["A–B #2 (3)"]
    assert not ShortestPath("A", "B").grade(graph, ["e0", "e1"]).correct
    assert SpanningTree().grade(graph, ["e0", "e1"]).feedback == "The marked edges contain a cycle."


def test_a_drawn_matrix_needs_every_parallel_edge():
    graph = koenigsberg()
    assert matrix_rows(graph)[0] == ("A", ["0", "2", "2", "1"])
    assert DrawMatrix().grade(graph, graph).correct
    assert not DrawMatrix().grade(graph, replace(graph, edges=graph.edges[1:])).correct


def test_the_matrix_of_an_automaton_is_drawn_by_its_labels():
    graph = automaton("0,1", "a,b")
    assert matrix_rows(graph) == [("p", ["", "0,1"]), ("q", ["", "a,b"])]
    without_start = make_graph([("p", "q", "0,1"), ("q", "q", "b"), ("q", "q", "a")], directed=True)
    assert DrawMatrix().grade(graph, without_start).correct
    assert not DrawMatrix().grade(graph, automaton("0", "a,b")).correct


def test_text_and_notes_are_no_doubts():
    graph = make_graph([("A", "B", 1), ("B", "C", "x")])
    assert doubts([*graph.nodes, *graph.edges, Kind("kind", False, True), Unread("u", ("s",), 0, 0, note=True)]) == []
