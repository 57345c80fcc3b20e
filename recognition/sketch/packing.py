"""A stroke's points as one block of numbers. The engine then need not make a list for each point."""

import struct
from itertools import chain
from typing import Any

import numpy as np

from recognition.ink.sample import Points
from recognition.sketch.events import Point, Stroke

Packed = tuple[str, str, int, bytes]
"""A stroke's id, its pointer, how many points it has, and their values."""


class CheckedStroke(Stroke, frozen=True):
    """One that was checked before it was packed. Its points are an array."""

    points: Any
    pointer: Any = "pen"

    def __post_init__(self) -> None:
        pass


def pack(stroke: Stroke) -> Packed:
    return stroke.id, stroke.pointer, len(stroke.points), _values(stroke.points)


def unpack(packed: Packed) -> CheckedStroke:
    """
    >>> unpack(pack(Stroke("s", [[1, 2], [3, 4.5]]))).points.tolist()
    [[1.0, 2.0], [3.0, 4.5]]
    """
    id, pointer, count, values = packed
    return CheckedStroke(id, _array(values, count), pointer)


def points_of(stroke: Stroke) -> Points:
    """Shape (n, 2) to (n, 6)."""
    points = stroke.points
    return points if isinstance(points, np.ndarray) else _array(_values(points), len(points))


def _values(points: list[Point]) -> bytes:
    """`np.array` is slower, since it looks for a shape that is known."""
    return struct.pack(f"{len(points) * len(points[0])}d", *chain.from_iterable(points))


def _array(values: bytes, count: int) -> Points:
    return np.ndarray((count, len(values) // (8 * count)), float, bytearray(values))
