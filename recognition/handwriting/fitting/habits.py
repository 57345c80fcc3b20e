"""Regional and hasty forms of single characters that the ship sets are short of. Ink is in the unit square."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from recognition.ink.sample import Ink, Points

STAND_INS = {
    "0": ("Oo", 0.12),
    "1": ("|/l|/()", 0.12),
    "2": ("Zz", 0.04),
    "4": ("yY", 0.04),
    "5": ("Ss", 0.08),
    "9": ("gq", 0.05),
    "q": ("9", 0.1),
    "E": ("ε", 0.04),
}
"""The characters whose shape a character sometimes takes, and how often."""


def restyle(ink: Ink, label: str, rng: Generator) -> list[Points]:
    """The ink with one of its character's habits, if it lends itself to one: a flag on 1, a bar on 7, a roof on J."""
    habit = _HABITS.get(label)
    return habit(list(ink), rng) if habit else list(ink)


def _one(strokes: list[Points], rng: Generator) -> list[Points]:
    """A flag, a foot, or both."""
    stem = strokes[0]
    if len(strokes) > 1 or np.ptp(stem[:, 0]) > 0.35 or stem[0, 1] > 0.1 or stem[-1, 1] < 0.9 or rng.random() < 0.3:
        return strokes
    footed = rng.random() < 0.25
    drop = rng.uniform(0.12, 1.0) if rng.random() < 0.6 and not footed else rng.uniform(0.12, 0.4)
    reach = np.array([-rng.uniform(0.15, 0.5 if footed else 0.8), drop])
    share = np.linspace(1, 0, 6, endpoint=False)[:, None]
    sag = rng.uniform(-0.1, 0.6) * drop * share * (1 - share)
    flagged = np.concatenate((stem[0] + share * reach + sag, stem))
    if not footed:
        return [flagged]
    foot = _bar(stem[-1] + rng.normal((0.03, 0.03), 0.06), rng.uniform(0.2, 0.55), rng)
    return [np.concatenate((flagged, foot))] if rng.random() < 0.25 else [flagged, foot]


def _two(strokes: list[Points], rng: Generator) -> list[Points]:
    """A curled head, or a base that runs on."""
    first, chance = strokes[0], rng.random()
    if chance < 0.2 and first[0, 1] < 0.35:
        curl = first[0] + np.array([[0.4, 0.1], [0.25, 0.2], [0.1, 0.2], [0.0, 0.1]]) * rng.uniform(0.5, 1.2, 2)
        strokes[0] = np.concatenate((curl[rng.integers(3) :], first))
    elif chance < 0.35 and len(strokes) == 1:
        strokes[0] = np.concatenate((first, first[-1:] + rng.uniform((0.1, -0.25), (0.7, 0.1))))
    return strokes


def _five(strokes: list[Points], rng: Generator) -> list[Points]:
    """A roof that flies off to the right, from anywhere near the top."""
    body = max(strokes, key=lambda stroke: np.ptp(stroke[:, 1]))
    if len(strokes) > 2 or rng.random() < (0.55 if len(strokes) == 2 else 0.9):
        return strokes
    start = body[body[:, 1].argmin()] + rng.normal((0, 0.05), 0.1)
    share = np.linspace(0, 1, 6)[:, None]
    length = rng.uniform(0.4, 1.5)
    bow = share * (1 - share) * (0, rng.normal(-0.15, 0.2))
    return [body, start + length * (share * (1, rng.uniform(-0.55, 0.1)) + bow)]


def _barred(strokes: list[Points], rng: Generator) -> list[Points]:
    first = strokes[0]
    if len(strokes) > 1 or rng.random() < 0.6:
        return strokes
    middle = first[np.abs(first[:, 1] - rng.uniform(0.45, 0.7) * first[:, 1].max()).argmin()]
    bar = _bar(np.add(middle, (rng.normal(0.03, 0.08), 0)), rng.uniform(0.15, 0.55), rng)
    return [first, bar[::-1] if rng.random() < 0.2 else bar]


def _zero(strokes: list[Points], rng: Generator) -> list[Points]:
    """A slash, or a pen that goes on round."""
    ring, chance = strokes[0], rng.random()
    if chance < 0.04:
        strokes.append(np.array([[ring[:, 0].max(), 0.0], [0.0, 1.0]]) + rng.normal(0, 0.06, (2, 2)))
    elif chance < 0.12 and len(strokes) == 1:
        again = ring[: 1 + int(len(ring) * rng.uniform(0.1, 0.6))]
        strokes[0] = np.concatenate((ring, again + rng.normal(0, 0.05, 2)))
    return strokes


def _roofed(strokes: list[Points], rng: Generator) -> list[Points]:
    first = strokes[0]
    if len(strokes) == 1 and first[0, 1] < 0.1 and first[0, 0] > 0.6 * first[:, 0].max() and rng.random() < 0.6:
        roof = first[0] + np.array([[-1.0, 0.0], [-0.5, 0.0]]) * rng.uniform(0.2, 0.5) + rng.normal(0, 0.04, (2, 2))
        strokes[0] = np.concatenate((roof, first))
    return strokes


def _q(strokes: list[Points], rng: Generator) -> list[Points]:
    """A tick up from the foot, or a bar through the stem."""
    foot, chance = strokes[-1][-1], rng.random()
    if foot[1] > 0.9 and chance < 0.45:
        strokes[-1] = np.concatenate((strokes[-1], [foot + rng.uniform((0.15, -0.75), (0.5, -0.15))]))
    elif foot[1] > 0.9 and chance < 0.65:
        strokes.append(_bar(foot - (0, rng.uniform(0.15, 0.35)), rng.uniform(0.12, 0.3), rng))
    return strokes


def _bar(middle: Points, half: float, rng: Generator) -> Points:
    rise = rng.normal(-0.08, 0.15)
    return middle + np.linspace(-half, half, 5)[:, None] * (1, rise) + rng.normal(0, 0.015, (5, 2))


_HABITS: dict[str, Callable[[list[Points], Generator], list[Points]]] = {
    "0": _zero,
    "1": _one,
    "2": _two,
    "5": _five,
    "J": _roofed,
    "q": _q,
    **dict.fromkeys("7Zz", _barred),
}
