"""Threads for queries.

Channels sends all synchronous work to one shared thread, where a slow call would stall every socket.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar, TypeVarTuple

from django import db

THREADS = 8

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="sketch")
_line = ThreadPoolExecutor(1, thread_name_prefix="opening")


class Query(Protocol):
    """Runs a function where it may use the database, as `in_worker` does."""

    def __call__(self, function: Callable[[*Args], Result], *args: *Args) -> Awaitable[Result]: ...


async def in_worker(function: Callable[[*Args], Result], *args: *Args) -> Result:
    return await _in(_pool, function, *args)


async def in_line(function: Callable[[*Args], Result], *args: *Args) -> Result:
    """For sockets that open. A class does so at once, and each busy thread would take a share from the event loop."""
    return await _in(_line, function, *args)


async def _in(pool: ThreadPoolExecutor, function: Callable[[*Args], Result], *args: *Args) -> Result:
    """A thread keeps its SQLite connection until an error. PostgreSQL's goes back to the pool, which checks it."""

    def call() -> Result:
        try:
            return function(*args)
        except db.Error:
            db.connection.close()
            raise
        finally:
            if db.connection.vendor == "postgresql":
                db.connection.close()

    return await asyncio.get_running_loop().run_in_executor(pool, call)
