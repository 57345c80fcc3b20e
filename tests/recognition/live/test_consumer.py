import asyncio
import threading

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recognition.graphs.board import Board
from recognition.live import base, consumer, messages
from recognition.live.access import Access
from recognition.live.layers import LocalLayer
from recognition.live.remote import Remote
from recognition.live.sketch import OpenSketch, append
from recognition.models import Sketch, StoredEvent, StoredItem
from recognition.sketch.events import Stroke
from tests.client import SEVEN, TWO_NODES, WAIT_SECONDS, circle, event, interpretation, of_kind, stroke

PING, PONG = {"type": "ping", "n": 1}, {"type": "pong", "n": 1}


@pytest.fixture
def lossy_layer(monkeypatch):
    monkeypatch.setattr(LocalLayer, "tell", lambda *args: None)


@pytest.fixture
def separate_processes(monkeypatch):
    """Each socket gets a recogniser of its own, as it would on another server process."""
    monkeypatch.setattr(consumer, "open_sketch", lambda access: OpenSketch())


def test_a_blank_board_has_an_empty_state_and_no_row(tab):
    assert tab.opening == {"type": "state", "seq": 0, "events": [], "items": [], "more": False}
    tab.settle()
    assert not Sketch.objects.exists()


def test_a_stroke_is_stored_raw_by_the_time_it_is_acknowledged(tab):
    drawn = stroke([[1.25, 2.5, 0, 0.31, -20, 45], [30, 40.125, 4.2, 0.77, -21, 44]])
    ack = tab.submit(drawn)
    assert (ack["type"], ack["id"], ack["seq"]) == ("ack", drawn["id"], 1)
    assert StoredEvent.objects.get().decode().points == drawn["points"]


def test_each_stroke_is_answered_with_what_it_changed(tab):
    acks = tab.draw(*TWO_NODES, SEVEN)
    assert len(of_kind("node", *acks)) == 2
    assert [edge["weight"] for edge in of_kind("edge", *acks)] == [7]
    assert not of_kind("node", acks[-1])


def test_reopening_gives_the_events_and_the_interpretation(tabs, client, config, tab):
    acks = tab.draw(*TWO_NODES, SEVEN)
    acks.append(tab.submit(event("undo", targets=[acks[2]["id"]])))
    state = tabs.open(client, config).opening
    assert [stored["id"] for stored in state["events"]] == [ack["id"] for ack in acks]
    assert interpretation(state) == interpretation(*acks)
    assert not of_kind("edge", state)


def test_a_reopened_board_keeps_the_reading_that_was_stored(tabs, client, config, tab):
    tab.draw(*TWO_NODES, SEVEN)
    tab.close()
    edge = StoredItem.objects.get(kind="edge")
    edge.body = edge.body.replace('"weight":7.0', '"weight":1.0')  # as an older model might have read it
    edge.save()
    again = tabs.open(client, config)
    assert of_kind("edge", again.opening, *again.draw(circle(250, 500)))[0]["weight"] == 1


def test_a_long_board_comes_in_parts(tabs, client, config, tab, monkeypatch):
    monkeypatch.setattr(messages, "STATE_BYTES", 1000)
    acks = tab.draw(*TWO_NODES)
    assert tabs.connect(client, config).receive()["more"]
    state = tabs.open(client, config).opening
    assert len(state["events"]) == 3
    assert interpretation(state) == interpretation(*acks)


def test_resending_is_harmless(tabs, client, config, tab):
    first = stroke(circle(100, 100))
    tab.submit(first)
    tab.draw(circle(300, 100))
    expected = {"type": "ack", "id": first["id"], "seq": 1, "put": [], "drop": []}
    assert tab.submit(first) == expected
    tab.close()
    assert tabs.open(client, config).submit(first) == expected
    assert StoredEvent.objects.count() == 2


def test_another_event_under_a_used_id_is_refused(tab):
    first = stroke(circle(100, 100))
    tab.submit(first)
    error = tab.submit(first | {"points": circle(300, 100)})
    assert (error["code"], error["id"], error["retry"]) == ("conflict", first["id"], False)


def test_a_second_tab_sees_the_pen_move_and_then_the_stroke(tabs, client, config, tab):
    other = tabs.open(client, config)
    drawn = stroke(circle(100, 100))
    moving = {"type": "points", "stroke": drawn["id"], "points": drawn["points"][:5]}
    tab.send(moving)
    ack = tab.submit(drawn)
    assert other.receive() == moving
    assert other.receive() == {"type": "event", "seq": 1, "event": drawn, "put": ack["put"], "drop": []}
    tab.settle()


def test_tabs_drawing_at_once_end_with_the_same_board(tabs, client, config, tab):
    other = tabs.open(client, config)
    for column in range(5):
        tab.send({"type": "event", "event": stroke(circle(200 * column, 100))})
        other.send({"type": "event", "event": stroke(circle(200 * column, 400))})
    heard = [[socket.receive() for _ in range(10)] for socket in (tab, other)]
    stored = interpretation(tabs.open(client, config).opening)
    for replies in heard:
        assert [reply["seq"] for reply in replies] == list(range(1, 11))
        assert [reply["type"] for reply in replies].count("ack") == 5
        assert interpretation(*replies) == stored


@pytest.mark.usefixtures("lossy_layer", "separate_processes")
def test_a_tab_catches_up_from_the_database_when_announcements_are_lost(tabs, client, config, tab):
    other = tabs.open(client, config)
    tab.draw(*TWO_NODES[:2])
    replies = [other.submit(stroke(TWO_NODES[2])), other.receive(), other.receive()]
    assert [(reply["type"], reply["seq"]) for reply in replies] == [("event", 1), ("event", 2), ("ack", 3)]
    assert len(of_kind("edge", *replies)) == 1


@pytest.mark.usefixtures("lossy_layer", "separate_processes")
def test_an_event_may_refer_to_what_came_through_another_process(tabs, client, config, tab):
    other = tabs.open(client, config)
    other.settle()
    (ack,) = tab.draw(circle(100, 100))
    assert other.submit(event("text", item=of_kind("node", ack)[0]["id"], text="Q"))["type"] == "event"
    assert other.receive()["type"] == "ack"


@pytest.mark.usefixtures("lossy_layer", "separate_processes")
def test_an_event_sent_through_two_processes_is_stored_once(tabs, client, config, tab):
    other = tabs.open(client, config)
    other.settle()
    drawn = stroke(circle(100, 100))
    tab.submit(drawn)
    assert [other.submit(drawn)["type"], other.receive()["type"]] == ["event", "ack"]
    assert StoredEvent.objects.count() == 1


@pytest.mark.usefixtures("lossy_layer")
def test_an_idle_tab_gets_a_last_event_whose_announcement_was_lost(tabs, client, config, tab, monkeypatch):
    monkeypatch.setattr(base, "CHECK_SECONDS", 0.05)
    idle = tabs.open(client, config)
    (ack,) = tab.draw(circle(100, 100))
    assert idle.receive()["event"]["id"] == ack["id"]


def test_the_entry_box_is_read(tab):
    reading = tab.ask({"type": "read", "n": 2, "strokes": [SEVEN]})
    assert (reading["type"], reading["n"], reading["text"], reading["done"]) == ("reading", 2, "7", False)


def test_a_slow_recogniser_stalls_neither_other_boards_nor_pings(tabs, client, tab, monkeypatch):
    other = tabs.open(client, client.get("/").context["config"])
    slow, release, apply = stroke(circle(100, 100)), threading.Event(), Board.apply

    def stall(board, applied):
        if applied.id == slow["id"]:
            release.wait(2 * WAIT_SECONDS)
        return apply(board, applied)

    monkeypatch.setattr(Board, "apply", stall)
    tab.send({"type": "event", "event": slow})
    assert other.draw(circle(100, 100))[0]["seq"] == 1
    assert tab.ask(PING) == PONG
    release.set()
    assert tab.receive()["id"] == slow["id"]


def test_a_socket_cancelled_in_mid_reading_leaves_no_trace_in_the_recogniser(tabs, monkeypatch):
    sketch, access = OpenSketch(), Access(Sketch().id, may_draw=True)
    entered, release, apply = threading.Event(), threading.Event(), Board.apply

    def stall(board, applied):
        patch = apply(board, applied)
        if applied.id == "cancelled":
            entered.set()
            release.wait(WAIT_SECONDS)
        return patch

    async def cancel_and_follow():
        first = asyncio.create_task(sketch.commit(access, Stroke("cancelled", circle(100, 200))))
        await asyncio.to_thread(entered.wait, WAIT_SECONDS)
        first.cancel()
        for key, points in zip("ab", TWO_NODES[1:], strict=True):
            await sketch.commit(access, Stroke(key, points))
        release.set()

    monkeypatch.setattr(Board, "apply", stall)
    tabs.runner.run(cancel_and_follow())
    assert [row.key for row in StoredEvent.objects.history(access.sketch_id)] == ["a", "b"]
    assert not StoredItem.objects.filter(body__contains="cancelled").exists()


def test_a_busy_shared_thread_does_not_stall_drawing(tabs, tab):
    release = threading.Event()
    blocked = tabs.runner.get_loop().create_task(sync_to_async(release.wait)(2 * WAIT_SECONDS))
    assert tab.draw(circle(100, 100))[0]["seq"] == 1
    assert not blocked.done()
    release.set()


@pytest.mark.django_db
def test_a_stroke_writes_as_little_on_a_large_board_as_on_a_small_one(monkeypatch):
    def cost(nodes):
        access = Access(Sketch().id, may_draw=True)
        *earlier, last = [Stroke(f"s{i}", circle(200 * (i % 10), 200 * (i // 10))) for i in range(nodes)]
        append(access, *earlier)
        with CaptureQueriesContext(connection) as queries:
            append(access, last)
        writes = [query for query in queries if not query["sql"].startswith("SELECT")]
        return len(writes), StoredItem.objects.filter(sketch_id=access.sketch_id, seq=nodes).count()

    monkeypatch.setattr(Remote, "has_time_to_spare", lambda remote: False)
    assert cost(100) == cost(10)
