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


class Query(Protocol):
    """Runs a function where it may use the database, as `in_worker` does."""

    def __call__(self, function: Callable[[*Args], Result], *args: *Args) -> Awaitable[Result]: ...


async def in_worker(function: Callable[[*Args], Result], *args: *Args) -> Result:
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

    return await asyncio.get_running_loop().run_in_executor(_pool, call)
