"""The figures in a recogniser's report, as they are stored, and what is worked out from them."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from recognition.symbols.model import Picture

FORMAT = 1


class Accuracy(Struct):
    sketches: int
    writers: int
    top1: float
    top3: float


class Class(Struct):
    """`answers` counts the labels that its held-out sketches were given."""

    sketches: int
    picture: Picture
    answers: dict[str, int]


class Cell(NamedTuple):
    truth: str
    answer: str
    sketches: int


class Figures(Struct, dict=True):
    """`held_out` is over all folds; `separated` says whether each writer was in one fold only."""

    procedure: str
    separated: bool
    writers: int
    held_out: Accuracy | None
    within_writer: Accuracy | None
    classes: dict[str, Class]
    by_writer: dict[int, Accuracy] = {}
    """`held_out` for each participant, by id."""
    format: int = FORMAT

    @property
    def sketches(self) -> int:
        return sum(each.sketches for each in self.classes.values())

    @cached_property
    def answered(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for each in self.classes.values():
            total.update(each.answers)
        return total

    def recall(self, label: str) -> float | None:
        answers = self.classes[label].answers if label in self.classes else {}
        return answers.get(label, 0) / sum(answers.values()) if answers else None

    def precision(self, label: str) -> float | None:
        return self.classes[label].answers.get(label, 0) / self.answered[label] if self.answered[label] else None

    def mistakes(self) -> list[Cell]:
        """The confusion matrix's cells off the diagonal, fullest first."""
        cells = (Cell(truth, *given) for truth, each in self.classes.items() for given in each.answers.items())
        return sorted((cell for cell in cells if cell.truth != cell.answer), key=lambda cell: -cell.sketches)

    def most_confused(self, count: int) -> list[str]:
        """Up to `count` classes for a matrix, with partners in a confusion side by side. All of them if they fit."""
        if len(self.classes) <= count:
            return list(self.classes)
        chosen: dict[str, None] = {}
        for truth, answer, _ in self.mistakes():
            if len(chosen.keys() | {truth, answer}) <= count:
                chosen |= {truth: None, answer: None}
        return list(chosen)
