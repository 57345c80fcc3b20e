import json

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.shapes.ink.strokes import MAX_STROKES, TooMuchInkError
from recognition.shapes.primitives import LABELS, recognize_primitive
from tests.benchmarks.accuracy_shapes import MATCHING, load
from tests.recognition.shapes.sketches import T, box, dashes, pen, ring, scribble, shuffled, sides, star
from tests.shared import needs_shared

DIAMOND = [-70j, 90, 70j, -90, -70j]
ZIGZAG = np.resize([0.0, 1.0], 22)
RISE = np.linspace(0, 1, 22)
DRAWINGS = {
    "line": [pen(0, 200 + 50j)],
    "arc": [pen(*ring(0, 90, 90, 0.45))],
    "curve": [pen(*(200 * T + 60j * np.sin(2 * np.pi * T)))],
    "polyline": [pen(0, 80 + 90j, 150, 230 + 20j)],
    "circle": [pen(*ring(0, 60, 58, 1.12))],
    "ellipse": [pen(*ring(0, 90, 40))],
    "spiral": [pen(*((15 + 80 * T) * np.exp(19j * T)))],
    "helix": [pen(*(240 * T + ring(0, 30, 40, 4)))],
    "rectangle": sides(*box(0j, 200 + 90j)),
    "square": [pen(*box(0j, 100 + 100j), 15)],
    "diamond": [pen(*DIAMOND[:3]), pen(*DIAMOND[2:])],
    "triangle": sides(0, 160, 70 - 120j, 0),
    "polygon": [pen(*(80 * np.exp(1j * np.pi / 3 * np.arange(7))))],
    "arrow": [pen(*(200 * T + 40j * np.sin(np.pi * T))), pen(165 - 3j, 200, 185 + 32j)],
    "dot": [scribble(0, 20)],
    "wave": [pen(*(300 * T + 25j * np.sin(8 * np.pi * T)))],
    "complex": [pen(-150, *ring(0, -60, 60, 0.5), 60 - 120j)],
    "star": sides(*star(0, 100)),
    "dashed_line": dashes([0, 200 + 80j], 5),
    "dashed_rectangle": dashes(box(0j, 200 + 130j), 14),
    "dashed_diamond": dashes(DIAMOND, 12),
    "dashed_ellipse": dashes(ring(0, 100, 60), 12),
    "filled_rectangle": [pen(*box(0j, 100 + 60j)), pen(*(100 * RISE + 60j * ZIGZAG))],
    "filled_triangle": [pen(0, 100, 50 + 90j, 0), pen(*(50 + (100 * ZIGZAG - 50) * (1 - RISE) + 90j * RISE))],
    "filled_diamond": [pen(*DIAMOND), pen(*((180 * ZIGZAG - 90) * (1 - abs(2 * RISE - 1)) + 140j * RISE - 70j))],
    "filled_ellipse": [scribble(0, 40) * [2, 1]],
}


@pytest.mark.parametrize("label", LABELS)
def test_every_label_is_recognised(label):
    assert recognize_primitive(DRAWINGS[label])[0].label == label


@pytest.mark.parametrize("label", ["rectangle", "arrow", "star", "dashed_diamond"])
def test_stroke_order_and_direction_change_nothing(label):
    plain, mixed = recognize_primitive(DRAWINGS[label]), recognize_primitive(shuffled(DRAWINGS[label])[0])
    assert plain == mixed


@pytest.mark.parametrize(("width", "height"), [(200, 140), (96, 56), (160, 120), (300, 40)])
def test_an_exact_rectangle_is_no_mere_polygon(width, height):
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height], [0, 0]], dtype=float)
    assert recognize_primitive([corners])[0].label == "rectangle"


def test_hooks_do_not_bend_a_line():
    assert recognize_primitive([pen(9 + 8j, 0, 200, 192 - 9j)])[0].label == "line"


@pytest.mark.parametrize(
    "ink",
    [
        [pen(150j, 0, 150), pen(120 - 20j, 150, 120 + 20j)],
        [pen(0, 300, 282 - 11j, 300, 282 + 11j)],
        [pen(0, 120), pen(122, 240), pen(210 - 20j, 240, 210 + 20j)],
        [pen(0, 200), pen(25 - 15j, 0, 25 + 15j), pen(175 - 15j, 200, 175 + 15j)],
    ],
    ids=["elbow", "small head in one stroke", "shaft in two strokes", "two heads"],
)
def test_other_ways_to_draw_an_arrow(ink):
    assert recognize_primitive(ink)[0].label == "arrow"


def test_a_curve_in_several_strokes_is_one_curve():
    path = 200 * T + 60j * np.sin(2 * np.pi * T)
    assert recognize_primitive([pen(*path[:60]), pen(*(path[57:110] + 2j)), pen(*path[111:])])[0].label == "curve"


def test_hooks_do_not_hide_dashes():
    ink = [pen(x + 3 + 5j, x, x + 36, x + 33 - 5j) for x in range(0, 300, 60)]
    assert recognize_primitive(ink)[0].label == "dashed_line"


@pytest.mark.parametrize("label", ["spiral", "dashed_ellipse", "dashed_diamond", "arrow"])
def test_small_ink_in_whole_pixels(label):
    assert recognize_primitive([np.round(stroke / 4) for stroke in DRAWINGS[label]])[0].label == label


def test_two_parallel_lines_enclose_nothing():
    assert recognize_primitive([pen(0, 200), pen(40j, 200 + 40j)])[0].label == "complex"


def test_the_clean_shape_lies_on_the_ink():
    (line,) = recognize_primitive(DRAWINGS["rectangle"])[0].lines
    assert {(round(x, -1), round(y, -1)) for x, y in line.points} == {(200, 200), (400, 200), (400, 290), (200, 290)}


@pytest.mark.parametrize("points", [[[50, 50]], [[50, 50], [50, 50]], [[300, 200], [301, 200], [301, 201]] * 9])
def test_a_tap_is_a_dot(points):
    assert recognize_primitive([np.array(points, dtype=float)])[0].label == "dot"


def test_small_units_do_not_make_a_dot():
    assert recognize_primitive([DRAWINGS["ellipse"][0] / 1000])[0].label == "ellipse"


def test_no_ink_has_no_answer():
    assert recognize_primitive([]) == recognize_primitive([np.empty((0, 2))]) == []


def test_too_many_strokes_are_refused():
    with pytest.raises(TooMuchInkError, match="limit is 400"):
        recognize_primitive([pen(0, 9)] * (MAX_STROKES + 1))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.lists(st.tuples(*[st.integers(0, 300)] * 2), min_size=1, max_size=8), min_size=1, max_size=6))
def test_any_ink_gets_ranked_finite_answers(strokes):
    shapes = recognize_primitive([np.array(stroke, dtype=float) for stroke in strokes])
    confidences = [shape.confidence for shape in shapes]
    assert shapes
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1 + 1e-9
    json.dumps(msgspec.to_builtins(shapes), allow_nan=False)


@needs_shared
def test_flowchart_shapes_of_held_back_writers():
    samples = load("flowchart-shapes", tuning=False)[::4]
    right = [recognize_primitive(each.strokes)[0].label in MATCHING["flowchart-shapes"][each.label] for each in samples]
    assert np.mean(right) >= 0.95
