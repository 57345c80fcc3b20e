import pytest
from django.test import Client

from recognition.coa.recognizer import CoaRecognizer
from recognition.models import StoredItem
from recognition.trained.models import Recogniser
from sketchsite.accounts.models import Owner
from sketchsite.symbols import answers, canvases, learning
from sketchsite.symbols.models import Canvas, Vocabulary
from tests.client import event, interpretation, line
from tests.symbols import CROSS, HOUSE, HOUSES, INFANTRY, RING, ROOF_ADRIFT, VEE, WALLS, jsonl, model_of, moved


def read(tab, strokes):
    """The answer for these strokes, which are then cleared away."""
    answer = interpretation(*tab.draw(*strokes))["answer"]
    tab.submit(event("erase", strokes=answer["strokes"]))
    return answer["value"]


def best(answer):
    return [None if symbol["unknown"] else symbol["candidates"][0]["label"] for symbol in answer["symbols"]]


@pytest.fixture
def recogniser(transactional_db):
    recogniser = Recogniser.objects.create(name="marks", published=True)
    recogniser.add_version(model_of("ring", "cross")).activate()
    return recogniser


def test_shapes_that_stand_apart_are_read_apart(canvas):
    assert best(read(canvas("shapes"), [*moved(RING, 400), *VEE])) == ["circle", "polyline"]


def test_widely_spaced_dashes_are_one_shape(canvas):
    dashes = [line((x, 100), (x + 60, 100)) for x in range(0, 600, 100)]
    assert best(read(canvas("shapes"), dashes)) == ["dashed_line"]


def test_several_map_symbols_each_have_a_name_a_code_and_a_rendering(canvas):
    first, second = read(canvas("coa"), [*INFANTRY, *moved(INFANTRY, 500)])["symbols"]
    assert (first["strokes"], second["strokes"]) == ([0, 1, 2], [3, 4, 5])
    assert second["candidates"][0]["name"].startswith("Infantry")
    assert second["candidates"][0]["sidc"].startswith("SFGPUCI-")
    assert min(x for part in second["candidates"][0]["lines"] for x, _ in part["points"]) == pytest.approx(600, abs=10)


def test_an_unchanged_map_symbol_is_not_read_again(canvas, monkeypatch):
    weighed, weigh = [], CoaRecognizer.weigh
    monkeypatch.setattr(CoaRecognizer, "weigh", lambda self, ink: weighed.append(len(ink.paths)) or weigh(self, ink))
    tab = canvas("coa")
    tab.draw(*INFANTRY)
    weighed.clear()
    tab.draw(*moved([WALLS], 2000))
    assert weighed == [1]


def test_uploaded_descriptions_say_which_strokes_played_which_component(upload, canvas):
    upload({"houses.xml": HOUSES.read_bytes()}, "described")
    (symbol,) = read(canvas(Vocabulary.objects.get().slug), HOUSE)["symbols"]
    assert {each["name"]: each["strokes"] for each in symbol["candidates"][0]["components"]} == {
        "walls": [0],
        "roof": [1],
    }


def test_a_near_miss_is_unknown_and_names_its_constraint(canvas):
    (symbol,) = read(canvas("houses"), ROOF_ADRIFT)["symbols"]
    house = symbol["candidates"][symbol["reading"]]
    assert symbol["unknown"]
    assert [failure["constraint"] for failure in house["failures"]] == ["Coincident"]


def test_replaced_descriptions_apply_to_an_open_canvas(upload, canvas):
    upload({"houses.xml": HOUSES.read_bytes()}, "described")
    vocabulary = Vocabulary.objects.get()
    tab = canvas(vocabulary.slug)
    assert best(read(tab, HOUSE)) == ["house"]
    upload({"huts.xml": HOUSES.read_bytes().replace(b'"house"', b'"hut"')}, to=vocabulary.get_absolute_url())
    assert best(read(tab, HOUSE)) == ["hut"]


def test_a_taught_class_is_known_at_the_next_stroke(teach, canvas):
    teach("ring", RING)
    tab = canvas(Vocabulary.objects.get().slug)
    assert best(read(tab, CROSS)) == [None]
    teach("cross", CROSS)
    answer = read(tab, moved(CROSS, 90, scale=0.7))
    assert best(answer) == ["cross"]
    assert len(answer["symbols"][0]["candidates"][0]["picture"]) == 2


def test_a_deleted_class_is_forgotten_at_the_next_stroke(teach, canvas, client):
    teach("ring", RING)
    vocabulary = Vocabulary.objects.get()
    tab = canvas(vocabulary.slug)
    assert best(read(tab, RING)) == ["ring"]
    client.post(f"{vocabulary.get_absolute_url()}forget/", {"label": "ring"})
    assert "knows nothing yet" in read(tab, RING)["message"]


def test_a_process_that_starts_later_builds_the_same_model(upload, teach):
    upload({"marks.jsonl": jsonl(("ring", RING), ("cross", CROSS))})
    learning.taught_model(Vocabulary.objects.get())
    teach("vee", VEE)
    answer = learning.taught_model(Vocabulary.objects.get()).recognize(HOUSE)
    learning._learner.cache_clear()
    assert learning.taught_model(Vocabulary.objects.get()).recognize(HOUSE) == answer
    assert len(answer.candidates) == 3


def test_another_version_answers_without_reconnecting(recogniser, canvas):
    tab = canvas("trained-marks")
    assert best(read(tab, VEE)) == [None]
    recogniser.add_version(model_of("ring", "vee")).activate()
    assert best(read(tab, VEE)) == ["vee"]
    recogniser.versions.all().delete()
    assert "no version" in read(tab, VEE)["message"]


def test_a_deleted_version_leaves_no_picture_of_its_sketches_on_a_canvas(recogniser, canvas):
    canvas("trained-marks").draw(*RING)
    assert StoredItem.objects.filter(body__contains="picture").exists()
    recogniser.delete()
    assert not StoredItem.objects.filter(body__contains="picture").exists()


def test_a_private_recogniser_answers_its_researchers_only(recogniser, client, canvas, tabs):
    config = client.get("/symbols/trained-marks/").context["config"]
    Recogniser.objects.update(published=False)
    assert client.get("/symbols/trained-marks/").status_code == 403
    assert "trained-marks" not in client.get("/symbols/").text
    assert tabs.connect(client, config).receive()["code"] == "forbidden"
    client.force_login(recogniser.researchers.create(username="researcher"))
    assert best(read(canvas("trained-marks"), RING)) == ["ring"]


def test_a_canvas_is_closed_to_other_browsers(client, tabs):
    config = client.get("/symbols/").context["config"]
    tabs.open(client, config).draw(*RING)
    assert tabs.connect(Client(), config).receive()["code"] == "forbidden"


def test_looking_stores_nothing(canvas):
    canvas("shapes")
    assert not Owner.objects.exists()
    assert not Canvas.objects.exists()


def test_each_vocabulary_keeps_its_ink(canvas):
    canvas("shapes").draw(*RING)
    assert [len(canvas(slug).opening["events"]) for slug in ("shapes", "houses")] == [1, 0]


def test_a_long_history_is_dropped_once_the_canvas_is_clear(canvas, monkeypatch):
    monkeypatch.setattr(canvases, "RESUMED_EVENTS", 1)
    (ack,) = canvas("shapes").draw(*RING)
    resumed = canvas("shapes")
    assert resumed.submit(event("erase", strokes=[ack["id"]]))["seq"] == 2
    assert canvas("shapes").draw(*RING)[0]["seq"] == 1
    assert Canvas.objects.get().sketch.seq == 1


def test_too_much_ink_is_explained(canvas, monkeypatch):
    monkeypatch.setattr(answers, "MAX_STROKES", 1)
    assert "the limit is 1" in read(canvas("shapes"), CROSS)["message"]
