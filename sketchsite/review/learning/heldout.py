"""Answers for a data set's own sketches, each from a model that never saw it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from recognition.symbols.dataset import Dataset, Folds, Indices, evenly_chosen, groups
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.methods import train
from recognition.symbols.model import Answer, softmax
from recognition.symbols.prototypes.model import STAGE
from recognition.symbols.prototypes.training import uncalibrated, vectors_of

FOLDS = 5
CANDIDATES = 5
AT_ONCE = 512
OWN_FOLDS = 3
MAX_OWN_WRITERS = 12
UNTESTED_SUSPICION = 0.5

Progress = Callable[[str, float], None]
"""Takes the name of a step and the share of it that is done."""


class Examiner:
    """Trains on some rows and answers for others. For the default method, sketches are encoded only once."""

    def __init__(self, data: Dataset, method: str, progress: Progress) -> None:
        self.data = data
        self.method = method
        self.progress = progress

    @cached_property
    def folds(self) -> Folds:
        return self.data.folds(FOLDS)

    def across_writers(self) -> dict[int, Answer]:
        """By row. A sketch whose class is in no other fold has no answer."""
        return self._examine(self.folds.splits, "Testing on held-out sketches")

    def within_writers(self) -> dict[int, Answer]:
        """By row, from a model trained on the same writer's other sketches. Needs a class drawn twice by a writer."""
        writers = groups(np.unique([writer or "" for writer in self.data.writers], return_inverse=True)[1])
        repeating = [rows for rows in writers if len(np.unique(self.data.classes[rows])) < len(rows)]
        splits = [
            (repeating[number][taught], repeating[number][tested])
            for number in evenly_chosen(np.arange(len(repeating)), MAX_OWN_WRITERS)
            for taught, tested in self.data.subset(repeating[number]).folds(OWN_FOLDS).splits
        ]
        return self._examine(splits, "Testing within each writer")

    def _examine(self, splits: Sequence[tuple[Indices, Indices]], step: str) -> dict[int, Answer]:
        answers: dict[int, Answer] = {}
        answer = self._by_prototypes if self.method == "default" else self._by_training
        for done, (taught, tested) in enumerate(splits, 1):
            answers.update(zip(tested.tolist(), answer(taught, tested), strict=True))
            self.progress(step, done / len(splits))
        return answers

    def _by_training(self, taught: Indices, tested: Indices) -> list[Answer]:
        model = train(self.data.subset(taught), self.method)
        return [model.recognize(self.data.inks[row], CANDIDATES) for row in tested]

    def _by_prototypes(self, taught: Indices, tested: Indices) -> list[Answer]:
        looks, motions = self._vectors
        model = uncalibrated(self.data, looks, motions, taught)
        known = model.sums.counts > 0
        count = min(CANDIDATES, int(known.sum()))
        answers = []
        for rows in np.array_split(tested, len(tested) // AT_ONCE + 1):
            scores = model.similarities(looks[rows]) - model.sums.penalties(model.twins, motions[rows])
            confidences = softmax(np.where(known, model.sharpness * scores, -np.inf))
            answers += [Answer(model.ranked(row, count), False, STAGE) for row in confidences]
        return answers

    @cached_property
    def _vectors(self) -> tuple[Floats, Floats]:
        inks, parts = self.data.inks, []
        for first in range(0, len(inks), AT_ONCE):
            self.progress("Encoding sketches", first / len(inks))
            parts.append(vectors_of(replace(self.data, inks=inks[first : first + AT_ONCE]), progress=False))
        looks, motions = zip(*parts, strict=True)
        return np.concatenate(looks), np.concatenate(motions)


def suspicion(label: str, answer: Answer | None) -> float:
    """From 0 to 1: how much of its confidence a model that never saw the sketch withholds from its label."""
    return UNTESTED_SUSPICION if answer is None else 1 - dict(answer.candidates).get(label, 0.0)
