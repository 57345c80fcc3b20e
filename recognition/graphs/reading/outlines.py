"""Closed figures of one or more strokes. Ink that runs round its own convex hull may be a node of any shape."""

import math
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from recognition.graphs.reader.trace import SAMPLES, Trace, box_around, in_order
from recognition.graphs.reading.locality import Layer
from recognition.ink.box import Box
from recognition.ink.plane import Path, evenly, to_points
from recognition.ink.sample import Points

NORMALS = to_points(np.exp(2j * np.pi * np.arange(64) / 64)).T.copy()
RIM = 0.3
"""Ink this close to the hull, in radii, lies on it."""
MAX_STROKES = 6
MAX_BURSTS = 2
BEAM = 4
WORST_FLAW, GOOD, CLEAN = 0.5, 0.3, 0.15
"""Flaws: of a possible node, of one that counts as evidence about its neighbours, and of a well-drawn one."""
CLOSED = 0.03


class Contact(NamedTuple):
    """How a stroke lies against an outline: shares of its length, and how far outside each end is."""

    inside: float
    on_rim: float
    gaps: tuple[float, float]


class Outline:
    """The convex hull of some strokes, and how well they trace it."""

    def __init__(self, traces: tuple[Trace, ...]) -> None:
        self.traces, self.order, self.box = traces, traces[0].order, box_around(traces)
        self.centre = self.box.centre
        self._ink = np.concatenate([trace.path for trace in traces])
        heights = to_points(self._ink) @ NORMALS
        self._support = heights.max(axis=0)
        hull = self._ink[heights.argmax(axis=0)]
        self.hull = np.append(hull, hull[0])
        self._depths = (self._support - heights).min(axis=1).reshape(len(traces), SAMPLES)
        offsets = self.hull - hull[0]
        self.area = abs(float((offsets[:-1].conj() * offsets[1:]).imag.sum())) / 2
        self.perimeter = float(self._support.mean()) * 2 * math.pi
        self.size = 2 * math.sqrt(self.area / math.pi)
        """The diameter of a circle with the same area."""
        self.radius = 2 * self.area / self.perimeter if self.area else 0.0
        """A circle's radius, and nearly the height of a long box."""
        self.roundness = math.pi * self.size / self.perimeter if self.area else 0.0
        self._contacts: dict[Trace, Contact] = {}

    def strays(self, tolerance: float) -> Points:
        """For each stroke, the share that lies deeper in the hull than `tolerance`."""
        return (self._depths > tolerance).mean(axis=1)

    @cached_property
    def stray(self) -> float:
        """The length of ink that is off the rim, as a share of the rim."""
        return float(self.strays(RIM * self.radius) @ [trace.length for trace in self.traces]) / self.perimeter

    @cached_property
    def gap(self) -> float:
        """The share of the rim that has no ink."""
        reach = math.hypot(RIM * self.radius, max(trace.length for trace in self.traces) / SAMPLES / 2)
        return float((np.abs(evenly(self.hull, 41)[:-1, None] - self._ink).min(axis=1) > reach).mean())

    @cached_property
    def mouth(self) -> tuple[complex, complex]:
        """The corners of the hull on either side of its widest opening."""
        middles = (self.hull[:-1] + self.hull[1:]) / 2
        side = int(np.abs(middles[:, None] - self._ink).min(axis=1).argmax())
        return complex(self.hull[side]), complex(self.hull[side + 1])

    @cached_property
    def flaw(self) -> float:
        """0 for a perfect outline."""
        if self.roundness < 0.5:
            return math.inf
        return 1.5 * self.gap + self.stray + 2 * max(0.0, 0.65 - self.roundness)

    @cached_property
    def shape(self) -> Literal["ellipse", "box", "diamond"]:
        if not self.area:
            return "ellipse"
        rim = evenly(self.hull, 65) - self.centre
        x, y = 2 * np.abs(rim.real) / self.box.width, 2 * np.abs(rim.imag) / self.box.height
        ellipse, box, diamond = (np.abs(norm - 1).mean() for norm in (np.hypot(x, y), np.maximum(x, y), x + y))
        # A leaning ellipse fits none of the three, so corners must win clearly.
        return "ellipse" if ellipse < 1.25 * min(box, diamond) else "box" if box < diamond else "diamond"

    @cached_property
    def rank(self) -> tuple[float, int]:
        """Lowest for the likeliest reading of some ink: clean, whole and drawn in one go."""
        bits = sum(trace.straightness < 0.75 and trace.length < 0.2 * self.perimeter for trace in self.traces)
        effort = 0.01 * len(self.traces) + 0.03 * _bursts(self.traces) + 0.1 * bits
        return self.flaw + effort - 0.08 * math.log(self.size) - 0.4 * self.roundness, self.order

    @property
    def in_one_go(self) -> bool:
        return _bursts(self.traces) == 1

    def may_be_node(self) -> bool:
        enough_ink = sum(trace.length for trace in self.traces) > 0.62 * self.perimeter
        return enough_ink and self.flaw < WORST_FLAW

    def outside(self, path: Path) -> Points:
        """How far each point lies outside the hull; negative inside."""
        return (to_points(path) @ NORMALS - self._support).max(axis=1)

    def gap_to(self, point: complex) -> float:
        return float(((point.real, point.imag) @ NORMALS - self._support).max())

    def contact(self, trace: Trace) -> Contact:
        if trace not in self._contacts:
            gaps = self.outside(trace.path)
            inside, on_rim = np.count_nonzero(gaps < 0), np.count_nonzero(np.abs(gaps) < RIM * self.radius)
            self._contacts[trace] = Contact(inside / SAMPLES, on_rim / SAMPLES, (float(gaps[0]), float(gaps[-1])))
        return self._contacts[trace]

    def is_overtraced_by(self, trace: Trace) -> bool:
        """Whether a stroke only goes over part of the rim again."""
        contact = self.contact(trace)
        if contact.on_rim < 0.85 or (contact.inside == 1 and trace.size < 0.5 * self.size):
            return False
        return bool(np.abs(self.outside(trace.path)).mean() < 0.17 * self.radius)

    def share_inside(self, other: "Outline") -> float:
        """How much of `other`'s ink lies inside this outline."""
        return sum(self.contact(t).inside * t.length for t in other.traces) / sum(t.length for t in other.traces)


class OutlineFinder:
    """Keeps a layer of outlines in step with the strokes, by a beam search over pieces that meet end to end."""

    def __init__(self, outlines: Layer[Outline], pieces: Layer[Trace]) -> None:
        self._outlines = outlines
        self._pieces = pieces
        self._found: set[Outline] = set()

    def add(self, trace: Trace) -> None:
        alone = Outline((trace,))
        found = [alone]
        if _may_grow(alone) and not self._joins_two(trace):
            self._pieces.add(trace)
            found += self._grow(alone)
        for outline in found:
            if outline.may_be_node():
                self._found.add(outline)
                self._outlines.add(outline)

    def remove(self, trace: Trace) -> None:
        if trace in self._pieces.all:
            self._pieces.remove(trace)
        for outline in self._outlines.near(trace.box):
            if trace in outline.traces and outline in self._found:
                self._found.remove(outline)
                self._outlines.remove(outline)

    def _grow(self, alone: Outline) -> list[Outline]:
        found, beam, seen = [], [alone], {alone.traces}
        meeting = cache(self._meeting)
        for _ in range(MAX_STROKES - 1):
            groups = {in_order({*o.traces, other}) for o in beam for member in o.traces for other in meeting(member)}
            likeliest = sorted((group for group in groups - seen if _bursts(group) <= MAX_BURSTS), key=_spread)[:BEAM]
            seen |= groups
            grown = [outline for outline in map(Outline, likeliest) if _is_convex(outline)]
            found += grown
            beam = [outline for outline in grown if _may_grow(outline)]
        return found

    def _meeting(self, trace: Trace) -> list[Trace]:
        others = []
        for other in self._pieces.near(trace.box.grown(0.25 * trace.length)):
            shorter, longer = sorted((trace.length, other.length))
            reach = min(0.17 * (shorter + longer), 0.9 * shorter)
            if longer < 16 * shorter and min(abs(a - b) for a in trace.ends for b in other.ends) < reach:
                others.append(other)
        return others

    def _joins_two(self, trace: Trace) -> bool:
        """Whether the stroke already runs between two closed figures, and so is no side of a third."""
        start, end = (
            {
                outline
                for outline in self._outlines.near(Box.around(point, 0.2 * trace.length))
                if outline.flaw < 0.2 and outline.roundness > 0.75 and 0.1 * trace.length < outline.size < trace.length
                if outline.traces[-1].order < trace.order - 1 or len(outline.traces) == 1
                if outline.gap_to(point) < 0.3 * outline.size
            }
            for point in trace.ends
        )
        return bool(start - end and end - start)


def _is_convex(outline: Outline) -> bool:
    return bool(outline.strays(max(1.2 * RIM * outline.radius, 0.02 * outline.perimeter)).max() < 0.45)


def _may_grow(outline: Outline) -> bool:
    return outline.traces[0].size > 0 and _is_convex(outline) and (outline.roundness < 0.7 or outline.gap > CLOSED)


def _bursts(traces: tuple[Trace, ...]) -> int:
    """How often the pen came to the figure from other ink."""
    return 1 + sum(after.order > before.order + 1 for before, after in pairwise(traces))


def _spread(traces: tuple[Trace, ...]) -> tuple[int, list[int]]:
    return traces[-1].order - traces[0].order, [trace.order for trace in traces]
