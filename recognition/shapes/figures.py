"""The figures that some ink might be, each with a cost: the log of its misfit, plus a price for its freedom."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from recognition.ink.plane import TINY, Path, closed, evenly, extent, inside, length, spaced, turns, unit
from recognition.shapes import fits
from recognition.shapes.cloud import Cloud, make_cloud, separations
from recognition.shapes.corners import find_corners, sharp_corners, split
from recognition.shapes.polygons import reductions, settle_polygon, star_through
from recognition.shapes.strokes import chain, girth, heading, hull

Style = Literal["solid", "dashed", "filled"]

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
EQUAL_AXES = 0.8
"""The ratio of axes at which a circle becomes an ellipse, and a square a rectangle."""
FILLED_MISFIT = 0.022


class Figure(NamedTuple):
    label: str
    outline: list[Path]
    cost: float
    style: Style = "solid"


def misfit(ink: Cloud, outline: Sequence[Path], gaps_matter: float = 1.0) -> float:
    """The log of the root mean square distance, in place and direction, from ink to outline and back."""
    squares = separations(ink, make_cloud(outline, STEP), TURN_COST)
    mean = (squares.min(axis=1).mean() + gaps_matter * squares.min(axis=0).mean()) / (1 + gaps_matter)
    return float(np.log(mean + STEADY_HAND**2) / 2)


def all_figures(paths: Sequence[Path]) -> list[Figure]:
    """Every figure worth trying on normalised strokes."""
    ink = make_cloud(paths, STEP)
    path = spaced(chain(paths), STEP / 1.5, 240)
    if len(path) < 8:
        path = evenly(path, 8)
    passes = sum(map(length, paths)) / max(girth(ink.points), TINY)
    figures = [*_open_figures(ink, path), *_arrows(ink, paths)]
    if passes > 0.6:
        figures += _closed_figures(ink, path)
    if passes > 1.4:
        figures += _filled_figures(ink, passes)
    return [*figures, _complex(ink, paths)]


def _complex(ink: Cloud, paths: Sequence[Path]) -> Figure:
    """Lines, arcs and curves. It fits anything, so it is dearer where the ink has one piece or only straight ones."""
    pieces = [piece for path in paths for piece in smooth_pieces(path)]
    outline = [fit_piece(piece)[1] for piece in pieces]
    main = [piece for piece in pieces if extent(piece) > 0.15]
    plain = len(main) < 2 or all(fits.fit_line(piece).error < 0.045 * extent(piece) for piece in main)
    return Figure("complex", outline, misfit(ink, outline) + PRICES["complex"] + 0.4 * plain)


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


def _open_figures(ink: Cloud, path: Path) -> Iterator[Figure]:
    opening = abs(path[-1] - path[0])
    shut = 0.5 * float(np.clip((0.42 - opening) / 0.2, 0, 1))
    bends = turns(evenly(path, max(len(path) // 2, 3)))
    revolutions = abs(bends.sum()) / (2 * np.pi)
    yield _priced("line", ink, fits.fit_line(path).outline)
    yield _priced(
        "arc", ink, fits.fit_arc(path).outline, 1.5 * shut + (revolutions > 1) + 0.4 * (length(path) < 1.03 * opening)
    )
    yield _priced("curve", ink, fits.fit_curve(path).outline, shut + 0.3 * (len(sharp_corners(path)) > 2))
    corners = find_corners(path, 0.05)
    if len(corners) > 2:
        yield _priced("polyline", ink, path[corners], shut + SIDE_PRICE * min(len(corners) - 1, 7))
    if revolutions > 1.3:
        spiral, helix = fits.fit_spiral(path), fits.fit_helix(path)
        if spiral.minor < 0.65 * spiral.major:
            yield _priced("spiral", ink, spiral.outline, -0.5 * min(revolutions - 1.5, 1))
        if helix.major > 0.8 * helix.minor:
            yield _priced("helix", ink, helix.outline, -0.4 * min(revolutions - 1.5, 1))
    across = ((path - path.mean()) / fits.main_axis(path)).imag
    if opening > 0.6 and np.count_nonzero(np.diff(across[np.abs(across) > 0.012] > 0)) >= 3:
        yield _priced("wave", ink, fits.fit_wave(path).outline, -0.45 * (len(sharp_corners(path)) < len(corners) / 2))


def _split_by_axes(equal: Figure, unequal: Figure, ratio: float) -> tuple[Figure, Figure]:
    """Two readings of one figure, such as circle and ellipse, of which the ratio of its axes picks one."""
    lean = float(np.clip(2 * (ratio - EQUAL_AXES), -1.5, 1.5))
    return equal._replace(cost=equal.cost + max(-lean, 0)), unequal._replace(cost=unequal.cost + max(lean, 0))


def _closed_figures(ink: Cloud, path: Path) -> Iterator[Figure]:
    ellipse = fits.fit_ellipse(ink.points)
    oval = _priced("ellipse", ink, ellipse.outline)
    circle = oval._replace(label="circle", outline=[fits.fit_circle(ink.points).outline])
    yield from _split_by_axes(circle, oval, ellipse.minor / max(ellipse.major, TINY))
    hulls = reductions(hull(ink.points), 8)
    for count, rough in hulls.items():
        corners = settle_polygon(rough, ink)
        if count == 4:
            yield from _quadrilaterals(ink, corners)
        elif count == 3:
            yield _priced("triangle", ink, closed(corners))
        else:
            yield _priced("polygon", ink, closed(corners), SIDE_PRICE * count + _flat_corners(corners))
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
        yield _priced("polygon", ink, closed(corners), SIDE_PRICE * min(len(corners), 8) + _flat_corners(corners) + 0.1)


def _flat_corners(corners: Path) -> float:
    """A price on corners too blunt, and sides too short, to have been meant."""
    ring = np.concatenate((corners[-1:], closed(corners)))
    sides = np.abs(np.diff(ring))
    return 0.3 * bool(np.abs(turns(ring)).min() < 0.45) + 0.3 * bool(sides.min() < 0.3 * sides.mean())


def _quadrilaterals(ink: Cloud, corners: Path) -> Iterator[Figure]:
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
    yield Figure("polygon", [closed(corners)], cost + 0.3)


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
    shapes = [each for each in _closed_figures(edge, evenly(closed(rim), 4)) if each.label != "polygon"]
    best = min(each.cost for each in shapes)
    for each in shapes:
        label = {"circle": "dot", "square": "filled_rectangle"}.get(each.label, f"filled_{each.label}")
        yield Figure(label, each.outline, cost + each.cost - best, "filled")


def _arrows(ink: Cloud, paths: Sequence[Path]) -> Iterator[Figure]:
    """A shaft along any path, with a barb on each side of one end, and perhaps a line between the barbs."""
    pieces = sorted((piece for path in paths for piece in smooth_pieces(path)), key=length, reverse=True)
    if not 3 <= len(pieces) <= 9 and len(paths) != 2:
        return
    for chosen in pieces[:3]:
        head = np.concatenate([piece for piece in pieces if piece is not chosen])
        shaft = chosen if abs(chosen[-1] - head.mean()) < abs(chosen[0] - head.mean()) else chosen[::-1]
        forward = heading(shaft[-max(len(shaft) // 2, 2) :])
        local = (head - shaft[-1]) / forward
        tip = local[local.real.argmax()]
        left, right = local[(local.imag - local.real / 2).argmax()], local[(-local.imag - local.real / 2).argmax()]
        barbs = np.array([left, right]) - tip
        spread, sizes = np.angle(-barbs) * [-1, 1], np.abs(barbs)
        centred = right.imag < 0 < left.imag and abs(tip.imag) < 0.4 * (left.imag - right.imag)
        in_scale = 0.04 < sizes.min() > 0.3 * sizes.max() and sizes.max() < 1.2 * length(shaft) > 2 * tip.real
        if centred and in_scale and spread.min() > 0.12 and spread.max() < 1.3:
            vee = shaft[-1] + forward * np.array([left, tip, right])
            body = np.append(fit_piece(shaft)[1][:-1], vee[1])
            for barbed in (vee, closed(vee)) if sizes.max() < 0.7 * length(shaft) else (vee,):
                yield Figure("arrow", [body, barbed], misfit(ink, [body, barbed], gaps_matter=0.4) + PRICES["arrow"])
