"""Ink as evenly spaced points with a direction and a weight, and the affine maps that lay drawings on it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from recognition.coa.alignment.nearest import columns_of
from recognition.coa.alignment.templates import importance
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, evenly, extent, length, norm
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

    points: Path
    grain: Path
    filled: np.ndarray
    weights: np.ndarray
    owner: np.ndarray
    counts: np.ndarray
    step: float

    def __init__(self, paths: Sequence[Path], step: float = STEP, most: int = MOST_POINTS) -> None:
        firsts = np.array([*accumulate(map(len, paths), initial=0)])
        self.step, *sampled = _sample(np.concatenate(paths), firsts, step, most)
        self.points, self.grain, self.filled, self.weights, self.owner, self.counts = sampled
        self.columns = columns_of(self.points, self.grain, self.filled)

    def seen_from(self, affine: Affine) -> "Target":
        """The ink in the coordinates of a template that `affine` lays on it."""
        back, seen = inverse(affine), self._copy()
        seen.points, seen.grain = apply(back, self.points), _grain_under(back, self.grain)
        seen.step, seen.columns = self.step * abs(back[1]), columns_of(seen.points, seen.grain, self.filled)
        return seen

    def take(self, chosen: np.ndarray) -> "Target":
        """Some of the points, to align with."""
        part = self._copy()
        part.points, part.grain, part.filled = self.points[chosen], self.grain[chosen], self.filled[chosen]
        part.weights, part.columns = self.weights[chosen], columns_of(part.points, part.grain, part.filled)
        return part

    def _copy(self) -> "Target":
        twin = object.__new__(Target)
        vars(twin).update(vars(self))
        return twin

    def by_path(self, values: np.ndarray) -> np.ndarray:
        """The mean over each path of a value at each point."""
        return np.bincount(self.owner, values, len(self.counts)) / self.counts


@compiled
def _grain_under(affine: Affine, grain: Path) -> Path:
    """Squared unit tangents under an affine map."""
    (_, direct, mirrored), turned = affine, np.empty(len(grain), np.complex128)
    for i in range(len(grain)):
        squared = direct * direct * grain[i] + mirrored * mirrored * grain[i].conjugate()
        squared += 2 * direct * mirrored * norm(grain[i])
        turned[i] = squared * (1 / max(norm(squared), TINY**2))
    return turned


@compiled
def _sample(corners: Path, firsts: np.ndarray, step: float, most: int) -> tuple[Any, ...]:
    """The step and the arrays of a `Target`, for paths that start at `firsts` in `corners`."""
    sizes, counts, whole, total = np.empty(len(firsts) - 1), np.empty(len(firsts) - 1, np.intp), 0.0, 0
    for i in range(len(sizes)):
        sizes[i] = length(corners[firsts[i] : firsts[i + 1]])
        whole += sizes[i]
    step = max(step, whole / most)
    for i in range(len(sizes)):
        counts[i] = min(max(round(sizes[i] / step), 1), most - 1)
        total += counts[i]
    points, grain, owner = np.empty(total, np.complex128), np.empty(total, np.complex128), np.empty(total, np.intp)
    filled, weights, at = np.empty(total, np.bool_), np.empty(total), 0
    for i in range(len(sizes)):
        path = corners[firsts[i] : firsts[i + 1]]
        is_fill = extent(path) < LARGEST_FILL and sizes[i] > 2 * ZIGZAG_PASSES * extent(path) and is_scribble(path)
        stops, weight = evenly(path, counts[i] + 1), PRICE * importance(girth(path) if is_fill else sizes[i])
        for j in range(counts[i]):
            tangent = (stops[j + 1] - stops[j]) * (0.0 if is_fill else 1 / max(norm(stops[j + 1] - stops[j]), 1e-9))
            points[at], grain[at], owner[at] = (stops[j] + stops[j + 1]) * 0.5, tangent * tangent, i
            filled[at], weights[at], at = is_fill, weight / counts[i], at + 1
    return step, points, grain, filled, weights, owner, counts
