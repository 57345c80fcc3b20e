"""Polylines as complex numbers, x + iy, in which turning and scaling are one multiplication."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.ink.sample import Points

Path = NDArray[np.complex128]
"""A polyline or a cloud of points, shape (n,)."""

TINY = 1e-12


def to_path(points: Points) -> Path:
    """A stroke of shape (n, 2) or wider as n complex numbers, x + iy."""
    return np.array(points[:, :2], np.float64, order="C").ravel().view(np.complex128)


def to_points(path: Path) -> Points:
    """The reverse of `to_path`, shape (n, 2)."""
    return np.ascontiguousarray(path, dtype=np.complex128).view(np.float64).reshape(-1, 2)


@compiled
def norm(vector: complex) -> float:
    """`abs`, which in compiled code is several times slower."""
    return sqrt(vector.real * vector.real + vector.imag * vector.imag)


@compiled
def length(path: Path) -> float:
    """The distance along a path from end to end."""
    total = 0.0
    for index in range(len(path) - 1):
        total += norm(path[index + 1] - path[index])
    return total


@compiled
def walked(path: Path) -> NDArray[np.float64]:
    """The distance along a path to each of its points, shape (n,)."""
    along = np.zeros(len(path))
    for index in range(1, len(path)):
        along[index] = along[index - 1] + norm(path[index] - path[index - 1])
    return along


@compiled
def point_along(path: Path, along: NDArray[np.float64], distance: float) -> complex:
    """The point at some distance along a path that was `walked`; or its end, for a distance beyond it."""
    before, after = 0, len(path) - 1
    if not 0 < distance < along[after]:
        return complex(path[after if distance > 0 else 0])
    while after - before > 1:
        between = (before + after) // 2
        before, after = (between, after) if along[between] <= distance else (before, between)
    share = (distance - along[before]) / (along[after] - along[before])
    return complex(path[before] + share * (path[after] - path[before]))


@compiled
def evenly(path: Path, count: int) -> Path:
    """`count` points evenly spaced along the path.

    >>> evenly(np.array([0, 3, 3 + 1j]), 3).tolist()
    [0j, (2+0j), (3+1j)]
    """
    if not len(path):
        raise ValueError("A path needs a point.")
    along, points = walked(path), np.empty(count, np.complex128)
    step, before = along[-1] / max(count - 1, 1), 0
    for index in range(count):
        distance = index * step
        if 0 < distance < along[-1]:
            while along[before + 1] <= distance:
                before += 1
            share = (distance - along[before]) / (along[before + 1] - along[before])
            points[index] = path[before] + share * (path[before + 1] - path[before])
        else:
            points[index] = path[-1 if distance > 0 else 0]
    if count > 1:
        points[-1] = path[-1]
    return points


@compiled
def stretch(path: Path, start: float, stop: float) -> Path:
    """The part of a path between two shares of its length."""
    along, part, count = walked(path), np.empty(len(path) + 2, np.complex128), 1
    part[0] = point_along(path, along, start * along[-1])
    for index in range(len(path)):
        if start * along[-1] < along[index] < stop * along[-1]:
            part[count] = path[index]
            count += 1
    part[count] = point_along(path, along, stop * along[-1])
    return part[: count + 1]


def spaced(path: Path, step: float, most: int = 400) -> Path:
    """Points about `step` apart along the path: at least two and at most `most`."""
    return evenly(path, min(max(round(length(path) / max(step, TINY)) + 1, 2), most))


@compiled
def box(path: Path) -> tuple[complex, complex]:
    """The top left and bottom right corners of the bounding box."""
    if not len(path):
        raise ValueError("A box needs a point.")
    left, top, right, bottom = np.inf, np.inf, -np.inf, -np.inf
    for point in path:
        left, right = min(left, point.real), max(right, point.real)
        top, bottom = min(top, point.imag), max(bottom, point.imag)
    return complex(left, top), complex(right, bottom)


@compiled
def extent(path: Path) -> float:
    """The diagonal of the bounding box."""
    low, high = box(path)
    return norm(high - low)


def middle(path: Path) -> complex:
    """The centre of the bounding box."""
    return sum(box(path)) / 2


@compiled
def divisor(size: float) -> float:
    """The size, or 1 if dividing by it could overflow."""
    return size if size > 1e-150 else 1.0


def unit(vector: complex) -> complex:
    """The vector at length 1. One of no length points along x."""
    return vector / abs(vector) if abs(vector) > TINY else 1 + 0j


@compiled
def distances(cloud: Path, path: Path) -> Points:
    """Distance from each point of `cloud` to the polyline `path`."""
    return nearest_segments(cloud, path)[0]


@compiled
def nearest_segments(cloud: Path, path: Path) -> tuple[Points, NDArray[np.intp]]:
    """The `distances`, and for each the index of the first segment that is so near."""
    xs, ys, found = np.empty(len(cloud)), np.empty(len(cloud)), np.empty(len(cloud))
    nearest = np.zeros(len(cloud), np.intp)
    for i in range(len(cloud)):
        xs[i], ys[i], found[i] = cloud[i].real, cloud[i].imag, np.inf
    for index in range(len(path) - (len(path) > 1)):
        start, step = path[index], path[min(index + 1, len(path) - 1)] - path[index]
        for i in range(len(cloud)):
            square, least, at = _from_segment(xs[i] - start.real, ys[i] - start.imag, step), found[i], nearest[i]
            found[i] = square if square < least else least
            nearest[i] = index if square < least * (1 - 1e-9) else at
    for i in range(len(cloud)):
        found[i] = sqrt(found[i])
    return found, nearest


@compiled
def _from_segment(x: float, y: float, step: complex) -> float:
    """A point's squared distance from the segment between 0 and `step`."""
    share = (x * step.real + y * step.imag) / max(step.real**2 + step.imag**2, 1e-300)
    share = min(max(share, 0.0), 1.0)
    return (x - share * step.real) ** 2 + (y - share * step.imag) ** 2


@compiled
def simplified(path: Path, tolerance: float) -> list[int]:
    """Indices of the points that Douglas-Peucker keeps, in order, both ends included."""
    kept, ahead = [0], [len(path) - 1] * int(len(path) > 1)
    while ahead:
        start, chord, worst, error = path[kept[-1]], path[ahead[-1]] - path[kept[-1]], 0, tolerance
        for index in range(kept[-1] + 1, ahead[-1]):
            gap = sqrt(_from_segment((path[index] - start).real, (path[index] - start).imag, chord))
            worst, error = (index, gap) if gap > error else (worst, error)
        if worst:
            ahead.append(worst)
        else:
            kept.append(ahead.pop())
    return kept


def turns(path: Path) -> Points:
    """The signed change of direction at each inner point, in radians, shape (n - 2,)."""
    steps = path[1:] - path[:-1]
    return np.angle(steps[1:] * steps[:-1].conj())


def closed(corners: Path) -> Path:
    """The corners with the first one again at the end, shape (n + 1,)."""
    return np.append(corners, corners[0])


@compiled
def polygon_area(corners: Path) -> float:
    """The area that some corners enclose. An open outline is closed by a straight line."""
    twice = 0.0
    for index in range(2, len(corners)):
        twice += ((corners[index - 1] - corners[0]).conjugate() * (corners[index] - corners[0])).imag
    return abs(twice) / 2


@compiled
def inside(cloud: Path, outline: Path) -> NDArray[np.bool_]:
    """Which points of `cloud` the outline winds around. An open outline is closed by a straight line."""
    found = np.empty(len(cloud), np.bool_)
    for i in range(len(cloud)):
        winding = 0
        for j in range(len(outline)):
            before, after = outline[j - 1] - cloud[i], outline[j] - cloud[i]
            if (before.imag > 0) != (after.imag > 0):
                way = 1 if after.imag > 0 else -1
                winding += way * (way * (before.conjugate() * after).imag > 0)
        found[i] = winding != 0
    return found
