"""Helpers for making items out of strokes."""

from collections.abc import Iterable

from recognition.graphs.editing.ledger import PinnedText
from recognition.graphs.items import Unread
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace, in_order
from recognition.graphs.reading.tidy import pair


def ids_of(traces: Iterable[Trace]) -> tuple[str, ...]:
    return tuple(trace.id for trace in in_order(traces))


def as_unread(traces: Iterable[Trace], at: complex, unit: float, hint: str | None, note: bool = False) -> Unread:
    strokes = ids_of(traces)
    return Unread(f"u:{strokes[0]}", strokes, *pair(at, unit), note, hint)


def standing(pin: PinnedText | None, ink: tuple[Trace, ...]) -> Text | None:
    """The pinned text, unless something has been written there since."""
    return pin.text if pin and (not ink or ink[-1].order <= pin.order) else None
