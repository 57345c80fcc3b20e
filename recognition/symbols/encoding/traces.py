"""Sketches as evenly spaced points in padded arrays, so that many can be distorted and drawn at once."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recognition.ink.plane import box, divisor, evenly, length, to_path
from recognition.ink.sample import Ink
from recognition.shapes.ink.strokes import spans

Floats = NDArray[np.float32]
Plane = NDArray[np.complex64]

STEP = 1 / 24  # between points, as a share of the sketch's longer side
MAX_STEPS = 192  # longer ink gets a longer step
PADDING = -1

TURN = 0.11  # standard deviations of the distortions: radians, log ratios and shares of the longer side
STRETCH = 0.09
BEND = 0.028
BEND_WAVES = 3
BEND_FREQUENCY = 3.5
STROKE_SHIFT = 0.015


class Traces(NamedTuple):
    """One sketch a row: its points as x + iy within a unit box, and the stroke that each belongs to."""

    points: Plane
    strokes: NDArray[np.int32]

    @classmethod
    def of(cls, ink: Ink) -> Self:
        """One row. The points are the same whichever way and in whichever order the strokes were drawn."""
        points = to_path(np.concatenate([stroke[:, :2] for stroke in ink]))
        low, high = box(points)
        points = (points - (low / 2 + high / 2)) / divisor(max((high - low).real, (high - low).imag))
        strokes = [points[first:last] for first, last in spans(ink)]
        lengths = [*map(length, strokes)]
        step = max(STEP, sum(lengths) / MAX_STEPS)
        counts = [int(size / step + 0.5001) + 1 for size in lengths]
        parts = [evenly(path, n) if n > 1 else evenly(path, 3)[1:2] for path, n in zip(strokes, counts, strict=True)]
        numbers = np.repeat(np.arange(len(parts), dtype=np.int32), counts)
        return cls(np.concatenate(parts).astype(np.complex64)[None], numbers[None])

    @classmethod
    def stack(cls, singles: Sequence["Traces"]) -> Self:
        """Traces of one row each as one, padded to the longest."""
        shape = len(singles), max(single.points.shape[1] for single in singles)
        points, strokes = np.zeros(shape, np.complex64), np.full(shape, PADDING, np.int32)
        for row, single in enumerate(singles):
            points[row, : single.points.shape[1]] = single.points[0]
            strokes[row, : single.points.shape[1]] = single.strokes[0]
        return cls(points, strokes)

    def distorted(self, random: np.random.Generator, strength: float = 1.0) -> "Traces":
        """Each sketch as another hand might draw it: turned, stretched, bent, and its strokes a little out of place.

        Like the traces themselves, the result does not depend on stroke order or direction.
        """
        rows = len(self.points)

        def noise(deviation: float, columns: int = 1) -> Plane:
            return deviation * random.standard_normal((rows, 2 * columns), np.float32).view(np.complex64)

        def waves(where: Plane, height: float, frequency: float) -> Plane:
            phases = (where[:, None] * noise(frequency, BEND_WAVES)[..., None]).real
            phases = phases + random.uniform(0, 2 * np.pi, (rows, BEND_WAVES, 1)).astype(np.float32)
            return (noise(height, BEND_WAVES)[..., None] * np.sin(phases)).sum(axis=1)

        points = self.points + waves(self.points, strength * BEND, BEND_FREQUENCY)
        points += waves(self._stroke_centres(), strength * STROKE_SHIFT, 4 * BEND_FREQUENCY)
        points += noise(strength * STRETCH) * points.conj()
        return Traces(points * np.exp(1j * noise(strength * TURN).real), self.strokes)

    def _stroke_centres(self) -> Plane:
        """For every point, the mean of its stroke."""
        starts = np.ones(self.strokes.shape, bool)
        starts[:, 1:] = self.strokes[:, 1:] != self.strokes[:, :-1]
        firsts = np.flatnonzero(starts)
        counts = np.diff(firsts, append=starts.size)
        means = (np.add.reduceat(self.points.ravel(), firsts) / counts).astype(np.complex64)
        return means.repeat(counts).reshape(self.points.shape)
