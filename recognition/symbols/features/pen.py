"""The thesis's future work, a133 to a146: speed, pressure, tilt and entropy. A channel that is absent gives zeros."""

import numpy as np

from recognition.ink.geometry import arc_lengths
from recognition.ink.plane import turns
from recognition.ink.sample import Points
from recognition.symbols.features.stroke import JoinedStroke, ratio

TIME, PRESSURE, TILT_X, TILT_Y = 2, 3, 4, 5
TURN_SYMBOLS = 6
COMPASS_POINTS = 8


def pen_features(stroke: JoinedStroke) -> dict[str, float]:
    """The features of the strokes as the pen made them, by name."""
    seconds, speeds = _timing(stroke)
    pressure, tilt_x, tilt_y = (_channel(stroke, column) for column in (PRESSURE, TILT_X, TILT_Y))
    early, late = np.array_split(np.repeat(pressure, 2), 2)
    bends = np.abs(turns(stroke.path)) / np.pi * TURN_SYMBOLS
    headings = np.angle(np.diff(stroke.path)) / (2 * np.pi) * COMPASS_POINTS
    return {
        "pen_down_seconds": seconds,
        "speed_mean": speeds.mean(),
        "speed_max": speeds.max(),
        "speed_variation": ratio(speeds.std(), speeds.mean()),
        "slow_share": np.mean(speeds < speeds.mean() / 2),
        "pressure_mean": pressure.mean(),
        "pressure_deviation": pressure.std(),
        "pressure_max": pressure.max(),
        "pressure_trend": late.mean() - early.mean(),
        "tilt_x_mean": tilt_x.mean(),
        "tilt_y_mean": tilt_y.mean(),
        "tilt_deviation": np.hypot(tilt_x.std(), tilt_y.std()),
        "turn_entropy": _entropy(np.minimum(bends // 1, TURN_SYMBOLS - 1)),
        "direction_entropy": _entropy(headings.round() % COMPASS_POINTS),
    }


def _channel(stroke: JoinedStroke, column: int) -> Points:
    return np.concatenate([part[:, column] for part in stroke.ink if part.shape[1] > column] or [np.zeros(1)])


def _timing(stroke: JoinedStroke) -> tuple[float, Points]:
    """Seconds with the pen down, and its speeds between the points at which the clock advances."""
    seconds, speeds = 0.0, [np.zeros(0)]
    for part in stroke.ink:
        if part.shape[1] > TIME:
            times, firsts = np.unique(np.maximum.accumulate(part[:, TIME]).round(3) / 1000, return_index=True)
            seconds += times[-1] - times[0]
            speeds.append(np.diff(arc_lengths(part)[firsts]) / np.diff(times))
    return seconds, np.concatenate(speeds) if seconds else np.zeros(1)


def _entropy(symbols: Points) -> float:
    shares = np.unique(symbols, return_counts=True)[1] / len(symbols)
    return float(-shares @ np.log2(shares))
