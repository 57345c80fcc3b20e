"""Paulson's features, a0 to a61: the direction graph, and how well each primitive fits."""

import numpy as np

from recognition.ink.plane import Path, extent, length, polygon_area, turns
from recognition.shapes.figures import fits
from recognition.shapes.ink.corners import split
from recognition.symbols.features.stroke import SMALLEST, JoinedStroke, ratio

STRAIGHT = 0.95  # chord over length, for a piece to pass as a line
WINDOWS = 8
TAIL = 5  # points at either end that the direction change ratio leaves out, as pens hook there
ALIGNED = 0.15  # share of the height within which two corners are level


def paulson_features(stroke: JoinedStroke, corners: list[int]) -> dict[str, float]:
    """In the thesis's order, given the indices of the path's corners, ends included."""
    pieces = split(stroke.path, corners)
    return {
        **_outline_and_direction(stroke),
        **_open_fits(stroke, corners, pieces),
        **_round_fits(stroke.path),
        **_arrow_head(stroke.path, corners),
        **_box_fits(stroke, len(pieces)),
        **_wave(stroke, stroke.path[corners]),
        **_last_dot(stroke.path),
    }


def _outline_and_direction(stroke: JoinedStroke) -> dict[str, float]:
    path, total = stroke.path, length(stroke.path)
    box = fits.SQUARE[:4].real * stroke.width / 2 + 1j * fits.SQUARE[:4].imag * stroke.height / 2
    gaps = np.abs(path - box[:, None]).min(axis=1)
    turning = turns(path)
    bends = np.abs(turning)
    direction = np.concatenate(([0.0], turning.cumsum()))
    along = np.linspace(-0.5, 0.5, len(direction))
    slope = along @ direction / (along @ along)
    errors = np.abs(direction - direction.mean() - slope * along)
    window_turns = np.array([window.sum() for window in np.array_split(turning, WINDOWS)])
    return {
        "box_corner_gap_mean": gaps.mean(),
        "curvature_mean": ratio(bends.sum(), total),
        "direction_fit_error_rms": np.sqrt(np.mean(errors**2)),
        "direction_change_ratio": ratio(bends[TAIL:-TAIL].max(), bends[TAIL:-TAIL].mean()),
        "box_corner_gap_over_diagonal": ratio(gaps.max(), stroke.diagonal),
        "endpoints_over_length": ratio(abs(path[-1] - path[0]), total),
        "major_axis_angle": np.angle(fits.main_axis(path)),
        "direction_fit_error_mean": errors.mean(),
        "box_corner_gap_max": gaps.max(),
        "direction_fit_error_max": errors.max(),
        "curvature_max_over_mean": ratio(bends.max(), bends.mean()),
        "box_corner_gap_min": gaps.min(),
        "direction_extremes_distance": abs(int(direction.argmax()) - int(direction.argmin())) / (len(direction) - 1),
        "turning_squared_smoothed": np.sum(turns(path[::3]) ** 2),
        "revolutions": abs(turning.sum()) / (2 * np.pi),
        "direction_windows_passed": np.mean(window_turns * slope > SMALLEST),
        "direction_slope": slope,
        "box_corner_gap_deviation": gaps.std(),
        "ink_length": sum(length(part[:, 0] + 1j * part[:, 1]) for part in stroke.ink),
    }


def _open_fits(stroke: JoinedStroke, corners: list[int], pieces: list[Path]) -> dict[str, float]:
    path, total = stroke.path, length(stroke.path)
    line, arc = fits.fit_line(path), fits.fit_arc(path)
    return {
        "line_error": line.error,
        "line_squared_error_over_length": ratio(line.error**2, total),
        "arc_error": arc.error,
        "arc_radius": arc.major / 2,
        "arc_area_over_box": ratio(polygon_area(arc.outline), stroke.area),
        "endpoint_angle": np.angle(path[-1] - path[0]),
        "curve_error": fits.fit_curve(path).error,
        "polyline_error": fits.fit_polyline(path, corners).error,
        "stroke_count": len(stroke.ink),
        "polyline_lines_passed": np.mean([abs(piece[-1] - piece[0]) >= STRAIGHT * length(piece) for piece in pieces]),
    }


def _round_fits(path: Path) -> dict[str, float]:
    ellipse, centre = fits.fit_ellipse(path), path.mean()
    radii = np.abs(path - centre)
    growth = np.diff([window.mean() for window in np.array_split(radii, 4)])
    return {
        "ellipse_error": ellipse.error,
        "circle_error": fits.fit_circle(path).error,
        "ellipse_axis_ratio": ratio(ellipse.major, max(ellipse.minor, 1)),
        "spiral_error": fits.fit_spiral(path).error,
        "spiral_radius_test_passed": max(_share(growth > 0), _share(growth < 0)),
        "radius_mean_over_box": ratio(radii.mean(), extent(path) / 2),
        "radius_max_over_mean": ratio(radii.max(), radii.mean()),
    }


def _arrow_head(path: Path, corners: list[int]) -> dict[str, float]:
    """An arrow in one stroke ends tip, barb, tip, barb: its last three pieces are the head."""
    tip, barb, tip_again, last_barb = path[([corners[0]] * 2 + corners)[-4:]]
    first, second = abs(tip_again - barb), abs(last_barb - tip_again)
    shaft = path[: corners[max(len(corners) - 4, 0)] + 1]
    return {
        "arrow_tip_gap": ratio(abs(tip_again - tip), length(path)),
        "arrow_barb_difference": ratio(abs(first - second), first + second),
        "arrow_shaft_crossings": _crossings(shaft, barb, last_barb),
    }


def _crossings(path: Path, start: complex, end: complex) -> int:
    """How often the path crosses the segment from `start` to `end`."""
    local = (path - start) * np.conj(end - start)
    changes = np.flatnonzero((local.imag[1:] > 0) != (local.imag[:-1] > 0))
    before, after = local[changes], local[changes + 1]
    along = before.real + (after - before).real * before.imag / (before - after).imag
    return int(np.count_nonzero((along >= 0) & (along <= abs(end - start) ** 2)))


def _box_fits(stroke: JoinedStroke, piece_count: int) -> dict[str, float]:
    path, total = stroke.path, length(stroke.path)
    rectangle, diamond = fits.fit_rectangle(path), fits.fit_diamond(path)
    turned = path * np.exp(0.25j * np.pi)
    wide, tall = np.ptp(turned.real), np.ptp(turned.imag)
    major = fits.fit_line(path).major
    return {
        "rectangle_error": rectangle.error,
        "major_axis_over_diagonal": ratio(major, stroke.diagonal),
        "rectangle_perimeter_misfit": ratio(abs(stroke.perimeter - total), total),
        "segment_count": piece_count,
        "length_over_box_perimeter": ratio(total, stroke.perimeter),
        "rectangle_side_ratio": ratio(rectangle.minor, rectangle.major),
        "diamond_error": diamond.error,
        "diamond_perimeter_over_length": ratio(2 * (wide + tall), total),
        "diamond_major_axis_over_diagonal": ratio(major, np.hypot(wide, tall)),
        "diamond_width_over_height": ratio(wide, max(tall, 1)),
        "points_near_each_point": _share(np.abs(path - path[:, None]) < stroke.diagonal / 10),
        "box_height_share": ratio(stroke.height, stroke.width + stroke.height),
    }


def _wave(stroke: JoinedStroke, corners: Path) -> dict[str, float]:
    sides = np.diff(corners)
    sizes, middle = np.abs(sides), len(sides) // 2
    level = np.abs(corners.imag[2:] - corners.imag[:-2]) <= ALIGNED * stroke.height
    return {
        "segment_length_mean": sizes.mean(),
        "slopes_alternating": _share(sides.imag[1:] * sides.imag[:-1] < 0),
        "segment_shortest_over_longest": ratio(sizes.min(), sizes.max()),
        "segment_shortest_over_sum": ratio(sizes.min(), sizes.sum()),
        "middle_segments_angle": abs(np.angle(sides[middle] * sides[middle - 1].conj())),
        "corners_level": _share(level),
        "end_segments_slope": np.mean(np.arctan2(np.abs(sides.imag), np.abs(sides.real))[[0, -1]]),
        "segments_advancing": max(np.mean(sides.real > 0), np.mean(sides.real < 0)),
        "segment_longest_over_shortest": ratio(sizes.max(), max(sizes.min(), 1)),
    }


def _last_dot(path: Path) -> dict[str, float]:
    """A line may end in a scribbled dot, which is sought in the last quarter of the path."""
    tail = path[-len(path) // 4 :]
    return {
        "tail_density": ratio(length(tail), extent(tail)),
        "tail_revolutions": abs(turns(tail).sum()) / (2 * np.pi),
    }


def _share(passed: np.ndarray) -> float:
    return ratio(passed.sum(), passed.size)
