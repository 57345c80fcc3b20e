import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.client import TWO_NODES, line, of_kind
from tests.shared import SHARED, needs_shared

TWO_SKETCHES = "\n".join(
    json.dumps({"label": name, "strokes": TWO_NODES[:size]}) for name, size in [("a", 1), ("b", 3)]
)


def upload(client, name, content, **form):
    data = content.encode() if isinstance(content, str) else content
    return client.post("/open/", {"file": SimpleUploadedFile(name, data), **form})


def test_pasted_text_becomes_a_graph_on_the_board(client, tab):
    (event,) = client.post("/open/", {"text": "A -> B 2.5"}).json()["events"]
    ack = tab.submit(event)
    assert sorted(node["label"] for node in of_kind("node", ack)) == ["A", "B"]
    assert [(edge["directed"], edge["weight"]) for edge in of_kind("edge", ack)] == [(True, 2.5)]


def test_ink_is_recognised_and_a_strike_in_it_deletes_nothing(client, tab):
    ink = json.dumps({"strokes": [*TWO_NODES, line((250, 150), (250, 250))]})
    acks = [tab.submit(event) for event in upload(client, "graph.json", ink).json()["events"]]
    assert (len(of_kind("node", *acks)), len(of_kind("edge", *acks)), of_kind("gone", *acks)) == (2, 1, [])


def test_each_reading_is_offered_with_its_first_edges(client):
    choices = client.post("/open/", {"text": "0-1-4\n1-2-8\n2-3-5"}).json()["choices"]
    assert [choice["first"] for choice in choices] == [
        "0 – 1 (4), 1 – 2 (8), 2 – 3 (5)",
        "0 – 1, 1 – 4, 1 – 2, 2 – 8, …",
    ]


def test_a_file_of_several_sketches_asks_which(client):
    offer = upload(client, "two.jsonl", TWO_SKETCHES).json()
    assert [(choice["title"], len(choice["strokes"])) for choice in offer["choices"]] == [("a", 1), ("b", 3)]
    assert len(upload(client, "two.jsonl", TWO_SKETCHES, choice="2").json()["events"]) == 3


@pytest.mark.parametrize("choice", ["0", "3", "x"])
def test_a_choice_that_is_not_in_the_file_is_refused(client, choice):
    response = upload(client, "two.jsonl", TWO_SKETCHES, choice=choice)
    assert (response.status_code, response.json()["message"]) == (422, "two.jsonl: choose a number from 1 to 2.")


def test_a_broken_line_is_named_and_the_rest_opens(client):
    answer = upload(client, "ink.jsonl", json.dumps({"strokes": TWO_NODES}) + "\n{broken").json()
    assert len(answer["events"]) == 3
    assert "ink.jsonl, line 2" in answer["notes"][0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "A,B,heavy", "a.csv, line 1: the weight 'heavy' is not a number"),
        ("a.xml", "<ink><trace>", "a.xml, line 1: the XML is not well formed"),
        ("a.png", b"\x89PNG\r\n", "a.png: a picture or a PDF cannot be opened"),
        ("a.txt", b"\x81 B", "a.txt: this is not text"),
        ("a.txt", " ", "a.txt is empty"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(client, name, content, message):
    response = upload(client, name, content)
    assert response.status_code == 422
    assert response.json()["message"].startswith(message)


@needs_shared
def test_every_real_ink_file_opens_within_a_screen(client):
    for path in sorted((SHARED / "files").glob("*.*")):
        answer = upload(client, path.name, path.read_bytes(), choice="1").json()
        if path.name == "sketchml-no-ink.xml":
            assert "no ink" in answer["message"]
        else:
            assert all(0 < x <= 950 and 0 < y <= 690 for event in answer["events"] for x, y, *_ in event["points"])


def test_notes_open_a_page_at_a_time_or_offer_their_ink(client):
    pen, highlight = (f'<stroke tool="{tool}" width="1">1 2 30 40</stroke>' for tool in ("pen", "highlighter"))
    pages = "".join(f"<page><layer>{page}</layer></page>" for page in (pen, "", pen + highlight))
    notes = gzip.compress(f"<xournal>{pages}</xournal>".encode())
    assert [choice["title"] for choice in upload(client, "week.xopp", notes).json()["choices"]] == ["Page 1", "Page 3"]
    answer = upload(client, "week.xopp", notes, choice="3", group="a" * 20).json()
    assert (answer["pages"], [event["id"][-3:] for event in answer["events"]]) == (3, ["a_0", "a_1"])
