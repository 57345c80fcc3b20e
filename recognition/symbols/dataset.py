"""Labelled sketches, and how to hold some out without splitting a writer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recognition.ink.sample import Ink, Sample
from recognition.symbols.model import SymbolError, checked

Indices = NDArray[np.intp]

MAX_CLASSES = 20_000
MAX_SKETCHES = 500_000
TESTABLE = 0.5  # writers are kept apart only if this share of sketches then has its class in another fold


class Folds(NamedTuple):
    """Pairs of rows to train and test on. A sketch whose class the training rows lack is not tested."""

    splits: list[tuple[Indices, Indices]]
    by_writer: bool


@dataclass(frozen=True, eq=False)
class Dataset:
    """Labelled sketches to learn from or to test on. `classes`, shape (sketches,), holds positions in `labels`.

    >>> line = [np.array([[0.0, 0.0], [9.0, 0.0]])]
    >>> data = Dataset.of([Sample(line, "minus"), Sample(line, "dash")])
    >>> data.labels, data.classes.tolist()
    (['dash', 'minus'], [1, 0])
    """

    inks: list[Ink]
    labels: list[str]  # of the classes, sorted
    classes: Indices  # of each sketch
    writers: list[str | None]

    @classmethod
    def of(cls, samples: Iterable[Sample]) -> Self:
        """Raises SymbolError for a sketch with no label or no ink, and for too many sketches or classes."""
        inks: list[Ink] = []
        names, writers = [], []
        for number, sample in enumerate(samples, 1):
            if number > MAX_SKETCHES:
                raise SymbolError(f"A model learns from at most {MAX_SKETCHES:,} sketches.")
            if not sample.label:
                raise SymbolError(f"Sketch {number} has no label.")
            try:
                inks.append(checked(sample.strokes))
            except SymbolError as error:
                raise SymbolError(f"Sketch {number}: {error}") from error
            names.append(sample.label)
            writers.append(sample.writer)
        if not inks:
            raise SymbolError("There are no labelled sketches.")
        numbers = {label: number for number, label in enumerate(sorted(set(names)))}
        if len(numbers) > MAX_CLASSES:
            raise SymbolError(f"A model has at most {MAX_CLASSES:,} classes, and these sketches have {len(numbers):,}.")
        return cls(inks, list(numbers), np.array([numbers[name] for name in names]), writers)

    def samples(self, rows: Iterable[int]) -> Iterator[Sample]:
        """The sketches in some rows."""
        return (Sample(list(self.inks[row]), self.labels[self.classes[row]], self.writers[row]) for row in rows)

    def subset(self, rows: Iterable[int]) -> "Dataset":
        """The sketches in some rows, with only their own classes."""
        return Dataset.of(self.samples(rows))

    def folds(self, count: int) -> Folds:
        """Up to `count` folds, by writer where that is possible. Sketches with no writer count as one writer's."""
        writers = np.unique([writer or "" for writer in self.writers], return_inverse=True)[1]
        splits = self._splits(groups(writers), count)
        if sum(len(test) for _, test in splits) >= TESTABLE * len(self.inks):
            return Folds(splits, by_writer=True)
        return Folds(self._splits(np.argsort(self.classes, kind="stable")[:, None], count), by_writer=False)

    def _splits(self, bundles: Sequence[Indices] | Indices, count: int) -> list[tuple[Indices, Indices]]:
        """Put each bundle of rows, largest first, into the fold that has least of its classes."""
        held, sizes = np.zeros((count, len(self.labels)), int), np.zeros(count, int)
        fold_of = np.empty(len(self.inks), int)
        for rows in sorted(bundles, key=len, reverse=True):
            fold = np.lexsort((sizes, held[:, self.classes[rows]].sum(axis=1)))[0]
            np.add.at(held[fold], self.classes[rows], 1)
            sizes[fold] += len(rows)
            fold_of[rows] = fold
        testable = (held.sum(axis=0) > held)[fold_of, self.classes]
        tests = [np.flatnonzero((fold_of == fold) & testable) for fold in range(count)]
        return [(np.flatnonzero(fold_of != fold), test) for fold, test in enumerate(tests) if len(test)]


def groups(numbers: Indices, count: int = 0) -> list[Indices]:
    """The rows that hold 0, the rows that hold 1, and so on: at least `count` groups."""
    return np.split(np.argsort(numbers, kind="stable"), np.bincount(numbers, minlength=count).cumsum()[:-1])


def evenly_chosen(rows: Indices, most: int) -> Indices:
    """At most `most` of the rows, from all along them."""
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)]
