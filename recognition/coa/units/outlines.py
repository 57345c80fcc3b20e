"""Searches ink for a frame's outline, between the rulings that ink makes in the directions of the frame's sides."""

from cmath import phase
from math import cos, log, sin, sqrt
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.align import lay, saturate
from recognition.coa.alignment.nearest import LANES, X, least_square
from recognition.coa.alignment.target import Affine, Target, affine_through
from recognition.coa.alignment.templates import POINTS, Template
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, norm, unit

OFFSETS = np.linspace(-0.56, 0.56, 141)
RULING = np.exp(-0.5 * (np.arange(-6, 7) / 1.75) ** 2)
"""How ink counts towards the offsets beside its own."""
SMALLEST_SIDE = 0.12
LEAST_SINE = 0.6
MOST_ABSENT, ABSENCE_PRICE = 0.48, 1.3
BANDS, REACH = 64, 0.08
"""Ink is sorted into upright bands, and a point of an outline looks only in those within REACH."""
STRETCH = 5
"""So many points of an outline in a row are more than the gap between two dashes."""
ODD_PROPORTIONS = 0.6
ODD_SLANT = 0.2


class Search(NamedTuple):
    """How to look for one kind of frame."""

    pull: float
    """Ink within this distance of a side's direction, in grain, may turn that side."""
    sharpness: float = 3.0
    """Multiplies the squared distances from the outline to the ink."""
    faintest: float = 0.2
    """The least ink on a ruling, as a share of the most on any, and of a fifth of the sketch."""
    outermost: int = 3
    """So many rulings from each edge of the ink may be a side."""
    bulk: float = 1.0
    """How large the frame counts beside another that the same ink may be."""


def best_outline(
    ink: Target, template: Template, corners: Path, search: Search, least: float
) -> tuple[float, Affine] | None:
    """The merit and the placement of the best outline, if it has more merit than `least`.

    `corners` are those of the parallelogram around the `template`, clockwise.
    """
    a, b, c = corners[:3].tolist()
    (first, tops), (second, sides) = (_rulings(ink, unit(side), search) for side in (b - a, c - b))
    if not len(tops) or not len(sides) or (second / first).imag < LEAST_SINE:
        return None
    merit, affine, absent = _best(
        template.table, corners, first, tops, second, sides, ink.columns, search.sharpness, search.bulk, least
    )
    return (merit, affine) if absent < MOST_ABSENT else None


@compiled
def oddness(affine: Affine) -> float:
    """The cost of a frame's proportions and slant."""
    across, down = affine[1] + affine[2], affine[1] - affine[2]
    slant = max(abs(phase(across)), abs(phase(down)))
    return 20 * max(abs(log(norm(across) / norm(down))) - ODD_PROPORTIONS, 0.0) + 30 * max(slant - ODD_SLANT, 0.0)


def _rulings(ink: Target, way: complex, search: Search) -> tuple[complex, np.ndarray]:
    """The direction near `way` that ink follows, and offsets across it at which two sides may lie, shape (n, 2)."""
    way, peaks = _ruled(ink.points, ink.grain, way, ink.step, search.pull, search.faintest)
    return way, _sides(peaks, search.outermost)


@compiled
def _ruled(
    points: Path, grains: Path, way: complex, step: float, pull: float, faintest: float
) -> tuple[complex, np.ndarray]:
    grain = way * way
    for width in (pull, 0.6 * pull):
        if pull:
            grain = _lean(grains, grain, width) + 0.5 * grain
            grain = grain * (1 / norm(grain))
    turn = 0.5 * phase(grain * (way * way).conjugate())
    way = way * complex(cos(turn), sin(turn))
    return way, _peaks(points, grains, way, step, faintest)


@compiled
def _sides(peaks: np.ndarray, outermost: int) -> np.ndarray:
    """Pairs of offsets, each among the `outermost` peaks on its side, or among the longest."""
    is_long, pairs, count = np.empty(len(peaks), np.bool_), np.empty((len(peaks) ** 2, 2)), 0
    for i in range(len(peaks)):
        longer = 0
        for j in range(len(peaks)):
            longer += peaks[j, 1] > peaks[i, 1] or (peaks[j, 1] == peaks[i, 1] and j < i)
        # The marks beside a frame make rulings of their own, which may crowd its side out of the outermost.
        is_long[i] = longer <= outermost
    for i in range(len(peaks)):
        for j in range(len(peaks) if i < outermost or (is_long[i] and peaks[i, 0] < 0) else 0):
            is_high = j >= len(peaks) - outermost or (is_long[j] and peaks[j, 0] >= 0)
            if is_high and peaks[j, 0] - peaks[i, 0] > SMALLEST_SIDE:
                pairs[count, 0], pairs[count, 1], count = peaks[i, 0], peaks[j, 0], count + 1
    return pairs[:count]


@compiled
def _vote(grain: complex, wanted: complex, width: float) -> float:
    """About exp(-(distance / width) ** 4), by a formula that can be vectorised."""
    apart = (((grain.real - wanted.real) ** 2 + (grain.imag - wanted.imag) ** 2) / width**2) ** 2
    part = apart / 16
    return (1 - part * (1 - part / 2 * (1 - part / 3 * (1 - part / 4)))) ** 16 if apart < 12 else 0.0


@compiled
def _lean(grains: Path, wanted: complex, width: float) -> complex:
    x, y = 0.0, 0.0
    for j in range(len(grains)):
        vote = _vote(grains[j], wanted, width)
        x, y = x + vote * grains[j].real, y + vote * grains[j].imag
    return complex(x, y)


@compiled
def _peaks(points: Path, grains: Path, way: complex, step: float, faintest: float) -> np.ndarray:
    """The offsets across `way` at which much ink runs along it, each with that ink's length, shape (n, 2)."""
    lengths, peaks, most, count = np.zeros(len(OFFSETS)), np.empty((len(OFFSETS), 2)), 0.0, 0
    for j in range(len(points)):
        vote = _vote(grains[j], way * way, 0.65) * step
        first = round(((points[j] * way.conjugate()).imag - OFFSETS[0]) / (OFFSETS[1] - OFFSETS[0])) - len(RULING) // 2
        for slot in range(max(first, 0), min(first + len(RULING), len(OFFSETS)) if vote else 0):
            lengths[slot] += vote * RULING[slot - first]
    for slot in range(len(OFFSETS)):
        most = max(most, lengths[slot])
    for slot in range(1, len(OFFSETS) - 1):
        if lengths[slot - 1] < lengths[slot] >= lengths[slot + 1] and lengths[slot] > faintest * max(most, 0.2):
            peaks[count, 0], peaks[count, 1] = OFFSETS[slot], lengths[slot]
            count += 1
    return peaks[:count]


@compiled
def _best(
    table: np.ndarray,
    corners: Path,
    first: complex,
    across_first: np.ndarray,
    second: complex,
    across_second: np.ndarray,
    columns: np.ndarray,
    sharpness: float,
    bulk: float,
    least: float,
) -> tuple[float, Affine, float]:
    """The merit, the placement and the absent share of the best parallelogram between the rulings."""
    best, placed, absent, scale = least, (0j, 0j, 0j), 1.0, 1 / (second * first.conjugate()).imag
    ordered, firsts = _in_bands(columns)
    for i in range(len(across_first)):
        for j in range(len(across_second)):
            top, bottom = across_first[i, 0] * second * scale, across_first[i, 1] * second * scale
            right, left = across_second[j, 0] * first * scale, across_second[j, 1] * first * scale
            affine = affine_through(corners, top - left, top - right, bottom - right)
            size = bulk * sqrt(max(norm(affine[1]) ** 2 - norm(affine[2]) ** 2, TINY)) - 0.03 * oddness(affine)
            if size > best:
                share, longest = _absence(table, affine, ordered, firsts, sharpness, (size - best) / ABSENCE_PRICE)
                merit = size - ABSENCE_PRICE * share - 0.25 * longest**2
                if merit > best:
                    best, placed, absent = merit, affine, share
    return best, placed, absent


@compiled
def _band(x: float) -> int:
    return int(min(max((x + 0.5) * BANDS, 0.0), BANDS - 1.0)) if x == x else BANDS - 1


@compiled
def _in_bands(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The columns from left to right, with LANES more of padding, and where each upright band of them starts."""
    ordered, firsts = np.empty((len(columns), columns.shape[1] + LANES), np.float32), np.zeros(BANDS + 2, np.intp)
    ordered[:] = np.nan
    for j in range(columns.shape[1]):
        firsts[_band(columns[X, j] / -2) + 2] += 1
    for band in range(BANDS):
        firsts[band + 2] += firsts[band + 1]
    for j in range(columns.shape[1]):
        band = _band(columns[X, j] / -2)
        for row in range(len(columns)):
            ordered[row, firsts[band + 1]] = columns[row, j]
        firsts[band + 1] += 1
    return ordered, firsts


@compiled
def _absence(
    table: np.ndarray, affine: Affine, ordered: np.ndarray, firsts: np.ndarray, sharpness: float, most: float
) -> tuple[float, float]:
    """The share of the outline that has no ink, and that of its barest STRETCH. It gives up beyond the `most`."""
    points, tangents, _ = lay(table, affine, np.intp(1))
    absent, share, longest, before, here = np.empty(POINTS), 0.0, 0.0, 0.0, 0.0
    for i in range(-1, POINTS + 1):
        point = points[i % POINTS]
        first, stop = firsts[_band(point.real - REACH)], firsts[_band(point.real + REACH) + 1]
        after = least_square(point, tangents[i % POINTS], ordered, first, stop)
        if i > 0:
            # Gaps between dashes are short. A side that overhangs the ink, to reach a mark outside, leaves a long one.
            absent[i - 1] = saturate(sharpness * min(here, max(before, after)))
            share += absent[i - 1] / POINTS
            if share > most:
                return share, 1.0
        before, here = here, after
    for i in range(POINTS):
        stretch = 0.0
        for k in range(STRETCH):
            stretch += absent[i - k] / STRETCH
        longest = max(longest, stretch)
    return share, longest
