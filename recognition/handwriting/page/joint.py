"""Weighs each label's readings by what the page's other labels say and how they look."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, sqrt

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.handwriting.features import Floats
from recognition.handwriting.network import CLASSES, Probabilities
from recognition.handwriting.page.kinds import Kinds
from recognition.handwriting.reader import NONE_OF_THESE
from recognition.handwriting.text import Transcript

OPTIONS = 14
"""Readings that are kept of a label. The first is always "", for ink that is no label."""
SETTLED = 0.97
"""A reading this likely shows how the writer forms its characters."""

_CERTAIN = 0.998
_MOST_COMPARED, _MOST_SETTLED = 12, 40
"""The least sure labels are compared with the latest settled ones."""
_GAIN, _ALIKE = 11.0, 0.74
"""A character's log odds gain _GAIN for each unit of similarity above _ALIKE to the writer's others, and lose below."""
_UNSEEN = 0.15
"""How many of the writer's characters weigh as much as the chance of a form that the page has not yet shown."""


class Label:
    """The readings of one ink under some kinds of page.

    Attributes
    ----------
    texts : list of str
        At most OPTIONS.
    shares : array of shape (OPTIONS, kinds)
        The probability of each text on each kind of page.
    evidence : array of shape (kinds,)
        The log-likelihood of each kind.
    """

    def __init__(self, transcript: Transcript, kinds: Kinds) -> None:
        rows, terms = {"": 0}, [0, kinds.illegible, 1 - transcript.legibility + NONE_OF_THESE]
        written: dict[str, str] = {}
        cased: dict[str, str] = {}
        for each, likelihood in transcript.spellings.items():
            text, forms = kinds.forms(each)
            if forms:
                if len(text) > 1 and text.isalpha():  # "No" and "NO" are one reading
                    text = cased.setdefault(text.lower(), text)
                row = rows.setdefault(text, len(rows))
                written.setdefault(text, each)
                for form, chance in forms:
                    terms += row, form, likelihood * chance
        kept, self.shares, self.evidence = _likeliest(np.array(terms), len(rows), kinds.weights)
        self.texts = list(map(list(rows).__getitem__, kept))
        self._transcript, self._written, self._kinds = transcript, written, kinds
        self._glyphs: dict[int, tuple[Floats, list[int]]] = {}

    def alternatives(self, option: int) -> list[str]:
        """The other texts, likeliest first on the kind of page that this one suggests."""
        shares = _on_its_page(self.shares, option, self.evidence, self._kinds.log_priors)
        ranked = sorted(range(1, len(self.texts)), key=shares.__getitem__, reverse=True)
        return [self.texts[i] for i in ranked if i != option]

    def glyphs(self, option: int) -> tuple[Floats, list[int]]:
        """How each character of one of the texts looks, as its embedding, and its index in CLASSES."""
        if option not in self._glyphs:
            transcript, characters = self._transcript, []
            if 0 < option < len(self.texts):
                characters = transcript.characters(self._written[self.texts[option]])
            looks = transcript.embeddings.take([group for group, _ in characters], axis=0)
            self._glyphs[option] = looks, [CLASSES.index(character) for _, character in characters]
        return self._glyphs[option]


@lru_cache(maxsize=16)
def read_together(labels: tuple[Label, ...], kinds: Kinds, by_hand: bool) -> Probabilities:
    """The probability of each label's texts, shape (labels, OPTIONS).

    With `by_hand`, an unsure label leans towards the characters that it resembles in the settled ones.
    """
    evidence, shares = np.array([label.evidence for label in labels]), np.array([label.shares for label in labels])
    chances = _on_the_page(shares, evidence, kinds.log_priors)
    if by_hand:
        _compare(labels, chances)
    return chances


def _compare(labels: Sequence[Label], chances: Probabilities) -> None:
    tried, settled = _to_compare(chances)
    if tried and settled:
        looks: list[Floats] = []
        glyphs: list[int] = []
        for at, (index, option) in enumerate(tried + settled):
            vectors, classes = labels[index].glyphs(option)
            looks.append(vectors)
            for each in classes:
                glyphs += index, option, each, at >= len(tried)
        _lean(chances, np.concatenate(looks), np.array(glyphs, np.intp).reshape(-1, 4))


@compiled
def _to_compare(chances: Probabilities) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The label and the option of the readings in doubt, and of the settled ones."""
    best, sureness = np.zeros(len(chances), np.intp), np.zeros(len(chances))
    for index in range(len(chances)):
        for option in range(OPTIONS):
            if chances[index, option] > sureness[index]:
                best[index], sureness[index] = option, chances[index, option]
    settled = [(index, best[index]) for index in range(len(chances)) if sureness[index] > SETTLED]
    unsure = [index for index in _greatest(-sureness, _MOST_COMPARED) if sureness[index] < _CERTAIN]
    tried = [(index, option) for index in unsure for option in range(OPTIONS) if chances[index, option] > 1 - _CERTAIN]
    return tried, settled[-_MOST_SETTLED:]


@compiled
def _lean(chances: Probabilities, looks: Floats, glyphs: NDArray[np.intp]) -> None:
    """`glyphs` has a row for each of the `looks`: its label, its option, its class, and 1 if it is settled."""
    for ours in range(len(glyphs)):
        label, option, character, is_settled = glyphs[ours]
        support = count = _UNSEEN
        for theirs in range(0 if is_settled else len(glyphs)):
            if glyphs[theirs, 3] and glyphs[theirs, 2] == character and glyphs[theirs, 0] != label:
                alike = _cosine(looks[ours], looks[theirs])
                support, count = support + exp(_GAIN * (alike - _ALIKE)), count + 1
        chances[label, option] *= support / count
    for label in range(len(chances)):
        total = 0.0
        for option in range(OPTIONS):
            total += chances[label, option]
        for option in range(OPTIONS):
            chances[label, option] /= total


@compiled
def _cosine(ours: Floats, theirs: Floats) -> float:
    both = our_square = their_square = np.float32(0)
    for column in range(len(ours)):
        both += ours[column] * theirs[column]
        our_square += ours[column] * ours[column]
        their_square += theirs[column] * theirs[column]
    return float(both / (sqrt(our_square * their_square) + 1e-18))


@compiled
def _likeliest(terms: Probabilities, count: int, weights: Probabilities) -> tuple[list[int], Floats, Probabilities]:
    """The texts to keep, and a label's `shares` and `evidence`. `terms` runs: a text, a form, its likelihood so."""
    kinds = weights.shape[1]
    odds, total = np.zeros((count, kinds)), np.zeros(kinds)
    for at in range(0, len(terms), 3):
        text, form = int(terms[at]), int(terms[at + 1])
        for kind in range(kinds):
            odds[text, kind] += terms[at + 2] * weights[form, kind]
            total[kind] += terms[at + 2] * weights[form, kind]
    worth, scales = np.zeros(count), 1 / np.sqrt(total)
    for text in range(count):
        for kind in range(kinds):
            worth[text] = max(worth[text], odds[text, kind] * scales[kind])
    worth[0] = np.inf
    kept, shares = _greatest(worth, OPTIONS), np.zeros((OPTIONS, kinds), np.float32)
    for option, text in enumerate(kept):
        for kind in range(kinds):
            shares[option, kind] = odds[text, kind] / total[kind]
    return kept, shares, np.log(total)


@compiled
def _on_the_page(shares: Floats, evidence: Probabilities, log_priors: Probabilities) -> Probabilities:
    kinds, chances = log_priors.copy(), np.zeros((len(shares), OPTIONS))
    for label in range(len(shares)):
        for kind in range(len(kinds)):
            kinds[kind] += evidence[label, kind]
    most, total = kinds[_greatest(kinds, 1)[0]], 0.0
    for kind in range(len(kinds)):
        kinds[kind] = exp(max(kinds[kind] - most, -40))
        total += kinds[kind]
    for label in range(len(shares)):
        for option in range(OPTIONS):
            for kind in range(len(kinds)):
                chances[label, option] += shares[label, option, kind] * (kinds[kind] / total)
    return chances


@compiled
def _on_its_page(shares: Floats, option: int, evidence: Probabilities, log_priors: Probabilities) -> list[float]:
    """The `shares` on the kind of page that one option suggests."""
    odds = np.array([shares[option, kind] * exp(evidence[kind] + log_priors[kind]) for kind in range(len(evidence))])
    return [float(share) for share in shares[:, _greatest(odds, 1)[0]]]


@compiled
def _greatest(values: Probabilities, most: int) -> list[int]:
    """Their indices, the greatest first, and of equal ones the earlier."""
    found = [0]
    for index in range(1, len(values)):
        place = len(found)
        while place and values[found[place - 1]] < values[index]:
            place -= 1
        if place < most:
            found.insert(place, index)
    return found[:most]
