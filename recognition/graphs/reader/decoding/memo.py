"""Remembers work from one reading of a board to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

KEPT_READINGS = 32


class Memo:
    """Calls a function once for the same arguments. What has not been asked for in a good while is forgotten."""

    def __init__(self) -> None:
        self._now: dict[Hashable, Any] = {}
        self._before: dict[Hashable, Any] = {}
        self._readings = 0

    def __call__(self, function: Callable[..., T], *arguments: Hashable) -> T:
        key = function, *arguments
        if (result := self._now.get(key)) is None:
            result = self._now[key] = self._before[key] if key in self._before else function(*arguments)
        return result

    def next_reading(self) -> None:
        self._readings += 1
        if self._readings % KEPT_READINGS == 0:
            self._before, self._now = self._now, {}
