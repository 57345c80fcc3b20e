"""Sketches in which no stroke is a gesture: plain ink, and ink that is read as symbols."""

import logging
from collections.abc import Callable, Container, Iterable
from typing import Any

import msgspec

from recognition.ink.sample import Ink
from recognition.sketch.events import Erase, Event, Redo, RefusedEventError, Stroke, Undo
from recognition.sketch.packing import points_of
from recognition.sketch.patches import AnswerItem, Gone
from recognition.sketch.recogniser import Outcome, Recogniser
from recognition.sketch.visible import VisibleInk

logger = logging.getLogger(__name__)


class PlainInk(Recogniser):
    """Strokes can be drawn, erased and undone, and nothing is read."""

    def restore(self, stored: Iterable[Event], failed: Container[str], seen: Iterable[Any]) -> None:
        self.ink = VisibleInk(stored)

    def apply(self, event: Event) -> Outcome:
        if not isinstance(event, Stroke | Erase | Undo | Redo):
            raise RefusedEventError("Strokes here can only be drawn, erased and undone.")
        before = self.ink.erasures
        self.ink.add(event)
        after = self.ink.erasures
        put = [Gone(f"g:{id}", hidden) for id, hidden in after.items() if id not in before]
        return Outcome(put, [f"g:{id}" for id in before if id not in after])


class SymbolRecogniser(PlainInk):
    """Keeps one `AnswerItem` for the strokes in view.

    Its knowledge makes the reader of one sketch: a function from ink, never none, to anything that msgspec can encode.
    """

    foresight = "guess"

    def learn(self, knowledge: Callable[[], Callable[[Ink], object]]) -> None:
        self._reader = knowledge()

    def restore(self, stored: Iterable[Event], failed: Container[str], seen: Iterable[Any]) -> None:
        super().restore(stored, failed, seen)
        if strokes := self.ink.strokes:
            self._read(list(strokes.values()))  # a reader that remembers then has only the next stroke to read

    def apply(self, event: Event) -> Outcome:
        erased, strokes = super().apply(event), self.ink.strokes
        value = self._read(list(strokes.values())) if strokes else None
        if value is None:
            return Outcome(erased.put, [*erased.drop, AnswerItem.ID], failed=bool(strokes))
        return Outcome([*erased.put, AnswerItem(AnswerItem.ID, tuple(strokes), value)], erased.drop)

    def foresee(self, unfinished: Stroke) -> object:
        return self._read([*self.ink.strokes.values(), points_of(unfinished)])

    def _read(self, ink: Ink) -> msgspec.Raw | None:
        try:
            return msgspec.Raw(msgspec.json.encode(self._reader(ink)))
        except Exception:
            logger.exception("A symbol recogniser failed")
            return None
