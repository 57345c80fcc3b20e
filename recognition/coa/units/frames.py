"""Finds a unit's frame, in one large stroke, several or dashes, and groups the rest into interior and exterior."""

from itertools import product
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.align import (
    IDENTITY,
    Affine,
    Fitted,
    Stiffness,
    Target,
    absences,
    affines_through,
    align,
    apply,
    inverse,
)
from recognition.coa.alignment.templates import POINTS, Template
from recognition.coa.catalogue import part_templates
from recognition.coa.reading.sketch import Sketch
from recognition.ink.plane import TINY, Path, closed, distances, evenly, extent, inside, unit

FRAMES = {"F": "FriendlyFrame", "H": "HostileFrame"}
HALF_SIZES = {"F": 0.42 + 0.28j, "H": 0.40 + 0.40j}
STIFFNESS = Stiffness(shift=0.3, stretch=0.6, slant=0.12)
OFFSETS = np.linspace(-0.56, 0.56, 141)
RULING = np.exp(-0.5 * (np.arange(-6, 7) / 1.75) ** 2)
"""How ink counts towards the offsets beside its own."""
OUTERMOST = 3
PULLS = (1.0, 0.4)
"""How far from a side's ideal direction ink may pull it. The second try is for icons that pull it astray."""
SMALLEST_SIDE = 0.12
MOST_ABSENT = 0.48
STRETCHES = ((np.arange(POINTS)[:, None] - np.arange(POINTS)) % POINTS < 5) / 5
"""Takes the means of five points in a row, all round an outline."""
ODD_PROPORTIONS = 0.6
ODD_SLANT = 0.2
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
        return _template(self.affiliation).lines[0].path

    def upright(self, path: Path) -> Path:
        """From the coordinates of the descriptions to an unslanted frame where the ink's is."""
        ideal = HALF_SIZES[self.affiliation]
        across, down = self.half_size.real / ideal.real, self.half_size.imag / ideal.imag
        return self.centre + across * path.real + 1j * down * path.imag


def find_frame(sketch: Sketch) -> Frame | None:
    """The largest rectangle or diamond that has ink all along it, if there is one."""
    tries = product(FRAMES, PULLS)
    found = [
        (*best, affiliation)
        for affiliation, pull in tries
        if (best := _best_outline(sketch.raw.ink, affiliation, pull))
    ]
    return _group(sketch, *max(found, key=lambda each: each[0])[1:]) if found else None


def _template(affiliation: str) -> Template:
    return part_templates(FRAMES[affiliation], False)[0]


def _rulings(ink: Target, way: complex, pull: float) -> tuple[complex, list[tuple[float, float]]]:
    """The direction near `way` that ink follows, and pairs of offsets across it at which two sides may lie."""
    grain = way**2
    for width in (pull, 0.6 * pull):
        votes = np.exp(-((np.abs(ink.grain - grain) / width) ** 4))
        grain = unit(complex(votes @ ink.grain + 0.5 * grain))
    way = way * (grain / way**2) ** 0.5
    votes = np.exp(-((np.abs(ink.grain - grain) / 0.65) ** 4)) * ink.step
    slots = np.rint(((ink.points / way).imag - OFFSETS[0]) / (OFFSETS[1] - OFFSETS[0])).astype(int)
    lengths = np.convolve(np.bincount(slots, votes, len(OFFSETS)), RULING, "same")
    inner = lengths[1:-1]
    is_peak = (inner > lengths[:-2]) & (inner >= lengths[2:]) & (inner > max(0.2 * lengths.max(), 0.04))
    peaks, strengths = OFFSETS[1:-1][is_peak].tolist(), inner[is_peak]
    # The marks beside a frame make rulings of their own, which may crowd its side out of the outermost.
    longest = [peaks[i] for i in np.argsort(-strengths)[: OUTERMOST + 1]]
    lows, highs = [each for each in longest if each < 0], [each for each in longest if each >= 0]
    pairs = product(sorted({*peaks[:OUTERMOST], *lows}), sorted({*peaks[-OUTERMOST:], *highs}))
    return way, [(low, high) for low, high in pairs if high - low > SMALLEST_SIDE]


def _best_outline(ink: Target, affiliation: str, pull: float) -> tuple[float, Affine] | None:
    """The merit and placement of the best parallelogram between rulings in the frame's two directions."""
    template = _template(affiliation)
    corners = template.lines[0].path
    sides = corners[1] - corners[0], corners[2] - corners[1]
    (first, across_first), (second, across_second) = (_rulings(ink, unit(side), pull) for side in sides)
    sine = (second / first).imag
    if not across_first or not across_second or sine < 0.6:
        return None
    top, bottom, right, left = np.array([(*a, *b) for a, b in product(across_first, across_second)]).T
    places = np.array([(a * second - b * first) / sine for a, b in ((top, left), (top, right), (bottom, right))])
    affines = affines_through(corners[:3], places.T)
    absent = absences([(template, affine) for affine in affines], ink, sharpness=3)
    # The gaps between dashes are short. A side that overhangs the ink, to reach a mark outside, leaves a long one.
    absent = np.minimum(absent, np.maximum(np.roll(absent, 1, axis=1), np.roll(absent, -1, axis=1)))
    shares, longest = absent.mean(axis=1), (absent @ STRETCHES).max(axis=1)
    sizes = np.array([_area(affine) ** 0.5 - 0.03 * _oddness(affine) for affine in affines])
    merits = sizes - 1.3 * shares - 0.25 * longest**2
    best = int(np.argmax(merits))
    return (merits[best], affines[best]) if shares[best] < MOST_ABSENT else None


def _area(affine: Affine) -> float:
    return max(abs(affine[1]) ** 2 - abs(affine[2]) ** 2, TINY)


def _oddness(affine: Affine) -> float:
    """The cost of a frame's proportions and slant."""
    across, down = affine[1] + affine[2], affine[1] - affine[2]
    slant = max(abs(np.angle(across)), abs(np.angle(down)))
    return float(20 * max(abs(np.log(abs(across / down))) - ODD_PROPORTIONS, 0) + 30 * max(slant - ODD_SLANT, 0))


def _group(sketch: Sketch, affine: Affine, affiliation: str) -> Frame:
    centre, direct, mirrored = affine
    local = {index: apply(inverse(affine), path) for index, path in sketch.paths.items()}
    ideal = _template(affiliation).lines[0].path
    ink = Target(list(local.values()))
    fit = fit_outline(ink, affiliation)
    rim = closed(fit.points)
    along, is_inside = ink.by_path(1 - fit.unexplained), inside(ink.points, rim)
    within, beyond = ink.by_path(is_inside), ink.by_path(~is_inside & (distances(ink.points, rim) > 0.035))
    groups: dict[str, list[int]] = {"outline": [], "interior": [], "exterior": []}
    for position, (index, path) in enumerate(local.items()):
        is_outline = along[position] > 0.6 or (along[position] > 0.3 and extent(path) > 0.6)
        is_outside = beyond[position] > 0.35 or within[position] < 0.15
        groups["outline" if is_outline else "exterior" if is_outside else "interior"].append(index)
    ideal_half = HALF_SIZES[affiliation]
    half_size = complex(abs(direct + mirrored) * ideal_half.real, abs(direct - mirrored) * ideal_half.imag)
    dashed = _dashedness([local[index] for index in groups["outline"]], ideal)
    cost = fit.cost * (1 - 0.6 * dashed) + _oddness(affine)
    return Frame(affiliation, cost, centre, half_size, local, **groups, dashed=dashed)


def fit_outline(ink: Target, affiliation: str) -> Fitted:
    """The frame on ink that is already in its coordinates."""
    return align([(_template(affiliation), IDENTITY)], ink, STIFFNESS, reaches=(1.0,))[0]


def _dashedness(strokes: list[Path], ideal: Path) -> float:
    """From the gaps in the outline. Gaps at the corners count for little, since solid frames have them too."""
    if len(strokes) < 4:
        return 0.0
    rim = evenly(ideal, 241)[:-1]
    covered = np.zeros(len(rim), dtype=bool)
    for stroke in strokes:
        points = evenly(stroke, 2 + int(150 * np.abs(np.diff(stroke)).sum()))
        covered[np.abs(points[:, None] - rim).argmin(axis=1)] = True
    rim, covered = np.roll(rim, -covered.argmax()), np.roll(covered, -covered.argmax())
    edges = np.flatnonzero(np.diff(np.append(covered, True))).reshape(-1, 2)
    gaps = [rim[first : last + 1] for first, last in edges if last - first >= GAP * len(rim)]
    count = sum(0.3 if np.abs(gap[:, None] - ideal).min() < 0.04 else 1.0 for gap in gaps)
    return min(0.1 * count + 0.015 * len(strokes), 1.0)
