import networkx as nx
from hypothesis import assume, given, settings
from msgspec.structs import replace

from sketchsite.classroom.exercises.kinds.minimum_cut import MinimumCut
from tests.graphs import graphs, multigraph
from tests.sketchsite.classroom.exercises.answers import lightest, subsets


@settings(max_examples=25)
@given(graphs(parallel=True))
def test_exactly_the_lightest_sets_that_part_the_ends_count(graph):
    graph = replace(graph, edges=graph.edges[:5])
    assume(graph.edges and graph.edges[0].source != graph.edges[-1].target)
    source, target = graph.edges[0].source[2:], graph.edges[-1].target[2:]
    assume(nx.has_path(multigraph(graph), source, target))

    def parts(ids):
        left = replace(graph, edges=tuple(edge for edge in graph.edges if edge.id not in ids))
        return not nx.has_path(multigraph(left), source, target)

    best = lightest(graph, list(filter(parts, subsets(graph))))
    assert all(MinimumCut(source, target).grade(graph, ids).correct == (ids in best) for ids in subsets(graph))
