"""Finds the one long line in a sketch, through its dashes and pen lifts and past the marks that stand on it."""

from cmath import phase
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import exp, log
from typing import NamedTuple

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, closed, extent, length, norm, polygon_area, spaced
from recognition.shapes.figures.fits import sweep
from recognition.shapes.ink.joining import end_points, follow, heading, link
from recognition.shapes.ink.strokes import unhook

WIDEST_GAP = 0.3
PEN_LIFT = 0.07
SHORTEST_PIECE = 0.3
"""As a share of the largest."""
SHORTEST_SIDE = 0.1
LONGEST_DASH = 0.3
DASH_TURN = 1.0
OVERSHOOT = 0.07
GAPS = (1.0, 4.0)
"""Gaps to a unit of length, from a solid line's to a dashed one's."""


@dataclass
class Course:
    """`opening` is the gap between its ends, as a share of its size: 0 if they overlap.

    `breaks` is the length of the jumps between its pieces, beyond what a lifted pen explains. `dashed` is from 0 to 1.
    """

    path: Path
    strokes: list[int]
    opening: float
    breaks: float = 0.0
    dashed: float = 0.0

    @cached_property
    def fatness(self) -> float:
        """The area that it encloses over that of a circle with its length: small for the two rails of an arrow."""
        ring = closed(smooth(self.path, 3))
        return float(4 * np.pi * polygon_area(ring) / (length(ring) ** 2 + TINY))


class DashRow(NamedTuple):
    """Strokes that continue each other in a line, and how many gaps they leave."""

    path: Path
    strokes: list[int]
    gaps: int


def smooth(path: Path, width: float, is_closed: bool = False) -> Path:
    """An evenly spaced path under a Gaussian `width` points wide, without shrinking or losing its ends."""
    path = np.ascontiguousarray(path, complex)
    once = blurred(path, float(width), is_closed)
    return once + blurred(path - once, float(width), True) if is_closed else once


@compiled
def blurred(path: Path, width: float, is_closed: bool) -> Path:
    """The path under a Gaussian. An open one is continued past each end by its mirror image through that end."""
    count, reach = len(path), min(int(3 * width) + 1, len(path) - 1)
    xs, ys = np.empty(count + 2 * reach), np.empty(count + 2 * reach)
    for i in range(-reach, count + reach):
        end = min(max(i, 0), count - 1)
        point = path[i % count] if is_closed or i == end else 2 * path[end] - path[2 * end - i]
        xs[reach + i], ys[reach + i] = point.real, point.imag
    across, down, total = np.zeros(count), np.zeros(count), 0.0
    for shift in range(2 * reach + 1):
        weight, x, y = exp(-0.5 * ((shift - reach) / width) ** 2), xs[shift:], ys[shift:]
        total += weight
        for i in range(count):
            across[i] += weight * x[i]
            down[i] += weight * y[i]
    points = np.empty(count, np.complex128)
    for i in range(count):
        points[i] = complex(across[i] / total, down[i] / total)
    return points


def find_course(paths: Mapping[int, Path]) -> Course:
    """The largest row of strokes, continued by other large, dashed or straight ones that begin near its ends."""
    rows = _rows(paths)
    sizes = np.array([extent(row.path) for row in rows])
    has_gaps = np.array([row.gaps > 0 for row in rows]) & (rows[sizes.argmax()].gaps > 1)
    is_large = sizes >= sizes.max() * SHORTEST_PIECE
    is_side = (sizes > SHORTEST_SIDE) & (sizes > [0.85 * length(row.path) for row in rows])
    pieces = np.flatnonzero(is_large | is_side | has_gaps).tolist()
    reach = np.where(is_large, WIDEST_GAP, np.maximum(0.3 * sizes, 2 * PEN_LIFT * has_gaps))
    lines = [rows[piece].path if rows[piece].gaps else unhook(rows[piece].path) for piece in pieces]
    ends, reach = end_points(lines), np.repeat(reach[pieces], 2)
    is_minor = np.repeat(~is_large[pieces], 2)
    chains = link(_piece_joints(ends, reach, is_minor), ring=1)
    entries = max(chains, key=lambda chain: sum(sizes[pieces[end // 2]] ** 1.5 for end in chain))
    if abs(ends[entries[0]] - ends[entries[-1] ^ 1]) > WIDEST_GAP:
        for _ in range(2):
            while len(entries) > 1 and is_minor[entries[-1]] and _turns_off(lines, *entries[-2:]):
                entries.pop()
            entries = [end ^ 1 for end in reversed(entries)]
    path = spaced(_joined([follow(lines, [entry]) for entry in entries]), 0.008)
    winding = abs(np.diff(sweep(path, path.mean())[[0, -1]])[0]) / (2 * np.pi)
    first, last = end_points([rows[piece].path for piece in pieces])[[entries[0], entries[-1] ^ 1]]
    opening = 0.0 if winding >= 1 else min(abs(path[-1] - path[0]), abs(last - first)) / (extent(path) + TINY)
    breaks = sum(max(abs(ends[before ^ 1] - ends[after]) - PEN_LIFT, 0) for before, after in pairwise(entries))
    own = [rows[pieces[end // 2]] for end in entries]
    dashed = float(np.interp(sum(row.gaps for row in own) / (length(path) + TINY), GAPS, (0, 1)))
    return Course(path, [stroke for row in own for stroke in row.strokes], opening, breaks, dashed)


@compiled
def _piece_joints(ends: Path, reach: np.ndarray, is_minor: np.ndarray) -> np.ndarray:
    """The cost of joining any two ends that are within the reach of both."""
    costs = np.empty((len(ends), len(ends)))
    for i in range(len(ends)):
        for j in range(len(ends)):
            # Large pieces pair up first, or a mark that stands in the gap between them would take the end of one.
            gap, extra = norm(ends[i] - ends[j]), PEN_LIFT * (is_minor[i] + is_minor[j])
            is_short_ring = is_minor[i] and j == i ^ 1
            costs[i, j] = gap + extra + is_short_ring if gap < min(reach[i], reach[j]) else np.inf
    return costs


def _turns_off(lines: Sequence[Path], before: int, last: int) -> bool:
    """Whether the last line of a chain leaves at such an angle that it is rather a barb or a letter."""
    first, second = (heading(follow(lines, [entry])) for entry in (before, last))
    return bool(abs(np.angle(second / first)) > DASH_TURN)


def _rows(paths: Mapping[int, Path]) -> list[DashRow]:
    """Every stroke in one row. Dashes join where each points at the next, the straightest first."""
    plain = {
        i: path
        for i, path in paths.items()
        if length(path) < min(1.5 * abs(path.item(-1) - path.item(0)), LONGEST_DASH)
    }
    rows = [DashRow(path, [i], 0) for i, path in paths.items() if i not in plain]
    if not plain:
        return rows
    indices, dashes = list(plain), list(plain.values())
    ends = end_points(dashes)
    costs, is_gap = _dash_joints(ends)
    for entries in link(costs, ring=6):
        gaps = sum(is_gap.item(before ^ 1, after) for before, after in pairwise(entries))
        rows.append(DashRow(follow(dashes, entries), [indices[entry // 2] for entry in entries], gaps))
    return rows


@compiled
def _dash_joints(ends: Path) -> tuple[np.ndarray, np.ndarray]:
    """The cost of joining any two ends of dashes, and whether that crosses a gap."""
    costs, is_gap = np.empty((len(ends), len(ends))), np.zeros((len(ends), len(ends)), np.bool_)
    for i in range(len(ends)):
        for j in range(len(ends)):
            costs[i, j], out, back = np.inf, ends[i] - ends[i ^ 1], ends[j] - ends[j ^ 1]
            shorter, longer = min(norm(out), norm(back)), max(norm(out), norm(back))
            if longer < 5 * shorter and norm(ends[j] - ends[i]) < 2 * longer and (out * back.conjugate()).real < 0:
                turn, way = abs(phase(-out * back.conjugate())), out * norm(back) - back * norm(out)
                jump = (ends[j] - ends[i]) * way.conjugate() * (1 / (norm(way) * longer))
                if turn < DASH_TURN and -0.25 < jump.real < 1.8 and abs(jump.imag) < 0.25 + 0.3 * jump.real:
                    costs[i, j] = 0.6 * norm(jump) + 2 * abs(jump.imag) + turn + 0.3 * log(longer / shorter)
                    is_gap[i, j] = jump.real > 0.08
    return costs, is_gap


def _joined(lines: Sequence[Path]) -> Path:
    """The lines end to end, each cut where it comes nearest to the next, since hands overshoot at corners."""
    path = lines[0]
    for line in lines[1:]:
        path, line = spaced(path, 0.005, 800), spaced(line, 0.005)
        before, after = (min(round(OVERSHOOT / 0.005), len(each) // 4) + 1 for each in (path, line))
        back, ahead = divmod(int(np.abs(path[: -before - 1 : -1, None] - line[:after]).argmin()), after)
        path = np.concatenate((path[: len(path) - back], line[ahead:]))
    return path
