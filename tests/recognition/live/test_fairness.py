"""One socket cannot take the server's time or memory from the others."""

import asyncio
import gc
import threading
import weakref

import pytest
from channels.layers import get_channel_layer

from recognition.graphs.board import Board
from recognition.live import limits
from recognition.live.access import Access
from recognition.live.announce import group_name
from recognition.live.engine import held
from recognition.live.layers import LocalLayer
from recognition.live.sketch import open_sketch
from recognition.models import Sketch, StoredEvent
from tests.client import WAIT_SECONDS, circle, stroke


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
    number = sketch().remote.number
    tab.close()
    gc.collect()
    assert sketch() is None
    with pytest.raises(held.LostError):
        held.read_entry(number, None, [])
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
