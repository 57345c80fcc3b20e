import pytest
from django.test import Client

from recognition.models import Sketch, StoredItem
from sketchsite.studies.models import Drawing, Participant, Trial
from sketchsite.studies.taking import sockets
from tests.client import TWO_NODES, circle, event, line, of_kind, stroke
from tests.sketchsite.studies.people import PEN_STROKE, Person, make_study


def test_nothing_is_stored_before_consent(study):
    person = Person(study.link())
    assert "tick the box" in person.consent(agreed="").text
    assert person.client.get(person.page).status_code == 404
    assert not Participant.objects.exists()


def test_consenting_twice_enrols_once(study):
    person = Person(study.link())
    assert person.consent().url == person.consent().url == person.page
    assert (Participant.objects.count(), Trial.objects.count()) == (1, 3)
    assert person.secret not in str(list(Participant.objects.values()))


def test_a_consent_text_that_changed_while_it_was_read_is_shown_again(study):
    person = Person(study.link())
    study.set_consent("We publish your ink.")
    assert "We publish your ink." in person.consent().text
    assert person.row is None


def test_a_participant_keeps_the_version_that_they_agreed_to(study):
    person = Person(study.link()).start()
    study.set_consent("We publish your ink.")
    assert (person.row.consent.version, study.consent().version) == (1, 2)


@pytest.mark.parametrize("settings", [{"state": "draft"}, {"state": "closed"}, {"entry": "single"}, {"labels": ()}])
def test_the_shared_link_lets_nobody_into_a_study_that_is_not_open_to_it(db, client, settings):
    assert client.get(make_study(**settings).link()).status_code == 403


def test_a_single_use_link_lets_one_person_in_and_leads_them_back(study):
    link = study.invitations.create().link()
    first, second = Person(link), Person(link)
    assert [person.consent().status_code for person in (first, first, second)] == [302, 302, 403]
    assert first.page in first.client.get(link).text
    assert first.page not in second.client.get(link).text


def test_texts_stay_text(db):
    study = make_study(["<b>x</b>"])
    study.set_consent("<script>1</script>")
    assert "<script>1" not in Client().get(study.link()).text
    person = Person(study.link()).start()
    assert "<b>x" not in person.client.get(person.page).text


def test_a_trial_keeps_every_raw_value_the_device_and_what_was_undone(person):
    tab = person.socket()
    slip, _ = tab.draw([[1, 2]], PEN_STROKE)
    tab.submit(event("undo", targets=[slip["id"]]))
    person.step("next")
    drawing = Drawing.objects.get()
    assert [points.tolist() for points in drawing.strokes()] == [PEN_STROKE]
    assert (drawing.label, drawing.pointer, drawing.screen) == ("circle", "pen", "1180x820@2")
    assert (drawing.sampling_rate, drawing.extra["undone"], drawing.features) == (200, [[[1, 2]]], None)


def test_a_reload_resumes_at_the_same_trial_with_its_ink(person):
    person.answer().socket().draw(PEN_STROKE)
    assert person.config["position"] == 2
    assert [each["points"] for each in person.socket().opening["events"]] == [PEN_STROKE]
    assert person.page in person.client.get(person.link).text


def test_a_repeated_step_counts_once(person):
    person.answer()
    assert person.step("next", position=1).status_code == 200
    assert (person.row.position, Drawing.objects.count()) == (2, 1)


def test_a_cleared_canvas_cannot_be_handed_in(person):
    tab = person.socket()
    tab.submit(event("erase", strokes=[tab.draw(PEN_STROKE)[0]["id"]]))
    assert person.step("next").status_code == 422
    assert person.row.position == 1


def test_going_back_keeps_an_unchanged_sketch_and_replaces_a_changed_one(person):
    person.answer()
    Drawing.objects.update(status="accepted")
    person.step("back")
    person.step("next")
    assert Drawing.objects.get().status == "accepted"
    person.step("back")
    person.answer([[5, 5]])
    assert [(len(row.strokes()), row.status) for row in Drawing.objects.all()] == [(2, "pending")]


def test_skipping_a_finished_trial_takes_its_sketch_back(person):
    person.answer().step("back")
    person.step("skip")
    assert (Drawing.objects.count(), person.row.trials.get(position=1).state) == (0, "skipped")


def test_the_same_ink_in_two_repetitions_is_two_sketches(tabs):
    Person(make_study(["dot"], repetitions=2).link(), tabs).start().answer().answer()
    assert Drawing.objects.count() == 2


def test_the_last_trial_ends_with_a_code_and_no_more_ink(person, tabs):
    person.step("skip")
    person.step("skip")
    config = person.config
    person.answer()
    assert len(person.row.completion_code) == 8
    assert person.row.completion_code in person.client.get(person.page).text
    assert tabs.connect(person.client, config).receive()["code"] == "forbidden"


def test_closing_the_study_stops_the_ink_at_once(person, study):
    tab = person.socket()
    study.state = "closed"
    study.save()
    assert tab.submit(stroke(PEN_STROKE))["code"] == "forbidden"
    assert person.step("skip").status_code == 403
    assert "withdraw" in person.client.get(person.page).text
    assert not Sketch.objects.exists()


def test_a_later_trial_takes_ink_before_the_steps_to_it_arrive(person, tabs):
    tabs.open(person.client, {"socket": f"/ws/take/{person.secret}/2/"}).draw(PEN_STROKE)
    person.step("skip")
    person.step("next")
    assert Drawing.objects.get().label == "square"


def test_a_trial_is_full_at_its_limit(person, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_EVENTS", 2)
    tab = person.socket()
    tab.draw(PEN_STROKE, PEN_STROKE)
    assert tab.submit(stroke(PEN_STROKE))["code"] == "full"
    assert person.step("next").status_code == 200


def test_handing_the_device_over_forgets_the_link(person):
    person.client.post(f"{person.page}leave/")
    assert person.page not in person.client.get(person.link).text


@pytest.mark.parametrize(("feedback", "said"), [(True, ["read as: circle"]), (False, [])])
def test_symbols_are_read_only_with_live_feedback(tabs, feedback, said):
    person = Person(make_study(feedback=feedback, recogniser="shapes").link(), tabs).start()
    acks = person.socket().draw(circle(100, 100))
    assert [item["value"].lower() for item in of_kind("answer", *acks)] == said


@pytest.mark.parametrize("feedback", [True, False])
def test_a_graph_trial_stores_its_interpretation_and_shows_it_only_with_feedback(tabs, feedback):
    study = make_study(feedback=feedback)
    study.prompts.update(graph="A - B")
    person = Person(study.link(), tabs).start()
    assert len(of_kind("node", *person.socket().draw(*TWO_NODES))) == (2 if feedback else 0)
    person.step("next")
    kinds = list(StoredItem.objects.filter(sketch=Drawing.objects.get(is_graph=True).sketch).values_list("kind"))
    assert (kinds.count(("node",)), kinds.count(("edge",))) == (2, 1)


def test_ink_erased_from_a_live_graph_counts_as_undone(tabs):
    study = make_study(feedback=True)
    study.prompts.update(graph="A - B")
    person = Person(study.link(), tabs).start()
    tab = person.socket()
    first, *_ = tab.draw(circle(100, 200), circle(400, 200), line((140, 200), (360, 200)))
    tab.submit(event("erase", strokes=[first["id"]]))
    person.step("next")
    drawing = Drawing.objects.get()
    assert (len(drawing.strokes()), len(drawing.extra["undone"])) == (1, 2)


def test_a_preview_works_on_a_draft_and_adds_nothing(tabs, study, researcher):
    study.state = "draft"
    study.save()
    person = Person(f"/study/{study.id}/preview/", tabs, researcher).start().answer()
    assert person.config["position"] == 2
    assert (study.participants.count(), Drawing.objects.count()) == (0, 0)
