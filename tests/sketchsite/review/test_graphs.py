"""Correcting a graph's reading, and exporting it as truth."""

import gzip
import io
import json
import zipfile

import pytest

from recognition.graphs.answer import as_answer
from recognition.graphs.board import read_graph
from recognition.ink.files import read_upload
from recognition.live.access import Access
from recognition.live.sketch import append
from recognition.models import Sketch, StoredEvent
from recognition.sketch.events import Reverse, SetText, Stroke, Undo
from sketchsite.review.diagrams.truth import truth_of
from sketchsite.review.models import BlindRound
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.taking.withdrawal import withdraw
from tests.client import circle, event, of_kind, stroke
from tests.shared import drawings, needs_shared, scorer
from tests.sketchsite.review.shapes import act, graph, page_of, url
from tests.sketchsite.studies.test_leaks import files_with, on_sqlite, rested  # noqa: F401


@pytest.fixture
def pair(tabs, study):
    import_samples(study, [graph()])
    return study.drawings.get(is_graph=True)


@pytest.fixture
def board(tabs, reviewer, pair):
    return tabs.open(reviewer, reviewer.get(url("graph", pair.study, pair.id)).context["config"])


def mark(client, drawing, correct="yes"):
    client.post(url("mark", drawing.study, drawing.id), {"correct": correct})


def truths(study):
    with zipfile.ZipFile(io.BytesIO(b"".join(Export(study, "graphs").archive()))) as archive:
        return [json.loads(line) for line in gzip.decompress(archive.read("graphs.jsonl.gz")).splitlines()]


def retype(board, text):
    (edge,) = of_kind("edge", board.opening)
    return board.submit(event("text", item=edge["id"], text=text))


def test_only_a_graph_that_is_marked_correct_is_exported_and_it_follows_its_board(study, reviewer, pair, board):
    retype(board, "1")
    assert "marked correct" in Export(study, "graphs").fault()
    mark(reviewer, pair)
    (line,) = truths(study)
    assert line["strokes"] == [points.tolist() for points in pair.strokes()]
    assert [(node["label"], node["strokes"]) for node in line["truth"]["nodes"]] == [(None, [0]), (None, [1])]
    (edge,) = line["truth"]["edges"]
    assert (edge["weight"], edge["directed"], edge["strokes"], edge["weight_strokes"]) == (1, False, [2], [3])
    retype(board, "9")
    assert truths(study)[0]["truth"]["edges"][0]["weight"] == 9
    mark(reviewer, pair, "")
    assert Export(study, "graphs").fault()


@needs_shared
def test_the_shared_scorer_finds_what_the_reviewer_corrected(study, reviewer, pair, board):
    mark(reviewer, pair)
    answers = [as_answer(read_graph(pair.strokes()).items.values())]
    assert scorer()["score_graphs"](truths(study), answers)["exact"] == 100
    retype(board, "1")
    figures = scorer()["score_graphs"](truths(study), answers)
    assert (figures["structure"], figures["matrix"]) == (100, 0)


@needs_shared
def test_a_reading_is_exact_against_its_own_truth_in_every_notation():
    for line in {
        line["kind"]: line for line in sorted(drawings("notes"), key=lambda each: -len(each["strokes"]))
    }.values():
        (sample,) = read_upload("a.jsonl", json.dumps(line).encode())
        items = read_graph(sample.strokes).items.values()
        truth = truth_of(items, {str(index): index for index in range(len(sample.strokes))})
        assert scorer()["tally"](line | {"truth": truth}, as_answer(items))["exact"], line["kind"]


def test_taking_a_graph_back_restores_the_truth_that_it_came_with(study, reviewer):
    truth = {"nodes": [], "edges": []}
    import_samples(study, [graph(sketchsite=None, truth=truth)])
    drawing = study.drawings.get(is_graph=True)
    assert "came with a truth" in reviewer.get(url("graph", study, drawing.id)).text
    for correct in ("yes", "yes", ""):
        mark(reviewer, drawing, correct)
    assert truths(study)[0]["truth"] == truth


def test_the_participants_corrections_are_kept_and_their_own_sketch_is_left_alone(tabs, study, reviewer, pair):
    sketch = Sketch.objects.create()
    ink = [Stroke(f"s{index}", points.tolist()) for index, points in enumerate(pair.strokes())]
    own = Access(sketch.id, may_draw=True)
    append(own, Stroke("slip", circle(900, 900)), Undo("u1", ["slip"]), *ink)
    edge = sketch.items.get(kind="edge").key
    append(own, SetText("t", edge, "1"), Reverse("r", edge), Undo("u2", ["r"]))
    study.drawings.filter(id=pair.id).update(sketch=sketch)
    before = list(sketch.items.values())
    board = tabs.open(reviewer, reviewer.get(url("graph", study, pair.id)).context["config"])
    assert [(each["weight"], each["directed"]) for each in of_kind("edge", board.opening)] == [(1, False)]
    retype(board, "2")
    assert list(sketch.items.values()) == before


def test_a_sketchs_page_logs_what_reviewers_corrected(reviewer, pair, board):
    retype(board, "1")
    assert "from “7” to “1”" in reviewer.get(page_of(pair)).text


def test_imported_sketches_are_made_graphs_together_and_symbols_again_unless_corrected(study, reviewer):
    first, second = study.drawings.order_by("id")[:2]
    act(reviewer, "as_graphs", [first, second])
    reviewer.get(url("graph", study, first.id))
    after = reviewer.post(url("mark", study, first.id), {"correct": "yes"})
    assert after["Location"] == url("graph", study, second.id)
    act(reviewer, "as_symbols", [first, second])
    assert (study.drawings.get(is_graph=True), second.changes.count()) == (first, 2)


def test_the_ink_cannot_be_changed(board):
    node = of_kind("node", board.opening)[0]["id"]
    changes = [stroke(circle(0, 0)), event("undo", targets=["0"]), event("move", nodes=[node], dx=-50, dy=0)]
    assert [board.submit(change)["code"] for change in changes] == ["refused"] * 3
    assert board.submit(event("undo", targets=[retype(board, "1")["id"]]))["type"] == "ack"


@pytest.mark.parametrize("end", [lambda study: study.reviewers.clear(), lambda study: BlindRound(study=study).save()])
def test_an_open_board_closes_with_the_right_to_it(study, board, end):
    end(study)
    assert board.receive()["code"] == "forbidden"


@on_sqlite
@pytest.mark.usefixtures("rested")
def test_after_a_withdrawal_no_file_holds_the_copy_or_any_label(study, reviewer, pair, board):
    retype(board, "truth-needle")
    mark(reviewer, pair)
    body = {"groups": [{"label": "group-needle", "strokes": [0]}]}
    body["seen"] = reviewer.get(url("groups", study, pair.id)).context["config"]["seen"]
    reviewer.post(url("save_groups", study, pair.id), body, content_type="application/json")
    BlindRound.objects.create(study=study)
    reviewer.post(url("blind_decide", study), {"drawing": pair.id, "verdict": "relabel", "label": "blind-needle"})
    needles = [b"truth-needle", b"group-needle", b"blind-needle", b"[139.51,206.26]"]
    assert all(map(files_with, needles))
    withdraw(pair.participant)
    assert board.receive()["code"] == "deleted"
    assert (StoredEvent.objects.count(), files_with(*needles)) == (0, [])
