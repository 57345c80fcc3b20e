"""What a participant's browser notes of a page or a trial, by its own clock."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

LATEST_MS = 1e14
MAX_ACTIONS = 20_000
ENDINGS = ("next", "skip", "back", "timeout")

Span = tuple[float, float]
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
    """Milliseconds for which a trial has been in view. It stands still on other trials, and while the page is away.

    `inked` are the moments at which the pen was down, which tell how long a page lived that died without a word.

    >>> visits = [Action(1000, "shown"), Action(1500, "next"), Action(9000, "shown"), Action(9200, "next")]
    >>> watch = Stopwatch(visits)
    >>> watch.reading(1200), watch.reading(9100), watch.total, watch.reading(5000)
    (200, 600, 700, None)
    """

    def __init__(self, actions: Sequence[Action], inked: Sequence[float] = ()) -> None:
        self.visits: list[Span] = []
        self.in_view: list[Span] = []
        opened = since = None
        for last, action in zip([*actions[:1], *actions], actions, strict=False):
            at, what = action.at, action.what
            if since is not None and what in ("shown", "away", *ENDINGS):
                end = max([last.at, *(each for each in inked if each <= at)]) if what == "shown" else at
                self.in_view.append((since, max(since, end)))
                since = None
            if what == "shown" and opened is None:
                opened = at
            if opened is not None and what in ENDINGS:
                self.visits.append((opened, max(opened, at)))
                opened = None
            elif opened is not None and since is None and what in ("shown", "returned"):
                since = at

    @property
    def total(self) -> float | None:
        return _length(self.in_view) if self.visits else None

    @property
    def away(self) -> float | None:
        return max(round(_length(self.visits) - _length(self.in_view), 1), 0) if self.visits else None

    def saw(self, at: float) -> bool:
        """Whether the page was in view then, which it was not for ink from another device."""
        return _within(self.in_view, at)

    def reading(self, at: float) -> float | None:
        """None for a moment outside every visit."""
        if not _within(self.visits, at):
            return None
        return _length([(start, min(end, at)) for start, end in self.in_view if start <= at])


def _length(spans: list[Span]) -> float:
    return round(sum(end - start for start, end in spans), 1)


def _within(spans: list[Span], at: float) -> bool:
    return any(start <= at <= end for start, end in spans)
