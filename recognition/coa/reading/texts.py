"""The text of a clean drawing, set letter by letter on the handwriting that it was read from."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from recognition.coa.reading.sketch import SymbolSketch
from recognition.shapes.ink.words import Writing, gaps_between

LETTER_WIDTH = 0.85
"""Of a printed capital, in heights."""
MOST_OVERLAP = 0.15
"""Strokes that reach further into each other, in heights of their line, are one letter."""


class Inscription(NamedTuple):
    """`spans` has the left and right of each stroke that wrote it, from left to right."""

    value: str
    centre: complex
    height: float
    spans: Sequence[Sequence[float]] = ()


def handwritten(value: str, line: Writing, sketch: SymbolSketch) -> Inscription:
    """The text `value`, placed where a line of handwriting is."""
    return Inscription(value, line.centre, line.height, [sketch.boxes[stroke][::2] for stroke in line.strokes])


def letters_of(text: Inscription) -> list[Inscription]:
    """Each letter where it was written, or the whole text if its strokes do not fall into as many letters."""
    letters = text.value.replace(" ", "")
    if not 1 < len(letters) <= len(text.spans):
        return [text]
    left, right = zip(*text.spans, strict=True)
    gaps = gaps_between(left, right)
    cuts = sorted(sorted(range(len(gaps)), key=lambda cut: -gaps[cut])[: len(letters) - 1])
    if min(gaps[cut] for cut in cuts) < -MOST_OVERLAP * text.height:
        return [text]
    spans = pairwise([0, *(cut + 1 for cut in cuts), len(left)])
    places = [(min(left[first:last]) + max(right[first:last])) / 2 for first, last in spans]
    height = min(text.height, (max(places) - min(places)) / (len(letters) - 1) / LETTER_WIDTH)
    return [
        Inscription(letter, complex(x, text.centre.imag), height) for letter, x in zip(letters, places, strict=True)
    ]
