"""Shaky symbols and stick letters for the tests."""

import numpy as np

from recognition.ink.plane import evenly
from tests.recognition.shapes.sketches import box, pen, ring

FRAME = box(-90 - 60j, 90 + 60j)
DIAMOND = [-95j, 95, 95j, -95, -95j]
SQUARE = np.array(box(-70 - 70j, 70 + 70j))[:5]
CROSS = [(-90 - 60j, 90 + 60j), (-90 + 60j, 90 - 60j)]
TRACK = ring(0, 55, 28)
BOWL = np.array([0, 0.45, 0.62 + 0.12j, 0.62 + 0.38j, 0.45 + 0.5j, 0.5j])
LETTERS = {
    "A": [[1j, 0.35, 0.7 + 1j], [0.12 + 0.62j, 0.58 + 0.62j]],
    "B": [[0, 1j], [*BOWL, *(BOWL + 0.5j)]],
    "C": [ring(0.42 + 0.5j, 0.42, 0.5)[22:138]],
    "D": [[0, 1j], [0, 0.35 + 0.05j, 0.65 + 0.3j, 0.65 + 0.7j, 0.35 + 0.95j, 1j]],
    "E": [[0.6, 0, 1j, 0.6 + 1j], [0.5j, 0.5 + 0.5j]],
    "G": [[*ring(0.42 + 0.5j, 0.42, 0.5)[137:21:-1], 0.75 + 0.55j, 0.4 + 0.55j]],
    "K": [[0, 1j], [0.6, 0.5j, 0.6 + 1j]],
    "L": [[0, 1j, 0.6 + 1j]],
    "M": [[1j, 0.05, 0.4 + 0.65j, 0.75, 0.8 + 1j]],
    "N": [[1j, 0, 0.7 + 1j, 0.7]],
    "P": [[0, 1j], BOWL],
    "R": [[0, 1j], [*BOWL, 0.65 + 1j]],
    "S": [[*ring(0.3 + 0.25j, 0.3, 0.25)[145:39:-1], *ring(0.3 + 0.75j, -0.3, -0.25)[40:146]]],
    "T": [[0, 0.7], [0.35, 0.35 + 1j]],
    "Y": [[0, 0.35 + 0.5j, 0.7], [0.35 + 0.5j, 0.35 + 1j]],
    " ": [],
}


def write(text, centre, height):
    return [
        pen(*(centre + height * (np.array(stroke) + place - len(text) / 2 + 0.15 - 0.5j)), shake=0.1)
        for place, letter in enumerate(text)
        for stroke in LETTERS[letter]
    ]


def quatrefoil(sweep=180):
    """Four lobes that reach 90 from the middle. Each is an arc of `sweep` degrees."""
    half = np.radians(sweep) / 2
    lobe = np.sin(half) - np.cos(half) + np.exp(1j * np.linspace(-half, half, 20))
    return np.concatenate([90 * lobe / lobe.real.max() * 1j**quarter for quarter in range(4)])


def unit():
    """Friendly infantry."""
    return [pen(*FRAME), *(pen(*line) for line in CROSS)]


def axis_of_advance(path, main=False):
    path = evenly(path, 60)
    along = np.gradient(path) / np.abs(np.gradient(path))
    head = path[-1] + along[-1] * np.array([-25j, -52j, 55, 52j, 25j])
    chevron = [pen(head[0], path[-1] + 27 * along[-1], head[-1])] if main else []
    return [pen(*(path - 25j * along)), pen(*(path + 25j * along)), pen(*head), *chevron]


def moved(ink, x, y, scale=1.0):
    return [(stroke - 200) * scale + [x, y] for stroke in ink]
