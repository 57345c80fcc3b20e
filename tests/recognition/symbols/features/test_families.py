import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from recognition.symbols.features.stroke import combine
from recognition.symbols.features.table import NAMES, feature_table, measure
from tests.recognition.symbols.sketches import any_ink, draw, exact, ring

PI = np.pi
SHAPES = {
    **{name: exact(name) for name in ("circle", "square", "triangle", "plus", "zed", "right", "left")},
    "half circle": [ring(0.5)],
    "ellipse": [ring() * (2, 1)],
    "spiral": [(ring(3, 600) - 0.5) * np.linspace(0.2, 1, 600)[:, None]],
    "diamond": [np.array([(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1.0)])],
    "zigzag": [np.array([(0, 0), (1, 1), (2, 0), (3, 1), (4, 0), (5, 1.0)])],
    "arrow": [np.array([(0, 0), (10, 0), (7, 3), (10, 0), (7, -3.0)])],
}

PAULSON = [
    ("right", "endpoints_over_length", 1),
    ("right", "line_error", 0),
    ("left", "endpoint_angle", PI),
    ("circle", "revolutions", 1),
    ("circle", "direction_change_ratio", 1),
    ("circle", "direction_extremes_distance", 1),
    ("circle", "direction_fit_error_max", 0),
    ("circle", "direction_windows_passed", 1),
    ("circle", "box_corner_gap_mean", 50 * (2**0.5 - 1)),
    ("circle", "curvature_mean", 1 / 50),
    ("circle", "circle_error", 0),
    ("half circle", "arc_radius", 50),
    ("half circle", "arc_area_over_box", PI / 4),
    ("ellipse", "ellipse_axis_ratio", 2),
    ("spiral", "revolutions", 3),
    ("spiral", "spiral_radius_test_passed", 1),
    ("square", "segment_count", 4),
    ("square", "polyline_lines_passed", 1),
    ("square", "rectangle_error", 0),
    ("square", "length_over_box_perimeter", 1),
    ("square", "middle_segments_angle", PI / 2),
    ("diamond", "diamond_perimeter_over_length", 1),
    ("plus", "stroke_count", 2),
    ("plus", "ink_length", 200),
    ("zigzag", "slopes_alternating", 1),
    ("zigzag", "corners_level", 1),
    ("zigzag", "end_segments_slope", PI / 4),
    ("zigzag", "segment_shortest_over_sum", 1 / 5),
    ("arrow", "arrow_shaft_crossings", 1),
    ("right", "tail_density", 1),
]
HULL = [
    ("circle", "hull_thinness", 4 * PI),
    ("circle", "hull_area_over_box", PI / 4),
    ("circle", "triangle_area_over_hull", 3 * 3**0.5 / (4 * PI)),
    ("circle", "quadrilateral_area_over_hull", 2 / PI),
    ("circle", "points_inside_triangle", 0),
    ("square", "hull_thinness", 16),
    ("square", "triangle_area_over_quadrilateral", 0.5),
    ("square", "width_over_x_travel", 0.5),
    ("triangle", "triangle_area_over_hull", 1),
    ("diamond", "hull_area_over_box", 0.5),
    ("diamond", "hull_area_over_rectangle", 1),
    ("ellipse", "rectangle_short_over_long", 0.5),
]
ZERNIKE = [
    ("circle", "zernike_2_0", 3 / PI),  # every radial polynomial is 1 on the rim
    ("circle", "zernike_4_0", 5 / PI),
    ("right", "zernike_2_2", 3 / PI / 3),  # the mean of r² along a diameter is 1/3
    ("right", "zernike_4_4", 5 / PI / 5),
    ("right", "zernike_3_1", 0),
]
GESTURE = [
    ("left", "start_cosine", -1),
    ("zed", "endpoint_sine", 0.5**0.5),
    ("zed", "turning", 0),
    ("zed", "turning_absolute", 3 * PI / 2),
    ("zed", "openness", 1),
    ("zed", "corner_count", 2),
    ("square", "turning", 3 * PI / 2),
    ("square", "box_angle", PI / 4),
    ("square", "length_over_box_area", 0.04),
    ("circle", "path_length", 100 * PI),
    ("circle", "curviness", 2 * PI),
    ("ellipse", "box_area", 5000),
]
ENTROPY = [("right", "direction_entropy", 0), ("circle", "direction_entropy", 3), ("circle", "turn_entropy", 0)]


@pytest.mark.parametrize(("shape", "name", "value"), PAULSON + HULL + ZERNIKE + GESTURE + ENTROPY)
def test_a_known_shape_has_its_known_value(shape, name, value):
    assert measure(SHAPES[shape])[name] == pytest.approx(value, rel=0.05, abs=0 if value else 0.03)


def test_features_stand_at_the_thesis_numbers():
    numbers = {"direction_change_ratio": 3, "stroke_count": 27, "hull_area_over_box": 62, "hull_thinness": 74}
    numbers |= {"zernike_2_0": 86, "zernike_8_8": 108, "start_cosine": 109, "length_over_box_area": 132}
    assert {name: NAMES.index(name) for name in numbers} == numbers


def test_the_reference_table_lists_every_feature_at_its_number():
    page = (Path(__file__).parents[4] / "docs/reference/features.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| a(\d+) \| `(\w+)`", page, re.M) == [(str(n), name) for n, name in enumerate(NAMES)]


def test_corners_raise_the_direction_change_ratio():
    assert measure(SHAPES["square"])["direction_change_ratio"] > 10


def test_zernike_moments_ignore_rotation():
    ink, turn = draw("zed"), np.array([[0.6, 0.8], [-0.8, 0.6]])
    upright, turned = feature_table([ink, [ink[0] @ turn]])[:, 86:109]
    assert turned == pytest.approx(upright, abs=1e-4)


def test_features_ignore_the_units_and_the_place():
    ink = draw("star")
    assert measure([ink[0] * 37 - 5000]) == pytest.approx(measure(ink), abs=1e-6)


def test_speed_pressure_and_tilt_come_from_their_channels():
    stroke = np.array([(0, 0, 0, 0.2, 10, -30), (25, 0, 1000, 0.5, 10, -30), (100, 0, 2000, 0.8, 10, -30)])
    expected = {"pen_down_seconds": 2, "speed_mean": 50, "speed_max": 75, "speed_variation": 0.5}
    expected |= {"pressure_mean": 0.5, "pressure_trend": 0.4, "tilt_x_mean": 10, "tilt_y_mean": -30}
    assert {name: measure([stroke])[name] for name in expected} == pytest.approx(expected)


def test_a_clock_that_stalls_or_steps_back_gives_no_burst_of_speed():
    stroke = np.array([(0, 0, 0), (50, 0, 1000), (51, 0, 1000), (52, 0, 990), (100, 0, 2000.0)])
    assert measure([stroke])["speed_max"] == pytest.approx(50)


def test_each_stroke_is_entered_at_its_nearer_end():
    ink = [np.array([(a, 0.0), (b, 0.0)]) for a, b in ((1, 0), (3, 2), (4, 5), (7, 6))]
    assert combine(ink).real.tolist() == list(range(8))


@given(any_ink)
def test_features_are_finite_on_any_ink(ink):
    assert np.isfinite(feature_table([ink])).all()


def test_the_names_are_those_that_are_measured():
    assert tuple(measure([np.array([[0.0, 0.0], [1.0, 1.0]])])) == NAMES
