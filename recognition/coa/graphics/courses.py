"""Lines and areas: one long course of any shape, with words and an echelon that say what it is."""

from cmath import phase
from collections.abc import Collection
from functools import cache

import numpy as np

from recognition.coa.alignment.align import TOLERANCE
from recognition.coa.alignment.target import PRICE
from recognition.coa.alignment.templates import Line
from recognition.coa.catalogue import Entry
from recognition.coa.reading.captions import read_captions
from recognition.coa.reading.echelons import find_echelons
from recognition.coa.reading.readings import Reading
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.tracing import WIDEST_GAP, blurred, smooth
from recognition.compiled import compiled
from recognition.ink.plane import Path, closed, distances, evenly, inside, length, norm, spaced
from recognition.shapes.ink.corners import TOLERANCE as CORNER_TOLERANCE
from recognition.shapes.ink.corners import corner_indices
from recognition.shapes.ink.strokes import hull

FREEDOM = 4.0
"""What a course costs, since it fits any smooth ink."""
CORNER_PRICE = 0.5
CUSP_PRICE = 3.0
SLIMMEST_AREA = 0.45
NAME_OUTSIDE = 2.0
MARGIN = 12.0
ROUND_ENOUGH, ODD_SHAPE = 0.68, 18.0
"""An outline with no keyword has only its roundness to show that it is an area, and no picture of something."""
RIM_POINTS, POINTED = 48, 1.25
"""A round outline turns by less than these radians, from two of its points before any one to two after it."""


@compiled
def roughness(path: Path) -> float:
    """The cost of a course's corners, and of the wiggles that would make it a pattern."""
    coarse, wiggle = path[::2].copy(), length(path) - length(blurred(path, 3.0, False))
    corners, cost = corner_indices(coarse, CORNER_TOLERANCE), 2 * PRICE * max(wiggle - 0.05 * length(path), 0.0)
    for i in range(1, len(corners) - 1):
        before, here, after = coarse[corners[i - 1]], coarse[corners[i]], coarse[corners[i + 1]]
        bend = abs(phase((after - here) * (here - before).conjugate()))
        cost += CORNER_PRICE * (bend > 1.2) + CUSP_PRICE * (bend > 2.1)
    return cost


def is_pointed(outline: Path) -> bool:
    """Whether the outline has a point, as a leaf does. Its hull hides the hooks and overlap where its ends meet."""
    rim = evenly(closed(hull(outline)), RIM_POINTS + 1)[:-1]
    return bool(np.abs(np.angle((np.roll(rim, -2) - rim) * (rim - np.roll(rim, 2)).conj())).max() > POINTED)


def is_bare_line(sketch: SymbolSketch) -> bool:
    """Whether the ink is one smooth open line and nothing else. A thin graphic could be squashed to fit it."""
    if any(length(path) > 1.5 * abs(path[-1] - path[0]) for path in sketch.paths.values()):
        return False
    course = sketch.course
    is_all = len(course.strokes) == len(sketch.paths) and not course.breaks
    return is_all and course.opening > 2 * WIDEST_GAP and not roughness(course.path)


def read_courses(sketch: SymbolSketch, entries: Collection[Entry], limit: float) -> list[Reading]:
    """These lines and areas, unless the course alone costs more than `limit`."""
    if not entries or limit < FREEDOM:
        return []
    course = sketch.course
    others = [stroke for stroke in sketch.paths if stroke not in course.strokes]
    rim = closed(course.path) if course.opening < WIDEST_GAP else course.path
    on_course = [stroke for stroke in others if lies_along(sketch.paths[stroke], rim)]
    loose = [stroke for stroke in others if stroke not in on_course]
    large = [stroke for stroke in loose if sketch.sizes[stroke] > 0.4]
    loose = [stroke for stroke in loose if stroke not in large]
    base = FREEDOM + PRICE * course.breaks + roughness(course.path) + sketch.stray_cost(large) + 0.5 * len(on_course)
    within = inside(np.array([sketch.centres[i] for i in loose], dtype=complex), course.path)
    outside = {stroke for stroke, is_within in zip(loose, within, strict=True) if not is_within}
    costs = {
        "Area": 40 * (max(course.opening - 0.22, 0) + 1.5 * max(SLIMMEST_AREA - course.fatness, 0)),
        "Line": 30 * max(0.45 - course.opening, 0),
    }
    drawn = [evenly(smooth(path, 2), 80) for path in (course.path, closed(course.path))]
    stray, readings = sketch.stray_costs(loose), []
    echelons = cache(lambda: find_echelons(sketch, spaced(rim, 0.008), {*loose, *on_course}))
    for entry in entries:
        if base + costs[entry.family] + 0.3 * len(loose) < limit and costs[entry.family] < min(costs.values()) + MARGIN:
            reading = Reading(entry, base + costs[entry.family], body=[Line("course", drawn[entry.family == "Area"])])
            strokes = [*course.strokes, *on_course]
            reading.cast(entry.description.components[0].name, "Course", strokes, np.exp(-costs[entry.family] / 8))
            reading.offer_status(course.dashed)
            read_captions(reading, sketch, stray, echelons() if entry.is_a("Echeloned") else None)
            if entry.family == "Area":
                named = [stroke for role in reading.roles if role.name == "designation" for stroke in role.strokes]
                reading.cost += 0.3 * len(outside) + NAME_OUTSIDE * (not outside.isdisjoint(named))
                reading.cost += 0 if entry.words else ODD_SHAPE * max(ROUND_ENOUGH - course.fatness, 0)
            readings.append(reading)
    return readings


@compiled
def lies_along(path: Path, course: Path) -> bool:
    """Whether a short stroke is a piece of the course, such as a dash that was not bridged."""
    coarse, reach = course[:: 3 if len(course) > 30 else 1].copy(), min(0.2 * norm(path[-1] - path[0]), TOLERANCE)
    furthest = 0.0
    for gap in distances(evenly(path, 5), coarse):
        furthest = max(furthest, gap)
    return furthest < reach
