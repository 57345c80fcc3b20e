"""The graph recogniser as a socket uses it: rebuilt from what is stored, and unable to lose a stroke by failing."""

import logging
import pickle
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple
from weakref import finalize

from django import db

from recognition.graphs.items import Item
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink
from recognition.live import boards
from recognition.live.access import Access
from recognition.live.engine import LostError, engine
from recognition.live.messages import ProtocolError
from recognition.models import Answer, NewerDataError, StoredEvent, StoredItem
from recognition.sketch.events import Event, RefusedEventError, SetRole, Stroke
from recognition.sketch.patches import Patch

logger = logging.getLogger(__name__)

RETRIES = 2

_numbers = count()


class Outcome(NamedTuple):
    put: Sequence[Item | Answer] = ()
    drop: Sequence[str] = ()
    failed: bool = False
    misread: Ink = ()


class Handwriting:
    """The reader for one person's handwriting, renewed when they teach it."""

    def __init__(self) -> None:
        self._reader: tuple[Hashable, Reader] | None = None

    def reader(self, access: Access) -> Reader:
        version = access.handwriting_version()
        if self._reader is None or self._reader[0] != version:
            self._reader = version, Reader(personal=access.handwriting())
        return self._reader[1]


class HeldBoard:
    """A board in the engine, which keeps it for as long as this lives."""

    def __init__(self, access: Access, reader: Reader) -> None:
        self.number, self.reader = next(_numbers), reader
        finalize(self, engine.call_soon, partial(boards.close, self.number))
        history = [pickle.dumps(event) for event in _history(access)]
        seen = StoredItem.objects.interpretation(access.sketch_id)
        engine.call(boards.restore, self.number, reader, history, seen, access.gestures)


class GraphInterpreter:
    """It is not thread-safe."""

    def __init__(self, handwriting: Handwriting) -> None:
        self._handwriting = handwriting
        self._board: HeldBoard | None = None

    def prepare(self, access: Access) -> HeldBoard:
        reader = self._handwriting.reader(access)
        if self._board is None:
            self._board = HeldBoard(access, reader)
        elif self._board.reader is not reader:
            engine.call(boards.set_reader, self._board.number, reader)
            self._board.reader = reader
        return self._board

    def forget(self) -> None:
        """Drops a board that may differ from what is stored. The next event rebuilds it."""
        self._board = None

    def apply(self, access: Access, event: Event) -> Outcome:
        try:
            patch, misread = self._apply(access, event)
            return Outcome(patch.put, patch.drop, misread=misread)
        except RefusedEventError as error:
            raise ProtocolError("refused", str(error)) from None
        except (db.Error, NewerDataError):
            raise
        except Exception:
            logger.exception("The recogniser failed on event %s of sketch %s", event.id, access.sketch_id)
            self.forget()
            if isinstance(event, Stroke):
                return Outcome(failed=True)
            raise ProtocolError("recogniser", "That change could not be made. The drawing is as it was.") from None

    def _apply(self, access: Access, event: Event) -> tuple[Patch[Item], Ink]:
        """Another board's stroke may have brought the engine down, so this one is not blamed at once."""
        for _ in range(RETRIES):
            try:
                return engine.call(boards.apply, self.prepare(access).number, event)
            except LostError:
                self.forget()
        return engine.call(boards.apply, self.prepare(access).number, event)


def _history(access: Access) -> Iterator[Event]:
    for row in StoredEvent.objects.history(access.sketch_id):
        event = row.decode()
        if row.failed and isinstance(event, Stroke):
            # A dot pinned as ink stands in for the stroke, which can then be erased and undone like any other.
            yield Stroke(event.id, event.points[:1], event.pointer)
            yield SetRole(f"{event.id}:failed", [event.id], "ink")
        else:
            yield event
