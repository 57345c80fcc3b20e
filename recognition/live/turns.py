"""Threads that compute take turns.

Left to themselves they pass the interpreter's lock around at every NumPy call, which makes all of them late.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic


class Turns:
    """One thread at a time. One that takes longer than `patience` seconds goes on beside the next."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._queue = threading.Lock()
        self._finished = threading.Event()
        self._overdue = monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._queue:
            self._finished.wait(self._overdue - monotonic())
            finished = self._finished = threading.Event()
            self._overdue = monotonic() + self._patience
        try:
            yield
        finally:
            finished.set()
