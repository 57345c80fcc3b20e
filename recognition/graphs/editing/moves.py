"""Dragging nodes: their ink moves with them, edges stretch, and weights keep their place along the edge."""

from collections.abc import Callable, Collection, Set

import numpy as np
from msgspec.structs import replace

from recognition.graphs import figures
from recognition.graphs.editing.holding import find_part, parts_of
from recognition.graphs.editing.ledger import Effect, Held, Items, Part, State, strokes_of
from recognition.graphs.editing.typesetting import type_unit
from recognition.graphs.items import Edge, Node, Pair, Selection, Unread
from recognition.graphs.reader.trace import Trace, box_around
from recognition.ink.plane import TINY, Path, distances, to_points
from recognition.sketch.events import MAX_COORDINATE, RefusedEventError

CLEARANCE = 1.15
"""Two nodes stay this many times the sum of their radii apart."""
LEAST_RADIUS = 0.4
"""A dot or a corner keeps as much room as a node of this share of the usual radius."""
DRAGGING = {"clearance": CLEARANCE, "leastRadius": LEAST_RADIUS}
"""For the page, which stops a drag where this module would."""
STEPS = 200
RIGID, MOST_RIGID = 1.4, 0.4
"""Ink this many radii from a node's centre, heads included, keeps its size; but at most this share of an edge does."""
OFF_RIM = 0.5
"""An edge that ends more radii than this from its node's rim ends on another edge."""

Warp = Callable[[Path], Path]


def move(items: Items, state: State, ids: Collection[str], wanted: complex, loose: Set[str] = frozenset()) -> Effect:
    """Moves the nodes `ids`, and the unread ink that has any of the strokes `loose`.

    Everything on the board is held as it is, so that no new neighbour changes a reading.
    """
    if not all(isinstance(find_part(items, id), Node) for id in ids):
        raise RefusedEventError("Only nodes can be moved.")
    nodes = {item.id: item for item in items.values() if isinstance(item, Node)}
    dragged, unit = [nodes[id] for id in set(ids)], type_unit(items)
    shift = _free_shift(dragged, [node for node in nodes.values() if node.id not in ids], wanted, LEAST_RADIUS * unit)
    if any(max(abs(node.x + shift.real), abs(node.y + shift.imag)) > MAX_COORDINATE for node in dragged):
        raise RefusedEventError("That is beyond the edge of the board.")
    after = nodes | {node.id: shifted(node, shift) for node in dragged}
    warps: dict[str, Warp] = {node.id: lambda path: path + shift for node in dragged}
    held: list[Held] = list(after.values())
    moved: list[Trace] = []
    for item in items.values():
        if isinstance(item, Edge):
            if item.source in ids or item.target in ids:
                warps[item.id] = _stretch(item, nodes, after, unit)
                item = _stretched(item, warps[item.id], nodes, after)
            held.append(item)
        elif isinstance(item, Unread) and (loose & {*item.strokes} or any(_holds(node, item) for node in dragged)):
            moved += [_placed(state.traces[id], state.traces[id].raw + shift) for id in item.strokes]
            if item.id in state.held or (item.note and loose):
                held.append(replace(item, x=item.x + shift.real, y=item.y + shift.imag))
    selection = state.selection if state.selection and set(state.selection.nodes) == set(ids) else None
    if selection:
        selection = Selection(selection.id, selection.nodes, tuple(_plus(point, shift) for point in selection.path))
    return Effect(moved=(*moved, *_warped_ink(items, state, warps)), held=tuple(held), selection=selection)


def shifted(node: Node, shift: complex) -> Node:
    label_at, start_from = (point and _plus(point, shift) for point in (node.label_at, node.start_from))
    return replace(node, x=node.x + shift.real, y=node.y + shift.imag, label_at=label_at, start_from=start_from)


def _plus(point: Pair, shift: complex) -> Pair:
    return figures.pair(complex(*point) + shift)


def _holds(node: Node, note: Unread) -> bool:
    return note.note and abs(note.x - node.x) < node.rx and abs(note.y - node.y) < node.ry


def _free_shift(dragged: list[Node], others: list[Node], wanted: complex, least_radius: float) -> complex:
    """The longest part of `wanted` that lands no node on another."""
    if not dragged or not others:
        return wanted
    ours, theirs = (
        np.array([(node.x, node.y, max(node.rx, least_radius), max(node.ry, least_radius)) for node in group])
        for group in (dragged, others)
    )
    apart, reach = ours[:, None, :2] - theirs[:, :2], ours[:, None, 2:] + theirs[:, 2:]
    all_round = np.array([[not {a.shape, b.shape} & {"box", "diamond"} for b in others] for a in dragged])

    def spacing(shift: complex) -> np.ndarray:
        relative = np.abs(apart + np.array([shift.real, shift.imag])) / reach
        return np.where(all_round, np.hypot(relative[..., 0], relative[..., 1]), relative.max(axis=2))

    least = np.minimum(spacing(0j), CLEARANCE)
    shifts = (wanted * step / STEPS for step in range(STEPS, 0, -1))
    return next((shift for shift in shifts if (spacing(shift) >= least).all()), 0j)


def _stretch(edge: Edge, before: dict[str, Node], after: dict[str, Node], unit: float) -> Warp:
    """Turns and stretches an edge along the line between its nodes' centres; its distance from that line stays."""
    ends = edge.source, edge.target
    (start, finish), (new_start, new_finish) = ([figures.centre(each[id]) for id in ends] for each in (before, after))
    old, new = finish - start, new_finish - new_start
    if not old or not new:
        return lambda path: path + (new_start - start)
    most = MOST_RIGID * min(abs(old), abs(new))
    near, far = (min(RIGID * max(before[id].rx, before[id].ry, unit), most) for id in ends)

    def warp(path: Path) -> Path:
        local = (path - start) * abs(old) / old
        along = local.real + np.interp(local.real, (near, abs(old) - far), (0, abs(new) - abs(old)))
        return new_start + (along + 1j * local.imag) * new / abs(new)

    return warp


def _stretched(edge: Edge, warp: Warp, before: dict[str, Node], after: dict[str, Node]) -> Edge:
    old, source, target = figures.path_of(edge), after[edge.source], after[edge.target]
    path, node = warp(old), before[edge.target]
    if figures.gaps_to(node, old[-1:])[0] <= OFF_RIM * figures.diameter(node) / 2:
        path = figures.between_rims(path, source, target)
    return replace(
        edge, path=figures.pairs(path), weight_at=figures.pair(warp(np.array([complex(*edge.weight_at)]))[0])
    )


def _warped_ink(items: Items, state: State, warps: dict[str, Warp]) -> list[Trace]:
    """The ink of the parts that have a warp. Writing keeps its shape."""
    owners: dict[str, list[Part]] = {}
    moved = []
    for part in parts_of(items):
        writing = [state.traces[id] for id in part.text_strokes] if isinstance(part, Edge) else []
        if writing and part.id in warps:
            centre = np.array([box_around(writing).centre])
            moved += [_placed(trace, trace.raw + warps[part.id](centre) - centre) for trace in writing]
        for id in part.strokes if isinstance(part, Edge) else strokes_of(part):
            owners.setdefault(id, []).append(part)
    for id, parts in owners.items():
        if any(part.id in warps for part in parts):
            moved.append(_placed(state.traces[id], _blended(state.traces[id].raw, parts, warps)))
    return moved


def _blended(path: Path, parts: list[Part], warps: dict[str, Warp]) -> Path:
    """Each point of a stroke goes with the nearest of the parts that share it, and smoothly from one to the next."""
    places = [warps[part.id](path) if part.id in warps else path for part in parts]
    if len(parts) == 1:
        return places[0]
    gaps = np.array(
        [
            figures.gaps_to(part, path) if isinstance(part, Node) else distances(path, figures.path_of(part))
            for part in parts
        ]
    )
    pulls = ((gaps.min(axis=0) + TINY) / (gaps + TINY)) ** 4
    return np.asarray((pulls * places).sum(axis=0) / pulls.sum(axis=0), complex)


def _placed(trace: Trace, path: Path) -> Trace:
    return Trace(trace.id, trace.order, np.hstack((to_points(path), trace.further)))
