from base64 import b64encode

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from recognition.ink.timeline import Timeline
from recognition.models import Sketch
from sketchsite.review.learning.worker import work
from sketchsite.studies.design.pictures import of_graph
from sketchsite.studies.models import Prompt
from tests.client import TWO_NODES, event
from tests.sketchsite.review.shapes import HISTORY, act, page_of, state, url

STROKES = arrays(float, st.tuples(st.integers(1, 5), st.integers(2, 6)), elements=st.floats(-1e9, 1e9))


def test_a_sketchs_page_has_its_candidates_stage_and_features(owner, drawing):
    work()
    page = owner.get(page_of(drawing))
    assert page.context["drawing"].candidates[0][0] == "ring"
    assert "“prototypes”" in page.text
    assert "hull_thinness" in page.text


def test_accepting_a_rejected_sketch_keeps_its_new_label(reviewer, drawing):
    for data in ({"verdict": "relabel", "label": "loop"}, {"verdict": "reject"}, {"verdict": "accept"}):
        reviewer.post(page_of(drawing), data)
    assert state(drawing) == ("relabelled", "ring", "loop")


def test_a_graph_shows_its_ink_its_interpretation_and_its_corrections(tab, admin_client, owner, study, drawing):
    tab.draw(*TWO_NODES)
    sketch = Sketch.objects.get()
    tab.submit(event("text", item=sketch.items.filter(kind="node").earliest("id").key, text="<i>"))
    tab.submit(forced := event("kind", directed=False))
    tab.submit(event("undo", targets=[forced["id"]]))
    study.drawings.filter(id=drawing.id).update(sketch=sketch, is_graph=True)
    parts = ["<polyline", "data:image/svg+xml", "to “&lt;i&gt;”", "Made the graph undirected (undone)"]
    for page in (owner.get(page_of(drawing)), admin_client.get(f"/admin/recognition/sketch/{sketch.id}/change/")):
        assert [part for part in parts if part not in page.text] == []


def test_a_copied_graph_shows_the_graph_that_was_asked_for(reviewer, study, drawing):
    kind, picture = of_graph("A -> B")
    prompt = study.prompts.create(label="pair", graph="A -> B", picture_type=kind, picture=picture)
    stage = drawing.participant.stages.create(number=1, kind="trials")
    trial = drawing.participant.trials.create(position=1, prompt=prompt, stage=stage)
    study.drawings.filter(id=drawing.id).update(trial=trial, is_graph=True, extra={"graph_to_copy": prompt.graph})
    page = reviewer.get(page_of(drawing)).text
    assert b64encode(picture).decode() in page
    assert "<pre>A -&gt; B</pre>" in page


def test_the_replay_keeps_the_timing_but_shortens_long_pauses():
    ink = [np.array([[0, 0, start], [1, 1, start + 100.0]]) for start in (5_000, 5_400, 90_000)]
    assert [times.tolist() for times in Timeline(ink).times] == [[0, 100], [400, 500], [2500, 2600]]


def test_plots_show_what_was_recorded_in_the_devices_units():
    pressure, tilt = Timeline([np.array([[0, 0, 0, 0], [1, 1, 10, 255.0]])]).plots()
    assert (pressure.high, pressure.paths) == (255, {"pressure": "M0.0,100.0 0.0,100.0 1000.0,0.0"})
    assert tilt.paths == {}


@given(st.lists(STROKES, max_size=4))
def test_any_ink_plays_forwards(ink):
    timeline = Timeline(ink)
    times = [point[2] for stroke in timeline.replay() for point in stroke]
    assert times == sorted(times)
    assert "nan" not in str(timeline.plots())


def test_the_dashboard_puts_the_least_covered_class_first(owner, study):
    Prompt.objects.create(study=study, label="star")
    study.drawings.filter(label="ring", participant__code="w1").update(status="rejected")
    study.drawings.filter(label="cross", participant__code="w1").update(practice=True, pointer="pen")
    page = owner.get(url("dashboard", study)).context
    assert [(label, *coverage) for coverage, label in page["classes"]] == [
        ("star", 0, 0, 0),
        ("cross", 4, 4, 0),
        ("ring", 4, 4, 2),
        ("zigzag", 6, 6, 0),
    ]
    assert [row["coverage"].kept for row in page["participants"]] == [2, 6, 6]
    assert [(row["pointer"], row["sketches"], row["participants"]) for row in page["devices"]] == [
        ("", 16, 3),
        ("pen", 2, 1),
    ]


def test_the_history_counts_changes(owner, study):
    act(owner, "accept", study.drawings.filter(label="ring"))
    assert "6 changes" in owner.get(HISTORY).text
