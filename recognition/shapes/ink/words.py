"""Capitals and digits among the strokes of a drawing, read freely or against a word that is expected."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from string import ascii_uppercase, digits
from typing import NamedTuple, Protocol

import numpy as np

from recognition.compiled import compiled
from recognition.handwriting.network import CAPITALS, CLASSES, DIGITS, PRIORS
from recognition.ink.box import Box, box_of
from recognition.ink.plane import TINY, Path, to_points
from recognition.ink.sample import Ink, Points
from recognition.shapes.ink.joining import clusters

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
_USUAL = PRIORS.clip(PRIORS[CAPITALS.start], PRIORS[DIGITS.start])


class Classifier(Protocol):
    """What lettering needs of a handwriting `Reader`."""

    def classify(self, inks: Sequence[Ink]) -> np.ndarray:
        """The probabilities of the network's classes for each ink, shape (inks, classes)."""


class Letter(NamedTuple):
    """Strokes `first` to `last` of a line, exclusive, with the cost of each character of ALPHABET, and the least."""

    first: int
    last: int
    costs: list[float]
    least: float


class Writing:
    """One line of text, as all the ways of cutting it into letters. `strokes` run from left to right."""

    def __init__(self, letter_costs: "LetterCosts", boxes: Mapping[int, Box]) -> None:
        self._letter_costs = letter_costs
        self.strokes = sorted(boxes, key=lambda index: boxes[index].x)
        self._left, self._top, self._right, self._bottom = zip(*(boxes[i] for i in self.strokes), strict=True)
        self.low, self.high = complex(min(self._left), min(self._top)), complex(max(self._right), max(self._bottom))
        self.centre = (self.low + self.high) / 2
        self.height = max(*(each.height for each in boxes.values()), 0.75 * (self.high - self.low).imag, TINY)
        self._gaps = [gap / self.height for gap in gaps_between(self._left, self._right)]
        self._free: dict[tuple[int, int], tuple[float, str]] = {}
        self._spelt: dict[tuple[str, bool], dict[int, float]] = {}

    @cached_property
    def _letters(self) -> dict[bool, dict[int, list[Letter]]]:
        """By the cut at which each begins, and, for reading backwards, by that at which it ends."""
        count = len(self.strokes) if len(self.strokes) <= MOST_STROKES else 0
        spans = [(first, first + size) for first in range(count) for size in range(1, LETTER_STROKES + 1)]
        layouts = {
            span: cost for span in spans if span[1] <= count and (cost := self._layout_cost(*span)) < STRAY_STROKE
        }
        rows = self._letter_costs([tuple(self.strokes[first:last]) for first, last in layouts])
        letters: dict[bool, dict[int, list[Letter]]] = {False: defaultdict(list), True: defaultdict(list)}
        for ((first, last), layout), row in zip(layouts.items(), rows, strict=True):
            costs = (row + layout).tolist()
            letters[False][first].append(letter := Letter(first, last, costs, min(costs)))
            letters[True][last].append(letter)
        return letters

    def _layout_cost(self, first: int, last: int) -> float:
        """Letters hang together, are about as tall as their line, and do not reach far into their neighbours."""
        width = (max(self._right[first:last]) - min(self._left[first:last])) / self.height
        if last - first > 1 and (max(self._gaps[first : last - 1]) >= 0.22 or width >= 1.6):
            return np.inf
        height = (max(self._bottom[first:last]) - min(self._top[first:last])) / self.height
        overlaps = [max(-self._gaps[cut - 1] - 0.05, 0) for cut in (first, last) if 0 < cut < len(self.strokes)]
        return 16 * max(0.62 - height, 0) + 3 * max(width - 1.5, 0) + 5 * sum(overlaps)

    def read(self, first: int = 0, last: int | None = None) -> tuple[float, str]:
        """The cost and text of the likeliest reading of strokes `first` to `last`."""
        last = len(self.strokes) if last is None else last
        if (first, last) not in self._free:
            best: dict[int, tuple[float, list[Letter]]] = {first: (0.0, [])}
            for end in range(first + 1, last + 1):
                options = [(best[end - 1][0] + STRAY_STROKE, best[end - 1][1])]
                options += [
                    (best[letter.first][0] + letter.least + FREE_LETTER, [*best[letter.first][1], letter])
                    for letter in self._letters[True][end]
                    if letter.first >= first
                ]
                best[end] = min(options, key=lambda option: option[0])
            self._free[first, last] = float(best[last][0]), self._spell(best[last][1])
        return self._free[first, last]

    def _spell(self, letters: list[Letter]) -> str:
        gaps = [self._gaps[letter.first - 1] for letter in letters[1:]]
        space = max(0.5, 2 * sorted(gaps)[(len(gaps) - 1) // 2]) if gaps else 0
        cuts = [0, *(i + 1 for i, gap in enumerate(gaps) if gap > space), len(letters)]
        words = [letters[start:end] for start, end in pairwise(cuts) if end > start]
        return " ".join(_one_kind([letter.costs for letter in word]) for word in words)

    def cost_of(self, word: str) -> float:
        """The cost of reading the whole line as `word`."""
        may_fit = len(word) <= len(self.strokes) <= LETTER_STROKES * len(word)
        whole = self._reach(word, backwards=False).get(len(self.strokes), np.inf) if may_fit else np.inf
        return min(whole, self.read()[0] + WORST_LETTER * len(word))

    def with_name(self, word: str) -> tuple[float, str]:
        """The cost of reading the line as `word`, alone or with a name after or before it; and that name."""
        count, options = len(self.strokes), [(self.cost_of(word), "")]
        for backwards in (False, True) if count > len(word) else ():
            for cut, cost in self._reach(word, backwards).items():
                if 0 < cut < count and cost < 3 * len(word):
                    rest, name = self.read(0, cut) if backwards else self.read(cut)
                    widest = max([0, *self._gaps[: cut - 1], *self._gaps[cut:]])
                    spaced = self._gaps[cut - 1] > max(0.35, min(1.2 * widest, 0.7))
                    options.append((cost + rest + NO_SPACE * (not spaced) + backwards, name))
        return min(options)

    def _reach(self, word: str, backwards: bool) -> dict[int, float]:
        """The cost of spelling `word` from one end of the line, by the cut at which it stops."""
        if not word:
            return {len(self.strokes) if backwards else 0: 0.0}
        if (word, backwards) not in self._spelt:
            done, character = (word[1:], word[0]) if backwards else (word[:-1], word[-1])
            column, reached = ALPHABET.index(character.replace("/", "1")), dict[int, float]()
            for cut, cost in self._reach(done, backwards).items():
                for letter in self._letters[backwards][cut]:
                    end = letter.first if backwards else letter.last
                    reached[end] = min(reached.get(end, np.inf), cost + letter.costs[column])
            self._spelt[word, backwards] = reached
        return self._spelt[word, backwards]


def gaps_between(left: Sequence[float], right: Sequence[float]) -> list[float]:
    """The clear width at each cut between strokes with these edges. It is negative where they overlap.

    >>> gaps_between([0, 5, 6], [3, 8, 9])
    [2, -2]
    """
    starts = [*accumulate(left[:0:-1], min)][::-1]
    return [start - end for start, end in zip(starts, accumulate(right, max), strict=False)]


def _one_kind(costs: list[list[float]]) -> str:
    """A word is all letters or all digits, unless mixing them reads much better."""
    letters = [(least := min(row[len(digits) :]), row.index(least, len(digits))) for row in costs]
    numbers = [(least := min(row[: len(digits)]), row.index(least)) for row in costs]
    options = ((letters, 0.0), (numbers, 0.0), ([*map(min, numbers, letters)], 2.0))
    chosen, _ = min(options, key=lambda option: sum(cost for cost, _ in option[0]) + option[1])
    return "".join(ALPHABET[column] for _, column in chosen)


class LetterCosts:
    """Asks the `reader` about each group of a sketch's strokes only once. `drawn` gives a stroke by its index."""

    def __init__(self, reader: Classifier, drawn: Callable[[int], Path]) -> None:
        self._reader, self._drawn = reader, drawn
        self._points: dict[int, Points] = {}
        self._costs: dict[tuple[int, ...], np.ndarray] = {}

    def __call__(self, groups: list[tuple[int, ...]]) -> list[np.ndarray]:
        """The cost of each character of ALPHABET, for each group of strokes."""
        if new := [group for group in groups if group not in self._costs]:
            for index in set().union(*new).difference(self._points):
                self._points[index] = to_points(self._drawn(index))
            odds = self._reader.classify([[self._points[index] for index in group] for group in new]) / _USUAL
            shares = odds @ _FOLD / odds.sum(axis=1, keepdims=True)
            # Rounded, since a letter's last digits depend on which others the network saw with it.
            costs = -np.log(shares.clip(np.exp(-WORST_LETTER), 1)).round(2)
            self._costs.update(zip(new, costs, strict=True))
        return [self._costs[group] for group in groups]


class Lettering:
    """Finds lines of text among the `paths` of one sketch, and reads each only once.

    `drawn` gives a stroke as it was drawn, by its index, if the `reader` should see that and not its path.
    `boxes` holds the box of each path.
    """

    def __init__(
        self, reader: Classifier, paths: Mapping[int, Path], drawn: Callable[[int], Path] | None = None
    ) -> None:
        self._letter_costs = LetterCosts(reader, drawn or paths.__getitem__)
        self.boxes = {index: box_of(path) for index, path in paths.items()}
        self._known: dict[frozenset[int], Writing] = {}
        self._grouped: dict[frozenset[int], list[Writing]] = {}

    def line(self, strokes: Iterable[int]) -> Writing:
        """The strokes as one line, wherever they stand."""
        key = frozenset(strokes)
        if key not in self._known:
            self._known[key] = Writing(self._letter_costs, {i: own for i, own in self.boxes.items() if i in key})
        return self._known[key]

    def lines(self, strokes: Iterable[int]) -> list[Writing]:
        """The strokes grouped into lines, from the top down."""
        chosen = frozenset(strokes)
        if chosen not in self._grouped:
            self._grouped[chosen] = self._group([index for index in self.boxes if index in chosen]) if chosen else []
        return self._grouped[chosen]

    def _group(self, indices: list[int]) -> list[Writing]:
        near = _in_line(np.array([self.boxes[index] for index in indices]))
        found = [self.line(indices[i] for i in group) for group in clusters(near)]
        return sorted(found, key=lambda line: line.centre.imag)


@compiled
def _in_line(boxes: np.ndarray) -> np.ndarray:
    """Which of the boxes, shape (n, 4), stand next to each other in a line of text."""
    near = np.empty((len(boxes), len(boxes)), np.bool_)
    for i in range(len(boxes)):
        for j in range(len(boxes)):
            taller = max(boxes[i, 3] - boxes[i, 1], boxes[j, 3] - boxes[j, 1])
            apart = max(boxes[i, 0] - boxes[j, 2], boxes[j, 0] - boxes[i, 2])
            offset = abs(boxes[i, 1] + boxes[i, 3] - (boxes[j, 1] + boxes[j, 3])) / 2
            is_level = offset < 0.45 * taller and apart < 1.7 * taller
            near[i, j] = is_level or (offset < 0.75 * taller and apart < 0.2 * taller)
    return near
