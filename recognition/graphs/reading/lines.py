"""Strokes that could be an edge, or a piece of one."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from recognition.graphs.reader.trace import Trace, corners, turn
from recognition.graphs.reading.outlines import Outline
from recognition.graphs.reading.shafts import End, split_shaft
from recognition.ink import plane
from recognition.ink.box import Box
from recognition.ink.plane import Path, distances

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

HEAD_REACH = 0.6
"""How far an arrowhead's ink can lie from the tip, in units."""
SHORTEST = 0.05
SHARPEST_TURN = 135
MOST_TURNING = 480


@dataclass(frozen=True, eq=False)
class Line:
    trace: Trace
    unit: float
    path: Path
    ends: tuple[End, End]
    length: float
    """In units."""

    @property
    def wiggle(self) -> float:
        """0 for a straight or a long line, and up to 1 for one as short and curly as a letter."""
        chord = abs(self.ends[1].point - self.ends[0].point) / self.unit
        return (1 - chord / self.length) * min(1.0, max(0.0, 3 - 2.5 * self.trace.size / self.unit))

    @property
    def box(self) -> Box:
        return self.trace.box

    @property
    def order(self) -> int:
        return self.trace.order


def as_line(scene: "Scene", trace: Trace) -> Line | None:
    unit = scene.memo(unit_at, trace)
    if trace.size < SHORTEST * unit or not trace.size:
        return None
    for site in scene.majors.near(trace.box):
        overtraced = trace.size > 0.5 * site.outline.size and site.outline.is_overtraced_by(trace)
        if overtraced or site.outline.contact(trace).inside > 0.9:
            return None
    near = HEAD_REACH * unit
    # A head can be wider than usual, and a line can start or finish by running a long way back over itself.
    for reach in (near, 0.6 * trace.size if trace.size > 2.5 * near else 2 * trace.size):
        shaft, start, end = split_shaft(trace.raw, near, reach)
        if (length := plane.length(shaft) / unit) > SHORTEST and _is_plain(shaft, length, unit):
            return scene.memo.shared((trace, unit), Line(trace, unit, shaft, (start, end), length))
    if trace.size > unit and (shaft_once := _if_sketched(trace, unit)) is not None:
        shaft, start, end = split_shaft(shaft_once, near)
        length = plane.length(shaft) / unit
    too_big_for_writing = trace.size > 1.3 * unit and SHORTEST < length < 2.6 * trace.size / unit
    return (
        scene.memo.shared((trace, unit), Line(trace, unit, shaft, (start, end), length))
        if too_big_for_writing
        else None
    )


def _if_sketched(trace: Trace, unit: float) -> Path | None:
    """The straight line that a stroke goes back and forth along, if it does."""
    far = trace.raw[np.abs(trace.raw - trace.raw[0]).argmax()]
    line = np.linspace(trace.raw[np.abs(trace.raw - far).argmax()], far, 16)
    return line if distances(trace.path, line[[0, -1]]).max() < 0.12 * unit else None


def _is_plain(shaft: Path, length: float, unit: float) -> bool:
    """Whether a path never doubles back, and winds less than handwriting does."""
    legs = np.diff(corners(shaft, 0.05 * unit * min(length, 1))).tolist()
    shortest = unit * max(0.03 * length, min(0.08, 0.12 * length))
    turns = [turn(before, after) for before, after in pairwise(leg for leg in legs if abs(leg) > shortest)]
    return max(turns, default=0) < SHARPEST_TURN and sum(turns) < MOST_TURNING + 20 * length


def unit_at(scene: "Scene", trace: Trace) -> float:
    """The usual node size where a stroke lies; its own size while there are no nodes."""
    centre, reach = trace.box.centre, max(trace.size, 1e-3)
    while reach < 1e9:
        reach *= 4
        if sites := scene.majors.near(Box.around(centre, reach)):
            return min(sites, key=lambda site: abs(site.outline.centre - centre)).unit
    return trace.size or 1.0


def reach_cost(end: End, outline: Outline, unit: float) -> float:
    """How far an end is from an outline, in units, counted up to five times over if it points elsewhere."""
    gap = outline.gap_to(end.point)
    if gap <= 0:
        return 0.0
    miss = max(0.0, min(outline.gap_to(end.point + way * gap) for way in (end.heading, end.course)))
    return (gap + 2 * miss) / unit
