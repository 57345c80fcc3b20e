"""Polylines as complex numbers, x + iy, in which turning and scaling are one multiplication."""

import numpy as np
from numpy.typing import NDArray

from recognition.ink.geometry import distances_to_path
from recognition.ink.sample import Points

Path = NDArray[np.complex128]
"""A polyline or a cloud of points, shape (n,)."""

TINY = 1e-12


def to_path(points: Points) -> Path:
    return np.asarray(points[:, 0] + 1j * points[:, 1], dtype=np.complex128)


def to_points(path: Path) -> Points:
    return np.ascontiguousarray(path, dtype=np.complex128).view(np.float64).reshape(-1, 2)


def length(path: Path) -> float:
    return float(np.abs(path[1:] - path[:-1]).sum())


def evenly(path: Path, count: int) -> Path:
    """`count` points evenly spaced along the path."""
    along = np.zeros(len(path))
    np.abs(path[1:] - path[:-1]).cumsum(out=along[1:])
    return np.interp(np.arange(count) * (along[-1] / max(count - 1, 1)), along, np.asarray(path, np.complex128))


def spaced(path: Path, step: float, most: int = 400) -> Path:
    """Points about `step` apart along the path: at least two and at most `most`."""
    return evenly(path, min(max(round(length(path) / max(step, TINY)) + 1, 2), most))


def box(path: Path) -> tuple[complex, complex]:
    """The top left and bottom right corners of the bounding box."""
    x, y = path.real, path.imag  # on a stroke's few points, argmin is quicker than min
    return complex(x[x.argmin()], y[y.argmin()]), complex(x[x.argmax()], y[y.argmax()])


def extent(path: Path) -> float:
    """The diagonal of the bounding box."""
    low, high = box(path)
    return abs(high - low)


def middle(path: Path) -> complex:
    """The centre of the bounding box."""
    return sum(box(path)) / 2


def unit(vector: complex) -> complex:
    return vector / abs(vector) if abs(vector) > TINY else 1 + 0j


def distances(cloud: Path, path: Path) -> Points:
    """Distance from each point of `cloud` to the polyline `path`."""
    return distances_to_path(to_points(cloud), to_points(path))


def turns(path: Path) -> Points:
    """The signed change of direction at each inner point, in radians, shape (n - 2,)."""
    steps = path[1:] - path[:-1]
    return np.angle(steps[1:] * steps[:-1].conj())


def closed(corners: Path) -> Path:
    return np.append(corners, corners[0])


def polygon_area(corners: Path) -> float:
    """The area that some corners enclose. An open outline is closed by a straight line."""
    return float(abs((corners.conj() * np.roll(corners, -1)).imag.sum()) / 2)


def inside(cloud: Path, outline: Path) -> NDArray[np.bool_]:
    """Which points of `cloud` the outline winds around. An open outline is closed by a straight line."""
    rays = closed(outline) - cloud[:, None]
    return np.abs(np.angle(rays[:, 1:] * rays[:, :-1].conj()).sum(axis=1)) > np.pi
