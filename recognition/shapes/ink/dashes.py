"""Dashed strokes, joined into the lines that they stand for."""

from cmath import phase
from collections.abc import Mapping
from math import log
from typing import NamedTuple

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, extent, length, norm, simplified
from recognition.shapes.ink.joining import end_points, follow, headings, link
from recognition.shapes.ink.strokes import is_dash

FEWEST_DASHES = 3
SMALLEST_RING = 6
WIDEST_GAP = 2.0
"""In lengths of the longer of the two dashes."""
MOST_UNEQUAL = 4.0
LONGEST_DASH = 0.35
DASH_TOLERANCE = 0.08
STRAIGHT_SHARE = 0.65


class Strand(NamedTuple):
    """One line of the drawing: a stroke, or a row of dashes with the gaps bridged."""

    path: Path
    strokes: tuple[int, ...]
    dashed: bool = False


def bridge_dashes(paths: Mapping[int, Path]) -> list[Strand]:
    """Every stroke in one strand, longest first. The order in which dashes were drawn does not matter."""
    indices = [index for index, path in paths.items() if is_dash(path)]
    strands = []
    if len(indices) >= FEWEST_DASHES:
        dashes = [paths[index] for index in indices]
        ends, sizes = end_points(dashes), np.array([length(path) for path in dashes])
        outward = np.array([way for path in dashes for way in headings(path)])
        for entries in link(_gap_costs(ends, outward, sizes), limit=WIDEST_GAP + 1, ring=SMALLEST_RING):
            if len(entries) >= FEWEST_DASHES and _is_dashed(np.array(entries), ends, outward, sizes):
                strands.append(Strand(follow(dashes, entries), tuple(indices[entry // 2] for entry in entries), True))
    used = {index for strand in strands for index in strand.strokes}
    strands += [Strand(path, (index,)) for index, path in paths.items() if index not in used]
    return sorted(strands, key=lambda strand: -length(strand.path))


def trimmed(paths: Mapping[int, Path]) -> dict[int, Path]:
    """Normalised strokes, with each short and mostly straight one as its straight part: a dash's hooks are large."""
    return {index: _straight_part(path) if extent(path) < LONGEST_DASH else path for index, path in paths.items()}


def _straight_part(path: Path) -> Path:
    corners = path[simplified(path, DASH_TOLERANCE * extent(path))]
    sides = np.abs(np.diff(corners))
    if not len(sides) or sides.max() < STRAIGHT_SHARE * sides.sum():
        return path
    return corners[sides.argmax() : sides.argmax() + 2]


@compiled
def _gap_costs(ends: Path, outward: Path, sizes: np.ndarray) -> np.ndarray:
    """The cost of joining any two ends: the gap, plus the turns into and out of it. `sizes` are those of the dashes."""
    nearest, costs = np.empty(len(ends)), np.empty((len(ends), len(ends)))
    for i in range(len(ends)):
        nearest[i] = np.inf
        for j in range(len(ends)):
            costs[i, j] = np.inf
            if i // 2 != j // 2:
                nearest[i] = min(nearest[i], norm(ends[j] - ends[i]))
    for i in range(len(ends)):
        for j in range(i):
            shorter, longer = min(sizes[i // 2], sizes[j // 2]) + TINY, max(sizes[i // 2], sizes[j // 2]) + TINY
            gap = norm(ends[j] - ends[i])
            # An end that meets another stroke, as at the corner of a solid box, does not leap to a far one.
            reach = min(WIDEST_GAP * longer, 0.7 * shorter + 2.5 * min(nearest[i], nearest[j]))
            if gap < reach and longer < MOST_UNEQUAL * shorter:
                # Aiming from a little way back keeps the angle steady when the gap is small.
                aim = ends[j] - ends[i] + 0.25 * shorter * (outward[i] - outward[j])
                out, back = abs(phase(aim * outward[i].conjugate())), abs(phase(-aim * outward[j].conjugate()))
                if out + back < 2.3 and max(out, back) < 1.7:
                    costs[i, j] = costs[j, i] = gap / longer + out + back + 0.3 * log(longer / shorter)
    return costs


@compiled
def _is_dashed(row: np.ndarray, ends: Path, outward: Path, sizes: np.ndarray) -> bool:
    """Whether most joints are gaps that the line runs straight across, as those of a box or a letter are not."""
    across, straight = 0, 0.8 if len(row) >= SMALLEST_RING else 0.45
    for i in range(1, len(row)):
        before, after = row[i - 1] ^ 1, row[i]
        forward, onward, jump = outward[before], -outward[after], ends[after] - ends[before]
        ahead = (jump * forward.conjugate()).real > 0.1 * min(sizes[before // 2], sizes[after // 2])
        is_straight = abs(phase(onward * forward.conjugate())) < straight
        across += ahead and is_straight and abs(phase(jump * (forward + onward).conjugate())) < 0.8
    return across >= FEWEST_DASHES - 1 and across >= 0.4 * (len(row) - 1)
