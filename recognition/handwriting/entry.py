"""Reads the weight entry box, where a number is written, corrected and confirmed by pen."""

from typing import NamedTuple

import numpy as np

from recognition.handwriting import grammar
from recognition.handwriting.reader import MAX_STROKES, Reader, checked
from recognition.handwriting.roles import STRAY
from recognition.handwriting.signs import is_back_dash, is_check, is_scribble
from recognition.handwriting.text import Transcript
from recognition.ink.box import Box
from recognition.ink.geometry import bounds
from recognition.ink.sample import Ink, Points

MAX_ENTRY_STROKES = 100
MAX_ALTERNATIVES = 3

_SMALLEST_SIGN = 0.35
"""In heights of the ink so far. Anything smaller is a point, however it was drawn."""
_LONGEST_BAR = 1.1
_BAR_LEVELS = {"5": (-0.3, 0.25), "7": (0.3, 0.85), "1": (0.85, 1.2), "2": (0.85, 1.2), "9": (0.85, 1.2)}
"""How far down a digit its bar or foot may lie."""


class Entry(NamedTuple):
    """`text` may be unfinished ("", "-", "3."). It is a number once `done`, and so is every alternative."""

    text: str
    done: bool
    alternatives: list[str]


def read_entry(reader: Reader, ink: Ink) -> Entry:
    """Reads all ink so far, in the order drawn.

    A dash from right to left or a scribble deletes the last character. A check mark after a number finishes it.
    Raises ValueError for coordinates that are not finite, and for more ink than a weight needs.

    Parameters
    ----------
    reader : Reader
    ink : sequence of arrays of shape (n, 2) to (n, 6)
        The strokes: x, y, and optionally milliseconds, pressure and tilt. At most 32 may be left undeleted.

    Examples
    --------
    >>> read_entry(Reader(), [np.array([[0.0, 0.0], [30.0, 0.0], [10.0, 50.0]])])[:2]
    ('7', False)
    """
    ink = checked(ink)
    if len(ink) > MAX_ENTRY_STROKES:
        raise ValueError(f"The entry box takes {MAX_ENTRY_STROKES} strokes at most. Clear it and write again.")
    kept: list[Points] = []
    confirmed = False
    for number, stroke in enumerate(ink):
        large = not kept or np.ptp(stroke, axis=0).max() > _SMALLEST_SIGN * _height(kept)
        confirmed = large and is_check(reader, stroke)
        if large and _deletes(reader, stroke, kept, first=number == 0):
            kept = _without_last_character(reader, kept)
        elif not confirmed:
            kept.append(stroke)
        if len(kept) > MAX_STROKES:
            raise ValueError(f"A weight takes {MAX_STROKES} strokes at most. Clear the box and write again.")
    texts = _texts(reader.transcribe(kept)) if kept else [""]
    numbers = list(dict.fromkeys(found[0] for text in texts if (found := grammar.number(text))))
    if grammar.number(texts[0]) is None:
        return Entry(texts[0].replace(",", "."), False, [])
    unfinished = texts[0].endswith((".", ",")) and not confirmed
    return Entry(numbers[0] + "." * unfinished, confirmed, numbers[1 : 1 + MAX_ALTERNATIVES])


def _height(ink: Ink) -> float:
    return max(float(np.ptp(stroke[:, 1])) for stroke in ink)


def _texts(transcript: Transcript) -> list[str]:
    """Numbers and their beginnings, such as "-" and "3.", likeliest first."""
    odds = {
        text: likelihood * grammar.digits_prior(text) * begun[1]
        for text, likelihood in transcript.spellings.items()
        if (begun := grammar.number(text if text[-1:].isdigit() else text + "1"))
    }
    return sorted(odds, key=lambda text: -odds[text]) or [""]


def _deletes(reader: Reader, stroke: Points, kept: Ink, first: bool) -> bool:
    """Left-handers draw a minus, and the bar of a 5 or 7, from right to left: those delete nothing."""
    if is_back_dash(stroke):
        return not first and not (kept and _completes_digit(reader, stroke, kept[-1]))
    return is_scribble(reader, stroke)


def _completes_digit(reader: Reader, dash: Points, before: Points) -> bool:
    """Whether the dash lies against the stroke before it, where the digit that the two make has a bar."""
    body, bar = Box(*bounds([before])), Box(*bounds([dash]))
    gap = max(bar.left - body.right, body.left - bar.right)
    if bar.width > _LONGEST_BAR * body.height or gap > 0.1 * body.height:
        return False
    reading = reader.read([before, dash], "digits")
    highest, lowest = _BAR_LEVELS.get(reading.candidates[0].label, (0.0, 0.0))
    return reading.fit > 0.1 and highest < (bar.y - body.top) / body.height < lowest


def _without_last_character(reader: Reader, ink: Ink) -> list[Points]:
    """Stray ink to the right of the last character goes with it."""
    if not ink:
        return []
    transcript = reader.transcribe_as_drawn(ink)
    if len(text := _texts(transcript)[0]) < 2:
        return []
    pieces = transcript.pieces[text]
    last = max(i for i, piece in enumerate(pieces) if piece.role != STRAY)
    return [ink[i] for i in sorted(i for piece in pieces[:last] for i in transcript.line.groups[piece.group])]
