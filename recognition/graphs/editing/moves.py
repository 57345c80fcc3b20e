"""Dragging nodes: their ink moves with them, edges stretch, and weights keep their place along the edge."""

from collections.abc import Collection

import numpy as np
from msgspec.structs import replace

from recognition.graphs.editing.edits import Items, find_part
from recognition.graphs.editing.ledger import Effect, Held, State, strokes_of
from recognition.graphs.events import MAX_COORDINATE, RefusedEventError
from recognition.graphs.items import Edge, Node, Selection, Unread
from recognition.graphs.reader.trace import Trace, box_around
from recognition.ink.plane import Path, to_path, to_points

CLEARANCE = 1.15
"""Two nodes stay this many times the sum of their radii apart."""
STEPS = 200


def move(items: Items, state: State, ids: Collection[str], wanted: complex) -> Effect:
    """Everything on the board is held as it is, so that no new neighbour changes a reading."""
    nodes = {item.id: item for item in items.values() if isinstance(item, Node)}
    if not all(isinstance(find_part(items, id), Node) for id in ids):
        raise RefusedEventError("Only nodes can be moved.")
    dragged = [nodes[id] for id in set(ids)]
    shift = _free_shift(dragged, [node for node in nodes.values() if node.id not in ids], wanted)
    if any(max(abs(node.x + shift.real), abs(node.y + shift.imag)) > MAX_COORDINATE for node in dragged):
        raise RefusedEventError("That is beyond the edge of the board.")
    moved = [_placed(state.traces[id], state.traces[id].raw + shift) for node in dragged for id in strokes_of(node)]
    held: list[Held] = list(nodes.values())
    for item in items.values():
        if isinstance(item, Edge):
            if item.source in ids or item.target in ids:
                item, traces = _stretched(item, state, nodes, ids, shift)
                moved += traces
            held.append(item)
        elif isinstance(item, Unread) and item.note and any(_holds(node, item) for node in dragged):
            moved += [_placed(state.traces[id], state.traces[id].raw + shift) for id in item.strokes]
    selection = state.selection
    if selection and set(selection.nodes) == set(ids):
        path = tuple((x + shift.real, y + shift.imag) for x, y in selection.path)
        return Effect(moved=tuple(moved), held=tuple(held), selection=Selection(selection.id, selection.nodes, path))
    return Effect(moved=tuple(moved), held=tuple(held))


def _holds(node: Node, note: Unread) -> bool:
    return abs(note.x - node.x) < node.rx and abs(note.y - node.y) < node.ry


def _free_shift(dragged: list[Node], others: list[Node], wanted: complex) -> complex:
    """The longest part of `wanted` that lands no node on another."""
    if not others:
        return wanted
    ours, theirs = (np.array([(node.x, node.y, node.rx, node.ry) for node in group]) for group in (dragged, others))
    apart, reach = ours[:, None, :2] - theirs[:, :2], ours[:, None, 2:] + theirs[:, 2:]
    all_round = np.array([[a.shape == b.shape == "ellipse" for b in others] for a in dragged])

    def spacing(shift: complex) -> np.ndarray:
        relative = np.abs(apart + np.array([shift.real, shift.imag])) / reach
        return np.where(all_round, np.hypot(relative[..., 0], relative[..., 1]), relative.max(axis=2))

    least = np.minimum(spacing(0j), CLEARANCE)
    shifts = (wanted * step / STEPS for step in range(STEPS, 0, -1))
    return next((shift for shift in shifts if (spacing(shift) >= least).all()), 0j)


def _stretched(
    edge: Edge, state: State, nodes: dict[str, Node], ids: Collection[str], shift: complex
) -> tuple[Edge, list[Trace]]:
    """Turns and stretches an edge along the line between its nodes' centres; its distance from that line stays."""
    start, finish = (complex(nodes[id].x, nodes[id].y) for id in (edge.source, edge.target))
    new_start, new_finish = start + shift * (edge.source in ids), finish + shift * (edge.target in ids)
    old, new = finish - start, new_finish - new_start

    def warp(path: Path) -> Path:
        if old == new or not old or not new:
            return path + shift
        local = (path - start) * abs(old) / old
        near, far = (
            min(max(nodes[id].rx, nodes[id].ry) * 1.4, 0.4 * min(abs(old), abs(new)))
            for id in (edge.source, edge.target)
        )
        # Ink near either node, arrowheads included, keeps its size.
        along = local.real + np.interp(local.real, (near, abs(old) - far), (0, abs(new) - abs(old)))
        return new_start + (along + 1j * local.imag) * new / abs(new)

    traces = [_placed(state.traces[id], warp(state.traces[id].raw)) for id in edge.strokes]
    if text := [state.traces[id] for id in edge.text_strokes]:
        centre = box_around(text).centre
        offset = warp(np.array([centre]))[0] - centre
        traces += [_placed(trace, trace.raw + offset) for trace in text]
    path = tuple(map(tuple, to_points(warp(to_path(np.array(edge.path)))).tolist()))
    return replace(edge, path=path), traces


def _placed(trace: Trace, path: Path) -> Trace:
    return Trace(trace.id, trace.order, np.hstack((to_points(path), trace.points[:, 2:])))
