"""What edge lists and adjacency lists share: they seldom say whether they are directed."""

from collections import Counter
from collections.abc import Sequence

from recognition.graphs.imports.attributes import IDENTIFIER, linked_readings
from recognition.graphs.imports.matrix import Matrix, matrix_readings
from recognition.graphs.imports.network import FileEdge, Network, check_size, described, one_line
from recognition.graphs.imports.values import number, plain_names
from recognition.ink.formats.common import FormatError

LONGEST_LONE_NODE = 3


def list_readings(entries: Sequence[FileEdge], form: str) -> list[Network]:
    """Every graph that a list may mean, the likeliest first. An entry without a target is a node by itself.

    A list with each edge both ways is undirected. With only some both ways, it is more likely directed.
    `form` names the list in the titles, and an "adjacency list" that is not undirected is directed.
    """
    nodes, entries = Network(), _plainly_named(entries)
    for entry in entries:
        for name in (entry.source, entry.target) if entry.target else (entry.source,):
            nodes.node(name, entry.line)
    edges = [entry for entry in entries if entry.target]
    check_size(edges=len(edges) // 2)

    def read(edges: Sequence[FileEdge], directed: bool, title: str = "") -> list[Network]:
        nodes.title = f"{'Directed' if directed else 'Undirected'} {form}"
        settled = [edge._replace(directed=directed) if edge.directed is None else edge for edge in edges]
        readings = linked_readings(nodes, settled)
        _check_weights(readings[0], settled)
        return described(readings, title)

    single = one_of_each_pair(edges)
    ways = {(edge.source, edge.target) for edge in edges if edge.source != edge.target}
    if matrix := _as_matrix(nodes, edges):
        return matrix_readings(matrix) + read(edges, True, "where 0 is a weight")
    if all(edge.directed is not None for edge in edges):
        directed = any(edge.directed for edge in edges)
        return read(edges if directed else single, directed)
    if len(single) < len(edges) or not ways:
        return read(single, False)
    if form == "adjacency list":
        return read(edges, True)
    if not any((target, source) in ways for source, target in ways):
        return read(edges, False) + read(edges, True)
    merged = _merged(edges)
    readings = read(edges, True)
    if len(merged) < len(edges):
        readings += read(merged, False, "where an edge and its reverse are one")
    return readings + read(edges, False, "with parallel edges")


def one_of_each_pair(edges: Sequence[FileEdge]) -> list[FileEdge]:
    """If every edge that is no arrow is also listed the other way round, each of them once; otherwise all."""
    merged = _merged(edges)
    paired = sum(not edge.directed and edge.source != edge.target for edge in edges)
    return merged if 2 * (len(edges) - len(merged)) == paired else list(edges)


def is_lone_node(text: str) -> bool:
    """Above the edges, a short name is a node and a longer one is a title."""
    return len(text.strip()) <= LONGEST_LONE_NODE and text.strip().isalnum()


def noting_heading(readings: list[Network], line: int) -> list[Network]:
    """The same readings, which now say that the graph starts at this line."""
    return described(readings, note=f"What stands above line {line} was taken as a heading.")


def _as_matrix(nodes: Network, edges: Sequence[FileEdge]) -> Matrix | None:
    """A list of every pair, each node with itself too, in which some weigh 0, is a matrix written cell by cell."""
    size = len(nodes.labels)
    if size < 2 or len(edges) != size**2 or any(edge.directed is not None for edge in edges):
        return None
    links = linked_readings(nodes, edges)[0].links
    cells = {(link.source, link.target): link.weight for link in links if link.weight is not None}
    if len(cells) < len(edges) or 0 not in cells.values():
        return None
    return Matrix(nodes.labels, [[(cells[row, column],) for column in range(size)] for row in range(size)])


def _merged(edges: Sequence[FileEdge]) -> list[FileEdge]:
    """Without the edges that only repeat an earlier one the other way round."""
    waiting: Counter[tuple[object, ...]] = Counter()
    kept = []
    for edge in edges:
        data = frozenset(
            (name, value if (amount := number(value)) is None else amount)
            for name, value in edge.data.items()
            if not IDENTIFIER.fullmatch(name)
        )
        if not edge.directed and edge.source != edge.target and waiting[edge.target, edge.source, data]:
            waiting[edge.target, edge.source, data] -= 1
        else:
            waiting[edge.source, edge.target, data] += not edge.directed
            kept.append(edge)
    return kept


def _plainly_named(entries: Sequence[FileEdge]) -> list[FileEdge]:
    written = {name for entry in entries for name in (entry.source, entry.target) if name}
    plain = plain_names(set(map(one_line, written)))
    names = {name: plain[one_line(name)] for name in written}
    return [entry._replace(source=names.get(entry.source, ""), target=names.get(entry.target, "")) for entry in entries]


def _check_weights(network: Network, edges: Sequence[FileEdge]) -> None:
    if any(link.weight is not None for link in network.links):
        for link, edge in zip(network.links, edges, strict=True):
            if link.weight is None and not link.text:
                raise FormatError(
                    f"the edge from {edge.source} to {edge.target} has no weight, but others do", edge.line
                )
