"""Where a simulated graph's nodes lie, and the courses of its edges. The nearest two nodes are 1 apart."""

import cmath
from itertools import combinations
from typing import NamedTuple

import numpy as np

from recognition.graphs.reader.fitting.dice import Dice, steps
from recognition.graphs.reader.fitting.pen import curve, polyline
from recognition.ink.plane import Path, unit

_LAYOUTS = {"grid": 4, "scatter": 4, "circle": 2, "wheel": 1, "layers": 2.5, "chain": 0.8, "nested": 0.9, "tree": 2.5}
_LAYOUTS |= {"rows": 1.2}


class Course(NamedTuple):
    """From the centre of one node to the centre of another."""

    source: int
    target: int
    path: Path


def place_nodes(dice: Dice) -> Path:
    count, layout = dice.choice((2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 9, 10, 12)), dice.weighted(_LAYOUTS)
    rim = np.exp(2j * np.pi * np.arange(count) / count) * dice.choice((1, 1j, dice.turn()))
    if layout == "grid":
        columns = dice.randint(2, 4)
        cells = [complex(index % columns, index // columns) for index in range(count + dice.randrange(3))]
        centres = np.array(dice.sample(cells, count))
        centres += 0.5 * (centres.imag % 2) * dice.chance(0.25)
    elif layout == "circle":
        centres = rim
    elif layout == "wheel":
        centres = np.append(rim, 0)
    elif layout == "nested":
        centres = np.outer(
            (1, dice.uniform(2, 3.2)), np.exp(2j * np.pi * (np.arange(count % 3 + 3) + 0.5) / (count % 3 + 3))
        )
    elif layout == "layers":
        sizes = [dice.choice((1, 1, 2, 3)), *dice.choices((2, 2, 3), k=count // 4 + 1), dice.choice((0, 1, 1))]
        cells = [complex(depth, index - (size - 1) / 2) for depth, size in enumerate(sizes) for index in range(size)]
        centres = np.array(cells) * dice.choice((1, 1, 1j))
    elif layout == "rows":
        top, apart = dice.randint(1, max(count // 2, 1)), dice.uniform(1, 3)
        centres = np.append(np.arange(top) - top / 2, np.arange(count - top) - (count - top) / 2 + 1j * apart)
        centres = centres * dice.choice((1, 1j))
    elif layout == "tree":
        centres = _tree(dice, count)
    elif layout == "chain":
        centres = np.arange(min(count, 6)) * dice.choice((1, 1, 1, 1j)) + 0j
    else:
        centres = np.zeros(1, complex)
        while len(centres) < count:
            spot = dice.choice(centres.tolist()) + dice.turn() * dice.uniform(1, 1.9)
            centres = np.append(centres, spot) if np.abs(centres - spot).min() > 0.9 else centres
    centres = centres.ravel() / _spacing(centres.ravel())
    centres = centres + dice.scaled(0.01, 0.16) * dice.arrays.standard_normal(2 * len(centres)).clip(-2, 2).view(
        complex
    )
    centres = centres.real * dice.scaled(0.75, 1.8) + 1j * centres.imag
    if dice.chance(0.2):
        centres = centres + dice.uniform(0.02, 0.07) * dice.turn() * (centres - centres.mean()) ** 2
    return centres / _spacing(centres)


def _tree(dice: Dice, count: int) -> Path:
    """Places for a binary tree that hangs from its root."""
    free, spread = [(0j, 1.0)], dice.uniform(0.55, 0.75)
    taken: list[complex] = []
    while len(taken) < count:
        at, width = free.pop(min(dice.randrange(len(free)), dice.randrange(len(free))))
        if all(abs(at - other) > 0.45 for other in taken):
            taken.append(at)
        free += [(at + side * width + 0.8j, width * spread) for side in (-1, 1)]
    return np.array(taken)


def lay_edges(dice: Dice, centres: Path, radius: float, twins: float) -> list[Course]:
    """Edges between nodes of this radius. `twins` is the chance that an edge has another beside it."""
    wanted = max(round((len(centres) - 0.7) * dice.uniform(0.9, 1.9)), 1)
    wanted = dice.choices((wanted, max(len(centres) - 1, 1), min(3 * len(centres), 16)), (14, 3, 2.2))[0]
    reach, bend = (
        dice.choice((0.05, dice.uniform(0.05, 0.6), dice.uniform(0.05, 0.6), dice.uniform(0.3, 1.8))),
        dice.choice((0.0, 0.04, 0.04, 0.1, 0.1, 0.25, 0.45)),
    )
    sprawl = dice.choice((0.02, 0.02, 0.02, 0.15))
    pairs = sorted(
        combinations(range(len(centres)), 2),
        key=lambda pair: abs(centres[pair[0]] - centres[pair[1]]) * dice.lognormvariate(0, reach),
    )
    courses: list[Course] = []
    for pair in pairs[:wanted]:
        source, target = pair[:: dice.sign()]
        angles = [dice.gauss(0, bend)]
        if dice.chance(twins):
            wide, side = dice.uniform(0.35, 0.95), dice.sign()
            angles = dice.choices(([wide, -wide], [0, side * 1.2 * wide], [wide + 0.2, 0, -wide - 0.2]), (6, 3, 1))[0]
        elif dice.chance(sprawl):
            angles = [dice.sign() * dice.uniform(0.6, 2)]
        others = np.delete(centres, pair)
        for index, angle in enumerate(angles):
            path = _clear_course(dice, centres[source], centres[target], angle, others, radius, courses)
            if path is not None:
                opposite = index % 2 and dice.chance(0.8)
                courses.append(Course(target, source, path[::-1]) if opposite else Course(source, target, path))
    return courses


def _clear_course(
    dice: Dice, start: complex, finish: complex, angle: float, nodes: Path, radius: float, courses: list[Course]
) -> Path | None:
    """A course that leaves at about this angle, or bends further to miss other nodes and not to lie on an edge."""
    side, clearance = dice.sign(), dice.uniform(1.0, 1.6) * radius + dice.uniform(0.02, 0.14)
    for extra in (0, 0.5 * side, -0.5 * side, side, -side, 1.7 * side)[: 6 if dice.chance(0.6) else 1]:
        leaving = angle + extra * dice.uniform(0.8, 1.2)
        arriving = leaving * dice.uniform(0.6, 1.4) + dice.gauss(0, 0.3 * abs(angle))
        pull = (finish - start) * (1 / 3 + 0.2 * leaving**2 * dice.uniform(0.5, 1.3))
        path = curve(start, start + pull * cmath.exp(1j * leaving), finish - pull * cmath.exp(-1j * arriving), finish)
        if dice.prone("wavy lines", 0.06, 0.6):
            wave = np.sin(np.pi * dice.randint(2, 4) * steps(len(path))) * np.sin(np.pi * steps(len(path)))
            path = path + 1j * (finish - start) * dice.gauss(0, 0.06) * wave
        if np.abs(path[:, None] - nodes).min(initial=9) > clearance and not any(
            np.abs(path[10:39:7, None] - course.path).min(axis=1).max() < 0.09 for course in courses
        ):
            return path
    return None


def elbowed(path: Path, dice: Dice) -> Path:
    """A curved course drawn with one or two corners, and a straight one as it is."""
    if abs(path[len(path) // 2] - (path[0] + path[-1]) / 2) < 0.12 * abs(path[-1] - path[0]):
        return path
    corners = path[[0, *dice.choice(([len(path) // 2], [len(path) // 4, 3 * len(path) // 4])), -1]]
    return polyline(corners, 16)


def lay_loop(dice: Dice, centre: complex, radius: float, away: complex) -> Path:
    """A loop on the side `away` of a node."""
    size = max(radius * dice.scaled(0.38, 1.3), dice.scaled(0.08, 0.33 if radius < 0.1 else 0.2))
    if dice.chance(0.5):
        offset = radius + size * dice.uniform(0.2, 1.0)
        path = offset - size * np.exp(1j * np.pi * (2 * steps(60)))
        path = path[np.abs(path) >= radius * dice.uniform(0.85, 1.15) * dice.chance(0.7)]
        if len(path) == 60 and size < 0.85 * radius:
            path = offset + (path - offset) * dice.turn()
        path = radius + (path.real - radius) * dice.uniform(0.9, 1.5) + 1j * path.imag
    else:
        foot, spread = dice.uniform(0.1, 0.6), dice.uniform(0.35, 0.8)
        first, last = (radius * dice.uniform(0.9, 1.2) * cmath.exp(1j * side * foot) for side in (1, -1))
        path = curve(
            first, first + 3.5 * size * cmath.exp(1j * spread), last + 3.5 * size * cmath.exp(-1j * spread), last
        )
    return centre + unit(away) * path[:: dice.sign()]


def _spacing(centres: Path) -> float:
    return float(np.abs(centres[:, None] - centres)[np.triu_indices(len(centres), 1)].min())
