"""One answer for every kind of symbol recogniser, shared by the command line and the Symbols page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from recognition.ink.sample import Ink

if TYPE_CHECKING:
    from recognition.shapes.answers import Shape
    from recognition.symbols.model import Model

KNOWN = 0.3
"""Geometric readings that have less confidence than this between them leave the ink unknown."""


class Class(Struct):
    """A class of a trained model."""

    label: str
    confidence: float


class Verdict(Struct, omit_defaults=True):
    """Candidates, best first. Unknown ink has them too: they are the nearest, and say why they do not fit."""

    candidates: "Sequence[Shape] | Sequence[Class]"
    unknown: bool
    stage: str | None = None


def of_shapes(shapes: "Sequence[Shape]") -> Verdict:
    """The ink is unknown if the shapes' confidences add up to less than KNOWN."""
    return Verdict(shapes, sum(shape.confidence for shape in shapes) < KNOWN)


def of_descriptions(shapes: "Sequence[Shape]") -> Verdict:
    """Each description is judged alone, so several near misses do not add up to a fit."""
    return Verdict(shapes, not shapes or bool(shapes[0].failures) or shapes[0].confidence < KNOWN)


def of_model(model: "Model", ink: Ink) -> Verdict:
    """A trained model's answer for some strokes, each of shape (n, 2) or wider."""
    answer = model.recognize(ink)
    return Verdict([Class(*candidate) for candidate in answer.candidates], answer.unknown, answer.stage)
