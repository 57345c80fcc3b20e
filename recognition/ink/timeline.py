"""A sketch against time: what its replay plays, and its plots of pressure and tilt."""

from typing import NamedTuple

import numpy as np

from recognition.ink.sample import Ink, Points

TIME, PRESSURE, TILT_X, TILT_Y = 2, 3, 4, 5
STEP_MS = 15.0  # between points that have no times
LONGEST_PAUSE_MS = 2_000.0
PLOT_WIDTH = 1_000
PLOT_HEIGHT = 100


class Plot(NamedTuple):
    """`paths` holds SVG path data by the name of the series."""

    title: str
    low: float
    high: float
    paths: dict[str, str]


class Timeline:
    """Times run from 0 and never backwards. Long pauses between strokes are shortened."""

    def __init__(self, ink: Ink) -> None:
        self.strokes = [stroke for stroke in ink if len(stroke)]
        stamps = [stroke[:, TIME] for stroke in self.strokes if stroke.shape[1] > TIME]
        self.timed = bool(stamps) and len(stamps) == len(self.strokes) and bool(np.ptp(np.concatenate(stamps)))
        if not self.timed:
            stamps = [np.arange(len(stroke), dtype=np.float64) * STEP_MS for stroke in self.strokes]
        self.times: list[Points] = []
        self.duration = 0.0
        for number, own in enumerate(stamps):
            pause = np.clip(own[0] - stamps[number - 1][-1], 0, LONGEST_PAUSE_MS) if number else 0
            self.times.append(self.duration + pause + np.maximum.accumulate(own - own[0]))
            self.duration = float(self.times[-1][-1])

    def replay(self) -> list[list[list[float]]]:
        """Each point as x, y, time and, if it was recorded, pressure from 0 to 1."""
        _, hardest = self._range([PRESSURE], 0, 1)
        return [
            np.column_stack((stroke[:, :TIME], times, stroke[:, PRESSURE:TILT_X] / hardest)).tolist()
            for stroke, times in zip(self.strokes, self.times, strict=True)
        ]

    def plots(self) -> list[Plot]:
        """A plot of something that was not recorded has no paths."""
        return [
            self._plot("Pressure", {"pressure": PRESSURE}, 0, 1),
            self._plot("Tilt in degrees", {"x": TILT_X, "y": TILT_Y}, -90, 90),
        ]

    def _plot(self, title: str, columns: dict[str, int], low: float, high: float) -> Plot:
        low, high = self._range(list(columns.values()), low, high)
        paths = {name: self._path(column, low, high) for name, column in columns.items()}
        return Plot(title, low, high, {name: path for name, path in paths.items() if path})

    def _range(self, columns: list[int], low: float, high: float) -> tuple[float, float]:
        """The usual range, widened for a device with units of its own."""
        values = np.concatenate([[low, high], *(s[:, c] for s in self.strokes for c in columns if c < s.shape[1])])
        return float(values.min()), float(values.max())

    def _path(self, column: int, low: float, high: float) -> str:
        parts = []
        for stroke, times in zip(self.strokes, self.times, strict=True):
            if column < stroke.shape[1]:
                across = times / (self.duration or 1) * PLOT_WIDTH
                down = (high - stroke[:, column]) / (high - low) * PLOT_HEIGHT
                points = [f"{x:.1f},{y:.1f}" for x, y in zip(across, down, strict=True)]
                parts.append("M" + " ".join([points[0], *points]))
        return "".join(parts)
