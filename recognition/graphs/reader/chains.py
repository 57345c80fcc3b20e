"""Joins the pieces of a patched, overdrawn or dashed line into one path."""

from dataclasses import dataclass

import numpy as np

from recognition.graphs.items import Pair
from recognition.graphs.reader.scoring import Piece
from recognition.ink.plane import Path, evenly, length, to_path

POINTS = 96
OVERDRAWN = 0.06
"""A piece that stays within this share of a path's length from it adds nothing to it."""
HOOK_REACH = 0.3
"""The share of a line, at either end, in which a hook or a head may turn back."""


@dataclass(frozen=True, eq=False)
class Chain:
    """A path of POINTS even points. `ways` has 1 for each piece that was drawn its way, and -1 for the others."""

    path: Path
    length: float
    ways: dict[Piece, int]
    outermost: tuple[Piece, ...] = ()
    """The pieces at its first and its last end."""


def chain(pieces: tuple[Piece, ...]) -> Chain:
    longest = max(pieces, key=lambda piece: piece.size)
    path, ways, first, last = _shaft(longest.path), {longest: 1}, longest, longest
    rest = [piece for piece in pieces if piece is not longest]
    while rest:
        gaps = np.abs(np.array([piece.path[[0, -1]] for piece in rest])[..., None] - path[[0, -1]])
        index, end, at_last = np.unravel_index(gaps.argmin(), gaps.shape)
        piece, even = rest.pop(index), evenly(path, POINTS)
        apart = np.abs(piece.outline[:, None] - even)
        beyond = apart.min(axis=1)[[0, -1]]
        if beyond.max() < min(OVERDRAWN * length(path), 0.4 * piece.size):
            ways[piece] = 1 if apart[0].argmin() <= apart[-1].argmin() else -1
            continue
        if beyond.max() > 3 * beyond.min():
            end = beyond.argmin()
            at_last = gaps[index, 1 - end].argmin() if gaps[index, end].min() > piece.size / 4 else at_last
        outwards = _shaft(piece.path)[:: -1 if end else 1]
        outwards = outwards[np.abs(outwards - path[-at_last]).argmin() :]
        ways[piece] = 1 if end != at_last else -1
        if at_last:
            path, last = np.append(path, outwards), piece
        else:
            path, first = np.append(outwards[::-1], path), piece
    return Chain(evenly(path, POINTS), length(path), ways, (first, last))


def held_chain(points: tuple[Pair, ...]) -> Chain:
    """The chain of an edge whose path is settled."""
    path = to_path(np.array(points))
    return Chain(evenly(path, POINTS), length(path), {})


def _shaft(path: Path) -> Path:
    """A path up to where the pen first turns sharply back near either end, or goes over it again."""
    points = evenly(path, POINTS)
    steps = points[2:] - points[:-2]
    back = (steps[2:] * steps[:-2].conj()).real < -0.25 * np.abs(steps[2:] * steps[:-2])
    turns = back.nonzero()[0] + 2
    if not len(turns):
        return points
    reach = HOOK_REACH * POINTS
    start = turns[turns < reach / 2].max(initial=0)
    ends = turns[turns > reach]
    far = np.abs(points - points[start])
    stop = next(
        (turn for turn in ends.tolist() if np.abs(points[turn:] - points[turn]).max() < 0.45 * far[turn]), POINTS
    )
    return points[start : stop + 1]
