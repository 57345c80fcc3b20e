"""A sketch that is open for drawing. This process keeps one of each, for as long as a socket holds it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

import msgspec
from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import get_channel_layer
from django import db
from django.db import transaction
from msgspec import Raw

from recognition.handwriting.entry import Entry as WrittenEntry
from recognition.live import limits, store
from recognition.live.access import Access
from recognition.live.announce import group_name
from recognition.live.engine import held
from recognition.live.engine.held import Change
from recognition.live.engine.parent import engine
from recognition.live.messages import ProtocolError, Update
from recognition.live.remote import Remote
from recognition.live.store import Entry
from recognition.live.workers import Args, Query, Result, in_worker
from recognition.live.writer import writer
from recognition.models import NewerDataError, StoredEvent
from recognition.sketch.events import Event, Note, Point, Redo, RefusedEventError, SetColour, Stroke, Undo

logger = logging.getLogger(__name__)

ATTEMPTS = 3


class Receipt(NamedTuple):
    """Proof that an event is committed. A resent one has no update."""

    seq: int
    update: Update | None = None
    failed: bool = False


class OpenSketch:
    """A cache of the database, checked against it at every commit. Calls wait their turn, and may be cancelled."""

    def __init__(self, query: Query = in_worker, write: Callable[[Entry], Awaitable[None]] = writer.write) -> None:
        self.numbers: dict[str, int] = {}
        """Of the events, by id."""
        self.remote = Remote(query)
        self._query, self._write = query, write
        self._turn = asyncio.Lock()
        self._size = 0
        self._loaded = False

    async def open(self, access: Access, stored: store.Changes) -> None:
        """Does ahead of time the loading that would otherwise delay the first stroke."""
        async with self._turn:
            try:
                if not self._loaded or stored.seq > len(self.numbers) or stored.unread:
                    await self._load(access, stored)
                await self.remote.restore(access)
            except store.StaleError:
                pass
            except Exception:
                logger.exception("Could not prepare sketch %s", access.sketch_id)

    async def commit(self, access: Access, event: Event) -> Receipt:
        """Reads and stores an event. Raises ProtocolError, ClosedError, NewerDataError or the database's errors."""
        body = msgspec.json.encode(event)
        async with self._turn:
            for _ in range(ATTEMPTS):
                try:
                    if not self._loaded:
                        await self._load(access, await self._query(store.changes_since, access.sketch_id, 0))
                    if seq := self.numbers.get(event.id):
                        return await self._query(_resent, access, seq, event)
                    return await self._append(access, event, body)
                except store.StaleError:
                    self._loaded = False
        raise ProtocolError("busy", "The board is busy, so this is not saved yet.", retry=True)

    async def foresee(self, access: Access, stroke: str, batches: list[str]) -> Raw | None:
        """Shows the recogniser an unfinished stroke, unless it is busy with this sketch. Gives its guess, if any."""
        if self._turn.locked() or stroke in self.numbers:
            return None
        async with self._turn:
            try:
                guess = await self.remote.ask(access, held.foresee, stroke, batches)
            except Exception:
                logger.exception("The recogniser failed on an unfinished stroke of sketch %s", access.sketch_id)
                return None
        return Raw(guess) if guess else None

    async def read_entry(self, access: Access, strokes: list[list[Point]], label: bool) -> WrittenEntry:
        """What the ink in the entry box says."""
        async with self._turn:
            try:
                return await self.remote.ask(access, held.read_entry, strokes, label)
            except RefusedEventError as error:
                raise ProtocolError("refused", str(error)) from None
            except (db.Error, NewerDataError):
                raise
            except Exception:
                logger.exception("The recogniser failed on an entry")
        raise ProtocolError("recogniser", "That could not be read. Write it again, or use the keypad.")

    async def _load(self, access: Access, stored: store.Changes) -> None:
        self.numbers = {key: seq for seq, key in enumerate(stored.keys, 1)}
        self._size, self._loaded = sum(map(len, stored.events)), True
        self.remote.start_from(stored)
        if stored.unread:
            stroke = msgspec.json.decode(stored.unread, type=Stroke)
            await self._read_and_write(access, stroke, stored.unread.encode(), is_stored=True)
            get_channel_layer().tell(group_name(access.sketch_id), {"type": "sketch.check"})

    async def _append(self, access: Access, event: Event, body: bytes) -> Receipt:
        if len(self.numbers) >= limits.MAX_EVENTS or self._size + len(body) > limits.MAX_SKETCH_BYTES:
            raise ProtocolError("full", "This board is full, so that was not saved. Go on in a new board.")
        try:
            if isinstance(event, Undo | Redo) and not self.numbers.keys() >= set(event.targets):
                raise RefusedEventError("That refers to a change that is not on this board.")
            return await self._read_and_write(access, event, body)
        except RefusedEventError as error:
            self._loaded = True
            # What the event refers to may have come through another process.
            if await self._query(store.latest, access.sketch_id) != len(self.numbers):
                raise store.StaleError from None
            raise ProtocolError("refused", str(error)) from None

    async def _read_and_write(self, access: Access, event: Event, body: bytes, is_stored: bool = False) -> Receipt:
        seq, self._loaded = len(self.numbers) + 1, False  # until all of this is done
        if isinstance(event, Stroke) and seq > 1 and not is_stored and self.remote.has_time_to_spare():
            # No stroke is refused, so the disk can sync it while the engine reads it. That takes a second transaction.
            # The task starts after the engine is woken. Else Linux would often put both on one core.
            storing, is_stored = asyncio.ensure_future(self._write(Entry(access, seq, event, body, None))), True
            try:
                change = await self._read(access, event, body)
            finally:
                await storing
        else:
            change = await self._read(access, event, body)
        await self._write(Entry(access, seq, event, None if is_stored else body, change))
        self.numbers[event.id] = seq
        self._size, self._loaded = self._size + len(body), True
        update = Update(seq, Raw(body), [Raw(item) for _, _, item in change.put], list(change.drop))
        return Receipt(seq, update, change.failed)

    async def _read(self, access: Access, event: Event, body: bytes) -> Change:
        """A recogniser that fails cannot lose ink or notes."""
        try:
            return await self.remote.apply(access, event, body)
        except (RefusedEventError, db.Error, NewerDataError):
            raise
        except Exception:
            logger.exception("The recogniser failed on event %s of sketch %s", event.id, access.sketch_id)
            if isinstance(event, Stroke | Note | SetColour):
                return Change(failed=isinstance(event, Stroke))
            raise ProtocolError("recogniser", "That change could not be made. The drawing is as it was.") from None


def _resent(access: Access, seq: int, event: Event) -> Receipt:
    stored = StoredEvent.objects.filter(sketch_id=access.sketch_id, seq=seq).first()
    if stored is None:
        raise store.StaleError
    if stored.decode() != event:
        raise ProtocolError("conflict", "A different event already has this id.")
    return Receipt(seq)


_open: WeakValueDictionary[tuple[UUID, str], OpenSketch] = WeakValueDictionary()


def open_sketch(access: Access) -> OpenSketch:
    return _open.setdefault((access.sketch_id, access.recogniser), OpenSketch())


def forget_open_sketches() -> None:
    """Sockets that open from now on start from the database."""
    _open.clear()
    engine.call_soon(held.forget_knowledge)


def append(access: Access, *events: Event) -> None:
    """For a view: adds events as if a socket had sent them, in the caller's transaction. Raises ProtocolError."""

    def here(function: Callable[[*Args], Result], *args: *Args) -> Awaitable[Result]:
        return sync_to_async(function)(*args)

    @transaction.atomic
    def write(entry: Entry) -> None:
        store.write([entry], db.connections[db.DEFAULT_DB_ALIAS])

    async def commit_all() -> None:
        sketch = OpenSketch(here, lambda entry: here(write, entry))
        for event in events:
            await sketch.commit(access, event)

    access.version = access.knowledge_version()
    async_to_sync(commit_all)()
