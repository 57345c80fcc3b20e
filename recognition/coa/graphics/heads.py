"""Where an arrow's head may be: wherever two lines make a vee, or where a search finds the outline of a broad one."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from recognition.coa.reading.sketch import Sketch
from recognition.ink.plane import TINY, Path, extent, spaced, unit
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
SHORTLIST, MOST_BROAD = 60, 3
LEAST_SUPPORT = 0.45
LEAST_PAIRED = 0.35


class Vee(NamedTuple):
    """Barb, tip and barb, and the width of the shaft behind them if it is a broad one."""

    corners: Path
    neck: float = NECK


def sharp_vees(sketch: Sketch) -> list[Vee]:
    """The largest places where two straight segments meet, with ink behind them and none ahead."""
    return [Vee(corners) for corners in sorted(_meetings(sketch), key=lambda corners: -extent(corners))[:MOST_VEES]]


def _meetings(sketch: Sketch) -> Iterator[Path]:
    segments = []
    for trace, size in zip(sketch.traces, sketch.bridged.sizes, strict=True):
        path = spaced(trace.path, min(0.008, size / 16))
        corners = path[find_corners(path, min(0.08, 0.014 / (size + TINY)))].tolist()
        segments += [ends for ends in pairwise(corners) if SHORTEST_BARB < abs(ends[1] - ends[0]) < LONGEST_BARB]
    points = _lines(sketch)
    ends = np.array(segments[:MOST_SEGMENTS], dtype=complex).reshape(-1, 2)
    tips, barbs = ends.ravel(), ends[:, ::-1].ravel()
    arms = barbs - tips
    shorter, longer = (each.outer(np.abs(arms), np.abs(arms)) for each in (np.minimum, np.maximum))
    angles = np.angle(arms[:, None] / arms)
    meet = (np.abs(tips[:, None] - tips) < 0.5 * shorter) & (longer < 2.2 * shorter)
    for left, right in np.argwhere(meet & (angles > SHARPEST_VEE) & (angles < BLUNTEST_VEE)):
        tip = (tips[left] + tips[right]) / 2
        local = (points - tip) / -unit(unit(arms[left]) + unit(arms[right])) / longer[left, right]
        ahead, behind = (np.count_nonzero(np.abs(local - spot) < 0.7) for spot in (1.7, -1.9))
        if ahead < 2 and behind:
            vee = np.array([barbs[left], tip, barbs[right]])
            yield vee
            if angles[left, right] < SLIM_VEE and longer[left, right] > SHORTEST_PIECE:
                # A slim hollow head hardly bends at its barbs, so each segment may run on past one.
                yield vee + (tip - vee[::2].mean()) * np.array([OVERRUN, 0, OVERRUN])


def _lines(sketch: Sketch) -> Path:
    """The points of the traces that are too large for letters."""
    return sketch.bridged.ink.points[sketch.bridged.sizes[sketch.bridged.ink.owner] > SHORTEST_PIECE]


def broad_heads(sketch: Sketch) -> list[Vee]:
    """The outlines of a head and two rails that have most ink under them, near either end of the lines.

    Dashes and round corners leave a head no vee, so every tip, size and heading is tried.
    """
    lines, points = _lines(sketch), sketch.raw.ink.points
    if len(lines) < 30 or _paired_share(sketch) < LEAST_PAIRED:
        return []
    ends = lines[list(divmod(int(np.abs(lines[:, None] - lines).argmax()), len(lines)))]
    tips = points[np.abs(points[:, None] - ends).min(axis=1) < END_ZONE]
    tips = tips[:: len(tips) // MOST_TIPS + 1]
    offsets = tips[:, None] - lines
    backs = (offsets * ((np.abs(offsets) > 0.12) & (np.abs(offsets) < 0.38))).sum(axis=1)
    field = _field(sketch)
    tip, heading, size = (
        each.ravel()
        for each in np.broadcast_arrays(
            tips[:, None, None], np.exp(1j * np.angle(backs))[:, None, None] * VEERS[:, None], SIZES
        )
    )
    best = np.argsort(-_support(field, tip, heading, size, NECK, 2))[:SHORTLIST]
    tip, heading, size = tip[best], heading[best], size[best]
    supports = np.array([_support(field, tip, heading, size, neck, 5) for neck in NECKS])
    found: list[Vee] = []
    for i in np.argsort(-supports.max(axis=0)):
        corners = tip[i] + heading[i] * np.array([-size[i], 0, -size[i].conjugate()])
        is_new = all(np.abs(corners - vee.corners).max() > 0.5 * size[i].imag for vee in found)
        if len(found) < MOST_BROAD and is_new and supports[:, i].max() > LEAST_SUPPORT:
            found.append(Vee(corners, NECKS[supports[:, i].argmax()]))
    return found


def _paired_share(sketch: Sketch) -> float:
    """The share of the ink that has more ink running alongside it, as one rail has the other."""
    ink = sketch.bridged.ink
    offsets = (ink.points[::2, None] - ink.points) / np.sqrt(ink.grain[::2, None] + TINY)
    abreast = (np.abs(offsets.real) < ink.step) & (np.abs(offsets.imag) > 0.02) & (np.abs(offsets.imag) < 0.3)
    return float((abreast & (np.abs(ink.grain[::2, None] - ink.grain) < 0.7)).any(axis=1).mean())


def _field(sketch: Sketch) -> np.ndarray:
    """How much ink runs each way through each cell of a grid, from 0 to 1, shape (DIRECTIONS, CELLS, CELLS)."""
    ink = sketch.raw.ink
    centres = (np.arange(CELLS) + 0.5) / CELLS - 0.5
    across, down = (
        np.exp(-0.5 * (((values[:, None] - centres) / BLUR) ** 2).clip(max=40)).astype(np.float32)
        for values in (ink.points.real, ink.points.imag)
    )
    grains = np.exp(2j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)
    votes = np.exp(-0.8 * np.abs(ink.grain - grains[:, None]) ** 2).astype(np.float32)
    return np.minimum((across.T * votes[:, None]) @ down * (ink.step / BLUR / 1.6), 1)


def _support(field: np.ndarray, tip: Path, heading: Path, size: Path, neck: float, samples: int) -> np.ndarray:
    """How well the barbs, shoulders and rails of each head are inked. All of them must be, to some degree."""
    steps = (np.arange(samples)[:, None] + 0.5) / samples
    product_of_shares = np.ones(len(tip))
    for side, part in product((1j, -1j), range(3)):
        barb, joint = -size.real + side * size.imag, -size.real + side * neck * size.imag
        start, end = ((0 * barb, barb), (barb, joint), (joint, joint - 0.06 - size.imag))[part]
        way = heading * (end - start)
        spots = (tip + heading * start + way * steps + 0.5 + 0.5j) * CELLS
        direction = np.rint(np.angle(way) * DIRECTIONS / np.pi).astype(int) % DIRECTIONS
        column, row = (values.astype(int).clip(0, CELLS - 1) for values in (spots.real, spots.imag))
        product_of_shares *= field[direction, column, row].mean(axis=0) + (0.25 if part == 1 else 0.03)
    return product_of_shares ** (1 / 6) * (size.imag / 0.1) ** 0.15
