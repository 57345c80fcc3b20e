"""All features of a sketch, numbered as in the thesis. docs/reference/features.md defines each."""

from collections.abc import Iterable

import numpy as np

from recognition.ink.sample import Ink
from recognition.shapes.ink.corners import find_corners
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.features.gesture import gesture_features
from recognition.symbols.features.hull import hull_features
from recognition.symbols.features.paulson import paulson_features
from recognition.symbols.features.pen import pen_features
from recognition.symbols.features.stroke import JoinedStroke
from recognition.symbols.features.zernike import zernike_features

LARGEST = 1e15  # squares of the features stay within single precision
_NAMES = """
    box_corner_gap_mean curvature_mean direction_fit_error_rms direction_change_ratio box_corner_gap_over_diagonal
    endpoints_over_length major_axis_angle direction_fit_error_mean box_corner_gap_max direction_fit_error_max
    curvature_max_over_mean box_corner_gap_min direction_extremes_distance turning_squared_smoothed revolutions
    direction_windows_passed direction_slope box_corner_gap_deviation ink_length line_error
    line_squared_error_over_length arc_error arc_radius arc_area_over_box endpoint_angle curve_error polyline_error
    stroke_count polyline_lines_passed ellipse_error circle_error ellipse_axis_ratio spiral_error
    spiral_radius_test_passed radius_mean_over_box radius_max_over_mean arrow_tip_gap arrow_barb_difference
    arrow_shaft_crossings rectangle_error major_axis_over_diagonal rectangle_perimeter_misfit segment_count
    length_over_box_perimeter rectangle_side_ratio diamond_error diamond_perimeter_over_length
    diamond_major_axis_over_diagonal diamond_width_over_height points_near_each_point box_height_share
    segment_length_mean slopes_alternating segment_shortest_over_longest segment_shortest_over_sum
    middle_segments_angle corners_level end_segments_slope segments_advancing segment_longest_over_shortest
    tail_density tail_revolutions hull_area_over_box hull_area_over_rectangle quadrilateral_area_over_hull
    quadrilateral_area_over_rectangle triangle_area_over_box triangle_area_over_hull triangle_area_over_rectangle
    triangle_area_over_quadrilateral box_height_over_width rectangle_short_over_long width_over_x_travel
    points_inside_triangle hull_thinness hull_perimeter_over_length hull_perimeter_over_box
    hull_perimeter_over_rectangle quadrilateral_perimeter_over_hull quadrilateral_perimeter_over_rectangle
    triangle_perimeter_over_box triangle_perimeter_over_hull triangle_perimeter_over_rectangle
    triangle_perimeter_over_quadrilateral length_over_hull_perimeter height_over_y_travel zernike_2_0 zernike_2_2
    zernike_3_1 zernike_3_3 zernike_4_0 zernike_4_2 zernike_4_4 zernike_5_1 zernike_5_3 zernike_5_5 zernike_6_0
    zernike_6_2 zernike_6_4 zernike_6_6 zernike_7_1 zernike_7_3 zernike_7_5 zernike_7_7 zernike_8_0 zernike_8_2
    zernike_8_4 zernike_8_6 zernike_8_8 start_cosine start_sine box_diagonal box_angle endpoint_distance
    endpoint_cosine endpoint_sine path_length turning turning_absolute turning_squared aspect curviness
    turning_over_length length_over_endpoints length_over_diagonal openness box_area log_box_area
    turning_over_absolute log_length log_aspect corner_count length_over_box_area pen_down_seconds speed_mean
    speed_max speed_variation slow_share pressure_mean pressure_deviation pressure_max pressure_trend tilt_x_mean
    tilt_y_mean tilt_deviation turn_entropy direction_entropy
"""
NAMES = tuple(_NAMES.split())
"""The keys of `measure`. Finding them by measuring would load the compiled code at every start of the site."""


def measure(ink: Ink) -> dict[str, float]:
    """Every feature by name, a0 first.

    >>> measure([np.array([[0.0, 0.0], [3.0, 0.0], [3.0, 3.0]])])["corner_count"]
    1.0
    """
    stroke = JoinedStroke.of(ink)
    corners = find_corners(stroke.path)
    features = {
        **paulson_features(stroke, corners),
        **hull_features(stroke),
        **zernike_features(stroke),
        **gesture_features(stroke, corners),
        **pen_features(stroke),
    }
    return {name: min(max(float(value), -LARGEST), LARGEST) for name, value in features.items()}


def feature_table(inks: Iterable[Ink]) -> Floats:
    """The features of each sketch, shape (sketches, len(NAMES)). A sketch is strokes of shape (points, 2 or more).

    >>> feature_table([[np.array([[0.0, 0], [3, 9], [9, 0]])]]).shape == (1, len(NAMES))
    True
    """
    return np.array([np.fromiter(measure(ink).values(), np.float32) for ink in inks])
