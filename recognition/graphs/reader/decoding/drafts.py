"""Items as they are decoded: shapes and ends, with the ink of a name or a label that is not read yet."""

from collections.abc import Iterator
from math import log2
from typing import NamedTuple

from msgspec.structs import replace

from recognition.graphs import figures, hints
from recognition.graphs.items import Edge, Node, Unread, strokes_of
from recognition.graphs.reader.decoding.chains import Chain
from recognition.graphs.reader.decoding.directions import points_forward
from recognition.graphs.reader.decoding.guesses import EdgeGuess, NodeGuess
from recognition.graphs.reader.decoding.holds import Holds, ids_of
from recognition.graphs.reader.decoding.structure import Structure
from recognition.graphs.reader.decoding.tidy import Figure, clean_path, is_double_ring, pair
from recognition.graphs.reader.scoring.network import Role, Trait
from recognition.graphs.reader.scoring.scores import Piece, Scores
from recognition.graphs.reader.trace import Trace
from recognition.ink.plane import length

SURE_NODE, SURE_EDGE, SURE_OWNER = 0.8, 0.9, 0.8
"""Anything less likely is marked as doubtful."""
SMALLEST_DOT, LARGEST_DOT = 0.02, 0.1
"""A dot's radius, as a share of the size of the ink round it."""
ONCE_ROUND, COIL = 9.5, 18.0
"""The most ink of a plain ring, and the least of a coil that is a dot at any size, in radii."""
SURE_CORNER, SURE_LONE_END = 2.0, 6.0
"""The log odds at which a bare name stands beside the point where its lines meet, or where its one line ends."""
FEWEST_DASHES = 3


class Draft(NamedTuple):
    """`toss_up` if the ink may be another edge's, or a second ring a slip. `two_way` for a head at each end."""

    item: Node | Edge | Unread
    ink: tuple[Trace, ...] = ()
    toss_up: bool = False
    two_way: bool = False

    @property
    def strokes(self) -> tuple[str, ...]:
        return strokes_of(self.item) + tuple([trace.id for trace in self.ink])


def held_draft(part: Node | Edge, holds: Holds, pieces: list[Piece] | tuple[()] = ()) -> Draft:
    """A held item, with any new pieces of its text."""
    is_its_name = isinstance(part, Node) and part.shape in ("bare", "corner")
    return Draft(
        part, holds.ink(part.strokes if is_its_name else part.text_strokes, () if part.id in holds.typed else pieces)
    )


def part_drafts(structure: Structure, holds: Holds) -> Iterator[Draft]:
    """The nodes, and then the edges."""
    figures_of: dict[NodeGuess | None, tuple[str, Figure]] = {}
    for node in structure.nodes.values():
        name = node.group.pieces if node.group.role == Role.BARE else node.name
        if node.held:
            item = replace(node.held, strokes=node.held.strokes + ids_of(node.group.added))
            yield held_draft(_with_traits(item, node), holds, name)
        else:
            item = _drawn_node(node, structure)
            toss_up = node.accepting and not structure.memo(is_double_ring, tuple(node.group.pieces))
            yield Draft(item, holds.ink((), name) if name else (), toss_up)
        figures_of[node] = item.id, Figure.of(item)
    for edge in structure.held_edges:
        yield held_draft(_with_new_ink(holds.edges[edge.id], edge), holds, edge.label)
    between: dict[frozenset[NodeGuess | None], list[EdgeGuess]] = {}
    for edge in structure.edges:
        between.setdefault(frozenset(edge.ends), []).append(edge)
    for edge in structure.edges:
        pieces, way = edge.group.pieces, -1 if edge.backward and not edge.forward else 1
        dashed = len(pieces) >= FEWEST_DASHES and structure.scores.mean_odds(pieces, Trait.DASHED) > 0
        source, target = (figures_of[node] for node in edge.ends[::way])
        course = _Course(
            edge.chain, edge.begin, edge.stop, way, any(edge.joins), len(between[frozenset(edge.ends)]) > 1
        )
        line = structure.memo(_edge, edge.id, source, target, course)
        hint = hints.MAYBE_EDGE if edge.sure < SURE_EDGE else None
        strokes = ids_of(pieces + edge.heads)
        line = replace(line, directed=edge.forward != edge.backward, strokes=strokes, hint=hint, dashed=bool(dashed))
        ink = holds.ink((), edge.label) if edge.label else ()
        yield Draft(line, ink, edge.label_sure < SURE_OWNER, edge.forward and edge.backward)


def _drawn_node(node: NodeGuess, structure: Structure) -> Node:
    figure, group, scores = node.figure, node.group, structure.scores
    if group.role == Role.BARE:
        if scores.mean_odds(group.pieces, Trait.CORNER) > (SURE_CORNER if len(node.ends) > 1 else SURE_LONE_END):
            figure = _corner(figure, node.ends)
    elif node.accepting and figure.shape == "dot":
        figure = figure._replace(shape="ellipse")
    elif group.role == Role.MARK:
        figure = _dot(figure, group.pieces, scores)
    hint = hints.INSIDE_NODE if node.odd_ring else hints.MAYBE_NODE if node.sure < SURE_NODE else None
    item = structure.memo(_node, node.id, tuple(group.pieces), figure, hint)
    return _with_traits(item, node) if node.accepting or node.start else item


def _dot(figure: Figure, pieces: list[Piece], scores: Scores) -> Figure:
    """A mark that is small beside the ink round it is a dot, unless it is one plain ring or box."""
    radius, lengths = (figure.rx + figure.ry) / 2, [piece.length for piece in pieces]
    is_dot = figure.shape == "dot" or max(lengths) > COIL * radius
    if not is_dot and figure.closed and sum(lengths) < ONCE_ROUND * radius and figure.shape != "diamond":
        return figure
    sizes = sorted([scores.pieces[row].size for row in scores.neighbours[pieces[0].row].tolist()])
    around = sizes[len(sizes) * 3 // 4] or sizes[-1] or 1
    if not is_dot and radius > LARGEST_DOT * around:
        return figure
    radius = max(radius, SMALLEST_DOT * 2.0 ** round(log2(around)))
    return Figure(figure.centre, radius, radius, "dot")


def _corner(name: Figure, ends: list[complex]) -> Figure:
    """The point where a bare name's lines meet, if they do."""
    size, point = name.rx + name.ry, sum(ends) / (len(ends) or 1)
    if not ends or max(abs(end - point) for end in ends) > size or name.radius_at(point) < 0.8:
        return name
    return Figure(point, 0.1 * size, 0.1 * size, "corner")


def _node(id: str, pieces: tuple[Piece, ...], figure: Figure, hint: str | None) -> Node:
    half = complex(figure.rx, figure.ry) or 1 + 1j
    place = *pair(figure.centre, abs(half)), *pair(half, abs(half))
    return Node(id, "", *place, shape=figure.shape, order=pieces[0].trace.order, strokes=ids_of(pieces), hint=hint)


def _with_traits(item: Node, node: NodeGuess) -> Node:
    if arrow := node.start:
        tail, strokes = pair(arrow.path[-arrow.backward], item.ry), ids_of(arrow.group.pieces + arrow.heads)
        item = replace(item, start_from=tail, start_strokes=item.start_strokes + strokes)
    return replace(item, accepting=item.accepting or node.accepting)


class _Course(NamedTuple):
    """The stretch of a chain that an edge follows. `way` is -1 against the chain."""

    line: Chain
    begin: int
    stop: int
    way: int
    joins: bool
    has_twin: bool


def _edge(id: str, start: tuple[str, Figure], finish: tuple[str, Figure], course: _Course) -> Edge:
    """An edge's geometry between two nodes, each given by its id and its figure."""
    source, target = (Node(id, "", at.real, at.imag, rx, ry, shape) for id, (at, rx, ry, shape, _) in (start, finish))
    path = course.line.path[course.begin : course.stop][:: course.way]
    path = clean_path(path, source, target, course.joins, course.has_twin)
    size = length(path)
    aside = min(max(0.7 * min(source.ry, target.ry), min(0.1 * size, 3 * source.ry + 0.03 * size)), 0.5 * size)
    weight_at = pair(figures.beside(path, aside), size)
    return Edge(id, source.id, target.id, False, path=figures.pairs(path), weight_at=weight_at)


def _with_new_ink(item: Edge, edge: EdgeGuess) -> Edge:
    """A held edge that is gone over again, or given a head."""
    item = replace(item, strokes=item.strokes + ids_of(edge.heads + edge.group.added))
    if not edge.heads:
        return item
    forward = points_forward(edge)
    hint = None if item.hint == hints.NO_HEAD else item.hint
    if forward or item.directed:
        return replace(item, directed=forward, hint=hint)
    return replace(item, source=item.target, target=item.source, path=item.path[::-1], directed=True, hint=hint)
