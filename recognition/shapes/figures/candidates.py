"""The figures that some ink might be, each with a cost: the log of its misfit, plus a price for its freedom."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from recognition.ink.plane import TINY, Path, closed, evenly, extent, inside, length, spaced, turns, unit
from recognition.shapes.answers import Style
from recognition.shapes.figures import fits
from recognition.shapes.figures.arrows import SHORTEST_BARB, Arrow, find_arrows
from recognition.shapes.figures.polygons import reductions, settle_polygon, star_through
from recognition.shapes.ink.cloud import Cloud, make_cloud, separations
from recognition.shapes.ink.corners import find_corners, sharp_corners, split
from recognition.shapes.ink.joining import chain
from recognition.shapes.ink.strokes import girth, hull, unhook

STEP = 1 / 40
TURN_COST = 0.06
STEADY_HAND = 0.012
"""The misfit of a careful drawing, in diagonals of its box. Fitting closer than this earns little."""
PRICES = {
    "line": -0.35,
    "arc": 0.0,
    "curve": 0.5,
    "polyline": -0.05,
    "ellipse": -0.15,
    "spiral": 0.2,
    "helix": 0.1,
    "wave": 0.15,
    "triangle": -0.1,
    "quadrilateral": -0.05,
    "polygon": -0.1,
    "star": -0.05,
    "arrow": -0.1,
    "complex": 0.55,
}
SIDE_PRICE = 0.075
ROUNDED_PRICE = 0.12
NEAT_HEAD = 0.35
CORNER_REACH = 0.07
CROOKED = 0.045
"""The error, as a share of its length, up to which a piece of ink is a line."""
WELD = 0.05
"""Strokes whose ends are closer than this are one line."""
SHUT = 0.22
"""Ends that are closer than this close a figure."""
EQUAL_AXES = 0.8
"""The ratio of axes at which a circle becomes an ellipse, and a square a rectangle."""
FILLED_MISFIT = 0.022


class Figure(NamedTuple):
    """An ideal figure on some ink. Of two, that with the lower `cost` is the likelier."""

    label: str
    outline: list[Path]
    cost: float
    style: Style = "solid"


def misfit(ink: Cloud, outline: Sequence[Path], gaps_matter: float = 1.0) -> float:
    """The log of the root mean square distance, in place and direction, from ink to outline and back."""
    squares = separations(ink, make_cloud(outline, STEP), TURN_COST)
    mean = (squares.min(axis=1).mean() + gaps_matter * squares.min(axis=0).mean()) / (1 + gaps_matter)
    return float(np.log(mean + STEADY_HAND**2) / 2)


def all_figures(strokes: Sequence[Path]) -> list[Figure]:
    """Every figure worth trying on normalised strokes."""
    paths = [unhook(stroke) for stroke in strokes]
    ink = make_cloud(paths, STEP)
    path = spaced(chain(paths, WELD), STEP / 1.5, 240)
    if len(path) < 8:
        path = evenly(path, 8)
    pieces = [piece for stroke in paths for piece in smooth_pieces(stroke)]
    sharp = path[sharp_corners(path)]
    passes = sum(map(length, paths)) / max(girth(ink.points), TINY)
    figures = [*_open_figures(ink, path, sharp), *_arrows(ink, find_arrows(pieces))]
    if sum(map(length, strokes)) - sum(map(length, paths)) > SHORTEST_BARB:
        # What looked like a hook may be a barb.
        arrows = find_arrows([piece for stroke in strokes for piece in smooth_pieces(stroke)])
        figures += _arrows(ink, (arrow for arrow in arrows if arrow.neat))
    if passes > 0.6 and (len(pieces) > 2 or not all(map(_is_straight, pieces))):
        figures += _closed_figures(ink, path, sharp)
    if passes > 1.4:
        figures += _filled_figures(ink, passes)
    return [*figures, _complex(ink, pieces, is_smooth=len(sharp) == 2 and abs(sharp[1] - sharp[0]) > SHUT)]


def _complex(ink: Cloud, pieces: Sequence[Path], is_smooth: bool) -> Figure:
    """Lines, arcs and curves. It fits anything, so it is dearer where the ink has one piece or only straight ones."""
    outline = [fit_piece(piece)[1] for piece in pieces]
    main = [piece for piece in pieces if extent(piece) > 0.15]
    plain = is_smooth or len(main) < 2 or all(map(_is_straight, main))
    return Figure("complex", outline, misfit(ink, outline) + PRICES["complex"] + 0.4 * plain)


def _is_straight(piece: Path) -> bool:
    return fits.fit_line(piece).error < CROOKED * extent(piece)


def _rounded(corners: Path, sharp: Path) -> int:
    """How many of a figure's corners lie where the ink only bends."""
    return int(np.count_nonzero(np.abs(corners[:, None] - sharp).min(axis=1) > CORNER_REACH))


def smooth_pieces(path: Path) -> list[Path]:
    """The stroke cut at its sharp corners."""
    path = spaced(path, extent(path) / 48, 240)
    return split(path, sharp_corners(path))


def fit_piece(piece: Path) -> tuple[str, Path]:
    """The plainest of line, arc and curve that follows a smooth piece of ink."""
    for label, fit in (("line", fits.fit_line), ("arc", fits.fit_arc)):
        found = fit(piece)
        if found.error <= 0.022 * extent(piece):
            return label, found.outline
    return "curve", fits.fit_curve(piece, degree=7).outline


def _priced(label: str, ink: Cloud, outline: Path, extra: float = 0.0) -> Figure:
    return Figure(label, [outline], misfit(ink, [outline]) + PRICES[label] + extra)


def _open_figures(ink: Cloud, path: Path, sharp: Path) -> Iterator[Figure]:
    opening = abs(path[-1] - path[0])
    shut = 0.5 * float(np.clip((0.42 - opening) / 0.2, 0, 1))
    bends = turns(evenly(path, max(len(path) // 2, 3)))
    revolutions = abs(bends.sum()) / (2 * np.pi)
    yield _priced("line", ink, fits.fit_line(path).outline)
    yield _priced(
        "arc", ink, fits.fit_arc(path).outline, 1.5 * shut + (revolutions > 1) + 0.4 * (length(path) < 1.03 * opening)
    )
    for degree, price in ((5, 0.0), (9, 0.3)) if len(sharp) == 2 else ((5, 0.3),):
        yield _priced("curve", ink, fits.fit_curve(path, degree).outline, shut + price)
    corners = find_corners(path, 0.05)
    if len(corners) > 2:
        # A quick hand rounds the corner of a vee, so a smooth line pays only for the corners after its first.
        price = SIDE_PRICE * min(len(corners) - 1, 7) + ROUNDED_PRICE * (len(corners) - 3) * (len(sharp) == 2)
        yield _priced("polyline", ink, path[corners], shut + price)
    if revolutions > 1.3:
        spiral, helix = fits.fit_spiral(path), fits.fit_helix(path)
        if spiral.minor < 0.65 * spiral.major:
            yield _priced("spiral", ink, spiral.outline, -0.5 * min(revolutions - 1.5, 1))
        if helix.major > 0.8 * helix.minor:
            yield _priced("helix", ink, helix.outline, -0.4 * min(revolutions - 1.5, 1))
    across = ((path - path.mean()) / fits.main_axis(path)).imag
    if opening > 0.6 and np.count_nonzero(np.diff(across[np.abs(across) > 0.012] > 0)) >= 3:
        yield _priced("wave", ink, fits.fit_wave(path).outline, -0.45 * (len(sharp) < len(corners) / 2))


def _split_by_axes(equal: Figure, unequal: Figure, ratio: float) -> tuple[Figure, Figure]:
    """Two readings of one figure, such as circle and ellipse, of which the ratio of its axes picks one."""
    lean = float(np.clip(2 * (ratio - EQUAL_AXES), -1.5, 1.5))
    return equal._replace(cost=equal.cost + max(-lean, 0)), unequal._replace(cost=unequal.cost + max(lean, 0))


def _closed_figures(ink: Cloud, path: Path, sharp: Path) -> Iterator[Figure]:
    ellipse = fits.fit_ellipse(ink.points)
    oval = _priced("ellipse", ink, ellipse.outline)
    circle = oval._replace(label="circle", outline=[fits.fit_circle(ink.points).outline])
    yield from _split_by_axes(circle, oval, ellipse.minor / max(ellipse.major, TINY))
    hulls = reductions(hull(ink.points), 8)
    for count, rough in hulls.items():
        corners = settle_polygon(rough, ink)
        if count == 4:
            yield from _quadrilaterals(ink, corners, sharp)
        elif count == 3:
            yield _priced("triangle", ink, closed(corners))
        else:
            price = SIDE_PRICE * min(count, 6) + _flat_corners(corners) + ROUNDED_PRICE * _rounded(corners, sharp)
            yield _priced("polygon", ink, closed(corners), price)
    if 5 in hulls and len(ink.points) > 2.2 / STEP:
        yield _priced("star", ink, closed(settle_polygon(hulls[5][[0, 2, 4, 1, 3]], ink)), _flat_corners(hulls[5]))
        star = settle_polygon(star_through(hulls[5]), ink)
        bends = turns(np.concatenate((star[-1:], closed(star))))
        if (bends[::2] > 1.3).all() and (bends[1::2] < -0.3).all():
            yield _priced("star", ink, closed(star))
    corners = path[find_corners(path, 0.05)]
    is_convex_quadrilateral = len(corners) == 5 and np.ptp(np.sign(turns(np.append(corners, corners[1])))) == 0
    if len(corners) > 4 and abs(path[-1] - path[0]) < 0.2 and not is_convex_quadrilateral:
        corners = corners[:-1]
        price = SIDE_PRICE * min(len(corners), 8) + _flat_corners(corners) + ROUNDED_PRICE * _rounded(corners, sharp)
        yield _priced("polygon", ink, closed(corners), price + 0.1)


def _flat_corners(corners: Path) -> float:
    """A price on corners too blunt, and sides too short, to have been meant."""
    ring = np.concatenate((corners[-1:], closed(corners)))
    sides = np.abs(np.diff(ring))
    return 0.3 * bool(np.abs(turns(ring)).min() < 0.45) + 0.3 * bool(sides.min() < 0.3 * sides.mean())


def _quadrilaterals(ink: Cloud, corners: Path, sharp: Path) -> Iterator[Figure]:
    """A rectangle has right angles, a diamond has level and upright diagonals, and a square on its tip is a diamond."""
    cost = misfit(ink, [closed(corners)], gaps_matter=0.6) + PRICES["quadrilateral"]
    sides = np.diff(closed(corners))
    skew = np.degrees(np.abs(np.abs(turns(np.concatenate((corners[-1:], closed(corners))))) - np.pi / 2)).mean()
    diagonals = np.array([corners[2] - corners[0], corners[3] - corners[1]]) + TINY
    lean = np.degrees(np.abs(np.angle(diagonals**4))).mean() / 4
    crossing = np.degrees(abs(np.angle(-((diagonals[0] / diagonals[1]) ** 2)))) / 2
    tilt = np.degrees(np.abs(np.angle((sides + TINY) ** 4))).min() / 4
    box = fits.fit_rectangle(ink.points)
    boxed = Figure("rectangle", [box.outline], cost + 0.3 * (skew / 17) ** 3 + 0.25 * (lean < 20 and crossing < 25))
    axis, centre, side = unit(box.outline[1] - box.outline[0]), box.outline[:4].mean(), (box.major + box.minor) / 2
    square = boxed._replace(label="square", outline=[centre + axis * side / 2 * fits.SQUARE])
    yield from _split_by_axes(square, boxed, box.minor / max(box.major, TINY))
    stretched = (
        corners.mean() + np.ptp(corners.real) / 2 * fits.DIAMOND.real + 0.5j * np.ptp(corners.imag) * fits.DIAMOND.imag
    )
    yield Figure("diamond", [stretched], cost + 0.3 * (lean / 21) ** 3 + 0.3 * (crossing / 35) ** 3 + 0.3 * (tilt < 7))
    yield Figure("polygon", [closed(corners)], cost + 0.3 + ROUNDED_PRICE * _rounded(corners, sharp))


def _filled_figures(ink: Cloud, passes: float) -> Iterator[Figure]:
    """If ink covers the whole of its hull, the hull's shape filled in. A round one is a dot."""
    rim = hull(ink.points)
    grid = (np.linspace(-0.5, 0.5, 17) + 1j * np.linspace(-0.5, 0.5, 17)[:, None]).ravel()
    grid = grid[inside(grid, rim)]
    if len(rim) < 3 or len(grid) < 6:
        return
    hole = np.abs(grid[:, None] - ink.points).min(axis=1).max() / np.sqrt(len(grid) / 256)
    if hole > 0.17:
        return
    cost = np.log(FILLED_MISFIT) + 0.8 * max(2.4 - passes, 0) + 4 * max(hole - 0.1, 0)
    edge = make_cloud([closed(rim)], STEP)
    shapes = [each for each in _closed_figures(edge, evenly(closed(rim), 4), rim) if each.label != "polygon"]
    best = min(each.cost for each in shapes)
    for each in shapes:
        label = {"circle": "dot", "square": "filled_rectangle"}.get(each.label, f"filled_{each.label}")
        yield Figure(label, each.outline, cost + each.cost - best, "filled")


def _arrows(ink: Cloud, arrows: Iterable[Arrow]) -> Iterator[Figure]:
    """Open and closed heads. A small one hardly shows in the misfit, so a neat one earns a discount."""
    for legs, vees, neat in arrows:
        body = np.concatenate([*(fit_piece(leg)[1][:-1] for leg in legs), vees[0][1:2]])
        price = PRICES["arrow"] + SIDE_PRICE * (len(legs) - 1) - NEAT_HEAD * neat
        may_close = np.abs(vees[0] - vees[0][1]).max() < 0.7 * length(legs[-1])
        for heads in (vees, list(map(closed, vees))) if may_close else (vees,):
            yield Figure("arrow", [body, *heads], misfit(ink, [body, *heads], gaps_matter=0.4) + price)
