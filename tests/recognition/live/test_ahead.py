"""A stroke whose pen rests is read before the pen lifts."""

import asyncio

import pytest

from recognition.graphs.board import Board
from recognition.live import ahead, consumer, remote
from recognition.live.remote import Remote
from tests.client import WAIT_SECONDS, circle, of_kind, stroke

RING = stroke(circle(100, 100))
STREAMED = {"type": "points", "stroke": RING["id"], "points": RING["points"]}


@pytest.fixture
def read(monkeypatch, tab):
    """The strokes that a board has read, on a server with time to spare."""
    strokes, apply = [], Board.apply
    monkeypatch.setattr(Board, "apply", lambda board, event: strokes.append(event.points) or apply(board, event))
    monkeypatch.setattr(Remote, "has_time_to_spare", lambda remote: True)
    monkeypatch.setattr(ahead, "SETTLING_SECONDS", 0)
    tab.settle()
    return strokes


def test_a_resting_pen_is_read_once_and_before_it_lifts(tabs, tab, read):
    async def until_read():
        while not read:
            await asyncio.sleep(0.001)

    tab.send(STREAMED)
    tabs.runner.run(asyncio.wait_for(until_read(), WAIT_SECONDS))
    assert len(of_kind("node", tab.submit(RING))) == 1
    assert read == [RING["points"]]


@pytest.mark.parametrize("fields", [{"laser": True}, {"pen": {"colour": "#000000", "width": 2}}])
def test_notes_and_the_laser_are_not_read(tab, read, fields):
    tab.send(STREAMED | fields)
    tab.settle(), tab.settle()
    assert read == []


def test_there_is_time_to_spare_only_while_no_other_pen_is_down(monkeypatch):
    now = [1_000.0]
    monkeypatch.setattr(remote, "monotonic", lambda: now[0])
    monkeypatch.setattr(Remote, "_latest", (-1, 0.0, 0.0))
    ours, theirs = Remote(None), Remote(None)
    ours.note_ink()
    assert (ours.has_time_to_spare(), theirs.has_time_to_spare()) == (True, False)
    theirs.note_ink(), ours.note_ink(), ours.note_ink()
    assert not ours.has_time_to_spare()
    now[0] += 2 * remote.QUIET_SECONDS
    ours.note_ink()
    assert ours.has_time_to_spare()


def test_nothing_is_read_ahead_while_others_draw(tab, read, monkeypatch):
    monkeypatch.setattr(Remote, "has_time_to_spare", lambda remote: False)
    tab.send(STREAMED)
    tab.settle(), tab.settle()
    assert read == []


@pytest.mark.parametrize(("company", "watched"), [(False, False), (True, True), (True, False)])
def test_later_batches_go_unread_only_if_nobody_has_a_use_for_them(
    tabs, client, config, tab, monkeypatch, company, watched
):
    parsed, parse = [], consumer.parse
    monkeypatch.setattr(consumer, "parse", lambda text: parsed.append(text) or parse(text))
    monkeypatch.setattr(Remote, "note_ink", lambda remote: company)
    if watched:
        tabs.open(client, config)
    for _ in range(3):
        tab.settle()
        tab.send(STREAMED)
    assert len(of_kind("node", tab.submit(RING))) == 1
    assert sum(text.startswith(consumer.POINTS_START) for text in parsed) == (1 if company and not watched else 3)
