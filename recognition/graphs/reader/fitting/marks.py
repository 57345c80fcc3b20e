"""Simulated ink with its truth."""

from dataclasses import dataclass, field, replace
from itertools import count, pairwise

import numpy as np

from recognition.graphs.reader.fitting.dice import Dice
from recognition.graphs.reader.scoring.network import Role
from recognition.ink.plane import Path, stretch

NOTHING = -1


@dataclass
class Mark:
    """Ink with one meaning: a stroke, or a part of one. Its numbers name items of the same page."""

    path: Path
    role: Role
    item: int = NOTHING
    owner: int = NOTHING
    first: int = NOTHING
    last: int = NOTHING
    forward: int = NOTHING
    """The head, if any, that points the way this was drawn."""
    backward: int = NOTHING
    through: tuple[int, ...] = ()
    dashed: bool = False
    second_ring: bool = False
    outside: bool = False
    """A name beside its node."""
    joined: bool = False
    """The pen came here from the mark before without lifting."""

    def reversed(self) -> "Mark":
        swapped = replace(self, path=self.path[::-1], first=self.last, last=self.first)
        return replace(swapped, forward=self.backward, backward=self.forward)

    def part(self, start: float, stop: float) -> "Mark":
        """The stretch between two shares of the length. A line's new ends lead to the rest of it."""
        first, last = self.first if start <= 0 else self.item, self.last if stop >= 1 else self.item
        path = stretch(self.path, max(start, 0), min(stop, 1))
        return replace(self, path=path, first=first, last=last, joined=self.joined and start <= 0)

    def parts(self, cuts: list[float]) -> list["Mark"]:
        return [self.part(start, stop) for start, stop in pairwise([0, *cuts, 1])]


@dataclass
class Page:
    """Marks, in batches that are each drawn at one time."""

    dice: Dice
    batches: list[tuple[float, list[Mark]]] = field(default_factory=list)
    _items: count = field(default_factory=count)
    _cloud: list[Path] = field(default_factory=list)

    def new_item(self) -> int:
        return next(self._items)

    def add(self, time: float, marks: list[Mark]) -> None:
        self.batches.append((time, marks))
        self._cloud += [mark.path[:: 1 if mark.role == Role.LINE else 4] for mark in marks]

    def cloud(self) -> Path:
        """Points of all the ink so far."""
        self._cloud = [np.concatenate(self._cloud)]
        return self._cloud[0]

    def marks(self) -> list[Mark]:
        return [mark for _, marks in sorted(self.batches, key=lambda batch: batch[0]) for mark in marks]


def room(centres: np.ndarray, half: complex, cloud: Path) -> np.ndarray:
    """How far a box of this half width and height, at each of `centres`, keeps from the nearest point of `cloud`."""
    offsets = centres[:, None] - cloud
    return np.maximum(np.abs(offsets.real) - half.real, np.abs(offsets.imag) - half.imag).min(axis=1)
