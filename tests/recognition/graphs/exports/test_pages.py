import io
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from matplotlib.backends.backend_pdf import RendererPdf
from matplotlib.image import imread

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import export, export_pages, remarks_on
from recognition.graphs.exports.pictures import run_pdf
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.page import picture_of
from recognition.graphs.exports.pictures.steps import LOOKS, pictured
from recognition.graphs.items import Edge, Moved, Node, Unread
from recognition.sketch.events import InkNote, Pen, Reverse, SetColour, SetText, Stroke, TextNote, Undo
from recognition.sketch.patches import Gone
from tests.graphs import make_graph

RED, BLUE = "#ff0000", "#0000ff"
STROKES = ("ring", "name", "line", "doodle", "erased", "undone")
EVENTS = [
    *(Stroke(id, [[0, 0], [10 + row, 10]]) for row, id in enumerate(STROKES)),
    Undo("u", ["undone"]),
    InkNote("cut", [[100, -200], [100, 200]], Pen(RED, 12)),
    TextNote("title", "Cuts <&> $x$", -300, -250, 30, BLUE),
    SetColour("c", ["e"], BLUE),
]
ITEMS = [
    Node("a", "A", 0, 0, 26, 26, strokes=("ring",), text_strokes=("name",)),
    Node("b", "B", 200, 0, 26, 26, strokes=("placed-0",)),
    Edge("e", "a", "b", False, path=((26, 0), (174, 0)), strokes=("line",)),
    Unread("unread", ("doodle",), 0, 0, note=True),
    Moved("moved", "doodle", ((0, 90), (50, 90))),
    Gone("gone", ("erased",)),
]
FLOW = make_graph([("A", "B", 3), ("B", "C", 2), ("A", "C", 1)], directed=True)


def svg(as_drawn):
    root = etree.fromstring(export_pages([Drawing.of(EVENTS, ITEMS, as_drawn)], "svg"))
    inks = [line.get("stroke") for line in root.iterfind("{*}polyline")]
    return root, inks, [text.text for text in root.iterfind(".//{*}text")]


def sheets(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_clean_page_has_its_notes_its_colours_and_the_ink_that_is_no_graph():
    root, inks, texts = svg(as_drawn=False)
    assert (inks, texts) == (["#1f2933", RED], ["A", "B", "Cuts <&> $x$"])
    assert root.find("*[@data-id='e']").get("color") == BLUE
    assert np.ptp(picture_of(Drawing.of(EVENTS, ITEMS)).trails[0].points, axis=0).tolist() == [50, 0]


def test_as_drawn_shows_the_ink_and_sets_only_what_has_none():
    root, inks, texts = svg(as_drawn=True)
    assert (inks, texts) == (["#1f2933", "#1f2933", BLUE, "#1f2933", RED], ["B", "Cuts <&> $x$"])
    assert len(root.findall(".//{*}ellipse")) == 1


@pytest.mark.parametrize(
    ("corrections", "inks", "texts", "arrows"),
    [
        ([SetText("t", "a", "A")], 4, ["A", "B"], 0),
        ([SetText("t", "a", "A"), Undo("v", ["t"])], 5, ["B"], 0),
        ([Reverse("r", "e")], 4, ["B"], 1),
    ],
)
def test_as_drawn_sets_what_was_corrected_in_place_of_its_old_ink(corrections, inks, texts, arrows):
    picture = picture_of(Drawing.of([*EVENTS, *corrections], ITEMS, as_drawn=True))
    assert len(picture.trails) == inks
    assert [shape.label.text for shape in picture.scene.shapes if shape.label.text] == texts
    assert sum(len(line.path) > 0 for line in picture.scene.lines) == arrows


def test_a_png_has_the_note_where_it_lies():
    drawing = Drawing.of(EVENTS, ITEMS)
    picture, pixels = picture_of(drawing), imread(io.BytesIO(export_pages([drawing], "png")))
    x, y = ((picture.trails[-1].points[0] - picture.corner) * pixels.shape[1] / picture.width).astype(int)
    assert pixels[y, x].tolist() == [1, 0, 0, 1]


def test_a_pdf_has_a_sheet_for_each_page_and_no_image():
    pdf = export_pages([Drawing.of(EVENTS, ITEMS), Drawing.of([], []), Drawing.of(EVENTS[-3:], [])], "pdf", "Week 1")
    assert (sheets(pdf), b"/Subtype /Image" in pdf, b"/FontFile2" in pdf) == (3, False, True)
    with pytest.raises(ExportError, match="nothing on this board"):
        export_pages([Drawing.of([], [])], "pdf")


def test_characters_that_the_font_lacks_are_remarked_on():
    pages = [Drawing.of([TextNote("t", text, 0, 0, 20, RED)], []) for text in ("Δ → ∞", "图")]
    assert [len(remarks_on(*case)) for case in ((pages[:1], "pdf"), (pages, "pdf"), (pages, "svg"))] == [0, 1, 0]


@settings(max_examples=25)
@given(st.lists(st.lists(st.floats(-1e7, 1e7), min_size=2, max_size=2), min_size=1, max_size=4), st.booleans())
def test_every_note_lies_within_the_picture(points, with_graph):
    picture = picture_of(Drawing.of([InkNote("n", points, Pen(RED, 3))], ITEMS if with_graph else []))
    inside = picture.trails[0].points - picture.corner
    assert ((inside > 0) & (inside < (picture.width, picture.height))).all()


def test_a_run_has_a_sheet_for_each_step_up_to_a_limit(monkeypatch):
    run = run_algorithm(FLOW, "floyd-warshall")
    assert sheets(export(FLOW, "run-pdf", run=run)) == len(run.steps)
    monkeypatch.setattr(run_pdf, "MAX_STEPS", 2)
    with pytest.raises(ExportError, match="holds at most 2"):
        export(FLOW, "run-pdf", run=run)


def written_on(monkeypatch, make):
    """The texts that are set while a PDF is made, with their sizes on the sheet."""
    written = {}
    monkeypatch.setattr(RendererPdf, "draw_text", lambda *call: written.update({call[4]: call[5].get_size()}))
    make()
    return written


def test_a_typed_note_beside_large_nodes_is_enlarged_for_print(monkeypatch):
    page = Drawing.of([TextNote("t", "Cuts", 0, -150, 20, RED)], [Node("a", "A", 0, 0, 90, 90)])
    assert written_on(monkeypatch, lambda: export_pages([page], "pdf"))["Cuts"] == 14


@pytest.mark.parametrize("name", ["Arad", "Sibiu", "Timisoara"])
def test_a_steps_sheet_has_the_whole_matrix_of_twenty_towns(monkeypatch, name):
    graph = make_graph([(f"{name}{town}", f"{name}{town + 1}", 10) for town in range(19)])
    run = run_algorithm(graph, "floyd-warshall")
    written = written_on(monkeypatch, lambda: export(graph, "run-pdf", run=run))
    assert "190" in written
    assert not any("part of the table" in text for text in written)


def test_the_step_that_finds_no_path_shows_the_residual_graph():
    *_, (stuck, picture, _), _ = pictured(FLOW, run_algorithm(FLOW, "max-flow", "n:A", "n:C"))
    assert stuck.text.startswith("No path is left")
    assert any(line.dashed for line in picture.scene.lines)
    assert not any("/" in line.label.text for line in picture.scene.lines)


def test_a_steps_picture_has_its_states_tags_and_residual_arrows():
    *_, (_, picture, tags) = pictured(FLOW, run_algorithm(FLOW, "dijkstra", "n:A", "n:C"))
    assert [tag.text for tag in tags] == ["0", "3", "1"]
    assert [line.look == LOOKS["path"] for line in picture.scene.lines] == [False, True, False]
    flow = pictured(FLOW, run_algorithm(FLOW, "max-flow", "n:A", "n:C"))
    residual = [picture.scene.lines for state, picture, _ in flow if state.residual][1]
    assert [(line.label.text, line.dashed) for line in residual] == [
        ("3", False),
        ("0", False),
        ("1", True),
        ("2", False),
    ]
