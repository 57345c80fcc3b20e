"""Beam search for the ways of parting a line's strokes into characters and marks."""

from collections import defaultdict
from typing import NamedTuple

from recognition.handwriting.layout import Line
from recognition.handwriting.network import Probabilities
from recognition.handwriting.roles import CHARACTER, MARKS, STRAY

BEAM = 10
_HOPELESS = 2e-4
"""A parting this much less likely than the best is dropped."""


class Piece(NamedTuple):
    """One of `Line.groups`, by its index, as CHARACTER, one of MARKS or STRAY."""

    group: int
    role: str


class Parting(NamedTuple):
    """Pieces from left to right. `used` has a bit for each of their strokes."""

    chance: float
    pieces: tuple[Piece, ...]
    used: int


def partings(line: Line, roles: Probabilities) -> list[Parting]:
    """The likeliest partings that use every stroke once, best first. `roles` has a row of ROLES for each group."""
    starting: dict[int, list[tuple[float, Piece, int]]] = defaultdict(list)
    for index, (group, (plain, lowered, *others, _)) in enumerate(zip(line.groups, roles.tolist(), strict=True)):
        chances = dict(zip((CHARACTER, *MARKS, STRAY), (plain + lowered, *others), strict=True))
        least, strokes = _HOPELESS * max(chances.values()), sum([1 << i for i in group])
        starting[min(group, key=line.order.index)] += [
            (chance, Piece(index, role), strokes)
            for role, chance in chances.items()
            if role == CHARACTER or (chance > least and (len(group) == 1 or role != STRAY))
        ]
    beams: list[list[Parting]] = [[] for _ in range(len(line.ink) + 1)]
    beams[0].append(Parting(1.0, (), 0))
    for beam in beams[:-1]:
        for so_far, pieces, used in _best(beam):
            leftmost = next(stroke for stroke in line.order if not used >> stroke & 1)
            for chance, piece, strokes in starting[leftmost]:
                if not used & strokes:
                    longer = Parting(so_far * chance, (*pieces, piece), used | strokes)
                    beams[longer.used.bit_count()].append(longer)
    best = _best(beams[-1])
    return [parting for parting in best if parting.chance >= _HOPELESS * best[0].chance]


def _best(beam: list[Parting]) -> list[Parting]:
    return sorted(beam, reverse=True)[:BEAM]
