"""The text of a clean drawing, set letter by letter on the handwriting that it was read from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recognition.coa.reading.sketch import Sketch
from recognition.shapes.ink.words import Writing

LETTER_WIDTH = 0.85
"""Of a printed capital, in heights."""
MOST_OVERLAP = 0.15
"""Strokes that reach further into each other, in heights of their line, are one letter."""


class Text(NamedTuple):
    """`spans` has the left and right of each stroke that wrote it, from left to right."""

    value: str
    centre: complex
    height: float
    spans: Sequence[Sequence[float]] = ()


def handwritten(value: str, line: Writing, sketch: Sketch) -> Text:
    return Text(value, line.centre, line.height, [sketch.boxes[stroke][::2] for stroke in line.strokes])


def letters_of(text: Text) -> list[Text]:
    """Each letter where it was written, or the whole text if its strokes do not fall into as many letters."""
    letters = text.value.replace(" ", "")
    if not 1 < len(letters) <= len(text.spans):
        return [text]
    left, right = np.transpose(text.spans)
    gaps = np.minimum.accumulate(left[::-1])[-2::-1] - np.maximum.accumulate(right)[:-1]
    cuts = np.sort(np.argsort(-gaps, kind="stable")[: len(letters) - 1])
    if gaps[cuts].min() < -MOST_OVERLAP * text.height:
        return [text]
    firsts = np.append(0, cuts + 1)
    places = (np.minimum.reduceat(left, firsts) + np.maximum.reduceat(right, firsts)) / 2
    height = min(text.height, np.ptp(places) / (len(letters) - 1) / LETTER_WIDTH)
    return [Text(letter, complex(x, text.centre.imag), height) for letter, x in zip(letters, places, strict=True)]
