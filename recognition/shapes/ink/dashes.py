"""Dashed strokes, joined into the lines that they stand for."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recognition.ink.geometry import simplify
from recognition.ink.plane import TINY, Path, extent, length, to_points
from recognition.shapes.ink.strokes import end_points, follow, heading, is_dash, link

FEWEST_DASHES = 3
SMALLEST_RING = 6
WIDEST_GAP = 2.0
"""In lengths of the longer of the two dashes."""
MOST_UNEQUAL = 4.0
LONGEST_DASH = 0.35
DASH_TOLERANCE = 0.08
STRAIGHT_SHARE = 0.65


class Trace(NamedTuple):
    """One line of the drawing: a stroke, or a row of dashes with the gaps bridged."""

    path: Path
    strokes: tuple[int, ...]
    dashed: bool = False


def bridge_dashes(paths: Mapping[int, Path]) -> list[Trace]:
    """Every stroke in one trace, longest first. The order in which dashes were drawn does not matter."""
    indices = [index for index, path in paths.items() if is_dash(path)]
    traces = []
    if len(indices) >= FEWEST_DASHES:
        dashes = [paths[index] for index in indices]
        for entries in link(_gap_costs(dashes), limit=WIDEST_GAP + 1, ring=SMALLEST_RING):
            if _is_dashed([follow(dashes, [entry]) for entry in entries]):
                traces.append(Trace(follow(dashes, entries), tuple(indices[entry // 2] for entry in entries), True))
    used = {index for trace in traces for index in trace.strokes}
    traces += [Trace(path, (index,)) for index, path in paths.items() if index not in used]
    return sorted(traces, key=lambda trace: -length(trace.path))


def trimmed(paths: Mapping[int, Path]) -> dict[int, Path]:
    """Normalised strokes, with each short and mostly straight one as its straight part: a dash's hooks are large."""
    return {index: _straight_part(path) if extent(path) < LONGEST_DASH else path for index, path in paths.items()}


def _straight_part(path: Path) -> Path:
    corners = path[simplify(to_points(path), DASH_TOLERANCE * extent(path))]
    sides = np.abs(np.diff(corners))
    if not len(sides) or sides.max() < STRAIGHT_SHARE * sides.sum():
        return path
    return corners[sides.argmax() : sides.argmax() + 2]


def _gap_costs(dashes: list[Path]) -> np.ndarray:
    """The cost of joining any two ends: the gap, plus the turns into and out of it."""
    ends = end_points(dashes)
    outward = np.array([heading(path[::step]) for path in dashes for step in (-1, 1)])
    sizes = np.repeat([length(path) for path in dashes], 2) + TINY
    longer, shorter = np.maximum.outer(sizes, sizes), np.minimum.outer(sizes, sizes)
    jumps = ends - ends[:, None]
    gaps = np.abs(jumps) / longer
    # Aiming from a little way back keeps the angle steady when the gap is small.
    veer = np.abs(np.angle((jumps + 0.25 * shorter * (outward[:, None] - outward)) / outward[:, None]))
    turn = veer + veer.T
    possible = (gaps < WIDEST_GAP) & (longer < MOST_UNEQUAL * shorter) & (turn < 2.3) & (np.maximum(veer, veer.T) < 1.7)
    # An end that meets another stroke, as at the corner of a solid box, does not leap to a far one.
    own = np.arange(len(ends)) // 2
    nearest = np.where(own[:, None] == own, np.inf, np.abs(jumps)).min(axis=1)
    possible &= np.abs(jumps) < 0.7 * shorter + 2.5 * np.minimum.outer(nearest, nearest)
    return np.where(possible, gaps + turn + 0.3 * np.log(longer / shorter), np.inf)


def _is_dashed(row: list[Path]) -> bool:
    """Whether most joints are gaps that the line runs straight across, as those of a box or a letter are not."""
    across, straight = 0, 0.8 if len(row) >= SMALLEST_RING else 0.45
    for before, after in pairwise(row):
        forward, onward, jump = heading(before), -heading(after[::-1]), after[0] - before[-1]
        ahead = (jump / forward).real > 0.1 * min(length(before), length(after))
        across += bool(
            ahead and abs(np.angle(onward / forward)) < straight and abs(np.angle(jump / (forward + onward))) < 0.8
        )
    return across >= FEWEST_DASHES - 1 and across >= 0.4 * (len(row) - 1)
