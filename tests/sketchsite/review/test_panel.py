"""The admin panel's first page, and its count of corrections."""

import re

from recognition.inspection import Inspection
from recognition.models import Sketch
from sketchsite.review.models import BlindLabel
from sketchsite.studies.design.editing import add_block
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from tests.client import SEVEN, TWO_NODES, event, of_kind
from tests.sketchsite.review.shapes import graph, samples, url


def step(client):
    found = re.search(r'class="button main" href="[^"]+">(.*?)<', client.get("/admin/").text)
    return found and found[1]


def test_the_first_page_leads_through_a_studys_life(owner, staff):
    assert "Your first study" in owner.get("/admin/").text
    study = Study.objects.create(slug="marks", title="Marks", owner=owner.user)
    study.reviewers.add((reviewer := staff("reviewer", "Reviewers")).user)

    def disagree():
        for client, label in [(owner, "ring"), (reviewer, "cross")]:
            study.blind_labels.create(drawing=study.drawings.first(), labeller=client.user, label=label)

    life = [
        (lambda: add_block(study, "trials"), "Add prompts", None),
        (lambda: study.prompts.create(label="ring"), "Finish setting it up", None),
        (lambda: study.set_consent("Agreed?"), "Preview and open it", None),
        (lambda: Study.objects.update(state="open"), "Share its link", None),
        (lambda: import_samples(study, samples()), "Review sketches", "Review sketches"),
        (disagree, "Settle them", "Settle them"),
        (
            lambda: (BlindLabel.objects.all().delete(), study.drawings.update(status="accepted")),
            "Train a recogniser",
            None,
        ),
        (lambda: import_samples(study, [graph()]), "Correct graphs", "Correct graphs"),
    ]
    for change, *expected in life:
        change()
        assert [step(owner), step(reviewer)] == expected


def test_corrections_are_counted_by_kind_and_logged(admin_client, tab, study):
    acks = tab.draw(*TWO_NODES, SEVEN)
    (edge,), (one, other) = ([item["id"] for item in of_kind(kind, *acks)] for kind in ("edge", "node"))
    changes = [
        event("text", item=edge, text="1"),
        event("text", item=edge, text="2"),
        event("text", item=one, text="Typed"),
        event("traits", item=edge, dashed=True),
        undone := event("traits", item=other, accepting=True),
        event("undo", targets=[undone["id"]]),
    ]
    assert {tab.submit(change)["type"] for change in changes} == {"ack"}
    board = Sketch.objects.get()
    admin_client.get(url("graph", study, study.drawings.first().id))  # a reviewer's copy is no board
    figures = admin_client.get("/admin/corrections/").context["figures"]
    assert (figures.boards, figures.corrected_boards) == (1, 1)
    assert [(row.items, row.corrected) for row in figures.rows] == [(2, 0), (0, 0), (1, 1), (1, 1), (0, 0)]
    tab.submit(event("erase", item=edge))
    tab.submit(event("erase", strokes=[acks[3]["id"]]))
    assert [correction.text for correction in Inspection(board.id).corrections()][3:] == [
        "Made the edge from node Typed to node B dashed",
        "Made node B accepting",
        "Deleted the edge from node Typed to node B, labelled “2”",
    ]


def test_the_log_says_what_ink_was_read_as_and_which_way_an_edge_ran(tab):
    acks = tab.draw(*TWO_NODES, SEVEN)
    (edge,) = {item["id"] for item in of_kind("edge", *acks)}
    for change in [event("reverse", item=edge) for _ in "12"] + [event("role", strokes=[acks[3]["id"]], role="ink")]:
        tab.submit(change)
    assert [correction.text for correction in Inspection(Sketch.objects.get().id).corrections()] == [
        "Made an arrow of the edge from node A to node B, which had no direction",
        "Turned the edge from node A to node B round",
        "Marked a stroke as just ink, in place of the label “7” of the edge from node B to node A",
    ]


def test_a_graph_that_nobody_drew_counts_as_neither_read_nor_corrected(admin_client, tab):
    nodes = [{"label": label, "x": 200 * place, "y": 0} for place, label in enumerate("AB")]
    (edge,) = of_kind("edge", tab.submit(event("place", nodes=nodes, edges=[{"source": 0, "target": 1}])))
    assert tab.submit(event("reverse", item=edge["id"]))["type"] == "ack"
    figures = admin_client.get("/admin/corrections/").context["figures"]
    assert (figures.boards, {(row.items, row.corrected) for row in figures.rows}) == (0, {(0, 0)})
