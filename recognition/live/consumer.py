"""One socket on one sketch. The database holds the truth; the channel layer only announces it."""

import logging
from time import monotonic
from typing import Any

import numpy as np
from django import db

from recognition.handwriting.entry import read_entry
from recognition.live import limits, store
from recognition.live.access import Access, DeniedError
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
from recognition.live.symbols import SymbolInterpreter, Unfinished
from recognition.live.workers import in_worker
from recognition.sketch.events import Event

logger = logging.getLogger(__name__)

NOT_SAVED = "The server cannot save at the moment, so this is not saved yet."


class SketchConsumer(LiveConsumer):
    """Each use of sketches subclasses this with its own `authorise`."""

    def __init__(self) -> None:
        super().__init__()
        self.access: Access
        self.sketch: OpenSketch | None = None  # None on a socket that only watches
        self.seq = 0  # the last event that the client was told of
        self.deferred: str | None = None  # an event to be resent, which later ones must not overtake
        self.unfinished = Unfinished()

    def authorise(self) -> Access:
        """Decides from `self.scope`, in a worker thread, or raises ClosedError. It is asked again now and then."""
        raise NotImplementedError

    async def connect(self) -> None:
        await self.accept()
        self.access = await in_worker(self.authorise)
        # Joining before reading means that no event falls between the two.
        await self.join(group_name(self.access.sketch_id))
        changes = await in_worker(store.changes_since, self.access.sketch_id, 0)
        self.seq = changes.seq
        for part in state_messages(changes.seq, changes.events, changes.put):
            await self.reply(part)
        self.greeted = True
        if self.access.may_draw:
            self.sketch = open_sketch(self.access)
            await self.sketch.in_turn(self.sketch.warm_up, self.access)

    async def disconnect(self, code: int | None) -> None:
        self.sketch = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        match parse(text_data):
            case Ping(n):
                await self.reply(Pong(n))
            case Points() as points:
                await self.relay(self.drawable(), points)
            case Submit(event):
                await self.submit(self.drawable(), event)
            case Read() as read:
                self.allowance.spend(limits.READ_COST)
                await self.reply(await in_worker(self.read, self.drawable(), read))

    def drawable(self) -> OpenSketch:
        if self.sketch is None:
            raise ProtocolError("read-only", "You can watch this board, but not change it.")
        return self.sketch

    async def relay(self, sketch: OpenSketch, points: Points) -> None:
        await self.announce("sketch.points", points)
        guesses = self.access.recogniser == "symbol" and points.stroke not in sketch.numbers
        if guesses and isinstance(sketch.interpreter, SymbolInterpreter) and (stroke := self.unfinished.extend(points)):
            started = monotonic()
            guess = await sketch.in_turn(sketch.interpreter.guess, self.access, stroke)
            self.unfinished.rest(monotonic() - started)
            if guess:
                await self.reply(guess)

    async def submit(self, sketch: OpenSketch, event: Event) -> None:
        receipt = await self.commit(sketch, event)
        if update := receipt.update:
            updates = [update] if update.seq == self.seq + 1 else await self.missed()
            await self.deliver(updates, Ack(event.id, receipt.seq))
            await self.announce("sketch.event", update, seq=update.seq)
        else:
            await self.deliver(await self.missed() if receipt.seq > self.seq else [])
            await self.reply(Ack(event.id, receipt.seq))
        if receipt.failed:
            await self.reply(Error("recogniser", "That stroke is saved, but could not be read."))

    async def commit(self, sketch: OpenSketch, event: Event) -> Receipt:
        if self.deferred not in (None, event.id) and self.deferred not in sketch.numbers:
            raise ProtocolError("storage", NOT_SAVED, retry=True)
        self.deferred = None
        try:
            return await sketch.in_turn(sketch.commit, self.access, event)
        except db.Error as error:
            logger.error("Could not save to sketch %s: %s", self.access.sketch_id, error)
            self.deferred = event.id
            raise ProtocolError("storage", NOT_SAVED, retry=True) from None
        except ProtocolError as error:
            self.deferred = event.id if error.retry else None
            raise

    def read(self, sketch: OpenSketch, message: Read) -> Reading:
        ink = [np.array([point[:2] for point in stroke]) for stroke in message.strokes]
        try:
            entry = read_entry(sketch.handwriting.reader(self.access), ink)
        except db.Error:
            raise
        except ValueError as error:
            raise ProtocolError("refused", str(error)) from None
        except Exception:
            logger.exception("The recogniser failed on an entry")
            raise ProtocolError("recogniser", "That could not be read. Write it again, or use the keypad.") from None
        return Reading(message.n, entry.text, entry.done, entry.alternatives)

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

    async def announce(self, kind: str, message: Message, **details: int) -> None:
        announcement = {"type": kind, "text": message.encode(), "sender": self.channel_name, **details}
        await self.channel_layer.group_send(group_name(self.access.sketch_id), announcement)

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
        self.access = await in_worker(self.authorise)
        if self.sketch and not self.access.may_draw:
            raise DeniedError("You can no longer draw on this board.")
        await self.deliver(await self.missed())
