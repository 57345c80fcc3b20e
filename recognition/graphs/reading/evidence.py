"""What the ink around an outline says about it: a node, or writing, a frame, a self-loop or a ring of edges."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from recognition.graphs.reader.trace import Trace
from recognition.graphs.reading.outlines import CLEAN, GOOD, Outline
from recognition.ink.box import Box

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

TOUCH = 0.4
"""A stroke's end this close to an outline, in the outline's sizes, is at it."""


class Evidence(NamedTuple):
    filled: bool
    """Something is written inside."""
    spokes: int
    """Lines that lead up to it."""
    linked: bool
    """Such a line comes from another outline."""
    peers: int
    """Such lines that come from an outline of about the same size."""
    written: float
    """Up to this size, in units, it belongs to a weight: it stands in a row of characters, or beside a line."""
    is_edge: bool
    """Its own strokes run from one outline to another, or loop back to one."""

    @property
    def flaw_allowed(self) -> float:
        return GOOD + 0.1 * (self.filled + bool(self.spokes) + self.linked)


def as_candidate(scene: "Scene", outline: Outline) -> Evidence | None:
    """What matters in choosing an outline, unless it is clearly something else."""
    facts = scene.memo(_survey, outline)
    if outline.flaw >= facts.flaw_allowed or not _stands_alone(scene, outline):
        return None
    if _is_writing(scene, outline) or _crowds(scene, outline):
        return None
    return facts._replace(spokes=min(facts.spokes, 1), peers=min(facts.peers, 2))


def _stands_alone(scene: "Scene", outline: Outline) -> bool:
    return not scene.memo(_survey, outline).is_edge and not scene.memo(_is_frame, outline)


def _survey(scene: "Scene", outline: Outline) -> Evidence:
    filled, spokes, linked, peers = 0.0, 0, False, 0
    for trace in scene.traces.near(outline.box.grown(TOUCH * outline.size)):
        if trace in outline.traces:
            continue
        contact = outline.contact(trace)
        if contact.inside > 0.8 and contact.on_rim < 0.7:
            filled += trace.length
        elif (end := _arrives(trace, outline)) is not None:
            others = [other.size for other in scene.memo(_arrivals, trace)[1 - end] if other is not outline]
            spokes += 1
            linked |= bool(others)
            peers += any(0.6 < size / outline.size < 1.6 for size in others)
    is_filled = filled > 0.2 * outline.size
    is_edge = scene.memo(_is_linework, outline) or _is_loop(scene, outline, is_filled, spokes)
    written = 0.0
    if not (linked or is_edge):
        written = _as_zero(scene, outline) if not is_filled else 0 if spokes else _as_circled_weight(scene, outline)
    return Evidence(is_filled, spokes, linked, peers, written, is_edge)


def _as_zero(scene: "Scene", outline: Outline) -> float:
    """The largest size, in units, at which the outline is taken for a zero."""
    box, largest = outline.box, 0.0
    upright = box.height > 1.25 * box.width
    for trace in scene.traces.near(box.grown(box.height)):
        gaps = outline.contact(trace).gaps
        if trace in outline.traces or outline.contact(trace).inside > 0.3:
            continue
        across, down = box.gaps(trace.box)
        in_turn = outline.order - 1 <= trace.order <= outline.traces[-1].order + 1
        in_row = -down > 0.6 * box.height and 0.65 < trace.box.height / box.height < 1.5 and across > -0.1 * box.width
        is_ring, is_loop = trace.straightness < 0.2, max(gaps) < 0.35 * outline.size and trace.straightness < 0.7
        if in_turn and in_row and trace.box.width < trace.box.height and not (is_loop and not is_ring):
            largest = max(largest, 1.8 if upright else 0 if is_ring else 1.0)
        elif trace.order < outline.order and trace.size > 2 * outline.size and trace.straightness > 0.6:
            passes_by = outline.outside(trace.path).min() < 0.6 * outline.size < min(gaps)
            largest = max(largest, passes_by * (1.2 if box.height > 1.4 * box.width else 0.9 if upright else 0.72))
    return largest


def _as_circled_weight(scene: "Scene", outline: Outline) -> float:
    """The largest size, in units, at which a ring with writing in it only marks the weight of a line beside it."""
    earlier = [
        trace for trace in scene.traces.near(outline.box.grown(0.2 * outline.size)) if trace.order < outline.order
    ]
    lines = [t for t in earlier if t.size > 2 * outline.size and min(outline.contact(t).gaps) > 0.4 * outline.size]
    gap = min((outline.outside(line.path).min() / outline.size for line in lines), default=1)
    return 1.1 if gap < 0.05 else 0.8 if gap < 0.3 else 0.0


def _is_linework(scene: "Scene", outline: Outline) -> bool:
    return _borrows(scene, outline) or _runs_between(scene, outline)


def overlaps(scene: "Scene", outline: Outline) -> tuple[Outline, ...]:
    return tuple(
        other
        for other in scene.outlines.near(outline.box)
        if set(other.traces) & set(outline.traces)
        or max(outline.share_inside(other), other.share_inside(outline)) > 0.2
    )


def _arrives(trace: Trace, outline: Outline) -> int | None:
    """The end, 0 or 1, at which a line from elsewhere comes up to the outline."""
    contact = outline.contact(trace)
    end = int(contact.gaps[1] < contact.gaps[0])
    near, far = contact.gaps[end], contact.gaps[1 - end]
    if near > min(TOUCH * outline.size, 0.5 * trace.length) or far - max(near, 0) < 0.2 * outline.size:
        return None
    is_line = trace.straightness > (0.8 if trace.size < 1.5 * outline.size else 0.3)
    return end if is_line and contact.inside < 0.5 else None


def _arrivals(scene: "Scene", trace: Trace) -> tuple[list[Outline], list[Outline]]:
    """The good outlines at each end of a stroke."""
    found: tuple[list[Outline], list[Outline]] = ([], [])
    for outline in scene.good_outlines.near(trace.box.grown(0.3 * trace.length)):
        if trace not in outline.traces and outline.size > 0.04 * trace.length:
            end = _arrives(trace, outline)
            if end is not None:
                found[end].append(outline)
    return found


def _runs_between(scene: "Scene", outline: Outline) -> bool:
    """Whether the outline's opening, or nearly every one of its strokes, spans from one other outline to another."""

    @cache
    def others_at(point: complex) -> set[Outline]:
        return {
            other
            for other in scene.good_outlines.near(Box.around(point, 0.4 * outline.size))
            if (outline.gap < 0.08 or other.flaw < outline.flaw)
            and 0.1 < other.size / outline.size < (0.8 if outline.gap < 0.05 else 9)
            and other.gap_to(point) < (1.4 if outline.gap > 0.05 else 2) * TOUCH * min(other.size, outline.size)
            and not set(other.traces) & set(outline.traces)
            and outline.share_inside(other) < 0.75
        }

    def is_ring(other: Outline) -> bool:
        return other.flaw < CLEAN and other.roundness > 0.88 and 0.15 < other.size / outline.size < 0.7

    if outline.gap > 0.08 and all(map(others_at, outline.mouth)):
        return True
    spanning = between_rings = 0.0
    for trace in outline.traces:
        if trace.straightness > 0.3 and (first := others_at(trace.ends[0])):
            last = others_at(trace.ends[1])
            spanning += trace.length * bool(first - last and last - first)
            between_rings += trace.length * (any(map(is_ring, first - last)) and any(map(is_ring, last - first)))
    length = sum(trace.length for trace in outline.traces)
    return spanning > (0.9 if outline.gap < 0.05 else 0.55) * length or between_rings > 0.2 * length


def _borrows(scene: "Scene", outline: Outline) -> bool:
    """Whether some of the outline's strokes make a cleaner and much smaller figure with others."""
    return any(
        other.flaw < min(outline.flaw, CLEAN)
        and other.size < 0.7 * outline.size
        and set(other.traces) & set(outline.traces)
        for other in scene.memo(overlaps, outline)
    )


def _is_loop(scene: "Scene", outline: Outline, filled: bool, spokes: int) -> bool:
    """Whether the outline leaves a better one and comes back to it."""
    trace = max(outline.traces, key=lambda trace: trace.length)
    closed = outline.gap < 0.06
    if trace.length < 0.55 * outline.perimeter or (closed and (filled or spokes > 1)):
        return False
    for other in scene.good_outlines.near(outline.box.grown(TOUCH * outline.size)):
        if trace not in other.traces and 0.4 < other.size / outline.size < 4:
            contact = other.contact(trace)
            hangs = max(contact.gaps) < (0.15 if closed else 0.35) * other.size
            apart = contact.inside < 0.5 and outline.share_inside(other) < 0.5
            worse = outline.gap - other.gap > (-0.04 if other.order < outline.order else 0.04)
            if (
                ((hangs and worse) or (closed and is_ring_on(outline, other)))
                and apart
                and not scene.memo(_is_linework, other)
            ):
                return True
    return False


def is_ring_on(ring: Outline, node: Outline) -> bool:
    """Whether a small ring was drawn against a node, which is the quickest way to draw a self-loop."""
    touches = node.outside(ring.hull).min() < 0.04 * node.size
    return bool(touches and ring.order > node.order and ring.roundness > 0.93 and 0.42 < ring.size / node.size < 0.85)


def _is_frame(scene: "Scene", outline: Outline) -> bool:
    """Whether the outline is drawn round a part of the graph."""
    for other in scene.memo(overlaps, outline):
        if other.flaw < GOOD and other.size < 0.8 * outline.size and outline.share_inside(other) > 0.8:
            facts = scene.memo(_survey, other)
            if facts.peers and other.roundness > 0.88 and other.flaw < 0.1 and (facts.filled or other.roundness > 0.95):
                return True
    return False


def _is_writing(scene: "Scene", outline: Outline) -> bool:
    """Whether the outline lies inside a larger one that could be a node."""
    return any(
        other.size > 1.25 * outline.size
        and other.share_inside(outline) > 0.6
        and not set(other.traces) & set(outline.traces)
        and _stands_alone(scene, other)
        and (other.flaw < GOOD or (outline.size < 0.5 * other.size and not scene.memo(_survey, outline).filled))
        for other in scene.memo(overlaps, outline)
    )


def _crowds(scene: "Scene", outline: Outline) -> bool:
    """Whether the outline was drawn across an earlier one of its own size, which keeps its place."""
    return any(
        other.traces[-1].order < outline.order
        and other.flaw < CLEAN
        and 0.8 < other.size / outline.size < 1.6
        and _stands_alone(scene, other)
        and scene.memo(_survey, other).spokes >= scene.memo(_survey, outline).spokes - 1
        for other in scene.memo(overlaps, outline)
    )
