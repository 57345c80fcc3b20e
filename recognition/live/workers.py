"""Threads for recognition and queries.

Channels sends all synchronous work to one shared thread, where a slow call would stall every socket.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django import db

from recognition.live.engine import LINES, Args, Result

_pool = ThreadPoolExecutor(LINES, thread_name_prefix="sketch")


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
