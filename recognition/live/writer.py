"""The thread that commits for every socket. All that came during one commit goes into the next, and shares its sync."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from django.db import connection, transaction

from recognition.live import store
from recognition.live.store import Entry

LOCK_WAIT = "250ms"
"""On PostgreSQL, how long all sketches wait for a row of one that something else has locked."""

Waiting = tuple[Entry, asyncio.Future[None]]


class Writer:
    def __init__(self) -> None:
        self._queue: SimpleQueue[Waiting] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)

    def write(self, entry: Entry) -> asyncio.Future[None]:
        """Starts at once. The future is done when the entry is committed, or has what `store.write` raised."""
        if self._thread.ident is None:
            self._thread.start()
        committed = asyncio.get_running_loop().create_future()
        self._queue.put((entry, committed))
        return committed

    def _run(self) -> None:
        while True:
            self._commit_waiting()

    def _commit_waiting(self) -> None:
        batch = [self._queue.get()]
        batch += [self._queue.get() for _ in range(self._queue.qsize())]
        batch.sort(key=lambda waiting: waiting[0].access.sketch_id)  # every process locks rows in the same order
        errors = commit([entry for entry, _ in batch])
        results = [(committed, error) for (_, committed), error in zip(batch, errors, strict=True)]
        for loop in {committed.get_loop() for committed, _ in results}:
            with suppress(RuntimeError):  # it has closed
                loop.call_soon_threadsafe(_settle, [each for each in results if each[0].get_loop() is loop])


def commit(entries: list[Entry]) -> list[Exception | None]:
    """Gives each entry's error. If any has one, all are tried again with a savepoint each, so that the rest get in."""
    try:
        with _transaction(synced=any(entry.body for entry in entries)):
            store.write(entries)
        return [None] * len(entries)
    except Exception:
        connection.close()  # it may be dead, or set not to sync
    try:
        with _transaction(synced=True):
            return [_attempt(entry) for entry in entries]
    except Exception as error:
        connection.close()
        return [error] * len(entries)


def _attempt(entry: Entry) -> Exception | None:
    try:
        with transaction.atomic():
            store.write([entry])
    except Exception as error:
        if connection.needs_rollback:  # the savepoint has gone, and the earlier entries with it
            raise
        return error
    return None


@contextmanager
def _transaction(synced: bool) -> Iterator[None]:
    """One that is not `synced` outlives a crash, but maybe not a power cut. It is for what can be worked out again."""
    if connection.vendor == "postgresql":
        unsynced = "" if synced else "; SET LOCAL synchronous_commit = off"
        with transaction.atomic():
            _execute(f"SET LOCAL lock_timeout = '{LOCK_WAIT}'{unsynced}")
            yield
    elif synced:
        with transaction.atomic():
            yield
    else:
        _execute("PRAGMA synchronous = NORMAL")
        with transaction.atomic():
            yield
        _execute("PRAGMA synchronous = FULL")


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


def _settle(results: list[tuple[asyncio.Future[None], Exception | None]]) -> None:
    for committed, error in results:
        if committed.cancelled():
            continue
        if error:
            committed.set_exception(error)
        else:
            committed.set_result(None)


writer = Writer()
