"""Simulated symbols, and a small model of them, for the tests of what stores and serves recognisers."""

import json
from functools import cache
from pathlib import Path

import numpy as np

import recognition.shapes
from recognition.ink.sample import Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.prototypes.training import fit_prototypes
from tests.client import circle, line

HOUSES = Path(recognition.shapes.__file__).parent / "examples" / "houses.xml"

RING = [circle(200, 200, 80)]
CROSS = [line((120, 120), (280, 280)), line((280, 120), (120, 280))]
VEE = [line((120, 120), (200, 280), (280, 120))]
WALLS = line((100, 200), (300, 200), (300, 340), (100, 340), (100, 200))
HOUSE = [WALLS, line((100, 200), (200, 100), (300, 200))]
ROOF_ADRIFT = [WALLS, line((190, 130), (290, 30), (390, 130))]
INFANTRY = [WALLS, line((100, 200), (300, 340)), line((300, 200), (100, 340))]
DRAWINGS = {"ring": RING, "cross": CROSS, "vee": VEE}


def moved(strokes, dx, dy=0, scale=1):
    return [(np.array(stroke) * scale + [dx, dy]).tolist() for stroke in strokes]


def jsonl(*labelled):
    """Each argument is a label, or None, and its strokes."""
    return "".join(json.dumps({"label": label, "strokes": strokes}) + "\n" for label, strokes in labelled).encode()


@cache
def model_of(*labels):
    return fit_prototypes(Dataset.of(Sample(list(map(np.array, DRAWINGS[label])), label) for label in labels))
