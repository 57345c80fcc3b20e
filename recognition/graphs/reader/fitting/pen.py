"""Generated lines, rings, dots, boxes and arrowheads, in the many ways that people draw them."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from recognition.graphs.reader.fitting.dice import Dice, steps
from recognition.graphs.reader.fitting.writing import Glyphs, stretched
from recognition.ink.plane import Path, box, evenly, extent, length, stretch, unit

_DOTS = {"coil": 5, "spiral": 3, "zigzag": 2, "shaded": 2, "tap": 1.3, "ring": 2, "scrawl": 2.5, "letter": 1, "x": 0.3}
_HEADS = {"v": 8, "round": 2.5, "real": 2, "barbs": 2.5, "triangle": 1.5, "filled": 1.2}
_HEADS |= {"on v": 3, "on loop": 1.3, "on triangle": 1, "on filled": 0.5, "on and barb": 1.2, "on barb": 0.7}
_HEADS |= {"on flat": 0.7, "blob": 0.4, "on blob": 0.9, "retraced": 1.2, "barb": 0.15}


def shaky(path: Path, dice: Dice, amount: float = 1.0) -> Path:
    """A path as this writer's hand follows it."""
    tremor = 0.003 + 0.017 * dice.amount("tremor", 0, 1) ** 2
    return path + amount * tremor * extent(path) * dice.drift(len(path))


def polyline(corners: Sequence[complex] | np.ndarray, points: int = 7) -> Path:
    """Legs of `points` points each, as a pen slows down for corners."""
    along = np.arange((len(corners) - 1) * points + 1) / points
    return np.interp(along, np.arange(len(corners)), np.asarray(corners, complex))


def rounded(path: Path, passes: int) -> Path:
    for _ in range(passes):
        path = np.concatenate((path[:1], (path[:-2] + 2 * path[1:-1] + path[2:]) / 4, path[-1:]))
    return path


def curve(start: complex, first: complex, second: complex, finish: complex, count: int = 48) -> Path:
    """A cubic Bézier curve."""
    t = steps(count)
    rest = 1 - t
    return rest**3 * start + 3 * rest * t * (rest * first + t * second) + t**3 * finish


def real_ring(dice: Dice, glyphs: Glyphs, half: complex) -> list[Path]:
    """A ring made of a real letter O."""
    path = glyphs.stroke("Oo0O", dice)
    low, high = box(path)
    if length(path) < 2 * abs(high - low) or min((high - low).real, (high - low).imag) < 0.5:
        return ring(dice, half)
    path = evenly(path - (low + high) / 2, 36)
    circle = stretched(path, complex(2 / (high - low).real, 2 / (high - low).imag))
    return [stretched(circle * dice.turn(0.6), half)]


def real_box(dice: Dice, glyphs: Glyphs, sign: str, half: complex, lean: float) -> list[Path]:
    """A real square or diamond, stretched and slanted."""
    paths, span = glyphs.pick(sign, dice)
    paths = [stretched(path, complex(2 / (span.real + 0.01), 2 / (span.imag + 0.01))) for path in paths]
    return [stretched(path, half) - lean * path.imag for path in paths]


def real_arrow(dice: Dice, glyphs: Glyphs, course: Path, size: float) -> tuple[Path, list[Path]] | None:
    """A course that ends in a real arrow with a head of about this size, and the head's other strokes."""
    (shaft, *barbs), span = glyphs.pick("→", dice)
    if shaft[0].real > -0.4 or shaft.real.max() < 0.1 or span.imag < 0.15:
        return None
    total = length(course)
    scale = min(1.3 * size / span.imag, total)
    lead = stretch(course, 0, max(1 - scale / total, 1e-3))
    way, flip = (course[-1] - lead[-1]) / (0.5 - shaft[0].real), dice.chance(0.5)
    shaft, *barbs = (lead[-1] + way * (p.conj() if flip else p) for p in (p - shaft[0] for p in (shaft, *barbs)))
    return np.append(lead, shaft), barbs


def real_line(dice: Dice, glyphs: Glyphs, course: Path) -> Path:
    """A course with the waver and the hooks of a real dash or slash."""
    path = glyphs.stroke("-/|_/\\", dice)
    if not 0 < length(path) < 1.35 * abs(path[-1] - path[0]):
        return course
    path = (evenly(path, len(course)) - path[0]) / (path[-1] - path[0]) - steps(len(course))
    return course + path * unit(course[-1] - course[0]) * min(length(course), 1) * dice.uniform(0.3, 0.9)


def ring(dice: Dice, half: complex, tidy: bool = False) -> list[Path]:
    """The strokes of a ring about the origin. A `tidy` one goes round about once."""
    if dice.prone("ruled rings", 0.07, 0.9):
        circle = np.exp(2j * np.pi * steps(40))
        return [stretched(circle, half)]
    turns = max(1 + dice.amount("overshoot", -0.05, 0.25) + dice.gauss(0, 0.09), 0.8)
    if not tidy and dice.prone("goes round again", 0.08):
        turns += dice.uniform(0.3, 1.3)
    t, way = steps(round(36 * turns)), -1 if dice.style("way round", {"left": 3, "right": 1}) == "left" else 1
    radius = 1 + (t - 0.5) * dice.gauss(0, dice.amount("spirals", 0.03, 0.2))
    if dice.prone("curls in", 0.3):
        radius *= 1 - dice.uniform(0.2, 0.7) * np.exp(-(t if dice.chance(0.7) else 1 - t) / dice.uniform(0.03, 0.12))
    start = dice.amount("ring start", -3.5, 1.5) + dice.gauss(0, 0.6)
    circle = radius * np.exp(1j * (start + way * math.tau * turns * t))
    circle += circle.conj() * dice.offset(dice.amount("ovals", 0.01, 0.11))
    circle += dice.amount("lumps", 0.01, 0.07) * dice.drift(len(t), 0.8)
    path = stretched(circle, half)
    if dice.prone("rings in two", 0.04):
        cut = dice.randrange(len(path) // 3, len(path) - 4)
        return [path[: cut + 1], path[cut - 2 :][:: dice.sign()] + dice.offset(0.05 * half.imag)]
    if not tidy and dice.prone("retraces rings", 0.05, 0.35):
        return [path, *ring(dice, half * dice.uniform(0.94, 1.06), tidy=True)]
    if not tidy and dice.prone("patches rings", 0.07, 0.3):
        again = path[dice.randrange(len(path) - 8) :][: dice.randint(8, 45)]
        return [path, again * dice.uniform(0.94, 1.06) + dice.offset(0.05 * half.imag)]
    return [path]


def zigzag(dice: Dice, legs: int) -> Path:
    """To and fro across a box from -1 to 1."""
    across = (-1) ** np.arange(legs + 1) * dice.arrays.uniform(0.6, 1.1, legs + 1)
    corners = 2 * steps(legs + 1) - 1 + dice.arrays.normal(0, 0.6 / legs, legs + 1) + 1j * across
    return rounded(polyline(corners + dice.gauss(0, 0.3) * across, 5), dice.randrange(3))


def coil(dice: Dice, turns: float, radii: tuple[float, float], wander: float) -> Path:
    t = steps(round(14 * turns) + 2)
    radius = (radii[0] + (radii[1] - radii[0]) * t) * (1 + 0.15 * dice.drift(len(t), 0.5).real)
    path = radius * np.exp(1j * dice.sign() * math.tau * turns * t) * dice.turn() + wander * dice.drift(len(t))
    return path + path.conj() * dice.offset(0.15)


def dot(dice: Dice, glyphs: Glyphs, radius: float) -> list[Path]:
    """The strokes of a filled or scribbled dot about the origin."""
    paths = _dot(dice, glyphs, dice.style("dots", _DOTS, 0.7))
    while dice.prone("dots again", 0.3, 0.35) and len(paths) < 4:
        shift, scale = dice.offset(dice.amount("dots scatter", 0.15, 0.7)), dice.uniform(0.4, 1.1)
        paths += [path * scale + shift for path in _dot(dice, glyphs, dice.weighted(_DOTS))]
    squash = dice.turn() * dice.uniform(0, dice.amount("dots squashed", 0, 0.55))
    return [(path + squash * path.conj()) * radius for path in paths]


def _dot(dice: Dice, glyphs: Glyphs, style: str) -> list[Path]:
    match style:
        case "coil":
            return [
                coil(dice, dice.uniform(1.3, 6), (dice.uniform(0.6, 1), dice.uniform(0.5, 1)), dice.uniform(0, 0.25))
            ]
        case "spiral":
            return [coil(dice, dice.uniform(2, 7), (1, dice.uniform(0, 0.4)), 0.06)[:: dice.sign()]]
        case "zigzag":
            path = zigzag(dice, dice.randint(3, 10))
            return [(path.real + 1j * path.imag * np.sqrt(np.maximum(1.2 - path.real**2, 0.2))) * dice.turn()]
        case "shaded":
            paths = [ring(dice, 1 + 1j)[0], 0.7 * zigzag(dice, dice.randint(3, 10)) * dice.turn()]
            return paths if dice.chance(0.5) else [np.concatenate(paths)]
        case "tap":
            return [dice.drift(dice.randint(1, 6)) * dice.uniform(0, 0.3)]
        case "ring":
            return ring(dice, complex(dice.uniform(0.6, 1), dice.uniform(0.6, 1)))
        case "scrawl":
            path = dice.drift(40, 0.0)
            return [(path - path.mean()) * 2.8 / extent(path)]
        case "letter":
            return [2 * glyphs.pick(dice.choice("aeoqgdbnuw@869"), dice)[0][0] * dice.turn(0.8)]
    return [1.6 * path for path in glyphs.pick("x", dice)[0]]


def polygon(dice: Dice, corners: Sequence[complex]) -> list[Path]:
    """The strokes of a closed figure, lifted at some of its corners."""
    size = min(abs(after - before) for before, after in pairwise(corners))
    start = 0 if dice.chance(0.6) else dice.randrange(len(corners))
    corners = [corner + dice.offset(0.06 * size) for corner in (*corners[start:], *corners[:start])]
    corners = [*corners, corners[0]][:: dice.sign()]
    lifts, slip = dice.amount("lifts at corners", -0.2, 1.2), dice.amount("corners miss", 0.02, 0.14) * size
    cuts = [0, *(index for index in range(1, len(corners) - 1) if dice.chance(lifts)), len(corners) - 1]
    paths = []
    for first, last in pairwise(cuts):
        side = corners[first : last + 1]
        side[0], side[-1] = side[0] + dice.offset(slip), side[-1] + dice.offset(slip)
        path = shaky(rounded(polyline(side, 10), dice.randrange(3)), dice, 0.7)
        paths.append(path[::-1] if len(cuts) > 2 and dice.chance(0.4) else path)
    if dice.prone("sides in two", 0.2, 0.3):
        path = paths.pop(index := dice.randrange(len(paths)))
        cut = dice.randint(3, len(path) - 3)
        paths[index:index] = [path[: cut + 1], path[cut - 1 :][:: dice.sign()] + dice.offset(0.5 * slip)]
    if dice.chance(0.4):
        dice.shuffle(paths)
    if dice.prone("patches boxes", 0.2, 0.25):
        paths.append(dice.choice(paths)[:: dice.sign()][: dice.randint(3, 11)] + dice.offset(slip))
    return paths


def stadium(dice: Dice, half: complex) -> list[Path]:
    """The strokes of a box with round ends."""
    end = max(half.real - half.imag, 0) + half.imag * np.exp(1j * np.pi * (steps(10) - 0.5))
    parts = [end, polyline([end[-1], -end[0]]), -end, polyline([-end[-1], end[0]])]
    start, lifts = dice.randrange(4), dice.amount("lifts at corners", -0.2, 1.2)
    paths: list[Path] = []
    for part in parts[start:] + parts[:start]:
        paths.append(part if not paths or dice.chance(lifts) else np.append(paths.pop(), part))
    return [shaky(path, dice)[:: dice.sign()] + dice.offset(0.05 * half.imag) for path in paths]


def head(dice: Dice, glyphs: Glyphs, tip: complex, back: complex, apart: bool = False) -> tuple[list[Path], bool]:
    """The strokes of a head that reaches `back` from its tip, and whether the shaft runs on into the first."""
    style = dice.style("heads", _HEADS, 0.88)
    spread, way = max(dice.amount("head angle", 0.25, 0.95) + dice.gauss(0, 0.12), 0.17), dice.sign()
    left, right = (np.exp(1j * side * way * spread) * dice.uniform(0.7, 1.25) for side in (1, -1))
    runs_on, near = style.startswith("on") and not apart, dice.offset(0.1)
    fill = polyline([left * 0.8, right * 0.8, left * 0.55, right * 0.5, left * 0.25, near], 4) + 0.06 * dice.drift(21)
    match style if runs_on or not style.startswith("on") else "v":
        case "round":
            paths = [rounded(polyline([left, -0.2, right], 5), dice.randint(2, 9))]
        case "real":
            paths = [0.4 - path for path in glyphs.pick(">", dice)[0]]
        case "barbs":
            paths = [polyline([end, dice.offset(0.1)])[:: dice.sign()] for end in (left, right)]
        case "triangle":
            paths = polygon(dice, [left, 0, right])
        case "on flat":
            paths = [polyline([0, 0.9j * way * spread, -1, -0.9j * way * spread, near])]
            paths = [rounded(paths[0], dice.randrange(4)) * 0.8]
        case "filled":
            paths = [polyline([left, 0, right, left]), fill]
            paths = paths if dice.chance(0.4) else [np.concatenate(paths)]
        case "on v":
            paths = [polyline([0, left, near, right])]
        case "on loop":
            paths = [rounded(polyline([0.1, 0.6 * left + 0.3, left, near - 0.2, right], 5), dice.randrange(3))]
        case "on triangle":
            paths = [polyline([0, left, right, near])]
        case "on filled":
            paths = [np.append(polyline([0, left, right, near]), fill)]
        case "on and barb":
            paths = [polyline([0, left]), polyline([near, right])[:: dice.sign()]]
        case "blob" | "on blob":
            blob = polyline([0.1, left, 0.9, right, near, 0.6 * left], 4)
            paths = [rounded(blob[: dice.randint(16, 21)], dice.randint(1, 5))]
        case "retraced":
            paths = [polyline([dice.uniform(0.8, 2.5) + near, 0, left, near, right][: dice.randint(4, 5)])]
            paths += [polyline([0, right])] * (len(paths[0]) < 25)
        case "on barb" | "barb":
            paths = [polyline([0, left])]
        case _:
            paths = [rounded(polyline([left, 0, right]), dice.randrange(2))]
    back *= dice.turn(0.17)
    tip += 0 if runs_on else back * dice.offset(dice.amount("heads miss", 0.04, 0.2))
    return [tip + back * shaky(path, dice, 2) for path in paths], runs_on


def heading(path: Path) -> complex:
    """The direction in which a path ends."""
    points = evenly(path, 12)
    return unit(points[-1] - points[-2])
