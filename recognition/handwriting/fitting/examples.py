"""An endless supply of training examples out of labelled characters, junk included."""

from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray

from recognition.handwriting.features import Floats, trace
from recognition.handwriting.fitting.distort import digitise, rewrite, warp
from recognition.handwriting.fitting.glyphs import SIGNS, Glyphs
from recognition.handwriting.network import CLASSES, JUNK, PRIORS
from recognition.ink.sample import Points

ASCENDERS, DESCENDERS = "bdfhkltλβ", "gjpqyφ"
_ACCIDENTS = 0.4


class Examples:
    """Draws classes in the proportions of PRIORS. Junk is what a wrong grouping of strokes or a joined word gives."""

    def __init__(self, glyphs: Glyphs) -> None:
        self._rng, self._character, self._any_of = glyphs.rng, glyphs.character, glyphs.any_of

    def batch(self, size: int) -> tuple[Floats, NDArray[np.int64]]:
        """Traces, shape (size, 48, 3), and their indices in CLASSES."""
        classes = self._rng.choice(len(CLASSES), size, p=PRIORS)
        traces = []
        for index in classes:
            ink = self._junk() if index == JUNK else self._character(CLASSES[index])
            while self._rng.random() < _ACCIDENTS:
                ink = rewrite(ink, self._rng)
            traces.append(trace(digitise(ink, self._rng)))
        return warp(np.array(traces), self._rng), classes

    def _junk(self) -> list[Points]:
        rng, chance = self._rng, self._rng.random()
        if chance < 0.02:  # a scribble
            return [rng.random((rng.integers(9, 25), 2)) * rng.uniform(0.4, 1, 2)]
        if chance < 0.08:
            return self._character(self._any_of(SIGNS))
        if chance < 0.12:
            return self._piece()
        if chance < 0.17:
            return self._signed()
        if chance < 0.24:
            return self._with_comma()
        if chance < 0.40:  # joined-up writing
            alphabet = digits + "00" if rng.random() < 0.4 else ascii_lowercase + "eeoonnstu"
            letters = self._line([self._any_of(alphabet) for _ in range(rng.integers(2, 5))])
            return [np.concatenate([letter[0] for letter in letters]), *(s for letter in letters for s in letter[1:])]
        alphabet = digits + "11" if chance < 0.80 else ascii_lowercase if chance < 0.92 else ascii_uppercase
        characters = self._line([self._any_of(alphabet) for _ in range(2 if rng.random() < 0.9 else 3)])
        if rng.random() < 0.5:  # one character with a part of its neighbour
            if len(characters[0]) > 1:
                characters[0] = characters[0][-1:]
            else:
                characters[-1] = characters[-1][:1]
        return [stroke for character in characters for stroke in character]

    def _piece(self) -> list[Points]:
        """One stroke of a digit that has several, unless it is upright enough to be a 1."""
        while True:
            ink = self._character(self._any_of("44557"))
            piece = ink[self._rng.integers(len(ink))]
            width, height = np.ptp(piece, axis=0)
            if len(ink) > 1 and width > 1.5 * height:
                return [piece]
            if self._rng.random() < 0.02:
                return self._character("-")

    def _signed(self) -> list[Points]:
        """A digit with a minus before it."""
        rng = self._rng
        length, height = rng.uniform(0.3, 0.9), rng.uniform(0.4, 0.7)
        dash = [s * length + (-length - rng.uniform(0.05, 0.4), height) for s in self._character("-")]
        return dash + self._character(self._any_of(digits + "11"))

    def _with_comma(self) -> list[Points]:
        """A digit with a decimal comma on either side."""
        rng = self._rng
        digit = self._character(self._any_of(digits))
        size, gap, top = rng.uniform(0.25, 0.6), rng.uniform(0.02, 0.3), rng.uniform(0.75, 1.05)
        comma = self._character(",")[0] * size
        if rng.random() < 0.5:
            return [comma + np.array([-gap - comma[:, 0].max(), top]), *digit]
        return [*digit, comma + np.array([np.concatenate(digit)[:, 0].max() + gap, top])]

    def _line(self, labels: list[str]) -> list[list[Points]]:
        """Characters side by side, from overlapping a little to well apart."""
        rng, left, placed = self._rng, 0.0, []
        for label in labels:
            ink = self._character(label)
            width, height = np.concatenate(ink).max(axis=0)
            small = label.islower() and label not in ASCENDERS + DESCENDERS
            size = (0.55 if small else 1.0) * rng.uniform(0.8, 1.15)
            scale = size / max(height, 0.6)
            top = (1.45 if label in DESCENDERS else 1.0) - size + rng.normal(0, 0.07)
            placed.append([stroke * scale + (left, top) for stroke in ink])
            left += width * scale + rng.uniform(-0.08 if width > 0.4 else 0.08, 0.35)
        return placed
