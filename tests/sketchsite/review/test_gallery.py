import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recognition.models import Sketch
from sketchsite.review.models import Change
from sketchsite.review.verdicts.deciding import decide_all
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Drawing, Study
from tests.sketchsite.review.shapes import GALLERY, HISTORY, act, page_of, samples, shown, state, url


def ids(drawings):
    return set(drawings.values_list("id", flat=True))


def test_the_gallery_draws_every_sketch(owner, study):
    assert owner.get(GALLERY).text.count('<svg class="ink"') == 18


def test_filters_combine(owner, study):
    wanted = ids(study.drawings.filter(label="ring", participant__code="w2"))
    assert len(wanted) == 2
    assert shown(owner, study=study.id, label="ring", participant="w2", status="") == wanted


def test_the_study_filter_leaves_out_other_studies(owner, study):
    import_samples(Study.objects.create(slug="other", title="Other", owner=owner.user), samples())
    assert shown(owner, study=study.id) == ids(study.drawings)


@pytest.mark.parametrize(
    ("values", "filters"),
    [
        ({"status": "rejected"}, {"status": "rejected"}),
        ({"prediction": "cross", "confidence": 0.99}, {"differs": "on"}),
        ({"prediction": "ring", "confidence": 0.3}, {"confidence": "low"}),
        ({"practice": True}, {"kind": "practice"}),
        ({"reviewed_label": "loop"}, {"label": "loop"}),
    ],
)
def test_a_filter_finds_its_sketch(owner, study, drawing, values, filters):
    study.drawings.filter(id=drawing.id).update(**values)
    assert shown(owner, **filters) == {drawing.id}


@pytest.mark.parametrize("filters", [{"study": "x"}, {"status": "lost"}, {"report": 10**30}, {"label": "\0"}])
def test_a_bad_filter_shows_nothing_and_says_so(owner, study, filters):
    assert shown(owner, **filters) == set()
    assert "No such" in owner.get(GALLERY, filters).text


def test_pages_hold_each_sketch_once(owner, study):
    import_samples(study, samples(["w4"], repetitions=20))
    first, second = shown(owner, p=1), shown(owner, p=2)
    assert (len(first), len(second), first | second) == (60, 18, ids(study.drawings))


def test_labels_stay_text(owner, study, drawing, train):
    study.drawings.filter(label="ring").update(reviewed_label='"><script>')
    train()
    pages = [f"{GALLERY}?study={study.id}", page_of(drawing), url("dashboard", study), url("report", study, 1)]
    texts = [owner.get(page).text for page in pages]
    texts.append(owner.get(url("queue_next", study), {"drawing": drawing.id}).json()["card"])
    assert all("&lt;script&gt;" in text and '"><script>' not in text for text in texts)


def test_bulk_relabelling_keeps_the_prompted_label(reviewer, drawing):
    act(reviewer, "relabel", [drawing], new_label=" loop ")
    assert state(drawing) == ("relabelled", "ring", "loop")


def test_bulk_relabelling_needs_a_label(reviewer, drawing):
    act(reviewer, "relabel", [drawing], new_label=" ")
    assert state(drawing) == ("pending", "ring", "")


def test_an_action_can_take_all_that_a_filter_finds(reviewer, study, drawing):
    data = {"action": "reject", "select_across": 1, "_selected_action": drawing.id}
    reviewer.post(f"{GALLERY}?label=ring", data)
    assert ids(study.drawings.filter(status="rejected")) == ids(study.drawings.filter(label="ring"))


def test_a_sketch_can_be_put_back_in_the_queue(reviewer, drawing):
    act(reviewer, "relabel", [drawing], new_label="loop")
    act(reviewer, "reset", [drawing])
    assert state(drawing) == ("pending", "ring", "")


def test_the_history_says_who_changed_what_once(reviewer, owner, drawing):
    for _ in range(2):
        act(reviewer, "relabel", [drawing], new_label="loop")
    assert Change.objects.get().user == reviewer.user
    assert "relabelled as “loop”" in owner.get(HISTORY, {"q": "reviewer"}).text


def test_the_history_cannot_be_deleted(admin_client, reviewer, drawing):
    act(reviewer, "accept", [drawing])
    assert admin_client.post(f"{HISTORY}{Change.objects.get().id}/delete/", {"post": "yes"}).status_code == 403


def test_deleting_asks_first_and_takes_the_raw_events_too(owner, study, drawing):
    study.drawings.filter(id=drawing.id).update(sketch=Sketch.objects.create())
    act(owner, "accept", [drawing])
    assert "Delete 1 sketch for good" in act(owner, "delete_selected", [drawing]).text
    assert Drawing.objects.count() == 18
    act(owner, "delete_selected", [drawing], confirmed=1)
    assert (Drawing.objects.count(), Sketch.objects.count()) == (17, 0)


def test_one_sketch_can_be_deleted_from_its_page(owner, drawing):
    act(owner, "accept", [drawing])
    owner.post(f"{GALLERY}{drawing.id}/delete/", {"post": "yes"})
    assert Drawing.objects.count() == 17


def test_queries_do_not_grow_with_the_study(owner, study, train):
    def counts():
        decide_all(study.drawings.filter(label="ring"), "accept", "", owner.user)
        train()
        found = {}
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert owner.get(page).status_code == 200
            found[page] = len(queries)
        return found

    pages = [GALLERY, f"{GALLERY}?study={study.id}&status=pending", HISTORY, "/admin/studies/study/"]
    pages += [
        "/admin/studies/participant/",
        *(url(name, study) for name in ("dashboard", "queue", "queue_next", "training")),
    ]
    pages.append(url("report", study, 1))
    import_samples(study, samples(["a"], repetitions=101))  # so that every list has a second page
    few = counts()
    import_samples(study, samples([f"b{number}" for number in range(20)], repetitions=1))
    assert counts() == few
