"""Kruskal's minimum spanning tree, step by step."""

from collections.abc import Iterator
from fractions import Fraction

from recognition.graphs.algorithms.steps import SortedEdge, Step
from recognition.graphs.algorithms.weights import edge_names, exact_weights, format_number, in_matrix_order, labels_of
from recognition.graphs.items import Graph

PSEUDOCODE = [
    "sort the edges; each node is a component",
    "for each edge (u, v), until all are joined",
    "  if u and v are in different components",
    "    take the edge and merge the two",
    "  else skip it",
    "return the edges taken",
]
START, LOOK, TAKE, SKIP, FINISH = 0, 2, 3, 4, 5


def sort_edges(graph: Graph) -> list[SortedEdge]:
    """Lightest first. Ties keep the matrix's order."""
    names, weights = edge_names(graph), exact_weights(graph)
    return [
        SortedEdge(edge.id, names[edge.id], float(weights[edge.id]))
        for edge in sorted(in_matrix_order(graph), key=lambda edge: weights[edge.id])
    ]


def kruskal_steps(graph: Graph) -> Iterator[Step]:
    """The steps that build a minimum spanning tree, or a forest when the graph is not connected.

    Directions are ignored, self-loops are skipped, each of several parallel edges has its turn, and weights may be
    negative. A missing weight raises `AlgorithmError`.
    """
    labels, weights = labels_of(graph), exact_weights(graph)
    ends = {edge.id: (edge.source, edge.target) for edge in in_matrix_order(graph)}
    component = {node: index for index, node in enumerate(labels)}
    members = {index: [node] for node, index in component.items()}
    total = Fraction(0)
    text = "Sort the edges by weight, and put each node in a component of its own."
    yield Step(START, text, components=dict(component), total=0.0)
    for edge in sort_edges(graph):
        if len(members) == 1:
            break
        source, target = ends[edge.id]
        text = f"The lightest edge left is {edge.name}, of weight {format_number(edge.weight)}."
        yield Step(LOOK, text, edges={edge.id: "current"}, total=float(total))
        pair = f"{labels[source]} and {labels[target]}"
        if component[source] == component[target]:
            cause = "it is a loop" if source == target else f"{pair} are already connected, so it would close a cycle"
            yield Step(SKIP, f"Skip {edge.name}: {cause}.", edges={edge.id: "rejected"}, total=float(total))
            continue
        kept, merged = sorted((component[source], component[target]), key=lambda index: (-len(members[index]), index))
        moved = dict.fromkeys(members.pop(merged), kept)
        members[kept] += moved
        component |= moved
        total += weights[edge.id]
        yield Step(
            TAKE,
            f"Take {edge.name}: {pair} were in different components, and the total is now {format_number(total)}.",
            nodes={source: "settled", target: "settled"},
            edges={edge.id: "settled"},
            components=moved,
            total=float(total),
        )
    yield Step(FINISH, _result(len(members), total), nodes=dict.fromkeys(labels, "settled"), total=float(total))


def _result(trees: int, total: Fraction) -> str:
    if trees == 1:
        return f"The minimum spanning tree is complete, with total weight {format_number(total)}."
    return (
        f"The graph is not connected, so the result is a minimum spanning forest of {trees} trees, "
        f"with total weight {format_number(total)}."
    )
