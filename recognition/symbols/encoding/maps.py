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
        return cls(*_marks(np.ascontiguousarray(traces.points, np.complex64), traces.strokes))

    def maps(self, side: int) -> Floats:
        """Shape (sketches, side, side, PLANES). Stroke order and direction leave no trace in them."""
        axial = self.tangents**2 * (side / (4 * REACH * BLUR) / (np.abs(self.tangents) + TINY))
        weights = np.stack((axial.real, axial.imag, -axial.real, -axial.imag, self.ends), axis=-1)
        return self.spread(np.maximum(weights, 0), side)

    def spread(self, weights: Floats, side: int) -> Floats:
        """Blur the points' weights (sketches, points, planes) onto a grid, and take square roots."""
        return _spread(np.ascontiguousarray(self.places, np.complex64), np.ascontiguousarray(weights, np.float32), side)


@compiled
def _marks(points: Plane, strokes: np.ndarray) -> tuple[Plane, Plane, Floats]:
    places, tangents = np.empty(points.shape, np.complex64), np.zeros(points.shape, np.complex64)
    ends, masses = np.empty(points.shape, np.float32), np.empty(points.shape[1])
    for row in range(len(points)):
        mass, centre, across, down = 0.0, 0j, 0.0, 0.0
        for i in range(len(masses)):
            is_ink = strokes[row, i] != PADDING
            before = i - (is_ink and i > 0 and strokes[row, i - 1] == strokes[row, i])
            after = i + (is_ink and i + 1 < len(masses) and strokes[row, i + 1] == strokes[row, i])
            tangent, ends[row, i] = complex(points[row, after] - points[row, before]) * 0.5, 2 * is_ink + before - after
            tangents[row, i], masses[i] = tangent, sqrt(tangent.real**2 + tangent.imag**2) + END_MASS * ends[row, i]
            mass, centre = mass + masses[i], centre + masses[i] * points[row, i]
        centre *= 1 / mass
        for i in range(len(masses)):
            across += masses[i] / mass * (points[row, i].real - centre.real) ** 2
            down += masses[i] / mass * (points[row, i].imag - centre.imag) ** 2
        total = across + down + TINY
        # Each axis goes half way to filling the map: proportions still show, but count for less.
        wide = ((across + THINNEST * total) * total / 2) ** -0.25
        tall = ((down + THINNEST * total) * total / 2) ** -0.25
        for i in range(len(masses)):
            place, way = points[row, i] - centre, tangents[row, i]
            places[row, i] = complex(place.real * wide, place.imag * tall)
            tangents[row, i] = complex(way.real * wide, way.imag * tall)
    return places, tangents, ends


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
