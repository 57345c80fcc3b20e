import io
import zipfile

import pytest
from django.test import Client

from recognition.ink.files import read_upload
from sketchsite.accounts.browser import COOKIE
from sketchsite.symbols import limits
from sketchsite.symbols.models import Canvas, DescriptionFile, Example, Vocabulary
from tests.symbols import CROSS, HOUSES, RING, VEE, jsonl, moved

BROKEN = HOUSES.read_bytes().replace(b'type="Rectangle"', b'type="Rectangel"')


def labels():
    return list(Example.objects.order_by("id").values_list("label", flat=True))


def address(ending=""):
    return Vocabulary.objects.get().get_absolute_url() + ending


def test_names_that_look_the_same_are_one_class(teach):
    teach("café sign", RING)
    assert teach(" cafe\u0301  sign ", CROSS).json()["count"] == 2


def test_teaching_the_same_sketch_twice_keeps_it_once(teach):
    assert [teach("ring", RING).json()["count"] for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(
    ("label", "strokes", "cause"),
    [
        (" ", RING, "needs a name"),
        ("a\0b", RING, "needs a name"),
        ("x" * 81, RING, "needs a name"),
        ("ring", [], "no ink"),
        ("ring", [[[0, 0], [1, 1, 1]]], "same number of values"),
        ("ring", [[[0, "1"]]], "Expected `float`"),
        ("ring", [[[0, 0]]] * 401, "at most 400 strokes"),
    ],
)
def test_a_bad_lesson_is_explained_and_stores_nothing(teach, label, strokes, cause):
    response = teach(label, strokes)
    assert response.status_code in (400, 422)
    assert cause in response.json()["message"]
    assert not Vocabulary.objects.exists()


@pytest.mark.parametrize(("limit", "room"), [("MAX_CLASSES", 1), ("MAX_EXAMPLES", 1), ("MAX_VOCABULARY_BYTES", 900)])
def test_a_full_vocabulary_refuses_more(teach, monkeypatch, limit, room):
    monkeypatch.setattr(limits, limit, room)
    teach("ring", RING)
    assert "at most" in teach("cross", CROSS).json()["message"]
    assert labels() == ["ring"]


def test_the_number_of_vocabularies_is_limited(upload, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VOCABULARIES", 1)
    assert [upload({}).status_code for _ in range(2)] == [200, 422]


def test_an_export_gives_back_every_value(teach, client):
    strokes = [[[1.5, 2, 1000, 0.25, 10, -20], [30, 40.25, 1008, 0.5, 11, -21]]]
    teach("tick", strokes)
    (sample,) = read_upload("marks.jsonl", client.get(address("export/")).content)
    assert (sample.label, [stroke.tolist() for stroke in sample.strokes]) == ("tick", strokes)


def test_a_class_or_one_sketch_can_be_exported(upload, client):
    upload({"marks.jsonl": jsonl(("a/b & c", RING), ("a/b & c", VEE), ("cross", CROSS))})
    queries = [{}, {"label": "a/b & c"}, {"sketch": Example.objects.first().id}]
    assert [client.get(address("export/"), query).content.count(b"\n") for query in queries] == [3, 2, 1]


def test_a_sketch_or_a_class_can_be_deleted(upload, client):
    upload({"marks.jsonl": jsonl(("ring", RING), ("ring", moved(RING, 5)), ("cross", CROSS))})
    client.post(address("forget/"), {"label": "ring", "sketch": Example.objects.filter(label="ring").first().id})
    assert labels() == ["ring", "cross"]
    assert "cross" in client.post(address("forget/"), {"label": "ring"}, follow=True).text
    assert labels() == ["cross"]


def test_deleting_a_vocabulary_deletes_its_canvas(teach, canvas, client):
    teach("ring", RING)
    canvas(Vocabulary.objects.get().slug).draw(*RING)
    delete = address("delete/")
    assert [client.post(delete).status_code for _ in range(2)] == [302, 302]
    assert not Example.objects.exists()
    assert not Canvas.objects.exists()


def test_a_broken_file_is_named_and_does_not_stop_the_others(upload):
    page = upload({"bad.jsonl": b"{oops\n", "good.jsonl": jsonl(("ring", RING), (None, VEE))}).text
    assert "bad.jsonl, line 1" in page
    assert "good.jsonl: 1 left out for lack of a label" in page
    assert labels() == ["ring"]


def test_folders_in_an_archive_give_labels(upload):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("ring/1.jsonl", jsonl((None, RING)).replace(b'"label": null, ', b""))
    upload({"marks.zip": data.getvalue()})
    assert labels() == ["ring"]


def test_ink_with_no_labels_makes_no_vocabulary(upload):
    assert "No labelled sketch" in upload({"ink.jsonl": jsonl((None, RING))}).text
    assert not Vocabulary.objects.exists()


def test_a_mistake_in_descriptions_is_reported_by_file_and_line(upload):
    assert "town.xml, line 34" in upload({"town.xml": BROKEN}, "described").text
    assert not Vocabulary.objects.exists()


def test_a_mistake_leaves_the_old_descriptions(upload, client):
    upload({"houses.xml": HOUSES.read_bytes()}, "described")
    assert upload({"town.xml": BROKEN}, to=address()).status_code == 422
    assert client.get(address(f"files/{DescriptionFile.objects.get().id}/")).content == HOUSES.read_bytes()


def test_other_browsers_can_neither_see_nor_change_a_vocabulary(teach):
    teach("ring", RING)
    other = Client()
    assert teach("cross", CROSS, by=other).status_code == 422
    assert other.get(f"/symbols/{Vocabulary.objects.get().slug}/").status_code == 403
    assert [other.get(address(ending)).status_code for ending in ("", "export/")] == [404, 404]
    for ending in ("", "rename/", "forget/", "delete/"):
        other.post(address(ending), {"label": "ring", "title": "Taken"})
    assert (labels(), Vocabulary.objects.get().title) == (["ring"], "Marks")


def test_vocabularies_follow_the_recovery_link_both_ways(teach, client):
    teach("ring", RING)
    other = Client()
    other.post("/vocabularies/", {"title": "Signs"})
    other.post(f"/recover/{client.cookies[COOKIE].value}/")
    for browser in (client, other):
        assert [each.title for each in browser.get("/vocabularies/").context["vocabularies"]] == ["Marks", "Signs"]


def test_names_stay_text(teach, client):
    name = "</script><img src=x>"
    teach(name, RING)
    client.post(address("rename/"), {"title": name})
    pages = [client.get(path) for path in ("/vocabularies/", address(), f"/symbols/{Vocabulary.objects.get().slug}/")]
    for page in [*pages, client.get(address(), {"label": name})]:
        assert "&lt;img src=x&gt;" in page.text
        assert "<img src=x>" not in page.text


def test_a_double_tap_on_teach_makes_one_vocabulary(client, db):
    lesson = {"label": "tick", "strokes": [[[0, 0], [5, 9], [20, -9]]], "title": "Marks"}
    client.get("/symbols/")
    first, second = (client.post("/vocabularies/teach/", lesson, "application/json").json() for _ in range(2))
    assert first == second
    assert Vocabulary.objects.get().examples.count() == 1
