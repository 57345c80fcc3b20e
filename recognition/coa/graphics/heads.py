"""Where an arrow's head may be: wherever two lines make a vee, or where a search finds the outline of a broad one."""

from collections.abc import Iterator
from itertools import pairwise
from math import exp
from typing import NamedTuple

import numpy as np

from recognition.coa.reading.sketch import SymbolSketch
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, extent, norm, spaced, unit
from recognition.shapes.ink.cloud import furthest_pair, gaps_to
from recognition.shapes.ink.corners import find_corners

SHORTEST_BARB, LONGEST_BARB = 0.018, 0.45
SHARPEST_VEE, SLIM_VEE, BLUNTEST_VEE = 0.4, 0.9, 2.4
OVERRUN = 0.45
MOST_SEGMENTS = 70
MOST_VEES = 4
SHORTEST_PIECE = 0.11

NECK = 0.5
"""The width of a broad shaft over that of its head, as the descriptions have it."""
NECKS = (0.36, NECK, 0.66)
END_ZONE = 0.3
MOST_TIPS = 56
SIZES = np.array([half * (slimness + 1j) for half in np.geomspace(0.04, 0.22, 8) for slimness in (0.6, 0.9, 1.35)])
"""The lengths and half widths of the heads that are tried."""
VEERS = np.exp(1j * np.linspace(-0.4, 0.4, 5))
CELLS, DIRECTIONS, BLUR = 100, 8, 0.011
GRAINS = np.exp(2j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)
SHORTLIST, MOST_BROAD = 60, 3
LEAST_SUPPORT = 0.45
LEAST_PAIRED = 0.35


class Vee(NamedTuple):
    """Barb, tip and barb, and the width of the shaft behind them if it is a broad one."""

    corners: Path
    neck: float = NECK


def sharp_vees(sketch: SymbolSketch) -> list[Vee]:
    """The largest places where two straight segments meet, with ink behind them and none ahead."""
    return [Vee(corners) for corners in sorted(_meetings(sketch), key=lambda corners: -extent(corners))[:MOST_VEES]]


def _meetings(sketch: SymbolSketch) -> Iterator[Path]:
    segments = []
    for strand, size in zip(sketch.strands, sketch.bridged.sizes, strict=True):
        path = spaced(strand.path, min(0.008, size / 16))
        corners = path[find_corners(path, min(0.08, 0.014 / (size + TINY)))].tolist()
        segments += [ends for ends in pairwise(corners) if SHORTEST_BARB < abs(ends[1] - ends[0]) < LONGEST_BARB]
    points = _lines(sketch)
    ends = np.array(segments[:MOST_SEGMENTS], dtype=complex).reshape(-1, 2)
    tips, barbs = ends.ravel(), ends[:, ::-1].ravel()
    arms = barbs - tips
    shorter, longer = (each.outer(np.abs(arms), np.abs(arms)) for each in (np.minimum, np.maximum))
    angles = np.angle(arms[:, None] / arms)
    meet = (np.abs(tips[:, None] - tips) < 0.5 * shorter) & (longer < 2.2 * shorter)
    for left, right in np.argwhere(meet & (angles > SHARPEST_VEE) & (angles < BLUNTEST_VEE)).tolist():
        tip = (tips.item(left) + tips.item(right)) / 2
        if _leads(points, tip, -unit(unit(arms.item(left)) + unit(arms.item(right))) * longer.item(left, right)):
            vee = np.array([barbs[left], tip, barbs[right]])
            yield vee
            if angles[left, right] < SLIM_VEE and longer[left, right] > SHORTEST_PIECE:
                # A slim hollow head hardly bends at its barbs, so each segment may run on past one.
                yield vee + (tip - vee[::2].mean()) * np.array([OVERRUN, 0, OVERRUN])


@compiled
def _leads(points: Path, tip: complex, forward: complex) -> bool:
    """Whether there is ink behind a vee and none ahead. `forward` is as long as the vee's longer arm."""
    ahead, behind = 0, 0
    for point in points:
        ahead += norm(point - tip - 1.7 * forward) < 0.7 * norm(forward)
        behind += norm(point - tip + 1.9 * forward) < 0.7 * norm(forward)
    return ahead < 2 and behind > 0


def _lines(sketch: SymbolSketch) -> Path:
    """The points of the strands that are too large for letters."""
    return sketch.bridged.ink.points[sketch.bridged.sizes[sketch.bridged.ink.owner] > SHORTEST_PIECE]


def broad_heads(sketch: SymbolSketch) -> list[Vee]:
    """The outlines of a head and two rails that have most ink under them, near either end of the lines.

    Dashes and round corners leave a head no vee, so every tip, size and heading is tried.
    """
    lines, points = _lines(sketch), sketch.raw.ink.points
    if (
        len(lines) < 30
        or _paired_share(sketch.bridged.ink.points, sketch.bridged.ink.grain, sketch.bridged.ink.step) < LEAST_PAIRED
    ):
        return []
    ends = lines[list(furthest_pair(lines))]
    tips = points[gaps_to(points, ends) < END_ZONE]
    tips = tips[:: len(tips) // MOST_TIPS + 1]
    offsets = tips[:, None] - lines
    backs = (offsets * ((np.abs(offsets) > 0.12) & (np.abs(offsets) < 0.38))).sum(axis=1)
    field = _field(points, sketch.raw.ink.grain, sketch.raw.ink.step)
    tip, heading, size = (
        each.ravel()
        for each in np.broadcast_arrays(
            tips[:, None, None], np.exp(1j * np.angle(backs))[:, None, None] * VEERS[:, None], SIZES
        )
    )
    best = np.argpartition(-_support(field, tip, heading, size, NECK, 2), SHORTLIST)[:SHORTLIST]
    tip, heading, size = tip[best], heading[best], size[best]
    supports = np.array([_support(field, tip, heading, size, neck, 5) for neck in NECKS])
    found: list[Vee] = []
    corners = tip[:, None] + heading[:, None] * np.column_stack((-size, 0 * size, -size.conj()))
    merits = supports.max(axis=0)
    while len(found) < MOST_BROAD and merits[i := merits.argmax()] > LEAST_SUPPORT:
        found.append(Vee(corners[i], NECKS[supports[:, i].argmax()]))
        merits[np.abs(corners - corners[i]).max(axis=1) <= 0.5 * size.imag] = 0
    return found


@compiled
def _paired_share(points: Path, grain: Path, step: float) -> float:
    """The share of the ink that has more ink running alongside it, as one rail has the other."""
    paired = 0
    for i in range(0, len(points), 2):
        back = np.sqrt(grain[i]).conjugate()
        for j in range(len(points)):
            offset = (points[i] - points[j]) * back
            if abs(offset.real) < step and 0.02 < abs(offset.imag) < 0.3 and norm(grain[i] - grain[j]) < 0.7:
                paired += 1
                break
    return paired / ((len(points) + 1) // 2)


@compiled
def _field(points: Path, grain: Path, step: float) -> np.ndarray:
    """How much ink runs each way through each cell of a grid, from 0 to 1, shape (DIRECTIONS, CELLS, CELLS)."""
    field, votes, reach = np.zeros((DIRECTIONS, CELLS, CELLS), np.float32), np.empty(DIRECTIONS), 3 * BLUR * CELLS
    for i in range(len(points)):
        for way in range(DIRECTIONS):
            votes[way] = exp(-0.8 * norm(grain[i] - GRAINS[way]) ** 2) * step / BLUR / 1.6
        x, y = (points[i].real + 0.5) * CELLS - 0.5, (points[i].imag + 0.5) * CELLS - 0.5
        for column in range(max(round(x - reach), 0), min(round(x + reach) + 1, CELLS)):
            for row in range(max(round(y - reach), 0), min(round(y + reach) + 1, CELLS)):
                nearness = exp(-0.5 * ((column - x) ** 2 + (row - y) ** 2) / (BLUR * CELLS) ** 2)
                for way in range(DIRECTIONS):
                    field[way, column, row] = min(field[way, column, row] + nearness * votes[way], 1.0)
    return field


@compiled
def _support(field: np.ndarray, tip: Path, heading: Path, size: Path, neck: float, samples: int) -> np.ndarray:
    """How well the barbs, shoulders and rails of each head are inked. All of them must be, to some degree."""
    supports = np.empty(len(tip))
    for i in range(len(tip)):
        shares = 1.0
        for side in (1j, -1j):
            barb, joint = -size[i].real + side * size[i].imag, -size[i].real + side * neck * size[i].imag
            corners = 0j, barb, joint, joint - 0.06 - size[i].imag
            for part in range(3):
                start, way = tip[i] + heading[i] * corners[part], heading[i] * (corners[part + 1] - corners[part])
                direction, share = _direction(way), 0.25 if part == 1 else 0.03
                for step in range(samples):
                    spot = (start + way * ((step + 0.5) / samples) + 0.5 + 0.5j) * CELLS
                    column, row = min(max(int(spot.real), 0), CELLS - 1), min(max(int(spot.imag), 0), CELLS - 1)
                    share += field[direction, column, row] / samples
                shares *= share
        supports[i] = shares * (size[i].imag / 0.1) ** 0.9
    return supports ** (1 / 6)


@compiled
def _direction(way: complex) -> int:
    """The nearest of the field's DIRECTIONS, without the cost of an arctangent."""
    grain, best, nearest = way * way, -np.inf, 0
    for direction in range(DIRECTIONS):
        likeness = grain.real * GRAINS[direction].real + grain.imag * GRAINS[direction].imag
        if likeness > best:
            best, nearest = likeness, direction
    return nearest
