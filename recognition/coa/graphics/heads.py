"""Where an arrow's head may be: wherever two lines make a vee, or where a search finds the outline of a broad one."""

from cmath import phase
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import cos, exp, sin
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
VEERS = np.linspace(-0.4, 0.4, 5)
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
    angles = _headings(tips, lines)[:, None] + VEERS
    field = _field(points, sketch.raw.ink.grain, sketch.raw.ink.step)
    tip, angle = np.repeat(tips, len(VEERS) * len(SIZES)), np.repeat(angles, len(SIZES))
    kind = np.tile(np.arange(len(SIZES)), angles.size)
    best = np.argpartition(-_support(field, tip, angle, kind, *_outlines(NECK, 2)), SHORTLIST)[:SHORTLIST]
    tip, angle, kind, size = tip[best], angle[best], kind[best], SIZES[kind[best]]
    supports = np.array([_support(field, tip, angle, kind, *_outlines(neck, 5)) for neck in NECKS]) ** (1 / 6)
    heading = np.exp(1j * angle)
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
    """How much ink runs each way through each cell of a grid, from 0 to 1, shape (CELLS, CELLS, DIRECTIONS)."""
    field, votes, reach = np.zeros((CELLS, CELLS, DIRECTIONS), np.float32), np.empty(DIRECTIONS), 3 * BLUR * CELLS
    for i in range(len(points)):
        for way in range(DIRECTIONS):
            votes[way] = exp(-0.8 * norm(grain[i] - GRAINS[way]) ** 2) * step / BLUR / 1.6
        x, y = (points[i].real + 0.5) * CELLS - 0.5, (points[i].imag + 0.5) * CELLS - 0.5
        for column in range(max(round(x - reach), 0), min(round(x + reach) + 1, CELLS)):
            for row in range(max(round(y - reach), 0), min(round(y + reach) + 1, CELLS)):
                nearness = exp(-0.5 * ((column - x) ** 2 + (row - y) ** 2) / (BLUR * CELLS) ** 2)
                for way in range(DIRECTIONS):
                    field[column, row, way] = min(field[column, row, way] + nearness * votes[way], 1.0)
    return field


@compiled
def _headings(tips: Path, lines: Path) -> np.ndarray:
    """The angle at which the lines behind each tip point at it."""
    angles = np.empty(len(tips))
    for i in range(len(tips)):
        back = 0j
        for point in lines:
            offset = tips[i] - point
            back += offset if 0.12**2 < offset.real**2 + offset.imag**2 < 0.38**2 else 0j
        angles[i] = phase(back)
    return angles


@cache
def _outlines(neck: float, samples: int) -> tuple[Path, np.ndarray, np.ndarray]:
    """For each of SIZES: points along its barbs, shoulders and rails, the angles of those six, and its weight."""
    joints = -SIZES.real + 1j * neck * SIZES.imag
    side = np.column_stack((0 * SIZES, -SIZES.conj(), joints, joints - 0.06 - SIZES.imag))
    starts, ways = (np.hstack((each, each.conj())) for each in (side[:, :-1], np.diff(side)))
    points = starts[..., None] + ways[..., None] * (np.arange(samples) + 0.5) / samples
    return points, np.angle(ways), (SIZES.imag / 0.1) ** 0.9


@compiled
def _support(
    field: np.ndarray,
    tip: Path,
    angle: np.ndarray,
    kind: np.ndarray,
    points: Path,
    ways: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """How well each head of a `kind` of `_outlines` is inked, as a product: all of its six parts must be, somewhat."""
    supports, heading, samples = np.empty(len(tip)), 0j, points.shape[2]
    for i in range(len(tip)):
        if i == 0 or angle[i] != angle[i - 1]:
            heading = complex(CELLS * cos(angle[i]), CELLS * sin(angle[i]))
        origin, shares = (tip[i] + 0.5 + 0.5j) * CELLS, weights[kind[i]]
        for part in range(6):
            direction = int((angle[i] + ways[kind[i], part]) * (DIRECTIONS / np.pi) + 4 * DIRECTIONS + 0.5) % DIRECTIONS
            share = 0.0
            for step in range(samples):
                spot = origin + heading * points[kind[i], part, step]
                column, row = min(max(int(spot.real), 0), CELLS - 1), min(max(int(spot.imag), 0), CELLS - 1)
                share += field[column, row, direction]
            shares *= share / samples + (0.25 if part % 3 == 1 else 0.03)
        supports[i] = shares
    return supports
