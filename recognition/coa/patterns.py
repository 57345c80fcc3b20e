"""Obstacles and other patterns: ink is straightened along its spine, and its texture compared with each tile's."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from recognition.coa.captions import LARGEST_MARK, SMALLEST_MARK, read_captions
from recognition.coa.catalogue import Entry, templates
from recognition.coa.courses import SLIMMEST_AREA, WIDEST_GAP, Course, find_course, lies_along, smooth
from recognition.coa.readings import Reading
from recognition.coa.rendering import hatch, tile
from recognition.coa.sketch import Sketch
from recognition.ink.plane import (
    TINY,
    Path,
    closed,
    distances,
    evenly,
    extent,
    inside,
    length,
    middle,
    spaced,
    turns,
)
from recognition.shapes.cloud import make_cloud
from recognition.shapes.strokes import chain, clusters, heading, is_dash

FREEDOM = 5.0
UNLIKENESS = 60.0
DENSITY_PRICE = 14.0
CURVE_PRICE = 20.0
STATIONS = 96
LEVELS = np.array([-1.6, -0.8, 0.0, 0.8, 1.6])
"""Distances from the spine at which texture is measured, in standard deviations."""
DIRECTIONS = np.exp(2j * np.pi * np.arange(8) / 8)
HEIGHTS = (0.42, 0.65, 1.0, 1.5)
THINNEST, THICKEST = 0.004, 0.06
"""The standard deviation of a pattern about its spine."""
STRETCHES = 4
EVEN_ENOUGH, MOST_UNEVEN = 0.25, 0.7
SHORTEST_RAIL = 0.5
FEWEST_MARKS = 4
LARGEST_CROSS = 0.3
UNCROSSED = 10.0
SHORTEST = {False: 8, True: 24}
"""The least length of an open and of a closed pattern, in heights of its tile."""
MOST_TILES = 80


class Texture(NamedTuple):
    """`shares` holds the roots of the shares of ink by level and direction. `density` is ink length over spine's."""

    spine: Path
    spread: float
    density: float
    shares: np.ndarray
    unevenness: float
    curved: float

    def flipped(self) -> "Texture":
        return self._replace(spine=self.spine[::-1], shares=self.shares[::-1, -np.arange(len(DIRECTIONS))])


def measure(paths: list[Path], guide: Path, is_closed: bool) -> Texture:
    """The texture of ink that runs roughly along `guide`."""
    ink = make_cloud(paths, 0.004, most=900)
    spine = smooth(evenly(guide, STATIONS), 2.0 if is_closed else 5.0, is_closed)
    for _ in range(2):
        spine = evenly(spine, STATIONS)
        along = np.gradient(spine) + TINY
        along /= np.abs(along)
        station = np.abs(ink.points[:, None] - spine).argmin(axis=1)
        offsets = ((ink.points - spine[station]) / along[station]).imag
        sums = (np.bincount(station, values, STATIONS) for values in (offsets, None))
        total, count = (
            smooth(values.astype(complex), 3.0 if is_closed else 5.0, is_closed=True).real for values in sums
        )
        drift = total / np.maximum(count, 0.3 * count.mean())
        spine, offsets = spine + 1j * along * drift, offsets - drift[station]
    middling = np.ones(len(station), dtype=bool) if is_closed else np.abs(station - STATIONS / 2) < 0.44 * STATIONS
    middling |= not middling.any()
    spread = float(offsets[middling].std()) + TINY
    levels = np.exp(-2 * (offsets[middling, None] / spread - LEVELS).clip(-6, 6) ** 2)
    directions = np.exp(4 * ((ink.grain / along[station] ** 2)[middling, None] / DIRECTIONS).real)
    shares = (levels / levels.sum(axis=1, keepdims=True)).T @ (directions / directions.sum(axis=1, keepdims=True))
    return Texture(
        spine,
        spread,
        sum(map(length, paths)) / (length(spine) + TINY),
        np.sqrt(shares / shares.sum()),
        _unevenness(station[middling], offsets[middling] / spread),
        _curved(paths, spread),
    )


def _curved(paths: list[Path], spread: float) -> float:
    """The share of the ink that bends steadily, as a scallop does, and is neither straight nor a corner."""
    bends = [turns(spaced(path, max(0.7 * spread, THINNEST))) for path in paths]
    pairs = np.concatenate(
        [np.stack((each[1:-1], each[:-2], each[2:])) for each in bends if len(each) > 2] or [np.zeros((3, 1))], axis=1
    )
    steady = (pairs * np.sign(pairs[0]) > 0.06).all(axis=0) & (np.abs(pairs) < 0.9).all(axis=0)
    return float(steady.mean())


def _unevenness(station: np.ndarray, offsets: np.ndarray) -> float:
    """How much the amount of ink and its spread change along the spine. A pattern stays the same."""
    stretch = (station - station.min()) * STRETCHES // (np.ptp(station) + 1)
    amounts = np.bincount(stretch, minlength=STRETCHES) + 1.0
    spreads = np.sqrt((np.bincount(stretch, offsets**2, STRETCHES) + 0.1) / amounts)
    return float(np.log(amounts).std() + np.log(spreads).std())


@cache
def _textures(entry: Entry) -> list[tuple[Texture, float, float]]:
    """The texture of the entry's tile at several heights and fillings, with that height and the tile's length."""
    found = []
    for height in HEIGHTS:
        lines = tile(templates(entry.description)[0].lines, np.array([-0.5, 0.5 + 0j]), 14, height / 14)
        lines = [line._replace(path=_shaken(spaced(line.path, 0.005))) for line in lines]
        for passes in (4, 8) if any(line.style == "filled" for line in lines) else (0,):
            paths = [line.path for line in lines] + [
                hatch(line.path, passes) for line in lines if line.style == "filled"
            ]
            found.append((measure(paths, np.array([-0.5, 0.5 + 0j]), is_closed=False), height, 1 / 14))
    return found


def _shaken(path: Path) -> Path:
    """With the unevenness of a hand, so that a tile's texture is no crisper than real ink's."""
    return (
        path
        + 0.004j * np.sin(53 * path.real)
        + 0.1j * path.imag * np.sin(37 * path.real)
        + 0.2 * path.imag * np.sin(23 * path.real)
    )


def read_patterns(sketch: Sketch, entries: Collection[Entry], limit: float) -> list[Reading]:
    """These patterned lines and areas, leaving out those that would cost more than `limit`."""
    if not entries or limit < FREEDOM:
        return []
    guide, is_closed, strokes = _guide(sketch)
    if len(guide) < 3 or not strokes:
        return []
    texture = measure([sketch.paths[stroke] for stroke in strokes], guide, is_closed)
    if not THINNEST < texture.spread < THICKEST or texture.unevenness > MOST_UNEVEN:
        return []
    loose = [stroke for stroke in sketch.paths if stroke not in strokes]
    readings = []
    for entry in entries:
        if (entry.family == "PatternedArea") != is_closed:
            continue
        options = [
            (_unlikeness(side, own), side, height, own.spread / size)
            for side in (texture, texture.flipped())
            for own, height, size in _textures(entry)
        ]
        cost, side, height, spread = min(options, key=lambda option: option[0])
        if _crossed_share([line.path for line in templates(entry.description)[0].lines]) == 1:
            # A zigzag has the texture of a row of crosses.
            cost += UNCROSSED * max(1 - 2 * _crossed_share([sketch.paths[stroke] for stroke in strokes]), 0)
        size = texture.spread / spread
        cost += 20 * max(1 - length(side.spine) / (height * size) / SHORTEST[is_closed], 0)
        if FREEDOM + cost < limit:
            count = int(np.clip(round(length(side.spine) / size), 3, MOST_TILES))
            reading = Reading(entry, FREEDOM + cost)
            spine = closed(side.spine) if is_closed else side.spine
            reading.body = tile(templates(entry.description)[0].lines, spine, count, height * size)
            reading.cast("pattern", "Path", strokes, np.exp(-cost / 12))
            reading.offer_status(sketch.dashed_share(sketch.bridged.ink.counts * (sketch.bridged.sizes > 0.3)))
            read_captions(reading, sketch, sketch.stray_costs(loose), spine)
            readings.append(reading)
    return readings


def _unlikeness(texture: Texture, own: Texture) -> float:
    density = np.log((texture.density + TINY) / own.density)
    return float(
        CURVE_PRICE * (texture.curved - own.curved) ** 2
        + 30 * max(texture.unevenness - EVEN_ENOUGH, 0)
        + UNLIKENESS * ((texture.shares - own.shares) ** 2).sum()
        + DENSITY_PRICE * density**2
    )


def _guide(sketch: Sketch) -> tuple[Path, bool, list[int]]:
    """A path that the pattern runs along, whether it is closed, and the strokes that are part of the pattern."""
    centres = np.array(list(sketch.centres.values()))
    course = find_course(sketch)
    sizes = np.array(list(sketch.sizes.values()))
    has_rail = extent(course.path) >= SHORTEST_RAIL and not (
        sizes.max() < LARGEST_CROSS and _crossed_share(list(sketch.paths.values())) > 0.6
    )
    if not has_rail:
        if len(sizes) < FEWEST_MARKS or np.median(sizes) < 0.35 * sizes.max():
            return course.path, False, []
        path = spaced(chain(list(centres[:, None])), 0.008)
        course = Course(path, [], abs(path[-1] - path[0]) / (extent(path) + TINY))
    guide, is_closed = course.path, course.opening < WIDEST_GAP and course.fatness > SLIMMEST_AREA
    if not is_closed and course.fatness < SLIMMEST_AREA:
        # A course that goes out along one side of the pattern and back along the other is followed one way.
        first, last = sorted(divmod(int(np.abs(guide[:, None] - guide).argmax()), len(guide)))
        guide = guide[first : last + 1]
    if not is_closed and not has_rail:
        # The pattern runs on past the centres of its first and last marks.
        before, after = (end[-1] + 0.4 * np.median(sizes) * heading(end) for end in (guide[::-1], guide))
        guide = np.concatenate(([before], guide, [after]))
    rough = smooth(evenly(closed(guide) if is_closed else guide, STATIONS), 2.0, is_closed)
    away = distances(centres, rough)
    apart = away > 0.085
    if is_closed:
        apart[_echelon_marks(list(sketch.paths.values()), guide) if has_rail else []] = True
    elif has_rail:
        apart |= away >= np.abs(centres[:, None] - rough[[0, -1]]).min(axis=1) - TINY
    own = set(sketch.strokes_of(course.traces)) if has_rail else set()
    strokes = [
        i for i, is_apart in zip(sketch.paths, apart, strict=True) if i in own or sketch.sizes[i] > 0.4 or not is_apart
    ]
    return closed(guide) if is_closed else guide, is_closed, strokes


def _crossed_share(paths: list[Path]) -> float:
    """The share of the strokes that pair up about one centre. The arms of crosses only seem to join into a line."""
    centres, sizes = np.array([*map(middle, paths)]), np.array([*map(extent, paths)])
    return float(np.mean(np.count_nonzero(np.abs(centres[:, None] - centres) < 0.25 * sizes, axis=0) > 1))


def _echelon_marks(paths: list[Path], guide: Path) -> list[int]:
    """The one row of strokes that most straddles a closed course. Ticks and teeth stand outside it."""
    centres, sizes = np.array([*map(middle, paths)]), np.array([*map(extent, paths)]).clip(SMALLEST_MARK)
    outward = distances(centres, closed(guide)) / sizes * np.where(inside(centres, guide), -1, 1)
    is_bent = np.array([not is_dash(path) for path in paths])
    merit = 0.3 - np.abs(outward) + 0.5 * is_bent
    is_mark = (sizes < LARGEST_MARK) & (outward > -0.9) & (outward < 0.25 + 0.3 * is_bent)
    marks = np.flatnonzero(is_mark & [not lies_along(path, guide) for path in paths])
    rows = clusters(np.abs(centres[marks, None] - centres[marks]) < 1.2 * sizes[marks].max(initial=0))
    return max((marks[row].tolist() for row in rows), key=lambda row: merit[row].sum(), default=[])
