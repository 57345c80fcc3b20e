"""Finds the echelon that stands on a line or an outline, among its dashes, its ticks and the letters of its name."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from recognition.coa.catalogue import ECHELONS
from recognition.coa.reading.marks import dot_cost, looped_cross_cost, ramp
from recognition.coa.reading.sketch import SymbolSketch
from recognition.ink.plane import TINY, Path, inside, length
from recognition.shapes.ink.cloud import gaps_to
from recognition.shapes.ink.joining import clusters
from recognition.shapes.ink.strokes import angle_between

SMALLEST_MARK, LARGEST_MARK = 0.04, 0.24
SPECK = 0.014
FURTHEST_MARK = 2.0
"""From its course, in sizes of the mark."""
WORTH = {"dot": 4.0, "bar": 3.0, "cross": 6.0}
"""What a well made mark would cost if it were taken for anything else."""
PITCHES = {"dot": 2.2, "bar": 1.0, "cross": 1.5}
"""The most that marks in a row stand apart, in their sizes."""
MOST_MARKS = 16
LABELS = {(echelon.mark, echelon.repeats): label for label, echelon in ECHELONS.items()}
TICK_OVERSHOOT = 0.12
"""The share of a tick that may lie inside its outline by accident."""
LONE_BAR = 1.5
"""Any one of many ticks may slip further, so a single bar among them is worth this much less."""
END_ZONE, AT_END = 0.12, 7.0


class EchelonMark(NamedTuple):
    """Strokes that may be one dot, bar or cross, and the cost of taking them for it."""

    strokes: tuple[int, ...]
    centre: complex
    size: float
    cost: float


class MarkRow(NamedTuple):
    """`merit` is what its marks are worth, less their `cost`. A row that `runs_on` has more marks than any echelon."""

    merit: float
    cost: float
    strokes: list[int]
    centre: complex
    size: float
    runs_on: bool = False


def find_echelons(
    sketch: SymbolSketch, course: Path, loose: Collection[int], is_ticked: bool = False
) -> dict[str, MarkRow]:
    """The best row of marks for each echelon that has one.

    One arm of a cross need not be `loose`, as it may pass for a dash. On an outline that `is_ticked`, a bar must reach
    inside to be a mark.
    """
    small = [stroke for stroke, size in sketch.sizes.items() if size < LARGEST_MARK]
    centres, sizes = np.array([sketch.centres[i] for i in small], complex), np.array([sketch.sizes[i] for i in small])
    gaps = gaps_to(centres, course)
    near = [small[i] for i in np.flatnonzero(gaps < FURTHEST_MARK * sizes.clip(SMALLEST_MARK))]
    free = [stroke for stroke in near if stroke in loose]
    if not free:
        return {}
    found = {
        "dot": _dots(sketch, free),
        "bar": _bars(sketch, free, course, is_ticked),
        "cross": _crosses(sketch, near, free, course),
    }
    rows: dict[str, MarkRow] = {}
    for kind, marks in found.items():
        for count, row in _rows(kind, sorted(marks, key=lambda mark: mark.cost)[:MOST_MARKS], course):
            label = LABELS[kind, count]
            if label not in rows or row.merit > rows[label].merit:
                rows[label] = row
    if is_ticked and (lone := rows.get("CO")):
        rows["CO"] = lone._replace(merit=lone.merit - LONE_BAR)
    return rows


def _misplacement(centre: complex, size: float, course: Path) -> float:
    """The cost of standing off the course, or at an end of an open one, where words and arrowheads are."""
    at_end = (
        abs(course[0] - course[-1]) > 2 * END_ZONE
        and min(abs(course.item(0) - centre), abs(course.item(-1) - centre)) < END_ZONE
    )
    return float(4 * max(np.abs(course - centre).min() / size - 0.6, 0) + AT_END * at_end)


def _rows(kind: str, marks: list[EchelonMark], course: Path) -> Iterator[tuple[int, MarkRow]]:
    """Each mark alone, and with one more at a time of those that stand nearest to it and are like it."""
    for seed in (mark for mark in marks if mark.cost < WORTH[kind] + 2):
        row, own, size, way = [seed], seed.cost, max(seed.size, SMALLEST_MARK), _way(course, seed.centre)
        while True:
            strokes = [stroke for mark in row for stroke in mark.strokes]
            centre = sum(mark.centre for mark in row) / len(row)
            cost = own + _misplacement(centre, size, course) * len(row) ** 0.7
            near = [
                mark for mark in marks if abs(mark.centre - centre) < 4 * size and set(mark.strokes).isdisjoint(strokes)
            ]
            joinings = ((_joining_cost(kind, row, mark, way), mark) for mark in near)
            extra, mark = min(joinings, key=lambda pair: pair[0], default=(np.inf, seed))
            is_full = (kind, len(row) + 1) not in LABELS
            runs_on = is_full and extra < WORTH[kind] / 2
            yield len(row), MarkRow(WORTH[kind] * len(row) - cost, cost, strokes, centre, size, runs_on)
            if is_full or not near:
                break
            row, own = [*row, mark], own + extra


def _joining_cost(kind: str, row: list[EchelonMark], mark: EchelonMark, way: complex) -> float:
    """Marks in a row are alike and close, and the row is level or runs along the course."""
    step = min((mark.centre - other.centre for other in row), key=abs)
    floor = SMALLEST_MARK * (kind == "dot") + TINY
    small, large = sorted(max(each.size, floor) for each in (row[0], mark))
    pitch, slope = abs(step) / large, min(angle_between(step, 1), angle_between(step, way))
    unequal = ramp(large / small, 1.35, 2.4) + 1.5 * (kind == "dot" and (row[0].size < SPECK) != (mark.size < SPECK))
    return mark.cost + 6 * max(pitch / PITCHES[kind] - 1, 0) + unequal + ramp(pitch, 0.15, 0) + ramp(slope, 25, 60)


def _dots(sketch: SymbolSketch, strokes: list[int]) -> Iterator[EchelonMark]:
    """A tap, or a small ring or scribble, or one on the other."""
    strokes = [i for i in strokes if sketch.sizes[i] < 2 * SPECK or not _is_straight(sketch.paths[i])]
    centres, sizes = np.array([sketch.centres[i] for i in strokes]), np.array([sketch.sizes[i] for i in strokes])
    for group in clusters(np.abs(centres[:, None] - centres) < 0.35 * np.maximum.outer(sizes, sizes) + TINY):
        paths, size = [sketch.paths[strokes[i]] for i in group], sizes[group].max()
        cost = min(ramp(size, SPECK, 2.2 * SPECK), dot_cost(paths)) + ramp(size, 0.07, 0.15)
        yield EchelonMark(tuple(strokes[i] for i in group), centres[group].mean(), size, cost)


def _is_straight(path: Path) -> bool:
    return length(path) < 1.6 * abs(path[-1] - path[0])


def _way(course: Path, spot: complex) -> complex:
    nearest = int(np.abs(course - spot).argmin())
    return course[min(nearest + 6, len(course) - 1)] - course[max(nearest - 6, 0)]


def _bars(sketch: SymbolSketch, strokes: list[int], course: Path, is_ticked: bool) -> Iterator[EchelonMark]:
    """A bar stands upright, or square to the course."""
    for stroke in (each for each in strokes if _is_straight(sketch.paths[each])):
        path, centre, size = sketch.paths[stroke], sketch.centres[stroke], sketch.sizes[stroke]
        chord = path[-1] - path[0]
        lean = min(angle_between(chord, 1j), angle_between(chord, 1j * _way(course, centre)) + 3)
        cost = ramp(lean, 15, 45) + ramp(size, 2 * SPECK, 0.5 * SPECK) + ramp(length(path) / abs(chord), 1.25, 2.2)
        cost += ramp(size, 0.17, 0.3)
        if is_ticked:
            cost += 0.8 * ramp(_depth(path, course) / size, 0.42, TICK_OVERSHOOT)
        yield EchelonMark((stroke,), centre, size, cost)


def _depth(path: Path, outline: Path) -> float:
    """How far the stroke reaches inside the outline."""
    ends = path[[0, -1]]
    return float((np.abs(ends[:, None] - outline).min(axis=1) * np.where(inside(ends, outline), 1, -1)).max())


def _crosses(sketch: SymbolSketch, strokes: list[int], loose: list[int], course: Path) -> Iterator[EchelonMark]:
    """Two strokes that cross near their middles, upright or turned with the course, or one that loops."""
    straight = [stroke for stroke in strokes if _is_straight(sketch.paths[stroke])]
    for stroke in set(loose).difference(straight):
        size = sketch.sizes[stroke]
        cost = 1 + 2 * looped_cross_cost(sketch.paths[stroke]) + ramp(size, 2.5 * SPECK, SPECK)
        yield EchelonMark((stroke,), sketch.centres[stroke], size, cost)
    for pair in combinations(straight, 2):
        centres, (small, large) = [sketch.centres[i] for i in pair], sorted(sketch.sizes[i] for i in pair)
        if abs(centres[0] - centres[1]) < 0.4 * small and large < 2 * small and not set(pair).isdisjoint(loose):
            first, second = (sketch.paths[i][-1] - sketch.paths[i][0] for i in pair)
            centre = sum(centres) / 2
            lean = min(
                max(abs(angle_between(chord, axis) - 42) for chord in (first, second)) + extra
                for axis, extra in ((1j, 0), (1j * _way(course, centre), 4))
            )
            cost = ramp(lean, 18, 38) + ramp(angle_between(first, second), 45, 15) + ramp(large / small, 1.4, 2.4)
            yield EchelonMark(pair, centre, large, cost + ramp(abs(centres[0] - centres[1]) / small, 0.22, 0.5))
