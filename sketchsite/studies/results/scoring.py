"""Whether a drawing was read as the graph that its prompt asked for."""

from collections import defaultdict
from collections.abc import Set
from functools import lru_cache
from operator import eq
from typing import NamedTuple

from recognition.graphs.board import Board
from recognition.graphs.imports.files import read_networks
from recognition.graphs.imports.placing import place_network
from recognition.graphs.items import Graph

GRAPHS_KEPT = 256

Arcs = dict[tuple[str, str], list[tuple[str, bool]]]
"""By the names at either end: each edge's label, and whether it is an arrow."""


class Score(NamedTuple):
    """`weights` is None where neither graph has any."""

    nodes: bool
    edges: bool
    weights: bool | None
    matrix: bool
    whole: bool


@lru_cache(GRAPHS_KEPT)
def prompted_graph(text: str) -> Graph:
    """The likeliest reading of a prompt's graph. Raises FormatError or RefusedEventError."""
    board = Board(gestures=False)
    board.apply(place_network("prompt", read_networks(text.encode())[0]))
    return board.graph


def score(read: Graph, asked: Graph) -> Score:
    """A misread name counts against the nodes and the matrix, but not against the edges or their weights.

    >>> score(prompted_graph("A - B 3"), prompted_graph("A - C 3"))
    Score(nodes=False, edges=True, weights=True, matrix=False, whole=False)
    """
    graphs = read, asked
    names = [{node.label for node in graph.nodes} for graph in graphs]
    agreed = names[0] & names[1]
    edges, weights = (_are_alike(read, asked, agreed, labelled) for labelled in (False, True))
    cells = [{ends: sorted(label for label, _ in found) for ends, found in _arcs(graph).items()} for graph in graphs]
    states = [{(node.label, node.start, node.accepting) for node in graph.nodes} for graph in graphs]
    has_weights = any(graph.label_of(edge) for graph in graphs for edge in graph.edges)
    nodes = names[0] == names[1]
    return Score(nodes, edges, weights if has_weights else None, nodes and eq(*cells), weights and eq(*states))


def as_text(graph: Graph) -> str:
    """On one line: the edges, and then any nodes that have none.

    >>> as_text(prompted_graph("A -> B 3\\nB -> C 4"))
    'A -> B 3; B -> C 4'
    """
    name = {node.id: node.label for node in graph.nodes}
    lines = []
    for edge in graph.edges:
        ends = [name[edge.source], name[edge.target]]
        joined = " -> ".join(ends) if graph.directed and edge.directed else " - ".join(sorted(ends))
        lines.append(f"{joined} {graph.label_of(edge)}".strip())
    linked = {end for edge in graph.edges for end in (edge.source, edge.target)}
    return "; ".join([*sorted(lines), *(label for id, label in name.items() if id not in linked)])


def _arcs(graph: Graph) -> Arcs:
    name = {node.id: node.label for node in graph.nodes}
    arcs: Arcs = defaultdict(list)
    for edge in graph.edges:
        ends, arrow = (name[edge.source], name[edge.target]), graph.directed and edge.directed
        for way in {ends} if arrow else {ends, ends[::-1]}:
            arcs[way].append((graph.label_of(edge), arrow))
    return arcs


def _are_alike(read: Graph, asked: Graph, agreed: Set[str], labelled: bool) -> bool:
    """Only the nodes whose names are not `agreed` can stand for one another."""
    import networkx as nx  # It is slow to import.

    def network(graph: Graph) -> "nx.DiGraph[str]":
        made: nx.DiGraph[str] = nx.DiGraph()
        for node in graph.nodes:
            made.add_node(node.label, name=node.label if node.label in agreed else None)
        for ends, found in _arcs(graph).items():
            made.add_edge(*ends, edges=sorted((label if labelled else "", arrow) for label, arrow in found))
        return made

    return nx.is_isomorphic(network(read), network(asked), eq, eq)
