"""Follows one side of an arrow's shaft from its head, along strokes and across the gaps between them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from recognition.coa.graphics.courses import roughness
from recognition.coa.reading.sketch import Sketch
from recognition.coa.reading.tracing import smooth
from recognition.ink.plane import TINY, Path, spaced, turns, unit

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


@dataclass
class Rail:
    """`points` are positions in the sketch's raw ink, and `gaps` counts the breaks along the way."""

    path: Path
    points: list[int]
    gaps: int

    @cached_property
    def smoothed(self) -> Path:
        return smooth(self.path, 2)

    @cached_property
    def roughness(self) -> float:
        curl = np.abs(turns(smooth(self.path, 6))).sum()
        return float(roughness(self.path) + CURL_PRICE * max(curl - 1, 0))


def make_rail(path: Path, points: list[int], gaps: int) -> Rail:
    return Rail(spaced(path, 0.008), points, gaps)


class Tracks:
    """The ways through a sketch's ink. A run is a piece of a stroke in one direction, as positions in the raw ink."""

    def __init__(self, sketch: Sketch) -> None:
        self.ink, self.sizes = sketch.raw.ink, sketch.raw.sizes
        self._rails: dict[tuple[complex, ...], list[Rail]] = {}
        self.runs = [run for piece in self._pieces()[:MOST_PIECES] for run in (piece, piece[::-1])]

    def follow(self, stubs: list[Path], may_zigzag: bool) -> list[Rail]:
        """The line that starts like each stub, to where it ends or doubles back."""
        key = may_zigzag, *(complex(stub[-1]) for stub in stubs)
        if key not in self._rails:
            found = [*map(self._zigzag, stubs)] if may_zigzag else self._longest(stubs)
            self._rails[key] = [self._rail(stub, runs) for stub, runs in zip(stubs, found, strict=True)]
        return self._rails[key]

    def _pieces(self) -> list[np.ndarray]:
        """The strokes that are too large or too plain to be letters, cut where they double back."""
        pieces = []
        for own, size in zip(
            np.split(np.arange(len(self.ink.points)), self.ink.counts.cumsum()), self.sizes, strict=False
        ):
            points = self.ink.points[own]
            is_plain = abs(points[-1] - points[0]) + self.ink.step > 0.7 * self.ink.step * len(own)
            if len(own) > 1 and not self.ink.filled[own[0]] and (size > LARGE_STROKE or is_plain):
                steps = points[2:] - points[:-2]
                sharp = np.abs(np.angle(steps[2:] * steps[:-2].conj())) > SHARPEST_TURN
                cuts = np.flatnonzero(sharp & ~np.append(False, sharp[:-1])) + 3
                pieces += [piece for piece in np.split(own, cuts) if len(piece) > 1]
        return pieces

    def _joints(self) -> np.ndarray:
        """What it costs, as a length, to go on from each run to each other."""
        points = self.ink.points
        marks = points[[[run[0], run[:HEADING_POINTS][-1], run[-HEADING_POINTS:][0], run[-1]] for run in self.runs]]
        into, out = (way / (np.abs(way) + TINY) for way in (marks[:, 1] - marks[:, 0], marks[:, 3] - marks[:, 2]))
        turn = np.abs(np.angle(into * out[:, None].conj()))
        jumps = (marks[:, 0] - marks[:, 3, None]) * np.exp(-1j * np.angle(into + out[:, None]))
        gaps = np.abs(jumps)
        costs = 0.2 * gaps + 5 * gaps**2 + 0.03 * turn**2 + 1.5 * (-jumps.real).clip(0)
        costs += 0.7 * np.abs(jumps.imag) + 40 * jumps.imag**2
        possible = (gaps < WIDEST_GAP) & (turn < SHARPEST_TURN) & (jumps.real > -2 * TOUCHING)
        possible &= np.abs(jumps.imag) < np.abs(jumps.real) + TOUCHING
        return np.where(possible, costs, np.inf)

    @cached_property
    def _routes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """By Floyd and Warshall: the most length gained after each run, where, and the next step to anywhere."""
        costs, count = self._joints().astype(np.float32), len(self.runs)
        lengths = np.tile(np.array([len(run) * self.ink.step for run in self.runs], np.float32), (count, 1))
        steps = np.tile(np.arange(count), (count, 1))
        np.fill_diagonal(costs, 0)
        np.fill_diagonal(lengths, 0)
        for via in range(count):
            rows, columns = np.nonzero(costs[:, via, None] + costs[via] < costs)
            costs[rows, columns] = costs[rows, via] + costs[via, columns]
            lengths[rows, columns] = lengths[rows, via] + lengths[via, columns]
            steps[rows, columns] = steps[rows, via]
        gains = lengths - costs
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
        positions, owners, left, ahead = self._entries
        forward = unit(stub[-1] - stub[0])
        jumps, turn = (self.ink.points[positions] - stub.mean()) / forward, np.abs(np.angle(ahead / forward))
        costs = 0.6 * np.abs(jumps) + 1.5 * np.abs(jumps.imag) + 0.03 * turn**2
        merits = (left * self.ink.step + self._routes[0][owners]).clip(max=0.6) - START_PRICE * costs
        return np.where((costs < WIDEST_GAP) & (turn < 1.3), merits, OUT_OF_REACH)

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
            return make_rail(stub, [], 0)
        ink, walked = self.ink, np.concatenate(runs)
        away = np.abs(ink.points[walked] - stub[0])
        if away[-1] < RETURNED * away.max():
            # It went round the tail and came back along the other rail.
            walked = walked[: away.argmax() + 1]
        path = np.concatenate((stub[:1], ink.points[walked]))
        skipped = np.abs(ink.points[:, None] - spaced(path[:2], ink.step)).min(axis=1) < TOUCHING / 2
        passed = np.bincount(ink.owner[walked], minlength=len(ink.counts)) / ink.counts + ink.by_path(skipped)
        is_dash = (self.sizes < WIDEST_GAP) & (passed > 0.7)
        missed = is_dash[ink.owner] | (skipped & (ink.owner == ink.owner[walked[0]]))
        gaps = sum(
            _is_gap(ink.points[before[-3:]], ink.points[after[:3]], ink.step) for before, after in pairwise(runs)
        )
        return make_rail(path, [*walked.tolist(), *np.flatnonzero(missed).tolist()], gaps)


def _is_gap(before: Path, after: Path, step: float) -> bool:
    """Whether the line runs on across a break, as between dashes."""
    forward = unit(before[-1] - before[0])
    return bool(((after[0] - before[-1]) / forward).real > 0.006 + step and ((after[-1] - after[0]) / forward).real > 0)
