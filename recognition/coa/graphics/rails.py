"""Follows one side of an arrow's shaft from its head, along strokes and across the gaps between them."""

from cmath import phase
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from recognition.coa.alignment.target import Affine, apply
from recognition.coa.graphics.courses import roughness
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.tracing import smooth
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, norm, spaced, turns, unit
from recognition.shapes.ink.cloud import gaps_to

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
OUT_OF_REACH = -9.0
CURL_PRICE = 1.0
"""For each radian that the rail turns beyond the first."""

Stubs = tuple[tuple[complex, ...], ...]
"""The points with which each rail starts in a description."""


@dataclass
class Rail:
    """`points` are positions in the sketch's raw ink, and `gaps` counts the breaks along the way."""

    path: Path
    points: np.ndarray
    gaps: int

    @cached_property
    def smoothed(self) -> Path:
        """The path, for the clean drawing."""
        return smooth(self.path, 2)

    @cached_property
    def roughness(self) -> float:
        """The cost of its corners, wiggles and curls."""
        curl = np.abs(turns(smooth(self.path, 6))).sum()
        return float(roughness(self.path) + CURL_PRICE * max(curl - 1, 0))


def make_rail(path: Path, points: np.ndarray, gaps: int) -> Rail:
    """A rail along the path, which is spaced evenly first."""
    return Rail(spaced(path, 0.008), points, gaps)


class Tracks:
    """The ways through a sketch's ink. A run is a piece of a stroke in one direction, as positions in the raw ink."""

    def __init__(self, sketch: SymbolSketch) -> None:
        self.ink, self.sizes = sketch.raw.ink, sketch.raw.sizes
        self._rails: dict[object, list[Rail]] = {}
        self.runs = [run for piece in self._pieces()[:MOST_PIECES] for run in (piece, piece[::-1])]

    def follow(self, stubs: Stubs, affine: Affine, may_zigzag: bool) -> list[Rail]:
        """The line that starts like each stub, as `affine` lays it on the ink, to where it ends or doubles back."""
        key = may_zigzag, affine, tuple(stub[-1] for stub in stubs)
        if key not in self._rails:
            paths = [apply(affine, np.array(stub)) for stub in stubs]
            found = [*map(self._zigzag, paths)] if may_zigzag else self._longest(paths)
            self._rails[key] = [self._rail(path, runs) for path, runs in zip(paths, found, strict=True)]
        return self._rails[key]

    def _pieces(self) -> list[np.ndarray]:
        """The strokes that are too large or too plain to be letters, cut where they double back."""
        ink, pieces = self.ink, []
        steps = ink.points[2:] - ink.points[:-2]
        is_sharp = (np.abs(np.angle(steps[2:] * steps[:-2].conj())) > SHARPEST_TURN).tolist()
        spans = pairwise(accumulate(ink.counts.tolist(), initial=0))
        for (first, last), size in zip(spans, self.sizes.tolist(), strict=True):
            is_plain = abs(ink.points.item(last - 1) - ink.points.item(first)) + ink.step > 0.7 * ink.step * (
                last - first
            )
            if not ink.filled[first] and (size > LARGE_STROKE or is_plain):
                cuts = [i + 3 for i in range(first, last - 4) if is_sharp[i] and (i == first or not is_sharp[i - 1])]
                pieces += [np.arange(start, stop) for start, stop in pairwise([first, *cuts, last]) if stop - start > 1]
        return pieces

    @cached_property
    def _routes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The most length gained after each run, where, and the next step from each run to each other."""
        marks = [[run[0], run[:HEADING_POINTS][-1], run[-HEADING_POINTS:][0], run[-1]] for run in self.runs]
        gains, steps = _shortest_ways(
            _joints(self.ink.points[marks]), np.array([len(run) * self.ink.step for run in self.runs])
        )
        return gains.max(axis=1), gains.argmax(axis=1), steps

    @cached_property
    def _entries(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, Path]:
        """For each point of each run: its position, its run, how many points follow it, and the way ahead."""
        left = np.concatenate([np.arange(len(run))[::-1] for run in self.runs])
        positions, places = np.concatenate(self.runs), np.arange(len(left))
        ahead = self.ink.points[positions[places + left.clip(max=4)]] - self.ink.points[positions[places - (left == 0)]]
        return positions, np.repeat(np.arange(len(self.runs)), [*map(len, self.runs)]), left, ahead

    def _longest(self, stubs: list[Path]) -> list[list[np.ndarray]]:
        """The runs of the longest smooth ways from the stubs. A greedy walk is led astray by hooks and letters."""
        if not self.runs:
            return [[] for _ in stubs]
        (_, owners, left, _), (_, goals, steps) = self._entries, self._routes
        merits = [*map(self._merits, stubs)]
        starts = [int(each.argmax()) for each in merits]
        if len(stubs) == 2 and goals[owners[starts[0]]] == goals[owners[starts[1]]]:
            # Two rails do not end at one place, so the one that loses less gives way.
            others = [each - SHARED_END * (goals[owners] == goals[owners[starts[0]]]) for each in merits]
            loser = int(merits[1].max() - others[1].max() < merits[0].max() - others[0].max())
            starts[loser] = int(others[loser].argmax())
        found = []
        for start, own in zip(starts, merits, strict=True):
            route = [owners[start]]
            while route[-1] != goals[route[0]]:
                route.append(steps[route[-1], goals[route[0]]])
            runs = [self.runs[route[0]][-left[start] - 1 :], *(self.runs[each] for each in route[1:])]
            found.append(runs if own[start] > OUT_OF_REACH else [])
        return found

    def _merits(self, stub: Path) -> np.ndarray:
        """How good a start for the stub's rail each point of each run is."""
        points, reaches, ahead = self._starts
        return _start_merits(points, reaches, ahead, sum(stub.tolist()) / len(stub), unit(complex(stub[-1] - stub[0])))

    @cached_property
    def _starts(self) -> tuple[Path, np.ndarray, Path]:
        """For each point of each run: its place, the length of rail that may follow it, and the way ahead."""
        positions, owners, left, ahead = self._entries
        return self.ink.points[positions], (left * self.ink.step + self._routes[0][owners]).clip(max=0.6), ahead

    def _zigzag(self, stub: Path) -> list[np.ndarray]:
        """Whole strokes, each from the end nearest to the last."""
        ink, runs = self.ink, list[np.ndarray]()
        lasts = ink.counts.cumsum() - 1
        ends, free = np.stack((lasts - ink.counts + 1, lasts)), np.ones(len(lasts), dtype=bool)
        start = int(np.abs(ink.points - stub[-1]).argmin())
        forward = stub[-1] - stub[0]
        while True:
            own = np.flatnonzero(ink.owner == ink.owner[start])
            ways = own[own >= start], own[own <= start][::-1]
            runs.append(
                max(ways, key=lambda way: len(way) if runs else ((ink.points[way].mean() - stub[0]) / forward).real)
            )
            free[ink.owner[start]] = False
            gaps = np.where(free, np.abs(ink.points[ends] - ink.points[runs[-1][-1]]), np.inf)
            if gaps.min() > 2.5 * TOUCHING:
                return runs
            start = ends.flat[gaps.argmin()]

    def _rail(self, stub: Path, runs: list[np.ndarray]) -> Rail:
        """The rail also takes the hooks of its dashes, and what lies between the head and its first step."""
        if not runs:
            return make_rail(stub, np.empty(0, int), 0)
        ink, walked = self.ink, np.concatenate(runs)
        away = np.abs(ink.points[walked] - stub[0])
        if away[-1] < RETURNED * away.max():
            # It went round the tail and came back along the other rail.
            walked = walked[: away.argmax() + 1]
        path = np.concatenate((stub[:1], ink.points[walked]))
        skipped = gaps_to(ink.points, spaced(path[:2], ink.step)) < TOUCHING / 2
        passed = np.bincount(ink.owner[walked], minlength=len(ink.counts)) / ink.counts + ink.by_path(skipped)
        is_dash = (self.sizes < WIDEST_GAP) & (passed > 0.7)
        missed = is_dash[ink.owner] | (skipped & (ink.owner == ink.owner[walked[0]]))
        gaps = sum(
            _is_gap(ink.points[before[-3:]].tolist(), ink.points[after[:3]].tolist(), ink.step)
            for before, after in pairwise(runs)
        )
        return make_rail(path, np.concatenate((walked, missed.nonzero()[0])), gaps)


@compiled
def _joints(marks: np.ndarray) -> np.ndarray:
    """What it costs, as a length, to go on from each run to each other. A run's `marks` are its ends and their ways."""
    costs = np.empty((len(marks), len(marks)))
    for i in range(len(marks)):
        for j in range(len(marks)):
            gap, costs[i, j] = norm(marks[j, 0] - marks[i, 3]), np.inf
            if gap < WIDEST_GAP:
                out, into = marks[i, 3] - marks[i, 2], marks[j, 1] - marks[j, 0]
                turn, way = abs(phase(into * out.conjugate())), into * norm(out) + out * norm(into)
                jump = (marks[j, 0] - marks[i, 3]) * way.conjugate() * (1 / (norm(way) + TINY))
                if turn < SHARPEST_TURN and jump.real > -2 * TOUCHING and abs(jump.imag) < abs(jump.real) + TOUCHING:
                    costs[i, j] = 0.2 * gap + 5 * gap**2 + 0.03 * turn**2 + 1.5 * max(-jump.real, 0.0)
                    costs[i, j] += 0.7 * abs(jump.imag) + 40 * jump.imag**2
    return costs


@compiled
def _shortest_ways(costs: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By Floyd and Warshall: the length less the cost of the cheapest way between any two runs, and its first step."""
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
    return lengths - costs, steps


@compiled
def _start_merits(points: Path, reaches: np.ndarray, ahead: Path, start: complex, forward: complex) -> np.ndarray:
    merits = np.empty(len(points))
    for i in range(len(points)):
        jump, merits[i] = (points[i] - start) * forward.conjugate(), OUT_OF_REACH
        cost = 0.6 * norm(jump) + 1.5 * abs(jump.imag)
        if cost < WIDEST_GAP:
            turn = abs(phase(ahead[i] * forward.conjugate()))
            if cost + 0.03 * turn**2 < WIDEST_GAP and turn < 1.3:
                merits[i] = reaches[i] - START_PRICE * (cost + 0.03 * turn**2)
    return merits


def _is_gap(before: list[complex], after: list[complex], step: float) -> bool:
    """Whether the line runs on across a break, as between dashes."""
    forward = unit(before[-1] - before[0])
    return bool(((after[0] - before[-1]) / forward).real > 0.006 + step and ((after[-1] - after[0]) / forward).real > 0)
