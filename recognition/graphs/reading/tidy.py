"""Clean geometry for drawing a node or an edge in place of its ink."""

from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from recognition.graphs.items import Pair
from recognition.graphs.reader.trace import corners, turn
from recognition.graphs.reading.outlines import Outline
from recognition.graphs.reading.routes import Route
from recognition.ink.plane import Path, distances, evenly

CURVE_POINTS = 25


class Figure(NamedTuple):
    centre: complex
    rx: float
    ry: float
    shape: Literal["ellipse", "box", "diamond"]

    @classmethod
    def of(cls, outline: Outline, unit: float) -> "Figure":
        rx, ry = max(outline.box.width / 2, 0.1 * unit), max(outline.box.height / 2, 0.1 * unit)
        if outline.shape == "ellipse" and 2 / 3 < rx / ry < 3 / 2:
            rx = ry = (rx + ry) / 2
        return cls(outline.centre, rx, ry, outline.shape)

    def radii(self, path: Path) -> np.ndarray:
        """How far out each point lies: 0 at the centre, 1 on the rim."""
        x, y = np.abs((path - self.centre).real) / self.rx, np.abs((path - self.centre).imag) / self.ry
        return np.hypot(x, y) if self.shape == "ellipse" else np.maximum(x, y) if self.shape == "box" else x + y

    def rim_towards(self, point: complex) -> complex:
        radius = float(self.radii(np.array([point]))[0])
        return self.centre + ((point - self.centre) / radius if radius else self.rx)


def clean_path(route: Route, start: Figure, finish: Figure, has_twin: bool) -> Path:
    """A straight line, a polyline or a smooth curve from rim to rim. An end on another edge stays where it is."""
    path = evenly(route.path, 4 * CURVE_POINTS)
    outside = ((start.radii(path) > 1) & (finish.radii(path) > 1)).nonzero()[0]
    if len(outside) > 1:
        path = path[outside[0] : outside[-1] + 1]
    bends = corners(path, max(0.09 * route.unit, 0.035 * abs(path[-1] - path[0])))
    if len(bends) == 2 and start != finish and route.junction is None and not has_twin:
        direct = np.array([start.rim_towards(finish.centre), finish.rim_towards(start.centre)])
        if distances(bends, direct).max() < 0.5 * route.unit:
            return direct
    smooth = _smooth(path, 3 if start != finish else 5)
    sharp = all(turn(before, after) > 60 for before, after in pairwise(np.diff(bends).tolist()))
    if len(bends) == 2 or (sharp and distances(path, bends).mean() < distances(path, smooth).mean()):
        path = bends
    else:
        path = smooth if distances(path, smooth).max() < 0.15 * route.unit else _smooth(path, 10)
    last = 0j if route.junction else finish.rim_towards(path[-1]) - path[-1]
    along = np.linspace(0, 1, len(path))
    return path + (1 - along) ** 3 * (start.rim_towards(path[0]) - path[0]) + along**3 * last


def _smooth(path: Path, degree: int) -> Path:
    basis = np.polynomial.chebyshev.chebvander
    fitted = np.linalg.lstsq(basis(np.linspace(-1, 1, len(path)), degree), path)[0]
    return np.asarray(basis(np.linspace(-1, 1, CURVE_POINTS), degree) @ fitted, complex)


def beside(path: Path, unit: float) -> complex:
    """A place for a weight: next to the middle of a path, on its outer or upper side."""
    _, before, middle, after, _ = evenly(path, 5).tolist()
    side = 1j * (after - before) / (abs(after - before) or 1)
    bulge = ((middle - (path[0] + path[-1]) / 2) * side.conjugate()).real
    outwards = bulge > 0 if abs(bulge) > 0.05 * unit else side.imag < 0
    return middle + (0.35 if outwards else -0.35) * unit * side


def pair(point: complex, unit: float) -> Pair:
    """Coordinates to a thousandth of a node or better, which keeps replies short."""
    digits = 3 - int(np.floor(np.log10(unit)))
    return round(float(point.real), digits), round(float(point.imag), digits)
