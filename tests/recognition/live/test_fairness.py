"""One socket cannot take the server's time or memory from the others."""

import asyncio
import gc
import threading
import weakref
from collections import deque

import pytest
from channels.layers import get_channel_layer

from recognition.graphs.board import Board
from recognition.handwriting.reader import Reader
from recognition.live import boards, limits
from recognition.live.access import Access
from recognition.live.announce import group_name
from recognition.live.engine import LostError
from recognition.live.layers import LocalLayer
from recognition.live.sketch import open_sketch
from recognition.models import Sketch, StoredEvent
from tests.client import WAIT_SECONDS, circle, stroke


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    monkeypatch.setattr(limits.Share, "_recent", deque(maxlen=2))
    return now


def seconds_for_100_strokes(clock, company):
    """Each takes 0.1 s, and they come without a pause."""
    greedy, other = limits.Share(), limits.Share()
    for _ in range(100):
        if company:
            other.worked(0.001)
        clock[0] += greedy.rest() + 0.1
        greedy.worked(0.1)
    assert other.rest() == 0
    return clock[0]


def test_a_greedy_socket_is_held_to_its_share_while_others_draw(clock):
    assert 10 / seconds_for_100_strokes(clock, company=True) == pytest.approx(limits.SHARE, rel=0.1)


def test_a_socket_that_is_alone_may_take_all_the_time(clock):
    assert seconds_for_100_strokes(clock, company=False) == pytest.approx(10)


def test_a_socket_that_has_closed_holds_nobody_back(clock):
    greedy, other = limits.Share(), limits.Share()
    other.worked(0.001)
    greedy.worked(1)
    assert greedy.rest() > 0
    other.leave()
    assert greedy.rest() == 0


def test_messages_cannot_pile_up_behind_a_slow_recogniser(tab, monkeypatch):
    release, apply = threading.Event(), Board.apply
    monkeypatch.setattr(Board, "apply", lambda *args: release.wait(WAIT_SECONDS) and apply(*args))
    monkeypatch.setattr(limits, "MAX_WAITING_BYTES", 5_000)
    for x in range(20):
        tab.send({"type": "event", "event": stroke(circle(200 * x, 0))})
    release.set()
    replies = list(iter(tab.receive, {"type": "close", "code": 4429}))
    assert replies[-1]["code"] == "rate"
    assert 0 < len(replies[:-1]) == StoredEvent.objects.count() < 6


def test_a_closed_socket_leaves_nothing_behind(tab):
    tab.draw(circle(100, 100))
    sketch_id = Sketch.objects.get().id
    sketch = weakref.ref(open_sketch(Access(sketch_id, may_draw=True)))
    number = sketch().interpreter.prepare(Access(sketch_id, may_draw=True)).number
    tab.close()
    gc.collect()
    assert sketch() is None
    with pytest.raises(LostError):
        boards.set_reader(number, Reader())
    assert group_name(sketch_id) not in get_channel_layer().groups


def test_another_thread_wakes_a_waiting_socket():
    async def listen(layer):
        await layer.group_add("group", "channel")
        threading.Timer(0.05, layer.tell, ["group", {"type": "news"}]).start()
        return await asyncio.wait_for(layer.receive("channel"), WAIT_SECONDS)

    assert asyncio.run(listen(LocalLayer())) == {"type": "news"}


def test_a_mailbox_that_nobody_reads_keeps_the_newest():
    async def overfill(layer):
        await layer.group_add("group", "channel")
        for n in range(layer.capacity + 5):
            await layer.group_send("group", {"n": n})
        return await layer.receive("channel")

    assert asyncio.run(overfill(LocalLayer())) == {"n": 5}
