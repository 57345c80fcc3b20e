"""A stroke prepared for reading, and the geometry of paths. A point is a complex number, x + iy."""

import cmath
import math
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter

import numpy as np

from recognition.compiled import compiled
from recognition.ink.box import Box
from recognition.ink.plane import Path, box, evenly, length, norm, simplified, to_points
from recognition.ink.sample import Points

SAMPLES = 48


def corners(path: Path, tolerance: float) -> Path:
    return path[simplified(path, tolerance)]


def turn(before: complex, after: complex) -> float:
    """Degrees from one heading to the next, 0 to 180."""
    return abs(math.degrees(cmath.phase(after * before.conjugate())))


@compiled
def crossings(path: Path, other: Path) -> Path:
    """The points at which two polylines cross."""
    found = []
    for index in range(len(path) - 1):
        step = path[index + 1] - path[index]
        for place in range(len(other) - 1):
            offset, other_step = (other[place] - path[index]).conjugate(), other[place + 1] - other[place]
            across = (step.conjugate() * other_step).imag
            along, other_along = (offset * other_step).imag / across, (offset * step).imag / across
            if 0 <= along < 1 and 0 <= other_along < 1:
                found.append(path[index] + along * step)
    return np.array(found)


@compiled
def least_gap(point: complex, cloud: Path) -> float:
    least = np.inf
    for other in cloud:
        least = min(least, norm(other - point))
    return least


class Trace:
    """One stroke where it now lies. `order` counts strokes from the first one drawn.

    `raw` has the x and y of its points, and `further` any other values, which start with the time.
    """

    def __init__(self, id: str, order: int, points: Points) -> None:
        self.id, self.order, points = id, order, np.ascontiguousarray(points, float)
        self.raw, self.further, self.path, self.length, sides, self.ends = _measured(points)
        self.box = Box(*sides)
        self.size = math.hypot(self.box.width, self.box.height)

    @property
    def points(self) -> Points:
        return np.hstack((to_points(self.raw), self.further))

    @cached_property
    def straightness(self) -> float:
        """1 for a straight line, 0 for a closed figure."""
        return abs(self.ends[1] - self.ends[0]) / self.length if self.length else 0.0


@compiled
def _measured(points: Points) -> tuple[Path, Points, Path, float, tuple[float, ...], tuple[complex, complex]]:
    raw, further = np.empty(len(points), np.complex128), np.empty((len(points), points.shape[1] - 2))
    for index in range(len(points)):
        raw[index] = complex(points[index, 0], points[index, 1])
        for column in range(further.shape[1]):
            further[index, column] = points[index, column + 2]
    (low, high), ends = box(raw), (raw[0], raw[-1])
    return raw, further, evenly(raw, SAMPLES), length(raw), (low.real, low.imag, high.real, high.imag), ends


def box_around(traces: Iterable[Trace]) -> Box:
    boxes = [trace.box for trace in traces]
    if len(boxes) == 1:
        return boxes[0]
    left, top, right, bottom = zip(*boxes, strict=True)
    return Box(min(left), min(top), max(right), max(bottom))


def in_order(traces: Iterable[Trace]) -> tuple[Trace, ...]:
    return tuple(sorted(traces, key=attrgetter("order")))
