"""What "This is really a node, a name, an edge, a weight or just ink" does."""

from collections.abc import Iterable
from itertools import permutations, product

import numpy as np
from msgspec.structs import replace

from recognition.graphs import figures
from recognition.graphs.editing.edits import with_new_text
from recognition.graphs.editing.holding import hold, parts_of
from recognition.graphs.editing.ledger import Effect, Held, Items, Part, State
from recognition.graphs.editing.typesetting import type_unit
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.reader.trace import Trace, box_around, corners, in_order
from recognition.ink.plane import Path, distances, evenly, inside, length, to_points
from recognition.sketch.events import RefusedEventError, Role

THINNEST_NODE = 0.03
"""The least breadth of a node's ink, as a share of its length."""
RING_INK = 0.6
"""A ring's ink lies at least this many radii from its centre."""
DENSE = 4.0
"""A dot's ink is this many times as long as the dot is large."""
BARB = 0.25
"""A stroke smaller than this share of an edge's longest is no part of its line, unless all are so small."""
STRAIGHT = 0.06
LOOPING = 0.7
"""A line straighter than this cannot be a loop, even if one node is the nearest to both of its ends."""
WEIGHT_DISTANCE = 0.7
"""From an edge to its weight, in node radii."""
TAKEN = 4
"""An edge that has another weight, or a node that has another name, counts as this many times farther."""


def set_role(items: Items, state: State, strokes: Iterable[str], role: Role) -> Effect:
    traces = in_order({state.traces[id] for id in strokes if id in state.traces})
    if not traces:
        raise RefusedEventError("That ink is no longer on the board.")
    ids = tuple(trace.id for trace in traces)
    others: Items = {part.id: _without(part, ids) for part in parts_of(items) if set(ids).isdisjoint(part.strokes)}
    item: Held
    if role == "ink":
        item = Unread(f"u:{ids[0]}", ids, *figures.pair(box_around(traces).centre), note=True)
    elif role == "node":
        item = _as_node(traces)
    elif role == "name":
        item = _with_name(traces, [node for node in others.values() if isinstance(node, Node)])
    elif role == "edge":
        item = _as_edge(traces, [node for node in others.values() if isinstance(node, Node)], type_unit(items))
    else:
        item = _with_weight(traces, [edge for edge in others.values() if isinstance(edge, Edge)])
    return Effect(held=hold(others, item), unpinned=(item.id,) if role in ("name", "weight") else ())


def _without(part: Part, strokes: tuple[str, ...]) -> Part:
    rest = tuple(id for id in part.text_strokes if id not in strokes)
    part = part if rest == part.text_strokes else with_new_text(part, rest)
    if isinstance(part, Node) and not set(strokes).isdisjoint(part.start_strokes):
        return replace(part, start_from=None, start_strokes=())
    return part


def _as_node(traces: tuple[Trace, ...]) -> Node:
    """A ring if the ink runs round its centre, with the rest as its name; a dot if it is dense; else a bare name."""
    box, ids = box_around(traces), tuple(trace.id for trace in traces)
    ink = to_points(np.concatenate([trace.path for trace in traces]))
    long, broad = np.linalg.svd(ink - ink.mean(axis=0), compute_uv=False)
    if broad <= THINNEST_NODE * long:
        raise RefusedEventError("That ink is too thin for a node: draw a ring round it.")
    x, y = figures.pair(box.centre)
    node = Node(f"n:{ids[0]}", "", x, y, box.width / 2, box.height / 2, order=traces[0].order, automatic=True)
    outer = [trace for trace in traces if figures.radii(node, trace.path).min() > RING_INK]
    if outer and box_around(outer) == box:
        ring = np.concatenate([trace.path for trace in outer])
        if len(outer) > 1 or inside(np.array([box.centre]), ring)[0]:
            name = tuple(trace.id for trace in traces if trace not in outer)
            return replace(figures.outlining(node, ring), strokes=tuple(trace.id for trace in outer), text_strokes=name)
    if sum(trace.length for trace in traces) > DENSE * np.hypot(box.width, box.height):
        return replace(node, shape="dot", strokes=ids)
    return replace(node, shape="bare", strokes=ids, text_strokes=ids)


def _as_edge(traces: tuple[Trace, ...], nodes: list[Node], unit: float) -> Edge:
    """An edge along some strokes, between the nodes nearest its ends, however far those are."""
    if not nodes:
        raise RefusedEventError("An edge needs nodes: draw them first.")
    longest, *others = sorted(traces, key=lambda trace: -trace.size)
    path, pieces = longest.path, [trace.path for trace in others if trace.size > BARB * longest.size]
    while pieces:
        nearest = min(range(len(pieces)), key=lambda index: length(_joined(path[[0, -1]], pieces[index][[0, -1]])))
        path = _joined(path, pieces.pop(nearest))
    gaps = {node.id: figures.gaps_to(node, path[[0, -1]]) for node in nodes}
    is_line = len(nodes) > 1 and abs(path[-1] - path[0]) > LOOPING * length(path)
    choices = permutations(nodes, 2) if is_line else product(nodes, repeat=2)
    source, target = min(choices, key=lambda ends: gaps[ends[0].id][0] + gaps[ends[1].id][1])
    if source is not target and len(corners(path, STRAIGHT * length(path))) == 2:
        path = figures.straight_between(source, target)
    else:
        path = figures.between_rims(evenly(path, 32), source, target)
    strokes, at = tuple(trace.id for trace in traces), figures.pair(figures.beside(path, WEIGHT_DISTANCE * unit))
    return Edge(f"e:{strokes[0]}", source.id, target.id, False, None, figures.pairs(path), at, strokes)


def _joined(path: Path, piece: Path) -> Path:
    """Two paths joined at their closest ends; the first keeps its direction."""
    pairs = [(path, piece), (path, piece[::-1]), (piece, path), (piece[::-1], path)]
    return np.concatenate(min(pairs, key=lambda parts: abs(parts[0][-1] - parts[1][0])))


def _with_name(traces: tuple[Trace, ...], nodes: list[Node]) -> Part:
    """The nearest node, with these strokes as its name."""
    candidates = [node for node in nodes if node.shape != "bare"]
    if not candidates:
        raise RefusedEventError("A name needs a node: draw its ring or dot first.")
    centre = box_around(traces).centre

    def distance(node: Node) -> float:
        return float(figures.gaps_to(node, np.array([centre]))[0]) * (TAKEN if node.text_strokes else 1)

    node = min(candidates, key=distance)
    is_inside = node.shape in figures.RINGS and not distance(node)
    named = replace(node, label_at=None if is_inside else figures.pair(centre))
    return with_new_text(named, tuple(trace.id for trace in traces))


def _with_weight(traces: tuple[Trace, ...], edges: list[Edge]) -> Part:
    """The nearest edge, with these strokes as its weight."""
    if not edges:
        raise RefusedEventError("A weight needs an edge: draw it first.")
    centre = box_around(traces).centre

    def distance(edge: Edge) -> float:
        return float(distances(np.array([centre]), figures.path_of(edge))[0]) * (TAKEN if edge.text_strokes else 1)

    edge = replace(min(edges, key=distance), weight_at=figures.pair(centre))
    return with_new_text(edge, tuple(trace.id for trace in traces))
