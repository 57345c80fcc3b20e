"""All features of a sketch, numbered as in the thesis. docs/reference/features.md defines each."""

from collections.abc import Iterable

import numpy as np

from recognition.ink.sample import Ink
from recognition.shapes.ink.corners import find_corners
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.features.gesture import gesture_features
from recognition.symbols.features.hull import hull_features
from recognition.symbols.features.paulson import paulson_features
from recognition.symbols.features.pen import pen_features
from recognition.symbols.features.stroke import JoinedStroke
from recognition.symbols.features.zernike import zernike_features

LARGEST = 1e15  # squares of the features stay within single precision


def measure(ink: Ink) -> dict[str, float]:
    """Every feature by name, a0 first.

    >>> measure([np.array([[0.0, 0.0], [3.0, 0.0], [3.0, 3.0]])])["corner_count"]
    1.0
    """
    stroke = JoinedStroke.of(ink)
    corners = find_corners(stroke.path)
    features = {
        **paulson_features(stroke, corners),
        **hull_features(stroke),
        **zernike_features(stroke),
        **gesture_features(stroke, corners),
        **pen_features(stroke),
    }
    return {name: min(max(float(value), -LARGEST), LARGEST) for name, value in features.items()}


def feature_table(inks: Iterable[Ink]) -> Floats:
    """Shape (sketches, len(NAMES))."""
    return np.array([np.fromiter(measure(ink).values(), np.float32) for ink in inks])


NAMES = tuple(measure([np.array([[0.0, 0.0], [1.0, 1.0]])]))
