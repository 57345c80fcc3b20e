"""A zigzag or a coil deletes what it covers."""

from itertools import pairwise

import numpy as np

from recognition.graphs.editing.gestures.view import View
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.reader.trace import Trace, box_around, corners, crossings, turn
from recognition.graphs.reading.outlines import Outline

REVERSALS = 4
COIL_DEGREES = 1200
CROSSINGS = 4
SMALLEST = 0.25
"""In units."""
CORNERED = 0.9
"""A drawn triangle is less round than this."""
RUN_ON = 0.4
"""The share of a stroke, at its end, that is clear of other ink if the stroke is the rest of a word."""


def scribbled_out(trace: Trace, view: View) -> list[str]:
    """The strokes that a scribble covers: whole items, or else a weight or label on its own."""
    if trace.size < SMALLEST * view.unit or not _is_scribble(trace):
        return []
    hull = Outline((trace,))
    covered: list[str] = []
    for item in view.items.values():
        if not isinstance(item, Node | Edge | Unread):
            continue
        if _covers(trace, hull, item, view.traces_in(trace.box, item.strokes)) and not _adds_to(trace, item, view):
            covered += item.strokes
        elif not isinstance(item, Unread) and _covers_text(trace, hull, view.traces_in(trace.box, item.text_strokes)):
            covered += item.text_strokes
    return covered


def _is_scribble(trace: Trace) -> bool:
    """Whether the pen goes to and fro, or round and round, more often than in any character."""
    if trace.length < 2.5 * trace.size:
        return False
    legs = np.diff(corners(trace.raw, 0.06 * trace.size)).tolist()
    turns = [turn(before, after) for before, after in pairwise(legs)]
    coiled = sum(turns) > COIL_DEGREES and Outline((trace,)).stray > 0.5
    return coiled or sum(angle > 125 for angle in turns) >= REVERSALS


def _covers(trace: Trace, hull: Outline, item: Node | Edge | Unread, lines: list[Trace]) -> bool:
    if not isinstance(item, Node):
        return _crosses_often(trace, lines) and not any(_is_head_of(trace, line) for line in lines)
    denser_than_a_word = trace.length > 2 * hull.perimeter
    fills = hull.gap_to(complex(item.x, item.y)) < 0 and hull.area > 1.4 * item.rx * item.ry
    return (fills and denser_than_a_word) or (trace.size > min(item.rx, item.ry) and _crosses_often(trace, lines))


def _adds_to(trace: Trace, item: Node | Edge | Unread, view: View) -> bool:
    """Whether a zigzag goes on from the last stroke: it shades a head that looks like a node, or finishes a word."""
    own = tuple(view.state.traces[id] for id in item.strokes)
    if isinstance(item, Edge) or max(each.order for each in own) != trace.order - 1:
        return False
    if isinstance(item, Node):
        at_a_tip = any(_is_head_of(trace, line) for route in view.scene.routes.near(trace.box) for line in route.traces)
        return at_a_tip and item.automatic and Outline(own).roundness < CORNERED
    rest = trace.path[-round(RUN_ON * len(trace.path)) :]
    return rest.real.mean() > box_around(own).right and not any(len(crossings(rest, each.path)) for each in own)


def _covers_text(trace: Trace, hull: Outline, text: list[Trace]) -> bool:
    bodies = [stroke for stroke in text if stroke.size > 0.3 * trace.size]
    return _crosses_often(trace, text) and all(hull.contact(stroke).inside > 0.4 for stroke in bodies)


def _crosses_often(trace: Trace, others: list[Trace]) -> bool:
    return sum(len(crossings(trace.raw, other.path)) for other in others) >= CROSSINGS


def _is_head_of(trace: Trace, line: Trace) -> bool:
    """Whether a scribble is only shading in an arrowhead at the end of a line."""
    return line.size > trace.size and min(abs(end - trace.box.centre) for end in line.ends) < 0.45 * trace.size
