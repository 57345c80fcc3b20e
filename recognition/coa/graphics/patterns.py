"""Obstacles and other patterns: ink is followed along its spine, and its texture compared with each tile's."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.coa.alignment.tiles import tile
from recognition.coa.catalogue import Entry
from recognition.coa.graphics.courses import SLIMMEST_AREA
from recognition.coa.graphics.textures import (
    STATIONS,
    THICKEST,
    THINNEST,
    TILES,
    crossed,
    likest_tiling,
    measure,
)
from recognition.coa.reading.captions import read_captions
from recognition.coa.reading.echelons import find_echelons
from recognition.coa.reading.readings import Reading
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.tracing import PEN_LIFT, WIDEST_GAP, Course, smooth
from recognition.ink.plane import (
    TINY,
    Path,
    closed,
    distances,
    evenly,
    extent,
    length,
    spaced,
)
from recognition.shapes.ink.cloud import furthest_pair
from recognition.shapes.ink.joining import chain, heading

FREEDOM = 5.0
MOST_UNEVEN = 0.7
SHORTEST_RAIL = 0.5
FEWEST_MARKS = 4
LARGEST_CROSS = 0.3
SHORTEST = {False: 7, True: 13}
"""The least length of an open and of a closed pattern, in heights of its tile."""
STIFFNESSES = {False: (5.0,), True: (2.0, 4.5)}
"""The spine of an area must follow its corners, but not its tiles if they are few."""
UNCOMMON = 0.8
"""Of two patterns that look alike, one that the study lists is the likelier."""
FEWEST_TICKS, WRONG_LAYOUT = 6, 9.0
MOST_TILES = 80
OPEN_PRICE = 70.0
"""A ring of ticks with a gap in it is a task, and no strong point."""


def read_patterns(sketch: SymbolSketch, entries: Collection[Entry], limit: float) -> list[Reading]:
    """These patterned lines and areas, leaving out those that would cost more than `limit`."""
    if not entries or limit < FREEDOM:
        return []
    guide, is_closed, strokes = _guide(sketch)
    if len(guide) < 3 or not strokes:
        return []
    marks = [stroke for stroke in sketch.paths if stroke not in sketch.course.strokes]
    echelons = find_echelons(sketch, guide, marks, is_ticked=True) if is_closed else {}
    if (best := max(echelons.values(), default=None, key=lambda row: row.merit)) and best.merit > 0:
        strokes = [stroke for stroke in strokes if stroke not in best.strokes] or strokes
    paths = [sketch.paths[stroke] for stroke in strokes]
    textures = [measure(paths, guide, is_closed, stiffness) for stiffness in STIFFNESSES[is_closed]]
    textures = [each for each in textures if THINNEST < each.spread < THICKEST and each.unevenness < MOST_UNEVEN]
    if not textures:
        return []
    sides = [*textures, *(each.flipped() for each in textures)]
    loose = [stroke for stroke in sketch.paths if stroke not in strokes]
    readings = []
    for entry in entries:
        if (entry.family == "PatternedArea") != is_closed:
            continue
        options = [(*likest_tiling(side, entry), side) for side in sides]
        cost, (own, lines, height), side = min(options, key=lambda option: option[0])
        size = side.spread / own.spread / TILES
        cost += 20 * max(1 - length(side.spine) / (height * size) / SHORTEST[is_closed], 0)
        cost += _layout_cost(sketch, entry, lines, strokes)
        if FREEDOM + cost < limit:
            count = int(np.clip(round(length(side.spine) / size), 3, MOST_TILES))
            reading = Reading(entry, FREEDOM + cost)
            spine = closed(side.spine) if is_closed else side.spine
            reading.outline = partial(tile, lines, spine, count, height * size)
            reading.cast("pattern", "Path", strokes, np.exp(-cost / 12))
            reading.offer_status(sketch.dashed_share(sketch.bridged.ink.counts * (sketch.bridged.sizes > 0.3)))
            read_captions(reading, sketch, sketch.stray_costs(loose), echelons if entry.is_a("Echeloned") else None)
            readings.append(reading)
    return readings


def _layout_cost(sketch: SymbolSketch, entry: Entry, lines: list[Line], strokes: list[int]) -> float:
    """What texture cannot tell: whether the pattern is one line or two, has marks of its own, and is closed."""
    course, is_one_line = sketch.course, len(lines) == 1 and lines[0].path[-1] != lines[0].path[0]
    cost = UNCOMMON * entry.description.name.startswith("000")
    if entry.family == "PatternedLine":
        return cost + WRONG_LAYOUT * (is_one_line and course.opening < WIDEST_GAP)
    marks = len(set(strokes).difference(course.strokes))
    cost += 0 if is_one_line else WRONG_LAYOUT * max(1 - marks / FEWEST_TICKS, 0)
    return cost + OPEN_PRICE * max(course.opening - PEN_LIFT, 0) * (extent(course.path) > 0.8)


def _guide(sketch: SymbolSketch) -> tuple[Path, bool, list[int]]:
    """A path that the pattern runs along, whether it is closed, and the strokes that are part of the pattern."""
    centres = np.array(list(sketch.centres.values()))
    course = sketch.course
    sizes = np.array(list(sketch.sizes.values()))
    has_rail = extent(course.path) >= SHORTEST_RAIL and not (
        sizes.max() < LARGEST_CROSS and crossed(list(sketch.paths.values())).mean() > 0.6
    )
    if not has_rail:
        if len(sizes) < FEWEST_MARKS or np.median(sizes) < 0.35 * sizes.max():
            return course.path, False, []
        path = spaced(chain(list(centres[:, None])), 0.008)
        course = Course(path, [], abs(path[-1] - path[0]) / (extent(path) + TINY))
    is_fat = replace(course, path=smooth(course.path, 10)).fatness > SLIMMEST_AREA
    guide, is_closed = course.path, course.opening < WIDEST_GAP and is_fat
    if not is_fat:
        first, last = furthest_pair(guide)
        guide, back = guide[first : last + 1], np.concatenate((guide[last:], guide[: first + 1]))
        if course.opening < WIDEST_GAP / 2 and len(guide) > 1:
            # The course goes out along one side of the pattern and back along the other.
            guide = np.mean([evenly(smooth(guide, 6), STATIONS), evenly(smooth(back, 6), STATIONS)[::-1]], axis=0)
    if not is_closed and not has_rail:
        # The pattern runs on past the centres of its first and last marks.
        before, after = (end[-1] + 0.4 * np.median(sizes) * heading(end) for end in (guide[::-1], guide))
        guide = np.concatenate(([before], guide, [after]))
    rough = smooth(evenly(closed(guide) if is_closed else guide, STATIONS), 2.0, is_closed)
    away = distances(centres, rough)
    apart = away > 0.085
    if has_rail and not is_closed:
        apart |= away >= np.abs(centres[:, None] - rough[[0, -1]]).min(axis=1) - TINY
    own = set(course.strokes) if has_rail else set()
    strokes = [
        i for i, is_apart in zip(sketch.paths, apart, strict=True) if i in own or sketch.sizes[i] > 0.4 or not is_apart
    ]
    return closed(guide) if is_closed else guide, is_closed, strokes
