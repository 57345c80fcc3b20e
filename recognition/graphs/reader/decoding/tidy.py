"""Clean geometry for drawing a node or an edge in place of its ink."""

from functools import cache
from itertools import pairwise
from math import atan2, floor, hypot, log10, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from recognition.compiled import compiled
from recognition.graphs import figures
from recognition.graphs.items import Node, Pair, Shape
from recognition.graphs.reader.scoring.scores import Piece
from recognition.graphs.reader.trace import corners, turn
from recognition.ink.plane import Path, box, distances, evenly, length, norm

BOXES = ("box", "diamond")
CURVE_POINTS = 25
OUTLIERS = 0.1
"""The share of an outline's ink, on each side, that may be a tail."""
TAIL = 1.5
"""Ink this many times the usual distance from a ring's centre is a tail."""
SECOND_RING, CLEAR = 0.6, 0.025
"""The least size of an inner ring, and of the gap round most of it, as shares of the outer ring's."""
FILLED = 0.62
"""An outline is a dot if a quarter of its ink is nearer its centre than this share of the way to the rim."""
OPEN = 2.4
"""An outline that leaves a gap of this many radians is not closed."""
LEAST_INK = 3.0
"""Nor is one with less ink than this, in half diagonals. A ring has 4.4, and a wavy line 2.5."""
ROUNDER = 1.15
"""How many times better a box or a diamond has to fit than an ellipse."""
STRAIGHT = 0.045
"""How far a line may stray, as a share of its length, and be drawn straight."""
SHARP = 60
"""Degrees."""


class Figure(NamedTuple):
    """A node's shape. `closed` is false for ink that does not go round its centre, such as one side of a box."""

    centre: complex
    rx: float
    ry: float
    shape: Shape
    closed: bool = True

    @classmethod
    def of(cls, node: Node) -> "Figure":
        return cls(complex(node.x, node.y), node.rx, node.ry, node.shape)

    def radius_at(self, point: complex) -> float:
        """How far out a point lies: 0 at the centre, 1 on the rim. A diamond's name often fills its box."""
        centre, rx, ry, shape, _ = self
        offset = point - centre
        x, y = offset.real / (rx or 1e-9), offset.imag / (ry or 1e-9)
        return hypot(x, y) if shape in ("ellipse", "dot") else max(abs(x), abs(y))

    def gap_to(self, point: complex) -> float:
        """About how far outside a point lies."""
        return abs(point - self.centre) * (1 - 1 / max(self.radius_at(point), 1))


def is_double_ring(pieces: tuple[Piece, ...]) -> bool:
    """Whether the two longest pieces are rings, the one well inside the other and too large for its name."""
    inner, outer = sorted(sorted(pieces, key=lambda piece: piece.length)[-2:], key=lambda piece: piece.size)
    apart = distances(inner.outline, outer.outline)
    return bool(inner.size > SECOND_RING * outer.size and np.sort(apart)[len(apart) // 5] > CLEAR * outer.size)


def figure_of(pieces: tuple[Piece, ...], bare: bool) -> Figure:
    """The ellipse, box, diamond or dot that some pieces draw; or, for a `bare` name, its box."""
    total = sum(piece.length for piece in pieces) or 1.0
    points = np.concatenate([evenly(piece.path, 2 + round(64 * piece.length / total)) for piece in pieces])
    if not bare:
        points = _without_tails(points, len({piece.trace for piece in pieces}) <= 2)
    low, high = box(points)
    centre, half = (low + high) / 2, (high - low) / 2
    rx, ry = max(half.real, 0.2 * half.imag), max(half.imag, 0.1 * half.real)
    if bare or not rx:
        return Figure(centre, rx, ry, "bare" if bare else "dot")
    gap, quartile, *spreads = _roundness(points, centre, rx, ry)
    has_ink = total > LEAST_INK * abs(half)
    closed = has_ink and gap < OPEN and min(half.real, half.imag) > 0.08 * abs(half)
    rings = sum(piece.size > 0.7 * abs(half) and 1.7 < piece.length / piece.size < 3.3 for piece in pieces)
    if quartile < FILLED and rings < 2 and rx < 3 * ry:
        return Figure(centre, (rx + ry) / 2, (rx + ry) / 2, "dot", has_ink)
    shape = figures.RINGS[spreads.index(min(spreads))]
    shape = "ellipse" if rings > 1 and 2 / 3 < rx / ry < 3 / 2 else shape
    if shape == "ellipse" and 2 / 3 < rx / ry < 3 / 2:
        rx = ry = (rx + ry) / 2
    return Figure(centre, rx, ry, shape, closed)


@compiled
def _roundness(points: Path, centre: complex, rx: float, ry: float) -> tuple[float, float, float, float, float]:
    """An outline's widest gap in radians, the lower quartile of its radii, and how ill it fits each of the RINGS."""
    angles, radii, gap = np.empty(len(points)), np.empty((3, len(points))), 0.0
    for index, point in enumerate(points):
        x, y = (point - centre).real / rx, (point - centre).imag / ry
        angles[index], radii[0, index] = atan2(y, x), norm(complex(x, y))
        radii[1, index], radii[2, index] = ROUNDER * max(abs(x), abs(y)), ROUNDER * (abs(x) + abs(y))
    _sort(angles)
    _sort(radii[0])
    for index in range(len(points)):
        gap = max(gap, angles[index] - angles[index - 1] + 2 * pi * (index == 0))
    return gap, radii[0, len(points) // 4], _spread(radii[0]), _spread(radii[1]), _spread(radii[2])


@compiled
def _spread(values: np.ndarray) -> float:
    total = squares = 0.0
    for value in values:
        total, squares = total + value, squares + value * value
    return sqrt(max(squares / len(values) - (total / len(values)) ** 2, 0))


@compiled
def _sort(values: np.ndarray) -> None:
    """In place, by insertion: Numba takes seconds to compile NumPy's sort."""
    for index in range(1, len(values)):
        while index and values[index - 1] > values[index]:
            values[index - 1], values[index] = values[index], values[index - 1]
            index -= 1


@compiled
def _without_tails(points: Path, is_ring: bool) -> Path:
    """An outline's points, less those far outside where most lie. A ring is cut closer than a box of many strokes."""
    xs, ys, skip = np.empty(len(points)), np.empty(len(points)), int(OUTLIERS * len(points))
    for index, point in enumerate(points):
        xs[index], ys[index] = point.real, point.imag
    _sort(xs)
    _sort(ys)
    low, high = complex(xs[skip], ys[skip]), complex(xs[-1 - skip], ys[-1 - skip])
    centre, half = (low + high) * 0.5, 0.68 * (high - low) + (1e-9 + 1e-9j) * norm(high - low)
    kept = [p for p in points if abs((p - centre).real) <= half.real and abs((p - centre).imag) <= half.imag]
    for _ in range(3 if is_ring and len(kept) and 0.5 * half.imag < half.real < 2 * half.imag else 0):
        centre = sum(kept) * (1 / len(kept))
        radii = np.array([norm(point - centre) for point in kept])
        _sort(radii)
        kept = [point for point in kept if norm(point - centre) <= TAIL * radii[len(radii) // 2]]
    return np.array(kept) if len(kept) else points


def clean_path(path: Path, source: Node, target: Node, joins: bool, has_twin: bool) -> Path:
    """A straight line, a polyline or a smooth curve from rim to rim. One that `joins` an edge keeps its ends."""
    path = figures.outside_of(np.ascontiguousarray(path), source, target, 4)
    size, is_loop = length(path), source.id == target.id
    bends = corners(path, STRAIGHT * size)
    if len(bends) == 2 and not (is_loop or joins or has_twin):
        direct = figures.straight_between(source, target)
        if source.shape not in BOXES or distances(bends, direct).max() < min(source.rx, source.ry):
            return direct
    smooth = _smooth(path, 5 if is_loop else 3)
    sharp = all(turn(before, after) > SHARP for before, after in pairwise(np.diff(bends).tolist()))
    if len(bends) == 2 or (sharp and not is_loop and distances(path, bends).mean() < distances(path, smooth).mean()):
        path = bends
    else:
        path = smooth if distances(path, smooth).max() < STRAIGHT * size else _smooth(path, 8)
    return path if joins else figures.between_rims(path, source, target)


def _smooth(path: Path, degree: int) -> Path:
    return _smoothing(degree) @ evenly(path, 2 * CURVE_POINTS)


@cache
def _smoothing(degree: int) -> Path:
    """The matrix that takes even points to those of the nearest polynomial curve."""
    given, wanted = (chebvander(np.linspace(-1, 1, count), degree) for count in (2 * CURVE_POINTS, CURVE_POINTS))
    return np.asarray(wanted @ np.linalg.pinv(given), complex)


def pair(point: complex, size: float) -> Pair:
    """Coordinates to a thousandth of `size` or better, which keeps replies short."""
    digits = 3 - floor(log10(size or 1))
    return round(float(point.real), digits), round(float(point.imag), digits)
