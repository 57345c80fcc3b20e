import pytest

from recognition.live import ahead
from recognition.models import StoredEvent, StoredItem
from sketchsite.boards.sockets import OwnerAccess, OwnerConsumer
from tests.client import circle, event, interpretation, of_kind


@pytest.fixture
def use(monkeypatch, tabs, client, config):
    """Opens a board's socket with another recogniser. The symbol one answers with each stroke's number of points."""
    authorise = OwnerConsumer.authorise

    def open_tab(recogniser, read=lambda ink: [len(stroke) for stroke in ink]):
        def choose(consumer):
            access = authorise(consumer)
            access.recogniser = recogniser
            return access

        monkeypatch.setattr(OwnerConsumer, "authorise", choose)
        monkeypatch.setattr(OwnerAccess, "knowledge", lambda access: lambda: read)
        monkeypatch.setattr(OwnerAccess, "knowledge_version", lambda access: read)
        return tabs.open(client, config)

    return open_tab


def test_without_a_recogniser_ink_is_stored_and_not_read(use, config):
    (ack,) = use("none").draw(circle(100, 100))
    assert ack["put"] == []
    assert StoredEvent.objects.visible_ink(config["id"]).strokes[ack["id"]].tolist() == circle(100, 100)


def test_the_answer_follows_drawing_erasing_undo_and_redo(use):
    tab = use("symbol")
    acks = tab.draw([[0, 0]], [[0, 0], [1, 1]])
    erase = event("erase", strokes=[acks[0]["id"]])
    acks += [tab.submit(erase), *(tab.submit(event(kind, targets=[erase["id"]])) for kind in ("undo", "redo"))]
    assert [of_kind("answer", ack)[0]["value"] for ack in acks] == [[1], [1, 2], [2], [1, 2], [2]]
    assert [len(of_kind("gone", *acks[:end])) for end in (3, 4, 5)] == [1, 0, 1]


def test_without_ink_there_is_no_answer(use, config):
    tab = use("symbol")
    (ack,) = tab.draw([[0, 0]])
    assert interpretation(ack, tab.submit(event("undo", targets=[ack["id"]]))) == {}
    assert StoredItem.objects.answer(config["id"]) is None


def test_a_reopened_symbol_has_its_answer_and_goes_on(use, config):
    tab = use("symbol")
    tab.draw([[0, 0]])
    tab.close()
    tab = use("symbol")
    assert of_kind("answer", tab.opening)[0]["value"] == [1]
    tab.draw([[0, 0], [1, 1]])
    assert StoredItem.objects.answer(config["id"]).value == [1, 2]
    assert StoredItem.objects.interpretation(config["id"]) == []


def test_a_long_stroke_gets_guesses_that_are_not_stored(use, config, monkeypatch):
    monkeypatch.setattr(ahead, "GUESS_SECONDS", 0.001)
    tab = use("symbol")
    tab.draw([[0, 0]])
    guesses = [tab.ask({"type": "points", "stroke": "long", "points": [[x, 0], [x, 1]]}) for x in (0, 1)]
    assert guesses == [{"type": "guess", "stroke": "long", "value": value} for value in ([1, 2], [1, 4])]
    assert StoredItem.objects.answer(config["id"]).value == [1]


def test_a_symbol_recogniser_that_raises_loses_no_stroke_and_leaves_no_old_answer(use, config):
    tab = use("symbol", read=lambda ink: 1 / (2 - len(ink)))
    assert interpretation(*tab.draw([[0, 0]], [[1, 1]])) == {}
    assert tab.receive()["code"] == "recogniser"
    assert len(StoredEvent.objects.visible_ink(config["id"]).strokes) == 2


def test_graph_edits_are_refused(use):
    assert use("none").submit(event("kind", directed=True))["code"] == "refused"
