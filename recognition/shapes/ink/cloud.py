"""Ink as points that know their direction, so that it compares with a figure whatever the order of its strokes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, length, norm, spaced


class Cloud(NamedTuple):
    """Points about evenly spaced along some paths.

    `grain` is the square of the unit tangent, which is the same for either direction of travel, and 0 where ink
    has no direction. `owner` is the index of each point's path.
    """

    points: Path
    grain: Path
    owner: NDArray[np.intp]

    def take(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "Cloud":
        """The points at some positions, or under a mask."""
        return Cloud(self.points[chosen], self.grain[chosen], self.owner[chosen])


def make_cloud(paths: Sequence[Path], step: float, most: int = 400) -> Cloud:
    """Points `step` apart, or further apart if that would give more than about `most`."""
    step = max(step, sum(map(length, paths)) / most)
    pieces = [spaced(path, step, most) for path in paths]
    tangents = np.concatenate([piece[1:] - piece[:-1] for piece in pieces])
    points = np.concatenate([piece[1:] for piece in pieces]) - tangents / 2
    owner = np.repeat(np.arange(len(pieces)), [len(piece) - 1 for piece in pieces])
    return Cloud(points, (tangents / np.maximum(np.abs(tangents), TINY)) ** 2, owner)


def separations(first: Cloud, second: Cloud, turn_cost: float) -> NDArray[np.float32]:
    """Squared distances between all pairs, shape (first, second). A right angle counts as twice `turn_cost`.

    The points should lie within a few units of the origin, as the sums are in single precision.
    """
    rows, columns = (
        np.stack((cloud.points, turn_cost * cloud.grain), axis=1).view(np.float64).astype(np.float32)
        for cloud in (first, second)
    )
    squares = (-2 * rows) @ columns.T
    squares += (rows * rows).sum(axis=1)[:, None]
    squares += (columns * columns).sum(axis=1) + np.float32(1e-6)
    return squares


@compiled
def nearest_points(cloud: Path, others: Path) -> NDArray[np.intp]:
    """For each point of `cloud`, the position of the nearest of one or more `others`."""
    xs, ys, least, found = (
        np.empty(len(cloud)),
        np.empty(len(cloud)),
        np.empty(len(cloud)),
        np.zeros(len(cloud), np.intp),
    )
    for i in range(len(cloud)):
        xs[i], ys[i], least[i] = cloud[i].real, cloud[i].imag, np.inf
    for j in range(len(others)):
        x, y = others[j].real, others[j].imag
        for i in range(len(cloud)):
            square = (xs[i] - x) ** 2 + (ys[i] - y) ** 2
            found[i] = j if square < least[i] else found[i]
            least[i] = square if square < least[i] else least[i]
    return found


@compiled
def gaps_to(cloud: Path, others: Path) -> NDArray[np.float64]:
    """The distance from each point of `cloud` to the nearest of one or more `others`.

    >>> gaps_to(np.array([0j, 10 + 0j]), np.array([3 + 4j, 9 + 0j])).tolist()
    [5.0, 1.0]
    """
    nearest, gaps = nearest_points(cloud, others), np.empty(len(cloud))
    for i in range(len(cloud)):
        gaps[i] = norm(cloud[i] - others[nearest[i]])
    return gaps


@compiled
def furthest_pair(cloud: Path) -> tuple[int, int]:
    """The positions of the two points that lie furthest apart, in order."""
    most, first, last = 0.0, 0, 0
    for i in range(len(cloud)):
        for j in range(i + 1, len(cloud)):
            square = (cloud[i].real - cloud[j].real) ** 2 + (cloud[i].imag - cloud[j].imag) ** 2
            if square > most:
                most, first, last = square, i, j
    return first, last


@compiled
def lean(cloud: Path) -> complex:
    """How the points spread: from 0 for evenly to a size of 1 along a line, at twice the angle of their long axis.

    >>> lean(np.array([0j, 1j, 2j])) == -1
    True
    """
    centre, along, spread = 0j, 0j, 0.0
    for point in cloud:
        centre += point * (1 / len(cloud))
    for point in cloud:
        offset = point - centre
        along, spread = along + offset * offset, spread + offset.real**2 + offset.imag**2
    return along * (1 / spread) if spread else 0j
