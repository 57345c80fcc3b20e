"""Direction maps: where a sketch has ink of each orientation, and where its strokes end."""

from math import exp, sqrt
from typing import NamedTuple, Self

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import TINY
from recognition.symbols.encoding.traces import PADDING, STEP, Floats, Plane, Traces

PLANES = 5  # horizontal, falling, vertical and rising ink; stroke ends
REACH = 2.3  # half a map's side, in standard deviations of the ink
BLUR = 0.7  # in cells
SPILL = 3  # cells beyond the two nearest that a point's blur reaches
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
        return _spread(np.ascontiguousarray(self.places, np.complex64), np.ascontiguousarray(weights, np.float32), side)


@compiled
def _spread(places: Plane, weights: Floats, side: int) -> Floats:
    count, points, planes = weights.shape
    grid, across = np.zeros((count, side, side * planes), np.float32), np.empty(side * planes, np.float32)
    for sketch in range(count):
        for point in range(points):
            x, y = _cell(places[sketch, point].real, side), _cell(places[sketch, point].imag, side)
            left, right = max(int(x) - SPILL, 0), min(int(x) + SPILL + 2, side)
            for column in range(left, right):
                nearness = _nearness(column - x)
                for plane in range(planes):
                    across[(column - left) * planes + plane] = nearness * weights[sketch, point, plane]
            for row in range(max(int(y) - SPILL, 0), min(int(y) + SPILL + 2, side)):
                nearness, cells = _nearness(row - y), grid[sketch, row, left * planes : right * planes]
                for i in range(len(cells)):
                    cells[i] += nearness * across[i]
    cells = grid.reshape(-1)
    for i in range(len(cells)):
        cells[i] = sqrt(cells[i])
    return grid.reshape(count, side, side, planes)


@compiled
def _cell(coordinate: float, side: int) -> float:
    return (min(max(coordinate, -REACH), REACH) / REACH + 1) * side / 2 - 0.5


@compiled
def _nearness(offset: float) -> np.float32:
    return np.float32(exp(np.float32(-0.5 * (offset / BLUR) ** 2)))
