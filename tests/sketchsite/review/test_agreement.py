"""Blind labels, the measures of agreement, and settling."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from sketchsite.review.agreement.measures import Agreement
from sketchsite.review.agreement.overview import label_rows
from sketchsite.studies.taking.withdrawal import withdraw
from tests.sketchsite.review.shapes import GALLERY, HISTORY, page_of, shown, state, url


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


def test_in_a_blind_round_reviewers_reach_no_label(study, owner, reviewer, drawing):
    owner.post(page_of(drawing), {"verdict": "accept"})
    owner.post(url("round", study), {"blind": "on"})
    pages = [page_of(drawing), url("groups", study, drawing.id)]
    pages += [url(name, study) for name in ("dashboard", "queue_next", "disagreements_next", "agreement", "training")]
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
    study.reviewers.add((third := staff("third", "Reviewers")).user)
    assert [head(each, study, "disagreements")["drawing"] for each in (owner, second, third)] == [disputed.id] * 2 + [
        None
    ]
    change = give(owner, disputed, "cross", "disagreements").json()["change"]
    assert give(second, disputed, "ring", "disagreements").status_code == give(owner, disputed, "x").status_code == 409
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
