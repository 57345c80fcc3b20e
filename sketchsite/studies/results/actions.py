"""What a participant's browser notes of a page or a trial, by its own clock."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

LATEST_MS = 1e14
MAX_ACTIONS = 20_000
ENDINGS = ("next", "skip", "back", "timeout")

Words = Annotated[str, Meta(max_length=300, pattern=r"^[^\x00]*\Z")]
What = Literal[
    "shown",
    "event",
    "reading",
    "prompt_hidden",
    "answer",
    "away",
    "returned",
    "offline",
    "online",
    "next",
    "skip",
    "back",
    "timeout",
]


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    """`at` is on the clock of the ink's points. `detail` is an event's id, an item's name, or what was read."""

    at: Annotated[float, Meta(ge=0, le=LATEST_MS)]
    what: What
    detail: Words = ""


def actions_of(stored: list[dict[str, Any]]) -> list[Action]:
    return msgspec.convert(stored, list[Action])


def extended(stored: list[dict[str, Any]], more: Iterable[Action]) -> list[dict[str, Any]]:
    """A stored log with more actions. Those that were sent twice count once."""
    return msgspec.to_builtins(list(dict.fromkeys([*actions_of(stored), *more]))[:MAX_ACTIONS])


class Stopwatch:
    """Milliseconds for which a trial has been on screen. It stands still from leaving until coming back.

    >>> visits = [Action(1000, "shown"), Action(1500, "next"), Action(9000, "shown"), Action(9200, "next")]
    >>> watch = Stopwatch(visits)
    >>> watch.reading(1200), watch.reading(9100), watch.total, watch.reading(5000)
    (200, 600, 700, None)
    """

    def __init__(self, actions: Sequence[Action]) -> None:
        self.visits: list[tuple[float, float]] = []
        start = None
        for action in actions:
            if action.what == "shown" and start is None:
                start = action.at
            elif action.what in ENDINGS and start is not None:
                self.visits.append((start, max(start, action.at)))
                start = None

    @property
    def total(self) -> float | None:
        return round(sum(end - start for start, end in self.visits), 1) if self.visits else None

    def reading(self, at: float) -> float | None:
        """None for a moment outside every visit, such as one on another device's clock."""
        before: float = 0
        for start, end in self.visits:
            if start <= at <= end:
                return round(before + at - start, 1)
            before += end - start
        return None
