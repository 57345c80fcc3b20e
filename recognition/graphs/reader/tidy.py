"""Clean geometry for drawing a node or an edge in place of its ink."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recognition.graphs import figures
from recognition.graphs.items import Node, Pair, Shape
from recognition.graphs.reader.scoring import Piece
from recognition.graphs.reader.trace import corners, turn
from recognition.ink.plane import Path, box, distances, evenly, length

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
        x, y = abs((point - self.centre).real) / (self.rx or 1e-9), abs((point - self.centre).imag) / (self.ry or 1e-9)
        return abs(complex(x, y)) if self.shape in ("ellipse", "dot") else max(x, y)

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
    x, y = np.abs((points - centre).real) / rx, np.abs((points - centre).imag) / ry
    angles = np.sort(np.angle((points - centre).real / rx + 1j * (points - centre).imag / ry))
    closed = bool(
        np.diff(angles, append=angles[0] + 2 * np.pi).max() < OPEN and min(half.real, half.imag) > 0.08 * abs(half)
    )
    radii: dict[Shape, np.ndarray] = {"ellipse": np.hypot(x, y), "box": np.maximum(x, y), "diamond": x + y}
    rings = sum(piece.size > 0.7 * abs(half) and 1.7 < piece.length / piece.size < 3.3 for piece in pieces)
    if np.sort(radii["ellipse"])[len(points) // 4] < FILLED and rings < 2 and rx < 3 * ry:
        return Figure(centre, (rx + ry) / 2, (rx + ry) / 2, "dot", total > 3 * abs(half))
    shape = min(radii, key=lambda shape: radii[shape].std() * (1 if shape == "ellipse" else 1.15))
    shape = "ellipse" if rings > 1 and 2 / 3 < rx / ry < 3 / 2 else shape
    if shape == "ellipse" and 2 / 3 < rx / ry < 3 / 2:
        rx = ry = (rx + ry) / 2
    return Figure(centre, rx, ry, shape, closed)


def _without_tails(points: Path, is_ring: bool) -> Path:
    """An outline's points, less those far outside where most lie. A ring is cut closer than a box of many strokes."""
    ranked = np.sort([points.real, points.imag], axis=1)[:, [skip := int(OUTLIERS * len(points)), -1 - skip]]
    (x, y), (across, down) = ranked.mean(axis=1), 0.68 * np.diff(ranked)[:, 0] + 1e-9 * np.ptp(ranked, axis=1).max()
    kept = points[(np.abs(points.real - x) <= across) & (np.abs(points.imag - y) <= down)]
    for _ in range(3 if is_ring and 0.5 * down < across < 2 * down else 0):
        radii = np.abs(kept - kept.mean())
        kept = kept[radii <= TAIL * np.sort(radii)[len(radii) // 2]]
    return kept if len(kept) else points


def clean_path(path: Path, source: Node, target: Node, joins: bool, has_twin: bool) -> Path:
    """A straight line, a polyline or a smooth curve from rim to rim. One that `joins` an edge keeps its ends."""
    outside = ((figures.radii(source, path) > 1) & (figures.radii(target, path) > 1)).nonzero()[0]
    if len(outside) > 3:
        path = path[outside[0] : outside[-1] + 1]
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
    basis, path = np.polynomial.chebyshev.chebvander, evenly(path, 2 * CURVE_POINTS)
    fitted = np.linalg.lstsq(basis(np.linspace(-1, 1, len(path)), degree), path)[0]
    return np.asarray(basis(np.linspace(-1, 1, CURVE_POINTS), degree) @ fitted, complex)


def pair(point: complex, size: float) -> Pair:
    """Coordinates to a thousandth of `size` or better, which keeps replies short."""
    digits = 3 - int(np.floor(np.log10(size or 1)))
    return round(float(point.real), digits), round(float(point.imag), digits)
