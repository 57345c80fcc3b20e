"""A clean drawing as the strokes that a pen would make of it: dashes one by one, fills scribbled, text written."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from recognition.ink.plane import TINY, Path, evenly, extent, length, turns
from recognition.shapes.answers import Style
from recognition.shapes.ink.dashes import FEWEST_DASHES

DASH_PITCH = 0.14
"""A dash and its gap, in diagonals of the drawing."""
DASH_POINTS, PITCH_POINTS = 7, 10
CORNER = 0.7
"""A line that turns by more radians than this at one point is dashed side by side."""
FILL_PITCH = 0.012
FILL_PASSES = (10, 28)
LETTER_PITCH = 0.95
GLYPHS = {
    "A": "08 30 68|15 55",
    "B": "00 08|~00 40 61 53 24|~24 55 67 48 08",
    "C": "~61 30 01 07 38 67",
    "D": "00 08|~00 40 63 65 48 08",
    "E": "50 00 08 58|04 44",
    "F": "50 00 08|04 44",
    "G": "~61 30 01 07 38 67 65|35 65",
    "H": "00 08|60 68|04 64",
    "I": "30 38|10 50|18 58",
    "J": "~50 55 58 18 06",
    "K": "00 08|50 04 58",
    "L": "00 08 58",
    "M": "08 00 35 60 68",
    "N": "08 00 68 60",
    "O": "~30 00 04 08 68 64 60 30",
    "P": "00 08|~00 40 61 63 44 04",
    "Q": "~30 00 04 08 68 64 60 30|35 69",
    "R": "00 08|~00 40 61 63 44 04|24 68",
    "S": "~61 30 01 03 65 67 38 07",
    "T": "00 60|30 38",
    "U": "~00 05 08 68 65 60",
    "V": "00 38 60",
    "W": "00 18 33 58 60",
    "X": "00 68|60 08",
    "Y": "00 34 60|34 38",
    "Z": "00 60 08 68",
    "0": "~30 10 04 18 58 64 50 30",
    "1": "12 40 48",
    "2": "~02 10 50 63 08|08 68",
    "3": "~01 30 61 53 24|~24 55 67 38 07",
    "4": "30 05 65|42 48",
    "5": "60 10 03|~03 42 65 58 28 07",
    "6": "~50 11 05 18 58 65 33 05",
    "7": "00 60 28",
    "8": "~34 02 10 50 62 34|~34 06 18 58 66 34",
    "9": "~61 30 01 04 44 61|61 58",
    "/": "50 18",
    "(": "~50 24 58",
    ")": "~10 44 18",
    "+": "04 64|31 37",
    "-": "04 64",
    "±": "03 63|30 36|08 68",
}
"""Strokes apart by "|". A point is two digits, across 0 to 6 and down 0 to 8, and "~" rounds a stroke's corners."""


def pen_strokes(lines: Iterable[tuple[Path, Style]]) -> list[Path]:
    """The strokes for some paths and their styles.

    >>> len(pen_strokes([(np.array([0j, 1 + 0j]), "dashed")]))
    7
    """
    drawn = list(lines)
    size = extent(np.concatenate([path for path, _ in drawn])) + TINY
    strokes: list[Path] = []
    for path, style in drawn:
        strokes += _dashes(path, DASH_PITCH * size) if style == "dashed" else [path]
        if style == "filled":
            strokes.append(_scribble(path, FILL_PITCH * size))
    return strokes


def written(text: str, centre: complex, height: float) -> list[Path]:
    """The strokes of a line of capitals and digits."""
    places = LETTER_PITCH * (np.arange(len(text)) - (len(text) - 1) / 2)
    return [
        centre + height * (place + _glyph_stroke(stroke))
        for place, character in zip(places, text, strict=True)
        if character != " "
        for stroke in GLYPHS[character].split("|")
    ]


def _glyph_stroke(code: str) -> Path:
    path = np.array([complex(int(xy[0]) - 3, int(xy[1]) - 4) / 8 for xy in code.lstrip("~").split()])
    for _ in range(2 * code.startswith("~")):
        quarters = np.stack((0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]), axis=1)
        path = np.concatenate((path[:1], quarters.ravel(), path[-1:]))
    return path


def _dashes(path: Path, pitch: float) -> Iterator[Path]:
    corners = [0, *(np.flatnonzero(np.abs(turns(path)) > CORNER) + 1), len(path) - 1]
    for first, last in pairwise(corners):
        side = path[first : last + 1]
        count = max(round(length(side) / pitch), FEWEST_DASHES if len(corners) == 2 else 1)
        points = evenly(side, PITCH_POINTS * count + 1)
        margin = (PITCH_POINTS - DASH_POINTS + 1) // 2
        yield from (points[start : start + DASH_POINTS] for start in range(margin, len(points) - 1, PITCH_POINTS))


def _scribble(outline: Path, pitch: float) -> Path:
    """From side to side of a convex outline, and from top to bottom."""
    rim = evenly(outline, 400)
    passes = int(np.clip(np.ptp(rim.imag) / pitch, *FILL_PASSES))
    levels = np.linspace(rim.imag.min(), rim.imag.max(), passes + 2)[1:-1]
    across = rim.real[np.abs(rim.imag - levels[:, None]).argsort(axis=1)[:, :6]]
    return np.where(np.arange(passes) % 2, across.min(axis=1), across.max(axis=1)) + 1j * levels
