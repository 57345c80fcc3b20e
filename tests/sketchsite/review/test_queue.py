import pytest

from sketchsite.review.learning.worker import work
from sketchsite.review.models import Change, Job
from tests.sketchsite.review.shapes import act, state, url


@pytest.fixture
def decide(reviewer, study, drawing):
    return lambda verdict, label="": reviewer.post(
        url("queue_decide", study), {"drawing": drawing.id, "verdict": verdict, "label": label}
    )


def test_a_mislabelled_sketch_comes_first_and_offers_the_right_label(reviewer, study):
    wrong = study.drawings.filter(label="zigzag").latest("id")
    study.drawings.filter(id=wrong.id).update(prompted_label="ring")
    work()
    first = reviewer.get(url("queue_next", study)).json()
    assert first["drawing"] == wrong.id
    assert 'data-label="zigzag" aria-keyshortcuts="1"' in first["card"]


@pytest.mark.parametrize(
    ("verdict", "label", "outcome"),
    [
        ("accept", "", ("accepted", "ring", "")),
        ("reject", "", ("rejected", "ring", "")),
        ("relabel", "loop", ("relabelled", "ring", "loop")),
        ("relabel", "ring", ("accepted", "ring", "")),
    ],
)
def test_a_verdict_is_stored_and_can_be_undone(reviewer, study, drawing, decide, verdict, label, outcome):
    change = decide(verdict, label).json()["change"]
    assert state(drawing) == outcome
    assert reviewer.get(url("queue_next", study)).json()["drawing"] != drawing.id
    reviewer.post(url("queue_undo", study), {"change": change})
    assert state(drawing) == ("pending", "ring", "")
    assert [each.undoing for each in Change.objects.order_by("id")] == [False, True]


@pytest.mark.parametrize(
    ("verdict", "label"), [("relabel", " "), ("relabel", "x" * 201), ("relabel", "a\x07"), ("burn", "")]
)
def test_a_bad_verdict_is_refused(drawing, decide, verdict, label):
    assert decide(verdict, label).status_code == 400
    assert state(drawing)[0] == "pending"


def test_the_queue_does_not_overrule_another_reviewer(owner, drawing, decide):
    act(owner, "reject", [drawing])
    assert decide("accept").status_code == 409
    assert state(drawing)[0] == "rejected"


def test_undo_does_not_overrule_a_later_change(owner, reviewer, study, drawing, decide):
    change = decide("accept").json()["change"]
    act(owner, "reject", [drawing])
    assert reviewer.post(url("queue_undo", study), {"change": change}).status_code == 409
    assert state(drawing)[0] == "rejected"


def test_only_its_maker_undoes_a_change(owner, study, drawing, decide):
    assert owner.post(url("queue_undo", study), {"change": decide("accept").json()["change"]}).status_code == 409
    assert state(drawing)[0] == "accepted"


def test_skipped_sketches_are_passed_over(reviewer, study):
    *skipped, last = study.drawings.values_list("id", flat=True)
    assert reviewer.get(url("queue_next", study), {"skipped": ",".join(map(str, skipped))}).json()["drawing"] == last


def test_an_empty_queue_says_so(reviewer, study):
    study.drawings.update(status="accepted")
    assert "Nothing is left" in reviewer.get(url("queue_next", study)).json()["card"]


def test_ranking_again_twice_queues_one_job(reviewer, study):
    for _ in range(2):
        reviewer.post(url("rank", study))
    assert Job.objects.get().kind == "rank"
