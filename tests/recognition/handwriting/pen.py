"""Simulated handwriting: characters one unit high, as smooth curves through a few points."""

from itertools import pairwise

import numpy as np
from scipy.interpolate import make_interp_spline


def curve(*points):
    spline = make_interp_spline(np.linspace(0, 1, len(points)), np.array(points, float), k=min(len(points) - 1, 2))
    return spline(np.linspace(0, 1, 30))


def corners(*points):
    return np.concatenate([curve(a, b) for a, b in pairwise(points)])


RING = curve((0.3, 0), (0.05, 0.2), (0, 0.6), (0.25, 1), (0.52, 0.7), (0.52, 0.25), (0.3, 0))
_TURN = np.linspace(0, 2 * np.pi, 40)
GLYPHS = {
    "0": [RING],
    "1": [corners((0, 0.4), (0.3, 0), (0.3, 1))],
    "2": [np.concatenate((curve((0, 0.2), (0.3, 0), (0.55, 0.25), (0.35, 0.65), (0, 1)), curve((0, 1), (0.6, 1))))],
    "3": [
        np.concatenate(
            (
                curve((0, 0.1), (0.3, 0), (0.5, 0.22), (0.2, 0.47)),
                curve((0.2, 0.47), (0.55, 0.68), (0.35, 0.98), (0, 0.9)),
            )
        )
    ],
    "4": [corners((0.2, 0), (0, 0.62), (0.65, 0.62)), curve((0.45, 0.2), (0.43, 1))],
    "5": [
        np.concatenate((curve((0.08, 0), (0.04, 0.42)), curve((0.04, 0.42), (0.45, 0.48), (0.48, 0.88), (0, 0.95)))),
        curve((0.08, 0), (0.6, 0)),
    ],
    "6": [curve((0.45, 0), (0.12, 0.3), (0, 0.75), (0.25, 1), (0.52, 0.78), (0.35, 0.52), (0.03, 0.7))],
    "7": [corners((0, 0), (0.6, 0), (0.22, 1)), curve((0.12, 0.55), (0.65, 0.53))],
    "8": [curve((0.5, 0.1), (0.25, 0), (0.05, 0.22), (0.5, 0.72), (0.28, 1), (0.03, 0.75), (0.5, 0.15))],
    "9": [
        np.concatenate(
            (curve((0.5, 0.08), (0.2, 0), (0, 0.25), (0.22, 0.45), (0.5, 0.1)), curve((0.5, 0.1), (0.45, 1)))
        )
    ],
    "-": [curve((0, 0.55), (0.45, 0.54))],
    ".": [np.array([[0.0, 0.97]])],
    ",": [curve((0.1, 0.9), (0.08, 1.1), (0, 1.25))],
    "A": [corners((0, 1), (0.38, 0), (0.75, 1)), curve((0.12, 0.62), (0.65, 0.62))],
    "B": [
        curve((0, 0), (0, 1)),
        np.concatenate((curve((0, 0), (0.5, 0.18), (0.05, 0.47)), curve((0.05, 0.47), (0.6, 0.75), (0, 1)))),
    ],
    "N": [curve((0, 0), (0, 1)), corners((0, 0), (0.65, 1), (0.65, 0))],
    "O": [RING * (1.5, 1)],
    "/": [curve((0.5, -0.15), (0, 1.15))],
    "|": [curve((0.03, 0), (0, 1))],
    "S": [curve((0.55, 0.1), (0.3, 0), (0.05, 0.22), (0.3, 0.5), (0.55, 0.75), (0.3, 1), (0, 0.9))],
    "a": [
        np.concatenate(
            (
                curve((0.42, 0.52), (0.15, 0.48), (0, 0.8), (0.18, 1), (0.42, 0.55)),
                curve((0.42, 0.55), (0.44, 0.9), (0.58, 1)),
            )
        )
    ],
    "b": [np.concatenate((curve((0, 0), (0, 1)), curve((0, 1), (0.1, 0.62), (0.4, 0.62), (0.4, 0.92), (0.02, 1))))],
    "ε": [
        np.concatenate(
            (
                curve((0.5, 0.1), (0.25, 0), (0.05, 0.22), (0.35, 0.47)),
                curve((0.35, 0.47), (0, 0.72), (0.22, 1), (0.55, 0.88)),
            )
        )
    ],
    "∞": [np.column_stack((0.6 + 0.6 * np.sin(_TURN), 0.5 - 0.25 * np.sin(2 * _TURN)))],
    "₀": [RING * 0.5 + (0, 0.7)],
    "₁": [curve((0.02, 0.7), (0, 1.2))],
    "e": [curve((0.02, 0.75), (0.35, 0.68), (0.3, 0.47), (0.03, 0.6), (0.1, 0.95), (0.45, 0.93))],
    "n": [np.concatenate((curve((0, 0.5), (0, 1)), curve((0, 1), (0.1, 0.62), (0.32, 0.5), (0.42, 0.7), (0.43, 1))))],
    "o": [RING * (0.85, 0.5) + (0, 0.5)],
    "v": [corners((0, 0.45), (0.22, 1), (0.45, 0.45))],
    "<": [curve((0.9, 0.5), (0, 0.52))],
    "#": [corners(*[(0.7 * (i % 2), 0.1 + 0.1 * i) for i in range(8)])],
    "✓": [corners((0, 0.6), (0.25, 1), (0.9, 0))],
}
"""Of the entry box's signs, "<" is the dash that deletes and "#" a scribble."""


def write(text, gap=0.22, left=0.0):
    strokes = []
    for character in text:
        strokes += [stroke + np.array([left, 0]) for stroke in GLYPHS[character]]
        left += max(stroke[:, 0].max() for stroke in GLYPHS[character]) + gap
    return [40 * stroke for stroke in strokes]


def joined(ink):
    """The strokes drawn without lifting the pen."""
    return [np.concatenate(ink)]


def turned(ink, degrees):
    """Clockwise on the screen."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return [stroke @ np.array([[cos, sin], [-sin, cos]]) for stroke in ink]
