"""What has been worked out about groups of strokes, so that a canvas that changes costs only what is new."""

from collections.abc import Callable
from hashlib import sha256
from typing import Generic, TypeVar

from recognition.ink.sample import Ink

Value = TypeVar("Value")


class Remembered(Generic[Value]):
    """A function of ink that keeps its `most` latest results."""

    def __init__(self, work: Callable[[Ink], Value], most: int) -> None:
        self._work, self._most = work, most
        self._known: dict[bytes, Value] = {}

    def __call__(self, ink: Ink) -> Value:
        key = sha256(b"".join(b"%d:" % len(stroke) + stroke[:, :2].astype(float).tobytes() for stroke in ink)).digest()
        self._known[key] = self._known.pop(key) if key in self._known else self._work(ink)
        if len(self._known) > self._most:
            del self._known[next(iter(self._known))]
        return self._known[key]
