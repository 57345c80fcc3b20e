import numpy as np
import pytest

from recognition.graphs.board import read_graph
from recognition.graphs.items import Selection, Unread
from recognition.ink.plane import to_points
from recognition.sketch import events
from recognition.sketch.patches import Gone
from tests.sheet import Sheet, arc, between, head, line, scribble, square, text

BOTH = {"A-B": 7, "B-C": 2}
COIL = 100 + np.linspace(-30, 30, 200) + 25 * np.exp(1j * np.linspace(0, 32, 200))


@pytest.mark.parametrize("gesture", [line(90 - 40j, 100 + 40j), scribble(100), COIL], ids=["strike", "zigzag", "coil"])
def test_a_gesture_deletes_an_edge_with_its_weight(gesture):
    sheet = square("7", "2")
    sheet.draw(gesture)
    assert (sheet.edges, sheet.labels, sheet.items(Unread)) == ({"B-C": 2}, list("ABCD"), [])
    sheet.undo()
    assert sheet.edges == BOTH


@pytest.mark.parametrize("gesture", [line(245 - 55j, 355 + 55j), scribble(300, 70, 70)], ids=["strike", "scribble"])
def test_a_deleted_node_takes_its_edges(gesture):
    sheet = square("7", "2")
    sheet.draw(gesture)
    assert (sheet.edges, len(sheet.labels), sheet.items(Unread)) == ({}, 3, [])


@pytest.mark.parametrize(
    "gesture", [[line(95 - 22j, 100 + 22j)], [line(70 - 25j, 110 + 25j), line(110 - 25j, 70 + 25j)]]
)
def test_a_short_strike_or_a_cross_deletes_an_edge(gesture):
    sheet = square("7", "2")
    sheet.draw(*gesture)
    assert (sheet.edges, sheet.items(Unread)) == ({"B-C": 2}, [])


def test_a_scribble_on_a_weight_leaves_the_edge():
    sheet = square("7", "2")
    sheet.draw(scribble(150 - 35j, 36, 40))
    assert sheet.edges == {"A-B": None, "B-C": 2}


def test_a_scribble_deletes_unread_ink():
    sheet = square("7", "2")
    sheet.draw(*text("23", -300 + 150j), scribble(-300 + 150j))
    assert (sheet.edges, sheet.items(Unread)) == (BOTH, [])


def test_joined_up_writing_that_starts_on_a_letter_deletes_nothing():
    sheet = square("7", "2")
    sheet.draw(*text("T", -300 + 150j), scribble(-275 + 145j, 90, 34))
    assert sheet.items(Gone) == []


def test_shading_a_large_triangular_head_keeps_its_arrow():
    sheet = Sheet(arc(0), line(40, 330), line(270 - 38j, 335, 270 + 38j, 270 - 38j))
    sheet.draw(scribble(305, 50, 52))
    assert sheet.items(Gone) == []


def test_a_strike_whose_ends_get_nodes_was_an_edge():
    sheet = square("7", "2")
    sheet.draw(line(90 - 150j, 90 + 110j))
    assert "A-B" not in sheet.edges
    nodes = sheet.draw(arc(90 - 190j), arc(90 + 150j))
    assert sheet.edges == BOTH | {"E-F": None}
    sheet.send(events.Undo, nodes)
    assert sheet.edges == {"B-C": 2}


@pytest.mark.parametrize(
    "ink",
    [line(28 + 272j, 200 - 150j), line(100 - 12j, 100 + 16j), scribble(250, 14, 16)],
    ids=["an edge from a node", "a small mark", "a shaded head"],
)
def test_ordinary_ink_across_an_edge_deletes_nothing(ink):
    sheet = square("7", "2")
    sheet.draw(ink)
    assert sorted(sheet.edges.values()) == [2, 7]


def test_a_stroke_out_of_a_file_deletes_nothing():
    sheet = square()
    sheet.send(events.Stroke, to_points(line(90 - 60j, 100 + 60j)).tolist(), "file")
    assert "A-B" in sheet.edges


def test_without_gestures_a_strike_is_only_ink():
    ink = [to_points(path) for path in (arc(0), arc(300), between(0j, 300 + 0j), line(90 - 60j, 100 + 60j))]
    assert [len(read_graph(ink, gestures).graph.edges) for gestures in (False, True)] == [1, 0]


@pytest.mark.parametrize(("ring", "labels"), [(arc(300j, 70), "D"), (arc(0, 70), "A"), (arc(300 + 150j, 215), "BC")])
def test_a_ring_selects_the_nodes_in_it(ring, labels):
    sheet = square("7", "2")
    sheet.draw(ring)
    assert [item.nodes for item in sheet.items(Selection)] == [tuple(sheet.node(label).id for label in labels)]
    assert (sheet.edges, sheet.items(Unread)) == (BOTH, [])


def test_other_ink_ends_a_selection():
    sheet = square()
    sheet.draw(arc(300j, 70), head(between(0j, 300 + 0j)))
    assert sheet.items(Selection) == []


def test_writing_over_a_weight_replaces_it():
    sheet = square("7", "2")
    sheet.draw(*text("43", 160 - 35j))
    assert sheet.edges == {"A-B": 43, "B-C": 2}


def test_writing_over_the_last_weight_replaces_it_after_a_pause():
    sheet = square()
    for start, digit in ((0, "7"), (5000, "3")):
        points = to_points(text(digit, 150 - 35j)[0])
        sheet.send(events.Stroke, np.column_stack((points, start + np.arange(len(points)))).tolist())
    assert sheet.edges["A-B"] == 3


@pytest.mark.parametrize("new", ["23", "12", "204"])
def test_a_longer_number_written_across_a_weight_replaces_it(new):
    sheet = square("3", "2")
    sheet.draw(*text(new, 150 - 35j))
    assert sheet.edges["A-B"] == int(new)


def test_a_slash_deletes_a_weight_and_a_new_one_can_go_beside_it():
    sheet = square("3", "2")
    sheet.draw(line(168 - 55j, 132 - 15j))
    assert sheet.edges["A-B"] is None
    sheet.draw(*text("7", 185 - 35j))
    assert (sheet.edges["A-B"], sheet.items(Unread)) == (7, [])


def test_a_crossing_edge_that_stops_well_short_deletes_nothing():
    sheet = square()
    sheet.draw(between(0j, 300 + 300j), line(238 + 62j, 62 + 238j))
    assert sheet.edges.keys() == {"A-B", "B-C", "A-C", "B-D"}


def test_a_late_bar_on_a_seven_does_not_replace_it():
    sheet = square("7", "2")
    sheet.draw(line(143 - 34j, 162 - 34j))
    assert sheet.edges == BOTH


def test_writing_over_a_label_replaces_it():
    sheet = Sheet(arc(0), *text("2", 0), arc(300), *text("7", 300), *text("3", 0))
    assert sheet.labels == ["3", "7"]


def test_the_second_half_of_a_ring_does_not_replace_the_name_in_it():
    sheet = square("7")
    sheet.draw(*text("E", 600 + 5j, 40), arc(600, 42, -100, 100), arc(600, 46, -110, -300))
    assert sheet.items(Gone) == []
