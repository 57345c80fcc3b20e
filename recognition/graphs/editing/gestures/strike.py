"""A straight line through edges or nodes deletes them, until nodes at its ends show that it was an edge."""

import numpy as np

from recognition.graphs import figures
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.ledger import Part, strokes_of
from recognition.graphs.items import Edge, Node
from recognition.graphs.reader.trace import Trace, crossings
from recognition.ink.box import Box
from recognition.ink.plane import distances, evenly, length, unit

STRAIGHT = 0.88
OVERHANG, SQUARELY = 0.12, 0.25
"""The share of a strike on either side of what it crosses, and of one that is no longer than a character."""
SHALLOWEST = np.sin(np.radians(25))
LEANS = -18, 40
"""How far a 1 leans backwards and forwards, in degrees."""
IN_ROW = 0.65
"""The share of its height that a character has in common with its row."""
LONG = 0.7
"""In edge lengths: a line this long is an edge even if only one of its ends has a node."""
ON_COURSE = 0.25
"""A line aims at a node that it would miss by less than this share of the way there."""
FROM_A_NAME = 0.22
"""The share of an edge, next to a bare name, in which a long line across it is no strike."""
JUST_BEYOND, BEYOND = 1.05, 1.3
"""How far a strike reaches from a node's centre, in radii: any strike, and one that could be its name."""
DEEP = 0.65
"""A strike passes within this many radii of a node's centre."""

# In heights of writing.
SHORTEST = 0.6
TALLEST_CHARACTER = 1.7
TOUCHING = 0.4
STOPS_SHORT = 2.5
FROM_TIPS = 0.3
TALLEST_BAR = 1.15
NARROW_SPACE, WIDE_SPACE = 0.3, 0.7
SHORTEST_LONG = 3.5


def struck_out(view: View) -> list[Part]:
    """What a line strikes out."""
    if view.straightness < STRAIGHT:
        return []
    near = view.near()
    nodes = [node for node in near if isinstance(node, Node) and _cuts(view, node)]
    edges = [edge for edge in near if isinstance(edge, Edge) and _crosses(view, edge)]
    if not (nodes or edges) or view.trace.size < SHORTEST * view.letter or _is_an_edge(view, nodes) or _hatches(view):
        return []
    if not nodes and _is_writing(view, edges[0]):
        return []
    return [*nodes, *edges]


def completes_a_cross(view: View) -> bool:
    """Whether a line is the second half of an X whose first half has already struck something out."""
    trace, strike = view.trace, next(reversed(view.state.strikes.values()), None)
    if strike is None or strike.order != trace.order - 1 or view.straightness < STRAIGHT:
        return False
    alike = 0.5 < trace.size / strike.size < 2
    return alike and len(crossings(trace.path, strike.path)) > 0 and not _is_an_edge(view, [])


def is_at_an_end(strike: Trace, newest: Trace) -> bool:
    """Whether a stroke is near enough to an end of a strike for `was_an_edge` to be worth asking."""
    return min(abs(end - newest.box.centre) for end in strike.ends) < 2 * newest.size + strike.size / 2


def was_an_edge(view: View, newest: Trace) -> bool:
    """Whether the newest stroke makes a node at the end of a strike, which then would not have been taken for one."""
    ends = [node for node in _aimed_at(view, []) if node]
    return any(newest.id in strokes_of(node) for node in ends) and (len(ends) == 2 or _is_long(view))


def _hit(view: View, edge: Edge) -> complex | None:
    """Where a line crosses an edge as it is shown, or else as it was drawn; of those, the nearest to its middle."""
    trace, path = view.trace, figures.path_of(edge)
    hits = crossings(trace.path, path)
    for line in view.ink(edge.strokes):
        may_cross = max(line.box.gaps(trace.box)) < 0 and line.size > length(path) / 2
        if may_cross and len(found := crossings(trace.path, line.path)):
            hits = np.append(hits, found[distances(found, path) < view.letter])
    return complex(hits[np.abs(hits - trace.box.centre).argmin()]) if len(hits) else None


def _crosses(view: View, edge: Edge) -> bool:
    """Whether a line goes clean across an edge, and does not end on it, run along it or graze its tip."""
    trace, path = view.trace, figures.path_of(edge)
    hit = _hit(view, edge)
    if hit is None or np.abs(hit - np.array(trace.ends)).min() < OVERHANG * trace.size:
        return False
    points = evenly(path, 65)
    step = min(int(np.abs(points - hit).argmin()), len(points) - 2)
    across = unit(points[step + 1] - points[step]).conjugate() * _heading(trace)
    # A clean edge runs on to its node where the ink stops short, and the side of a box may yet be drawn there.
    inked = np.abs(np.concatenate([each.path for each in view.ink(edge.strokes)])[:, None] - points).argmin(axis=1)
    room = np.array([step - inked.min(), inked.max() - step]) * length(path) / (len(points) - 1)
    may_be_a_side = trace.size > TALLEST_CHARACTER * view.letter
    is_bare = [isinstance(end := view.items[id], Node) and end.shape == "bare" for id in (edge.source, edge.target)]
    least = np.maximum(FROM_TIPS * view.letter, np.multiply(is_bare, may_be_a_side * FROM_A_NAME * room.sum()))
    return abs(across.imag) > SHALLOWEST and bool((room > least).all())


def _cuts(view: View, node: Node) -> bool:
    """Whether a line goes in at one side of a node and out at the other, and is neither its name nor its edge."""
    trace, centre = view.trace, figures.centre(node)
    reach = min(abs(centre - end) for end in trace.ends)
    if reach < SQUARELY * trace.size or (miss := distances(np.array([centre]), trace.path)[0]) > reach / 2:
        return False
    just_drawn = view.previous is not None and view.previous.id in strokes_of(node)
    if just_drawn and not (node.text_strokes or (view.edges_at(node) and not _is_upright(trace))):
        return False  # It may be the bowl of a d, or of the sign for the empty set.
    if not view.is_large(node):
        size = max(2 * node.rx, 2 * node.ry, view.letter)
        centred = miss < DEEP * max(node.rx, node.ry, TOUCHING * view.letter)
        return (
            centred and trace.size > BEYOND * size and not (just_drawn or _is_long(view)) and bool(view.edges_at(node))
        )
    out = figures.radii(node, trace.path)
    may_be_its_name = (just_drawn or not node.text_strokes or node.label_at) and _is_upright(trace)
    return bool(out.min() < DEEP and min(out[0], out[-1]) > (BEYOND if may_be_its_name else JUST_BEYOND))


def _is_an_edge(view: View, cut: list[Node]) -> bool:
    """Whether a line starts at a node, runs between two, or goes on from ink that may become one."""
    trace, letter = view.trace, view.letter
    if trace.size < TALLEST_CHARACTER * letter:
        return False
    ends = np.array(trace.ends)
    nodes = [node for node in view.near(letter) if isinstance(node, Node) and node not in cut]
    if any(figures.gaps_to(node, ends).min() < TOUCHING * letter for node in nodes):
        return True
    aims = sum(node is not None for node in _aimed_at(view, cut))
    if aims == 2 or not _is_long(view):
        return aims == 2
    return aims == 1 or any(distances(ends, other.path).min() < letter for other in view.loose_ink(letter))


def _aimed_at(view: View, cut: list[Node]) -> list[Node | None]:
    """For each end of a line, the node that it stops short of, if any."""
    trace, heading = view.trace, _heading(view.trace)
    reach = min(STOPS_SHORT * view.letter, trace.size / 2)
    nodes = [node for node in view.near(reach) if isinstance(node, Node) and node not in cut]
    found = []
    for end, way in zip(trace.ends, (-heading, heading), strict=True):
        gaps = {}
        for node in nodes:
            gap, offset = figures.gaps_to(node, np.array([end]))[0], (figures.centre(node) - end) / way
            on_course = offset.real > 0 and abs(offset.imag) < max(node.rx, node.ry) + ON_COURSE * offset.real
            if gap < TOUCHING * view.letter or (on_course and gap < reach):
                gaps[node] = gap
        found.append(min(gaps, key=gaps.__getitem__, default=None))
    return found


def _is_long(view: View) -> bool:
    return view.span > 0 and view.trace.size > max(LONG * view.span, SHORTEST_LONG * view.letter)


def _hatches(view: View) -> bool:
    """Whether a line is one more beside a loose line like it, as in hatching or a table, or the next of some dashes."""
    trace, last = view.trace, view.previous
    if last is None or last.straightness < STRAIGHT or last not in view.loose_ink(trace.size):
        return False
    return abs((_heading(last) / _heading(trace)).imag) < SHALLOWEST and 1 / 3 < last.size / trace.size < 3


def _is_writing(view: View, edge: Edge) -> bool:
    """Whether a line across an edge may be a 1 written on it, a barb, or part of the writing beside it."""
    trace, last, letter = view.trace, view.previous, view.letter
    if trace.size > 2 * TALLEST_CHARACTER * letter:
        return False
    path, own = figures.path_of(edge), view.text_box(edge)
    hit = _hit(view, edge) or 0j
    overhang = np.abs(hit - np.array(trace.ends)).min() / trace.size
    for part in view.near(letter):
        if isinstance(part, Part) and (text := view.text_box(part)):
            expected = overhang < SQUARELY or (last is not None and last.id in part.text_strokes)
            if _fits_in(trace, text, WIDE_SPACE if expected else NARROW_SPACE):
                return True
    if trace.size > TALLEST_CHARACTER * letter:
        return False
    if overhang < SQUARELY or np.abs(hit - path[[0, -1]]).min() < min(trace.size / 2, length(path) / 4):
        return True
    if own is None and (_is_upright(trace) or trace.size < TALLEST_BAR * letter):
        return True
    if own and trace.size < letter < max(own.gaps(trace.box)):
        return True
    if last is None or last.size > 2 * trace.size:
        return False
    is_its_weight = last.id in edge.text_strokes
    return max(last.box.gaps(trace.box)) < letter * (NARROW_SPACE * _is_upright(trace) if is_its_weight else TOUCHING)


def _fits_in(trace: Trace, text: Box, space: float) -> bool:
    """Whether a straight stroke lies on some writing, or stands in its row as a 1 or a slash would."""
    across, down = text.gaps(trace.box)
    on_it = max(text.gaps(Box.around(trace.box.centre, 0))) <= 0 and trace.size < 2 * max(text.height, text.width)
    in_row = across < space * text.height and -down > IN_ROW * min(text.height, trace.box.height)
    return on_it or (in_row and trace.size < TALLEST_CHARACTER * text.height and _is_upright(trace))


def _is_upright(trace: Trace) -> bool:
    heading = _heading(trace)
    return bool(LEANS[0] < np.degrees(np.arctan2(-heading.real * np.sign(heading.imag), abs(heading.imag))) < LEANS[1])


def _heading(trace: Trace) -> complex:
    return unit(trace.ends[1] - trace.ends[0])
