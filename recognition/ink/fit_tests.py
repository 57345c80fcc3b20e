"""ASKER's line and circle tests: a stroke is whichever of the two it lies closer to on average."""

from typing import Literal

import numpy as np

from recognition.ink.sample import Points


def line_error(points: Points) -> float:
    """Mean distance to the line through the first and last points, or to that one point where they coincide.

    `points` has shape (n, 2) or wider.

    >>> line_error(np.array([[0, 0], [5, 3], [10, 0]]))
    1.0
    """
    offsets = points[:, :2] - points[0, :2]
    dx, dy = offsets[-1]
    length = np.hypot(dx, dy)
    distances = np.abs(offsets @ (dy, -dx)) / length if length else np.linalg.norm(offsets, axis=1)
    return float(distances.mean())


def circle_error(points: Points) -> float:
    """Mean distance to the circle in the bounding box. ASKER's formula for its radius gives the diameter.

    `points` has shape (n, 2) or wider.

    >>> circle_error(np.array([[5, 0], [0, 5], [-5, 0], [0, -5]]))
    0.0
    """
    low, high = points[:, :2].min(axis=0), points[:, :2].max(axis=0)
    radius = (high - low).sum() / 4
    return float(np.abs(np.linalg.norm(points[:, :2] - (low + high) / 2, axis=1) - radius).mean())


def line_or_circle(points: Points) -> Literal["line", "circle"]:
    """Which of the two a stroke of shape (n, 2) or wider lies closer to.

    >>> line_or_circle(np.array([[0.0, 0.0], [5.0, 1.0], [10.0, 0.0]]))
    'line'
    """
    return "circle" if circle_error(points) < line_error(points) else "line"
