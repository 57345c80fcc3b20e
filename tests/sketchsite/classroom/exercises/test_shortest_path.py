from itertools import pairwise

import networkx as nx
from hypothesis import assume, given, settings
from msgspec.structs import replace

from sketchsite.classroom.exercises.kinds.shortest_path import ShortestPath
from sketchsite.classroom.exercises.kinds.spanning_tree import SpanningTree
from tests.graphs import graphs, make_graph
from tests.sketchsite.classroom.exercises.answers import SQUARE, accepted, lightest, subsets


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


def test_of_parallel_edges_only_the_lightest_is_a_shortest_path():
    graph = make_graph([("A", "B", 5), ("B", "A", 3)])
    assert accepted(ShortestPath("A", "B"), graph) == ["A–B #2 (3)"]
    assert not ShortestPath("A", "B").grade(graph, ["e0", "e1"]).correct
    assert SpanningTree().grade(graph, ["e0", "e1"]).feedback == "The marked edges contain a cycle."
