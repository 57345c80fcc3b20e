"""Tells a correction of a misreading, which is worth learning from, from a change of mind."""

from collections import defaultdict

from recognition.handwriting import grammar
from recognition.handwriting.reader import MAX_STROKES, Reader, checked
from recognition.ink.sample import Ink

_IN_DOUBT = 0.08
"""Ink could say a text that is at least this likely, next to the likeliest."""


def could_say(ink: Ink, text: str) -> bool:
    """Whether the ink may really say `text`: a clear 1 that is retyped as 7 was a 1.

    The judge is a reader that has been taught nothing, so that one lesson never makes the next more credible. A
    number competes only with other numbers.
    """
    strokes = checked(ink)
    if not 0 < len(strokes) <= MAX_STROKES:
        return False
    odds: dict[str, float] = defaultdict(float)
    for written, likelihood in Reader().transcribe(strokes).spellings.items():
        if (letters := sum(map(str.isalpha, written))) == 0 or any(map(str.isalpha, text)):
            odds[grammar.meaning(written)] += likelihood * grammar.digits_prior(written) * grammar.LETTER**letters
    return odds[grammar.meaning(text)] > _IN_DOUBT * max(odds.values())
