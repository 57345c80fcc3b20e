"""Reads the labels of a page's edges and the names of its nodes. Each ink is transcribed once."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from recognition.compiled import compiled
from recognition.graphs.reader.trace import Trace, box_around
from recognition.handwriting.network import Probabilities
from recognition.handwriting.page.joint import Label, read_together
from recognition.handwriting.page.kinds import NAMES, TRANSITIONS, WEIGHTS, Kinds
from recognition.handwriting.reader import MAX_STROKES, Alphabet, Reader, Reading
from recognition.handwriting.text import Transcript
from recognition.ink.plane import to_points

SURE = 0.92
"""An edge's label that is less likely than this is marked as doubtful."""
SURE_NAME = 0.5
NO_LABEL = 0.8
"""Ink that is this likely to be illegible is a note."""
MAX_NAME_STROKES = 16
WIDEST_NAME = 6.0
"""In heights. Anything longer is a phrase."""
ALTERNATIVES = 4
IN_SERIES = (1.0, 5.0, 20.0, 50.0)
"""How much likelier a name is for going on with a run of none, one, two or more others, as D does with A, B and C."""
OTHER_CASE = 0.05
"""The odds of a name that differs from another only in case."""
LEAST_NAME_CHANCE = 0.005
REPEATED = (0.0, LEAST_NAME_CHANCE, 0.1, 1.0)
"""The odds of a name that another node has, by how many names look repeated: a second graph repeats the first one's."""
CERTAIN_NAME = 0.99
NEGLIGIBLE = 1e-4
"""A reading this much less likely than another is no rival, even in a series."""

Key = tuple[str, ...]


class Text(NamedTuple):
    """What is written, what else it may be, and whether the user should check it."""

    text: str
    alternatives: tuple[str, ...] = ()
    doubtful: bool = False


class Texts:
    """Remembers readings by stroke id, so that neither a drag nor a change of reader changes what is on the board."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._readings: dict[Key, Reading] = {}
        self._transcripts: dict[Key, Transcript | None] = {}
        self._labels: dict[Kinds, dict[Key, Label | None]] = {kinds: {} for kinds in (WEIGHTS, TRANSITIONS, NAMES)}
        self._of_ink: dict[Kinds, dict[tuple[Trace, ...], Label | None]] = {kinds: {} for kinds in self._labels}
        self._text = cache(_text)

    def read(self, traces: Sequence[Trace], alphabet: Alphabet) -> Reading:
        """One ink by itself, as `Reader.read` gives it."""
        key = (alphabet, *[trace.id for trace in traces])
        if key not in self._readings:
            self._readings[key] = self.reader.read([trace.points for trace in traces], alphabet)
        return self._readings[key]

    def edge_labels(self, inks: Mapping[str, tuple[Trace, ...]], automaton: bool) -> dict[str, Text]:
        """Reads the labels of a page's edges together, by edge id. Ink that is no label has no entry.

        Outside an automaton a number is spelt with a decimal point and no commas.
        """
        kinds = TRANSITIONS if automaton else WEIGHTS
        if not (labels := self._labels_of(inks, kinds)):
            return {}
        verdicts = _verdicts(read_together(tuple(labels.values()), kinds, by_hand=True), 1)
        return {
            edge: self._text(label, option, sureness < SURE)
            for (edge, label), (option, sureness, is_note) in zip(labels.items(), verdicts, strict=True)
            if not is_note
        }

    def labels(self, inks: Mapping[str, tuple[Trace, ...]], taken: set[str]) -> dict[str, Text]:
        """Reads the names of a page's nodes together, by node id. A phrase or illegible ink has no entry.

        Names tend to be of one kind and in a series, and to differ from each other and from those `taken`.
        """
        if not (labels := self._labels_of(inks, NAMES)):
            return {}
        chances = read_together(tuple(labels.values()), NAMES, by_hand=False)
        likeliest, sureness, notes = zip(*_verdicts(chances, 0), strict=True)
        nodes, used, chosen = list(labels), set(taken), {}
        firsts = [
            text for label, option in zip(labels.values(), likeliest, strict=True) if (text := label.texts[option])
        ]
        repeats = min(len(firsts) - len(set(firsts) - taken), len(REPEATED) - 1)
        for i in sorted(range(len(nodes)), key=sureness.__getitem__, reverse=True):
            if notes[i]:
                continue
            label = labels[nodes[i]]
            easy = sureness[i] > CERTAIN_NAME and label.texts[likeliest[i]] not in used
            if choice := (likeliest[i], False) if easy else _name(label.texts, chances[i].tolist(), used, repeats):
                chosen[nodes[i]] = text = self._text(label, *choice)
                used.add(text.text)
        return chosen

    def _labels_of(self, inks: Mapping[str, tuple[Trace, ...]], kinds: Kinds) -> dict[str, Label]:
        known = self._of_ink[kinds]
        for traces in itertools.filterfalse(known.__contains__, inks.values()):
            known[traces] = self._label(traces, kinds)
        return {owner: label for owner, traces in inks.items() if (label := known[traces])}

    def _label(self, traces: tuple[Trace, ...], kinds: Kinds) -> Label | None:
        known, key = self._labels[kinds], tuple([trace.id for trace in traces])
        if key not in known:
            transcript = None if kinds is NAMES and _is_phrase(traces) else self._transcript(key, traces)
            known[key] = Label(transcript, kinds) if transcript else None
        return known[key]

    def _transcript(self, key: Key, traces: Sequence[Trace]) -> Transcript | None:
        if key not in self._transcripts:
            ink = [to_points(trace.raw) for trace in traces]
            self._transcripts[key] = self.reader.transcribe(ink) if 0 < len(ink) <= MAX_STROKES else None
        return self._transcripts[key]


@compiled
def _verdicts(chances: Probabilities, first: int) -> list[tuple[int, float, bool]]:
    """For each label: its likeliest option from the `first` on, how likely that is, and whether it is a note."""
    found = []
    for row in chances:
        best = first
        for option in range(first, len(row)):
            best = option if row[option] > row[best] else best
        found.append((best, row[best], row[0] > NO_LABEL))
    return found


def _text(label: Label, option: int, doubtful: bool) -> Text:
    return Text(label.texts[option], tuple(label.alternatives(option)[:ALTERNATIVES]), doubtful)


def _is_phrase(traces: Sequence[Trace]) -> bool:
    if not 0 < len(traces) <= MAX_NAME_STROKES:
        return True
    box = box_around(traces)
    return box.width > WIDEST_NAME * box.height


def _name(texts: list[str], chances: list[float], used: set[str], repeats: int) -> tuple[int, bool] | None:
    """The likeliest of the texts beside those `used`, and whether it is doubtful. Case alone is no doubt."""
    free, least = [], 0.0
    for option, (text, chance) in enumerate(zip(texts, chances, strict=False)):
        if chance >= least and text and (repeats or text not in used):
            odds = chance * (REPEATED[repeats] if text in used else _standing(text, used))
            free.append((odds, option))
            least = max(least, NEGLIGIBLE * odds)
    if not free:
        return None
    chance, best = max(free)
    same = sum([odds for odds, option in free if texts[option].lower() == texts[best].lower()])
    return best, same < SURE_NAME * (chances[0] + sum([odds for odds, _ in free])) or chance < LEAST_NAME_CHANCE


def _standing(name: str, used: set[str]) -> float:
    """How much likelier the other names make this one."""
    if name.swapcase() in used:
        return OTHER_CASE
    stem, last, run = name[:-1], ord(name[-1]), 0
    for step in (-1, 1):
        beside = last + step
        while run < len(IN_SERIES) - 1 and stem + chr(beside) in used:
            run, beside = run + 1, beside + step
    return IN_SERIES[run]


def automatic_names(labels: set[str], used: set[str]) -> Iterator[str]:
    """Names that are not `used`, in lower case: numbers among `labels` that are, else A to Z, AA, AB and so on."""
    names: Iterator[str]
    if labels and all(label.isdigit() for label in labels):
        names = map(str, itertools.count(1))
    else:
        letters = ascii_uppercase.lower() if labels and all(label.islower() for label in labels) else ascii_uppercase
        names = ("".join(name) for size in itertools.count(1) for name in itertools.product(letters, repeat=size))
    return (name for name in names if name.lower() not in used)
