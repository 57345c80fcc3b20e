"""Which pieces the network relates to each other. Arrays have a row for each piece, and `frames` are of `features`."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.graphs.reader.scoring.features import CENTRE, CHORD, POINTS, SIZE, SPAN, Frames
from recognition.ink.plane import Path, norm

Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]
Distances = NDArray[np.float64]

NEIGHBOURS = 18
"""Each piece is its own first neighbour, and fills the list where there are too few others."""
CANDIDATES = 72
"""How many pieces, nearest by their boxes, are tried as neighbours."""

_TINY = 1e-9
_REACH = 0.45
"""The power of its size by which a piece counts as nearer."""
_FARTHEST = np.float64(np.inf).view(np.int64)
"""The bits of positive numbers are in the numbers' order, and a least integer is found eight at a time."""
_COARSE = np.array([0, POINTS - 1, 5, 9, 14, 18])


@compiled
def insert(
    row: int, frames: Frames, boxes: Path, alive: Flags, neighbours: Rows, remote: Distances, unrelated: Flags
) -> Rows:
    """Lists a piece's neighbours, and makes it theirs in place of their farthest. Gives the `candidates`.

    `neighbours`, how `remote` they are, and whether each pair is `unrelated` as yet have shape (n, NEIGHBOURS).
    `boxes` keeps what `candidates` reads of the frames close together.
    """
    for place in range(NEIGHBOURS):
        neighbours[row, place], remote[row, place], unrelated[row, place] = row, np.inf, True
    remote[row, 0], alive[row] = -1, True
    boxes[row, 0], boxes[row, 1] = frames[row, CENTRE], frames[row, SPAN]
    others = candidates(boxes[row, 0], boxes[row, 1], boxes, alive)
    for other in others:
        if other != row:
            ours, theirs = _remoteness(frames[row], frames[other])
            _offer(other, ours, neighbours[row], remote[row], unrelated[row])
            _offer(row, theirs, neighbours[other], remote[other], unrelated[other])
    return others


@compiled
def candidates(centre: complex, span: complex, boxes: Path, alive: Flags) -> Rows:
    """The boxes that lie nearest to one, nearest first. Each is its centre and its width and height, shape (n, 2)."""
    rows, ranks, count = np.empty(CANDIDATES + 1, np.intp), np.empty(CANDIDATES + 1), 0
    size, every, flat = norm(span), np.empty(len(alive)), boxes.reshape(-1)
    for row in range(len(alive)):
        apart, both = flat[2 * row] - centre, (flat[2 * row + 1] + span) * 0.5
        gap = norm(complex(max(abs(apart.real) - both.real, 0), max(abs(apart.imag) - both.imag, 0)))
        every[row] = (gap + 0.05 * norm(apart)) / sqrt(max(size, norm(flat[2 * row + 1])) + 0.1 * gap + _TINY)
    for row in range(len(alive) - 1, -1, -1):  # The latest are mostly the nearest.
        rank, place = every[row], count
        if not alive[row] or (count == CANDIDATES and rank >= ranks[count - 1]):
            continue
        while place and ranks[place - 1] > rank:
            rows[place], ranks[place] = rows[place - 1], ranks[place - 1]
            place -= 1
        rows[place], ranks[place], count = row, rank, min(count + 1, CANDIDATES)
    return rows[:count]


@compiled
def _offer(row: int, distance: float, neighbours: Rows, remote: Distances, unrelated: Flags) -> None:
    farthest = 0
    for place in range(1, NEIGHBOURS):
        if neighbours[place] == row:
            return
        if remote[place] > remote[farthest]:
            farthest = place
    if distance < remote[farthest]:
        neighbours[farthest], remote[farthest], unrelated[farthest] = row, distance, True


@compiled
def _remoteness(ours: Frames, theirs: Frames) -> tuple[float, float]:
    """How far theirs ranks as a neighbour of ours, and the reverse.

    What lies at a piece's ends counts as nearer than what lies along it, and a large piece reaches far.
    """
    (our_ends, our_least), (their_ends, their_least) = _gaps(ours, theirs), _gaps(theirs, ours)
    anywhere = min(our_least, their_least)
    reach = (max(ours[SIZE].real, theirs[SIZE].real) + 0.1 * anywhere + _TINY) ** _REACH
    return _rank(ours, theirs, our_ends, anywhere) / reach, _rank(theirs, ours, their_ends, anywhere) / reach


@compiled
def _gaps(ours: Frames, theirs: Frames) -> tuple[float, float]:
    """To their outline from our ends, and from any of a few of our points."""
    at_ends = least = _FARTHEST
    for probe in range(len(_COARSE)):
        point = ours[_COARSE[probe]]
        for index in range(POINTS):
            offset = point - theirs[index]
            least = min(least, np.float64(offset.real**2 + offset.imag**2).view(np.int64))
        if probe == 1:
            at_ends = least
    return sqrt(np.int64(at_ends).view(np.float64)), sqrt(np.int64(least).view(np.float64))


@compiled
def _rank(ours: Frames, theirs: Frames, at_ends: float, anywhere: float) -> float:
    size, chord = ours[SIZE].real, norm(ours[CHORD])
    smallness = max(size / (theirs[SIZE].real + 0.1 * size + _TINY), 1) ** 0.3
    return float(min(at_ends + 0.3 * size * max(0.4 - chord, 0), (anywhere + size * (0.02 + 0.06 * chord)) * smallness))
