"""Corner finding: three segmenters propose corners, and backward elimination keeps those that earn their place."""

from itertools import pairwise
from math import cos

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, extent, norm, simplified
from recognition.ink.sample import Points

WINDOW = 3
STRAW_SHARE = 0.95
SHARP_TURN = 0.5
SHARP_SHARE = 0.6
TOLERANCE = 0.035
"""How far a stroke may stray from a straight side, as a share of its bounding box's diagonal."""


def find_corners(path: Path, tolerance: float = TOLERANCE) -> list[int]:
    """Indices of the corners of an evenly spaced path, in order, both ends included.

    A smooth curve comes out as the polyline that follows it within `tolerance`.

    >>> find_corners(np.array([*range(10), *(10 + 1j * y for y in range(11))]))
    [0, 10, 20]
    """
    return corner_indices(np.ascontiguousarray(path, complex), tolerance)


@compiled
def corner_indices(path: Path, tolerance: float) -> list[int]:
    """`find_corners` for compiled code."""
    allowed = tolerance * extent(path)
    if len(path) < 3 or allowed < TINY:
        return [0, len(path) - 1]
    is_corner = np.zeros(len(path), np.bool_)
    for proposed in (simplified(path, allowed), straw_corners(path), curvature_corners(path)):
        for corner in proposed:
            is_corner[corner] = True
    _eliminate(path, is_corner, allowed)
    return [i for i in range(len(path)) if is_corner[i]]


def sharp_corners(path: Path) -> list[int]:
    """The corners at which the pen turned on the spot, and not along a curve, with both ends."""
    corners = find_corners(path)
    last = len(path) - 1

    def turn(at: int, reach: int) -> float:
        return abs(np.angle((path[min(at + reach, last)] - path[at]) * np.conj(path[at] - path[max(at - reach, 0)])))

    def is_sharp(at: int) -> bool:
        near = max(turn(each, 2) for each in range(max(at - 1, 1), min(at + 2, last)))
        return near > SHARP_TURN and near > SHARP_SHARE * turn(at, 3 * WINDOW)

    return [0, *filter(is_sharp, corners[1:-1]), last]


@compiled
def straw_corners(path: Path) -> list[int]:
    """ShortStraw: where the chord across a window of points is shortest."""
    straws = np.empty(max(len(path) - 2 * WINDOW, 0))
    for i in range(len(straws)):
        straws[i] = -norm(path[i + 2 * WINDOW] - path[i])
    return _peaks(straws, STRAW_SHARE * _ranked(straws, (len(straws) - 1) // 2))


@compiled
def curvature_corners(path: Path) -> list[int]:
    """Where the direction changes most between the windows before and after a point."""
    bends = np.empty(max(len(path) - 2 * WINDOW, 0))
    for i in range(len(bends)):
        turn = (path[i + 2 * WINDOW] - path[i + WINDOW]) * (path[i + WINDOW] - path[i]).conjugate()
        bends[i] = -turn.real / norm(turn) if turn else -1.0
    return _peaks(bends, -cos(SHARP_TURN))


@compiled
def _ranked(values: Points, rank: int) -> float:
    """What `np.sort(values)[rank]` gives, which takes seconds to compile."""
    low, high = -np.inf, np.inf
    for value in values:
        if low < value < high:
            below = 0
            for i in range(len(values)):
                below += values[i] < value
            low, high = (value, high) if below <= rank else (low, value)
    return low


@compiled
def _peaks(values: Points, floor: float) -> list[int]:
    last = len(values) - 1
    return [
        i + WINDOW
        for i in range(len(values))
        if values[i] > floor and (i == 0 or values[i] >= values[i - 1]) and (i == last or values[i] > values[i + 1])
    ]


@compiled
def _eliminate(path: Path, is_corner: np.ndarray, allowed: float) -> None:
    """Drop the corner whose loss hurts least, until any loss would leave ink further than `allowed` from its side."""
    before, after, last = np.empty(len(path), np.intp), np.empty(len(path), np.intp), len(path) - 1
    first = 0
    for corner in range(1, len(path)):
        if is_corner[corner]:
            before[corner], after[first], first = first, corner, corner
    losses = np.empty(len(path))
    for corner in range(1, last):
        losses[corner] = _stray(path, before[corner], after[corner]) if is_corner[corner] else np.inf
    while True:
        weakest = 1
        for corner in range(2, last):
            if losses[corner] < losses[weakest]:
                weakest = corner
        if not losses[weakest] <= allowed:
            return
        is_corner[weakest], losses[weakest] = False, np.inf
        after[before[weakest]], before[after[weakest]] = after[weakest], before[weakest]
        for corner in (before[weakest], after[weakest]):
            if 0 < corner < last:
                losses[corner] = _stray(path, before[corner], after[corner])


@compiled
def _stray(path: Path, first: int, last: int) -> float:
    """The greatest distance from the points between two corners to the segment that joins them."""
    start, chord = path[first], path[last] - path[first]
    size = norm(chord)
    turn = chord.conjugate() / size if size > TINY else 1 + 0j
    worst = 0.0
    for i in range(first + 1, last):
        local = (path[i] - start) * turn
        worst = max(worst, norm(local - min(max(local.real, 0.0), size)))
    return worst


def split(path: Path, corners: list[int]) -> list[Path]:
    """The pieces of the path between consecutive corners."""
    return [path[first : last + 1] for first, last in pairwise(corners)]
