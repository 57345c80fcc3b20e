"""Follows one side of an arrow's shaft from its head, along strokes and across the gaps between them."""

from cmath import phase
from dataclasses import dataclass
from functools import cached_property, partial
from math import cos

import numpy as np

from recognition.coa.alignment.target import Affine, apply
from recognition.coa.graphics.courses import roughness
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.tracing import smooth
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, distances, evenly, length, norm, spaced
from recognition.shapes.ink.cloud import gaps_to, nearest_points
from recognition.shapes.ink.corners import corner_indices

WIDEST_GAP = 0.13
TOUCHING = 0.03
SHORTEST_RAIL = 0.4
LARGE_STROKE = 0.22
SHARPEST_TURN = 1.9
MOST_PIECES = 60
HEADING_POINTS = 8
START_PRICE = 4.0
"""The length of rail that is worth starting a unit of length further from the stub."""
SHARED_END = 0.4
RETURNED = 0.3
SHORTEST_ZIGZAG, LONGEST_TOOTH = 0.2, 0.25
CURL_PRICE = 1.0
"""For each radian that the rail turns beyond the first."""

Stubs = tuple[tuple[complex, ...], ...]
"""The points with which each rail starts in a description."""


@dataclass
class Rail:
    """An evenly spaced `path`. `points` are positions in the sketch's raw ink, and `gaps` counts its breaks."""

    path: Path
    points: np.ndarray
    gaps: int

    @cached_property
    def fullness(self) -> float:
        """From 0 to 1, how near it comes to the least length of a rail."""
        return min(length(self.path) / SHORTEST_RAIL, 1)

    @cached_property
    def roughness(self) -> float:
        """The cost of its corners, wiggles and curls."""
        return roughness(self.path) + CURL_PRICE * max(_curl(smooth(self.path, 6)) - 1, 0)

    @cached_property
    def unlike_zigzag(self) -> float:
        """From 0 to 2. A zigzag turns left and right by turns, evenly about its course, and further than a fill."""
        margin = len(self.path) // 5  # Smoothing pins the ends, which may be on a tooth.
        course = smooth(self.path, len(self.path) / 8)
        straying = distances(self.path[margin : len(self.path) - margin], course).max()
        return 1 - _zigzagging(self.path) + bool(straying > 0.12)


def make_rail(path: Path, points: np.ndarray, gaps: int) -> Rail:
    """A rail along the path, which is spaced evenly first."""
    return Rail(spaced(path, 0.008), points, gaps)


@compiled
def _curl(path: Path) -> float:
    total = 0.0
    for i in range(1, len(path) - 1):
        total += abs(phase((path[i + 1] - path[i]) * (path[i] - path[i - 1]).conjugate()))
    return total


@compiled
def _zigzagging(path: Path) -> float:
    """From 0 to 1: how regularly the path's corners reverse, and how far it advances meanwhile."""
    corners = corner_indices(path, 0.015)
    teeth, bends, reversals, last, span = np.empty(len(corners), np.complex128), 0, 0, 0.0, 0.0
    for i in range(1, len(corners) - 1):
        here = path[corners[i]]
        bend = phase((path[corners[i + 1]] - here) * (here - path[corners[i - 1]]).conjugate())
        if abs(bend) > 0.5:
            if bend * last < 0 and abs(bend) > 1:
                teeth[reversals], reversals = here, reversals + 1
            bends, last = bends + 1, bend
    for i in range(2, reversals, 2):
        advance = norm(teeth[i] - teeth[i - 2])
        span += advance * (advance < LONGEST_TOOTH)
    return min(reversals / max(5.0, 0.75 * bends), 1.0) * min(span / SHORTEST_ZIGZAG, 1.0)


class Tracks:
    """The ways through a sketch's ink.

    A run is a piece of a stroke in one direction, as the positions in the raw ink of its first point and its last.
    """

    def __init__(self, sketch: SymbolSketch) -> None:
        self.ink, self.sizes = sketch.raw.ink, sketch.raw.sizes
        self._rails: dict[object, list[Rail]] = {}
        self.runs = _runs(self.ink.points, self.ink.counts, self.ink.filled, self.sizes, self.ink.step)
        self._gains, self._goals, self._steps = _shortest_ways(*_joints(self.ink.points, self.runs, self.ink.step))

    def follow(self, stubs: Stubs, affine: Affine, may_zigzag: bool) -> list[Rail]:
        """The line that starts like each stub, as `affine` lays it on the ink, to where it ends or doubles back."""
        key = may_zigzag, affine, *(stub[-1] for stub in stubs)
        if key not in self._rails:
            ink, paths = self.ink, [apply(affine, np.array(stub)) for stub in stubs]
            found = (
                [_zigzag(ink.points, ink.owner, ink.counts, path) for path in paths]
                if may_zigzag
                else self._longest(paths)
            )
            self._rails[key] = [
                make_rail(*_walk(ink.points, ink.owner, ink.counts, self.sizes, ink.step, path, runs))
                for path, runs in zip(paths, found, strict=True)
            ]
        return self._rails[key]

    def _longest(self, stubs: list[Path]) -> list[np.ndarray]:
        """The runs of the longest smooth ways from the stubs. A greedy walk is led astray by hooks and letters."""
        best = partial(_best_start, self.ink.points, self.ink.step, self.runs, self._gains, self._goals)
        starts = [best(stub, -1) for stub in stubs]
        goals = [self._goals.item(run) for _, run, _ in starts if run >= 0]
        if len(goals) == 2 and goals[0] == goals[1]:
            # Two rails do not end at one place, so the one that loses less gives way.
            others = [best(stub, goals[0]) for stub in stubs]
            loser = int(starts[1][0] - others[1][0] < starts[0][0] - others[0][0])
            starts[loser] = others[loser]
        return [_route(self.runs, self._goals, self._steps, run, position) for _, run, position in starts]


@compiled
def _runs(points: Path, counts: np.ndarray, filled: np.ndarray, sizes: np.ndarray, step: float) -> np.ndarray:
    """The strokes that are too large or too plain to be letters, cut where they double back, both ways round."""
    runs, count, stop = np.empty((2 * MOST_PIECES, 2), np.intp), 0, 0
    for stroke in range(len(counts)):
        first, stop, was_sharp = stop, stop + counts[stroke], False
        is_plain = norm(points[stop - 1] - points[first]) + step > 0.7 * step * counts[stroke]
        if filled[first] or not (sizes[stroke] > LARGE_STROKE or is_plain):
            continue
        for last in range(first + 1, stop):
            is_sharp = False
            if stop - counts[stroke] + 2 <= last < stop - 2:
                turn = (points[last + 2] - points[last]) * (points[last] - points[last - 2]).conjugate()
                is_sharp = turn.real < cos(SHARPEST_TURN) * norm(turn)
            if (is_sharp and not was_sharp) or last == stop - 1:
                if last > first and count < len(runs):
                    runs[count, 0], runs[count, 1], runs[count + 1, 0], runs[count + 1, 1] = first, last, last, first
                    count += 2
                first = last + 1
            was_sharp = is_sharp
    return runs[:count]


@compiled
def _towards(start: int, end: int, most: np.intp) -> int:
    """The position `most` steps from `start` towards `end`, or `end` if that is nearer."""
    return min(max(end, start - int(most)), start + int(most))


@compiled
def _joints(points: Path, runs: np.ndarray, step: float) -> tuple[np.ndarray, np.ndarray]:
    """What it costs, as a length, to go on from each run to each other, and the length of each."""
    costs, sizes, reach = np.empty((len(runs), len(runs))), np.empty(len(runs)), np.intp(HEADING_POINTS - 1)
    for i in range(len(runs)):
        end, sizes[i] = points[runs[i, 1]], (abs(runs[i, 1] - runs[i, 0]) + 1) * step
        out = end - points[_towards(runs[i, 1], runs[i, 0], reach)]
        for j in range(len(runs)):
            start = points[runs[j, 0]]
            gap, costs[i, j] = norm(start - end), np.inf
            if gap < WIDEST_GAP:
                into = points[_towards(runs[j, 0], runs[j, 1], reach)] - start
                turn, way = abs(phase(into * out.conjugate())), into * norm(out) + out * norm(into)
                jump = (start - end) * way.conjugate() * (1 / (norm(way) + TINY))
                if turn < SHARPEST_TURN and jump.real > -2 * TOUCHING and abs(jump.imag) < abs(jump.real) + TOUCHING:
                    costs[i, j] = 0.2 * gap + 5 * gap**2 + 0.03 * turn**2 + 1.5 * max(-jump.real, 0.0)
                    costs[i, j] += 0.7 * abs(jump.imag) + 40 * jump.imag**2
    return costs, sizes


@compiled
def _shortest_ways(costs: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By Floyd and Warshall: the most length less cost after each run, where, and the first step between any two."""
    lengths, steps = np.empty(costs.shape), np.empty(costs.shape, np.intp)
    for i in range(len(sizes)):
        for j in range(len(sizes)):
            lengths[i, j], steps[i, j] = sizes[j], j
        costs[i, i], lengths[i, i] = 0, 0
    for via in range(len(sizes)):
        for i in range(len(sizes)):
            for j in range(len(sizes) if costs[i, via] < np.inf else 0):
                if costs[i, via] + costs[via, j] < costs[i, j]:
                    costs[i, j], lengths[i, j] = costs[i, via] + costs[via, j], lengths[i, via] + lengths[via, j]
                    steps[i, j] = steps[i, via]
    gains, goals = np.empty(len(sizes)), np.empty(len(sizes), np.intp)
    for i in range(len(sizes)):
        gains[i] = -np.inf
        for j in range(len(sizes)):
            if lengths[i, j] - costs[i, j] > gains[i]:
                gains[i], goals[i] = lengths[i, j] - costs[i, j], j
    return gains, goals, steps


@compiled
def _best_start(
    points: Path, step: float, runs: np.ndarray, gains: np.ndarray, goals: np.ndarray, stub: Path, shunned: int
) -> tuple[float, int, int]:
    """The merit, run and position of the best start for a stub's rail, or run -1. The `shunned` goal counts less."""
    start, back = 0j, (stub[-1] - stub[0]).conjugate() * (1 / max(norm(stub[-1] - stub[0]), TINY))
    for point in stub:
        start += point * (1 / len(stub))
    best, chosen, position = -np.inf, -1, -1
    for run in range(len(runs)):
        last, way = runs[run, 1], 1 if runs[run, 1] > runs[run, 0] else -1
        for at in range(runs[run, 0], last + way, way):
            jump = (points[at] - start) * back
            cost = 0.6 * norm(jump) + 1.5 * abs(jump.imag)
            if cost < WIDEST_GAP:
                turn = abs(phase((points[_towards(at, last, np.intp(4))] - points[at - way * (at == last)]) * back))
                cost += 0.03 * turn**2
                merit = min(abs(last - at) * step + gains[run], 0.6) - START_PRICE * cost
                merit -= SHARED_END * (goals[run] == shunned)
                if cost < WIDEST_GAP and turn < 1.3 and merit > best:
                    best, chosen, position = merit, run, at
    return best, chosen, position


@compiled
def _route(runs: np.ndarray, goals: np.ndarray, steps: np.ndarray, run: int, position: int) -> np.ndarray:
    """The runs from a position in one to its goal."""
    route, count, goal = np.empty((len(runs), 2), np.intp), 0, goals[run] if run >= 0 else -1
    while run >= 0 and count < len(runs):
        route[count, 0], route[count, 1] = runs[run, 0] if count else position, runs[run, 1]
        run, count = -1 if run == goal else steps[run, goal], count + 1
    return route[:count]


@compiled
def _zigzag(points: Path, owner: np.ndarray, counts: np.ndarray, stub: Path) -> np.ndarray:
    """The runs of whole strokes from the stub, each from the end nearest to the last."""
    ends, route = np.empty((len(counts), 2), np.intp), np.empty((len(counts), 2), np.intp)
    for stroke in range(len(counts)):
        ends[stroke, 0] = ends[stroke - 1, 1] + 1 if stroke else 0
        ends[stroke, 1] = ends[stroke, 0] + counts[stroke] - 1
    start, is_taken, lead = nearest_points(stub[-1:], points)[0], np.zeros(len(counts), np.bool_), 0j
    first, last, count = ends[owner[start], 0], ends[owner[start], 1], 0
    for at in range(first, last + 1):
        lead += points[at] * ((at >= start) / (last - start + 1) - (at <= start) / (start - first + 1))
    end = last if (lead * (stub[-1] - stub[0]).conjugate()).real >= 0 else first
    while start >= 0:
        route[count, 0], route[count, 1], is_taken[owner[start]] = start, end, True
        tip, least, start, count = points[end], 2.5 * TOUCHING, -1, count + 1
        for side in range(2):
            for stroke in range(len(counts)):
                if not is_taken[stroke] and norm(points[ends[stroke, side]] - tip) < least:
                    least, start, end = (
                        norm(points[ends[stroke, side]] - tip),
                        ends[stroke, side],
                        ends[stroke, 1 - side],
                    )
    return route[:count]


@compiled
def _walk(
    points: Path, owner: np.ndarray, counts: np.ndarray, sizes: np.ndarray, step: float, stub: Path, runs: np.ndarray
) -> tuple[Path, np.ndarray, int]:
    """The path, points and gaps of a rail. It also takes its dashes' hooks, and what lies before its first step."""
    taken, count, gaps = np.empty(3 * len(points), np.intp), 0, 0
    if not len(runs):
        return stub, taken[:0].copy(), 0
    away, furthest, turning = 0.0, 0.0, 0
    for run in range(len(runs)):
        way = 1 if runs[run, 1] > runs[run, 0] else -1
        for at in range(runs[run, 0], runs[run, 1] + way, way):
            taken[count], count, away = at, count + 1, norm(points[at] - stub[0])
            furthest, turning = (away, count) if away > furthest else (furthest, turning)
        gaps += run > 0 and _is_gap(points, runs[run - 1], runs[run], step)
    if away < RETURNED * furthest:  # It went round the tail and came back along the other rail.
        count = turning
    path, passed = np.empty(count + 1, np.complex128), np.zeros(len(counts))
    path[0] = stub[0]
    for i in range(count):
        path[i + 1] = points[taken[i]]
        passed[owner[taken[i]]] += 1
    aside = gaps_to(points, evenly(path[:2], max(round(norm(path[1] - path[0]) / step) + 1, 2)))
    for at in range(len(points)):
        passed[owner[at]] += aside[at] < TOUCHING / 2
    for at in range(len(points)):
        is_dash = sizes[owner[at]] < WIDEST_GAP and passed[owner[at]] > 0.7 * counts[owner[at]]
        if is_dash or (aside[at] < TOUCHING / 2 and owner[at] == owner[taken[0]]):
            taken[count], count = at, count + 1
    return path, taken[:count].copy(), gaps


@compiled
def _is_gap(points: Path, before: np.ndarray, after: np.ndarray, step: float) -> bool:
    """Whether the line runs on across a break between two runs, as between dashes."""
    end, start, reach = points[before[1]], points[after[0]], np.intp(2)
    forward = end - points[_towards(before[1], before[0], reach)]
    onward = points[_towards(after[0], after[1], reach)] - start
    is_apart = ((start - end) * forward.conjugate()).real > (0.006 + step) * norm(forward)
    return bool(is_apart and (onward * forward.conjugate()).real > 0)
