"""Finds the nearest pairs between a template and ink, by place, direction and fill. Most of the time is spent here."""

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import Path

TURN_COST = 0.033
FILL_COST = 0.05
LANES = 32
"""Ink is padded to a multiple of this many points, so that the processor compares whole vectors of them."""
INDEX_BITS = 10
"""A match is one integer: its squared distance in single precision, but for these last bits, which say what matched."""
MOST_POINTS = 1 << INDEX_BITS
UNMATCHED = (1 << 31) - 1
DISTANCE_BITS = UNMATCHED - (MOST_POINTS - 1)
FAR = 2.0
"""Squared distances are cut off here."""
X, Y, U, V, FROM_LINE, FROM_FILL = range(6)
"""The rows of ink's columns: -2 times its place and grain, and its squared distance from two points at the origin."""


@compiled
def columns_of(points: Path, grain: Path, filled: np.ndarray) -> np.ndarray:
    """Up to MOST_POINTS points of ink as `match` takes them, shape (6, points and their padding).

    The padding is NaN, whose bits make a larger integer than any distance's.
    """
    if len(points) > MOST_POINTS:
        raise ValueError("The ink has too many points to match.")
    columns = np.empty((6, -(-len(points) // LANES) * LANES), np.float32)
    columns[:] = np.nan
    for j in range(len(points)):
        x, y, u, v = points[j].real, points[j].imag, TURN_COST * grain[j].real, TURN_COST * grain[j].imag
        columns[X, j], columns[Y, j], columns[U, j], columns[V, j] = -2 * x, -2 * y, -2 * u, -2 * v
        columns[FROM_LINE, j] = x * x + y * y + u * u + v * v + FILL_COST**2 * filled[j]
        columns[FROM_FILL, j] = x * x + y * y + u * u + v * v + FILL_COST**2 * (not filled[j])
    return columns


@compiled
def match(points: Path, tangents: Path, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The match of each of a template's points in the ink, and of each column of ink in the template.

    A point inside a fill has a tangent of 0. `square` and `partner` take a match apart.
    """
    mine, theirs = np.empty(len(points), np.int32), np.empty(columns.shape[1], np.int32)
    theirs[:] = UNMATCHED
    xs, ys, us, vs = columns[X], columns[Y], columns[U], columns[V]
    for i in range(len(points)):
        (x, y, u, v, own), best = _terms(points[i], tangents[i]), np.int32(UNMATCHED)
        row = FROM_FILL if tangents[i] == 0 else FROM_LINE
        for j in range(len(theirs)):
            key = _key(columns[row, j] + own + xs[j] * x + ys[j] * y + us[j] * u + vs[j] * v)
            best = min(best, np.int32(key | j))
            theirs[j] = min(theirs[j], np.int32(key | i))
        mine[i] = best
    return mine, theirs


@compiled
def least_square(point: complex, tangent: complex, columns: np.ndarray, first: int, stop: int) -> float:
    """The squared distance from a point of a line to the nearest of some columns, and up to LANES - 1 after them."""
    (x, y, u, v, own), best = _terms(point, tangent), np.int32(UNMATCHED)
    for step in range((stop - first + LANES - 1) // LANES * LANES):
        j = np.uintp(first + step)
        total = columns[X, j] * x + columns[Y, j] * y + columns[U, j] * u + columns[V, j] * v
        best = min(best, _key(columns[FROM_LINE, j] + own + total))
    return square(best)


@compiled
def _terms(point: complex, tangent: complex) -> tuple[np.float32, ...]:
    grain = TURN_COST * tangent * tangent
    x, y, u, v = np.float32(point.real), np.float32(point.imag), np.float32(grain.real), np.float32(grain.imag)
    return x, y, u, v, x * x + y * y + u * u + v * v


@compiled
def _key(squared: np.float32) -> np.int32:
    return np.int32(np.float32(squared).view(np.int32) & DISTANCE_BITS)


@compiled
def square(found: np.int32) -> float:
    """The squared distance of a match."""
    squared = np.int32(found & DISTANCE_BITS).view(np.float32)
    return float(squared) if squared < FAR else FAR


@compiled
def partner(found: int) -> int:
    """The position of the point that a match found."""
    return found & (MOST_POINTS - 1)
