"""Small helpers that draw shaky figures for the tests."""

import numpy as np

from recognition.ink.plane import evenly, length, to_points

T = np.linspace(0, 1, 160)


def pen(*points, shake=0.3):
    """A stroke through complex points, with a seeded tremor."""
    path = np.array(points, dtype=complex)
    path = evenly(path, max(int(length(path) / 3), 4))
    return to_points(path + 200 + 200j) + np.random.default_rng(len(path)).normal(0, shake, (len(path), 2))


def ring(centre, width, height, turns=1.0):
    return centre + width * np.cos(2 * np.pi * turns * T) + 1j * height * np.sin(2 * np.pi * turns * T)


def box(low, high):
    return [low, complex(high.real, low.imag), high, complex(low.real, high.imag), low]


def sides(*corners):
    return [pen(*corners[i : i + 2]) for i in range(len(corners) - 1)]


def dashes(points, count):
    path = evenly(np.array(points, dtype=complex), 10 * count)
    return [pen(*path[10 * i : 10 * i + 7]) for i in range(count)]


def scribble(centre, radius):
    heights = np.linspace(-0.95, 0.95, 14)
    return pen(*(centre + radius * (np.sqrt(1 - heights**2) * (-1) ** np.arange(14) + 1j * heights)))


def star(centre, radius):
    return centre - 1j * radius * np.exp(0.2j * np.pi * np.arange(11)) * np.resize([1, 0.4], 11)


def shuffled(ink, seed=0):
    """The strokes in another order and direction, and the old index of each."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(ink)).tolist()
    return [ink[i][:: rng.choice([-1, 1])] for i in order], order
