"""Finds the nearest pairs between a template and ink, by place, direction and fill. Most of the time is spent here."""

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import Path

TURN_COST = 0.033
FILL_COST = 0.05
LANES = 32
"""Ink is padded to a multiple of this many points, so that the processor compares whole vectors of them."""
FAR = 2.0
"""Squared distances are cut off here."""
INDEX_BITS = 10
"""A match is one integer: its squared distance, and in these last bits the position of the point that was matched."""
MOST_POINTS = 1 << INDEX_BITS
UNITS = (1 << 30 - INDEX_BITS) / FAR
UNMATCHED = (1 << 31) - 1


@compiled
def columns_of(points: Path, grain: Path, filled: np.ndarray) -> np.ndarray:
    """Up to MOST_POINTS points of ink as `match` takes them, shape (5, points and their padding)."""
    if len(points) > MOST_POINTS:
        raise ValueError("The ink has too many points to match.")
    columns = np.empty((5, -(-len(points) // LANES) * LANES), np.float32)
    columns[:] = 100 * FAR
    for j in range(len(points)):
        columns[0, j], columns[1, j] = points[j].real, points[j].imag
        columns[2, j], columns[3, j] = TURN_COST * grain[j].real, TURN_COST * grain[j].imag
        columns[4, j] = FILL_COST * filled[j]
    return columns


@compiled
def match(points: Path, tangents: Path, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The match of each of a template's points in the ink, and of each column of ink in the template.

    A point inside a fill has a tangent of 0. `square` and `partner` take a match apart.
    """
    mine, theirs = np.empty(len(points), np.int32), np.empty(columns.shape[1], np.int32)
    theirs[:] = UNMATCHED
    xs, ys, us, vs, fills = columns[0], columns[1], columns[2], columns[3], columns[4]
    for i in range(len(points)):
        grain, best = TURN_COST * tangents[i] * tangents[i], np.int32(UNMATCHED)
        x, y = np.float32(points[i].real), np.float32(points[i].imag)
        u, v, fill = np.float32(grain.real), np.float32(grain.imag), np.float32(FILL_COST * (tangents[i] == 0))
        for j in range(len(theirs)):
            a, b, c, d, e = xs[j] - x, ys[j] - y, us[j] - u, vs[j] - v, fills[j] - fill
            total = a * a + b * b + c * c + d * d + e * e
            key = np.int32((total if total < np.float32(FAR) else np.float32(FAR)) * np.float32(UNITS)) << INDEX_BITS
            best = min(best, np.int32(key | j))
            theirs[j] = min(theirs[j], np.int32(key | i))
        mine[i] = best
    return mine, theirs


@compiled
def least_square(point: complex, tangent: complex, columns: np.ndarray, first: int, stop: int) -> float:
    """The squared distance from a point of a line to the nearest of some columns, and up to LANES - 1 after them."""
    grain, least = TURN_COST * tangent * tangent, np.int32(UNMATCHED)
    x, y, u, v = np.float32(point.real), np.float32(point.imag), np.float32(grain.real), np.float32(grain.imag)
    for step in range((stop - first + LANES - 1) // LANES * LANES):
        j = np.uintp(first + step)
        a, b, c, d, e = columns[0, j] - x, columns[1, j] - y, columns[2, j] - u, columns[3, j] - v, columns[4, j]
        total = a * a + b * b + c * c + d * d + e * e
        least = min(least, np.int32((total if total < np.float32(FAR) else np.float32(FAR)) * np.float32(UNITS)))
    return min(float(least) / UNITS, FAR)


@compiled
def square(found: int) -> float:
    """The squared distance of a match."""
    return (found >> INDEX_BITS) / UNITS


@compiled
def partner(found: int) -> int:
    """The position of the point that a match found."""
    return found & (MOST_POINTS - 1)
