"""A stroke prepared for reading, and the geometry of paths. A point is a complex number, x + iy."""

import cmath
import math
from collections.abc import Iterable
from functools import cached_property, reduce

import numpy as np

from recognition.ink.box import Box
from recognition.ink.geometry import simplify
from recognition.ink.plane import Path, evenly, length, to_path, to_points
from recognition.ink.sample import Points

SAMPLES = 48


def corners(path: Path, tolerance: float) -> Path:
    return path[simplify(to_points(path), tolerance)]


def box_of(path: Path) -> Box:
    points = to_points(path)
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def turn(before: complex, after: complex) -> float:
    """Degrees from one heading to the next, 0 to 180."""
    return abs(math.degrees(cmath.phase(after * before.conjugate())))


def crossings(path: Path, other: Path) -> Path:
    """The points at which two polylines cross."""
    steps, other_steps = np.diff(path)[:, None], np.diff(other)[None, :]
    offsets = other[None, :-1] - path[:-1, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        across = (steps.conj() * other_steps).imag
        along, other_along = (offsets.conj() * other_steps).imag / across, (offsets.conj() * steps).imag / across
        hits = (along >= 0) & (along < 1) & (other_along >= 0) & (other_along < 1)
        return (path[:-1, None] + along * steps)[hits]


class Trace:
    """One stroke where it now lies. `order` counts strokes from the first one drawn."""

    def __init__(self, id: str, order: int, points: Points) -> None:
        self.id, self.order, self.points = id, order, points
        self.raw = to_path(points)
        self.path = evenly(self.raw, SAMPLES)
        self.length = length(self.raw)
        self.box = box_of(self.raw)
        self.size = math.hypot(self.box.width, self.box.height)
        self.ends = complex(self.raw[0]), complex(self.raw[-1])

    @cached_property
    def straightness(self) -> float:
        """1 for a straight line, 0 for a closed figure."""
        return abs(self.ends[1] - self.ends[0]) / self.length if self.length else 0.0


def box_around(traces: Iterable[Trace]) -> Box:
    return reduce(Box.union, (trace.box for trace in traces))


def in_order(traces: Iterable[Trace]) -> tuple[Trace, ...]:
    return tuple(sorted(traces, key=lambda trace: trace.order))
