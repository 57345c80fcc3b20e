"""Beam search for the ways in which pieces of ink, taken from left to right, spell a text."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from recognition.handwriting.layout import Group, Line, neighbour_cost
from recognition.ink.box import Box

BEAM = 12
_HOPELESS = 14.0

Grammar = Callable[[str, str], float | None]
"""The cost of adding a character to a text, or None where it cannot follow."""


class Piece(NamedTuple):
    """Some strokes with the costs of what they may be: characters, or "" for stray ink. Marks have no box."""

    group: Group
    costs: dict[str, float]
    box: Box | None = None


class Spelling(NamedTuple):
    """Pieces from left to right, with what each was taken for, and the box of the last letter or digit."""

    cost: float
    text: str
    characters: tuple[str, ...]
    pieces: tuple[Piece, ...]
    used: frozenset[int]
    last: Box | None


def spell(line: Line, pieces: Sequence[Piece], grammar: Grammar) -> list[Spelling]:
    """The cheapest spellings that use every stroke once, best first."""
    starting = defaultdict(list)
    for piece in pieces:
        starting[min(piece.group, key=line.order.index)].append(piece)
    beams: list[list[Spelling]] = [[] for _ in range(len(line.ink) + 1)]
    beams[0].append(Spelling(0.0, "", (), (), frozenset(), None))
    for beam in beams[:-1]:
        for spelling in _best(beam):
            leftmost = next(stroke for stroke in line.order if stroke not in spelling.used)
            for piece in starting[leftmost]:
                if spelling.used.isdisjoint(piece.group):
                    beams[len(spelling.used) + len(piece.group)] += _extend(spelling, piece, grammar)
    return _best(beams[-1])


def _best(beam: list[Spelling]) -> list[Spelling]:
    ranked = sorted(beam, key=lambda spelling: spelling.cost)[:BEAM]
    return [spelling for spelling in ranked if spelling.cost < ranked[0].cost + _HOPELESS]


def _extend(spelling: Spelling, piece: Piece, grammar: Grammar) -> list[Spelling]:
    cost = spelling.cost + (neighbour_cost(spelling.last, piece.box) if spelling.last and piece.box else 0.0)
    rest = (*spelling.pieces, piece), spelling.used.union(piece.group), piece.box or spelling.last
    return [
        Spelling(cost + own + step, spelling.text + character, (*spelling.characters, character), *rest)
        for character, own in piece.costs.items()
        if (step := grammar(spelling.text, character) if character else 0.0) is not None
    ]
