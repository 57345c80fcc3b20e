"""A stroke as a line: its shaft, and the hook or arrowhead that the pen added at either end without lifting."""

from typing import NamedTuple

import numpy as np

from recognition.graphs.reader.trace import turn
from recognition.ink import plane
from recognition.ink.geometry import simplify
from recognition.ink.plane import Path, evenly, to_points

CUSP = 115
"""A sharper turn, in degrees, starts a barb; a gentler one may be a corner."""
NO_TAIL: Path = np.empty(0, complex)


class End(NamedTuple):
    point: complex
    heading: complex
    """A unit step out of the shaft."""
    course: complex
    """The same over a longer stretch, which a last-moment flick does not change."""
    tail: Path
    """The ink beyond `point`."""


def split_shaft(path: Path, reach: float, tail_reach: float = 0) -> tuple[Path, End, End]:
    """The shaft and its two ends. A tail lies within `reach` of its end, or within `tail_reach` if that is more."""
    tip = _tip(path, max(reach, tail_reach))
    start = tip - _tip(path[tip::-1], max(reach, tail_reach) * 0.7)
    shaft = path[start : tip + 1]
    return shaft, end_of(shaft[::-1], reach, path[:start][::-1]), end_of(shaft, reach, path[tip + 1 :])


def end_of(shaft: Path, reach: float, tail: Path = NO_TAIL) -> End:
    away = np.abs(shaft - shaft[-1])
    point, extent = complex(shaft[-1]), float(away.max())
    radii = min(reach / 2.5, 0.6 * extent), min(1.5 * reach, 0.6 * extent)
    heading, course = (plane.unit(point - _leaves(shaft, away, radius)[1]) for radius in radii)
    return End(point, heading, course, tail)


def _leaves(path: Path, away: np.ndarray, radius: float) -> tuple[int, complex]:
    """Where the path, followed back from its end, first gets `radius` away."""
    index = int((away >= radius).nonzero()[0][-1])
    if index == len(path) - 1:
        return index, complex(path[index])
    share = (away[index] - radius) / (away[index] - away[index + 1])
    return index, complex(path[index] + share * (path[index + 1] - path[index]))


def _tip(path: Path, reach: float) -> int:
    """The index at which the pen stops making headway."""
    away = np.abs(path - path[-1])
    if not away.any():
        return len(path) - 1
    index, anchor = _leaves(path, away, reach) if away.max() > reach else (0, complex(path[0]))
    rest = path[index + 1 :]
    headway = np.abs(rest - anchor)
    record = np.maximum.accumulate(headway)
    # The first time the pen falls back from close to its farthest point, not the last: heads revisit the tip.
    fallen = ((record > 0.7 * record[-1]) & (record - headway > 0.06 * record[-1])).nonzero()[0]
    tip = index + 1 + int(headway[: fallen[0] if len(fallen) else None].argmax())
    tolerance = 0.05 * min(reach, float(away.max()))
    if _is_smooth_at(path, tip, 3 * tolerance):
        tip = len(path) - 1
    tip = index + _first_cusp(path[index : tip + 1], tolerance)
    return len(path) - 1 if _is_last_leg(path[tip:], anchor, reach) else tip


def _is_smooth_at(path: Path, index: int, radius: float) -> bool:
    """Whether the pen only sweeps through a point, as at the far side of a small loop."""
    away = np.abs(path - path[index]) > radius
    before, after = path[:index][away[:index]], path[index:][away[index:]]
    return bool(len(before) and len(after)) and turn(path[index] - before[-1], after[0] - path[index]) < 40


def _first_cusp(path: Path, tolerance: float) -> int:
    """Where a path first doubles back, or else its last index. On a tight loop that comes before the farthest point."""
    if plane.length(path) > 1.2 * abs(path[-1] - path[0]):
        kept = simplify(to_points(path), tolerance)
        for before, corner, after in zip(kept, kept[1:], kept[2:], strict=False):
            leg = path[corner] - path[before]
            if abs(path[corner] - path[0]) > 8 * tolerance and turn(leg, path[after] - path[corner]) > CUSP:
                return corner
    return len(path) - 1


def _is_last_leg(tail: Path, anchor: complex, reach: float) -> bool:
    """Whether a long, straight tail is the line going on round a corner."""
    step = complex(tail[-1] - tail[0])
    if abs(step) < 0.25 * reach or abs(step) < 0.9 * plane.length(evenly(tail, 8)):
        return False
    return turn(complex(tail[0]) - anchor, step) < CUSP
