"""A sketch that is one symbol, or just ink: strokes can be drawn, erased and undone, and the page reads them."""

import logging
from time import monotonic

import msgspec
import numpy as np
from django import db
from msgspec import Raw

from recognition.ink.sample import Ink
from recognition.live.access import Access
from recognition.live.interpreter import Outcome
from recognition.live.messages import Guess, Points, ProtocolError
from recognition.live.visible import VisibleInk
from recognition.models import Answer
from recognition.sketch.events import MAX_POINTS, Erase, Event, Redo, Stroke, Undo
from recognition.sketch.patches import Gone

logger = logging.getLogger(__name__)

GUESS_SECONDS = 0.25
REST_AFTER_GUESS = 4
"""A slow recogniser rests this many times as long as it worked, so that guesses never hold up the stroke's end."""


class SymbolInterpreter:
    """It is not thread-safe."""

    def __init__(self) -> None:
        self._ink: VisibleInk | None = None

    def prepare(self, access: Access) -> VisibleInk:
        if self._ink is None:
            self._ink = VisibleInk.of(access.sketch_id)
        return self._ink

    def forget(self) -> None:
        self._ink = None

    def apply(self, access: Access, event: Event) -> Outcome:
        if not isinstance(event, Stroke | Erase | Undo | Redo):
            raise ProtocolError("refused", "Strokes here can only be drawn, erased and undone.")
        ink = self.prepare(access)
        before = ink.erasures
        ink.add(event)
        after, strokes = ink.erasures, ink.strokes
        put: list[Gone | Answer] = [Gone(f"g:{id}", hidden) for id, hidden in after.items() if id not in before]
        drop = [f"g:{id}" for id in before if id not in after]
        if access.recogniser == "none":
            return Outcome(put, drop)
        try:
            answer = _read(access, list(strokes.values())) if strokes else None
        except db.Error:
            self.forget()
            raise
        if answer is None:
            return Outcome(put, [*drop, Answer.ID], failed=bool(strokes))
        return Outcome([*put, Answer(Answer.ID, tuple(strokes), answer)], drop)

    def guess(self, access: Access, unfinished: Points) -> Guess | None:
        ink = [*self.prepare(access).strokes.values(), np.array(unfinished.points, float)]
        answer = _read(access, ink)
        return None if answer is None else Guess(unfinished.stroke, answer)


class Unfinished:
    """The stroke that a socket's pen is drawing, and when it is next worth a guess."""

    def __init__(self) -> None:
        self.stroke: Points | None = None
        self._due = 0.0

    def extend(self, part: Points) -> Points | None:
        """Gives the stroke so far, if a guess is due."""
        if self.stroke is None or self.stroke.stroke != part.stroke:
            self.stroke, self._due = Points(part.stroke, []), monotonic() + GUESS_SECONDS
        points = self.stroke.points
        width = len((points or part.points)[0])
        points += [point for point in part.points[: MAX_POINTS - len(points)] if len(point) == width]
        return self.stroke if monotonic() >= self._due else None

    def rest(self, worked: float) -> None:
        self._due = monotonic() + max(GUESS_SECONDS, REST_AFTER_GUESS * worked)


def _read(access: Access, ink: Ink) -> Raw | None:
    try:
        return Raw(msgspec.json.encode(access.read_symbol(ink)))
    except db.Error:
        raise
    except Exception:
        logger.exception("The recogniser failed on sketch %s", access.sketch_id)
        return None
