"""Arrows among some strokes: a shaft along any path, with a barb on each side of one end or both."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from recognition.ink.plane import Path, length
from recognition.shapes.ink.joining import heading

MOST_PIECES = 14
LEGS_TRIED = 4
JOINT = 0.06
"""How far apart two legs of a shaft may end, in diagonals of the sketch."""
SHORTEST_BARB = 0.04
SPREAD = (0.12, 1.3)
"""The least and the greatest angle between a barb and the shaft, in radians."""
NEAT_SPREAD = (0.25, 1.1)
NEAT_BARBS = 0.5
"""The ratio of the barbs' lengths in a head that nobody draws by accident."""


class Arrow(NamedTuple):
    """`legs` are the shaft's smooth pieces from tail to head, and each of the `vees` is barb, tip, barb."""

    legs: list[Path]
    vees: list[Path]
    neat: bool


def find_arrows(pieces: Sequence[Path]) -> Iterator[Arrow]:
    """The ways in which smooth pieces of normalised ink make an arrow."""
    if len(pieces) > MOST_PIECES:
        return
    longest = sorted(pieces, key=length, reverse=True)
    yield from _two_headed(longest[0], longest[1:])
    for chosen in longest[:LEGS_TRIED]:
        for last in (chosen, chosen[::-1]):
            legs, head = _shaft(last, [piece for piece in longest if piece is not chosen])
            if head and (arrow := _with_head(legs, np.concatenate(head))) and (arrow.neat or len(legs) == 1):
                yield arrow


def _two_headed(shaft: Path, others: list[Path]) -> Iterator[Arrow]:
    points = np.concatenate([shaft[[0, -1]], *others])
    is_ahead = np.abs(points - shaft[-1]) < np.abs(points - shaft[0])
    if is_ahead.any():
        front, back = _with_head([shaft], points[is_ahead]), _with_head([shaft[::-1]], points[~is_ahead])
        if front and back and front.neat and back.neat:
            yield front._replace(vees=front.vees + back.vees)


def _shaft(last: Path, others: list[Path]) -> tuple[list[Path], list[Path]]:
    """The legs that lead up to the last one, and the pieces that are left."""
    legs = [last]
    while joined := [
        (position, leg)
        for position, piece in enumerate(others)
        for leg in (piece, piece[::-1])
        if abs(leg[-1] - legs[0][0]) < JOINT < abs(leg[0] - last[-1])
    ]:
        position, leg = joined[0]
        legs.insert(0, leg)
        del others[position]
    return legs, others


def _with_head(legs: list[Path], head: Path) -> Arrow | None:
    last = legs[-1]
    forward = heading(last[-max(len(last) // 2, 2) :])
    local = (head - last[-1]) / forward
    tip = local[local.real.argmax()]
    left, right = local[(local.imag - local.real / 2).argmax()], local[(-local.imag - local.real / 2).argmax()]
    barbs = np.array([left, right]) - tip
    spread, sizes = np.angle(-barbs) * [-1, 1], np.abs(barbs)
    centred = right.imag < 0 < left.imag and abs(tip.imag) < 0.4 * (left.imag - right.imag)
    in_scale = SHORTEST_BARB < sizes.min() > 0.3 * sizes.max() and sizes.max() < 1.5 * length(last) > 1.5 * tip.real
    if not (centred and in_scale and SPREAD[0] < spread.min() and spread.max() < SPREAD[1]):
        return None
    even = sizes.min() > NEAT_BARBS * sizes.max() and NEAT_SPREAD[0] < spread.min() and spread.max() < NEAT_SPREAD[1]
    neat = even and np.abs(local - tip).max() < 1.2 * sizes.max() < 0.6 * length(last)
    return Arrow(legs, [last[-1] + forward * np.array([left, tip, right])], bool(neat))
