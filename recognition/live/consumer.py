"""One socket on one sketch. The database holds the truth; the channel layer only announces it."""

import asyncio
import logging
from typing import Any

from django import db

from recognition.live import limits, store
from recognition.live.access import Access, DeniedError
from recognition.live.ahead import Ahead
from recognition.live.announce import group_name
from recognition.live.base import LiveConsumer
from recognition.live.messages import (
    Ack,
    Error,
    Message,
    Ping,
    Points,
    Pong,
    ProtocolError,
    Read,
    Reading,
    Submit,
    Update,
    parse,
    state_messages,
)
from recognition.live.sketch import OpenSketch, Receipt, open_sketch
from recognition.live.workers import in_line, in_worker
from recognition.models import StoredEvent
from recognition.sketch.events import Event

logger = logging.getLogger(__name__)

NOT_SAVED = "The server cannot save at the moment, so this is not saved yet."
POINTS_START = ('{"type":"points"', '{"type": "points"')


class SketchConsumer(LiveConsumer):
    """Each use of sketches subclasses this with its own `authorise`."""

    def __init__(self) -> None:
        super().__init__()
        self.access: Access
        self.group: str
        self.sketch: OpenSketch | None = None  # None on a socket that only watches
        self.seq = 0  # the last event that the client was told of
        self.deferred: str | None = None  # an event to be resent, which later ones must not overtake
        self.ahead = Ahead(self)

    def authorise(self) -> Access:
        """Decides from `self.scope`, in a worker thread, or raises ClosedError. It is asked again now and then."""
        raise NotImplementedError

    async def connect(self) -> None:
        await self.accept()
        await in_line(self._ask_leave)
        # Joining before reading means that no event falls between the two.
        self.group = group_name(self.access.sketch_id)
        for group in (self.group, *self.access.grants):
            await self.join(group)
        stored = await in_line(store.changes_since, self.access.sketch_id, 0)
        if not self.access.may_draw:
            return await self.send_state(stored)
        self.sketch = open_sketch(self.access)
        if stored.unread:
            await self.sketch.open(self.access, stored)
            stored = await in_worker(store.changes_since, self.access.sketch_id, 0)
        await asyncio.gather(self.sketch.open(self.access, stored), self.send_state(stored))

    async def send_state(self, stored: store.Changes) -> None:
        self.seq = stored.seq
        for part in state_messages(stored.seq, stored.events, stored.put):
            await self.reply(part)
            await asyncio.sleep(0)  # a long board does not keep the loop to itself
        self.greeted = True

    async def disconnect(self, code: int | None) -> None:
        self.sketch = None
        self.ahead.drop()

    def take_at_once(self, text: str) -> bool:
        """Most messages are a moving pen's, and waking a task for each would cost more than handling it."""
        if not (self.sketch and text.startswith(POINTS_START)):
            return False
        if not self.channel_layer.has_others(self.group) and self.ahead.passes_over(self.sketch.remote):
            return True
        try:
            if isinstance(points := parse(text), Points):
                self.relay(points, text)
                return True
        except ProtocolError:
            pass
        return False

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        match parse(text_data):
            case Ping(n):
                await self.reply(Pong(n))
            case Points() as points:
                self.relay(points, text_data or "")
            case Submit(event):
                await self.submit(self.drawable(), event)
            case Read(n, strokes, label):
                self.allowance.spend(limits.READ_COST)
                entry = await self.drawable().read_entry(self.access, strokes, label)
                await self.reply(Reading(n, entry.text, entry.done, entry.alternatives))

    def drawable(self) -> OpenSketch:
        if self.sketch is None:
            raise ProtocolError("read-only", "You can watch this board, but not change it.")
        return self.sketch

    def relay(self, points: Points, text: str) -> None:
        sketch = self.drawable()
        if self.channel_layer.has_others(self.group):
            self.announce("sketch.points", points)
        self.ahead.extend(sketch, self.access, points, text)

    async def submit(self, sketch: OpenSketch, event: Event) -> None:
        self.ahead.drop()
        receipt = await self.commit(sketch, event)
        if update := receipt.update:
            updates = [update] if update.seq == self.seq + 1 else await self.missed()
            await self.deliver(updates, Ack(event.id, receipt.seq))
            if self.channel_layer.may_have_others(self.group):
                self.announce("sketch.event", update, seq=update.seq)
        else:
            await self.deliver(await self.missed() if receipt.seq > self.seq else [])
            await self.reply(Ack(event.id, receipt.seq))
        if receipt.failed:
            await self.reply(Error("recogniser", "That stroke is saved, but could not be read."))

    async def commit(self, sketch: OpenSketch, event: Event) -> Receipt:
        if self.deferred not in (None, event.id) and not await in_worker(self._is_deferred_stored):
            raise ProtocolError("storage", NOT_SAVED, retry=True)
        self.deferred = None
        try:
            if not self.access.is_told_of_changes:
                self.access.version = await in_worker(self.access.knowledge_version)
            return await sketch.commit(self.access, event)
        except db.Error as error:
            logger.error("Could not save to sketch %s: %s", self.access.sketch_id, error)
            self.deferred = event.id
            raise ProtocolError("storage", NOT_SAVED, retry=True) from None
        except ProtocolError as error:
            self.deferred = event.id if error.retry else None
            raise

    async def missed(self) -> list[Update]:
        return (await in_worker(store.changes_since, self.access.sketch_id, self.seq)).updates()

    async def deliver(self, updates: list[Update], own: Ack | None = None) -> None:
        """Sends the next events in order. The client's own goes as its acknowledgement."""
        for update in updates:
            if own and own.seq == update.seq:
                await self.reply(Ack(own.id, own.seq, update.put, update.drop))
            else:
                await self.reply(update)
            self.seq = update.seq

    def announce(self, kind: str, message: Message, **details: int) -> None:
        announcement = {"type": kind, "text": message.encode(), "sender": self.channel_name, **details}
        self.channel_layer.tell(self.group, announcement)

    async def sketch_points(self, announcement: dict[str, Any]) -> None:
        await self.send(announcement["text"])

    async def sketch_event(self, announcement: dict[str, Any]) -> None:
        if announcement["seq"] == self.seq + 1:
            self.seq += 1
            await self.send(announcement["text"])
        elif announcement["seq"] > self.seq:
            await self.deliver(await self.missed())

    async def sketch_check(self, announcement: dict[str, Any]) -> None:
        await self.check()

    async def check(self) -> None:
        def look() -> store.Changes:
            self._ask_leave()
            return store.changes_since(self.access.sketch_id, self.seq)

        missed = await in_worker(look)
        if self.sketch and not self.access.may_draw:
            raise DeniedError("You can no longer draw on this board.")
        await self.deliver(missed.updates())

    def _is_deferred_stored(self) -> bool:
        """Its commit may have got through after all, or another tab's. The client then has no cause to resend it."""
        try:
            return StoredEvent.objects.filter(sketch_id=self.access.sketch_id, key=self.deferred).exists()
        except db.Error:
            return False

    def _ask_leave(self) -> None:
        access = self.authorise()
        access.version = access.knowledge_version()
        self.access = access
