"""Lines and areas: one long course of any shape, with words and an echelon that say what it is."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recognition.coa.align import PRICE, TOLERANCE
from recognition.coa.captions import read_captions
from recognition.coa.catalogue import Entry
from recognition.coa.readings import Reading
from recognition.coa.sketch import Sketch
from recognition.coa.templates import Line
from recognition.ink.plane import TINY, Path, closed, distances, evenly, extent, inside, length, spaced, turns
from recognition.shapes.corners import find_corners
from recognition.shapes.fits import sweep
from recognition.shapes.strokes import end_points, follow, link, unhook

FREEDOM = 4.0
"""What a course costs, since it fits any smooth ink."""
CORNER_PRICE = 0.5
CUSP_PRICE = 3.0
WIDEST_GAP = 0.3
PEN_LIFT = 0.07
SHORTEST_PIECE = 0.3
"""As a share of the largest trace."""
SHORTEST_SIDE = 0.1
SLIMMEST_AREA = 0.45


class Course(NamedTuple):
    """`opening` is the gap between its ends, as a share of its size: 0 if they overlap.

    `breaks` is the length of the jumps between its traces, beyond what a lifted pen explains.
    """

    path: Path
    traces: list[int]
    opening: float
    breaks: float = 0.0

    @property
    def fatness(self) -> float:
        """The area that it encloses over that of a circle with its length: small for the two rails of an arrow."""
        ring = closed(smooth(self.path, 3))
        return float(2 * np.pi * abs((ring[:-1].conj() * ring[1:]).imag.sum()) / (length(ring) ** 2 + TINY))


def smooth(path: Path, width: float, is_closed: bool = False) -> Path:
    """An evenly spaced path under a Gaussian `width` points wide, without shrinking or losing its ends."""
    reach = min(int(3 * width) + 1, len(path) - 1)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)

    def blur(values: Path) -> Path:
        before = values[-reach:] if is_closed else 2 * values[0] - values[reach:0:-1]
        after = values[:reach] if is_closed else 2 * values[-1] - values[::-1][1 : reach + 1]
        return np.convolve(np.concatenate((before, values, after)), kernel / kernel.sum(), "valid")

    once = blur(path)
    return once + blur(path - once) if is_closed else once


def find_course(sketch: Sketch) -> Course:
    """The largest trace, continued by other large or dashed ones that begin near its ends."""
    sizes = sketch.bridged.sizes
    dashed = np.array([trace.dashed for trace in sketch.traces])
    is_large = sizes >= sizes.max() * SHORTEST_PIECE * np.where(dashed, 0.6, 1)
    is_side = [
        SHORTEST_SIDE < size > 0.85 * length(trace.path) for trace, size in zip(sketch.traces, sizes, strict=True)
    ]
    pieces = np.flatnonzero(is_large | is_side).tolist()
    paths = [unhook(sketch.traces[piece].path) for piece in pieces]
    ends, reach = end_points(paths), np.repeat(np.where(is_large, WIDEST_GAP, 0.25 * sizes)[pieces], 2)
    gaps = np.abs(ends[:, None] - ends)
    chains = link(np.where(gaps < np.minimum.outer(reach, reach), gaps, np.inf), ring=1)
    entries = max(chains, key=lambda chain: sum(sizes[pieces[end // 2]] for end in chain))
    path = spaced(follow(paths, entries), 0.008)
    winding = abs(np.diff(sweep(path, path.mean())[[0, -1]])[0]) / (2 * np.pi)
    opening = 0.0 if winding >= 1 else abs(path[-1] - path[0]) / (extent(path) + TINY)
    breaks = sum(max(gaps[before ^ 1, after] - PEN_LIFT, 0) for before, after in pairwise(entries))
    return Course(path, [pieces[end // 2] for end in entries], opening, breaks)


def roughness(path: Path) -> float:
    """The cost of a course's corners, and of the wiggles that would make it a pattern."""
    bends = np.abs(turns(path[::2][find_corners(path[::2])]))
    wiggle = length(path) - length(smooth(path, 3))
    corners = CORNER_PRICE * np.count_nonzero(bends > 1.2) + CUSP_PRICE * np.count_nonzero(bends > 2.1)
    return corners + 2 * PRICE * max(wiggle - 0.05 * length(path), 0)


def read_courses(sketch: Sketch, entries: Collection[Entry], limit: float) -> list[Reading]:
    """These lines and areas, unless the course alone costs more than `limit`."""
    if not entries:
        return []
    course = find_course(sketch)
    others = [trace for trace in range(len(sketch.traces)) if trace not in course.traces]
    rim = closed(course.path) if course.opening < WIDEST_GAP else course.path
    on_course = [trace for trace in others if lies_along(sketch.traces[trace].path, rim)]
    loose = sketch.strokes_of(trace for trace in others if trace not in on_course)
    large = [stroke for stroke in loose if sketch.sizes[stroke] > 0.4]
    loose = [stroke for stroke in loose if stroke not in large]
    base = FREEDOM + PRICE * course.breaks + roughness(course.path) + sketch.stray_cost(large) + 0.5 * len(on_course)
    weights = np.isin(np.arange(len(sketch.traces)), course.traces) * sketch.bridged.ink.counts
    outside = np.count_nonzero(~inside(np.array([sketch.centres[i] for i in loose], dtype=complex), course.path))
    costs = {
        "Area": 40 * (max(course.opening - 0.22, 0) + 1.5 * max(SLIMMEST_AREA - course.fatness, 0)),
        "Line": 30 * max(0.45 - course.opening, 0),
    }
    stray, readings = sketch.stray_costs(loose), []
    for entry in entries:
        if base + costs[entry.family] + 0.3 * len(loose) < limit:
            path = closed(course.path) if entry.family == "Area" else course.path
            reading = Reading(entry, base + costs[entry.family], body=[Line("course", evenly(smooth(path, 2), 80))])
            strokes = sketch.strokes_of([*course.traces, *on_course])
            reading.cast(entry.description.components[0].name, "Course", strokes, np.exp(-costs[entry.family] / 8))
            reading.offer_status(sketch.dashed_share(weights))
            read_captions(reading, sketch, stray, path)
            reading.cost += 0.3 * outside * (entry.family == "Area")
            readings.append(reading)
    return readings


def lies_along(path: Path, course: Path) -> bool:
    """Whether a short stroke is a piece of the course, such as a dash that was not bridged."""
    ends = path[[0, -1]]
    gaps = distances(evenly(path, 5), course[::3] if len(course) > 30 else course)
    return bool(gaps.max() < min(0.2 * abs(ends[1] - ends[0]), TOLERANCE))
