"""Reads weights and labels, once each, and names the nodes."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from recognition.graphs.reader.trace import Trace, box_around
from recognition.handwriting.reader import Alphabet, Reader, Reading

LABEL_STYLES: tuple[Alphabet, ...] = ("number", "capitals", "lowercase")
SURE = 0.9
"""A reading less confident than this is marked as doubtful."""
LEAST_FIT = 0.05
"""Ink less likely than this to be a number is a word."""
SURE_FIT = 0.5
MAX_LABEL_STROKES = 8
MAX_LETTER_STROKES = 6
WIDEST_LABEL = 3.5
WIDEST_LETTER = 1.8
"""In heights."""
ALTERNATIVES = 4
IN_SERIES = 4.0
"""After A, B and C, a D is this many times likelier than an O."""
SURE_LABEL = 0.75
LEAST_LABEL_CHANCE = 0.005


class Text(NamedTuple):
    text: str
    alternatives: tuple[str, ...] = ()
    doubtful: bool = False


class LabelReading(NamedTuple):
    votes: list[float]
    """The log-likelihood of each of `LABEL_STYLES`."""
    options: list[tuple[int, float, str]]
    """Style, chance and text. A word has the style after the last."""


class Texts:
    """Remembers readings by stroke id, so that neither a drag nor a change of reader changes what is on the board."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._readings: dict[tuple[str, ...], Reading] = {}
        self._labels: dict[tuple[str, ...], LabelReading] = {}

    def read(self, traces: Sequence[Trace], alphabet: Alphabet) -> Reading:
        key = (alphabet, *[trace.id for trace in traces])
        if key not in self._readings:
            self._readings[key] = self.reader.read([trace.points for trace in traces], alphabet)
        return self._readings[key]

    def edge_labels(self, inks: Mapping[str, tuple[Trace, ...]], automaton: bool) -> dict[str, Text]:
        """Reads the labels of a page's edges, by edge id. Ink that is no label has no entry."""
        return {edge: self.weight(traces) for edge, traces in inks.items()}

    def weight(self, traces: Sequence[Trace]) -> Text:
        candidates, fit = self.read(traces, "number")
        others = tuple(candidate.label for candidate in candidates[1 : ALTERNATIVES + 1])
        return Text(candidates[0].label, others, candidates[0].confidence < SURE or fit < SURE_FIT)

    def labels(self, inks: Mapping[str, tuple[Trace, ...]], taken: set[str]) -> dict[str, Text]:
        """Reads the labels together: they tend to be of one kind, and no two are the same or among `taken`."""
        taken = set(taken)
        readings = {node: self._label(traces) for node, traces in inks.items()}
        votes = np.sum([reading.votes for reading in readings.values()], axis=0) + np.zeros(len(LABEL_STYLES))
        priors = [*(0.01 + np.exp(votes - votes.max())).tolist(), 1.0]
        options = {node: _weighed(reading.options, priors) for node, reading in readings.items() if reading.options}
        in_series = {neighbour for label in taken for neighbour in _neighbours(label)}
        chosen: dict[str, Text] = {}
        for node in sorted(options, key=lambda node: -options[node][0][0]):
            if free := [
                (chance * IN_SERIES if text in in_series else chance, text)
                for chance, text in options[node]
                if text not in taken
            ]:
                chance, text = max(free)
                folded = text.lower()
                same = sum([other for other, label in free if label.lower() == folded])
                doubtful = same < SURE_LABEL * sum([other for other, _ in free]) or chance < LEAST_LABEL_CHANCE
                others = dict.fromkeys([label for _, label in options[node][: ALTERNATIVES + 1] if label != text])
                chosen[node] = Text(text, tuple(others), doubtful)
                taken.add(text)
                in_series.update(_neighbours(text))
        return chosen

    def _label(self, traces: tuple[Trace, ...]) -> LabelReading:
        key = tuple([trace.id for trace in traces])
        if key not in self._labels:
            self._labels[key] = self._read_label(traces)
        return self._labels[key]

    def _read_label(self, traces: tuple[Trace, ...]) -> LabelReading:
        """No options for a phrase or for illegible ink, which stay as they were written."""
        box, fits, options = box_around(traces), [0.0] * len(LABEL_STYLES), []
        if len(traces) <= MAX_LABEL_STROKES and box.width <= WIDEST_LABEL * box.height:
            one_letter = len(traces) <= MAX_LETTER_STROKES and box.width < WIDEST_LETTER * box.height
            for style, alphabet in enumerate(LABEL_STYLES if one_letter else LABEL_STYLES[:1]):
                candidates, fits[style] = self.read(traces, alphabet)
                options += [(style, (fits[style] + 0.01) * sure * _usual(label), label) for label, sure in candidates]
            if max(fits) < (0.002 if one_letter else 0.2):
                options = []
            if sum(fits) < 0.2 or (len(traces) > 1 and box.width > box.height):
                candidates, fit = self.read(traces, "any")
                if fit * candidates[0].confidence > 0.5:
                    options += [(len(LABEL_STYLES), fit * sure, label) for label, sure in candidates]
        return LabelReading([math.log(0.02 + fit) for fit in fits], options)


def _usual(label: str) -> float:
    """People count and letter nodes from the start, and seldom with fractions or signs."""
    if label.isalpha():
        return 1.0 if label.lower() in "abcdefghst" else 0.4
    return 0.5 ** (len(label) - 1) if label.isdigit() else 0.01


def _weighed(options: list[tuple[int, float, str]], priors: list[float]) -> list[tuple[float, str]]:
    """Likeliest first."""
    return sorted([(priors[style] * chance, text) for style, chance, text in options], reverse=True)


def _neighbours(label: str) -> list[str]:
    """The characters before and after a letter or digit."""
    return [chr(ord(label) + step) for step in (-1, 1)] if len(label) == 1 and label.isalnum() else []


def automatic_names(labels: set[str]) -> Iterator[str]:
    """Unused names in the style of `labels`: numbers among numbers, else A to Z, AA, AB and so on."""
    names: Iterator[str]
    if labels and all(label.isdigit() for label in labels):
        names = map(str, itertools.count(1))
    else:
        letters = ascii_uppercase.lower() if labels and all(label.islower() for label in labels) else ascii_uppercase
        names = ("".join(name) for size in itertools.count(1) for name in itertools.product(letters, repeat=size))
    used = {label.lower() for label in labels}
    return (name for name in names if name.lower() not in used)
