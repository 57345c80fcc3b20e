"""Blind labels, the measures of agreement, and settling."""

import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from sketchsite.review.agreement.measures import Agreement
from sketchsite.review.agreement.overview import label_rows
from sketchsite.review.models import BlindRound
from sketchsite.studies.taking.withdrawal import withdraw
from tests.sketchsite.review.shapes import GALLERY, HISTORY, page_of, shown, state, url


@pytest.fixture(autouse=True)
def blind_round(request):
    if "study" in request.fixturenames:
        BlindRound.objects.create(study=request.getfixturevalue("study"))


@pytest.fixture
def second(staff, study):
    client = staff("second", "Reviewers")
    study.reviewers.add(client.user)
    return client


def give(client, drawing, label, queue="blind"):
    verdict = "relabel" if label else "reject"
    return client.post(
        url(f"{queue}_decide", drawing.study), {"drawing": drawing.id, "verdict": verdict, "label": label}
    )


def head(client, study, queue):
    return client.get(url(f"{queue}_next", study)).json()


def test_alpha_is_krippendorffs_for_his_example_with_four_coders_and_gaps():
    coders = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [{coder: row[unit] for coder, row in enumerate(coders) if row[unit] != "."} for unit in range(12)]
    assert Agreement(units).alpha == pytest.approx(0.743, abs=0.0005)


def test_kappa_and_its_error_are_those_of_fleiss_cohen_and_everitts_example():
    table = [[106, 10, 4], [22, 28, 10], [2, 12, 6]]
    sketches = [{0: "abc"[i], 1: "abc"[j]} for i in range(3) for j in range(3) for _ in range(table[i][j])]
    pair = Agreement(sketches).pairs[0, 1]
    assert (round(pair.kappa, 3), round(pair.standard_error**2, 6)) == (0.429, 0.002885)


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), min_size=1, max_size=12))
def test_kappa_is_scikit_learns(labels):
    agreement = Agreement(dict(enumerate(each)) for each in labels)
    if len({label for each in labels for label in each}) == 1:
        assert (agreement.pairs[0, 1].kappa, agreement.alpha) == (None, None)
    else:
        assert agreement.pairs[0, 1].kappa == pytest.approx(cohen_kappa_score(*zip(*labels, strict=True)))


def test_a_blind_card_tells_nothing_of_the_sketch_or_of_others_labels(study, reviewer, second):
    first = head(reviewer, study, "blind")
    drawing = study.drawings.get(id=first["drawing"])
    give(reviewer, drawing, "my own idea")
    study.drawings.filter(id=drawing.id).update(prompted_label="zigzag" if drawing.label == "ring" else "ring")
    assert head(second, study, "blind") == first
    assert drawing.participant.code not in first["card"]
    assert "my own idea" not in second.get(url("blind", study)).text
    assert head(reviewer, study, "blind")["drawing"] != drawing.id


def test_a_new_label_moves_no_key(study, owner, reviewer, drawing):
    one, other = study.drawings.exclude(id=drawing.id)[:2]
    give(reviewer, one, "b")
    give(reviewer, other, "a")
    owner.post(page_of(drawing), {"verdict": "relabel", "label": "blob"})
    keys = re.findall('data-label="(.*?)"', head(reviewer, study, "blind")["card"])
    assert keys == ["cross", "ring", "zigzag", "blob", "b", "a"]


def test_outside_a_round_no_blind_label_is_given_or_undone(study, owner, reviewer, drawing):
    number = give(reviewer, drawing, "ring").json()["change"]
    owner.post(url("round", study), {"blind": "off"})
    assert reviewer.post(url("blind_undo", study), {"change": number}).status_code == 403
    assert "No blind round" in give(owner, drawing, "ring").json()["message"]
    owner.post(url("round", study), {"blind": "on"})
    assert give(owner, drawing, "ring").status_code == 200


def test_a_researcher_who_labels_is_blind_too_until_they_end_the_round(study, owner, reviewer, drawing):
    give(reviewer, drawing, "cross")
    give(owner, drawing, "ring")
    pages = [page_of(drawing), *(url(name, study) for name in ("queue_next", "disagreements_next", "labels"))]
    assert ({owner.get(page).status_code for page in pages}, shown(owner)) == ({403}, set())
    assert not re.search("kappa|alpha|waiting", owner.get(url("agreement", study)).text)
    owner.post(url("round", study), {"blind": "off"})
    assert {owner.get(page).status_code for page in pages} == {200}
    assert "kappa" in owner.get(url("agreement", study)).text


def test_in_a_blind_round_reviewers_reach_no_label(study, owner, reviewer, drawing):
    owner.post(page_of(drawing), {"verdict": "accept"})
    pages = [page_of(drawing), url("groups", study, drawing.id)]
    pages += [url(name, study) for name in ("dashboard", "queue_next", "disagreements_next", "training")]
    assert {reviewer.get(page).status_code for page in pages} == {403}
    assert shown(reviewer, GALLERY) == shown(reviewer, HISTORY) == set()
    assert url("blind", study) in reviewer.get("/admin/").text
    assert give(reviewer, drawing, "ring").status_code == owner.get(page_of(drawing)).status_code == 200
    owner.post(url("round", study), {"blind": "off"})
    assert drawing.id in shown(reviewer)


def test_a_label_is_given_once_in_the_spelling_in_use_and_can_be_undone(study, reviewer, second, drawing):
    number = give(reviewer, drawing, " RING").json()["change"]
    assert give(reviewer, drawing, "cross").status_code == 409
    assert (study.blind_labels.get().label, state(drawing)) == ("ring", ("pending", "ring", ""))
    undone = [client.post(url("blind_undo", study), {"change": number}).status_code for client in (second, reviewer)]
    assert (undone, study.blind_labels.count()) == ([409, 200], 0)


def test_settling_labels_the_sketch_and_leaves_the_agreement(study, owner, reviewer, second, staff):
    disputed, agreed, junk = study.drawings.filter(label="ring")[:3]
    for drawing, labels in {disputed: ("ring", "cross"), agreed: ("zigzag", "zigzag"), junk: ("", "")}.items():
        give(reviewer, drawing, labels[0])
        last = give(second, drawing, labels[1])
    assert last.status_code == 200
    owner.post(url("round", study), {"blind": "off"})
    study.reviewers.add((third := staff("third", "Reviewers")).user)
    assert [head(each, study, "disagreements")["drawing"] for each in (owner, second, third)] == [disputed.id] * 2 + [
        None
    ]
    change = give(owner, disputed, "cross", "disagreements").json()["change"]
    assert give(second, disputed, "ring", "disagreements").status_code == 409
    owner.post(url("round", study), {"blind": "on"})
    assert give(owner, disputed, "x").status_code == 409
    assert state(disputed) == ("relabelled", "ring", "cross")
    owner.post(url("apply", study))
    assert (state(agreed)[2], state(junk)[0]) == ("zigzag", "rejected")
    second.user.delete()
    ((_, gone, pair),) = owner.get(url("agreement", study)).context["pairs"]
    assert (gone.startswith("Deleted account"), pair.sketches, pair.kappa) == (True, 3, pytest.approx(4 / 7))
    owner.post(url("disagreements_undo", study), {"change": change})
    assert (state(disputed)[0], head(owner, study, "disagreements")["drawing"]) == ("pending", disputed.id)


def test_the_table_of_labels_is_safe_in_a_spreadsheet_and_loses_who_withdrew(study, reviewer, drawing):
    give(reviewer, drawing, "=Ü()")
    text = b"".join(label_rows(study)).decode()
    assert list(csv.reader(text.splitlines())) == [
        ["\ufefflabeller", "sketch", "writer", "label", "prompted_label", "final_label", "status"],
        ["reviewer", str(drawing.id), "w1", "'=Ü()", "ring", "ring", "pending"],
    ]
    withdraw(drawing.participant)
    assert len(list(label_rows(study))) == 1
