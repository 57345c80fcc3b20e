"""A zigzag or a coil deletes what it covers. One that fills in a dot or a head, or goes over a line again, does not."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recognition.graphs import figures
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.ledger import Part
from recognition.graphs.items import Edge, Node
from recognition.graphs.reader.trace import Trace, box_around, corners, crossings, turn
from recognition.ink.box import Box
from recognition.ink.plane import Path, distances, length, to_points

REVERSALS, REVERSAL_DEGREES = 4, 125
COIL_DEGREES = 1200
CLOSED = 0.2
LEAST_INK = 2.5
"""A scribble is this many times as long as it is large."""
CROSSINGS = 4
WOBBLE = 0.06
"""A bend smaller than this share of a stroke's size is no turn."""
SPILT, MOSTLY = 0.15, 0.7
SMALLEST, THINNEST = 0.8, 0.2
"""In heights of writing: a scribble's size, and how far it strays from an edge."""
OVER_A_DOT_AT_LEAST, HOLLOW = 1.5, 0.6
"""In heights of writing: a scribble that deletes a dot, and a ring that is no dot."""
OVER_A_RING = 1.05
MIDDLE = 0.6
"""Of a ring, in radii."""
OVER_A_DOT = 2.2
"""A scribble this many times as large as a dot is not that dot, nor another one."""
LARGEST_DOT = 0.3
"""In edge lengths, across the diagonal."""
AT_A_TIP = 0.6
"""A scribble whose middle is within this share of its size from the end of a line is a head or a dot."""
SPILLS = 1.25
"""Ink this many radii from a ring's centre does not fill it in."""
COVERED, HIDDEN = 0.6, 0.9
"""Shares of some ink under a scribble. A 1 can be hidden by a scribble that hardly crosses it."""
LARGEST_FILLED = 1.5
"""In heights of writing: a larger ring is not filled in to make a dot."""
DENSE = 1.1
"""A scribble on a node is this many times as long as its own outline."""
NORMALS = to_points(figures.TURN[:-1]).T


class Covered(NamedTuple):
    parts: list[Part]
    texts: list[Part]
    """Parts that lose only their name or weight."""
    strokes: list[str]
    """Ink that is no part of the graph."""


class Hull:
    """The convex hull of a stroke."""

    def __init__(self, trace: Trace) -> None:
        self._support = (to_points(trace.raw) @ NORMALS).max(axis=0)
        self.perimeter = float(self._support.mean()) * 2 * np.pi

    def share_of(self, path: Path) -> float:
        """The share of some points that lies inside."""
        return float(((to_points(path) @ NORMALS - self._support).max(axis=1) < 0).mean())


def scribbled_out(view: View) -> Covered | None:
    trace = view.trace
    if trace.length <= LEAST_INK * trace.size or not (near := view.near(trace.size / 2)) or not _is_scribble(trace):
        return None
    if trace.size < SMALLEST * view.letter:
        return None
    hull, parts = Hull(trace), [part for part in near if isinstance(part, Part)]
    nodes = [node for node in parts if isinstance(node, Node) and _covers_node(view, hull, node)]
    if not nodes and _is_dot_or_head(view, parts):
        return None
    texts = [part for part in parts if _covers_text(view, hull, part)]
    edges = [edge for edge in parts if isinstance(edge, Edge) and _covers_edge(view, edge, edge in texts)]
    loose = _covered_ink(view, hull)
    return Covered([*nodes, *edges], texts, loose) if nodes or edges or texts or loose else None


def _is_scribble(trace: Trace) -> bool:
    """Whether the pen goes to and fro, or round and round, more often than in any character."""
    if trace.length <= LEAST_INK * trace.size:
        return False
    legs = np.diff(corners(trace.raw, WOBBLE * trace.size)).tolist()
    turns = [turn(before, after) for before, after in pairwise(legs)]
    return sum(turns) > COIL_DEGREES or sum(angle > REVERSAL_DEGREES for angle in turns) >= REVERSALS


def _covers_node(view: View, hull: Hull, node: Node) -> bool:
    trace, size = view.trace, 2 * np.hypot(node.rx, node.ry)
    if not hull.share_of(np.array([figures.centre(node)])) or trace.length < DENSE * hull.perimeter:
        return False
    if node.shape == "bare":
        name = view.ink(node.strokes)
        is_a_head = view.previous in name and any(_at_a_tip(trace, line.path) for line in view.loose_ink(0))
        return _covers(view, hull, name) and not is_a_head
    if node.shape in figures.RINGS and _is_one_of_many_rings(view, node) and trace.size > OVER_A_RING * size:
        return _covers_middle(view, hull, node)
    if not view.is_large(node):
        return trace.size > max(
            OVER_A_DOT * size, min(LARGEST_DOT * view.span, OVER_A_DOT_AT_LEAST * view.letter) or np.inf
        )
    out = figures.radii(node, trace.path)
    if not _covers_middle(view, hull, node):
        return False
    if (out > SPILLS).mean() > SPILT or (node.text_strokes and not node.label_at):
        return True
    return not _fills_in(view, node)


def _covers_middle(view: View, hull: Hull, node: Node) -> bool:
    """Not if the pen only goes round and round the rim."""
    middle = figures.centre(node) + (figures.rim(node) - figures.centre(node)) * MIDDLE
    return hull.share_of(middle) > COVERED and bool((figures.radii(node, view.trace.path) < MIDDLE).any())


def _is_one_of_many_rings(view: View, node: Node) -> bool:
    """Whether a ring is a finished part of a graph whose nodes are hollow, and so no dot in the making."""
    hollow = [
        each for each in view.nodes if each.shape in figures.RINGS and figures.diameter(each) > HOLLOW * view.letter
    ]
    is_old = view.previous not in view.ink(node.strokes) and bool(view.edges_at(node))
    return node in hollow and len(hollow) > max(2, MOSTLY * len(view.nodes)) and is_old


def _fills_in(view: View, node: Node) -> bool:
    """Whether a scribble that keeps within an empty ring makes a dot of it, or a shaded head."""
    edges, others = view.edges_at(node), [other for other in view.nodes if other is not node]
    if view.previous in view.ink(node.strokes):
        lines = [*view.loose_ink(0), *view.ink(id for edge in edges for id in edge.strokes)]
        if len(others) < 2 or any(_at_a_tip(view.trace, line.path) for line in lines):
            return True
    is_small = figures.diameter(node) < min(LARGEST_DOT * view.span, LARGEST_FILLED * view.letter)
    return is_small or not others or any(other.shape == "dot" for other in others)


def _is_dot_or_head(view: View, parts: list[Part]) -> bool:
    """Whether a scribble lies at the end of a line, on a node that it does not delete, or among dots of its size."""
    trace = view.trace
    edges = [edge for edge in parts if isinstance(edge, Edge)]
    ink = [*view.loose_ink(trace.size / 2), *view.ink(id for edge in edges for id in edge.strokes)]
    written = [part for part in parts if (box := view.text_box(part)) and _holds(box, trace.box.centre)]
    if any(_at_a_tip(trace, line) for line in [*map(figures.path_of, edges), *(each.path for each in ink)]):
        return all(view.previous in view.ink(part.text_strokes) for part in written)
    dots = [2 * np.hypot(node.rx, node.ry) for node in view.nodes if node.shape == "dot"]
    return (
        bool(dots)
        and not written
        and trace.size < min(OVER_A_DOT * float(np.median(dots)), LARGEST_DOT * view.span or np.inf)
    )


def _at_a_tip(trace: Trace, line: Path) -> bool:
    longer = length(line) > 2 * trace.size and np.abs(line - trace.box.centre).max() > trace.size
    return longer and np.abs(line[[0, -1]] - trace.box.centre).min() < AT_A_TIP * trace.size


def _holds(box: Box, point: complex) -> bool:
    return box.left <= point.real <= box.right and box.top <= point.imag <= box.bottom


def _covers_edge(view: View, edge: Edge, covers_its_text: bool) -> bool:
    """A scribble on a weight may well brush the edge, and takes that too only if it lies evenly across it."""
    trace, path = view.trace, figures.path_of(edge)
    if len(crossings(trace.raw, path)) < CROSSINGS or distances(trace.path, path).max() < THINNEST * view.letter:
        return False
    text = view.text_box(edge) if covers_its_text else None
    return text is None or distances(np.array([trace.box.centre]), path)[0] < abs(trace.box.centre - text.centre) / 2


def _covers_text(view: View, hull: Hull, part: Part) -> bool:
    if not (box := view.text_box(part)) or max(box.gaps(view.trace.box)) > 0:
        return False
    if view.is_typeset(part):
        return (
            hull.share_of(np.linspace(complex(box.left, box.y), complex(box.right, box.y), 9, dtype=complex)) > COVERED
        )
    return _covers(view, hull, view.ink(part.text_strokes))


def _covers(view: View, hull: Hull, ink: tuple[Trace, ...]) -> bool:
    """Whether a scribble lies on most of some writing, and does not go on from it as joined-up writing does."""
    crossed = sum(len(crossings(view.trace.raw, each.path)) for each in ink)
    share = sum(hull.share_of(each.path) * each.length for each in ink) / (sum(each.length for each in ink) or 1)
    rest = view.trace.path[len(view.trace.path) // 2 :]
    runs_on = view.previous in ink and rest.real.min() > box_around(ink).right
    return crossed >= (1 if share > HIDDEN else CROSSINGS) and share > COVERED and not runs_on


def _covered_ink(view: View, hull: Hull) -> list[str]:
    """Unread strokes: writing under the scribble, and lines that it crosses again and again."""
    trace, ink = view.trace, view.loose_ink(0)
    lines = [each for each in ink if each.size > 1.5 * trace.size and len(crossings(trace.raw, each.path)) >= CROSSINGS]
    lines = [line for line in lines if trace.size > LARGEST_DOT * line.size or 0 < 1.5 * view.letter < trace.size]
    under = tuple(each for each in ink if hull.share_of(each.path) > COVERED / 2 and each not in lines)
    if not under or not _covers(view, hull, under) or (view.previous in under and _may_be_filled(view.previous)):
        under = ()
    return [each.id for each in (*lines, *under)]


def _may_be_filled(trace: Trace) -> bool:
    """Whether a stroke is the outline of a dot or a head, or the first go at one."""
    return trace.straightness < CLOSED or _is_scribble(trace)
