import networkx as nx
from hypothesis import assume, given, settings
from msgspec.structs import replace

from sketchsite.classroom.exercises.kinds.spanning_tree import SpanningTree
from tests.graphs import graphs
from tests.sketchsite.classroom.exercises.answers import lightest, subsets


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
