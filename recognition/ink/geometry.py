"""Plane geometry on polylines. Every function reads the first two columns and accepts a single point."""

import numpy as np

from recognition.ink.plane import distances, simplified, to_path
from recognition.ink.sample import Ink, Points


def arc_lengths(points: Points) -> Points:
    """Distance along the stroke to each of its points, shape (n,)."""
    steps = points[1:, :2] - points[:-1, :2]
    return np.concatenate(([0.0], np.hypot(steps[:, 0], steps[:, 1]).cumsum()))


def path_length(points: Points) -> float:
    """The distance along a stroke from end to end."""
    return float(arc_lengths(points)[-1])


def resample(points: Points, count: int) -> Points:
    """`count` points evenly spaced along the stroke, shape (count, 2).

    >>> resample(np.array([[0.0, 0.0], [4.0, 0.0]]), 3).tolist()
    [[0.0, 0.0], [2.0, 0.0], [4.0, 0.0]]
    """
    along = arc_lengths(points)
    stops = np.arange(count) * (along[-1] / max(count - 1, 1))
    result = np.empty((count, 2))
    result[:, 0] = np.interp(stops, along, points[:, 0])
    result[:, 1] = np.interp(stops, along, points[:, 1])
    return result


def bounds(ink: Ink) -> Points:
    """Left, top, right and bottom of one or more strokes."""
    points = np.concatenate([stroke[:, :2] for stroke in ink])
    return np.concatenate((points.min(axis=0), points.max(axis=0)))


def distances_to_path(points: Points, path: Points) -> Points:
    """Distance from each of `points` to the nearest segment of `path`, shape (n,)."""
    return distances(to_path(points), to_path(path))


def simplify(points: Points, tolerance: float) -> list[int]:
    """Indices of the points that Douglas-Peucker keeps, in order, both ends included."""
    return simplified(to_path(points), float(tolerance))
