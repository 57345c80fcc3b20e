"""The first stage: the symbol classifier, taught each icon and graphic apart from the modifiers around it."""

from functools import cache
from pathlib import Path

import numpy as np

from recognition.coa.catalogue import Entry, entries
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.units.frames import Frame, corners_of
from recognition.ink.plane import to_points
from recognition.ink.sample import Ink
from recognition.symbols.model import Model
from recognition.symbols.store import load_model

WEIGHTS = Path(__file__).parents[1] / "weights" / "first_stage.npz"
LEADING = 6
GOOD_FRAME = 5.0
CORNER_SHARE = 0.125
"""Corners are enough to tell the classifier where the icon stands, without drowning the icon out."""


@cache
def shipped_model() -> Model:
    """The classifier of icons and graphics in the package's weights."""
    return load_model(WEIGHTS)


def view(sketch: SymbolSketch, frame: Frame | None) -> Ink:
    """What the classifier sees: a unit's interior with the corners of an ideal frame, or else all of the ink.

    Strokes run from left to right, so the classifier cannot learn an order or a direction of drawing.
    """
    if frame is None or frame.cost > GOOD_FRAME:
        return [to_points(path) for path in sketch.paths.values()]
    return [
        to_points(path) for path in (*_corner_marks(frame.affiliation), *map(frame.local.__getitem__, frame.interior))
    ]


@cache
def _corner_marks(affiliation: str) -> list[np.ndarray]:
    corners = corners_of(affiliation)
    return [corner + CORNER_SHARE * (np.roll(corners, 1 - i)[:3] - corner) for i, corner in enumerate(corners)]


def leading_entries(model: Model, sketch: SymbolSketch, frame: Frame | None) -> dict[Entry, float]:
    """The likeliest icons and graphics with their confidences, best first."""
    named = _by_name()
    candidates = model.recognize(view(sketch, frame), LEADING).candidates
    return {named[label]: confidence for label, confidence in candidates if label in named}


@cache
def _by_name() -> dict[str, Entry]:
    return {entry.description.name: entry for entry in entries()}
