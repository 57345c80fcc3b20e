"""A sketch that is open for drawing. This process keeps one of each, for as long as a socket holds it."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

import msgspec
from django.db.models.functions import Length

from recognition.live import limits, store
from recognition.live.access import Access, Recogniser
from recognition.live.engine import Args, Result
from recognition.live.interpreter import GraphInterpreter, Handwriting
from recognition.live.messages import ProtocolError, Update
from recognition.live.symbols import SymbolInterpreter
from recognition.live.workers import in_worker
from recognition.models import StoredEvent
from recognition.sketch.events import Event, Redo, Undo

logger = logging.getLogger(__name__)

ATTEMPTS = 3


class Receipt(NamedTuple):
    """Proof that an event is committed. A resent one has no update."""

    seq: int
    update: Update | None = None
    failed: bool = False


class OpenSketch:
    """A cache of the database, checked against it at every commit. Call its other methods through `in_turn`."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._lock = asyncio.Lock()
        self.handwriting = Handwriting()
        self.interpreter = GraphInterpreter(self.handwriting) if recogniser == "graph" else SymbolInterpreter()
        self.numbers: dict[str, int] = {}
        self._size = 0
        self._loaded = False

    async def in_turn(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        """Runs one call at a time in a worker. A thread cannot be stopped, so a cancelled caller keeps its turn."""

        async def call() -> Result:
            async with self._lock:
                return await in_worker(function, *args)

        return await asyncio.shield(call())

    def warm_up(self, access: Access) -> None:
        """Does ahead of time the loading that would otherwise delay the first stroke."""
        try:
            self._load(access)
            self.interpreter.prepare(access)
        except Exception:
            logger.exception("Could not prepare sketch %s", access.sketch_id)

    def commit(self, access: Access, event: Event) -> Receipt:
        body = msgspec.json.encode(event)
        for _ in range(ATTEMPTS):
            self._load(access)
            try:
                return self._commit(access, event, body)
            except store.StaleError:
                self._forget()
        raise ProtocolError("busy", "The board is busy, so this is not saved yet.", retry=True)

    def _commit(self, access: Access, event: Event, body: bytes) -> Receipt:
        if seq := self.numbers.get(event.id):
            return self._resent(access, seq, event)
        seq = len(self.numbers) + 1
        if seq > limits.MAX_EVENTS or self._size + len(body) > limits.MAX_SKETCH_BYTES:
            raise ProtocolError("full", "This board is full, so that was not saved. Go on in a new board.")
        try:
            if isinstance(event, Undo | Redo) and not self.numbers.keys() >= set(event.targets):
                raise ProtocolError("refused", "That refers to a change that is not on this board.")
            outcome = self.interpreter.apply(access, event)
        except ProtocolError:
            # What the event refers to may have come through another process.
            if store.latest(access.sketch_id) != seq - 1:
                raise store.StaleError from None
            raise
        try:
            with store.writing():
                if seq == 1:
                    access.create()
                update = store.append(access.sketch_id, seq, event, body, outcome)
                access.on_event(event, outcome.misread)
        except Exception:
            self._forget()
            raise
        self.numbers[event.id] = seq
        self._size += len(body)
        return Receipt(seq, update, outcome.failed)

    def _resent(self, access: Access, seq: int, event: Event) -> Receipt:
        stored = StoredEvent.objects.filter(sketch_id=access.sketch_id, seq=seq).first()
        if stored is None:
            raise store.StaleError
        if stored.decode() != event:
            raise ProtocolError("conflict", "A different event already has this id.")
        return Receipt(seq)

    def _load(self, access: Access) -> None:
        if not self._loaded:
            rows = StoredEvent.objects.filter(sketch_id=access.sketch_id).values_list("key", "seq", Length("body"))
            self.numbers = {key: seq for key, seq, _ in rows}
            self._size = sum(size for _, _, size in rows)
            self._loaded = True

    def _forget(self) -> None:
        self._loaded = False
        self.interpreter.forget()


_open: WeakValueDictionary[tuple[UUID, Recogniser], OpenSketch] = WeakValueDictionary()


def open_sketch(access: Access) -> OpenSketch:
    return _open.setdefault((access.sketch_id, access.recogniser), OpenSketch(access.recogniser))


def forget_open_sketches() -> None:
    """Sockets that open from now on start from the database."""
    _open.clear()
