import pytest

from sketchsite.review.models import Change, Job
from sketchsite.studies.models import Drawing
from tests.sketchsite.review.shapes import GALLERY, HISTORY, act, page_of, shown, state, url


@pytest.fixture
def outsider(staff):
    return staff("outsider", "Researchers")


def test_another_researcher_finds_no_page_of_the_study(outsider, study, drawing, train):
    train()
    pages = [url(name, study) for name in ("dashboard", "queue", "queue_next", "training", "jobs")]
    pages += [url("report", study, 1), page_of(drawing)]
    posts = [url(name, study) for name in ("queue_decide", "queue_undo", "rank", "train")]
    posts += [url("activate", study, 1), url("retry", study, 1), page_of(drawing)]
    answers = [*map(outsider.get, pages), *map(outsider.post, posts)]
    assert {answer.status_code for answer in answers} == {404}


def test_another_researcher_sees_nothing_in_the_lists(outsider, owner, study, drawing, train):
    cell = {"report": train().id, "truth": "ring", "answer": "ring"}
    act(owner, "accept", [drawing])
    pages = [outsider.get(GALLERY, filters) for filters in ({}, {"study": study.id}, {"participant": "w1"}, cell)]
    pages += [outsider.get(HISTORY), outsider.get(f"{HISTORY}{Change.objects.get().id}/change/", follow=True)]
    assert not [word for page in pages for word in ('class="ink"', "Marks", "zigzag", "owner") if word in page.text]


def test_another_researchers_actions_change_nothing(outsider, drawing):
    act(outsider, "reject", [drawing])
    act(outsider, "delete_selected", [drawing], confirmed=1)
    outsider.post(f"{GALLERY}{drawing.id}/delete/", {"post": "yes"})
    assert state(drawing)[0] == "pending"


def test_sharing_a_study_shows_its_sketches(outsider, study):
    study.researchers.add(outsider.user)
    assert len(shown(outsider)) == 18


@pytest.mark.parametrize("group", ["Reviewers", "Researchers"])
def test_a_studys_reviewer_labels_but_neither_deletes_nor_trains(staff, study, drawing, train, group):
    client = staff("guest", group)
    study.reviewers.add(client.user)
    report = train()
    client.post(page_of(drawing), {"verdict": "reject"})
    act(client, "delete_selected", [drawing], confirmed=1)
    posts = [f"{GALLERY}{drawing.id}/delete/", url("train", study), url("activate", study, 1), url("retry", study, 1)]
    assert {client.post(address, {"post": "yes"}).status_code for address in posts} == {403}
    assert (state(drawing)[0], Drawing.objects.count(), Job.objects.count()) == ("rejected", 18, 1)
    assert report.version.recogniser.active_version() is None


def test_strangers_are_sent_to_sign_in(client, study, drawing):
    pages = [GALLERY, page_of(drawing), url("queue_next", study), url("dashboard", study)]
    assert all("login" in client.get(page).url for page in pages)


def test_private_boards_are_closed_to_researchers(owner, config):
    assert owner.get("/admin/recognition/sketch/").status_code == 403


def test_the_recogniser_is_shared_and_unshared_with_the_study(outsider, owner, study, train):
    recogniser = train().version.recogniser
    study.researchers.add(outsider.user)
    assert set(recogniser.researchers.all()) == {owner.user, outsider.user}
    study.researchers.clear()
    assert set(recogniser.researchers.all()) == {owner.user}
