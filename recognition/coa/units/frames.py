"""Finds a unit's frame, in one large stroke, several or dashes, and groups the rest into interior and exterior."""

from functools import cache
from math import log
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from recognition.coa.alignment.align import Fitted, Stiffness, align
from recognition.coa.alignment.target import IDENTITY, Affine, Target, affine_through, apply, inverse
from recognition.coa.alignment.templates import Template
from recognition.coa.catalogue import FRAMES, HALF_SIZES, part_templates
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.units.outlines import Search, best_outline, oddness
from recognition.ink.plane import Path, closed, distances, evenly, extent, inside, length, turns
from recognition.shapes.ink.cloud import nearest_points

STIFFNESS = Stiffness(shift=0.3, stretch=0.6, slant=0.12)
SEARCHES = [
    *((affiliation, Search(pull)) for affiliation in "FH" for pull in (1.0, 0.4)),
    ("U", Search(0.0, 1.5, 0.05, 5, 1.12)),
]
"""The frames that are looked for.

A second try is for icons that pull a side astray. A square is found as a rectangle, and lobes have no direction.
"""
SQUARE, SQUARE_PRICE = 1.15, 25.0
"""The aspect under which a box is a square, and what the other reading costs by the log of that ratio."""
ON_OUTLINE = 0.1
"""Ink that the outline explains this well is too near to lie beyond it."""
GAP = 0.011
"""The least gap between dashes, as a share of the frame's perimeter."""


class Frame(NamedTuple):
    """`local` holds the strokes in the coordinates of the descriptions, in which the frame has its ideal size."""

    affiliation: str
    cost: float
    centre: complex
    half_size: complex
    local: dict[int, Path]
    outline: list[int]
    interior: list[int]
    exterior: list[int]
    dashed: float

    @property
    def ideal(self) -> Path:
        """The clean outline, in the coordinates of the descriptions."""
        return _template(self.affiliation).lines[0].path

    @property
    def affiliations(self) -> dict[str, float]:
        """The cost of each side that the frame may stand for. A box may be a rectangle or a square."""
        if self.affiliation not in "FN":
            return {self.affiliation: 0.0}
        oblongness = _oblongness(self.half_size)
        return {"F": max(-oblongness, 0), "N": max(oblongness, 0)}

    def upright(self, path: Path) -> Path:
        """From the coordinates of the descriptions to an unslanted frame where the ink's is."""
        ideal = HALF_SIZES[self.affiliation]
        across, down = self.half_size.real / ideal.real, self.half_size.imag / ideal.imag
        return apply((self.centre, complex(across + down) / 2, complex(across - down) / 2), path)


_found: WeakKeyDictionary[SymbolSketch, Frame | None] = WeakKeyDictionary()
"""A canvas asks for a sketch's frame, and then for its reading."""


def find_frame(sketch: SymbolSketch) -> Frame | None:
    """The largest rectangle, square, diamond or quatrefoil that has ink all along it, if there is one."""
    if sketch not in _found:
        _found[sketch] = _search(sketch)
    return _found[sketch]


def _search(sketch: SymbolSketch) -> Frame | None:
    merit, best = -np.inf, None
    for affiliation, search in SEARCHES:
        if found := best_outline(sketch.raw.ink, _template(affiliation), corners_of(affiliation), search, merit):
            merit, best = found[0], (found[1], affiliation)
    if best is None:
        return None
    affine, affiliation = best
    odd = oddness(affine)
    if affiliation == "F" and _oblongness(_half_size(affine, "F")) < 0:
        affine, affiliation = affine_through(corners_of("N"), *apply(affine, corners_of("F")[:3]).tolist()), "N"
    return _group(sketch, affine, affiliation, odd)


@cache
def corners_of(affiliation: str) -> Path:
    """The corners of a frame, or of the box around a quatrefoil, clockwise, shape (4,)."""
    half = HALF_SIZES[affiliation]
    around = np.array([-half, half.conjugate(), half, -half.conjugate()])
    return around if affiliation == "U" else _template(affiliation).lines[0].path[:4]


def _half_size(affine: Affine, affiliation: str) -> complex:
    ideal = HALF_SIZES[affiliation]
    return complex(abs(affine[1] + affine[2]) * ideal.real, abs(affine[1] - affine[2]) * ideal.imag)


def _oblongness(half_size: complex) -> float:
    """What a box costs as a square, or if that is negative, what it costs as a rectangle."""
    return SQUARE_PRICE * log(half_size.real / half_size.imag / SQUARE)


def _template(affiliation: str) -> Template:
    return part_templates(FRAMES[affiliation])[0]


def _group(sketch: SymbolSketch, affine: Affine, affiliation: str, odd: float) -> Frame:
    back = inverse(affine)
    local = {index: apply(back, path) for index, path in sketch.paths.items()}
    ink = Target(list(local.values()))
    fit = fit_outline(ink, affiliation)
    rim = closed(fit.points)
    along, is_inside = ink.by_path(1 - fit.unexplained), inside(ink.points, rim)
    is_beyond = ~is_inside & (fit.unexplained > ON_OUTLINE)
    is_beyond[is_beyond] = distances(ink.points[is_beyond], rim) > 0.035
    within, beyond = ink.by_path(is_inside).tolist(), ink.by_path(is_beyond).tolist()
    groups: dict[str, list[int]] = {"outline": [], "interior": [], "exterior": []}
    for position, (index, path) in enumerate(local.items()):
        is_outline = along[position] > 0.6 or (along[position] > 0.3 and extent(path) > 0.6)
        is_outside = beyond[position] > 0.35 or within[position] < 0.15
        groups["outline" if is_outline else "exterior" if is_outside else "interior"].append(index)
    dashed = _dashedness([local[index] for index in groups["outline"]], affiliation)
    cost = fit.cost * (1 - 0.6 * dashed) + odd
    return Frame(affiliation, cost, affine[0], _half_size(affine, affiliation), local, **groups, dashed=dashed)


def fit_outline(ink: Target, affiliation: str) -> Fitted:
    """The frame on ink that is already in its coordinates."""
    return align([(_template(affiliation), IDENTITY)], ink, STIFFNESS, reaches=(1.0,))[0]


def _dashedness(strokes: list[Path], affiliation: str) -> float:
    """From the gaps in the outline. Gaps at the corners count for little, since solid frames have them too."""
    if len(strokes) < 4:
        return 0.0
    rim, is_corner = _rim(affiliation)
    points = np.concatenate([evenly(stroke, 2 + int(150 * length(stroke))) for stroke in strokes])
    covered = np.zeros(len(rim), dtype=bool)
    covered[nearest_points(points, rim)] = True
    order = (np.arange(len(rim)) + covered.argmax()) % len(rim)
    edges = np.flatnonzero(np.diff(np.append(covered[order], True))).reshape(-1, 2).tolist()
    gaps = [order[first : last + 1] for first, last in edges if last - first >= GAP * len(rim)]
    return min(0.1 * sum(0.3 if is_corner[gap].any() else 1.0 for gap in gaps) + 0.015 * len(strokes), 1.0)


@cache
def _rim(affiliation: str) -> tuple[Path, np.ndarray]:
    """Points all round a frame, and which of them lie at a corner."""
    ideal = _template(affiliation).lines[0].path
    ideal = ideal[np.append(True, np.abs(np.diff(ideal)) > 1e-6)]
    rim, corners = evenly(ideal, 241)[:-1], ideal[1:][np.abs(turns(np.append(ideal, ideal[1]))) > 1]
    return rim, np.abs(rim[:, None] - corners).min(axis=1) < 0.04
