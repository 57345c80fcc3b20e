"""Takes apart large graphics that cross or touch: each long line is a backbone, and takes the marks that fit it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from recognition.coa.graphics.courses import SLIMMEST_AREA
from recognition.coa.grouping.clumps import MOST_UNEQUAL, WINDING, strands_of
from recognition.coa.grouping.keywords import Note
from recognition.coa.reading.tracing import WIDEST_GAP, Course
from recognition.ink.plane import TINY, Path, distances, evenly, extent, inside, length
from recognition.shapes.ink.cloud import gaps_to, lean
from recognition.shapes.ink.dashes import Strand
from recognition.shapes.ink.joining import clusters, end_points, follow, heading, link

MOST_BACKBONES = 12
LONG, TIMES_A_MARK = (0.12, 0.3), 3.5
"""A long line is this many times the size of the usual stroke, within these shares of the largest line."""
MOST_BARS = 6
CORNER_GAP, STRAIGHT_GAP = 0.12, 0.7
"""The widest gaps in a backbone, in sizes of the shorter side: at any angle, and where the line runs straight on."""
STRAIGHT = 0.5
RAILS_APART = 0.25
POINTS = 128
NAMED_RELUCTANCE = 3.0
"""A line that has its keyword needs no marks, so it takes only those that are this much nearer to it."""
TOUCHING, SWEPT_BACK = 0.15, 0.9


@dataclass
class Backbone:
    """Long `lines`, with their own `strokes` and the `marks` given to them. `is_named` if a keyword is among those."""

    lines: list[Path]
    strokes: list[int]
    marks: list[int]
    is_named: bool = False

    @cached_property
    def is_ring(self) -> bool:
        """Whether it closes around an area."""
        path = self.lines[0]
        course = Course(path, self.strokes, abs(path[-1] - path[0]) / (extent(path) + TINY))
        return course.opening < WIDEST_GAP and course.fatness > SLIMMEST_AREA

    @property
    def is_bare(self) -> bool:
        """Whether it is a plain open line, which is no symbol."""
        path = self.lines[0]
        return not self.marks and len(self.lines) == 1 and length(path) < WINDING * abs(path[-1] - path[0])

    def distances(self, cloud: Path) -> np.ndarray:
        """From each point of the cloud to the nearest of its lines."""
        return np.min([distances(cloud, line) for line in self.lines], axis=0)

    def from_ends(self, cloud: Path) -> float:
        """From the cloud to its nearest end. A ring has none."""
        return np.inf if self.is_ring else float(np.abs(end_points(self.lines)[:, None] - cloud).min())


def find_backbones(paths: Mapping[int, Path], notes: Callable[[list[int]], list[Note]]) -> list[Backbone]:
    """The backbones, named ones first, with every stroke in one of them. None unless there are several."""
    strands = strands_of(paths)
    largest = max(extent(strand.path) for strand in strands)
    usual = np.median([extent(path) for path in paths.values()])
    least = np.clip(TIMES_A_MARK * usual, LONG[0] * largest, LONG[1] * largest)
    long = [
        strand for strand in strands if extent(strand.path) > (LONG[1] * largest if _may_be_bars(strand) else least)
    ]
    backbones = _paired(_chained(long)) if 1 < len(long) <= 4 * MOST_BACKBONES else []
    if not 1 < len(backbones) <= MOST_BACKBONES:
        return []
    taken = {stroke for strand in long for stroke in strand.strokes}
    small = [stroke for stroke in paths if stroke not in taken]
    heads = [stroke for stroke in small if any(_is_head(paths[stroke], backbone) for backbone in backbones)]
    found = [*notes([stroke for stroke in small if stroke not in heads]), *(Note([head], "") for head in heads)]
    for note in sorted(found, key=lambda note: not note.family):
        own = [paths[stroke] for stroke in note.strokes]
        named = _named_by(note.family, np.concatenate(own), backbones)
        owner = named or min(backbones, key=lambda backbone: _misfit(own, backbone))
        owner.marks += note.strokes
        owner.is_named |= owner is named
    return sorted(backbones, key=lambda backbone: (not backbone.is_named, not backbone.is_ring))


def are_several(backbones: Sequence[Backbone], is_doubtful: bool) -> bool:
    """Whether these are unlikely to be one symbol: one has a keyword, or two cross.

    For ink that `is_doubtful` as one symbol, a line that leads away from a ring is enough.
    """
    if any(each.is_named for each in backbones):
        return True
    return any(_cross(*pair) or (is_doubtful and _leaves(*pair)) for pair in permutations(backbones, 2))


def _may_be_bars(strand: Strand) -> bool:
    """The bars of a word's letters line up like a few dashes."""
    return strand.dashed and len(strand.strokes) <= MOST_BARS


def _cross(first: Backbone, second: Backbone) -> bool:
    """Whether they are open, run different ways and meet well away from the ends of both."""
    one, other = (max(each.lines, key=extent)[POINTS // 8 : -POINTS // 8] for each in (first, second))
    angle = np.angle(lean(one) * lean(other).conjugate()) / 2
    if first.is_ring or second.is_ring or abs(angle) < STRAIGHT:
        return False
    return bool(gaps_to(one, other).min() < abs(one[1] - one[0]) + abs(other[1] - other[0]))


def _leaves(line: Backbone, ring: Backbone) -> bool:
    """Whether the line is mostly outside the ring, and of a size with it."""
    path, rim = line.lines[0], ring.lines[0]
    is_alike = 1 / MOST_UNEQUAL < extent(path) / extent(rim) < MOST_UNEQUAL
    return ring.is_ring and is_alike and bool(inside(path[::8].copy(), rim).mean() < 0.5)


def _is_head(mark: Path, backbone: Backbone) -> bool:
    """Whether a stroke sweeps back from a backbone's end, or is bent with both of its ends on it: it is no letter."""
    if backbone.is_ring:
        return False
    reach, centre = TOUCHING * extent(mark), mark.mean(keepdims=True)
    if backbone.from_ends(mark) < reach and backbone.distances(centre)[0] < SWEPT_BACK * backbone.from_ends(centre):
        return True
    is_bent = length(mark) > WINDING * abs(mark[-1] - mark[0]) > extent(mark) / 2
    return bool(is_bent and backbone.distances(mark[[0, -1]]).max() < reach)


def _chained(strands: Sequence[Strand]) -> list[Backbone]:
    """The strands joined where they meet at a corner, or run on across a gap as a boundary does at its echelon."""
    lines = [strand.path for strand in strands]
    ends, sizes = end_points(lines), np.repeat([*map(extent, lines)], 2)
    outward = np.array([heading(evenly(line, POINTS)[::step][-POINTS // 3 :]) for line in lines for step in (-1, 1)])
    jumps, smaller = ends - ends[:, None], np.minimum.outer(sizes, sizes)
    veer, turn = np.abs(np.angle(jumps / outward[:, None])), np.abs(np.angle(-outward[:, None] / outward))
    reach = np.where(np.maximum(veer, veer.T) < STRAIGHT, STRAIGHT_GAP, CORNER_GAP)
    costs = np.abs(jumps) * (1 + turn)
    return [
        Backbone([evenly(follow(lines, chain), POINTS)], [i for end in chain for i in strands[end // 2].strokes], [])
        for chain in link(np.where(np.abs(jumps) < reach * smaller, costs, np.inf), ring=1)
    ]


def _paired(backbones: list[Backbone]) -> list[Backbone]:
    """With lines that run side by side all the way as one, such as the rails of an axis or the strands of a fence."""
    if len(backbones) > 2 * MOST_BACKBONES:
        return backbones
    lines = [backbone.lines[0] for backbone in backbones]
    apart = np.array([[gaps_to(line, other).max() for other in lines] for line in lines])
    sizes = [0 if backbone.is_ring else extent(backbone.lines[0]) for backbone in backbones]
    return [
        Backbone([lines[i] for i in group], [stroke for i in group for stroke in backbones[i].strokes], [])
        for group in clusters(np.maximum(apart, apart.T) <= RAILS_APART * np.minimum.outer(sizes, sizes))
    ]


def _named_by(family: str, cloud: Path, backbones: list[Backbone]) -> Backbone | None:
    """An area's keyword names the smallest ring around it, and a line's the open line whose end or side is nearest."""
    if family == "Area":
        rings = [each for each in backbones if each.is_ring and inside(cloud.mean(keepdims=True), each.lines[0])[0]]
        return min(rings, key=lambda ring: extent(ring.lines[0]), default=None)
    lines = [each for each in backbones if family == "Line" and not each.is_ring and len(each.lines) == 1]
    return min(lines, key=lambda line: min(line.from_ends(cloud), 2 * line.distances(cloud).min()), default=None)


def _misfit(marks: list[Path], backbone: Backbone) -> float:
    """A mark lies along its line, or ends on it, or is a head on its end. A word may be anywhere in a ring."""
    cloud = np.concatenate([evenly(mark, 9) for mark in marks])
    along, ends = backbone.distances(cloud).mean(), backbone.distances(end_points(marks)).mean()
    is_held = backbone.is_ring and len(marks) > 2 and inside(cloud, backbone.lines[0]).all()
    within = max(map(extent, marks)) if is_held else np.inf
    return min(along, ends, within, backbone.from_ends(cloud)) * (NAMED_RELUCTANCE if backbone.is_named else 1)
