"""Strokes of different boards share a commit, and a stroke's commit overlaps its reading."""

import asyncio
import threading
from dataclasses import dataclass

import msgspec
import pytest
from django.db import connection, connections

from recognition.graphs.board import Board
from recognition.live import store
from recognition.live.access import Access, DeniedError
from recognition.live.engine.held import Change
from recognition.live.remote import Remote
from recognition.live.store import Entry
from recognition.live.writer import commit as commit_on
from recognition.live.writer import writer
from recognition.models import Sketch, StoredEvent
from recognition.sketch.events import Stroke
from tests.client import WAIT_SECONDS, circle, of_kind

pytestmark = pytest.mark.django_db(transaction=True)


@dataclass
class Refusing(Access):
    def on_event(self, event, misread):
        raise DeniedError


@dataclass
class Plain(Access):
    ignores_ink = True


def commit(entries):
    return commit_on(entries, connections["default"])


def entry(key, seq=1, access=None):
    dot = Stroke(key, [[0, 0]])
    return Entry(access or Plain(Sketch().id, may_draw=True), seq, dot, msgspec.json.encode(dot), Change())


def test_all_that_came_during_one_commit_goes_into_the_next(monkeypatch):
    firsts = [entry("first") for _ in range(6)]
    commit(firsts)
    one, *five = (entry("second", 2, first.access) for first in firsts)
    batches, entered, release, write = [], threading.Event(), threading.Event(), store.write

    def slow_write(entries, database):
        batches.append(len(entries))
        entered.set()
        release.wait(WAIT_SECONDS)
        write(entries, database)

    async def one_and_then_five():
        writing = [asyncio.create_task(writer.write(one))]
        await asyncio.to_thread(entered.wait, WAIT_SECONDS)
        writing += map(asyncio.create_task, map(writer.write, five))
        await asyncio.sleep(0)
        release.set()
        await asyncio.gather(*writing)

    monkeypatch.setattr(store, "write", slow_write)
    asyncio.run(one_and_then_five())
    assert (batches, StoredEvent.objects.count()) == ([1, 5], 12)


def test_an_entry_that_fails_keeps_no_other_out():
    first = entry("first")
    rival, refused = entry("rival", access=first.access), entry("refused", access=Refusing(Sketch().id, True))
    errors = commit([first, rival, refused, entry("after a gap", seq=2), entry("last")])
    assert [type(error) for error in errors] == [
        type(None),
        store.StaleError,
        DeniedError,
        store.StaleError,
        type(None),
    ]
    assert sorted(StoredEvent.objects.values_list("key", flat=True)) == ["first", "last"]
    assert Sketch.objects.count() == 2


def test_a_stale_stroke_among_plain_ones_keeps_no_other_out():
    firsts = [entry("first") for _ in range(3)]
    commit(firsts)
    errors = commit([entry("next", seq, first.access) for seq, first in zip((2, 3, 2), firsts, strict=True)])
    assert [type(error) for error in errors] == [type(None), store.StaleError, type(None)]
    assert [Sketch.objects.get(id=first.access.sketch_id).seq for first in firsts] == [2, 1, 2]
    assert StoredEvent.objects.count() == 5


def test_an_access_that_does_not_ignore_ink_hears_of_each_stroke():
    first = entry("first")
    commit([first])
    (error,) = commit([entry("second", 2, Refusing(first.access.sketch_id, True))])
    assert (type(error), StoredEvent.objects.count()) == (DeniedError, 1)


def test_ink_is_always_synced(monkeypatch):
    sqlite = connection.vendor == "sqlite"
    synced, write = [], store.write

    def watch(entries, database):
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous" if sqlite else "SHOW synchronous_commit")
            synced.append(cursor.fetchone()[0] == (2 if sqlite else "on"))
        write(entries, database)

    monkeypatch.setattr(store, "write", watch)
    first = entry("first")
    second = entry("second", 2, first.access)
    for entries in ([first], [second._replace(change=None)], [second._replace(body=None)], [entry("other")]):
        assert commit(entries) == [None]
    assert synced == [True, True, False, True]


def test_a_stroke_is_committed_while_it_is_read_and_acknowledged_with_its_reading(tab, monkeypatch):
    monkeypatch.setattr(Remote, "has_time_to_spare", lambda remote: True)
    tab.draw(circle(100, 100))
    committed, apply, overlapped = threading.Event(), Board.apply, []
    monkeypatch.setattr("recognition.live.writer.commit", lambda entries, _: (commit(entries), committed.set())[0])
    monkeypatch.setattr(Board, "apply", lambda *args: overlapped.append(committed.wait(WAIT_SECONDS)) or apply(*args))
    (ack,) = tab.draw(circle(400, 100))
    assert overlapped == [True]
    assert len(of_kind("node", ack)) == 1
    assert len(store.changes_since(Sketch.objects.get().id, 1).put) == len(ack["put"])


def test_a_stale_stroke_leaves_the_database_unlocked(monkeypatch):
    first, kept, write = entry("first"), [], store.write

    def keeping_errors(entries, database):
        try:
            write(entries, database)
        except store.StaleError as error:
            kept.append(error)  # and with it a cursor, which keeps SQLite from closing
            raise

    commit([first])
    monkeypatch.setattr(store, "write", keeping_errors)
    stale, fresh = commit([entry("stale", 3, first.access)]), commit([entry("second", 2, first.access)])
    assert ([type(error) for error in stale], fresh) == ([store.StaleError], [None])
