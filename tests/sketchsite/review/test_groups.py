"""Labelled groups of strokes: proposed, saved, out and back, and learnt from."""

import io

import numpy as np
import pytest
from django.core.management import call_command

from recognition.ink.files import read_upload, write_samples
from recognition.ink.sample import Sample
from sketchsite.review.learning.worker import work
from sketchsite.review.models import Job
from sketchsite.review.reading.proposing import shape_groups
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from sketchsite.studies.taking.withdrawal import withdraw
from tests.client import circle, line
from tests.sketchsite.review.shapes import SHAPES, graph, url

GROUPS = [{"label": "ring", "strokes": [0]}, {"label": "Ünï <&> cross", "strokes": [1, 2]}]


def scene(writer="w4"):
    """A ring, a cross and a zigzag, side by side."""
    ink = [np.add(stroke, (300 * place, 0.0)) for place, strokes in enumerate(SHAPES.values()) for stroke in strokes]
    return Sample(ink, "scene", writer)


@pytest.fixture
def diagram(study):
    import_samples(study, [scene()])
    return study.drawings.get(label="scene")


def save(client, drawing, groups, seen=None):
    seen = seen or client.get(url("groups", drawing.study, drawing.id)).context["config"]["seen"]
    body = {"groups": groups, "seen": seen}
    return client.post(url("save_groups", drawing.study, drawing.id), body, content_type="application/json")


def stored(drawing):
    drawing.refresh_from_db()
    return drawing.extra.get("groups")


def exported(study, form="jsonl"):
    samples = read_upload("export.zip", b"".join(Export(study, form).archive()))
    return [sample for sample in samples if sample.label == "scene"]


def test_the_studys_recogniser_proposes_the_symbols_of_a_diagram(study, reviewer, train):
    train().version.activate()
    import_samples(study, [scene()])
    diagram = study.drawings.latest("id")
    first = next(iter(reviewer.get(url("groups", study, diagram.id)).context["choices"]))
    groups = reviewer.get(url("proposal", study, diagram.id), {"recogniser": first}).json()["groups"]
    assert [tuple(group.values()) for group in groups] == [("ring", [0]), ("cross", [1, 2]), ("zigzag", [3])]
    assert stored(diagram) is None


def test_the_graph_reader_proposes_the_parts_of_a_graph(study, reviewer):
    import_samples(study, [graph()])
    address = url("proposal", study, study.drawings.latest("id").id)
    study.prompts.create(label="Node")
    groups = reviewer.get(address, {"recogniser": "graph"}).json()["groups"]
    assert [group["label"] for group in groups] == ["Node", "Node", "edge", "weight"]
    assert reviewer.get(address, {"recogniser": "trained-elsewhere"}).status_code == 409


@pytest.mark.parametrize("form", ["jsonl", "inkml", "sketchml"])
def test_groups_go_out_and_come_back(study, reviewer, diagram, form):
    save(reviewer, diagram, [GROUPS[0], GROUPS[1] | {"strokes": [2, 1, 2]}])
    assert diagram.changes.get().after == "not reviewed; labelled 2 groups"
    other = Study.objects.create(slug="other")
    import_samples(other, exported(study, form))
    assert stored(other.drawings.get()) == GROUPS


def test_an_import_brings_what_changed_in_the_file_and_overwrites_no_newer_labels(study, reviewer, diagram):
    save(reviewer, diagram, GROUPS)
    (old,), (edited,) = exported(study), exported(study)
    edited.extra["groups"] = GROUPS[:1]
    assert (import_samples(study, [edited]).annotated, stored(diagram)) == (1, GROUPS[:1])
    save(reviewer, diagram, [])
    assert (import_samples(study, [old]).clashes, stored(diagram)) == (0, [])
    assert (import_samples(study, [edited]).clashes, stored(diagram)) == (1, [])
    assert "groups" not in exported(study)[0].extra


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        ([{"label": "ring", "strokes": [4]}], "does not have"),
        ([{"label": " ", "strokes": [0]}], "needs a label"),
        ([{"label": "Ring", "strokes": [0]}], "“ring” already"),
        ([{"label": "a\x00", "strokes": [0]}], "characters"),
        ("ring", "no groups"),
    ],
)
def test_bad_groups_are_refused_with_their_cause(reviewer, diagram, groups, cause):
    assert cause in save(reviewer, diagram, groups).json()["message"]
    assert stored(diagram) is None


def test_a_second_tab_overwrites_nothing_and_a_repeat_is_harmless(study, reviewer, diagram):
    seen = reviewer.get(url("groups", study, diagram.id)).context["config"]["seen"]
    assert [save(reviewer, diagram, each, seen).status_code for each in (GROUPS, GROUPS, GROUPS[:1])] == [200, 200, 409]
    assert (stored(diagram), diagram.changes.count()) == (GROUPS, 1)


def test_groups_are_learnt_from_until_their_writer_withdraws(study, owner, diagram):
    save(owner, diagram, GROUPS)
    owner.post(url("train", study))
    work()
    report = study.reports.get()
    sizes = {label: each.sketches for label, each in report.figures.classes.items()}
    assert sizes == {"ring": 7, "cross": 6, "zigzag": 6, "Ünï <&> cross": 1}
    assert diagram.id in report.behind("ring", "ring")
    withdraw(diagram.participant)
    assert not study.reports.exists()
    assert study.jobs.get(state=Job.State.QUEUED).source == Job.Source.BOTH


def test_a_study_of_groups_alone_trains(study, owner, diagram):
    save(owner, diagram, GROUPS)
    owner.post(url("train", study), {"source": "groups"})
    work()
    assert list(study.reports.get().figures.classes) == [group["label"] for group in GROUPS]


def test_the_command_trains_on_a_labelled_sketchs_groups_when_asked(tmp_path):
    sample = scene()
    sample.extra["groups"] = GROUPS
    write_samples([sample], "inkml", tmp_path / "scene.inkml")
    for flags, said in [(["--groups"], "Classes: 2."), ([], "see --groups")]:
        call_command(
            "train", tmp_path / "scene.inkml", *flags, out=tmp_path / "m.npz", stderr=(output := io.StringIO())
        )
        assert said in output.getvalue()


def test_shapes_that_nearly_touch_are_proposed_apart():
    ink = [circle(0, 0), line((50, 0), (150, 0)), line((160, -40), (260, -40), (260, 40), (160, 40), (160, -38))]
    assert [group.label for group in shape_groups(list(map(np.array, ink)))] == ["circle", "line", "rectangle"]
