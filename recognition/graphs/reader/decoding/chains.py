"""Joins the pieces of a patched, overdrawn or dashed line into one path."""

from dataclasses import dataclass

import numpy as np

from recognition.compiled import compiled
from recognition.graphs.items import Pair
from recognition.graphs.reader.scoring.scores import Piece
from recognition.ink.plane import Path, evenly, length, norm, to_path

POINTS = 96
OVERDRAWN = 0.4
"""A piece that keeps within this share of its size beside a path adds nothing to it."""
_GOING_ON = np.array([[1, 0.5], [0.5, 1]])
"""Weighs the gaps from a piece's ends to a path's: the pen mostly goes on the way that it went."""
HOOK_REACH = 0.3
"""The share of a line, at either end, in which a hook or a head may turn back."""
TURNED_BACK, LONGEST_HOOK = -0.25, 0.45
"""The cosine of a sharp turn, and how far the ink after one may reach, as a share of the line before it."""


@dataclass(frozen=True, eq=False)
class Chain:
    """A path of POINTS even points. `ways` has 1 for each piece that was drawn its way, and -1 for the others."""

    path: Path
    length: float
    ways: dict[Piece, int]
    outermost: tuple[Piece, ...] = ()
    """The pieces at its first and its last end."""


def chain(pieces: tuple[Piece, ...]) -> Chain:
    """Grows a path from the largest piece, by whichever piece has an end nearest to one of its own."""
    longest = max(pieces, key=lambda piece: piece.size)
    path, ways, outermost = _shaft(longest.path), {longest: 1}, [longest, longest]
    rest = [piece for piece in pieces if piece is not longest]
    while rest:
        gaps = np.abs(np.array([piece.path[[0, -1]] for piece in rest])[..., None] - path[[0, -1]])
        piece = rest.pop(index := int(gaps.min(axis=(1, 2)).argmin()))
        shaft, even = _shaft(piece.path), evenly(path, POINTS)
        apart = np.abs(shaft[[0, -1, len(shaft) // 2], None] - even)
        beyond, places = apart.min(axis=1), apart.argmin(axis=1)
        if beyond[2] > max(*beyond[:2], OVERDRAWN * piece.size):  # It closes a loop.
            near, side = divmod(int((gaps[index] * _GOING_ON).argmin()), 2)
            far = 1 - near
        else:
            far = int(beyond[:2].argmax())
            side = int(2 * places[far if places[far] in (0, POINTS - 1) else 1 - far] > POINTS)
            is_beside = 0 < places[far] < POINTS - 1 and beyond[far] < OVERDRAWN * piece.size
            if is_beside or abs(shaft[-far] - even[-side]) < length(path) / POINTS:
                ways[piece] = 1 if places[0] <= places[1] else -1
                continue
        outwards = shaft[:: 1 if far else -1]
        outwards = outwards[np.abs(outwards[: 2 * len(outwards) // 3 + 1] - path[-side]).argmin() :]
        ways[piece], outermost[side] = 1 if far == side else -1, piece
        path = np.append(path, outwards) if side else np.append(outwards[::-1], path)
    return Chain(evenly(path, POINTS), length(path), ways, tuple(outermost))


def held_chain(points: tuple[Pair, ...]) -> Chain:
    """The chain of an edge whose path is settled."""
    path = to_path(np.array(points))
    return Chain(evenly(path, POINTS), length(path), {})


@compiled
def _shaft(path: Path) -> Path:
    """A path up to where the pen first turns sharply back near either end, or goes over it again."""
    points, start = evenly(path, POINTS), 0
    for turn in range(2, POINTS - 2):
        change = (points[turn + 2] - points[turn]) * (points[turn] - points[turn - 2]).conjugate()
        if change.real >= TURNED_BACK * norm(change):
            continue
        nearest, farthest = np.inf, 0.0
        for point in points[turn:]:
            nearest, farthest = min(nearest, norm(point - points[0])), max(farthest, norm(point - points[turn]))
        if turn > HOOK_REACH * POINTS:
            if farthest < LONGEST_HOOK * norm(points[turn] - points[start]):
                return points[start : turn + 1]
        elif turn < HOOK_REACH * POINTS / 2 or nearest < norm(points[0] - points[turn]) / 2:
            start = turn  # The ink before it is short, or runs back along what follows.
    return points[start:]
