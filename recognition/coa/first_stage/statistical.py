"""The first stage: the symbol classifier, taught each icon and graphic apart from the modifiers around it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from tqdm import tqdm

from recognition.coa.catalogue import Entry, entries, symbols
from recognition.coa.first_stage.distortion import Distorter
from recognition.coa.reading.sketch import Sketch
from recognition.coa.units.frames import Frame, find_frame
from recognition.handwriting.reader import Reader
from recognition.ink.plane import to_points
from recognition.ink.sample import Ink, Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.model import Model, SymbolError
from recognition.symbols.prototypes.training import fit_prototypes
from recognition.symbols.store import load_model

WEIGHTS = Path(__file__).parents[1] / "weights" / "first_stage.npz"
RENDERINGS = 48
LEADING = 6
GOOD_FRAME = 5.0
CORNER_SHARE = 0.125
"""Corners are enough to tell the classifier where the icon stands, without drowning the icon out."""


@cache
def shipped_model() -> Model:
    return load_model(WEIGHTS)


def view(sketch: Sketch, frame: Frame | None) -> Ink:
    """What the classifier sees: a unit's interior with the corners of an ideal frame, or else all of the ink.

    Strokes run from left to right, so the classifier cannot learn an order or a direction of drawing.
    """
    if frame is None or frame.cost > GOOD_FRAME:
        return [to_points(path) for path in sketch.paths.values()]
    corners = frame.ideal[:4]
    marks = [corner + CORNER_SHARE * (np.roll(corners, 1 - i)[:3] - corner) for i, corner in enumerate(corners)]
    return [to_points(path) for path in (*marks, *(frame.local[stroke] for stroke in frame.interior))]


def leading_entries(model: Model, sketch: Sketch, frame: Frame | None) -> dict[Entry, float]:
    """The likeliest icons and graphics with their confidences, best first."""
    named = _by_name()
    candidates = model.recognize(view(sketch, frame), LEADING).candidates
    return {named[label]: confidence for label, confidence in candidates if label in named}


@cache
def _by_name() -> dict[str, Entry]:
    return {entry.description.name: entry for entry in entries()}


def fit_first_stage(
    characters: Iterable[Sample], real: Iterable[Sample] = (), renderings: int = RENDERINGS, progress: bool = False
) -> Model:
    """Fit on renderings lettered with the capitals among `characters`, and on `real` sketches under our labels."""
    letters = defaultdict(list)
    for sample in characters:
        if sample.label in set(ascii_uppercase):
            letters[str(sample.label)].append(sample.strokes)
    if missing := sorted(set(ascii_uppercase) - set(letters)):
        raise SymbolError(f"The letters have no sample of {', '.join(missing)}.")
    reader, distorter = Reader(), Distorter(letters)

    def seen(ink: Ink, entry: Entry, writer: str | None) -> Sample:
        sketch = Sketch(ink, reader)
        return Sample(list(view(sketch, find_frame(sketch))), entry.description.name, writer)

    def samples() -> Iterator[Sample]:
        for sample in real:
            if sample.label not in symbols():
                raise SymbolError(f"{sample.label!r} is not the label of a course-of-action symbol.")
            yield seen(sample.strokes, symbols()[sample.label][0], sample.writer or "unknown")
        for entry in tqdm(entries(), "Rendering", unit=" descriptions", disable=not progress):
            yield from (seen(distorter.draw(entry), entry, f"rendering {n % 5}") for n in range(renderings))

    return fit_prototypes(Dataset.of(list(samples())), progress)
