"""Which of the items that a reopened board keeps as they were seen a new stroke sets free."""

import numpy as np

from recognition.graphs import figures
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.ledger import Held
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.reader.trace import Trace
from recognition.ink.plane import distances, inside

BESIDE, ON = 1.5, 0.4
"""In heights of writing."""
SHORTEST_LINE = 2.0
"""Also in heights of writing."""
CLOSED = 0.25
PART_OF_A_NODE = 2.0
"""A stroke more than this many times a node's size is an edge to it, unless it runs round it."""


def touched(view: View) -> tuple[str, ...]:
    """Unread ink that the stroke lies on or beside, edges that it ends on, and nodes that it shows were unfinished."""
    near = view.near(BESIDE * max(view.letter, view.trace.size))
    return tuple(item.id for item in near if item.id in view.state.lightly and _touches(view, item))


def _touches(view: View, item: Held) -> bool:
    trace, ink = view.trace, view.ink(item.strokes)
    if isinstance(item, Unread):
        reaches = (BESIDE * (view.letter or min(trace.size, each.size) / 2) for each in ink)
        return any(_gap(view, each) <= reach for each, reach in zip(ink, reaches, strict=True))
    if isinstance(item, Edge):
        return _ends_midway(view, item)
    if not isinstance(item, Node) or (item.shape in figures.RINGS and view.edges_at(item)):
        return False
    if view.straightness < CLOSED and inside(np.array([figures.centre(item)]), trace.path)[0]:
        return item.shape not in figures.RINGS or trace.size > 2 * np.hypot(item.rx, item.ry)
    is_part = trace.size < PART_OF_A_NODE * figures.diameter(item) and not view.edges_at(item)
    return is_part and any(distances(np.array(trace.ends), each.path).max() < ON * view.letter for each in ink)


def _ends_midway(view: View, edge: Edge) -> bool:
    """Whether a new line ends on an edge, away from its nodes: there may be a node there that the edge runs through."""
    path, reach = figures.path_of(edge), ON * view.letter
    ends = np.array([end for end in view.trace.ends if np.abs(path[[0, -1]] - end).min() > SHORTEST_LINE * view.letter])
    is_a_line = view.trace.size > SHORTEST_LINE * view.letter and view.straightness > 1 - CLOSED
    return is_a_line and len(ends) > 0 and bool(distances(ends, path).min() < reach)


def _gap(view: View, other: Trace) -> float:
    """How far apart two strokes are; 0 if the new one runs round the other."""
    if view.straightness < CLOSED and inside(other.path[:1], view.trace.path)[0]:
        return 0.0
    return float(distances(other.path, view.trace.path).min())
