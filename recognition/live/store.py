"""Appending to a sketch, and reading what was appended. Both hold with several processes on one database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from msgspec import Raw

from recognition.live.interpreter import Outcome
from recognition.live.messages import Update
from recognition.models import FORMAT, Sketch, StoredEvent, StoredItem, check_format
from recognition.sketch.events import Event

# Every stroke runs these, and the ORM takes longer to write them than the database to run them.
# They keep to SQL that SQLite and PostgreSQL share.
ADVANCE = f"""
    UPDATE recognition_sketch SET seq = %s, updated = %s, format = {FORMAT}
    WHERE id = %s AND seq = %s AND format <= {FORMAT}
"""
ADD_EVENT = """
    INSERT INTO recognition_storedevent (sketch_id, seq, key, type, body, failed, "before", created)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
"""
SET_ITEM = """
    INSERT INTO recognition_storeditem (sketch_id, key, kind, body, seq) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (sketch_id, key) DO UPDATE SET kind = excluded.kind, body = excluded.body, seq = excluded.seq
"""

QUEUE_SECONDS = 10

_sqlite_writer = threading.Lock()


class StaleError(Exception):
    """The sketch is not as the caller last saw it: another process appended to it, or it was deleted."""


class Changes(NamedTuple):
    """The events up to number `seq` that a reader lacks, and their joint effect on the interpretation."""

    seq: int
    events: list[Raw]
    put: list[Raw]
    drop: list[str]

    def updates(self) -> list[Update]:
        """One message for each event. The last carries the effect of them all."""
        first = self.seq - len(self.events) + 1
        updates = [Update(seq, event) for seq, event in enumerate(self.events, first)]
        if updates:
            updates[-1].put, updates[-1].drop = self.put, self.drop
        return updates


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Threads queue for it here, because SQLite makes its waiters sleep for up to 100 ms at a time."""
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    if queues and not _sqlite_writer.acquire(timeout=QUEUE_SECONDS):
        raise OperationalError("database is locked")
    try:
        with transaction.atomic():
            yield
    finally:
        if queues:
            _sqlite_writer.release()


def latest(sketch_id: UUID) -> int:
    """The number of the last event. Raises NewerDataError."""
    seq, stored = Sketch.objects.filter(id=sketch_id).values_list("seq", "format").first() or (0, FORMAT)
    check_format(stored)
    return seq


def changes_since(sketch_id: UUID, known: int) -> Changes:
    seq = latest(sketch_id)
    if seq <= known:
        return Changes(known, [], [], [])
    # Reading again until no event came between gives a consistent picture without holding up writers.
    changed = StoredItem.objects.filter(sketch_id=sketch_id, seq__gt=known).order_by("id")
    while True:
        items = list(changed.values_list("key", "body"))
        before, seq = seq, latest(sketch_id)
        if seq == before:
            break
    events = StoredEvent.objects.filter(sketch_id=sketch_id, seq__gt=known, seq__lte=seq).order_by("seq")
    return Changes(
        seq,
        [Raw(body.encode()) for body in events.values_list("body", flat=True)],
        [Raw(body.encode()) for _, body in items if body],
        [key for key, body in items if not body],
    )


def append(sketch_id: UUID, seq: int, event: Event, body: bytes, outcome: Outcome) -> Update:
    """Writes event number `seq`, whose JSON is `body`, and the items that it changed. Call it in a transaction."""
    sketch = Sketch._meta.pk.get_db_prep_value(sketch_id, connection)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    put = [msgspec.json.encode(item) for item in outcome.put]
    rows = [(sketch, key, "", "", seq) for key in outcome.drop]
    rows += [(sketch, item.id, _tag(item), data.decode(), seq) for item, data in zip(outcome.put, put, strict=True)]
    before = ""
    if corrected := getattr(event, "item", None):
        stored = StoredItem.objects.filter(sketch_id=sketch_id, key=corrected)
        before = stored.values_list("body", flat=True).first() or ""
    with connection.cursor() as cursor:
        cursor.execute(ADVANCE, [seq, now, sketch, seq - 1])
        if not cursor.rowcount:
            raise StaleError
        cursor.execute(ADD_EVENT, [sketch, seq, event.id, _tag(event), body.decode(), outcome.failed, before, now])
        cursor.executemany(SET_ITEM, rows)
    return Update(seq, Raw(body), [Raw(data) for data in put], list(outcome.drop))


def _tag(struct: msgspec.Struct) -> str:
    return str(struct.__struct_config__.tag)
