"""The combined stroke that every family of features measures."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recognition.ink.geometry import bounds
from recognition.ink.plane import Path, evenly, to_path
from recognition.ink.sample import Ink, Points

SIZE = 100.0  # the longer side, so that no feature depends on the device's units
POINTS = 96
SMALLEST = 1e-3  # stands in for a zero denominator


def ratio(top: float, bottom: float) -> float:
    """A quotient that stays finite."""
    return float(top / max(bottom, SMALLEST))


def combine(ink: Ink) -> Path:
    """One path through all strokes in the order drawn, each entered at its nearer end (the thesis's algorithm 2).

    >>> combine([np.array([[1.0, 0], [0, 0]]), np.array([[5.0, 0], [2, 0]])]).real.tolist()
    [0.0, 1.0, 2.0, 5.0]
    """
    paths = [to_path(stroke) for stroke in ink]
    if len(paths) > 1:
        from_start, from_end = np.abs(paths[0][[0, -1], None] - paths[1][[0, -1]]).min(axis=1)
        if from_start < from_end:
            paths[0] = paths[0][::-1]
    for index in range(1, len(paths)):
        to_start, to_end = np.abs(paths[index][[0, -1]] - paths[index - 1][-1])
        if to_end < to_start:
            paths[index] = paths[index][::-1]
    return np.concatenate(paths)


@dataclass(frozen=True)
class JoinedStroke:
    """A sketch, centred and scaled to SIZE: as drawn, and as one path of evenly spaced points."""

    ink: list[Points]
    path: Path
    width: float
    height: float

    @classmethod
    def of(cls, ink: Ink) -> Self:
        """From strokes of shape (points, 2 or more)."""
        box = bounds(ink)
        sides = box[2:] - box[:2]
        longer = sides.max() or 1.0
        scaled = [np.hstack(((part[:, :2] - box[:2] - sides / 2) / longer * SIZE, part[:, 2:])) for part in ink]
        width, height = sides / longer * SIZE
        return cls(scaled, evenly(combine(scaled), POINTS), float(width), float(height))

    @property
    def diagonal(self) -> float:
        """Of the bounding box."""
        return float(np.hypot(self.width, self.height))

    @property
    def perimeter(self) -> float:
        """Of the bounding box."""
        return 2 * (self.width + self.height)

    @property
    def area(self) -> float:
        """Of the bounding box, whose sides count as at least one unit, the width of a pen."""
        return max(self.width, 1) * max(self.height, 1)
