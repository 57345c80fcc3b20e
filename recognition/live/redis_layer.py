"""The channel layer for several processes."""

import asyncio
import atexit
import logging
import secrets
import threading
from collections.abc import Awaitable
from concurrent.futures import Future, wait
from time import monotonic

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis.exceptions import RedisError

from recognition.live.layers import Announcement, LocalLayer

logger = logging.getLogger(__name__)

WAIT_SECONDS = 1.0
MAX_UNSENT = 2_000
HEALTH_GROUP = "health"
REMEMBERED_SECONDS = 30
"""Of another process's greeting. Each socket joins its groups again at every check, which greets anew."""


class RedisLayer(LocalLayer):
    """Delivers at once within the process, and leaves Redis to a thread of its own.

    So while Redis is slow or down, drawing goes on, and other processes' sockets catch up at their regular check.
    Processes greet each other in a group, so that a pen's points need not go to Redis when nobody would get them.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        host = {"address": url, "socket_connect_timeout": 2, "socket_timeout": 5, "health_check_interval": 10}
        self._redis = RedisPubSubChannelLayer(hosts=[host], prefix="sketchsite")
        self._name = f"sketchsite.process.{secrets.token_hex(12)}"
        self._unsent: set[Future[bool]] = set()
        self._heard: dict[str, float] = {}
        self._failing = False
        self._loop = asyncio.new_event_loop()
        self._listener = self._loop.create_task(self._listen())
        threading.Thread(target=self._loop.run_forever, name="redis", daemon=True).start()
        atexit.register(lambda: wait(self._unsent.copy(), WAIT_SECONDS))

    async def group_add(self, group: str, channel: str) -> None:
        """Calling it again is harmless, and makes up for a call that found Redis down."""
        await super().group_add(group, channel)
        joined = self._submit("group_add", group, self._name)
        joined.add_done_callback(lambda _: self._publish(group, greeting="hello"))
        if not self._failing:
            await asyncio.wait([asyncio.wrap_future(joined)], timeout=WAIT_SECONDS)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self.groups:
            self._heard.pop(group, None)
            self._submit("group_discard", group, self._name)

    def tell(self, group: str, message: Announcement) -> None:
        super().tell(group, message)
        self._publish(group, message=message)

    def has_others(self, group: str) -> bool:
        return super().has_others(group) or monotonic() < self._heard.get(group, 0)

    def may_have_others(self, group: str) -> bool:
        return True

    def is_connected(self) -> bool:
        done, _ = wait([self._submit("group_send", HEALTH_GROUP, {})], WAIT_SECONDS)
        return any(future.result() for future in done)

    def _publish(self, group: str, **content: object) -> None:
        self._submit("group_send", group, {"process": self._name, "group": group, **content})

    def _submit(self, method: str, *arguments: object) -> Future[bool]:
        if len(self._unsent) >= MAX_UNSENT:
            dropped: Future[bool] = Future()
            dropped.set_result(False)
            return dropped
        future = asyncio.run_coroutine_threadsafe(self._attempt(getattr(self._redis, method)(*arguments)), self._loop)
        self._unsent.add(future)
        future.add_done_callback(self._unsent.discard)
        return future

    async def _attempt(self, call: Awaitable[None]) -> bool:
        try:
            await call
        except (RedisError, OSError) as error:
            if not self._failing:
                logger.error("Cannot reach Redis, so other processes will see changes late: %s", error)
            self._failing = True
        else:
            self._failing = False
        return not self._failing

    async def _listen(self) -> None:
        while True:
            await self._attempt(self._deliver_next())

    async def _deliver_next(self) -> None:
        envelope = await self._redis.receive(self._name)
        if envelope["process"] == self._name or (group := envelope["group"]) not in self.groups:
            return
        if "message" in envelope:
            return super().tell(group, envelope["message"])
        self._heard[group] = monotonic() + REMEMBERED_SECONDS
        if envelope["greeting"] == "hello":
            self._publish(group, greeting="welcome")
