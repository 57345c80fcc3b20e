"""Appending to a sketch, and reading what was appended. Both hold with several processes on one database.

A sketch's `seq` counts the events whose effect on the interpretation is stored. One more stroke may be stored ahead of
that, while it is being read. Whoever finds it there may finish it.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from msgspec import Raw, json

from recognition.live.access import Access
from recognition.live.engine.held import Change
from recognition.live.messages import Update
from recognition.models import FORMAT, StoredItem, check_format
from recognition.sketch.events import Event, InkNote, SetRole, Stroke

# These run for every stroke or socket, and the ORM takes longer to write them than the database to run them.
# They keep to SQL that SQLite and PostgreSQL share.
LATEST = "SELECT seq, format FROM recognition_sketch WHERE id = %s"
EVENTS = "SELECT key, body, failed FROM recognition_storedevent WHERE sketch_id = %s AND seq > %s ORDER BY seq"
ITEMS = "SELECT key, body FROM recognition_storeditem WHERE sketch_id = %s AND seq > %s ORDER BY id"
ADVANCE = f"""
    UPDATE recognition_sketch SET seq = %s, updated = %s, format = {FORMAT}
    WHERE id = %s AND seq = %s AND format <= {FORMAT}
"""
ADD_EVENT = """
    INSERT INTO recognition_storedevent (sketch_id, seq, key, type, body, failed, "before", created)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING
"""
SET_FAILED = "UPDATE recognition_storedevent SET failed = TRUE WHERE sketch_id = %s AND seq = %s"
SET_ITEM = """
    INSERT INTO recognition_storeditem (sketch_id, key, kind, body, seq) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (sketch_id, key) DO UPDATE SET kind = excluded.kind, body = excluded.body, seq = excluded.seq
"""


class StaleError(Exception):
    """The sketch is not as the caller last saw it: another process appended to it, or it was deleted."""


class Changes(NamedTuple):
    """The events up to number `seq` that a reader lacks, and their joint effect on the interpretation."""

    seq: int
    events: Sequence[Raw] = ()
    put: Sequence[Raw] = ()
    drop: Sequence[str] = ()
    keys: Sequence[str] = ()
    """The events' ids."""
    failed: frozenset[str] = frozenset()
    unread: str | None = None
    """The JSON of a stroke that is stored ahead of its reading."""

    def updates(self) -> list[Update]:
        """One message for each event. The last carries the effect of them all."""
        first = self.seq - len(self.events) + 1
        updates = [Update(seq, event) for seq, event in enumerate(self.events, first)]
        if updates:
            updates[-1].put, updates[-1].drop = list(self.put), list(self.drop)
        return updates


class Entry(NamedTuple):
    """What there is to write for event number `seq`: its JSON `body`, the `change` that it makes, or both."""

    access: Access
    seq: int
    event: Event
    body: bytes | None
    change: Change | None

    @property
    def is_plain(self) -> bool:
        """Whether `write` will use neither the ORM nor the `access`."""
        is_ink = isinstance(self.event, Stroke | InkNote)
        return not self.body or (is_ink and self.seq > 1 and self.access.ignores_ink)


def latest(sketch_id: UUID) -> int:
    """The number of the last event. Raises NewerDataError."""
    ((seq, stored),) = _rows(LATEST, sketch_id) or [(0, FORMAT)]
    check_format(stored)
    return int(seq)


def changes_since(sketch_id: UUID, known: int) -> Changes:
    """What came after event number `known`. Raises NewerDataError."""
    seq = latest(sketch_id)
    if seq <= known:
        return Changes(known)
    # Reading again until no event came between gives a consistent picture without holding up writers.
    while True:
        items = _rows(ITEMS, sketch_id, known)
        before, seq = seq, latest(sketch_id)
        if seq == before:
            break
    rows = _rows(EVENTS, sketch_id, known)
    events, later = rows[: seq - known], rows[seq - known :]
    return Changes(
        seq,
        [Raw(body) for _, body, _ in events],
        [Raw(body) for _, body in items if body],
        [key for key, body in items if not body],
        [key for key, _, _ in events],
        frozenset(key for key, _, failed in events if failed),
        later[0][1] if later and latest(sketch_id) == seq else None,
    )


def write(entries: Sequence[Entry], database: BaseDatabaseWrapper) -> None:
    """Call it in a transaction, and roll that back if it raises StaleError, or what an `Access` raises."""
    now = str(datetime.now(UTC).replace(tzinfo=None))  # as Django keeps it in SQLite, and sets PostgreSQL to take it
    sketches, events, failures, items = [], [], [], []
    for access, seq, event, body, change in entries:
        sketch = access.sketch_id.hex
        put, drop, failed, _ = change or Change()
        sketches.append((seq if change else seq - 1, now, sketch, seq - 1))
        items += [(sketch, key, "", "", seq) for key in drop] + [(sketch, *item, seq) for item in put]
        if body:
            if seq == 1:
                access.create()
            kind, before = event.__struct_config__.tag, _corrected(access.sketch_id, event)
            events.append((sketch, seq, event.id, kind, body.decode(), failed, before, now))
        elif failed:
            failures.append((sketch, seq))
    cursor, mark = database.connection.cursor(), "?" if database.vendor == "sqlite" else "%s"
    with database.wrap_database_errors:
        for statement, rows in ((ADVANCE, sketches), (ADD_EVENT, events), (SET_FAILED, failures), (SET_ITEM, items)):
            if rows:
                cursor.executemany(statement.replace("%s", mark), rows)
                if cursor.rowcount != len(rows):
                    raise StaleError
    for entry in entries:
        if not entry.is_plain:
            entry.access.on_event(entry.event, entry.change.misread if entry.change else ())


def _corrected(sketch_id: UUID, event: Event) -> str:
    """The JSON of the items that the event is about, one a line."""
    if key := getattr(event, "item", None):
        return StoredItem.objects.filter(sketch_id=sketch_id, key=key).values_list("body", flat=True).first() or ""
    if isinstance(event, SetRole):
        return json.Encoder().encode_lines(StoredItem.objects.holding(sketch_id, event.strokes)).decode()
    return ""


def _rows(query: str, sketch_id: UUID, *parameters: int) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, [sketch_id.hex, *parameters])
        return list(cursor.fetchall())
