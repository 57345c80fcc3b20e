"""Direction maps: where a sketch has ink of each orientation, and where its strokes end."""

from typing import NamedTuple, Self

import numpy as np

from recognition.ink.plane import TINY
from recognition.symbols.encoding.traces import PADDING, STEP, Floats, Plane, Traces

PLANES = 5  # horizontal, falling, vertical and rising ink; stroke ends
REACH = 2.3  # half a map's side, in standard deviations of the ink
BLUR = 0.7  # in cells
END_MASS = STEP  # gives dots a say in the centre and the scale
THINNEST = 0.03  # variance added to each axis, as a share of the total, so that a line stays a line


class Marks(NamedTuple):
    """Traces centred and scaled by their moments. Each field has shape (sketches, points)."""

    places: Plane
    tangents: Plane  # as long as the ink that the point stands for
    ends: Floats  # 1 at the end of a stroke, 2 at a dot

    @classmethod
    def of(cls, traces: Traces) -> Self:
        """The marks of each row of the traces."""
        joined = traces.joined()
        steps = (traces.points[:, 1:] - traces.points[:, :-1]) * joined / 2
        tangents = np.zeros_like(traces.points)
        tangents[:, 1:] = steps
        tangents[:, :-1] += steps
        ends = (traces.strokes != PADDING) * np.float32(2)
        ends[:, 1:] -= joined
        ends[:, :-1] -= joined

        mass = np.abs(tangents) + END_MASS * ends
        mass /= mass.sum(axis=1, keepdims=True)
        places = traces.points - (mass * traces.points).sum(axis=1, keepdims=True)
        across = (mass * places.real**2).sum(axis=1, keepdims=True)
        down = (mass * places.imag**2).sum(axis=1, keepdims=True)
        total = across + down + TINY
        # Each axis goes half way to filling the map: proportions still show, but count for less.
        wide, tall = (((variance + THINNEST * total) * total / 2) ** -0.25 for variance in (across, down))
        return cls(
            places.real * wide + 1j * (places.imag * tall), tangents.real * wide + 1j * (tangents.imag * tall), ends
        )

    def maps(self, side: int) -> Floats:
        """Shape (sketches, side, side, PLANES). Stroke order and direction leave no trace in them."""
        axial = self.tangents**2 * (side / (4 * REACH * BLUR) / (np.abs(self.tangents) + TINY))
        weights = np.stack((axial.real, axial.imag, -axial.real, -axial.imag, self.ends), axis=-1)
        return self.spread(np.maximum(weights, 0), side)

    def spread(self, weights: Floats, side: int) -> Floats:
        """Blur the points' weights (sketches, points, planes) onto a grid, and take square roots."""
        cells = np.arange(side, dtype=np.float32) - (side - 1) / 2

        def nearness(coordinates: Floats) -> Floats:
            offsets = (coordinates.clip(-REACH, REACH) * (side / 2 / REACH))[:, None] - cells[:, None]
            return np.exp(np.maximum(offsets**2 * (-0.5 / BLUR**2), -20))  # denormal numbers are slow

        rows, columns = nearness(self.places.imag), nearness(self.places.real)
        weighted = columns[:, :, None] * np.ascontiguousarray(weights.transpose(0, 2, 1))[:, None]
        flat = weighted.reshape(len(weights), -1, weights.shape[1])
        return np.sqrt(rows @ flat.transpose(0, 2, 1)).reshape(len(weights), side, side, -1)
