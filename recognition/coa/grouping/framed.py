"""Picks the units out of a canvas by their frames, whatever area they stand in and whatever line touches them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from recognition.coa.catalogue import HALF_SIZES
from recognition.coa.grouping.clumps import SATELLITE_SIZE, Clumps, Group
from recognition.coa.grouping.keywords import Note
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.units.exterior import zone
from recognition.coa.units.frames import find_frame
from recognition.ink.plane import Path, extent, middle
from recognition.shapes.ink.strokes import stretched

GOOD_FRAME = 7.0
REACH = 1.0
"""How far from a frame's centre its marks and its staff reach, in the coordinates of the descriptions."""
OVERSHOOT = 0.07
TALLEST_NAME = 0.4
SHORTEST_KEYWORD = 0.5
"""In sizes of a frame beside it. A platoon's three dots would otherwise pass for OBJ."""
SURROUNDINGS = 1.0
"""In sizes of a frame. Ink that is further off has no say in which strokes are its unit's, unless it is a host."""
NAME_GAP = 0.2
"""Where a larger symbol may claim some text, it is a unit's name only within this share of the frame's size."""


class FramePlace(NamedTuple):
    """A frame in the coordinates of some ink, and the positions in that ink of its strokes and of those inside."""

    affiliation: str
    centre: complex
    half_size: complex
    rim: list[int]
    interior: list[int]

    def local(self, path: Path) -> Path:
        """A path of the ink, in the coordinates of the descriptions."""
        ideal, offsets = HALF_SIZES[self.affiliation], path - self.centre
        return stretched(offsets, ideal.real / self.half_size.real, ideal.imag / self.half_size.imag)


def outline_of(sketch: SymbolSketch) -> FramePlace | None:
    """Where the sketch's frame is, if it has a good one."""
    frame = find_frame(sketch) if any(sketch.sizes.values()) else None
    if frame is None or frame.cost > GOOD_FRAME or not frame.outline:
        return None
    centre, half_size = complex(*sketch.place.point(frame.centre)), frame.half_size * sketch.place.scale
    return FramePlace(frame.affiliation, centre, half_size, frame.outline, frame.interior)


class Adviser(Protocol):
    """What the canvas can tell about some of its strokes."""

    paths: Mapping[int, Path]

    def recall(self, strokes: list[int], seed: list[int], work: Callable[[], list[list[int]]]) -> list[list[int]]: ...
    def outline(self, strokes: list[int]) -> FramePlace | None: ...
    def notes(self, strokes: list[int]) -> list[Note]: ...
    def is_text(self, strokes: list[int]) -> bool: ...
    def is_unit(self, strokes: list[int]) -> bool: ...


def framed_groups(clumps: Clumps, judge: Adviser) -> list[list[int]]:
    """The strokes of each unit. `judge.is_unit` has the last word."""
    free, groups, frames = frozenset(range(len(clumps.sizes))), [], dict[int, tuple[FramePlace, list[int]]]()
    for seed in sorted(free):
        if clumps.are_thin[seed] and len(clumps.strokes[seed]) == 1:
            continue
        strokes = clumps.strokes_of(clumps.within(seed, free))
        if _may_be_frame(clumps, judge.paths, seed, len(strokes)) and (found := judge.outline(strokes)):
            frames[seed] = found, strokes
    for seed, (found, strokes) in frames.items():
        inner = [other for other in clumps.within(seed, free) if other != seed and other in frames]
        if seed not in free or any(_is_whole_unit(frames[other][0], found) for other in inner):
            continue
        core = {strokes[i] for i in (*found.rim, *found.interior)}
        if inner and core.isdisjoint(clumps.strokes[seed]):
            continue
        near = clumps.near(seed, SURROUNDINGS * clumps.sizes[seed]).union(_hosts(clumps, seed)) & free
        around = clumps.strokes_of(near)
        group, used = judge.recall(around, strokes, partial(_unit, clumps, judge, found, seed, core, near))
        if group and judge.is_unit(group):
            groups.append(group)
            free -= {clump for clump in near if clumps.strokes[clump][0] in used}
    return groups


def _unit(clumps: Clumps, judge: Adviser, found: FramePlace, seed: int, core: set[int], free: Group) -> list[list[int]]:
    """The strokes of the unit in a frame, and those of all the clumps that it takes from. An empty frame has none."""
    paths = judge.paths
    own = frozenset(clump for clump in clumps.within(seed, free) if not core.isdisjoint(clumps.strokes[clump]))
    across = _across(clumps, paths, found, seed, free - own)
    if not found.interior and not across:
        return [[], []]
    own |= across
    words = _host_words(clumps, paths, found, seed, free - own, judge)
    marks = _marks(clumps, paths, found, seed, free - own - words, judge)
    # A staff or the tip of a checkpoint joins the frame's ends, and so may an arrow that starts there.
    reach = REACH + HALF_SIZES[found.affiliation].real / 2
    joined = [i for i in clumps.strokes_of(own) if i in core or np.abs(found.local(paths[i])).max() < reach]
    return [sorted([*joined, *clumps.strokes_of(marks)]), clumps.strokes_of(own | marks)]


def _may_be_frame(clumps: Clumps, paths: Mapping[int, Path], seed: int, strokes: int) -> bool:
    """Whether the clump is no plain line, and has ink inside or touches a larger clump with a stroke that may be."""
    if clumps.are_thin[seed]:
        return strokes > 2
    if strokes > 1:
        return True
    size, centre = clumps.sizes[seed], middle(clumps.points[seed])
    larger = (paths[i] for clump in clumps.near(seed, OVERSHOOT * size) if clump < seed for i in clumps.strokes[clump])
    return any(size / 3 < extent(path) < 1.5 * size and abs(middle(path) - centre) < size / 2 for path in larger)


def _across(clumps: Clumps, paths: Mapping[int, Path], found: FramePlace, seed: int, free: Group) -> Group:
    """The clumps that have a long stroke in the frame, though they leave it: a diagonal joined to the staff."""
    half = HALF_SIZES[found.affiliation] + OVERSHOOT * (1 + 1j)

    def is_inside(stroke: int) -> bool:
        path = found.local(paths[stroke])
        return bool(
            extent(path) > half.real and np.abs(path.real).max() < half.real and np.abs(path.imag).max() < half.imag
        )

    near = (clump for clump in free if clumps.gaps[seed, clump] < NAME_GAP * clumps.sizes[seed])
    return frozenset(clump for clump in near if any(map(is_inside, clumps.strokes[clump])))


def _is_whole_unit(inner: FramePlace, outer: FramePlace) -> bool:
    """Whether a frame within another is a unit in a boxy area, and no part of an icon."""
    return bool(inner.interior) and abs(inner.half_size) < 0.4 * abs(outer.half_size) and len(outer.interior) > 12


def _hosts(clumps: Clumps, seed: int) -> Group:
    """The much larger clumps near a frame, such as an area around it."""
    sizes = clumps.sizes
    return frozenset(((sizes > 2 * sizes[seed]) & (clumps.gaps[seed] < sizes / 2)).nonzero()[0].tolist())


def _host_words(
    clumps: Clumps, paths: Mapping[int, Path], found: FramePlace, seed: int, free: Group, judge: Adviser
) -> Group:
    """The clumps near a frame that name an area or a line, and so are not the unit's however close they are."""
    if _hosts(clumps, seed).isdisjoint(free):
        return frozenset()
    size = clumps.sizes[seed]
    small = [clump for clump in free if clumps.sizes[clump] < SATELLITE_SIZE * size and clumps.gaps[seed, clump] < size]
    words: set[int] = set()
    for note in judge.notes(clumps.strokes_of(small)):
        span = extent(np.concatenate([paths[stroke] for stroke in note.strokes]))
        if note.family and span > SHORTEST_KEYWORD * 2 * abs(found.half_size):
            words.update(note.strokes)
    return frozenset(clump for clump in small if words.issuperset(clumps.strokes[clump]))


def _marks(
    clumps: Clumps, paths: Mapping[int, Path], found: FramePlace, seed: int, free: Group, judge: Adviser
) -> Group:
    """The clumps beside a frame that are its echelon, strength, staff or name."""
    half, size = HALF_SIZES[found.affiliation], clumps.sizes[seed]
    local = {
        clump: found.local(np.concatenate([paths[stroke] for stroke in clumps.strokes[clump]]))
        for clump in free
        if clumps.gaps[seed, clump] < size
    }
    zones = {clump: zone(path, half) for clump, path in local.items()}
    marks = frozenset(
        clump
        for clump, path in local.items()
        if (zones[clump] == "staff" and path.imag.min() < half.imag + 0.15 and extent(path) < REACH)
        or (zones[clump] == "echelon" and clumps.gaps[seed, clump] < NAME_GAP * size)
    )
    rivals = [clump for clump in free - marks if clumps.sizes[clump] >= SATELLITE_SIZE * size]
    hosts = _hosts(clumps, seed).intersection(rivals)
    for row in clumps.rows_beside(seed, free):
        gap = clumps.gaps[seed, list(row)].min()
        is_nearest = gap <= clumps.gaps[np.ix_(rivals, list(row))].min(initial=np.inf)
        is_sign = all(zones.get(clump) in ("echelon", "strength") for clump in row)
        if is_sign:
            marks |= row if row & marks or is_nearest or hosts else set()
        elif is_nearest and gap < NAME_GAP * size * (1 if hosts else 1.5) and _is_name(clumps, row, size, judge):
            marks |= row
    return marks


def _is_name(clumps: Clumps, row: Group, size: float, judge: Adviser) -> bool:
    return clumps.sizes[min(row)] < TALLEST_NAME * size and judge.is_text(clumps.strokes_of(row))
