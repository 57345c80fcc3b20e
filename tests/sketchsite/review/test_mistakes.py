"""Slips that would change labels unseen, and what follows a study's renaming or its last withdrawal."""

import pytest
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME

from sketchsite.review.learning.worker import work
from sketchsite.review.verdicts.deciding import decide
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from sketchsite.studies.taking.withdrawal import withdraw
from tests.client import circle
from tests.sketchsite.review.shapes import page_of, state, url

GALLERY = "/admin/studies/drawing/"


@pytest.fixture
def judge(reviewer, study, drawing):
    """Gives a verdict in the queue, on the sketch's page or in the gallery, and returns what is shown."""

    def judge(where, verdict, label):
        path, form = {
            "queue": (url("queue_decide", study), {"drawing": drawing.id}),
            "page": (f"{GALLERY}{drawing.id}/change/", {}),
            "gallery": (GALLERY, {"action": verdict, "new_label": label, ACTION_CHECKBOX_NAME: drawing.id}),
        }[where]
        return reviewer.post(path, form | {"verdict": verdict, "label": label}, follow=True).text

    return judge


@pytest.mark.parametrize(("where", "label"), [("queue", "loop"), ("page", "loop"), ("gallery", "")])
def test_accept_does_not_ignore_a_typed_label(judge, drawing, where, label):
    judge(where, "accept", "loop")
    assert state(drawing) == ("relabelled" if label else "pending", "ring", label)


@pytest.mark.parametrize("where", ["queue", "page", "gallery"])
def test_a_label_that_looks_like_a_class_makes_no_new_one(judge, study, drawing, where):
    assert "There is a class" in judge(where, "relabel", "Cross")
    assert state(drawing) == ("pending", "ring", "")
    study.prompts.create(label="Cross")
    judge(where, "relabel", "Cross")
    assert state(drawing) == ("relabelled", "ring", "Cross")


@pytest.mark.parametrize(("action", "label"), [("accept", ""), ("relabel", "loop")])
def test_an_action_on_all_brings_back_rejected_sketches_only_when_they_are_asked_for(
    reviewer, study, drawing, action, label
):
    decide(study.drawings.filter(id=drawing.id), "reject", "", None)
    form = {"action": action, "new_label": label, "select_across": "1", "index": 0, ACTION_CHECKBOX_NAME: drawing.id}
    reviewer.post(f"{GALLERY}?study={study.id}", form)
    assert (state(drawing)[0], study.drawings.filter(status="pending").count()) == ("rejected", 0)
    reviewer.post(f"{GALLERY}?study={study.id}&status=rejected", form)
    assert state(drawing)[0] != "rejected"


def test_a_recogniser_follows_its_studys_title_until_it_has_its_own(study, train):
    recogniser = train().version.recogniser
    for title, shown in [("Signs", "Signs"), ("Doodles", "Chosen")]:
        study.title = title
        study.save(update_fields=["title"])
        recogniser.refresh_from_db()
        assert recogniser.title == shown
        recogniser.title = "Chosen"
        recogniser.save()


def test_withdrawing_everyone_leaves_no_failed_training(study, train):
    train().version.activate()
    for participant in study.participants.all():
        withdraw(participant)
    work()
    assert set(study.jobs.values_list("state", flat=True)) == {"done", "stopped"}


def test_an_open_symbols_page_is_told_of_a_withdrawal_and_goes_on_working(tabs, owner, study, train):
    train().version.activate()
    config = owner.get("/symbols/trained-marks/").context["config"]
    tab = tabs.open(owner, config)
    tab.send({"type": "edition", "key": config["edition"]})
    assert "picture" in str(tab.draw(circle(100, 100)))
    withdraw(study.participants.first())
    assert tab.receive() == {"type": "edition", "key": ""}
    config = owner.get("/symbols/trained-marks/").context["config"]
    tab = tabs.open(owner, config)
    assert "picture" not in str([config["groups"], tab.opening, tab.draw(circle(300, 100))])


def test_verdicts_survive_an_export_into_another_study_unless_the_file_was_relabelled(study, reviewer):
    for drawing, verdict in zip(study.drawings.order_by("id"), ["accept", "reject", "accept"], strict=False):
        reviewer.post(page_of(drawing), {"verdict": verdict})
    exported = list(Export(study, "jsonl", rejected=True).samples())[:4]
    exported[2].label = "changed elsewhere"
    import_samples(other := Study.objects.create(slug="other", title="Other"), exported)
    assert [each.status for each in other.drawings.order_by("id")] == ["accepted", "rejected", "pending", "pending"]
