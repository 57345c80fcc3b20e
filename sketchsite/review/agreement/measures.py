"""Agreement on nominal labels, counted in one pass and in memory that does not grow with the number of sketches."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations


class Pair:
    """Two labellers, over the sketches that both labelled."""

    def __init__(self) -> None:
        self.table: Counter[tuple[str, str]] = Counter()

    @property
    def sketches(self) -> int:
        return self.table.total()

    @property
    def observed(self) -> float:
        """The share of sketches that they labelled alike."""
        return sum(count for (one, other), count in self.table.items() if one == other) / self.sketches

    @property
    def kappa(self) -> float | None:
        """Cohen's. None if both only ever gave one and the same label, since chance then explains it all."""
        return None if (chance := self._chance) == 1 else (self.observed - chance) / (1 - chance)

    @property
    def standard_error(self) -> float | None:
        """Of kappa, in large samples, by Fleiss, Cohen and Everitt's formula."""
        if (kappa := self.kappa) is None:
            return None
        (firsts, seconds), n, chance = self._margins(), self.sketches, self._chance
        squares = sum(
            count * ((one == other) - (seconds[one] + firsts[other]) / n * (1 - kappa)) ** 2
            for (one, other), count in self.table.items()
        )
        return math.sqrt(max(0, squares / n - (kappa - chance * (1 - kappa)) ** 2) / n) / (1 - chance)

    @property
    def _chance(self) -> float:
        firsts, seconds = self._margins()
        return sum(count * seconds[label] for label, count in firsts.items()) / self.sketches**2

    def _margins(self) -> tuple[Counter[str], Counter[str]]:
        firsts, seconds = Counter[str](), Counter[str]()
        for (one, other), count in self.table.items():
            firsts[one] += count
            seconds[other] += count
        return firsts, seconds


class Agreement:
    """Takes each sketch's labels by labeller. A sketch with one label counts for its labeller, and in no measure.

    >>> agreement = Agreement([{1: "a", 2: "a"}, {1: "b", 2: "b"}, {1: "a", 2: "b"}, {1: "b", 2: "b"}, {1: "a"}])
    >>> agreement.pairs[1, 2].kappa, round(agreement.alpha, 3), agreement.sketches
    (0.5, 0.533, 4)
    """

    def __init__(self, sketches: Iterable[Mapping[int, str]]) -> None:
        self.labelled: Counter[int] = Counter()
        self.pairs: defaultdict[tuple[int, int], Pair] = defaultdict(Pair)
        self.sketches = self.unanimous = 0
        self._values: Counter[str] = Counter()
        self._clashes = 0.0
        for labels in sketches:
            self.labelled.update(labels.keys())
            if len(labels) > 1:
                self._add(labels)

    def _add(self, labels: Mapping[int, str]) -> None:
        counts = Counter(labels.values())
        self.sketches += 1
        self.unanimous += len(counts) == 1
        self._values.update(counts)
        self._clashes += _unlike_pairs(counts) / (len(labels) - 1)
        for one, other in combinations(sorted(labels), 2):
            self.pairs[one, other].table[labels[one], labels[other]] += 1

    @property
    def alpha(self) -> float | None:
        """Krippendorff's, for any number of labellers and any gaps. None unless two different labels were given."""
        expected = _unlike_pairs(self._values)
        return 1 - (self._values.total() - 1) * self._clashes / expected if expected else None


def _unlike_pairs(counts: Counter[str]) -> int:
    return counts.total() ** 2 - sum(count**2 for count in counts.values())
