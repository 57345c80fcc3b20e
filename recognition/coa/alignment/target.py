"""Ink as evenly spaced points with a direction and a weight, and the affine maps that lay drawings on it."""

from collections.abc import Sequence
from copy import copy
from itertools import accumulate

import numpy as np

from recognition.coa.alignment.nearest import columns_of
from recognition.coa.alignment.templates import importance
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, box, evenly, length, norm
from recognition.shapes.ink.strokes import ZIGZAG_PASSES, girth, is_scribble

STEP = 0.022
MOST_POINTS = 260
PRICE = 25.0
"""The cost of a unit weight of ink that nothing explains, or of template that has no ink."""
LARGEST_FILL = 0.6

Affine = tuple[complex, complex, complex]
"""(t, a, b) takes the point z to t + az + b conj(z)."""
IDENTITY: Affine = (0j, 1 + 0j, 0j)


@compiled
def apply(affine: Affine, path: Path) -> Path:
    """The path under the map."""
    moved = np.empty(len(path), np.complex128)
    for i in range(len(path)):
        moved[i] = affine[0] + affine[1] * path[i] + affine[2] * path[i].conjugate()
    return moved


def inverse(affine: Affine) -> Affine:
    """The map that undoes another.

    >>> apply(inverse((1j, 2 + 0j, 0j)), np.array([2 + 1j])).tolist()
    [(1+0j)]
    """
    shift, direct, mirrored = affine
    determinant = (abs(direct) ** 2 - abs(mirrored) ** 2) or TINY
    direct, mirrored = direct.conjugate() / determinant, -mirrored / determinant
    return -direct * shift - mirrored * shift.conjugate(), direct, mirrored


@compiled
def affine_through(own: Path, first: complex, second: complex, third: complex) -> Affine:
    """The map that takes the first three points of `own`, which are not in a line, to these places."""
    u, v, p, q = own[1] - own[0], own[2] - own[0], second - first, third - first
    scale = -0.5j / (u * v.conjugate()).imag
    direct, mirrored = (p * v.conjugate() - q * u.conjugate()) * scale, (u * q - v * p) * scale
    return first - direct * own[0] - mirrored * own[0].conjugate(), direct, mirrored


class Target:
    """Ink to align with. Scribbles have no direction, and weigh only as much as their outline.

    Parameters
    ----------
    paths
        The strokes, normalised.
    step, most
        The distance between points, which grows if there would be more than about `most`.

    Attributes
    ----------
    points, grain, filled, weights, owner : shape (points,)
        Each point's place, squared unit tangent, whether it is scribble, its cost if unexplained, and its path.
    counts : shape (paths,)
        How many points each path has.
    """

    def __init__(self, paths: Sequence[Path], step: float = STEP, most: int = MOST_POINTS) -> None:
        self.step = max(step, sum(map(length, paths)) / most)
        firsts = np.array([*accumulate(map(len, paths), initial=0)])
        sampled = _sample(np.concatenate(paths), firsts, self.step, most)
        self.points, self.grain, self.owner, self.counts, weights, fills = sampled
        for i in np.flatnonzero(fills).tolist():
            fills[i] = is_scribble(paths[i])
            if fills[i]:
                weights[i] = importance(girth(paths[i] - paths[i][0]))
        self.filled = fills[self.owner]
        self.grain[self.filled] = 0
        self.weights = (PRICE * weights / self.counts)[self.owner]
        self.columns = columns_of(self.points, self.grain, self.filled)

    def seen_from(self, affine: Affine) -> "Target":
        """The ink in the coordinates of a template that `affine` lays on it."""
        back, seen = inverse(affine), copy(self)
        tangents = apply((0j, *back[1:]), np.sqrt(self.grain))
        seen.points, seen.grain = apply(back, self.points), (tangents / np.maximum(np.abs(tangents), TINY)) ** 2
        seen.step, seen.columns = self.step * abs(back[1]), columns_of(seen.points, seen.grain, self.filled)
        return seen

    def take(self, chosen: np.ndarray) -> "Target":
        """Some of the points, to align with."""
        part = copy(self)
        part.points, part.grain, part.filled = self.points[chosen], self.grain[chosen], self.filled[chosen]
        part.weights, part.columns = self.weights[chosen], columns_of(part.points, part.grain, part.filled)
        return part

    def by_path(self, values: np.ndarray) -> np.ndarray:
        """The mean over each path of a value at each point."""
        return np.bincount(self.owner, values, len(self.counts)) / self.counts


@compiled
def _sample(corners: Path, firsts: np.ndarray, step: float, most: int) -> tuple[np.ndarray, ...]:
    """For paths that start at `firsts` in `corners`: each point's place, grain and path; each path's own figures."""
    paths = len(firsts) - 1
    counts, weights, may_be_fills = np.empty(paths, np.intp), np.empty(paths), np.empty(paths, np.bool_)
    total = 0
    for i in range(paths):
        size = length(corners[firsts[i] : firsts[i + 1]])
        low, high = box(corners[firsts[i] : firsts[i + 1]])
        counts[i], weights[i] = min(max(round(size / step), 1), most - 1), importance(size)
        may_be_fills[i] = norm(high - low) < LARGEST_FILL and size > 2 * ZIGZAG_PASSES * norm(high - low)
        total += counts[i]
    points, grain, owner = np.empty(total, np.complex128), np.empty(total, np.complex128), np.empty(total, np.intp)
    total = 0
    for i in range(paths):
        stops = evenly(corners[firsts[i] : firsts[i + 1]], counts[i] + 1)
        for j in range(counts[i]):
            tangent = (stops[j + 1] - stops[j]) * (1 / max(norm(stops[j + 1] - stops[j]), 1e-9))
            points[total], grain[total], owner[total] = (stops[j] + stops[j + 1]) * 0.5, tangent * tangent, i
            total += 1
    return points, grain, owner, counts, weights, may_be_fills
