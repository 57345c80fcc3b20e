"""The pieces of a canvas that hang together, and which of them lie around which."""

from collections.abc import Iterable, Mapping
from itertools import accumulate

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import Path, box, extent, inside, length, norm, spaced
from recognition.shapes.ink.cloud import gaps_to, lean
from recognition.shapes.ink.dashes import Strand, bridge_dashes
from recognition.shapes.ink.joining import clusters, end_points
from recognition.shapes.ink.strokes import hull, in_order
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
STEPS, MOST_POINTS, MOST_STRANDS = 20, 96, 200
"""Points to the size of a strand, and the most on one. Beyond MOST_STRANDS they thin out, as each is met with each."""
FAR = 2.0
"""No rule looks this many sizes of the larger clump away, so there the gap between two boxes will do."""
THIN = 0.8
WINDING = 1.25
HELD = 0.1
LEAST_LEAD = 0.33


def strands_of(paths: Mapping[int, Path]) -> list[Strand]:
    """With dashes bridged. The diagonals of units in a grid line up like dashes, but end on their frames."""
    strands = bridge_dashes(paths)
    found = []
    for strand in strands:
        is_held = strand.dashed and len(strand.strokes) < len(paths) and _is_held(strand, paths)
        found += [Strand(paths[stroke], (stroke,)) for stroke in strand.strokes] if is_held else [strand]
    return found


def _is_held(strand: Strand, paths: Mapping[int, Path]) -> bool:
    """Whether most of the strand's strokes end on other ink at both ends."""
    tried, own = [paths[stroke] for stroke in strand.strokes[:SAMPLES]], set(strand.strokes)
    gaps = gaps_to(end_points(tried), np.concatenate([path for stroke, path in paths.items() if stroke not in own]))
    held = np.maximum(gaps[::2], gaps[1::2]) < HELD * np.array([*map(extent, tried)])
    return 2 * int(held.sum()) > len(tried)


@compiled
def _joints(ends: Path, sizes: np.ndarray) -> np.ndarray:
    """Which strands are joined. A corner of a small figure stays apart from a long line that starts there."""
    is_corner, joined = np.zeros(len(ends), np.bool_), np.zeros((len(sizes), len(sizes)), np.bool_)
    for knows_corners in (False, True):
        for i in range(len(ends)):
            for j in range(len(ends)):
                smaller, larger = sizes[i // 2], sizes[j // 2]
                if i == j or smaller > larger or larger > MOST_UNEQUAL * smaller:
                    continue
                if norm(ends[i] - ends[j]) <= JOINT * smaller:
                    if larger <= ALIKE * smaller:
                        is_corner[i] = is_corner[j] = True
                    if knows_corners and (larger <= ALIKE * smaller or not is_corner[i]):
                        joined[i // 2, j // 2] = joined[j // 2, i // 2] = True
    return joined


@compiled
def _gaps(points: Path, firsts: np.ndarray) -> np.ndarray:
    """The least distance between any two of the clouds that start at `firsts` in `points`."""
    count = len(firsts) - 1
    gaps, lows, highs = np.zeros((count, count)), np.empty(count, np.complex128), np.empty(count, np.complex128)
    for i in range(count):
        lows[i], highs[i] = box(points[firsts[i] : firsts[i + 1]])
        for j in range(i):
            least = _between(lows[i], highs[i], lows[j], highs[j])
            if least < (FAR * max(norm(highs[i] - lows[i]), norm(highs[j] - lows[j]))) ** 2:
                least = np.inf
                for point in points[firsts[j] : firsts[j + 1]]:
                    if _between(point, point, lows[i], highs[i]) < least:
                        for other in points[firsts[i] : firsts[i + 1]]:
                            least = min(least, (point.real - other.real) ** 2 + (point.imag - other.imag) ** 2)
            gaps[i, j] = gaps[j, i] = np.sqrt(least)
    return gaps


@compiled
def _between(low: complex, high: complex, other_low: complex, other_high: complex) -> float:
    """The squared distance between two boxes."""
    before, after = other_low - high, low - other_high
    return max(before.real, after.real, 0.0) ** 2 + max(before.imag, after.imag, 0.0) ** 2


@compiled
def _enclosed(
    rim: Path, points: Path, firsts: np.ndarray, gaps: np.ndarray, sizes: np.ndarray, size: float
) -> np.ndarray:
    """Which clumps lie mostly in a hull of this `size`, grown a little. `gaps` are theirs from the hull's clump."""
    centre, found, samples = 0j, np.zeros(len(sizes), np.bool_), np.empty(SAMPLES, np.complex128)
    for corner in rim:
        centre += corner * (1 / len(rim))
    for clump in range(len(sizes)):
        # A diagonal that overshoots its frame is a little larger than the frame.
        if gaps[clump] < size / 2 and sizes[clump] < 1.25 * size:
            for i in range(SAMPLES):
                point = points[firsts[clump] + i * (firsts[clump + 1] - firsts[clump] - 1) // (SAMPLES - 1)]
                samples[i] = centre + (point - centre) * (1 / 1.1)
            count = 0
            for is_inside in inside(samples, rim):
                count += is_inside
            found[clump] = count > 0.7 * SAMPLES
    return found


def _together(paths: list[Path]) -> Path:
    return paths[0] if len(paths) == 1 else np.concatenate(paths)


class Clumps:
    """Strokes of like size joined end to end, such as the sides or dashes of one frame. Numbered from the largest.

    `paths` are the strokes by their index, in any unit. For each clump there are its `strokes`, some `points` along
    them, its diagonal in `sizes`, and whether it is long and narrow in `are_thin`. `gaps` has shape (clumps, clumps).
    """

    def __init__(self, paths: Mapping[int, Path]) -> None:
        strands = strands_of(in_order(paths))
        lines = [strand.path for strand in strands]
        sizes = [*map(extent, lines)]
        groups = clusters(_joints(end_points(lines), np.array(sizes)))
        corners = [_together([lines[i] for i in group]) for group in groups]
        spans = [*map(extent, corners)]
        order = sorted(range(len(groups)), key=lambda clump: -spans[clump])
        groups, self._corners = [groups[clump] for clump in order], [corners[clump] for clump in order]
        self.strokes = [[stroke for i in group for stroke in strands[i].strokes] for group in groups]
        self.sizes = np.array(sorted(spans, reverse=True))
        most = max(MOST_POINTS * MOST_STRANDS // max(len(lines), MOST_STRANDS), 3)
        sampled = [spaced(line, size / STEPS, most) for line, size in zip(lines, sizes, strict=True)]
        self.points = [_together([sampled[i] for i in group]) for group in groups]
        self.are_thin = np.array([abs(lean(points)) > THIN for points in self.points])
        self._cloud = np.concatenate(self.points), np.array([*accumulate(map(len, self.points), initial=0)])
        self._hulls: dict[int, Group] = {}
        self.gaps = _gaps(*self._cloud)

    def strokes_of(self, group: Iterable[int]) -> list[int]:
        """The strokes of some clumps, in order."""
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
        """The least distance between two groups."""
        return float(self.gaps[np.ix_(list(first), list(second))].min())

    def near(self, seed: int, reach: float) -> Group:
        """The clumps that come within `reach` of the seed, which is one of them."""
        return frozenset((self.gaps[seed] < reach).nonzero()[0].tolist())

    def huddles(self, free: Group) -> list[Group]:
        """The free clumps in sets that may be one symbol: each large clump with its marks, and those close to it."""
        parts = []
        while free:
            parts.append(self.around(min(free), free))
            free -= parts[-1]
        if len(parts) < 2:
            return parts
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
            held = _enclosed(hull(self._corners[seed]), *self._cloud, self.gaps[seed], self.sizes, self.sizes[seed])
            self._hulls[seed] = frozenset(held.nonzero()[0].tolist())
        return self._hulls[seed] & free | {seed}

    def around(self, seed: int, free: Group) -> Group:
        """The seed, the free clumps within it, and the small ones beside it that are no nearer to a large rival."""
        own = self.within(seed, free)
        rows = self.rows_beside(seed, free - own)
        others = free.difference(own, *rows)
        for row in rows:
            gaps = self.gaps[list(row)].min(axis=0)
            rivals = (gaps < gaps[seed]) & (self.sizes > 1.6 * self.sizes[min(row)])
            if others.isdisjoint(rivals.nonzero()[0].tolist()):
                own |= row
        return own

    def rows_beside(self, seed: int, among: Group) -> list[Group]:
        """Small clumps near the seed, in rows that go together, such as the letters of a word or "(+)"."""
        size = self.sizes[seed]
        small = [clump for clump in sorted(self.near(seed, size) & among) if self.sizes[clump] < SATELLITE_SIZE * size]
        if not small:
            return []
        larger, smaller = (each.outer(self.sizes[small], self.sizes[small]) for each in (np.maximum, np.minimum))
        together = (larger < MOST_UNEQUAL * smaller + 0.1 * size) & (self.gaps[np.ix_(small, small)] < ROW_GAP * larger)
        rows = [[small[i] for i in row] for row in clusters(together)]
        return [frozenset(row) for row in rows if self.gaps[seed, row].min() <= SATELLITE_REACH * size]
