"""The texts that a line of strokes may spell, and how well the ink fits each."""

from functools import lru_cache
from operator import itemgetter, truediv

from recognition.handwriting.features import Floats
from recognition.handwriting.layout import Line
from recognition.handwriting.network import CAPITALS, CHECK, CLASSES, DIGITS, LOWERCASE, PRIORS, Probabilities
from recognition.handwriting.roles import CHARACTER, STRAY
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
_TRIED = [_TEXTS // rank for rank in range(1, _TEXTS + 1)]
"""How many next characters can keep the likeliest text among those, how many the second, and so on."""
_HOPELESS = 1e-5
_LOWERED_IN_LINE = 0.1
_UNLOWERED_INDEX = 0.3
"""What is left of a reading's likelihood where a subscript stands for a plain character, or the reverse."""


class Transcript:
    """Every likely reading of one line, before anything is assumed about what it says.

    Parameters
    ----------
    line : Line
    embeddings, shapes, roles : arrays with a row for each of `line.groups`
        The character network's embedding and probabilities, and the probabilities of `roles.ROLES`.

    Attributes
    ----------
    spellings : dict of str to float
        How much likelier the ink is given a text than given any text, likeliest first. A text is as written, and may
        be unfinished or no label at all: "3.", "-", "a,b", "1//".
    pieces : dict of str to tuple of Piece
        Each text's best parting.
    legibility : float
        The probability that the strokes part into characters and marks.
    """

    def __init__(self, line: Line, embeddings: Floats, shapes: Probabilities, roles: Probabilities) -> None:
        self.line, self.embeddings = line, embeddings
        found = partings(line, roles)
        self.legibility = min(sum([parting.chance for parting in found]), 1.0)
        speller = _Speller(shapes, roles, _HOPELESS * found[0].chance)
        self.pieces: dict[str, tuple[Piece, ...]] = {}
        totals: dict[str, float] = {}
        best: dict[str, float] = {}
        for parting in found:
            for odds, text in speller.spell(parting):
                totals[text] = totals.get(text, 0.0) + odds
                if odds >= best.get(text, 0.0):
                    best[text], self.pieces[text] = odds, parting.pieces
        self.spellings = dict(sorted(totals.items(), key=itemgetter(1), reverse=True))

    def characters(self, text: str) -> list[tuple[int, str]]:
        """The group and the character of each letter, digit and symbol of one of the `spellings`."""
        written = [piece for piece in self.pieces[text] if piece.role != STRAY]
        return [(piece.group, each) for piece, each in zip(written, text, strict=True) if piece.role == CHARACTER]


class _Speller:
    """Gives partings their likeliest texts. Those with letters have to be likelier than the `least`."""

    def __init__(self, shapes: Probabilities, roles: Probabilities, least: float) -> None:
        self._shapes: list[list[float]] = shapes.tolist()
        self._lowered = [lowered / (plain + lowered) for plain, lowered, *_ in roles.tolist()]
        self._least = least
        self._choices: dict[tuple[int, int], list[tuple[float, str]]] = {}

    def spell(self, parting: Parting) -> list[tuple[float, str]]:
        pieces, found = [piece for piece in parting.pieces if piece.role != STRAY], []
        for alphabets, indexed in _alphabets("".join([role for _, role in pieces])):
            texts = [(parting.chance, "")]
            for place, (group, role) in enumerate(pieces):
                if role != CHARACTER:
                    texts = [(odds, text + role) for odds, text in texts]
                    continue
                lowered, alphabet = self._lowered[group], alphabets[place]
                level = (
                    lowered + _UNLOWERED_INDEX * (1 - lowered)
                    if indexed and place
                    else 1 - lowered * (1 - _LOWERED_IN_LINE)
                )
                choices = self._choices.get((group, alphabet)) or self._likeliest(group, alphabet)
                if texts[0][0] * level * choices[0][0] < self._least and alphabet != _DIGIT:
                    break
                texts = [
                    (odds * level * ratio, text + each)
                    for (odds, text), tried in zip(texts, _TRIED, strict=False)
                    for ratio, each in choices[:tried]
                ]
                texts.sort(reverse=True)
                del texts[_TEXTS:]
            else:
                found += texts
        return found

    def _likeliest(self, group: int, alphabet: int) -> list[tuple[float, str]]:
        part, shapes = _ALPHABETS[alphabet], self._shapes[group]
        ratios, legible = list(map(truediv, shapes[part], _SHARES[part])), sum(shapes[:CHECK])
        best = sorted(range(len(ratios)), key=ratios.__getitem__, reverse=True)[:_CHOICES]
        found = self._choices[group, alphabet] = [(ratios[i] / legible, CLASSES[part.start + i]) for i in best]
        return found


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
