import re
from html import unescape

import numpy as np
import pytest

from recognition.ink.sample import Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.prototypes.training import fit_prototypes
from sketchsite.review.figures import Class, Figures
from sketchsite.review.learning import heldout
from sketchsite.review.learning.heldout import Examiner
from sketchsite.review.learning.worker import work
from sketchsite.review.models import Job
from sketchsite.studies.exchange.importing import import_samples
from tests.sketchsite.review.shapes import SHAPES, samples, shown, url


def test_one_button_trains_an_inactive_version(owner, study):
    owner.post(url("train", study))
    assert "data-busy" in owner.get(url("jobs", study)).json()["html"]
    work()
    version = study.reports.get().version
    assert (version.recogniser.name, version.number, version.active) == ("marks", 1, False)
    assert version.load().recognize(SHAPES["cross"]).candidates[0].label == "cross"
    assert "data-busy" not in owner.get(url("jobs", study)).json()["html"]


def test_the_forest_method_trains_too(study, train):
    report = train("forest")
    assert report.figures.held_out.sketches == 18
    assert report.version.load().recognize(SHAPES["ring"]).stage != "prototypes"


def test_training_takes_reviewed_labels_and_leaves_out_rejected_and_practice_sketches(study, train):
    study.drawings.filter(label="ring").update(reviewed_label="loop")
    study.drawings.filter(label="cross").update(status="rejected")
    study.drawings.filter(participant__code="w1").update(practice=True)
    report = train()
    assert (report.version.load().labels, report.sketches) == (["loop", "zigzag"], 8)
    assert {each.code for each in report.participants.all()} == {"w2", "w3"}


def test_a_study_with_nothing_to_learn_says_so(owner, study):
    study.drawings.update(status="rejected")
    assert "no labelled symbols" in owner.post(url("train", study), follow=True).text
    assert not Job.objects.exists()


def test_a_single_sketch_trains_but_is_not_tested(owner, study, drawing, train):
    study.drawings.exclude(id=drawing.id).delete()
    assert train().top1 is None
    assert "Nothing could be tested" in owner.get(url("report", study, 1)).text


def test_a_recogniser_avoids_a_built_in_name(study, train):
    study.slug = "coa"
    study.save()
    assert train().version.recogniser.name == "coa-2"


def test_versions_are_activated_and_rolled_back(owner, study, train):
    recogniser = train().version.recogniser
    train()
    for number in (2, 1):
        owner.post(url("activate", study, number))
        assert recogniser.active_version().number == number


def test_a_writers_own_habit_counts_within_writer_only(study, train, monkeypatch):
    monkeypatch.setattr(heldout, "MAX_OWN_WRITERS", 3)
    mine = study.drawings.filter(participant__code="w1")
    mine.filter(prompted_label="ring").update(reviewed_label="cross")
    mine.filter(prompted_label="cross").update(reviewed_label="ring")
    figures = train().figures
    assert figures.separated
    assert figures.held_out.top1 <= 14 / 18
    assert (figures.within_writer.top1, figures.within_writer.sketches) == (1, 18)


def test_encoding_once_ranks_as_training_each_fold_does():
    data = Dataset.of(samples())
    examiner = Examiner(data, "default", lambda step, share: None)
    answers = examiner.across_writers()
    for taught, tested in examiner.folds.splits:
        model = fit_prototypes(data.subset(taught))
        for row in tested:
            assert list(dict(answers[row].candidates)) == list(dict(model.recognize(data.inks[row]).candidates))


def test_a_cell_of_the_confusion_matrix_opens_its_sketches(owner, study, drawing, train):
    study.drawings.filter(id=drawing.id).update(prompted_label="zigzag")
    train()
    link = re.search(r'href="([^"]+)" title="zigzag read as ring"', owner.get(url("report", study, 1)).text)[1]
    assert shown(owner, unescape(link)) == {drawing.id}


def test_a_report_compares_with_the_previous_version(owner, study, drawing, train):
    study.drawings.filter(id=drawing.id).update(prompted_label="zigzag")
    train()
    study.drawings.filter(id=drawing.id).update(reviewed_label="ring")
    import_samples(study, [Sample([np.array([[0.0, 0], [9, 0]])], "dash", "w1")])
    train()
    comparison = owner.get(url("report", study, 2)).context["comparison"]
    assert comparison["accuracies"][0] == ("Top-1", pytest.approx(17 / 18), 1, "+5.6 points")
    assert comparison["movers"]["Recall rose most"] == [("zigzag", pytest.approx(6 / 7), 1)]
    assert comparison["added"] == ["dash"]


@pytest.fixture
def figures():
    answers = {"a": {"a": 3, "d": 1}, "b": {"b": 4}, "c": {"c": 1, "d": 3}, "d": {"d": 4}, "e": {}}
    return Figures("", True, 2, None, None, {label: Class(4, [], given) for label, given in answers.items()})


def test_precision_and_recall_are_by_class(figures):
    assert [(figures.precision(label), figures.recall(label)) for label in "ade"] == [(1, 0.75), (0.5, 1), (None, None)]


def test_a_large_matrix_keeps_the_most_confused_classes(figures):
    assert figures.most_confused(3) == ["c", "d", "a"]


def test_the_list_of_versions_marks_an_accuracy_with_writers_mixed(owner, study, train):
    train()
    assert "Writers mixed" not in owner.get(url("training", study)).text
    study.drawings.exclude(participant__code="w1").delete()
    train()
    assert owner.get(url("training", study)).text.count("Writers mixed") == 1


def test_a_report_gives_each_writers_accuracy_the_worst_first(study, owner, train):
    study.drawings.filter(id=study.drawings.filter(participant__code="w2", label="ring")[0].id).update(
        reviewed_label="cross"
    )
    train()
    writers = owner.get(url("report", study, 1)).context["writers"]
    assert [(code, round(each.top1 * each.sketches), each.sketches) for code, each, _ in writers] == [
        ("w2", 5, 6),
        ("w1", 6, 6),
        ("w3", 6, 6),
    ]
