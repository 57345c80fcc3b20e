"""Capitals and digits among the strokes of a drawing, read freely or against a word that is expected."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from string import ascii_uppercase, digits
from typing import NamedTuple

import numpy as np

from recognition.handwriting.network import CAPITALS, CLASSES, DIGITS, PRIORS
from recognition.handwriting.reader import Reader
from recognition.ink.plane import TINY, Path, middle, to_points
from recognition.shapes.ink.strokes import boxes, clusters

ALPHABET = digits + ascii_uppercase
MOST_STROKES = 40
"""A longer line of strokes is not read."""
LETTER_STROKES = 4
FREE_LETTER = 1.6
"""What a letter that no word predicts costs. Costs are negative log probabilities."""
STRAY_STROKE = 5.0
WORST_LETTER = 7.0
NO_SPACE = 5.0
LOOK_ALIKE = ("O0o", "I1l", "S5s", "Z2z")


def _likeness(seen: str, meant: str) -> float:
    alike = any(seen in group and meant in group for group in LOOK_ALIKE)
    return 1.0 if seen == meant else 0.6 if alike or (seen == meant.lower() != "l") else 0.0


_FOLD = np.array([[_likeness(seen, meant) for meant in ALPHABET] for seen in CLASSES])


class Letter(NamedTuple):
    """Strokes `first` to `last` of a line, exclusive, with the cost of each character of ALPHABET."""

    first: int
    last: int
    costs: np.ndarray


class Writing:
    """One line of text, as all the ways of cutting it into letters. `strokes` run from left to right."""

    def __init__(self, lettering: "Lettering", paths: Mapping[int, Path]) -> None:
        self._lettering = lettering
        self.strokes = sorted(paths, key=lambda index: middle(paths[index]).real)
        self._left, top, self._right, bottom = self._boxes = boxes([paths[index] for index in self.strokes])
        self.low, self.high = complex(self._left.min(), top.min()), complex(self._right.max(), bottom.max())
        self.centre = (self.low + self.high) / 2
        self.height = max((bottom - top).max(), 0.75 * (self.high - self.low).imag, TINY)
        starts = np.minimum.accumulate(self._left[::-1])[::-1]
        self._gaps = (starts[1:] - np.maximum.accumulate(self._right)[:-1]) / self.height
        self._free: dict[tuple[int, int], tuple[float, str]] = {}

    @cached_property
    def _letters(self) -> list[Letter]:
        count = len(self.strokes) if len(self.strokes) <= MOST_STROKES else 0
        spans = [(first, first + size) for first in range(count) for size in range(1, LETTER_STROKES + 1)]
        spans = [span for span in spans if span[1] <= count and self._could_be_letter(*span)]
        costs = self._lettering.letter_costs([tuple(self.strokes[first:last]) for first, last in spans])
        return [Letter(*span, row + self._layout_cost(*span)) for span, row in zip(spans, costs, strict=True)]

    def _could_be_letter(self, first: int, last: int) -> bool:
        width = (self._right[first:last].max() - self._left[first:last].min()) / self.height
        joined = last - first == 1 or (self._gaps[first : last - 1].max() < 0.22 and width < 1.6)
        return bool(joined and self._layout_cost(first, last) < STRAY_STROKE)

    def _layout_cost(self, first: int, last: int) -> float:
        """Letters are about as tall as their line, and do not reach far into their neighbours."""
        height = (self._boxes[3, first:last].max() - self._boxes[1, first:last].min()) / self.height
        overlaps = [-self._gaps[cut - 1] for cut in (first, last) if 0 < cut < len(self.strokes)]
        width = (self._right[first:last].max() - self._left[first:last].min()) / self.height
        return float(
            16 * max(0.62 - height, 0)
            + 3 * max(width - 1.5, 0)
            + sum(5 * max(overlap - 0.05, 0) for overlap in overlaps)
        )

    def read(self, first: int = 0, last: int | None = None) -> tuple[float, str]:
        """The cost and text of the likeliest reading of strokes `first` to `last`."""
        last = len(self.strokes) if last is None else last
        if (first, last) not in self._free:
            best: dict[int, tuple[float, list[Letter]]] = {first: (0.0, [])}
            for end in range(first + 1, last + 1):
                options = [(best[end - 1][0] + STRAY_STROKE, best[end - 1][1])]
                options += [
                    (best[letter.first][0] + letter.costs.min() + FREE_LETTER, [*best[letter.first][1], letter])
                    for letter in self._letters
                    if letter.last == end and letter.first >= first
                ]
                best[end] = min(options, key=lambda option: option[0])
            self._free[first, last] = float(best[last][0]), self._spell(best[last][1])
        return self._free[first, last]

    def _spell(self, letters: list[Letter]) -> str:
        gaps = [self._gaps[letter.first - 1] for letter in letters[1:]]
        space = max(0.5, 2 * sorted(gaps)[(len(gaps) - 1) // 2]) if gaps else 0
        cuts = [0, *(i + 1 for i, gap in enumerate(gaps) if gap > space), len(letters)]
        words = [letters[start:end] for start, end in pairwise(cuts) if end > start]
        return " ".join(_one_kind(np.array([letter.costs for letter in word])) for word in words)

    def cost_of(self, word: str) -> float:
        """The cost of reading the whole line as `word`."""
        whole = self._reach(word, backwards=False).get(len(self.strokes), np.inf)
        return min(whole, self.read()[0] + WORST_LETTER * len(word))

    def with_name(self, word: str) -> tuple[float, str]:
        """The cost of reading the line as `word`, alone or with a name after or before it; and that name."""
        count, options = len(self.strokes), [(self.cost_of(word), "")]
        for backwards in (False, True):
            for cut, cost in self._reach(word, backwards).items():
                if 0 < cut < count and cost < 3 * len(word):
                    rest, name = self.read(0, cut) if backwards else self.read(cut)
                    widest = np.delete(self._gaps, cut - 1).max(initial=0)
                    spaced = self._gaps[cut - 1] > max(0.35, min(1.2 * widest, 0.7))
                    options.append((cost + rest + NO_SPACE * (not spaced) + backwards, name))
        return min(options)

    def _reach(self, word: str, backwards: bool) -> dict[int, float]:
        """The cost of spelling `word` from one end of the line, by the cut at which it stops."""
        reached = {len(self.strokes) if backwards else 0: 0.0}
        for character in word[:: -1 if backwards else 1].replace("/", "1"):
            column, following = ALPHABET.index(character), dict[int, float]()
            for letter in self._letters:
                start, end = (letter.last, letter.first) if backwards else (letter.first, letter.last)
                if start in reached:
                    following[end] = min(following.get(end, np.inf), reached[start] + float(letter.costs[column]))
            reached = following
        return reached


def _one_kind(costs: np.ndarray) -> str:
    """A word is all letters or all digits, unless mixing them reads much better."""
    letters, numbers = costs[:, len(digits) :].argmin(axis=1) + len(digits), costs[:, : len(digits)].argmin(axis=1)
    options = ((letters, 0.0), (numbers, 0.0), (costs.argmin(axis=1), 2.0))
    columns, _ = min(options, key=lambda option: costs[np.arange(len(costs)), option[0]].sum() + option[1])
    return "".join(ALPHABET[column] for column in columns)


class Lettering:
    """Finds lines of text among the strokes of one sketch, and reads each only once."""

    def __init__(self, reader: Reader, paths: Mapping[int, Path]) -> None:
        self._reader, self._paths = reader, paths
        self._known: dict[frozenset[int], Writing] = {}
        self._grouped: dict[frozenset[int], list[Writing]] = {}
        self._costs: dict[tuple[int, ...], np.ndarray] = {}

    def letter_costs(self, groups: list[tuple[int, ...]]) -> list[np.ndarray]:
        """The cost of each character of ALPHABET, for each group of strokes."""
        if new := [group for group in groups if group not in self._costs]:
            odds = self._reader.classify([[to_points(self._paths[index]) for index in group] for group in new])
            odds /= PRIORS.clip(PRIORS[CAPITALS.start], PRIORS[DIGITS.start])
            shares = odds @ _FOLD / odds.sum(axis=1, keepdims=True)
            self._costs.update(zip(new, -np.log(shares.clip(np.exp(-WORST_LETTER), 1)), strict=True))
        return [self._costs[group] for group in groups]

    def line(self, strokes: Iterable[int]) -> Writing:
        key = frozenset(strokes)
        if key not in self._known:
            self._known[key] = Writing(self, {i: path for i, path in self._paths.items() if i in key})
        return self._known[key]

    def lines(self, strokes: Iterable[int]) -> list[Writing]:
        """The strokes grouped into lines, from the top down."""
        chosen = frozenset(strokes)
        if chosen not in self._grouped:
            self._grouped[chosen] = self._group([index for index in self._paths if index in chosen]) if chosen else []
        return self._grouped[chosen]

    def _group(self, indices: list[int]) -> list[Writing]:
        left, top, right, bottom = boxes([self._paths[index] for index in indices])
        height, level = bottom - top, (top + bottom) / 2
        taller = np.maximum.outer(height, height)
        apart = np.maximum(left - right[:, None], left[:, None] - right)
        offset = np.abs(level - level[:, None])
        near = ((offset < 0.45 * taller) & (apart < 1.7 * taller)) | ((offset < 0.75 * taller) & (apart < 0.2 * taller))
        found = [self.line(indices[i] for i in group) for group in clusters(near)]
        return sorted(found, key=lambda line: line.centre.imag)
