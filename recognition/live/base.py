"""What every socket shares: a bounded inbox, pings, the limits, and a regular look at the database."""

import asyncio
import logging
import random
from collections.abc import Coroutine
from time import monotonic
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django import db

from recognition.live import limits
from recognition.live.access import ClosedError, DeniedError, FloodError
from recognition.live.announce import GRANTS
from recognition.live.messages import Error, Message, Ping, Pong, ProtocolError, as_ping, event_id, parse
from recognition.live.origin import Receive, Scope, Send
from recognition.models import NewerDataError

logger = logging.getLogger(__name__)

CHECK_SECONDS, CHECK_TURNS = 10.0, 10
TRY_AGAIN_LATER = 4503
FLOOD = "Too many messages at once. Connect again, and resend what is not saved."
OVERHEAD_BYTES = 500
DIVERT = "sketchsite.divert"
"""A server's extension to ASGI: a function that makes it hand each frame to a callback, and not to `receive`."""


class LiveConsumer(AsyncWebsocketConsumer):
    """Handles one thing at a time: the client's frames, the groups' announcements and `check`.

    A subclass's `connect` accepts, joins its groups and sends the state. Any handler may raise ClosedError.
    """

    def __init__(self) -> None:
        super().__init__()
        self.allowance = limits.Allowance(limits.BURST, limits.RATE)
        self.greeted = False
        self.closed = False
        self._inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._frame_bytes = 0
        self._announcement_bytes = 0
        self._check_due = False
        self._is_idle = False
        self._is_flooded = False
        self._tasks: set[asyncio.Task[None]] = set()

    async def check(self) -> None:
        """Makes up for lost announcements, every CHECK_SECONDS: asks again for leave, and sends what was missed."""
        raise NotImplementedError

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """May raise ProtocolError, which is answered and leaves the socket open."""
        if not isinstance(ping := parse(text_data), Ping):
            raise ProtocolError("read-only", "You can watch this, but not change it.")
        await self.reply(Pong(ping.n))

    def take_at_once(self, text: str) -> bool:
        """A subclass's chance to deal with a frame as it arrives, while nothing else waits. True if it has."""
        return False

    def beside(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs something outside the order of messages, until the socket closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def join(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def leave(self, group: str) -> None:
        self.groups.remove(group)
        await self.channel_layer.group_discard(group, self.channel_name)

    async def reply(self, message: Message) -> None:
        await self.send(message.encode())

    async def end(self, error: Error, close_code: int) -> None:
        self.closed = True
        await self.reply(error)
        await self.close(close_code)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.scope, self.base_send = scope, send
        self.channel_layer = get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        message = await receive()
        if extension := scope.get("extensions", {}).get(DIVERT):
            extension["divert"](self._take_frame)
        for feed in (self._take_frames(receive), self._take_announcements(), self._check_regularly()):
            self.beside(feed)
        try:
            while message["type"] != "websocket.disconnect":
                await self.dispatch(message)
                if not self._inbox.empty():
                    await asyncio.sleep(0)  # a waiting message does not give other sockets a turn by itself
                self._is_idle = True
                message = await self._inbox.get()
                self._is_idle = False
        finally:
            self.closed = True
            for task in self._tasks:
                task.cancel()
            await self.disconnect(message.get("code"))
            for group in self.groups:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        if not message["type"].startswith(("websocket.", "live.")):
            self._announcement_bytes -= _size(message)
        if self.closed:
            return
        try:
            await getattr(self, get_handler_name(message))(message)
        except ClosedError as error:
            await self.end(Error(error.code, str(error), retry=isinstance(error, FloodError)), error.close_code)
        except NewerDataError as error:
            await self.end(Error("newer", str(error)), DeniedError.close_code)
        except db.Error as error:
            logger.error("The database failed: %s", error)
            await self.end(Error("storage", "The server cannot reach its database.", retry=True), TRY_AGAIN_LATER)

    async def websocket_connect(self, message: dict[str, Any]) -> None:
        for group in self.scope.get(GRANTS, ()):
            await self.join(group)
        await self.connect()
        self.greeted = True

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        self._frame_bytes -= _size(message)
        try:
            await super().websocket_receive(message)
        except ProtocolError as error:
            await self.reply(error.reply(event_id(message.get("text"))))

    async def live_check(self, message: dict[str, Any]) -> None:
        self._check_due = False
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.check()

    async def grant_ended(self, announcement: dict[str, Any]) -> None:
        await self.check()

    async def live_flood(self, message: dict[str, Any]) -> None:
        raise FloodError(FLOOD)

    async def _take_frames(self, receive: Receive) -> None:
        while True:
            self._take_frame(await receive())

    def _take_frame(self, frame: dict[str, Any]) -> None:
        """What came before a flood is still handled, so that a long outbox gets shorter with each connection."""
        if frame["type"] != "websocket.receive":
            return self._inbox.put_nowait(frame)
        if self._is_flooded or self.closed:
            return
        size, text = _size(frame), frame.get("text") or ""
        cost = 1 + (size - OVERHEAD_BYTES) / limits.BYTES_A_MESSAGE
        if not self.allowance.spend(cost) or self._frame_bytes + size > limits.MAX_WAITING_BYTES:
            self._is_flooded = True
            self._inbox.put_nowait({"type": "live.flood"})
        elif self.greeted and (ping := as_ping(text)):
            # Pings overtake the rest, or the client would take a socket with a slow recogniser for dead.
            self.beside(self.reply(Pong(ping.n)))
        elif not (self._is_idle and self._inbox.empty() and self.take_at_once(text)):
            self._frame_bytes += size
            self._inbox.put_nowait(frame)

    async def _take_announcements(self) -> None:
        while True:
            announcement = await self.channel_layer.receive(self.channel_name)
            if self._announcement_bytes > limits.MAX_UNSENT_BYTES:
                self.check_soon()
            elif not self.closed:
                self._announcement_bytes += _size(announcement)
                self._inbox.put_nowait(announcement)

    async def _check_regularly(self) -> None:
        """A class's sockets open together, and their checks must not all fall due together. Some may share a turn."""
        turn = CHECK_SECONDS / CHECK_TURNS
        due = turn * (monotonic() // turn + random.randint(1, CHECK_TURNS))
        while True:
            await asyncio.sleep(due - monotonic())
            self.check_soon()
            due += CHECK_SECONDS

    def check_soon(self) -> None:
        """However often it is called meanwhile, `check` runs once."""
        if not self._check_due:
            self._check_due = True
            self._inbox.put_nowait({"type": "live.check"})


def _size(message: dict[str, Any]) -> int:
    return OVERHEAD_BYTES + len(message.get("text") or message.get("bytes") or "")
