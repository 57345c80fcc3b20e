"""Reads a character, a number or a short word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from recognition.handwriting import grammar, repairs
from recognition.handwriting.asker import methods as asker
from recognition.handwriting.features import Floats, trace, traces_of
from recognition.handwriting.layout import Line
from recognition.handwriting.network import (
    CAPITALS,
    CHARACTERS,
    CLASSES,
    DIGITS,
    LOWERCASE,
    PRIORS,
    TEMPERATURE,
    Probabilities,
    shipped_network,
    softmax,
)
from recognition.handwriting.personal import MAX_SAMPLES, PROMPTED, PersonalStyle
from recognition.handwriting.roles import role_features, shipped_roles
from recognition.handwriting.text import Transcript
from recognition.ink.sample import Candidate, Ink, Sample

Alphabet = Literal["digits", "number", "capitals", "lowercase", "any"]

METHODS = ("default", *asker.METHODS)
MAX_STROKES = 32
"""More strokes than this are no weight or label: their fit is 0."""
MAX_CANDIDATES = 8
UNREADABLE = Candidate("0", 0.0)
NONE_OF_THESE = 1e-4
"""The odds of a text that was not considered, which keep the best of poor readings from being sure."""

_SINGLE = {"digits": DIGITS, "capitals": CAPITALS, "lowercase": LOWERCASE}
_CAPITAL_E, _EPSILON = CLASSES.index("E"), CLASSES.index("ε")
_ILLEGIBLE_ODDS = 0.2
_WORD_ODDS = 0.5
"""Prior odds, against a number, of ink that is no text and of letters."""
_REMEMBERED = 2048
"""Groups of strokes, of all the boards that are being written on, whose embeddings are kept."""
_LEGIBLE = 0.5
_MOST_REPAIRED_STROKES = 6
_REPAIR_GAIN = 2.5
"""A repair is kept if it makes the ink this many times as legible."""


class Reading(NamedTuple):
    """Candidates, best first, given that the ink is of the alphabet; and the probability that it is."""

    candidates: list[Candidate]
    fit: float


class Reader:
    """Reads ink of any size, sampling rate and stroke order, leaning towards the labelled `personal` samples.

    Parameters
    ----------
    personal : sequence of Sample
        One writer's characters or short texts, each with its label.
    method : str
        "default", or one of ASKER's. That tells the digits apart; the network does the rest.

    Examples
    --------
    >>> Reader().read([np.array([[0.0, 0.0], [30.0, 0.0], [10.0, 50.0]])], "number").candidates[0].label
    '7'
    """

    def __init__(self, personal: Sequence[Sample] = (), method: str = "default") -> None:
        if method not in METHODS:
            raise ValueError(f"Unknown method {method!r}: choose from {', '.join(METHODS)}.")
        self.personal = personal
        self.method = method

    def read(self, ink: Ink, alphabet: Alphabet) -> Reading:
        """Gives the `candidates`, best first, and the `fit`: the probability that the ink is of the alphabet.

        Raises ValueError for an unknown alphabet, no ink, or coordinates that are not finite.

        Parameters
        ----------
        ink : sequence of arrays of shape (n, 2) to (n, 6)
            The strokes: x, y, and optionally milliseconds, pressure and tilt.
        alphabet : {"digits", "capitals", "lowercase", "number", "any"}
        """
        if alphabet not in get_args(Alphabet):
            raise ValueError(f"Unknown alphabet {alphabet!r}: choose from {', '.join(get_args(Alphabet))}.")
        ink = checked(ink)
        if not ink:
            raise ValueError("There is no ink to read.")
        if alphabet in _SINGLE:
            return _read_character(self.classify([ink])[0], _SINGLE[alphabet])
        if len(ink) > MAX_STROKES:
            return Reading([UNREADABLE], 0.0)
        return (_read_number if alphabet == "number" else _read_label)(self.transcribe(ink))

    def transcribe(self, ink: Ink) -> Transcript:
        """All that `checked` ink of 1 to MAX_STROKES strokes may say. Joined digits are cut, a steep line levelled."""
        best = plain = self.transcribe_as_drawn(ink)
        if plain.legibility < _LEGIBLE and len(ink) <= _MOST_REPAIRED_STROKES:
            for repaired in (repairs.unjoined(ink, plain.line.height, self.classify), repairs.levelled(ink)):
                if repaired and (other := self.transcribe_as_drawn(repaired)).legibility > max(
                    _REPAIR_GAIN * plain.legibility, best.legibility, _LEGIBLE / 2
                ):
                    best = other
        return best

    def transcribe_as_drawn(self, ink: Ink) -> Transcript:
        """As `transcribe`, with no repairs, so that the transcript's strokes are the ink's."""
        line = Line(ink)
        groups = [[ink[i] for i in group] for group in line.groups]
        embeddings = _embeddings(traces_of(*line.strung, line.members))
        shapes = self._shapes(embeddings)
        roles = shipped_roles()(role_features(line, shapes))
        return Transcript(line, embeddings, self._adjusted(shapes, groups), roles)

    def classify(self, inks: Sequence[Ink]) -> Probabilities:
        """The probabilities of `network.CLASSES` for each ink taken as one character, shape (n, 71)."""
        return self._adjusted(self._shapes(_embed(inks)), inks)

    def _shapes(self, embeddings: Floats) -> Probabilities:
        logits = shipped_network().logits(embeddings)
        if self.personal:
            logits += self._style.bonus(embeddings)
        return softmax(logits / TEMPERATURE)

    def _adjusted(self, rows: Probabilities, inks: Sequence[Ink]) -> Probabilities:
        """A round E has the very shape of ε, and takes half its chance. ASKER's methods share out the digits'."""
        rows[:, _EPSILON] /= 2
        rows[:, _CAPITAL_E] += rows[:, _EPSILON]
        if self.method != "default":
            rows[:, DIGITS] = rows[:, DIGITS].sum(axis=1, keepdims=True) * [self._matcher.shares(ink) for ink in inks]
        return rows

    @cached_property
    def _characters(self) -> list[Sample]:
        prompted = [sample for sample in self.personal if sample.extra.get(PROMPTED)]
        others = [sample for sample in self.personal if not sample.extra.get(PROMPTED)]
        return [character for sample in prompted[-MAX_SAMPLES:] + others[-MAX_SAMPLES:] for character in _cut(sample)]

    @cached_property
    def _style(self) -> PersonalStyle:
        samples = self._characters
        return PersonalStyle(
            [sample.label or "" for sample in samples],
            [_embed([sample.strokes])[0] for sample in samples],
            [bool(sample.extra.get(PROMPTED)) for sample in samples],
        )

    @cached_property
    def _matcher(self) -> asker.PrototypeMatcher:
        return asker.PrototypeMatcher(self.method, self._characters)


def checked(ink: Ink) -> Ink:
    """The x and y of the strokes that have points. Raises ValueError where one is not finite."""
    strokes = [stroke[:, :2] for stroke in ink if len(stroke)]
    if not all(np.isfinite(stroke).all() for stroke in strokes):
        raise ValueError("The ink has a coordinate that is not a finite number.")
    return strokes


def _read_number(transcript: Transcript) -> Reading:
    odds: dict[str, float] = defaultdict(float)
    words = 0.0
    for text, likelihood in transcript.spellings.items():
        if number := grammar.number(text):
            odds[number[0]] += likelihood * number[1] * grammar.digits_prior(text)
        else:
            words += likelihood * grammar.label(text)
    return _ranked(odds, _WORD_ODDS * words, transcript)


def _read_label(transcript: Transcript) -> Reading:
    odds = {text: likelihood * grammar.label(text) for text, likelihood in transcript.spellings.items()}
    return _ranked({text: chance for text, chance in odds.items() if chance}, 0.0, transcript)


def _ranked(odds: Mapping[str, float], otherwise: float, transcript: Transcript) -> Reading:
    """`otherwise` is the odds of texts that are not of the alphabet."""
    total = sum(odds.values())
    best = sorted(odds, key=lambda text: -odds[text])[:MAX_CANDIDATES]
    candidates = [Candidate(text, odds[text] / (total + NONE_OF_THESE)) for text in best] or [UNREADABLE]
    otherwise += _ILLEGIBLE_ODDS * (1 - transcript.legibility) + NONE_OF_THESE
    return Reading(candidates, total / (total + otherwise))


def _embed(inks: Sequence[Ink]) -> Floats:
    return _embeddings(np.array([trace(ink) for ink in inks]))


def _embeddings(traces: Floats) -> Floats:
    """A label is read again at each of its strokes, and the network need see each group of them only once."""
    slots = [_slot(each.tobytes()) for each in traces]
    if new := [index for index, slot in enumerate(slots) if not slot]:
        for index, row in zip(new, shipped_network().embed(traces.take(new, axis=0)), strict=True):
            slots[index].append(row.copy())
    return np.array([slot[0] for slot in slots])


@lru_cache(maxsize=_REMEMBERED)
def _slot(trace: bytes) -> list[Floats]:
    """Holds a trace's embedding once that is known."""
    return []


def _read_character(row: Probabilities, alphabet: slice) -> Reading:
    """The fit gives equal priors to digits, capitals, lowercase and everything else."""
    shares = row[alphabet] / row[alphabet].sum()
    best = np.argsort(-shares, kind="stable")[:MAX_CANDIDATES]
    rest = slice(LOWERCASE.stop, None)
    own, *every = (row[part].sum() / PRIORS[part].sum() for part in (alphabet, *_SINGLE.values(), rest))
    return Reading([Candidate(CHARACTERS[alphabet][i], float(shares[i])) for i in best], float(own / sum(every)))


def _cut(sample: Sample) -> list[Sample]:
    """A personal sample's characters. A label that the ink cannot spell, such as a changed weight, gives none."""
    label, ink = grammar.meaning(sample.label or ""), checked(sample.strokes)
    if not label or not 0 < len(ink) <= MAX_STROKES:
        return []
    if len(label) == 1:
        return [Sample(list(ink), label, extra=sample.extra)] if label in CHARACTERS else []
    transcript = Reader().transcribe(ink)
    text = next((text for text in transcript.spellings if grammar.meaning(text) == label), None)
    if text is None or transcript.spellings[text] < NONE_OF_THESE:
        return []
    return [
        Sample([transcript.line.ink[i] for i in transcript.line.groups[group]], character, extra=sample.extra)
        for group, character in transcript.characters(text)
        if character in CHARACTERS
    ]
