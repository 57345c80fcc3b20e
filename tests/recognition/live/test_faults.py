import pytest
from django.db import OperationalError

from recognition.graphs.board import Board
from recognition.graphs.items import Node
from recognition.handwriting import entry
from recognition.live import store, writer
from recognition.live.remote import Remote
from recognition.models import Sketch, StoredEvent
from recognition.sketch.events import Stroke
from recognition.sketch.packing import points_of
from recognition.sketch.patches import Patch
from tests.client import TWO_NODES, circle, event, interpretation, of_kind, stroke

POISON = circle(777, 777)


def fail(*args):
    raise ZeroDivisionError


@pytest.fixture
def poisoned(monkeypatch):
    """The recogniser raises whenever it meets POISON, and leaves its board in pieces."""
    apply, restore = Board.apply, Board.restore

    def checked(board, seen):
        if isinstance(seen, Stroke) and points_of(seen).tolist() == POISON:
            board.__dict__.clear()
            fail()
        return seen

    monkeypatch.setattr(Board, "apply", lambda board, seen: apply(board, checked(board, seen)))
    monkeypatch.setattr(
        Board, "restore", lambda board, seen, items: restore(board, [checked(board, one) for one in seen], items)
    )


@pytest.fixture
def disk(monkeypatch):
    """While `disk["full"]`, a commit fails after its rows are written."""
    state, write = {"full": True}, store.write

    def write_and_fail(entries, database):
        write(entries, database)
        if state["full"]:
            raise OperationalError("database or disk is full")

    monkeypatch.setattr(store, "write", write_and_fail)
    return state


def test_a_stroke_that_breaks_the_recogniser_is_saved_and_the_user_told(tab, poisoned):
    (ack,) = tab.draw(POISON)
    notice = tab.receive()
    assert (notice["code"], notice["id"]) == ("recogniser", None)
    assert StoredEvent.objects.get(key=ack["id"], failed=True).decode().points == POISON


def test_recognition_goes_on_after_such_a_stroke(tabs, client, config, tab, poisoned):
    acks = tab.draw(TWO_NODES[0], POISON)
    tab.receive()
    acks += tab.draw(*TWO_NODES[1:])
    assert (len(of_kind("node", *acks)), len(of_kind("edge", *acks))) == (2, 1)
    assert interpretation(tabs.open(client, config).opening) == interpretation(*acks)


def test_such_a_stroke_can_be_erased(tab, poisoned):
    (ack,) = tab.draw(POISON)
    tab.receive()
    (gone,) = of_kind("gone", tab.submit(event("erase", strokes=[ack["id"]])))
    assert gone["strokes"] == [ack["id"]]


def test_such_a_stroke_can_be_undone(tab, poisoned):
    (ack,) = tab.draw(POISON)
    tab.receive()
    assert tab.submit(event("undo", targets=[ack["id"]]))["type"] == "ack"


def test_a_reading_that_could_not_be_read_back_is_not_stored(tab, monkeypatch):
    monkeypatch.setattr(Board, "apply", lambda *args: Patch([Node("n", "A", float("nan"), 0, 1, 1)], []))
    assert tab.draw(circle(100, 100))[0]["put"] == []
    assert StoredEvent.objects.get().failed


def test_a_board_that_cannot_be_replayed_still_opens_and_saves_ink(tabs, client, config, tab, monkeypatch):
    acks = tab.draw(*TWO_NODES)
    tab.close()
    monkeypatch.setattr(Board, "restore", fail)
    again = tabs.open(client, config)
    assert interpretation(again.opening) == interpretation(*acks)
    assert again.draw(circle(250, 500))[0]["seq"] == 4


def test_an_edit_that_breaks_the_recogniser_is_refused(tab, monkeypatch):
    tab.draw(*TWO_NODES)
    monkeypatch.setattr(Board, "apply", fail)
    edit = event("kind", directed=True)
    error = tab.submit(edit)
    assert (error["code"], error["id"]) == ("recogniser", edit["id"])
    assert StoredEvent.objects.count() == 3


def test_an_entry_that_breaks_the_recogniser_gets_an_error(tab, monkeypatch):
    monkeypatch.setattr(entry, "read_entry", fail)
    assert tab.ask({"type": "read", "n": 1, "strokes": [POISON]})["code"] == "recogniser"


def test_a_failed_commit_is_not_acknowledged_and_leaves_no_trace(tab, disk):
    drawn = stroke(circle(100, 100))
    error = tab.submit(drawn)
    assert (error["code"], error["id"], error["retry"]) == ("storage", drawn["id"], True)
    assert not StoredEvent.objects.exists()
    disk["full"] = False
    ack = tab.submit(drawn)
    assert (ack["seq"], len(of_kind("node", ack))) == (1, 1)


def test_later_events_wait_for_one_that_must_be_resent(tab, disk):
    drawn = stroke(circle(100, 100))
    undo = event("undo", targets=[drawn["id"]])
    tab.submit(drawn)
    disk["full"] = False
    assert tab.submit(undo)["retry"]
    assert [tab.submit(drawn)["seq"], tab.submit(undo)["seq"]] == [1, 2]


def test_later_events_do_not_wait_for_one_that_was_stored_after_all(tab, monkeypatch):
    commit = writer.commit
    with monkeypatch.context() as patch:
        patch.setattr(
            writer,
            "commit",
            lambda entries, database: [OperationalError("connection lost") for _ in commit(entries, database)],
        )
        assert tab.submit(stroke(TWO_NODES[0]))["retry"]
    update, ack = tab.submit(stroke(TWO_NODES[1])), tab.receive()
    assert [(each["type"], each["seq"]) for each in (update, ack)] == [("event", 1), ("ack", 2)]


@pytest.fixture
def power_cut(tab, monkeypatch):
    """Leaves the edge of TWO_NODES stored, but not its reading. Gives that stroke."""
    drawn, write = stroke(TWO_NODES[2]), store.write
    tab.draw(*TWO_NODES[:2])

    def write_only_ink(entries, database):
        if any(entry.change for entry in entries):
            raise OperationalError("disk I/O error")
        write(entries, database)

    with monkeypatch.context() as patch:
        patch.setattr(Remote, "has_time_to_spare", lambda remote: True)
        patch.setattr(store, "write", write_only_ink)
        assert tab.submit(drawn)["retry"]
    assert (StoredEvent.objects.count(), Sketch.objects.get().seq) == (3, 2)
    return drawn


def test_a_stroke_that_was_stored_ahead_of_its_reading_is_read_on_opening(tabs, client, config, tab, power_cut):
    tab.close()
    state = tabs.open(client, config).opening
    assert state["events"][-1] == power_cut
    assert len(of_kind("edge", state)) == 1


def test_such_a_stroke_is_stored_once_when_it_is_resent(tab, power_cut):
    update, ack = tab.submit(power_cut), tab.receive()
    assert (len(of_kind("edge", update)), ack["id"], ack["seq"]) == (1, power_cut["id"], 3)
    assert tab.draw(circle(250, 500))[0]["seq"] == 4


def test_a_note_is_stored_while_the_recogniser_fails(tab, monkeypatch):
    monkeypatch.setattr(Board, "apply", fail)
    assert tab.submit(event("note", points=POISON, pen={"colour": "#000000", "width": 2}))["type"] == "ack"


def test_a_database_that_is_down_closes_the_socket_for_a_retry(tabs, client, config, monkeypatch):
    def down(*args):
        raise OperationalError

    monkeypatch.setattr(store, "changes_since", down)
    tab = tabs.connect(client, config)
    assert tab.receive()["retry"]
    assert tab.receive() == {"type": "close", "code": 4503}
