"""The texts that a line of strokes may spell, and how well the ink fits each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter, truediv
from typing import NamedTuple

from recognition.handwriting.features import Floats
from recognition.handwriting.layout import Line
from recognition.handwriting.network import CAPITALS, CHECK, CLASSES, DIGITS, LOWERCASE, PRIORS, Probabilities
from recognition.handwriting.roles import CHARACTER, MARKS, STRAY
from recognition.handwriting.search import Parting, Piece, partings

_SMALL_LETTERS = slice(LOWERCASE.start, CHECK)
"""Lowercase and `network.SYMBOLS`."""
_ALPHABETS = (DIGITS, CAPITALS, _SMALL_LETTERS)
_DIGIT, _CAPITAL, _SMALL = range(len(_ALPHABETS))
_SHARES: list[float] = (PRIORS[:CHECK] / PRIORS[:CHECK].sum()).tolist()
_CHOICES = 5
"""Characters of each alphabet that are tried for a group."""
_TEXTS = 8
"""Texts that are kept for each parting and choice of alphabets."""
_HOPELESS = 1e-5
_LOWERED_IN_LINE = 0.1
_UNLOWERED_INDEX = 0.3
"""What is left of a reading's likelihood where a subscript stands for a plain character, or the reverse."""


class Spelling(NamedTuple):
    """How much likelier the ink is given a text than given any text, and the pieces of its best parting."""

    likelihood: float
    pieces: tuple[Piece, ...]


class Transcript:
    """Every likely reading of one line, before anything is assumed about what it says.

    Parameters
    ----------
    line : Line
    embeddings, shapes, roles : arrays with a row for each of `line.groups`
        The character network's embedding and probabilities, and the probabilities of `roles.ROLES`.

    Attributes
    ----------
    spellings : dict of str to Spelling
        Likeliest first, by text as written, which may be unfinished or no label at all: "3.", "-", "a,b", "1//".
    legibility : float
        The probability that the strokes part into characters and marks.
    """

    def __init__(self, line: Line, embeddings: Floats, shapes: Probabilities, roles: Probabilities) -> None:
        self.line, self.embeddings = line, embeddings
        self._partings = partings(line, roles)
        self.legibility = min(sum([parting.chance for parting in self._partings]), 1.0)
        self._shapes: list[list[float]] = shapes.tolist()
        self._lowered = [lowered / (plain + lowered) for plain, lowered, *_ in roles.tolist()]
        self._choices: dict[tuple[int, int], list[tuple[float, str]]] = {}
        ways = [(odds, parting.pieces, text) for parting in self._partings for odds, text in self._spell(parting)]
        totals: dict[str, float] = {}
        best: dict[str, tuple[Piece, ...]] = {}
        for odds, pieces, text in sorted(ways, key=itemgetter(0)):
            totals[text], best[text] = totals.get(text, 0.0) + odds, pieces
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        self.spellings = {text: Spelling(totals[text], best[text]) for text in ranked}

    def characters(self, text: str, pieces: Sequence[Piece]) -> list[tuple[int, str]]:
        """The group and the character of each letter, digit and symbol of a text that these pieces spell."""
        written = [piece for piece in pieces if piece.role != STRAY]
        return [(piece.group, each) for piece, each in zip(written, text, strict=True) if piece.role == CHARACTER]

    def _spell(self, parting: Parting) -> Iterator[tuple[float, str]]:
        pieces = [piece for piece in parting.pieces if piece.role != STRAY]
        for alphabets, indexed in _alphabets("".join([piece.role for piece in pieces])):
            texts = [(parting.chance, "")]
            for place, (piece, alphabet) in enumerate(zip(pieces, alphabets, strict=True)):
                if piece.role in MARKS:
                    texts = [(odds, text + piece.role) for odds, text in texts]
                    continue
                lowered = self._lowered[piece.group]
                level = (
                    lowered + _UNLOWERED_INDEX * (1 - lowered)
                    if indexed and place
                    else 1 - lowered * (1 - _LOWERED_IN_LINE)
                )
                choices = self._likeliest(piece.group, alphabet)
                texts = [(odds * level * ratio, text + each) for odds, text in texts for ratio, each in choices]
                texts = sorted(texts, reverse=True)[:_TEXTS]
                if texts[0][0] < _HOPELESS * self._partings[0].chance and alphabet != _DIGIT:
                    break
            else:
                yield from texts

    def _likeliest(self, group: int, alphabet: int) -> list[tuple[float, str]]:
        if (group, alphabet) not in self._choices:
            part, shapes = _ALPHABETS[alphabet], self._shapes[group]
            ranked = sorted(zip(map(truediv, shapes[part], _SHARES[part]), CLASSES[part], strict=True), reverse=True)
            legible = sum(shapes[:CHECK])
            self._choices[group, alphabet] = [(ratio / legible, each) for ratio, each in ranked[:_CHOICES]]
        return self._choices[group, alphabet]


@lru_cache(maxsize=1024)
def _alphabets(roles: str) -> list[tuple[tuple[int, ...], bool]]:
    """The ways of giving an alphabet to each place of a text, and whether each is a letter with an index."""
    count, found = len(roles), {(_DIGIT,) * len(roles): False}
    if roles.startswith(CHARACTER) and "-" not in roles:
        found |= {(_SMALL,) * count: False, (_CAPITAL,) * count: False}
    if count > 1 and set(roles) == {CHARACTER}:
        found[_CAPITAL, *[_SMALL] * (count - 1)] = False
        found |= {(letter, *[_DIGIT] * (count - 1)): True for letter in (_SMALL, _CAPITAL)}
    elif count > 2 and roles[0] == roles[-1] == CHARACTER != roles[-2]:  # 0,ε and a/1
        found |= {(*[most] * (count - 1), last): False for most, last in ((_DIGIT, _SMALL), (_SMALL, _DIGIT))}
    return list(found.items())
