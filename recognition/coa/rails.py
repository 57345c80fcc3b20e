"""Follows one side of an arrow's shaft from its head, along strokes and across the gaps between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recognition.coa.courses import roughness, smooth
from recognition.coa.sketch import Sketch
from recognition.ink.plane import Path, spaced, turns, unit

WIDEST_GAP = 0.1
TOUCHING = 0.03
CROWDED = 0.06
SHORTEST_RAIL = 0.4
LARGE_STROKE = 0.22
SHARPEST_TURN = 1.9
CURL_PRICE = 1.0
"""For each radian that the rail turns beyond the first."""


@dataclass
class Rail:
    """`points` are positions in the sketch's raw ink, and `gaps` counts the breaks along the way."""

    path: Path
    points: list[int]
    gaps: int

    @cached_property
    def smoothed(self) -> Path:
        return smooth(self.path, 2)

    @cached_property
    def roughness(self) -> float:
        curl = np.abs(turns(smooth(self.path, 6))).sum()
        return float(roughness(self.path) + CURL_PRICE * max(curl - 1, 0))


def _entrances(sketch: Sketch, may_zigzag: bool) -> np.ndarray:
    """The points at which a rail may go on: the ends of strokes that are too large or too plain to be letters."""
    ink, sizes = sketch.raw.ink, sketch.raw.sizes
    lasts = ink.counts.cumsum() - 1
    chords = np.abs(ink.points[lasts] - ink.points[lasts - ink.counts + 1]) + ink.step
    plain = (sizes > LARGE_STROKE) | (chords > 0.8 * ink.step * ink.counts) | may_zigzag
    to_end = lasts[ink.owner] - np.arange(len(ink.points))
    return plain[ink.owner] & (np.minimum(to_end, ink.counts[ink.owner] - 1 - to_end) < 3)


def follow_rail(sketch: Sketch, stub: Path, may_zigzag: bool) -> Rail:
    """The line that starts like `stub`, to where it ends or doubles back.

    A barb or a hook may lead astray where they crowd the start, so a short rail is tried again from beyond them.
    """
    ink = sketch.raw.ink
    is_line = ~ink.filled | may_zigzag  # A tight zigzag looks like a fill.
    walked, gaps = _walk(sketch, stub, may_zigzag, is_line.copy())
    if len(walked) * ink.step < SHORTEST_RAIL:
        beyond = np.abs(ink.points - stub[0]) > CROWDED
        again, its_gaps = _walk(sketch, stub, may_zigzag, is_line & beyond)
        if len(again) * ink.step >= SHORTEST_RAIL:
            walked, gaps = again, its_gaps
    if not walked:
        return make_rail(stub, [], 0)
    # The walk misses the hooks of dashes, and what lies between the head and its first step.
    path = np.concatenate((stub[:1], ink.points[walked]))
    skipped = np.abs(ink.points[:, None] - spaced(path[:2], ink.step)).min(axis=1) < TOUCHING / 2
    passed = np.bincount(ink.owner[walked], minlength=len(ink.counts)) / ink.counts + ink.by_path(skipped)
    is_dash = (sketch.raw.sizes < WIDEST_GAP) & (passed > 0.7)
    missed = is_dash[ink.owner] | (skipped & (ink.owner == ink.owner[walked[0]]))
    return make_rail(path, [*walked, *np.flatnonzero(missed).tolist()], gaps)


def _walk(sketch: Sketch, stub: Path, may_zigzag: bool, free: np.ndarray) -> tuple[list[int], int]:
    """The points passed, starting on a `free` one, and the number of gaps."""
    ink = sketch.raw.ink
    walked: list[int] = []
    gaps = 0
    may_continue = _entrances(sketch, may_zigzag)
    forward = unit(stub[-1] - stub[0])
    here = stub[0] + 0.5 * (stub[-1] - stub[0])
    while free.any():
        jumps = (ink.points - here) / forward
        turn = np.abs(ink.grain - forward**2)
        costs = np.abs(jumps) + 1.5 * np.abs(jumps.imag) + (0.008 if may_zigzag else 0.02) * turn
        in_cone = (jumps.real > 0) & (np.abs(jumps.imag) < 1.2 * jumps.real + 0.01) & (turn < 1.8)
        reachable = may_continue & (in_cone | (np.abs(jumps) < TOUCHING)) if walked else (turn < 1.4) | may_zigzag
        if may_zigzag and walked:
            costs, reachable = np.abs(jumps), may_continue & (in_cone | (np.abs(jumps) < 2 * TOUCHING))
        costs[~(free & reachable)] = np.inf
        start = int(costs.argmin())
        if costs[start] > 1.5 * WIDEST_GAP:
            break
        own = np.flatnonzero(ink.owner == ink.owner[start])
        ways = (own[own >= start], own[own <= start][::-1])
        if may_zigzag and walked:
            way = max(ways, key=len)
        else:
            way = max(ways, key=lambda run: ((ink.points[run[:12]][-1] - ink.points[start]) / forward).real)
        if not may_zigzag and len(way) > 4:
            steps = ink.points[way[2:]] - ink.points[way[:-2]]
            doubling = np.abs(np.angle(steps[2:] * steps[:-2].conj())) > SHARPEST_TURN
            doubling[:2] = False
            way = way[: doubling.argmax() + 3] if doubling.any() else way
        free[own] = False
        gaps += bool(walked) and jumps[start].real > 0.01 + ink.step and turn[start] < 1
        walked += way.tolist()
        here = ink.points[walked[-1]]
        forward = unit(here - ink.points[walked[-5:][0]]) if len(walked) > 2 else forward
    return walked, gaps


def make_rail(path: Path, points: list[int], gaps: int) -> Rail:
    return Rail(spaced(path, 0.008), points, gaps)
