import gzip

import msgspec
import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs.board import Board
from recognition.graphs.imports import notebook
from recognition.graphs.imports.notebook import Notebook
from recognition.ink.files import MAX_UPLOAD_BYTES
from recognition.ink.formats.common import FormatError
from recognition.sketch.events import Event
from recognition.sketch.notes import Notes
from tests.browser import ink
from tests.xournal import lecture, notes, pen, text


def opened(data, index=0):
    """The events as a socket would take them."""
    return msgspec.json.decode(msgspec.json.encode(Notebook.of("a.xopp", data).page(index).events), type=list[Event])


def test_a_page_has_its_graph_read_and_the_rest_as_notes_in_their_colours():
    events, board = opened(lecture()), Board()
    for event in events:
        board.apply(event)
    kept = Notes.of(events)
    assert sorted(edge.weight for edge in board.graph.edges) == [2, 4, 7]
    assert [(note.pen.colour, note.pen.highlighter) for note in kept.ink] == [("#3333cc", False), ("#ffff00", True)]
    assert [(note.text, note.colour, note.x, note.size) for note in kept.texts] == [
        ("Übung: Dijkstra", "#008000", 60, 24)
    ]
    assert kept.colours == {board.graph.nodes[0].id: "#ff0000"}


def test_typed_names_and_weights_belong_to_the_graph_that_they_stand_on():
    rings = [ink.ring(centre, 40) for centre in ((200, 200), (600, 200))]
    typed = [("B", 195, 190), ("A", 595, 190), ("12", 390, 170), ("3", 390, 400), ("a road", 380, 210)]
    page = "".join(pen(stroke) for stroke in (*rings, ink.line((242, 200), (558, 200)))) + "".join(
        f'<text size="12" matrix="1 0 0 1 {x / 1.5} {y / 1.5}">{words}</text>' for words, x, y in typed
    )
    events, board = opened(notes(page)), Board()
    for event in events:
        board.apply(event)
    assert [(node.label, round(node.x, -2)) for node in board.graph.nodes] == [("A", 600), ("B", 200)]
    assert [edge.weight for edge in board.graph.edges] == [12]
    assert [note.text for note in Notes.of(events).texts] == ["3", "a road"]


def test_a_line_in_a_dashed_style_is_a_dashed_edge():
    line = pen(ink.line((242, 200), (558, 200))).replace("<stroke", '<stroke style="dash"')
    board = Board()
    for event in opened(notes(pen(ink.ring((200, 200), 40)) + pen(ink.ring((600, 200), 40)) + line)):
        board.apply(event)
    assert [edge.dashed for edge in board.graph.edges] == [True]


def test_text_and_links_of_the_fifth_format_keep_their_place_size_and_width():
    page = (
        '<text size="10" matrix="2 0 0 2 100 40" wrap="45">one two three</text><link matrix="1 0 0 1 8 4">Site</link>'
    )
    found = [(note.text, note.x, note.y, note.size) for note in opened(notes(page))]
    assert found == [("one two\nthree", 150, 60, 30), ("Site", 12, 6, 18)]


def test_pages_without_pen_strokes_are_pages_too():
    assert (len(Notebook.of("a.xopp", lecture())), opened(lecture(), 1)) == (3, [])
    assert opened(lecture(), 2)[0].text == "Homework\n    Sheet 2"


def test_a_lone_ring_is_no_graph_and_white_ink_stays_visible():
    (note,) = opened(notes(pen(ink.ring(ink.A), "white")))
    assert note.pen.colour == notebook.DARK


def test_what_is_left_out_is_said():
    assert "Images" in Notebook.of("a.xopp", notes('<image left="0" top="0"/>')).page(0).remarks[0]


@settings(max_examples=15)
@given(st.lists(st.integers(1, 3000), min_size=1, max_size=4))
def test_a_long_text_loses_no_character(lengths):
    events = opened(notes(text("\n".join("x" * length for length in lengths))))
    assert sum(event.text.count("x") for event in events) == sum(lengths)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (notes(*[""] * 201), "at most 200"),
        (notes(" " * MAX_UPLOAD_BYTES), "unpacks to more than 16 MB"),
        (notes(text("a") * 10_001), "at most 10,000 strokes"),
        (notes(pen([(0, 0), (1e9, 0)])), "far outside"),
        (notes(), "no pages"),
        (lecture()[:-20], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(data, cause):
    with pytest.raises(FormatError, match=cause):
        opened(data)


def test_other_files_are_no_notebooks():
    assert Notebook.of("a.gz", gzip.compress(b'{"strokes": [[[1, 2]]]}')) is None


def test_the_command_makes_a_handout_of_all_pages_and_a_matrix_of_the_one_with_a_graph(tmp_path):
    (tmp_path / "week.xopp").write_bytes(lecture())
    for name in ("pdf", "csv"):
        call_command("export", tmp_path / "week.xopp", to=name, out=tmp_path / name)
    assert b"/Count 3" in (tmp_path / "pdf").read_bytes()
    assert "A,,7,4" in (tmp_path / "csv").read_text()
