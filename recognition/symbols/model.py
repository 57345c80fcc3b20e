"""What every symbol model takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recognition.ink.geometry import bounds, simplify
from recognition.ink.sample import Candidate, Ink, Points

CANDIDATES = 10
MAX_STROKES = 2_000
MAX_POINTS = 200_000
MAX_VALUE = 1e30
PICTURE_SIZE = 100
PICTURE_TOLERANCE = 0.7

Picture = list[list[tuple[int, int]]]
"""A few strokes in a square from 0 to PICTURE_SIZE, ready for JSON."""


class SymbolError(ValueError):
    """Ink that cannot be recognised, or sketches that cannot be learnt from. The message is for the user."""


class Answer(NamedTuple):
    """Classes from the likeliest down, even when the ink is like none of them, and the stage that ranked them."""

    candidates: list[Candidate]
    unknown: bool
    stage: str


@dataclass(frozen=True, eq=False)
class Model(ABC):
    """A vocabulary's recogniser. It never changes, so threads can share it."""

    labels: list[str]
    pictures: list[Picture]

    @abstractmethod
    def recognize(self, ink: Ink, count: int = CANDIDATES) -> Answer:
        """The `count` likeliest classes. Raises SymbolError for ink that is empty, not finite or too large."""

    def picture(self, label: str) -> Picture:
        """A typical sketch of a class."""
        return self.pictures[self.labels.index(label)]

    def ranked(self, confidences: Points, count: int) -> list[Candidate]:
        """The `count` likeliest classes, given confidences of shape (classes,)."""
        best = np.argsort(-confidences, kind="stable")[:count].tolist()
        return [Candidate(self.labels[index], float(confidences[index])) for index in best]


def checked(ink: Ink) -> list[Points]:
    """The strokes that have points, as arrays. Nested lists are welcome."""
    try:
        strokes = [np.asarray(stroke, dtype=np.float64) for stroke in ink if len(stroke)]
    except (TypeError, ValueError) as error:
        raise SymbolError("A sketch is a list of strokes, each a list of points of equal length.") from error
    if not strokes:
        raise SymbolError("The sketch has no ink.")
    if any(stroke.ndim != 2 or stroke.shape[1] < 2 for stroke in strokes):
        raise SymbolError("Every point of a sketch needs an x and a y.")
    if len(strokes) > MAX_STROKES or sum(map(len, strokes)) > MAX_POINTS:
        raise SymbolError(f"A symbol may have at most {MAX_STROKES:,} strokes and {MAX_POINTS:,} points.")
    if not all(np.abs(stroke).max() < MAX_VALUE for stroke in strokes):
        raise SymbolError("The sketch holds a value that is not a finite number.")
    return strokes


def picture_of(ink: Ink) -> Picture:
    """The ink as a small picture, centred and simplified.

    >>> picture_of([np.array([[0.0, 0.0], [2.0, 0.0], [4.0, 0.0]])])
    [[(0, 50), (100, 50)]]
    """
    box = bounds(ink)
    side = (box[2:] - box[:2]).max() or 1.0
    strokes = [((stroke[:, :2] - (box[:2] + box[2:]) / 2) / side + 0.5) * PICTURE_SIZE for stroke in ink]
    return [[(round(x), round(y)) for x, y in part[simplify(part, PICTURE_TOLERANCE)].tolist()] for part in strokes]


def softmax(logits: Points | Sequence[float]) -> Points:
    """Along the last axis."""
    weights = np.exp(np.subtract(logits, np.max(logits, axis=-1, keepdims=True), dtype=np.float64))
    return weights / weights.sum(axis=-1, keepdims=True)
