"""The pieces of a canvas that hang together, and which of them lie around which."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from recognition.ink.plane import TINY, Path, evenly, extent, inside, length, to_points
from recognition.shapes.ink.dashes import Trace, bridge_dashes
from recognition.shapes.ink.strokes import clusters, end_points, hull
from recognition.shapes.ink.words import LETTER_STROKES

Group = frozenset[int]
"""Some clumps, by their number."""

JOINT = 0.16
ALIKE, MOST_UNEQUAL = 2.0, 3.5
PARTS_APART, THIN_APART, MARKS_APART = 0.3, 0.7, 1.3
"""The widest gaps within a symbol, in sizes of the smaller side: between any parts, lines, and letters or marks."""
STRAY_REACH = 0.13
"""In sizes of the larger side, for a dash that was not bridged."""
SATELLITE_REACH = 0.45
SATELLITE_SIZE = 0.6
ROW_GAP = 0.6
SAMPLES = 9
MOST_POINTS, MOST_STEPS = 96, 1200
"""For one trace, and across all of them, since every point is measured against every other."""
WINDING = 1.25
HELD = 0.1
LEAST_LEAD = 0.33


def _sampled(path: Path, step: float) -> Path:
    return evenly(path, min(round(length(path) / (step + TINY)) + 3, MOST_POINTS))


def traces_of(paths: Mapping[int, Path]) -> list[Trace]:
    """With dashes bridged. The diagonals of units in a grid line up like dashes, but end on their frames."""
    traces = bridge_dashes(paths)
    points, owners = np.concatenate([*paths.values()]), np.repeat([*paths], [*map(len, paths.values())])
    found = []
    for trace in traces:
        tried = [paths[stroke] for stroke in trace.strokes[:SAMPLES]] if trace.dashed else []
        others = points[~np.isin(owners, trace.strokes)] if tried else points
        ends = [np.abs(path[[0, -1], None] - others).min(axis=1, initial=np.inf) / extent(path) for path in tried]
        is_held = bool(ends) and np.mean(np.max(ends, axis=1) < HELD) > 0.5
        found += [Trace(paths[stroke], (stroke,)) for stroke in trace.strokes] if is_held else [trace]
    return found


def _joints(ends: Path, sizes: np.ndarray) -> np.ndarray:
    """Which traces are joined. A corner of a small figure stays apart from a long line that starts there."""
    smaller, larger = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
    meet = (np.abs(ends[:, None] - ends) <= JOINT * smaller) & (larger <= MOST_UNEQUAL * smaller)
    is_corner = np.count_nonzero(meet & (larger <= ALIKE * smaller), axis=1) > 1
    starts = is_corner[:, None] & (sizes > ALIKE * sizes[:, None])
    count = len(ends) // 2
    return np.asarray((meet & ~starts & ~starts.T).reshape(count, 2, count, 2).any(axis=(1, 3)))


def _is_thin(points: Path) -> bool:
    offsets = points - points.mean()
    return bool(abs(offsets @ offsets) > 0.8 * np.vdot(offsets, offsets).real)


class Clumps:
    """Strokes of like size joined end to end, such as the sides or dashes of one frame. Numbered from the largest."""

    def __init__(self, paths: Mapping[int, Path]) -> None:
        traces = traces_of(paths)
        sizes = np.array([extent(trace.path) for trace in traces])
        groups = clusters(_joints(end_points([trace.path for trace in traces]), np.repeat(sizes, 2)))
        groups.sort(key=lambda group: -extent(np.concatenate([traces[i].path for i in group])))
        self.strokes = [[stroke for i in group for stroke in traces[i].strokes] for group in groups]
        step = max(min(np.median(sizes) / 3, sizes.max() / 25), sizes.sum() / MOST_STEPS)
        self.points = [np.concatenate([_sampled(traces[i].path, step) for i in group]) for group in groups]
        self._corners = [np.concatenate([traces[i].path for i in group]) for group in groups]
        self.sizes = np.array([extent(own) for own in self._corners])
        self._samples = np.array([own[np.linspace(0, len(own) - 1, SAMPLES).astype(int)] for own in self.points])
        self.are_thin = np.array([*map(_is_thin, self.points)])
        self._hulls: dict[int, Group] = {}
        x, y = (values.astype(np.float32) for values in to_points(np.concatenate(self.points)).T)
        firsts = np.cumsum([0, *map(len, self.points)])
        squares = (
            ((x[first:last, None] - x) ** 2 + (y[first:last, None] - y) ** 2).min(axis=0)
            for first, last in pairwise(firsts)
        )
        self.gaps = np.sqrt([np.minimum.reduceat(row, firsts[:-1]) for row in squares])

    def strokes_of(self, group: Iterable[int]) -> list[int]:
        return sorted(stroke for clump in group for stroke in self.strokes[clump])

    def is_winding(self, clump: int) -> bool:
        """Whether the clump is open and turns about, as a pattern or an arrow in one stroke does."""
        points = self._corners[clump]
        return length(points) > WINDING * self.sizes[clump] and abs(points[-1] - points[0]) > self.sizes[clump] / 2

    def is_scattered(self, group: Group) -> bool:
        """Whether the group is small marks that stand apart, as the first dashes of a symbol do."""
        clumps = sorted(group)
        if self.sizes[clumps[0]] > LEAST_LEAD * extent(np.concatenate([self.points[clump] for clump in clumps])):
            return False
        touching = np.count_nonzero(self.gaps[np.ix_(clumps, clumps)] < JOINT * self.sizes[clumps], axis=0) > 1
        return bool(touching.mean() < 0.5)

    def gap(self, first: Group, second: Group) -> float:
        return float(self.gaps[np.ix_(list(first), list(second))].min())

    def huddles(self, free: Group) -> list[Group]:
        """The free clumps in sets that may be one symbol: each large clump with its marks, and those close to it."""
        parts = []
        while free:
            parts.append(self.around(min(free), free))
            free -= parts[-1]
        if not parts:
            return []
        order, firsts = [clump for part in parts for clump in part], np.cumsum([0, *map(len, parts[:-1])])
        gaps = np.minimum.reduceat(np.minimum.reduceat(self.gaps[np.ix_(order, order)], firsts), firsts, axis=1)
        sizes = self.sizes[[min(part) for part in parts]]
        counts = np.array([sum(len(self.strokes[clump]) for clump in part) for part in parts])
        smaller, larger = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
        reach = np.full(gaps.shape, PARTS_APART)
        for are_such, apart in (
            (self.are_thin[[min(part) for part in parts]], THIN_APART),
            (counts <= LETTER_STROKES, MARKS_APART),
        ):
            reach[are_such & are_such[:, None] & (larger < MOST_UNEQUAL * smaller)] = apart
        reach = np.maximum(reach * smaller, STRAY_REACH * larger)
        return [frozenset[int]().union(*(parts[i] for i in each)) for each in clusters(gaps <= reach)]

    def within(self, seed: int, free: Group) -> Group:
        """The seed, and the free clumps that lie in its hull."""
        if seed not in self._hulls:
            rim = hull(self._corners[seed])
            rim = rim.mean() + 1.1 * (rim - rim.mean())
            # A diagonal that overshoots its frame is a little larger than the frame.
            near = np.flatnonzero((self.gaps[seed] < self.sizes[seed] / 2) & (self.sizes < 1.25 * self.sizes[seed]))
            shares = inside(self._samples[near].ravel(), rim).reshape(-1, SAMPLES).mean(axis=1)
            self._hulls[seed] = frozenset(near[shares > 0.7].tolist())
        return self._hulls[seed] & free | {seed}

    def around(self, seed: int, free: Group) -> Group:
        """The seed, the free clumps within it, and the small ones beside it that are no nearer to a large rival."""
        own = self.within(seed, free)
        rows = self.rows_beside(seed, free - own)
        others = free.difference(own, *rows)
        for row in rows:
            rivals = [other for other in others if self.sizes[other] > 1.6 * self.sizes[min(row)]]
            if self.gaps[seed, list(row)].min() <= self.gaps[np.ix_(rivals, list(row))].min(initial=np.inf):
                own |= row
        return own

    def rows_beside(self, seed: int, among: Group) -> list[Group]:
        """Small clumps near the seed, in rows that go together, such as the letters of a word or "(+)"."""
        size = self.sizes[seed]
        small = [
            clump
            for clump in sorted(among)
            if self.sizes[clump] < SATELLITE_SIZE * size and self.gaps[seed, clump] < size
        ]
        larger, smaller = (each.outer(self.sizes[small], self.sizes[small]) for each in (np.maximum, np.minimum))
        together = (larger < MOST_UNEQUAL * smaller + 0.1 * size) & (self.gaps[np.ix_(small, small)] < ROW_GAP * larger)
        rows = [[small[i] for i in row] for row in clusters(together)]
        return [frozenset(row) for row in rows if self.gaps[seed, row].min() <= SATELLITE_REACH * size]
