"""Calling into the engine's process, from the event loop.

The child holds only what can be rebuilt from the database, so one that dies is replaced.
"""

import asyncio
import logging
import multiprocessing
import os
import pickle
import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from recognition.live.engine.child import READ_BYTES, packet, serve, whole_packets
from recognition.live.engine.held import LostError
from recognition.live.workers import Args, Result, in_worker

logger = logging.getLogger(__name__)


class Child(asyncio.Protocol):
    """It answers once it has run `prepare`."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        self.line, theirs = socket.socketpair()
        self.process = multiprocessing.get_context("spawn").Process(target=serve, args=(prepare, theirs), daemon=True)
        with theirs:
            self.process.start()
        self.is_lost = False
        self.waiting: dict[int, asyncio.Future[bytearray]] = {}
        self.connecting: asyncio.Task[tuple[asyncio.Transport, Child]] | None = None
        self._numbers, self._received = count(), bytearray()

    async def call(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        loop = asyncio.get_running_loop()
        self.connecting = self.connecting or loop.create_task(loop.create_connection(lambda: self, sock=self.line))
        transport, _ = await asyncio.shield(self.connecting)
        if self.is_lost:
            raise LostError
        number = next(self._numbers)
        transport.write(packet(number, (function, args)))
        answer = self.waiting[number] = loop.create_future()
        result: Result = pickle.loads(await answer)
        if isinstance(result, Exception):
            raise result
        return result

    def data_received(self, data: bytes) -> None:
        self._received += data
        for number, content in whole_packets(self._received):
            if not (answer := self.waiting.pop(number)).cancelled():
                answer.set_result(content)

    def connection_lost(self, error: Exception | None) -> None:
        self.is_lost = True
        self.process.kill()
        self.process.join()
        logger.error("The recogniser stopped with status %s, and will be started again.", self.process.exitcode)
        for answer in self.waiting.values():
            if not answer.cancelled():
                answer.set_exception(LostError())


class Engine:
    """Runs functions that can be pickled, with arguments that can: in a child after `start`, and else in a thread."""

    def __init__(self) -> None:
        self._child: Child | None = None

    def start(self, prepare: Callable[[], None]) -> None:
        """Does not wait. Each child runs `prepare` first."""
        self._prepare = prepare
        self._child = Child(prepare)

    def wait_until_ready(self) -> None:
        """Blocks until the child has run `prepare`, or has died. Call it before any `call`."""
        if self._child:
            self._child.line.sendall(packet(0, (os.getpid, ())))
            self._child.line.recv(READ_BYTES)

    async def call(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        """Raises LostError if the child dies meanwhile."""
        if self._child is None:
            return await in_worker(function, *args)
        if self._child.is_lost:
            self._child = Child(self._prepare)
        return await self._child.call(function, *args)

    def call_soon(self, errand: Callable[[], Any]) -> None:
        """Does not wait and takes no lock, so a finaliser in any thread may use it."""
        if self._child is None:
            errand()
        elif connecting := self._child.connecting:
            with suppress(RuntimeError):  # the loop has closed
                asyncio.run_coroutine_threadsafe(self._child.call(errand), connecting.get_loop())

    def is_idle(self) -> bool:
        return not (self._child and self._child.waiting)


engine = Engine()
