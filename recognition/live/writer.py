"""The thread that commits for every socket. All that came during one commit goes into the next, and shares its sync."""

import asyncio
import threading
from contextlib import suppress
from queue import SimpleQueue

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from recognition.live import store
from recognition.live.store import Entry

LIMIT_WAIT = "SET LOCAL lock_timeout = '250ms'"
"""On PostgreSQL, how long all sketches wait for a row of one that something else has locked."""

Waiting = tuple[Entry, asyncio.Future[None]]


class Writer:
    def __init__(self) -> None:
        self._queue: SimpleQueue[Waiting] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)

    async def write(self, entry: Entry) -> None:
        """Returns when the entry is committed, or raises what `store.write` raised."""
        if self._thread.ident is None:
            self._thread.start()
        committed = asyncio.get_running_loop().create_future()
        self._queue.put((entry, committed))
        await committed

    def _run(self) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        while True:
            self._commit_waiting(database)

    def _commit_waiting(self, database: BaseDatabaseWrapper) -> None:
        batch = [self._queue.get()]
        while not self._queue.empty():
            batch.append(self._queue.get())
        if len(batch) > 1:
            batch.sort(key=lambda waiting: waiting[0].access.sketch_id)  # every process locks rows in the same order
        results: dict[asyncio.AbstractEventLoop, list[tuple[asyncio.Future[None], Exception | None]]] = {}
        for (_, committed), error in zip(batch, commit([entry for entry, _ in batch], database), strict=True):
            results.setdefault(committed.get_loop(), []).append((committed, error))
        for loop, settled in results.items():
            with suppress(RuntimeError):  # it has closed
                loop.call_soon_threadsafe(_settle, settled)


def commit(entries: list[Entry], database: BaseDatabaseWrapper) -> list[Exception | None]:
    """Gives each entry's error. Unless all are plain and get in together, each has a savepoint, so that the rest do."""
    if all(entry.is_plain for entry in entries):
        try:
            _commit_plain(entries, database)
            return [None] * len(entries)
        except Exception:
            with suppress(Exception):  # it may be dead
                database.connection.rollback()  # closing would keep SQLite's lock for as long as a cursor lives
            database.close()
    try:
        with transaction.atomic():
            if database.vendor == "postgresql":
                database.cursor().execute(LIMIT_WAIT)
            return [_attempt(entry, database) for entry in entries]
    except Exception as error:
        database.close()
        return [error] * len(entries)


def _attempt(entry: Entry, database: BaseDatabaseWrapper) -> Exception | None:
    try:
        with transaction.atomic():
            store.write([entry], database)
    except Exception as error:
        if database.needs_rollback:  # the savepoint has gone, and the earlier entries with it
            raise
        return error
    return None


def _commit_plain(entries: list[Entry], database: BaseDatabaseWrapper) -> None:
    """Django's transactions take longer than the database's, so this one is the driver's own.

    One without events is not synced. It outlives a crash, but maybe not a power cut, and can be worked out again.
    """
    if database.connection is None:
        database.ensure_connection()
    execute, is_synced = database.connection.execute, any(entry.body for entry in entries)
    if database.vendor == "postgresql":
        execute(f"BEGIN; {LIMIT_WAIT}{'' if is_synced else '; SET LOCAL synchronous_commit = off'}")
    else:
        if not is_synced:
            execute("PRAGMA synchronous = NORMAL")
        execute("BEGIN IMMEDIATE")
    store.write(entries, database)
    execute("COMMIT")
    if database.vendor == "sqlite" and not is_synced:
        execute("PRAGMA synchronous = FULL")


def _settle(results: list[tuple[asyncio.Future[None], Exception | None]]) -> None:
    for committed, error in results:
        if committed.cancelled():
            continue
        if error:
            committed.set_exception(error)
        else:
            committed.set_result(None)


writer = Writer()
