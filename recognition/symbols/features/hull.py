"""The CALI features, a62 to a85: the convex hull, and the polygons inside and around it."""

import numpy as np
import scipy

from recognition.ink.plane import Path, closed, inside, length, polygon_area, to_points
from recognition.shapes.figures.fits import DIAMOND
from recognition.symbols.features.stroke import JoinedStroke, ratio

PEN = 0.05 * DIAMOND[:4]  # gives the hull of a line or a dot an area
MAX_CORNERS = 32  # of the hull, among which the inner polygons are sought
HOLLOW = 0.6  # CALI counts the points in the largest triangle shrunk to this share


def hull_features(stroke: JoinedStroke) -> dict[str, float]:
    """The features of the convex hull, by name."""
    path, total = stroke.path, length(stroke.path)
    cloud = np.concatenate((path, path[0] + PEN))
    hull = cloud[scipy.spatial.ConvexHull(to_points(cloud)).vertices]
    triangle, quadrilateral = _largest_inside(hull)
    long, short = _smallest_rectangle(hull)
    hull_area, triangle_area, quad_area = map(polygon_area, (hull, triangle, quadrilateral))
    hull_edge, triangle_edge, quad_edge = (length(closed(shape)) for shape in (hull, triangle, quadrilateral))
    rectangle_area, rectangle_edge = long * short, 2 * (long + short)
    core = triangle.mean() + HOLLOW * (triangle - triangle.mean())
    steps = np.diff(path)
    return {
        "hull_area_over_box": ratio(hull_area, stroke.area),
        "hull_area_over_rectangle": ratio(hull_area, rectangle_area),
        "quadrilateral_area_over_hull": ratio(quad_area, hull_area),
        "quadrilateral_area_over_rectangle": ratio(quad_area, rectangle_area),
        "triangle_area_over_box": ratio(triangle_area, stroke.area),
        "triangle_area_over_hull": ratio(triangle_area, hull_area),
        "triangle_area_over_rectangle": ratio(triangle_area, rectangle_area),
        "triangle_area_over_quadrilateral": ratio(triangle_area, quad_area),
        "box_height_over_width": ratio(stroke.height, max(stroke.width, 1)),
        "rectangle_short_over_long": ratio(short, long),
        "width_over_x_travel": ratio(stroke.width, np.abs(steps.real).sum()),
        "points_inside_triangle": int(inside(path, core).sum()),
        "hull_thinness": ratio(hull_edge**2, max(hull_area, hull_edge / 2)),
        "hull_perimeter_over_length": ratio(hull_edge, total),
        "hull_perimeter_over_box": ratio(hull_edge, stroke.perimeter),
        "hull_perimeter_over_rectangle": ratio(hull_edge, rectangle_edge),
        "quadrilateral_perimeter_over_hull": ratio(quad_edge, hull_edge),
        "quadrilateral_perimeter_over_rectangle": ratio(quad_edge, rectangle_edge),
        "triangle_perimeter_over_box": ratio(triangle_edge, stroke.perimeter),
        "triangle_perimeter_over_hull": ratio(triangle_edge, hull_edge),
        "triangle_perimeter_over_rectangle": ratio(triangle_edge, rectangle_edge),
        "triangle_perimeter_over_quadrilateral": ratio(triangle_edge, quad_edge),
        "length_over_hull_perimeter": ratio(total, hull_edge),
        "height_over_y_travel": ratio(stroke.height, np.abs(steps.imag).sum()),
    }


def _largest_inside(hull: Path) -> tuple[Path, Path]:
    """The triangle and the quadrilateral of greatest area on the hull's corners."""
    if len(hull) > MAX_CORNERS:
        normals = np.exp(2j * np.pi * np.arange(MAX_CORNERS) / MAX_CORNERS)
        hull = hull[np.unique((hull * normals[:, None]).real.argmax(axis=1))]
    chords = hull - hull[:, None]
    areas = (chords[:, :, None].conj() * chords[:, None, :]).imag  # of triangle i, j, k: twice, and signed
    triangle = np.unravel_index(areas.argmax(), areas.shape)
    first, third = np.unravel_index(np.ptp(areas, axis=2).argmax(), chords.shape)
    across = areas[first, third]
    return hull[list(triangle)], hull[[first, across.argmin(), third, across.argmax()]]


def _smallest_rectangle(hull: Path) -> tuple[float, float]:
    """The longer and shorter side of the enclosing rectangle of least area, which lies along an edge of the hull."""
    turned = hull * np.exp(-1j * np.angle(np.diff(closed(hull))))[:, None]
    sides = np.stack((np.ptp(turned.real, axis=1), np.ptp(turned.imag, axis=1)), axis=1)
    best = sides[sides.prod(axis=1).argmin()]
    return float(best.max()), float(best.min())
