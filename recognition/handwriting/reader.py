"""Reads a character, a number or a short word."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from recognition.handwriting import text
from recognition.handwriting.asker import methods as asker
from recognition.handwriting.features import TRACE_POINTS, Floats, trace
from recognition.handwriting.layout import Line
from recognition.handwriting.network import CAPITALS, CHARACTERS, CHECK, DIGITS, LOWERCASE, PRIORS, shipped_network
from recognition.handwriting.personal import MAX_SAMPLES, PersonalStyle
from recognition.handwriting.text import MAX_CANDIDATES, UNREADABLE, Classified, Probabilities
from recognition.ink.sample import Candidate, Ink, Sample

Alphabet = Literal["digits", "number", "capitals", "lowercase", "any"]

METHODS = ("default", *asker.METHODS)
MAX_STROKES = 32
"""More strokes than this are no weight or label: their fit is 0."""

_SINGLE = {"digits": DIGITS, "capitals": CAPITALS, "lowercase": LOWERCASE}
_TEMPERATURE = 0.85
"""Below 1 because the network was fitted on ink that is more distorted than real ink."""


class Reading(NamedTuple):
    """Candidates, best first, given that the ink is of the alphabet; and the probability that it is."""

    candidates: list[Candidate]
    fit: float


class Reader:
    """Reads ink of any size, sampling rate and stroke order, leaning towards the labelled `personal` samples.

    A `method` other than "default" is one of ASKER's. It tells the digits apart; the network does the rest.

    >>> Reader().read([np.array([[0.0, 0.0], [30.0, 0.0], [10.0, 50.0]])], "number").candidates[0].label
    '7'
    """

    def __init__(self, personal: Sequence[Sample] = (), method: str = "default") -> None:
        if method not in METHODS:
            raise ValueError(f"Unknown method {method!r}: choose from {', '.join(METHODS)}.")
        self.personal = personal
        self.method = method

    def read(self, ink: Ink, alphabet: Alphabet) -> Reading:
        """Raises ValueError for an unknown alphabet, no ink, or coordinates that are not finite."""
        if alphabet not in get_args(Alphabet):
            raise ValueError(f"Unknown alphabet {alphabet!r}: choose from {', '.join(get_args(Alphabet))}.")
        ink = checked(ink)
        if not ink:
            raise ValueError("There is no ink to read.")
        if alphabet in _SINGLE:
            return _read_character(self.classify([ink])[0], _SINGLE[alphabet])
        if len(ink) > MAX_STROKES:
            return Reading([UNREADABLE], 0.0)
        line = Line(ink)
        read_line = text.read_number if alphabet == "number" else text.read_label
        return Reading(*read_line(line, self.classify_groups(line)))

    def classify(self, inks: Sequence[Ink]) -> Probabilities:
        """The probabilities of `network.CLASSES` for each ink taken as one character, shape (n, 64)."""
        embeddings = _embed(inks)
        logits = shipped_network().logits(embeddings)
        if self.personal:
            logits += self._style.bonus(embeddings)
        odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -40) / _TEMPERATURE)
        rows = odds / odds.sum(axis=1, keepdims=True)
        if self.method != "default":
            rows[:, DIGITS] = rows[:, DIGITS].sum(axis=1, keepdims=True) * [self._matcher.shares(ink) for ink in inks]
        return rows

    def classify_groups(self, line: Line) -> Classified:
        groups = line.groups()
        return dict(zip(groups, self.classify([[line.ink[i] for i in group] for group in groups]), strict=True))

    @cached_property
    def _characters(self) -> list[Sample]:
        return [character for sample in self.personal[-MAX_SAMPLES:] for character in _cut(sample)]

    @cached_property
    def _style(self) -> PersonalStyle:
        samples = self._characters
        return PersonalStyle([sample.label or "" for sample in samples], [_embed([s.strokes])[0] for s in samples])

    @cached_property
    def _matcher(self) -> asker.PrototypeMatcher:
        return asker.PrototypeMatcher(self.method, self._characters)


def checked(ink: Ink) -> Ink:
    """The x and y of the strokes that have points. Raises ValueError where one is not finite."""
    strokes = [stroke[:, :2] for stroke in ink if len(stroke)]
    if not all(np.isfinite(stroke).all() for stroke in strokes):
        raise ValueError("The ink has a coordinate that is not a finite number.")
    return strokes


def _embed(inks: Sequence[Ink]) -> Floats:
    return _embed_traces(b"".join(trace(ink).tobytes() for ink in inks))


@lru_cache(maxsize=4)
def _embed_traces(traces: bytes) -> Floats:
    """A label is read in one alphabet after another, and the network need only see it once."""
    return shipped_network().embed(np.frombuffer(traces, np.float32).reshape(-1, TRACE_POINTS, 3))


def _read_character(row: Probabilities, alphabet: slice) -> Reading:
    """The fit gives equal priors to digits, capitals, lowercase and everything else."""
    shares = row[alphabet] / row[alphabet].sum()
    best = np.argsort(-shares, kind="stable")[:MAX_CANDIDATES]
    own, *every = (row[part].sum() / PRIORS[part].sum() for part in (alphabet, *_SINGLE.values(), slice(CHECK, None)))
    return Reading([Candidate(CHARACTERS[alphabet][i], float(shares[i])) for i in best], float(own / sum(every)))


def _cut(sample: Sample) -> list[Sample]:
    """A personal sample's characters. A label that the ink cannot spell, such as a changed weight, gives none."""
    label, ink = (sample.label or "").strip().replace(",", "."), checked(sample.strokes)
    characters = [character for character in label if character in CHARACTERS]
    if not characters or not 0 < len(ink) <= MAX_STROKES:
        return []
    if len(label) == 1:
        return [Sample(list(ink), label)]
    line = Line(ink)
    groups = text.align(line, Reader().classify_groups(line), label)
    return [Sample([ink[i] for i in group], character) for group, character in zip(groups, characters, strict=False)]
