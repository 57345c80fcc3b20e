"""Clearing deleted data out of SQLite's files.

`secure_delete` misses the write-ahead log, and the copies of rows that splitting a page leaves in its unused part.
So the database is rebuilt, and the log emptied.
"""

import logging
import threading
from time import monotonic

from django import db
from django.db import connection, transaction

from sketchsite.models import Erasure

logger = logging.getLogger(__name__)

REST_A_SECOND_OF_WORK = 10
"""Writers wait during a rebuild, so a run of deletions must not keep the database busy."""
FREE_SECONDS = 0.25
"""A rebuild that is this quick needs no rest."""
REST_AFTER_FAILURE = 60
READER_PATIENCE_MS = 1_000

_turn = threading.Lock()
_rested_at = 0.0


def scrub_soon() -> None:
    """Call it in the transaction that deletes. What cannot be done at its commit is left to the server's chores."""
    if connection.vendor == "sqlite":
        Erasure.objects.create()
        transaction.on_commit(scrub)


def scrub() -> None:
    """Does nothing unless an erasure is waiting."""
    global _rested_at
    with _turn:
        started = monotonic()
        if started < _rested_at or not (last := Erasure.objects.order_by("id").last()):
            return
        try:
            if connection.vendor != "sqlite" or _rebuild():
                Erasure.objects.filter(id__lte=last.id).delete()
        except db.Error as error:
            logger.error("Deleted data could not be cleared from the database's files yet: %s", error)
            _rested_at = monotonic() + REST_AFTER_FAILURE
        else:
            _rested_at = monotonic() + REST_A_SECOND_OF_WORK * (monotonic() - started - FREE_SECONDS)


def _rebuild() -> bool:
    """False if a long reader still holds the old pages."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {READER_PATIENCE_MS}")
        try:
            busy, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
    return not busy
