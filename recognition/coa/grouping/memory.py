"""What has been worked out about groups of strokes, so that a canvas that changes costs only what is new."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from recognition.ink.sample import Ink, Points
from recognition.shapes.ink.words import Classifier

Value = TypeVar("Value")


def key_of(stroke: Points) -> int:
    """A hash of a stroke's places, whatever its times and pressures."""
    return hash(np.asarray(stroke[:, :2], float).tobytes())


class Recent(Generic[Value]):
    """The `most` latest results of some work, by their keys.

    >>> squares = Recent(most=2)
    >>> squares.get(3, lambda: 9), squares.get(3, lambda: 0)
    (9, 9)
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: dict[Hashable, Value] = {}

    def get(self, key: Hashable, work: Callable[[], Value]) -> Value:
        """The result under `key`, or else that of `work`, which is then kept."""
        value = self._known[key] = self._known.pop(key) if key in self._known else work()
        if len(self._known) > self._most:
            del self._known[next(iter(self._known))]
        return value

    def forget(self, key: Hashable) -> None:
        """Drop a result that should not be used again."""
        self._known.pop(key, None)


class Remembered(Generic[Value]):
    """A function of ink that keeps its `most` latest results."""

    def __init__(self, work: Callable[[Ink], Value], most: int) -> None:
        self._work, self._recent = work, Recent[Value](most)

    def __call__(self, ink: Ink) -> Value:
        return self._recent.get(tuple(map(key_of, ink)), lambda: self._work(ink))


class RememberedLetters:
    """A handwriting classifier that sees each of the `most` latest letters only once."""

    def __init__(self, reader: Classifier, most: int) -> None:
        self._reader, self._most = reader, most
        self._rows: dict[tuple[int, ...], np.ndarray] = {}

    def classify(self, inks: Sequence[Ink]) -> np.ndarray:
        """What the reader gives, shape (inks, classes)."""
        if len(self._rows) > self._most:
            self._rows.clear()
        keys = [tuple(map(key_of, ink)) for ink in inks]
        if new := {key: ink for key, ink in zip(keys, inks, strict=True) if key not in self._rows}:
            self._rows.update(zip(new, self._reader.classify(list(new.values())), strict=True))
        return np.array([self._rows[key] for key in keys])
