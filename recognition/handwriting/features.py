"""What the network sees of a character: a small picture of its directions, and the path of the pen."""

from itertools import accumulate
from math import exp, sqrt

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.ink.plane import Path, box, divisor, evenly, length, norm, to_path
from recognition.ink.sample import Ink

Floats = NDArray[np.float32]

TRACE_POINTS = 48
MAX_STROKES = 12
GRID = 16
MAP_PLANES = 8
PATH_CHANNELS = 8

_REACH = 2.3  # half the picture's side, in standard deviations of the ink
_BLUR = 0.75  # in cells
_TINY = 1e-6


def trace(ink: Ink) -> Floats:
    """The ink as evenly spaced rows of x, y and 1 where the pen stays down to the next row, shape (48, 3).

    It fits the unit square whatever its size was. Of more than MAX_STROKES strokes the longest are kept.
    """
    if len(ink) > MAX_STROKES:
        longest = sorted(range(len(ink)), key=lambda i: -length(to_path(ink[i])))[:MAX_STROKES]
        ink = [ink[i] for i in sorted(longest)]
    return traces_of(*strung(ink), np.ones((1, len(ink)), bool))[0]


def strung(ink: Ink) -> tuple[Path, NDArray[np.intp]]:
    """The points of n strokes in one path, and where each starts and the last stops, shape (n + 1,)."""
    starts = np.array([0, *accumulate(map(len, ink))])
    return np.concatenate([stroke[:, :2] for stroke in ink], dtype=float).ravel().view(complex), starts


@compiled
def traces_of(points: Path, starts: NDArray[np.intp], members: NDArray[np.bool_]) -> Floats:
    """The `trace` of each group of some `strung` strokes. `members` has shape (groups, strokes)."""
    traces = np.ones((len(members), TRACE_POINTS, 3), np.float32)
    for group, inside in enumerate(members):
        _trace(points, starts, [stroke for stroke in range(len(inside)) if inside[stroke]], traces[group])
    return traces


@compiled
def _trace(points: Path, starts: NDArray[np.intp], strokes: list[int], rows: Floats) -> None:
    count, total = len(strokes), 0.0
    for which in strokes:
        total += length(points[starts[which] : starts[which + 1]])
    even, start, covered = np.empty(TRACE_POINTS, np.complex128), 0, 0.0
    for index, which in enumerate(strokes):
        stroke = points[starts[which] : starts[which + 1]]
        covered += length(stroke)
        end = 2 * index + 2 + round((TRACE_POINTS - 2 * count) * (covered / total if total else (index + 1) / count))
        for row, point in enumerate(evenly(stroke, end - start)):
            even[start + row] = point
        rows[end - 1, 2], start = 0, end
    low, high = box(even)
    side = divisor(max((high - low).real, (high - low).imag))
    for row in range(TRACE_POINTS):
        rows[row, 0], rows[row, 1] = (even[row] - low).real / side, (even[row] - low).imag / side


@compiled
def features(traces: Floats) -> tuple[Floats, Floats]:
    """Pictures, shape (n, 16, 16, 8), and paths, shape (n, 1, 48, 8), of traces of shape (n, 48, 3).

    The planes are four orientations, which ignore the order and direction of strokes, the pen's signed motion in
    x and y, and where strokes start and end.
    """
    pictures = np.zeros((len(traces), GRID, GRID * MAP_PLANES), np.float32)
    paths = np.empty((len(traces), 1, TRACE_POINTS, PATH_CHANNELS), np.float32)
    spread, across, downwards = np.empty(GRID * MAP_PLANES, np.float32), np.empty(GRID), np.empty(GRID)
    for index in range(len(traces)):
        points, aspect = _normalised(traces[index])
        before = 0j
        for row in range(TRACE_POINTS):
            point, down = points[row], float(traces[index, row, 2])
            step = points[min(row + 1, TRACE_POINTS - 1)] - point
            ink, way = (norm(step) + _TINY) * down, step * (1 / (norm(step) + _TINY))
            twice, turn, middle = way * way * ink, way * before.conjugate(), point + step * (down / 2)
            orientations = max(twice.real, 0.0), max(-twice.real, 0.0), max(twice.imag, 0.0), max(-twice.imag, 0.0)
            ends = (1.0 - traces[index, row - 1, 2]) / 2, (1 - down) / 2
            planes = orientations + (way.real * ink, way.imag * ink) + ends  # noqa: RUF005  Numba unpacks no tuple.
            _splat(middle.real, across)
            _splat(middle.imag, downwards)
            for column in range(GRID):
                for plane, value in enumerate(planes):
                    spread[column * MAP_PLANES + plane] = 2 * across[column] * value
            for line in range(GRID):
                weight, cells = np.float32(downwards[line]), pictures[index, line]
                for cell in range(len(cells) if weight else 0):
                    cells[cell] += weight * spread[cell]
            channels = point.real, point.imag, way.real, way.imag, 1 - down, 1 - turn.real, turn.imag, aspect
            for channel, value in enumerate(channels):
                paths[index, 0, row, channel] = value
            before = way
    return pictures.reshape((len(traces), GRID, GRID, MAP_PLANES)), paths


@compiled
def _normalised(rows: Floats) -> tuple[Path, float]:
    """Centres and scales by the ink's moments, which a stray dot does not move. The thin side is half widened."""
    points = np.empty(TRACE_POINTS, np.complex128)
    total, centre, squares = 0.0, 0j, 0j
    for row in range(TRACE_POINTS - 1, -1, -1):
        points[row] = complex(rows[row, 0], rows[row, 1])
        step = points[min(row + 1, TRACE_POINTS - 1)] - points[row]
        mass, middle = norm(step) * rows[row, 2] + _TINY, points[row] + step * 0.5
        total, centre = total + mass, centre + mass * middle
        squares += mass * complex(middle.real**2, middle.imag**2)
    centre, squares = centre * (1 / total), squares * (1 / total)
    wide = sqrt(max(squares.real - centre.real**2, 0)) + _TINY
    tall = sqrt(max(squares.imag - centre.imag**2, 0)) + _TINY
    across, down = 0.65 * wide + 0.35 * max(wide, tall), 0.65 * tall + 0.35 * max(wide, tall)
    for row in range(TRACE_POINTS):
        point = points[row] - centre
        points[row] = complex(min(max(point.real / across, -4), 4), min(max(point.imag / down, -4), 4))
    return points, 2 * (wide - tall) / (wide + tall)


@compiled
def _splat(value: float, shares: NDArray[np.float64]) -> None:
    """Fills in a coordinate's share in each row or column of the picture. Each follows from the one before."""
    offset = (min(max(value, -_REACH), _REACH) + _REACH) * ((GRID - 1) / (2 * _REACH) / _BLUR)
    share, ratio = exp(-0.5 * offset * offset), exp((offset - 0.5 / _BLUR) / _BLUR)
    for cell in range(GRID):
        shares[cell] = share if abs(offset - cell / _BLUR) < 5 else 0.0
        share, ratio = share * ratio, ratio * exp(-1 / _BLUR**2)
