"""Strokes cut at their corners and where they meet, so that components can divide a line or have it in common."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recognition.ink.plane import TINY, Path, distances, evenly, extent, length, spaced
from recognition.shapes.ink.corners import find_corners, sharp_corners
from recognition.shapes.ink.strokes import is_scribble, unhook

MOST_SIDES = 120
"""Ink beyond these, taken from the longest stroke down, plays no part and counts against every reading."""
MOST_MEETING = 32
"""Only the longest sides cut each other."""
MOST_JUNCTIONS = 48
DOT_SIZE = 0.05
"""This and the other distances are in diagonals of the sketch."""
JUNCTION_REACH = 0.04
CROSSING_ANGLE = 0.4
STUB = 0.1
"""A junction nearer than this share of a side to its end is that end, overshot."""
RETRACE_REACH, RETRACE_SHARE = 0.03, 0.15
RETRACE_POINTS = 5
LOOSE_SHARE = 0.3


class End(Enum):
    """Why a fragment stops where it does."""

    CORNER = auto()
    """A sharp corner or a pen lift."""
    BEND = auto()
    JUNCTION = auto()


class Fragment(NamedTuple):
    """`side` numbers the stretch between two corners or bends that junctions cut this from."""

    stroke: int
    side: int
    path: Path
    ends: tuple[End, End]


def bits(mask: int) -> Iterator[int]:
    """The positions of the bits that are set.

    >>> list(bits(0b1010))
    [1, 3]
    """
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


class Fragments:
    """The fragments of normalised strokes, in order along each. Sets of them are bit masks."""

    def __init__(self, paths: Mapping[int, Path]) -> None:
        sides: list[Fragment] = []
        for stroke, path in paths.items():
            if len(sides) < MOST_SIDES:
                sides += _sides(stroke, path, len(sides))
        self.all = _cut_at_junctions(sides[:MOST_SIDES], paths)
        self.of_stroke: dict[int, int] = defaultdict(int)
        self._of_side: dict[int, int] = defaultdict(int)
        for position, fragment in enumerate(self.all):
            self.of_stroke[fragment.stroke] |= 1 << position
            self._of_side[fragment.side] |= 1 << position
        self._weights = [max(length(each.path), DOT_SIZE * (set(each.ends) == {End.CORNER})) for each in self.all]
        self._total = sum(self._weights) + sum(length(paths[i]) for i in paths if i not in self.of_stroke) + TINY
        self._shares: dict[int, float] = {}

    def share(self, mask: int) -> float:
        """The share of all the ink that these fragments are."""
        if mask not in self._shares:
            self._shares[mask] = sum(self._weights[position] for position in bits(mask)) / self._total
        return self._shares[mask]

    def strokes(self, mask: int) -> list[int]:
        """The strokes that some fragments are on."""
        return sorted({self.all[position].stroke for position in bits(mask)})

    def mask(self, strokes: Iterable[int]) -> int:
        """All the fragments of some strokes."""
        return sum(self.of_stroke.get(stroke, 0) for stroke in strokes)

    def paths(self, mask: int) -> list[Path]:
        """The fragments, with neighbours in a stroke joined again."""
        runs: list[list[Path]] = []
        for position in bits(mask):
            fragment = self.all[position]
            if not (runs and mask >> (position - 1) & 1 and self.all[position - 1].stroke == fragment.stroke):
                runs.append([])
            runs[-1].append(fragment.path)
        return list(map(np.concatenate, runs))

    def runs(self, mask: int, *cuts: End) -> list[int]:
        """Whole strokes, cut at these kinds of end."""
        runs: list[int] = []
        for position in bits(mask):
            if self.all[position].ends[0] in cuts:
                runs.append(0)
            runs[-1] |= 1 << position
        return runs

    def covered(self, mask: int) -> int:
        """These fragments, and those that only go over them again."""
        return mask | sum(bit for bit, beneath in self._retraces.items() if all(mask & each for each in beneath))

    def loose(self, mask: int, covered: int) -> int:
        """Those of the fragments whose line runs on past a junction, far outside the `covered` ones."""
        sides = (side for side in self._of_side.values() if side & mask and side & ~covered)
        return mask & sum(side for side in sides if self.share(side & ~covered) > LOOSE_SHARE * self.share(side))

    @cached_property
    def _retraces(self) -> dict[int, list[int]]:
        """For each fragment that lies on other ink all along: the fragments under some of its points."""
        spots = np.concatenate([evenly(each.path, RETRACE_POINTS) for each in self.all])
        reach = np.minimum(RETRACE_SHARE * np.array([extent(each.path) for each in self.all]), RETRACE_REACH)
        away = np.array([distances(spots, evenly(each.path, RETRACE_POINTS)) for each in self.all])
        near = away.T.reshape(len(self.all), RETRACE_POINTS, -1) < reach[:, None, None]
        near &= ~np.eye(len(self.all), dtype=bool)[:, None]
        return {
            1 << position: [sum(1 << other for other in np.flatnonzero(row).tolist()) for row in near[position]]
            for position in np.flatnonzero(near.any(axis=2).all(axis=1)).tolist()
        }


def _sides(stroke: int, path: Path, first: int) -> list[Fragment]:
    path = spaced(unhook(path), extent(path) / 48, 240)
    sharp = sharp_corners(path)
    corners = find_corners(path) if extent(path) >= DOT_SIZE else [0, len(path) - 1]
    ends = {corner: End.CORNER if corner in sharp else End.BEND for corner in corners}
    return [
        Fragment(stroke, side, path[start : stop + 1], (ends[start], ends[stop]))
        for side, (start, stop) in enumerate(pairwise(corners), first)
    ]


def _cut_at_junctions(sides: list[Fragment], paths: Mapping[int, Path]) -> list[Fragment]:
    fills = {stroke for stroke in {side.stroke for side in sides} if is_scribble(paths[stroke])}
    meeting = [side for side in sides if side.stroke not in fills and extent(side.path) > DOT_SIZE]
    meeting = sorted(meeting, key=lambda side: -length(side.path))[:MOST_MEETING]
    cuts: dict[int, list[int]] = {}
    spare = MOST_JUNCTIONS
    for side in meeting:
        cuts[side.side] = _junctions(side, [other for other in meeting if other is not side])[:spare]
        spare -= len(cuts[side.side])
    tips = np.array([side.path[at] for side in meeting for at in (0, -1) if side.ends[at] is End.CORNER])

    def kind(side: Fragment, at: int) -> End:
        is_met = side.ends[at] is End.BEND and (np.abs(tips - side.path[at]) < JUNCTION_REACH).any()
        return End.JUNCTION if is_met else side.ends[at]

    fragments = []
    for side in sides:
        inner = dict.fromkeys(sorted(cuts.get(side.side, ())), End.JUNCTION)
        ends = {0: kind(side, 0), **inner, len(side.path) - 1: kind(side, -1)}
        fragments += [side._replace(path=side.path[a : b + 1], ends=(ends[a], ends[b])) for a, b in pairwise(ends)]
    return fragments


def _junctions(side: Fragment, others: list[Fragment]) -> list[int]:
    """The points of a side at which other sides end or cross it."""
    path, found = side.path, list[int]()
    stub = max(STUB * length(path), JUNCTION_REACH)
    for other in others:
        gaps = np.abs(path[:, None] - other.path)
        if gaps.min() > JUNCTION_REACH:
            continue
        angle = abs(np.angle(((path[-1] - path[0]) * np.conj(other.path[-1] - other.path[0])) ** 2)) / 2
        tips = [gaps[:, at] for at, end in zip((0, -1), other.ends, strict=True) if end is End.CORNER]
        for away in [gaps.min(axis=1)] if angle > CROSSING_ANGLE else tips:
            at = int(away.argmin())
            is_new = all(abs(path[at] - path[earlier]) > JUNCTION_REACH for earlier in found)
            if away[at] < JUNCTION_REACH and is_new and np.abs(path[at] - path[[0, -1]]).min() > stub:
                found.append(at)
    return found
