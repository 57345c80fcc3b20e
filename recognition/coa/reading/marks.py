"""Echelon marks and the signs for reinforced and reduced: reading them, and drawing them clean."""

from cmath import phase
from collections.abc import Sequence
from functools import cache
from math import degrees

import numpy as np

from recognition.coa.alignment.templates import Line, parse_paths
from recognition.coa.catalogue import ECHELONS
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, box, evenly, extent, length, middle, norm
from recognition.shapes.ink import cloud
from recognition.shapes.ink.joining import clusters
from recognition.shapes.ink.strokes import unhook

UNLIKE = 6.0
"""The cost of a mark that is nothing like what it is taken for, or that is one too many or too few."""
SPECK = 0.075
"""A mark smaller than this share of the frame's height is a dot, whatever its shape."""
MOST_STROKES, POINTS = 12, 24
ASKEW, HOLLOW = (0.3, 0.55), (0.3, 0.6)
"""From a cross to a vee, how far apart its arms' middles are; and from one to an arch, its `_hollowness`."""
SIGNS = {"REI": "(+)", "RED": "(-)", "RR": "(±)"}
DRAWINGS = {"dot": "arc 0,0 26,26 0,360", "bar": "0,-50 0,50", "cross": "-40,-50 40,50 | -40,50 40,-50"}


@cache
def _looped_crosses() -> np.ndarray:
    """Made at the first call, since running a compiled function on import would slow every command."""
    ways = np.array([[-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j], [-1 + 1j, 1 - 1j, 1 + 1j, -1 - 1j]])
    return np.array([evenly(turn * corners, POINTS) for corners in ways for turn in (1, 1j, -1, -1j)])


def ramp(value: float, fine: float, hopeless: float) -> float:
    """From nothing where the value is fine to UNLIKE where it is hopeless."""
    return 0.0 if (share := float((value - fine) / (hopeless - fine))) < 0 else UNLIKE * min(share, 1.0)


def _chord(path: Path) -> tuple[float, float]:
    """The stroke's angle from the vertical in degrees, positive like "/", and its length over that of its chord."""
    points = evenly(unhook(path), 8)
    chord = points.item(-1) - points.item(0)
    return degrees(phase(-(chord**2))) / 2, length(points) / (abs(chord) + TINY)


def read_echelon(paths: Sequence[Path], height: float) -> dict[str, float]:
    """The cost of each echelon for strokes that stand over a frame of this height."""
    if len(paths) > MOST_STROKES:
        return dict.fromkeys(ECHELONS, UNLIKE * len(paths))
    paths = sorted(paths, key=lambda path: middle(path).real)
    readings = {"dot": _dots(paths, height), "bar": _bars(paths, height), "cross": _crosses(paths, height)}
    return {
        label: readings[echelon.mark][0] + UNLIKE * abs(readings[echelon.mark][1] - echelon.repeats)
        for label, echelon in ECHELONS.items()
    }


def _dots(paths: Sequence[Path], height: float) -> tuple[float, float]:
    """The cost of taking the strokes for dots, and how many they make."""
    centres, sizes = np.array([middle(path) for path in paths]), np.array([extent(path) for path in paths])
    groups = clusters(np.abs(centres[:, None] - centres) < 0.4 * np.maximum.outer(sizes, sizes) + 0.03 * height)
    cost = 0.0
    for group in groups:
        own = [paths[i] for i in group]
        size = extent(np.concatenate(own)) / height
        cost += min(ramp(size, SPECK, 2 * SPECK), dot_cost(own)) + ramp(size, 0.35, 0.6)
    return cost, len(groups)


def dot_cost(paths: Sequence[Path]) -> float:
    """How unlike a ring or a round scribble the strokes are."""
    points = np.concatenate([evenly(path, 24) for path in paths])
    winding = max(length(path) / (abs(path[-1] - path[0]) + TINY) for path in paths)
    like_a_cross = 2.5 - 2 * looped_cross_cost(paths[0]) if len(paths) == 1 else 0
    return max(ramp(winding, 3.5, 1.8), ramp(abs(cloud.lean(points)), 0.6, 0.9), like_a_cross)


def _bars(paths: Sequence[Path], height: float) -> tuple[float, float]:
    cost = 0.0
    for path in paths:
        lean, winding = _chord(path)
        cost += max(ramp(abs(lean), 15, 45), ramp(winding, 1.2, 1.8), ramp(extent(path) / height, 1.6 * SPECK, 0))
    places = np.array([middle(path).real for path in paths])
    return cost, 1 + int(np.count_nonzero(np.diff(places) > 0.1 * max(map(extent, paths))))


def _crosses(paths: Sequence[Path], height: float) -> tuple[float, float]:
    """A cross is a rising and a falling stroke, or one large stroke that goes both ways."""
    cost, whole, arms = 0.0, 0, {True: list[Path](), False: list[Path]()}
    for path in paths:
        lean, winding = _chord(path)
        cost += ramp(extent(path) / height, 1.6 * SPECK, 0) / 2
        if winding > 1.8:
            cost, whole = cost + looped_cross_cost(path) + ramp(_hollowness(path), *HOLLOW) / 2, whole + 1
        else:
            cost += ramp(abs(abs(lean) - 42), 22, 45) / 2
            arms[lean > 0].append(path)
    rising, falling = arms.values()
    if len(rising) == len(falling):
        for one, other in zip(rising, falling, strict=True):
            cost += ramp(abs(middle(one) - middle(other)) / (max(extent(one), extent(other)) + TINY), *ASKEW)
    return cost + UNLIKE / 3 * abs(len(rising) - len(falling)), whole + (len(rising) + len(falling)) / 2


@compiled
def _squared(path: Path) -> Path:
    """POINTS points of a stroke, stretched so that its box reaches 1 each way."""
    points, (low, high) = evenly(path, POINTS), box(path)
    for i in range(POINTS):
        offset, size = 2 * points[i] - low - high, high - low
        points[i] = complex(offset.real / (size.real + TINY), offset.imag / (size.imag + TINY))
    return points


def _hollowness(path: Path) -> float:
    """How far a stroke keeps from the middle of its box. A cross goes through it, and a handle or an arch does not."""
    return float(np.abs(_squared(path)).min())


def looped_cross_cost(path: Path) -> float:
    """The cost of a cross made without lifting the pen: two diagonals of its box, joined along one side."""
    return 0.5 + ramp(_misfit(_squared(path), _looped_crosses()), 0.3, 0.7) / 2


@compiled
def _misfit(points: Path, ways: np.ndarray) -> float:
    """The mean distance of the points from those of the nearest of some ways."""
    least = np.inf
    for way in range(len(ways)):
        total = 0.0
        for i in range(POINTS):
            total += norm(ways[way, i] - points[i])
        least = min(least, total / POINTS)
    return least


def read_strength(paths: Sequence[Path]) -> dict[str, float]:
    """The cost of reinforced (+), reduced (-) and both (±), with or without the brackets."""
    if len(paths) > MOST_STROKES:
        return dict.fromkeys(SIGNS, UNLIKE * len(paths))
    paths = sorted(paths, key=lambda path: middle(path).real)
    if len(paths) >= 3 and all(np.ptp(path.imag) > 1.2 * np.ptp(path.real) for path in (paths[0], paths[-1])):
        paths = paths[1:-1]
    chords = [_chord(path) for path in paths]
    level = sum(abs(lean) > 48 or winding > 1.8 for lean, winding in chords)
    upright = sum(abs(lean) <= 48 or winding > 1.8 for lean, winding in chords)
    cost = sum(ramp(winding, 1.3, 3) / 2 + ramp(abs(abs(lean) - 45), 20, -20) for lean, winding in chords)
    wanted = {"REI": (1, 1), "RED": (1, 0), "RR": (2, 1)}
    return {label: cost + UNLIKE * (abs(level - a) + abs(upright - b)) for label, (a, b) in wanted.items()}


def draw_echelon(label: str, centre: complex, height: float) -> list[Line]:
    """The clean marks of an echelon, such as "BN", in a level row about `centre`."""
    echelon = ECHELONS[label]
    pitch = 0.5 if echelon.mark == "bar" else 1.0
    places = pitch * (np.arange(echelon.repeats) - (echelon.repeats - 1) / 2)
    return [
        Line("echelon", centre + height * (place + path), "filled" if echelon.mark == "dot" else "solid")
        for place in places
        for path in parse_paths(DRAWINGS[echelon.mark])
    ]
