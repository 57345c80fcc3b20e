"""Picks the units out of a canvas by their frames, whatever area they stand in and whatever line touches them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

import numpy as np

from recognition.coa.grouping.clumps import SATELLITE_SIZE, Clumps, Group
from recognition.coa.grouping.keywords import Note
from recognition.coa.reading.sketch import Sketch
from recognition.coa.units.frames import HALF_SIZES, find_frame
from recognition.coa.units.icons import zone
from recognition.ink.plane import Path, extent, to_path, to_points

GOOD_FRAME = 7.0
REACH = 1.0
"""How far from a frame's centre its marks and its staff reach, in the coordinates of the descriptions."""
OVERSHOOT = 0.07
TALLEST_NAME = 0.4
SHORTEST_KEYWORD = 0.5
"""In sizes of a frame beside it. A platoon's three dots would otherwise pass for OBJ."""
NAME_GAP = 0.2
"""Where a larger symbol may claim some text, it is a unit's name only within this share of the frame's size."""


class Outline(NamedTuple):
    """A frame in the coordinates of some ink, and the positions in that ink of its strokes and of those inside."""

    affiliation: str
    centre: complex
    half_size: complex
    rim: list[int]
    interior: list[int]

    def local(self, path: Path) -> Path:
        ideal, offsets = HALF_SIZES[self.affiliation], path - self.centre
        return to_path(to_points(offsets) * (ideal.real / self.half_size.real, ideal.imag / self.half_size.imag))


def outline_of(sketch: Sketch) -> Outline | None:
    frame = find_frame(sketch) if any(sketch.sizes.values()) else None
    if frame is None or frame.cost > GOOD_FRAME or not frame.outline:
        return None
    centre, half_size = complex(*sketch.place.point(frame.centre)), frame.half_size * sketch.place.scale
    return Outline(frame.affiliation, centre, half_size, frame.outline, frame.interior)


class Judge(Protocol):
    """What the canvas can tell about some of its strokes."""

    def outline(self, strokes: list[int]) -> Outline | None: ...
    def notes(self, strokes: list[int]) -> list[Note]: ...
    def is_text(self, strokes: list[int]) -> bool: ...
    def is_unit(self, strokes: list[int]) -> bool: ...


def framed_groups(clumps: Clumps, paths: Mapping[int, Path], judge: Judge) -> list[list[int]]:
    """The strokes of each unit. `paths` are in the ink's coordinates, and `judge.is_unit` has the last word."""
    free, groups = frozenset(range(len(clumps.sizes))), []
    frames = {}
    for seed in sorted(free):
        own = clumps.within(seed, free)
        strokes = clumps.strokes_of(own)
        if _may_be_frame(clumps, seed, len(strokes)) and (found := judge.outline(strokes)):
            frames[seed] = found, strokes
    for seed, (found, strokes) in frames.items():
        inner = [other for other in clumps.within(seed, free) if other != seed and other in frames]
        if seed not in free or any(_is_whole_unit(frames[other][0], found) for other in inner):
            continue
        half, core = HALF_SIZES[found.affiliation], {strokes[i] for i in (*found.rim, *found.interior)}
        if inner and core.isdisjoint(clumps.strokes[seed]):
            continue
        own = frozenset(clump for clump in clumps.within(seed, free) if not core.isdisjoint(clumps.strokes[clump]))
        across = _across(clumps, paths, found, seed, free - own)
        if not found.interior and not across:
            continue
        own |= across
        words = _host_words(clumps, paths, found, seed, free - own, judge)
        marks = _marks(clumps, paths, found, seed, free - own - words, judge)
        # A staff or the tip of a checkpoint joins the frame's ends, and so may an arrow that starts there.
        joined = [
            stroke
            for stroke in clumps.strokes_of(own)
            if stroke in core or np.abs(found.local(paths[stroke])).max() < REACH + half.real / 2
        ]
        group = sorted([*joined, *clumps.strokes_of(marks)])
        if judge.is_unit(group):
            groups.append(group)
            free -= own | marks
    return groups


def _may_be_frame(clumps: Clumps, seed: int, strokes: int) -> bool:
    """Whether the clump is no plain line, and has ink inside or touches a larger clump that may reach inside."""
    if clumps.are_thin[seed]:
        return len(clumps.strokes[seed]) > 1 and strokes > 2
    return strokes > 1 or bool((clumps.gaps[seed, :seed] < OVERSHOOT * clumps.sizes[seed]).any())


def _across(clumps: Clumps, paths: Mapping[int, Path], found: Outline, seed: int, free: Group) -> Group:
    """The clumps that have a long stroke in the frame, though they leave it: a diagonal joined to the staff."""
    half = HALF_SIZES[found.affiliation] + OVERSHOOT * (1 + 1j)

    def is_inside(stroke: int) -> bool:
        path = found.local(paths[stroke])
        return bool(
            extent(path) > half.real and np.abs(path.real).max() < half.real and np.abs(path.imag).max() < half.imag
        )

    near = (clump for clump in free if clumps.gaps[seed, clump] < NAME_GAP * clumps.sizes[seed])
    return frozenset(clump for clump in near if any(map(is_inside, clumps.strokes[clump])))


def _is_whole_unit(inner: Outline, outer: Outline) -> bool:
    """Whether a frame within another is a unit in a boxy area, and no part of an icon."""
    return bool(inner.interior) and abs(inner.half_size) < 0.4 * abs(outer.half_size) and len(outer.interior) > 12


def _hosts(clumps: Clumps, seed: int, among: Iterable[int]) -> list[int]:
    """The much larger clumps near a frame, such as an area around it."""
    sizes = clumps.sizes
    return [clump for clump in among if sizes[clump] > 2 * sizes[seed] and clumps.gaps[seed, clump] < sizes[clump] / 2]


def _host_words(
    clumps: Clumps, paths: Mapping[int, Path], found: Outline, seed: int, free: Group, judge: Judge
) -> Group:
    """The clumps near a frame that name an area or a line, and so are not the unit's however close they are."""
    if not _hosts(clumps, seed, free):
        return frozenset()
    size = clumps.sizes[seed]
    small = [clump for clump in free if clumps.sizes[clump] < SATELLITE_SIZE * size and clumps.gaps[seed, clump] < size]
    words: set[int] = set()
    for note in judge.notes(clumps.strokes_of(small)):
        span = extent(np.concatenate([paths[stroke] for stroke in note.strokes]))
        if note.family and span > SHORTEST_KEYWORD * 2 * abs(found.half_size):
            words.update(note.strokes)
    return frozenset(clump for clump in small if words.issuperset(clumps.strokes[clump]))


def _marks(clumps: Clumps, paths: Mapping[int, Path], found: Outline, seed: int, free: Group, judge: Judge) -> Group:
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
    hosts = _hosts(clumps, seed, rivals)
    for row in clumps.rows_beside(seed, free):
        gap = clumps.gaps[seed, list(row)].min()
        is_nearest = gap <= clumps.gaps[np.ix_(rivals, list(row))].min(initial=np.inf)
        is_sign = all(zones.get(clump) in ("echelon", "strength") for clump in row)
        if is_sign:
            marks |= row if row & marks or is_nearest or hosts else set()
        elif is_nearest and gap < NAME_GAP * size * (1 if hosts else 1.5) and _is_name(clumps, row, size, judge):
            marks |= row
    return marks


def _is_name(clumps: Clumps, row: Group, size: float, judge: Judge) -> bool:
    return clumps.sizes[min(row)] < TALLEST_NAME * size and judge.is_text(clumps.strokes_of(row))
