import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs import hints
from recognition.graphs.items import Edge, Node, Unread
from recognition.sketch import events
from tests.sheet import Sheet, arc, between, head, line, square, text

BOX = (-60 - 35j, 60 - 35j, 60 + 35j, -60 + 35j, -60 - 35j)
DIAMOND = (-55j, 55, 55j, -55, -55j)
SHAFT = between(0j, 300 + 0j)


@pytest.mark.parametrize(
    ("ink", "shape"),
    [
        ([arc(0)], "ellipse"),
        ([arc(0, stop=320)], "ellipse"),
        ([arc(0, stop=800)], "ellipse"),
        ([arc(0, stop=185), arc(0, start=360, stop=180)], "ellipse"),
        ([arc(0), arc(1 + 1j, 41)], "ellipse"),
        ([line(*BOX)], "box"),
        ([line(*BOX[i : i + 2]) for i in (0, 2, 1, 3)], "box"),
        ([line(*DIAMOND[:3]), line(*DIAMOND[2:])], "diamond"),
    ],
)
def test_a_closed_figure_is_one_node_of_its_shape(ink, shape):
    sheet = Sheet(*ink)
    assert [(node.shape, len(node.strokes)) for node in sheet.items(Node)] == [(shape, len(ink))]


@pytest.mark.parametrize(
    "ink",
    [
        [SHAFT],
        [line(0, 300)],
        [line(60, 240)],
        [between(0j, 300 + 0j, bend=0.3)],
        [line(40j, 150j, 300 + 150j, 300 + 40j)],
        [line(40j, 150j), line(150j, 300 + 150j), line(300 + 150j, 300 + 40j)],
        [line(40, 150), line(155, 260)],
        [SHAFT, SHAFT + 3j],
        [line(40, 260, 45 + 3j, 260 + 4j)],
    ],
    ids=[
        "rim to rim",
        "centre to centre",
        "short",
        "curved",
        "round corners",
        "in pieces",
        "with a break",
        "twice",
        "to and fro",
    ],
)
def test_a_line_between_nodes_is_an_edge(ink):
    sheet = Sheet(arc(0), arc(300), *ink)
    assert sheet.edges == {"A-B": None}
    assert not sheet.items(Unread)


@pytest.mark.parametrize(
    ("ink", "expected"),
    [
        ([SHAFT, head(SHAFT)], "A>B"),
        ([np.append(SHAFT, head(SHAFT))], "A>B"),
        ([SHAFT, head(SHAFT)[:16], head(SHAFT)[16:]], "A>B"),
        ([SHAFT, np.append(head(SHAFT), head(SHAFT)[0])], "A>B"),
        ([head(SHAFT), SHAFT], "A>B"),
        ([SHAFT, head(SHAFT, 55)], "A>B"),
        ([SHAFT, np.append(head(SHAFT, 45), line(*head(SHAFT, 45)[[-1, 0]]))], "A>B"),
        ([SHAFT, head(SHAFT[::-1][:24])], "B>A"),
        ([SHAFT, head(SHAFT[::-1])], "B>A"),
        ([SHAFT, head(SHAFT), head(SHAFT[::-1])], "A-B"),
        ([np.append(SHAFT, SHAFT[-1] - 3 + 2j)], "A-B"),
    ],
    ids=[
        "own stroke",
        "same stroke",
        "two barbs",
        "closed",
        "first",
        "large",
        "large and closed",
        "midway",
        "at the start",
        "both ends",
        "a hook",
    ],
)
def test_the_head_gives_the_direction(ink, expected):
    sheet = Sheet(arc(0), arc(300), *ink)
    assert sheet.edges == {expected: None}
    assert not sheet.items(Unread)


def test_one_barb_is_a_head_among_arrows_and_a_hook_among_lines():
    others = between(300 + 0j, 150 + 260j), between(150 + 260j, 0j)
    ink = arc(0), arc(300), arc(150 + 260j), np.append(SHAFT, head(SHAFT)[16:]), *others
    assert "A-B" in Sheet(*ink).edges
    assert "A>B" in Sheet(*ink, *map(head, others)).edges


def test_a_loop_is_an_edge_and_not_a_node():
    loop = arc(-62j, 34, 125, 415)
    assert Sheet(arc(0), arc(300), loop, head(loop), *text("3", -125j)).edges == {"A>A": 3}


@pytest.mark.parametrize("loop", [arc(-68j, 30, -90, 270), arc(-55j, 28), arc(-50j, 18, 140, 400)])
def test_a_small_ring_against_a_node_is_a_loop(loop):
    assert Sheet(arc(0), arc(300), SHAFT, loop).edges == {"A-B": None, "A-A": None}


def test_three_edges_that_meet_at_centres_are_not_a_node():
    sheet = Sheet(line(0, 300), line(300, 150 + 260j), line(150 + 260j, 0), arc(0), arc(300), arc(150 + 260j))
    assert sheet.edges.keys() == {"A-B", "B-C", "C-A"}


def test_an_arrow_into_another_arrow_goes_where_that_one_goes():
    trunk, branch = between(0j, 400 + 0j), line(200 + 260j, 200 + 4j)
    sheet = Sheet(arc(0), arc(400), arc(200 + 300j), trunk, head(trunk), branch, head(branch))
    assert sheet.edges.keys() == {"A>B", "C>B"}
    assert sheet.edge("C", "B").uncertain


@pytest.mark.parametrize(
    ("written", "weight"), [("7", 7), ("0", 0), ("10", 10), ("2.3", 2.3), ("-4", -4), ("207", 207)]
)
def test_a_number_beside_an_edge_is_its_weight(written, weight):
    sheet = square(written)
    assert sheet.edges == {"A-B": weight, "B-C": None}
    assert sheet.board.graph.weighted
    assert sheet.edge("B", "C").uncertain


@pytest.mark.parametrize("written", ["0", "10", "20"])
def test_a_zero_nearly_as_tall_as_a_node_is_still_a_digit(written):
    sheet = Sheet(arc(0), arc(400), between(0j, 400 + 0j), *text(written, 200 - 55j, height=72))
    assert sheet.edges == {"A-B": int(written)}
    assert sheet.labels == ["A", "B"]


def test_dots_can_be_nodes_with_weights_of_ordinary_size():
    dots = [arc(at, 4, 0, 1000) for at in (0, 300, 150 + 200j)]
    assert Sheet(*dots, line(0, 300), line(300, 150 + 200j), *text("7", 150 - 30j)).edges == {"A-B": 7, "B-C": None}


@pytest.mark.parametrize("mark", [arc(150 - 35j, 28), line(138 - 13j, 164 - 13j)], ids=["circled", "underlined"])
def test_a_marked_weight_keeps_its_value(mark):
    sheet = square("3", "2")
    sheet.draw(mark)
    assert (sheet.labels, sheet.edges) == (list("ABCD"), {"A-B": 3, "B-C": 2})


def test_a_second_ring_round_a_node_is_no_weight():
    assert Sheet(arc(0), arc(300), SHAFT, arc(0, 48)).edges == {"A-B": None}


def test_a_word_beside_an_edge_is_its_text():
    edge = square("NET").edge("A", "B")
    assert (edge.weight, edge.text.upper()) == (None, "NET")


def test_labels_are_read_and_other_nodes_get_free_names():
    sheet = Sheet(arc(0), arc(300), arc(600), *text("A", 600), *text("T", 300))
    assert [(node.x, node.label, node.automatic) for node in sheet.board.graph.nodes] == [
        (pytest.approx(600, abs=1), "A", False),
        (pytest.approx(0, abs=1), "C", True),
        (pytest.approx(300, abs=1), "T", False),
    ]


@pytest.mark.parametrize("label", ["0", "A", "10"])
def test_a_label_may_come_before_its_ring(label):
    assert Sheet(*text(label, 0), arc(0)).labels == [label]


def test_a_line_among_arrows_counts_both_ways_and_is_doubtful():
    sheet = square()
    sheet.draw(head(SHAFT))
    assert sheet.edges == {"A>B": None, "B-C": None}
    assert sheet.hints == [hints.NO_HEAD]


def test_opposite_arrows_are_two_edges():
    there, back = between(0j, 300 + 0j, bend=-0.15), between(300 + 0j, 0j, bend=-0.15)
    sheet = Sheet(arc(0), arc(300), there, head(there), *text("2", 150 - 75j), back, head(back), *text("3", 150 + 75j))
    assert sheet.edges == {"A>B": 2, "B>A": 3}


@pytest.mark.parametrize(
    ("ink", "hint"),
    [
        ([arc(45 + 300j)], hints.OVERLAPS_NODE),
        ([line(-40, -200)], hints.LOOSE_END),
        ([arc(-200 + 150j, 10)], hints.TOO_SMALL),
    ],
)
def test_ink_that_does_not_fit_gets_a_hint_and_changes_nothing(ink, hint):
    sheet = square("7", "2")
    strokes = sheet.draw(*ink)
    assert [(item.strokes, item.hint) for item in sheet.items(Unread)] == [(tuple(strokes), hint)]
    assert (sheet.labels, sheet.edges) == (list("ABCD"), {"A-B": 7, "B-C": 2})


def test_a_second_ring_among_plain_lines_is_a_doubt_and_no_accepting_state():
    sheet = square("7", "2")
    sheet.draw(arc(300j, 28))
    assert (sheet.edges, sheet.node("D").hint) == ({"A-B": 7, "B-C": 2}, hints.INSIDE_NODE)


def test_parallel_edges_are_all_kept():
    again = between(0j, 300 + 0j, bend=0.25)
    sheet = Sheet(arc(0), arc(300), SHAFT, *text("7", 150 - 35j), again, *text("3", 150 + 105j))
    assert (sorted(edge.weight for edge in sheet.items(Edge)), sheet.items(Unread)) == ([3, 7], [])


def test_a_forced_type_overrides_the_ink():
    sheet = square("7")
    sheet.send(events.SetKind, True, False)
    assert sheet.edges == {"A>B": None, "B>C": None}
    sheet.draw(head(SHAFT[::-1]))
    sheet.send(events.SetKind, False, None)
    assert sheet.edges == {"B-A": 7, "B-C": None}


PARTS = [
    [arc(0)],
    [arc(300)],
    [arc(150 + 260j)],
    text("1", 0),
    text("2", 300),
    text("3", 150 + 260j),
    [SHAFT],
    [head(SHAFT)],
    text("47", 150 - 35j),
    [down := between(300 + 0j, 150 + 260j, bend=-0.1)],
    [head(down)],
    text("0", 290 + 160j),
]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.permutations(PARTS), st.floats(0.01, 100), st.complex_numbers(max_magnitude=1e4))
def test_order_size_and_position_do_not_matter(parts, scale, shift):
    sheet = Sheet(*(path * scale + shift for part in parts for path in part))
    assert sheet.edges == {"1>2": 47, "2>3": 0}


def test_a_patch_holds_only_what_changed():
    sheet = square("7", "2")
    sheet.draw(*text("3", 177 - 35j))
    assert [(type(item), item.weight) for item in sheet.patch.put] == [(Edge, 73)]
    assert sheet.patch.drop == []
