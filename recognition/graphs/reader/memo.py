"""Remembers work from one reading of a board to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Calls a function once for the same arguments. What a whole reading did not ask for is forgotten."""

    def __init__(self) -> None:
        self._now: dict[Hashable, Any] = {}
        self._before: dict[Hashable, Any] = {}

    def __call__(self, function: Callable[..., T], *arguments: Hashable) -> T:
        key = function, *arguments
        if (result := self._before.get(key)) is None and (result := self._now.get(key)) is None:
            result = function(*arguments)
        self._now[key] = result
        return result

    def next_reading(self) -> None:
        self._before, self._now = self._now, {}
