"""From raw strokes to paths fit for measuring: normalised, steadied and without hooks."""

from cmath import phase
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from itertools import accumulate, pairwise
from math import ceil, degrees, isfinite, log, log10
from typing import NamedTuple

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import (
    TINY,
    Path,
    evenly,
    extent,
    length,
    middle,
    norm,
    to_points,
)
from recognition.ink.sample import Ink, Points

MAX_STROKES = 400
DIGITS = 5
"""Of a clean drawing's size, the significant digits that its points keep."""
HOOK_SHARE = 0.09
HOOK_TURN = 1.1
JITTER, JITTER_STEP = 1.06, 0.04
"""A stroke is jittery if smoothing its steps of under JITTER_STEP makes it JITTER times shorter."""
ZIGZAG_PASSES, SCRIBBLE_PASSES = 1.1, 1.45
"""A stroke's length over the perimeter of its hull, from which a zigzag, and any stroke, may be a fill."""
COMPASS = np.exp(1j * np.linspace(0, 2 * np.pi, 48, endpoint=False))
EAST, SOUTH = COMPASS.real.copy(), COMPASS.imag.copy()
BEFORE = np.arange(len(COMPASS)) - 1


class TooMuchInkError(ValueError):
    """The sketch has more strokes than the geometric stage reads."""


class Placement(NamedTuple):
    """Where normalised paths lie in the ink's own coordinates."""

    origin: complex
    scale: float

    def point(self, point: complex) -> tuple[float, float]:
        """A normalised point as x and y in the ink's coordinates."""
        moved = complex(point * self.scale + self.origin)
        return moved.real, moved.imag

    def restore(self, paths: Sequence[Path]) -> list[list[list[float]]]:
        """Each path as JSON-ready [x, y] pairs in the ink's coordinates, without digits that no screen would show."""
        if not paths:
            return []
        decimals = DIGITS - ceil(log10(self.scale))
        points = to_points(np.concatenate(paths) * self.scale + self.origin).round(decimals).tolist()
        return [points[first:last] for first, last in spans(paths)]


def normalise(ink: Ink) -> tuple[dict[int, Path], Placement]:
    """The strokes by their index, centred, and scaled so that their bounding box has a diagonal of 1.

    They come longest first and each runs from its left end, so that nothing downstream can depend on the order or
    direction of drawing. Empty strokes and points that are not finite are left out.

    >>> paths, place = normalise([np.array([[30.0, 40.0], [0.0, 0.0]])])
    >>> paths[0].tolist(), place.scale
    ([(-0.3-0.4j), (0.3+0.4j)], 50.0)
    """
    found = finite_paths(ink)
    if not found:
        return {}, Placement(0j, 1.0)
    everything = np.concatenate(list(found.values()))
    place = Placement(middle(everything), extent(everything) or 1.0)
    return in_order({index: placed(path, *place) for index, path in found.items()}), place


def finite_paths(ink: Ink, limit: int = MAX_STROKES) -> dict[int, Path]:
    """The strokes that have finite points, as paths of those points, by their index.

    Raises TooMuchInkError for more than `limit` strokes.
    """
    if len(ink) > limit:
        raise TooMuchInkError(f"The sketch has {len(ink)} strokes, and the limit is {limit}.")
    return {index: path for index, stroke in enumerate(ink) if len(stroke) and len(path := finite_path(stroke))}


def finite_path(stroke: Points) -> Path:
    """The finite points of a stroke of shape (points, 2 or more)."""
    return _finite(np.ascontiguousarray(stroke, np.float64))


@compiled
def _finite(stroke: Points) -> Path:
    if stroke.shape[1] < 2:
        raise ValueError("A point needs an x and a y.")
    path, count = np.empty(len(stroke), np.complex128), 0
    for i in range(len(stroke)):
        path[count] = complex(stroke[i, 0], stroke[i, 1])
        count += isfinite(stroke[i, 0]) and isfinite(stroke[i, 1])
    return path[:count]


def in_order(paths: Mapping[int, Path]) -> dict[int, Path]:
    """The longest first, and of equally long ones the leftmost."""
    return {index: paths[index] for index in sorted(paths, key=lambda index: _rank(paths[index]))}


@compiled
def _rank(path: Path) -> tuple[float, float, float]:
    return -np.rint(1e9 * log(length(path) + TINY)), path[0].real, path[0].imag


@compiled
def placed(path: Path, origin: complex, scale: float) -> Path:
    """The path from its left end, about `origin` and in units of `scale`."""
    first, last = path[0], path[-1]
    is_forward = first.real < last.real or (first.real == last.real and first.imag <= last.imag)
    moved = np.empty(len(path), np.complex128)
    for i in range(len(path)):
        offset = path[i if is_forward else -1 - i] - origin
        moved[i] = complex(offset.real / scale, offset.imag / scale)
    return moved


def stretched(path: Path, across: float, down: float) -> Path:
    """The path scaled about the origin by one factor in x and another in y.

    >>> stretched(np.array([1 + 1j]), 2, 3).tolist()
    [(2+3j)]
    """
    return across * path.real + 1j * down * path.imag


def angle_between(first: complex, second: complex) -> float:
    """The angle between two undirected lines, from 0 to 90 degrees.

    >>> angle_between(1, -1 + 1j)
    45.0
    """
    return degrees(abs(phase((first * second.conjugate()) ** 2))) / 2


@compiled
def unhook(path: Path) -> Path:
    """The stroke without the flicks that a pen leaves as it lands and lifts."""
    reach = HOOK_SHARE * extent(path)
    if reach < TINY:
        return path.copy()
    path = evenly(path, min(max(round(length(path) / (reach / 8)) + 1, 2), 600))
    for _ in range(2):
        path = path[_hook(path) :][::-1].copy()
    return path


@compiled
def _hook(path: Path) -> int:
    """How many of the first points are a hook."""
    sharpest, points = HOOK_TURN, 0
    for i in range(1, 9 if len(path) >= 18 else 0):
        bend = abs(phase((path[i + 9] - path[i]) * (path[i] - path[0] + TINY).conjugate()))
        if bend > sharpest:
            sharpest, points = bend, i
    return points


@compiled
def steadied(path: Path, step: float, pull: float) -> Path:
    """Without the staircase that whole pixels leave on a densely sampled stroke.

    Twice over, each point within `step` of both its neighbours moves `pull` of the way to each. Sparse points stay.
    """
    smooth = path.copy()
    for _ in range(2):
        before = path[0]
        for i in range(1, len(path) - 1):
            here = smooth[i]
            if norm(path[i] - path[i - 1]) < step and norm(path[i + 1] - path[i]) < step:
                smooth[i] += pull * (before + smooth[i + 1] - 2 * here)
            before = here
    return smooth


def without_jitter(path: Path) -> Path:
    """A normalised stroke, steadied if whole pixels or a trembling digitiser have made it much longer."""
    path = path[np.append(True, path[1:] != path[:-1])]
    smooth = steadied(path, JITTER_STEP, 1 / 4)
    return smooth if length(path) > JITTER * length(smooth) else path


@compiled
def _extremes(cloud: Path) -> tuple[np.ndarray, np.ndarray]:
    """Which point lies furthest in each direction of the compass, and how far."""
    furthest, heights = np.zeros(len(EAST), np.intp), np.zeros(len(EAST))
    for i in range(len(cloud)):
        x, y = cloud[i].real, cloud[i].imag
        for way in range(len(EAST)):
            height = x * EAST[way] + y * SOUTH[way]
            is_further = (height > heights[way]) | (i == 0)
            furthest[way], heights[way] = i if is_further else furthest[way], height if is_further else heights[way]
    return furthest, heights


def hull(cloud: Path) -> Path:
    """The corners of the convex hull, to within 48 directions, clockwise on screen."""
    extremes = _extremes(cloud)[0]
    distinct = extremes[extremes != extremes[BEFORE]]
    return cloud[distinct] if len(distinct) else cloud[:1]


@compiled
def girth(cloud: Path) -> float:
    """The perimeter of the convex hull, by Cauchy's formula."""
    total = 0.0
    for height in _extremes(cloud)[1]:
        total += height
    return 2 * np.pi * total / len(EAST)


@compiled
def is_scribble(path: Path) -> bool:
    """Whether the stroke goes over its own ground, middle included, as when filling a shape in."""
    passes = length(path) / (max(girth(path), 0.0) + TINY)
    if passes < ZIGZAG_PASSES:
        return False
    points, count = evenly(path, 64), 0
    if passes < SCRIBBLE_PASSES:
        was_reversing = True
        for i in range(len(points) - 6):
            turn = (points[i + 6] - points[i + 3]) * (points[i + 3] - points[i]).conjugate()
            is_reversing = turn.real < -0.3 * norm(turn)
            count, was_reversing = count + (is_reversing and not was_reversing), is_reversing
        return count >= 5
    centre, radius = 0j, 0.0
    for point in points:
        centre += point * (1 / len(points))
    for point in points:
        radius += norm(point - centre) / len(points)
    for point in points:
        count += norm(point - centre) < 0.55 * radius
    return count > 0.06 * len(points)


@compiled
def is_dash(path: Path) -> bool:
    """Whether the stroke is straight, or has one bend as at the corner of a dashed box."""
    if length(path) > 1.7 * abs(path[-1] - path[0]):
        return False
    points, turning = evenly(path, 6), 0.0
    for i in range(1, 5):
        turning += abs(phase((points[i + 1] - points[i]) * (points[i] - points[i - 1]).conjugate()))
    return turning < 2.6


def spans(parts: Iterable[Sized]) -> Iterator[tuple[int, int]]:
    """Where each part starts and stops once they are all laid end to end.

    >>> list(spans(["ab", "cde"]))
    [(0, 2), (2, 5)]
    """
    return pairwise(accumulate(map(len, parts), initial=0))
