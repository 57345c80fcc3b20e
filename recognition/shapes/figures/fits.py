"""Least-squares fits of ideal figures to evenly spaced ink. Every fit is finite on any path of two or more points."""

from typing import NamedTuple

import numpy as np

from recognition.ink.plane import TINY, Path, closed, distances, evenly, extent, length, unit

ROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 49))
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j])
DIAMOND = np.array([-1j, 1, 1j, -1, -1j])
TILTS = np.exp(1j * np.radians(np.arange(-45, 45, 3)))
FLATTEST_ARC = 50
"""The largest radius of an arc, in diagonals of the ink's bounding box."""


class Fit(NamedTuple):
    """An ideal figure, the root mean square distance from the ink to it, and its longer and shorter axes.

    The axes of a circle or an arc are both its diameter. All are in the ink's units.
    """

    outline: Path
    error: float
    major: float
    minor: float


def _rms(values: np.ndarray) -> float:
    return float(np.sqrt(values @ values / len(values)))


def _fit(path: Path, outline: Path, *axes: float) -> Fit:
    return Fit(outline, _rms(distances(path, outline)), float(max(axes)), float(min(axes)))


def _solve(terms: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The weights of the rows of `terms` whose sum is nearest to `target`."""
    adjoint = terms.conj()
    return np.linalg.solve(adjoint @ terms.T + 1e-9 * np.eye(len(terms)), adjoint @ target)


def main_axis(path: Path) -> complex:
    """The unit vector along which the points spread most."""
    offsets = path - path.mean()
    return unit(complex(offsets @ offsets)) ** 0.5


def fit_line(path: Path) -> Fit:
    """The nearest segment, in the direction of the path.

    >>> fit = fit_line(np.array([0j, 1 + 0j, 2 + 0j]))
    >>> fit.major, fit.error
    (2.0, 0.0)
    """
    centre, axis = path.mean(), main_axis(path)
    local = (path - centre) / axis
    ends = np.array([local.real.min(), local.real.max()])
    outline = centre + axis * (ends if local[0].real <= local[-1].real else ends[::-1])
    return Fit(outline, _rms(local.imag), float(ends[1] - ends[0]), 0.0)


def circle_through(path: Path) -> tuple[complex, float]:
    """The centre and radius of the circle nearest to the points (Kåsa's fit)."""
    origin, scale = path.mean(), max(extent(path), TINY)
    local = (path - origin) / scale
    x, y, _ = _solve(np.array([local.real, local.imag, np.ones(len(path))]), np.abs(local) ** 2)
    centre = complex(x, y) / 2
    centre = unit(centre) * min(abs(centre), FLATTEST_ARC)
    return origin + centre * scale, float(np.abs(local - centre).mean() * scale)


def fit_circle(path: Path) -> Fit:
    """The nearest whole circle."""
    centre, radius = circle_through(path)
    return Fit(centre + radius * ROUND, _rms(np.abs(path - centre) - radius), 2 * radius, 2 * radius)


def sweep(path: Path, centre: complex) -> np.ndarray:
    """The angle of each point about `centre`, continuing past a whole turn."""
    rays = path - centre
    return np.angle(rays[0]) + np.concatenate(([0.0], np.angle(rays[1:] * rays[:-1].conj()).cumsum()))


def fit_arc(path: Path) -> Fit:
    """The part of the nearest circle that the path sweeps over."""
    centre, radius = circle_through(path)
    angles = sweep(path, centre)
    rays: np.ndarray = np.exp(1j * np.linspace(angles[0], angles[-1], 25))
    return _fit(path, centre + radius * rays, 2 * radius)


def fit_ellipse(path: Path) -> Fit:
    """The nearest conic if that is an ellipse about as large as the ink, else the ellipse in the ink's own box."""
    origin, scale = path.mean(), max(extent(path), TINY)
    local = (path - origin) / scale
    x, y = local.real, local.imag
    a, b, c, d, e = _solve(np.array([x * x - y * y, 2 * x * y, x, y, np.ones(len(path))]), -(x * x + y * y))
    skew = complex(a, b)
    if abs(skew) < 0.99:
        centre = complex((1 - a) * c - b * d, (1 + a) * d - b * c) / (2 * abs(skew) ** 2 - 2)
        level = max(-e - (c * centre.real + d * centre.imag) / 2, 0)
        major, minor = np.sqrt(level / (1 - abs(skew))), np.sqrt(level / (1 + abs(skew)))
        if major < 1:
            ring = centre + unit(-skew) ** 0.5 * (major * ROUND.real + 1j * minor * ROUND.imag)
            return _fit(path, origin + scale * ring, 2 * major * scale, 2 * minor * scale)
    return _boxed(path, ROUND, main_axis(path))


def _boxed(path: Path, figure: Path, axis: complex) -> Fit:
    """`figure` stretched over the ink's bounding box along `axis`."""
    local = path / axis
    left, right, top, bottom = local.real.min(), local.real.max(), local.imag.min(), local.imag.max()
    stretched = (right - left) * figure.real + 1j * (bottom - top) * figure.imag
    return _fit(path, axis * (complex(left + right, top + bottom) + stretched) / 2, right - left, bottom - top)


def fit_rectangle(path: Path) -> Fit:
    """A rectangle at any tilt: the smallest box around the ink, each side then moved onto the ink nearest to it."""
    turned = path[:, None] / TILTS
    axis = TILTS[(np.ptp(turned.real, axis=0) * np.ptp(turned.imag, axis=0)).argmin()]
    local = path / axis
    places = np.array([local.real, local.imag, -local.real, -local.imag])
    sides = places.min(axis=1)
    for _ in range(2):
        mine = np.abs(places - sides[:, None]).argmin(axis=0) == np.arange(4)[:, None]
        sides = ((places * mine).sum(axis=1) + 1e-6 * sides) / (mine.sum(axis=1) + 1e-6)
    left, top, right, bottom = sides * [1, 1, -1, -1]
    corners = np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom])
    return _fit(path, closed(axis * corners), abs(right - left), abs(bottom - top))


def fit_diamond(path: Path) -> Fit:
    """A rhombus with level and upright diagonals, which are its axes."""
    return _boxed(path, DIAMOND, 1)


def fit_polyline(path: Path, corners: list[int]) -> Fit:
    """The straight sides between the points at `corners`."""
    return _fit(path, path[corners], extent(path))


def fit_curve(path: Path, degree: int = 5) -> Fit:
    """A Bézier curve, written as a polynomial in the distance along the path."""
    powers = np.linspace(-1, 1, len(path)) ** np.arange(degree + 1)[:, None]
    return _fit(path, evenly(_solve(powers, path - path[0]) @ powers + path[0], 33), extent(path))


def fit_spiral(path: Path) -> Fit:
    """A spiral whose radius changes steadily with its angle. The axes are its largest and smallest diameters."""
    origin, scale = path.mean(), max(extent(path), TINY)
    local, centre = (path - origin) / scale, 0j
    for _ in range(3):
        angles = sweep(local, centre)
        rays = np.exp(1j * angles)
        terms = np.array([np.ones(len(path)), angles - angles.mean(), rays.real, rays.imag])
        radius, growth, x, y = _solve(terms, np.abs(local - centre))
        centre += unit(complex(x, y)) * min(abs(complex(x, y)), 0.2)
    steady = np.linspace(angles[0], angles[-1], len(path))
    radii = np.maximum(radius + growth * (steady - angles.mean()), 0)
    outline = origin + scale * (centre + radii * np.exp(1j * steady))
    return _fit(path, outline, 2 * scale * radii[0], 2 * scale * radii[-1])


def fit_helix(path: Path) -> Fit:
    """An ellipse whose centre drifts along a line. The axes are the length of the drift and a loop's diameter."""
    heading = np.unwrap(np.angle(np.gradient(path)))
    phase = np.exp(1j * heading)
    terms = np.array([np.ones(len(path)), heading / max(np.ptp(heading), 1), phase, phase.conj()])
    weights = _solve(terms, path - path[0])
    diameter = min(2 * (abs(weights[2]) + abs(weights[3])), length(path))
    return _fit(path, weights @ terms + path[0], min(abs(weights[1]), length(path)), diameter)


def fit_wave(path: Path) -> Fit:
    """A sine wave along the ink's main axis. The axes are its length and its height."""
    centre, axis = path.mean(), main_axis(path)
    local = (path - centre) / axis
    span = max(float(np.ptp(local.real)), TINY)
    along = (local.real - local.real.min()) / span
    crossings = int(np.count_nonzero(np.diff(local.imag > 0)))
    rates = np.pi * (max(crossings, 2) + np.linspace(-1.5, 1.5, 13))
    strengths = np.exp(-1j * rates[:, None] * along) @ local.imag
    rate = rates[np.abs(strengths).argmax()]

    def terms(at: np.ndarray) -> np.ndarray:
        return np.array([np.ones(len(at)), at, np.cos(rate * at), np.sin(rate * at)])

    weights, grid = _solve(terms(along), local.imag), np.linspace(0, 1, len(path))
    outline = centre + axis * (local.real.min() + span * grid + 1j * (weights @ terms(grid)))
    return _fit(path, outline, span, min(2 * float(np.hypot(*weights[2:])), span))
