import numpy as np
import pytest
from django.test import Client

from recognition.handwriting.entry import Entry
from recognition.handwriting.reader import Reader
from sketchsite.accounts.models import Owner
from sketchsite.boards import trainer
from sketchsite.boards.models import handwriting_of
from tests.client import SEVEN, TWO_NODES, event, of_kind


def post(client, action, body):
    return client.post(f"/handwriting/{action}/", body, content_type="application/json")


def saved(client):
    config = client.get("/handwriting/").context["config"]
    return [sample["label"] for sample in config["samples"]], config["corrections"]


@pytest.fixture
def taught(monkeypatch):
    """Gives the labels of the personal samples with which a tab's ink is read now."""
    used = []

    def spy(reader, ink):
        used.append([sample.label for sample in reader.personal])
        return Entry("", False, [])

    monkeypatch.setattr("recognition.handwriting.entry.read_entry", spy)

    def labels(tab):
        tab.ask({"type": "read", "n": 1, "strokes": [SEVEN]})
        return used[-1]

    return labels


@pytest.fixture
def edge(tab):
    return of_kind("edge", *tab.draw(*TWO_NODES, SEVEN))[0]


@pytest.fixture
def runners_up():
    """The next likeliest readings of the seven."""
    return [label for label, _ in Reader().read([np.array(SEVEN)], "number").candidates[1:3]]


@pytest.fixture
def correction(tab, edge, runners_up):
    fix = event("text", item=edge["id"], text=runners_up[0])
    assert tab.submit(fix)["type"] == "ack"
    return fix


def test_a_sample_reaches_its_owners_open_board_and_no_one_elses(tabs, client, tab, taught):
    stranger = Client()
    theirs = tabs.open(stranger, stranger.get("/").context["config"])
    assert taught(tab) == []
    post(client, "add", {"label": "1", "strokes": [SEVEN]})
    assert (taught(tab), taught(theirs)) == (["1"], [])


def test_strokes_on_the_board_are_read_with_the_samples(client, tab, monkeypatch):
    read, used = Reader.transcribe, set()
    monkeypatch.setattr(
        Reader, "transcribe", lambda reader, *args: used.add(len(reader.personal)) or read(reader, *args)
    )
    tab.draw(*TWO_NODES)
    post(client, "add", {"label": "1", "strokes": [SEVEN]})
    used.clear()
    tab.draw(SEVEN)
    assert used == {1}


@pytest.mark.parametrize(
    ("what", "samples", "corrections"),
    [("last", ["1"], 1), ("samples", [], 1), ("corrections", ["1", "2"], 0), ("all", [], 0)],
)
def test_clearing_deletes_what_is_named(client, tab, correction, taught, what, samples, corrections):
    for label in "12":
        post(client, "add", {"label": label, "strokes": [SEVEN]})
    assert len(taught(tab)) == 3
    assert post(client, "clear", {"what": what}).json()["corrections"] == corrections
    assert saved(client) == (samples, corrections)
    assert len(taught(tab)) == len(samples) + corrections


def test_clearing_leaves_other_people_alone(client, correction):
    stranger = Client()
    for browser in (client, stranger):
        post(browser, "add", {"label": "1", "strokes": [SEVEN]})
    post(stranger, "clear", {"what": "all"})
    assert saved(client) == (["1"], 1)


@pytest.mark.parametrize(
    "body",
    [
        {"label": "12", "strokes": [SEVEN]},
        {"label": "1", "strokes": []},
        {"label": "1", "strokes": [[[None, 0]]]},
        {"label": "1", "strokes": [[[1e12, 0]]]},
        {"label": "1", "strokes": [[[0, 0]] * 5001]},
        "not JSON",
    ],
)
def test_a_bad_sample_is_refused(client, db, body):
    assert post(client, "add", body).status_code == 400
    assert saved(client) == ([], 0)


def test_samples_are_limited(client, db, monkeypatch):
    monkeypatch.setattr(trainer, "MAX_SAMPLES", 1)
    assert [post(client, "add", {"label": "7", "strokes": [SEVEN]}).status_code for _ in range(2)] == [200, 422]


def test_a_correction_teaches_the_ink_under_its_new_text(correction):
    (sample,) = handwriting_of(Owner.objects.get())
    assert (sample.label, sample.strokes[0].tolist()) == (correction["text"], SEVEN)


def test_changing_a_weight_to_another_number_teaches_nothing(tab, edge, taught):
    assert tab.submit(event("text", item=edge["id"], text="250"))["type"] == "ack"
    assert taught(tab) == []


def test_undo_drops_a_correction_and_redo_brings_it_back(tab, correction, taught):
    tab.submit(event("undo", targets=[correction["id"]]))
    assert taught(tab) == []
    tab.submit(event("redo", targets=[correction["id"]]))
    assert taught(tab) == [correction["text"]]


def test_the_later_of_two_corrections_counts(tab, edge, correction, taught):
    tab.submit(event("text", item=edge["id"], text="7"))
    assert taught(tab) == ["7"]


def test_deleting_a_board_drops_its_corrections(tabs, client, config, correction, taught):
    other = tabs.open(client, client.get("/").context["config"])
    assert taught(other) == [correction["text"]]
    client.post(config["urls"]["board"] + "delete/")
    assert taught(other) == []
