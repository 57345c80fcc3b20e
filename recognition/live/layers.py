"""Channel layers for announcements, which may be lost: sending one never waits, fails or piles up."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Announcement = dict[str, Any]


class Mailbox:
    """Any thread may put. When it is full, the oldest announcement goes."""

    def __init__(self, capacity: int) -> None:
        self._waiting: deque[Announcement] = deque(maxlen=capacity)
        self._reader: tuple[asyncio.AbstractEventLoop, asyncio.Event] | None = None

    def put(self, announcement: Announcement) -> None:
        self._waiting.append(announcement)
        if reader := self._reader:
            self._reader = None
            with suppress(RuntimeError):  # its loop has closed
                reader[0].call_soon_threadsafe(reader[1].set)

    async def get(self) -> Announcement:
        while not self._waiting:
            arrived = asyncio.Event()
            self._reader = asyncio.get_running_loop(), arrived
            if not self._waiting:
                await arrived.wait()
        return self._waiting.popleft()


class LocalLayer(BaseChannelLayer):
    """For one process. Channels' in-memory layer walks every socket at each message, and is not safe across threads.

    Receivers share one announcement and must not change it. The channel that it names as "sender" does not get it.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._mailboxes: WeakValueDictionary[str, Mailbox] = WeakValueDictionary()
        self.groups: dict[str, dict[str, Mailbox]] = {}

    async def new_channel(self) -> str:
        return f"socket.{secrets.token_hex(12)}"

    async def send(self, channel: str, message: Announcement) -> None:
        self._mailbox(channel).put(message)

    async def receive(self, channel: str) -> Announcement:
        return await self._mailbox(channel).get()

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, {})[channel] = self._mailbox(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self.groups.get(group, {}).pop(channel, None)
        if not self.groups.get(group):
            self.groups.pop(group, None)

    async def group_send(self, group: str, message: Announcement) -> None:
        self.tell(group, message)

    def tell(self, group: str, message: Announcement) -> None:
        """`group_send` for any thread."""
        for channel, mailbox in self.groups.get(group, {}).copy().items():
            if channel != message.get("sender"):
                mailbox.put(message)

    def has_others(self, group: str) -> bool:
        """Whether a member is known to have company. Another process's member is known a moment late."""
        return len(self.groups.get(group, ())) > 1

    def may_have_others(self, group: str) -> bool:
        """False only if a member is sure to be alone."""
        return self.has_others(group)

    def is_connected(self) -> bool:
        """Whether announcements reach the other processes."""
        return True

    def _mailbox(self, channel: str) -> Mailbox:
        return self._mailboxes.get(channel) or self._mailboxes.setdefault(channel, Mailbox(self.capacity))
