"""Weighs each label's readings by what the page's other labels say and how they look."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from recognition.handwriting.features import Floats
from recognition.handwriting.network import CLASSES, Probabilities, softmax
from recognition.handwriting.page.kinds import Kinds
from recognition.handwriting.personal import directions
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
        odds = {"": kinds.illegible * (1 - transcript.legibility + NONE_OF_THESE)}
        written: dict[str, str] = {}
        cased: dict[str, str] = {}
        for each, spelling in sorted(transcript.spellings.items(), key=lambda item: -item[1].likelihood):
            if found := kinds.priors(each):
                text, priors = found
                if len(text) > 1 and text.isalpha():  # "No" and "NO" are one reading
                    text = cased.setdefault(text.lower(), text)
                odds[text] = odds.get(text, 0.0) + spelling.likelihood * priors
                written.setdefault(text, each)
        texts, table = list(odds), np.array(list(odds.values()))
        total = table.sum(axis=0)
        shares = table / total
        kept = [0, *(1 + np.argsort(-(np.sqrt(shares[1:]) * total**0.25).max(axis=1))[: OPTIONS - 1]).tolist()]
        self.texts = [texts[i] for i in kept]
        self.shares = np.zeros((OPTIONS, len(total)), np.float32)
        self.shares[: len(kept)] = shares[kept]
        self.evidence = np.log(total)
        self._kind_odds = total * np.exp(kinds.log_priors)
        self._transcript, self._written = transcript, written
        self._glyphs: dict[int, tuple[Floats, list[int]]] = {}

    def alternatives(self, option: int) -> list[str]:
        """The other texts, likeliest first on the kind of page that this one suggests."""
        kind = (self.shares[option] * self._kind_odds).argmax()
        ranked = np.argsort(-self.shares[: len(self.texts), kind], kind="stable").tolist()
        return [self.texts[i] for i in ranked if i not in (0, option)]

    def glyphs(self, option: int) -> tuple[Floats, list[int]]:
        """How each character of one of the texts looks, as a unit vector, and its index in CLASSES."""
        if option not in self._glyphs:
            transcript, characters = self._transcript, []
            if 0 < option < len(self.texts):
                written = self._written[self.texts[option]]
                characters = transcript.characters(written, transcript.spellings[written].pieces)
            looks = directions(transcript.embeddings[[group for group, _ in characters]])
            self._glyphs[option] = looks, [CLASSES.index(character) for _, character in characters]
        return self._glyphs[option]


@lru_cache(maxsize=16)
def read_together(labels: tuple[Label, ...], kinds: Kinds, by_hand: bool) -> Probabilities:
    """The probability of each label's texts, shape (labels, OPTIONS).

    With `by_hand`, an unsure label leans towards the characters that it resembles in the settled ones.
    """
    evidence = kinds.log_priors + np.array([label.evidence for label in labels]).sum(axis=0)
    chances = np.array([label.shares for label in labels]) @ softmax(evidence[None])[0]
    if by_hand:
        _compare(labels, chances)
    return chances


def _compare(labels: Sequence[Label], chances: Probabilities) -> None:
    best, sureness = chances.argmax(axis=1).tolist(), chances.max(axis=1)
    unsure = [i for i in np.argsort(sureness)[:_MOST_COMPARED].tolist() if sureness[i] < _CERTAIN]
    settled = (
        [(i, *labels[i].glyphs(best[i])) for i in np.flatnonzero(sureness > SETTLED)[-_MOST_SETTLED:].tolist()]
        if unsure
        else []
    )
    if not settled:
        return
    looks = np.concatenate([each for _, each, _ in settled])
    classes = np.array([index for _, _, indices in settled for index in indices])
    owners = np.array([i for i, _, indices in settled for _ in indices])
    tried = [(i, option) for i in unsure for option, chance in enumerate(chances[i].tolist()) if chance > 1 - _CERTAIN]
    glyphs = [labels[i].glyphs(option) for i, option in tried]
    of = [at for at, (_, indices) in enumerate(glyphs) for _ in indices]
    own_classes = np.array([index for _, indices in glyphs for index in indices])
    rows, options = np.array(tried).T
    same = (classes == own_classes[:, None]) & (owners != rows[of, None])
    support = (np.exp(_GAIN * (np.concatenate([each for each, _ in glyphs]) @ looks.T - _ALIKE)) * same).sum(axis=1)
    np.multiply.at(chances, (rows[of], options[of]), (_UNSEEN + support) / (_UNSEEN + same.sum(axis=1)))
    chances[unsure] /= chances[unsure].sum(axis=1, keepdims=True)
