"""Cuts a stroke where it changes between travelling, as an edge does, and circling on the spot, as a node does.

Corners are not cut: the network says which nodes a line runs through, and the decoder divides it there.
"""

from itertools import pairwise

import numpy as np

from recognition.ink.plane import Path, evenly, extent, length, polygon_area

STEPS_A_SIZE = 48
MOST_STEPS = 480
RUN = 17
"""The steps in the shortest stretch that counts as travelling: about a third of the stroke's size."""
STRAIGHT = 0.93
"""Such a stretch's chord, over its length."""
SHORTEST_KNOT = 7
KNOTTED = 1.9
"""A knot's length over its width. A full ring has 3.1."""
CLOSED, FAT, SHORTEST_LEAD = 0.3, 0.45, 0.65
"""By a ring's width: the gap that it may leave, its least area, and the shortest line that is cut from it."""
MOST_PIECES = 9
PIECE_ORDER = 0.01
"""A piece comes this much later than the one before it in its stroke; strokes are 1 apart."""


def cut(path: Path) -> list[tuple[float, float]]:
    """The pieces of a stroke, shape (n,), each from one share of its length to another.

    >>> ring_and_edge = np.append(np.exp(1j * np.linspace(0, 2 * np.pi, 40)), 8)
    >>> len(cut(ring_and_edge)), len(cut(ring_and_edge[:40]))
    (2, 1)
    """
    size, total = extent(path), length(path)
    if total <= 1.1 * size or total > MOST_STEPS / STEPS_A_SIZE * size:
        return [(0.0, 1.0)]
    steps = round(STEPS_A_SIZE * total / size)
    points = evenly(path, steps + 1)
    straight = np.abs(points[RUN:] - points[:-RUN]) > STRAIGHT * RUN * total / steps
    travelling = np.convolve(straight, np.ones(RUN, bool))
    changes = [0, *((travelling[1:] != travelling[:-1]).nonzero()[0] + 1).tolist(), steps]
    cuts = {0, steps}
    for start, stop in pairwise(changes):
        if not travelling[start] and SHORTEST_KNOT <= stop - start < steps:
            knot = points[start : stop + 1]
            if (stop - start) * total / steps > KNOTTED * np.abs(knot[::2, None] - knot[::2]).max():
                cuts |= {start, stop}
    if len(cuts) == 2:
        cuts |= {_lead_to_ring(points), steps - _lead_to_ring(points[::-1])}
    spans = [(start / steps, stop / steps) for start, stop in pairwise(sorted(cuts))]
    return spans if len(spans) <= MOST_PIECES else [(0.0, 1.0)]


def _lead_to_ring(points: Path) -> int:
    """How many of some even steps lead straight to a ring that is too large to count as a knot; 0 if none do."""
    count, step = len(points), float(np.abs(np.diff(points)).max())
    chords = np.abs(points[: count // 2] - points[0])
    leads = (chords > STRAIGHT * step * np.arange(count // 2)).nonzero()[0]
    if not len(leads := leads[leads >= RUN - 2]):
        return 0
    gaps = np.abs(points[leads, None] - points[-count // 4 :]).min(axis=1)
    lead = int(leads[gaps.argmin()])
    ring = points[lead::2]
    width, area = np.abs(ring[:, None] - ring).max(), polygon_area(ring - ring[0])
    is_ring = gaps.min() < CLOSED * width and area > FAT * width**2
    return lead if is_ring and chords[lead] > SHORTEST_LEAD * width else 0


def stretch(path: Path, start: float, stop: float) -> Path:
    """The part of a path between two shares of its length."""
    if (start, stop) == (0, 1):
        return path
    along = np.append(0, np.abs(np.diff(path)).cumsum())
    stops = np.array([start, stop]) * along[-1]
    first, last = np.interp(stops, along, path)
    return np.concatenate(([first], path[(along > stops[0]) & (along < stops[1])], [last]))
