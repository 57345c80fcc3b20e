"""Rubine's and Long's features, a109 to a130, and the thesis's own two."""

import numpy as np

from recognition.ink.plane import length, turns
from recognition.symbols.features.stroke import SMALLEST, JoinedStroke, ratio

GENTLE_TURN = np.radians(19)


def gesture_features(stroke: JoinedStroke, corners: list[int]) -> dict[str, float]:
    """The features of the path as a gesture, by name. `corners` are positions in it."""
    path, total, turning = stroke.path, length(stroke.path), turns(stroke.path)
    bends, chord = np.abs(turning), path[-1] - path[0]
    start, box_angle = np.angle(path[2] - path[0]), np.arctan2(stroke.height, stroke.width)
    aspect = abs(np.pi / 4 - box_angle)
    return {
        "start_cosine": np.cos(start),
        "start_sine": np.sin(start),
        "box_diagonal": stroke.diagonal,
        "box_angle": box_angle,
        "endpoint_distance": abs(chord),
        "endpoint_cosine": ratio(chord.real, abs(chord)),
        "endpoint_sine": ratio(chord.imag, abs(chord)),
        "path_length": total,
        "turning": turning.sum(),
        "turning_absolute": bends.sum(),
        "turning_squared": turning @ turning,
        "aspect": aspect,
        "curviness": bends[bends < GENTLE_TURN].sum(),
        "turning_over_length": ratio(turning.sum(), total),
        "length_over_endpoints": ratio(total, max(abs(chord), 1)),
        "length_over_diagonal": ratio(total, stroke.diagonal),
        "openness": ratio(abs(chord), stroke.diagonal),
        "box_area": stroke.area,
        "log_box_area": np.log(stroke.area),
        "turning_over_absolute": ratio(turning.sum(), bends.sum()),
        "log_length": np.log(max(total, SMALLEST)),
        "log_aspect": np.log(max(aspect, SMALLEST)),
        "corner_count": len(corners) - 2,
        "length_over_box_area": total / stroke.area,
    }
