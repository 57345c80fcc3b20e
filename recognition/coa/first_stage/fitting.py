"""Fits both models of the first stage on distorted renderings of the descriptions."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from tqdm import tqdm

from recognition.coa.catalogue import FAMILIES, Entry, entries, symbols
from recognition.coa.first_stage.distortion import Distorter
from recognition.coa.first_stage.families import CLASSES, DOODLE, FamilyNetwork, glance
from recognition.coa.first_stage.statistical import view
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.units.frames import find_frame
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink, Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.model import Model, SymbolError
from recognition.symbols.prototypes.training import fit_prototypes

RENDERINGS = 60
"""Of each description."""
FAMILY_RENDERINGS = 2500
"""Of each family."""
HIDDEN, DECAY, EPOCHS, BATCH = 192, 0.03, 25, 256


def fit_first_stage(
    characters: Iterable[Sample], real: Iterable[Sample] = (), renderings: int = RENDERINGS, progress: bool = False
) -> Model:
    """The model that names icons and graphics.

    It is fitted on `renderings` of each description, lettered with the capitals among `characters`, and on `real`
    sketches under the catalogue's labels. Raises SymbolError if a capital is missing or a label is foreign.
    """
    reader, distorter = Reader(), _distorter(characters)

    def seen(ink: Ink, entry: Entry, writer: str | None) -> Sample:
        sketch = SymbolSketch(ink, reader)
        return Sample(list(view(sketch, find_frame(sketch))), entry.description.name, writer)

    def samples() -> Iterator[Sample]:
        for sample in real:
            yield seen(sample.strokes, _entry_of(sample), sample.writer or "unknown")
        for entry in tqdm(entries(), "Rendering", unit=" descriptions", disable=not progress):
            yield from (seen(distorter.draw(entry), entry, f"rendering {n % 5}") for n in range(renderings))

    return fit_prototypes(Dataset.of(list(samples())), progress)


def fit_families(
    characters: Iterable[Sample],
    doodles: Iterable[Sample],
    real: Iterable[Sample] = (),
    renderings: int = FAMILY_RENDERINGS,
    progress: bool = False,
) -> FamilyNetwork:
    """The family network, from `renderings` of each, `real` symbols, and `doodles` both ways round.

    The other parameters are those of `fit_first_stage`.
    """
    reader, distorter = Reader(), _distorter(characters)

    def inks() -> Iterator[tuple[Ink, str]]:
        yield from ((sample.strokes, _entry_of(sample).family) for sample in real)
        yield from (
            ([each[:, :2] * (way, 1) for each in sample.strokes], DOODLE) for sample in doodles for way in (1, -1)
        )
        for family in FAMILIES:
            own = entries(family)
            yield from ((distorter.draw(own[n % len(own)]), family) for n in range(renderings))

    sketches = ((SymbolSketch(ink, reader), name) for ink, name in tqdm(inks(), "Encoding", disable=not progress))
    rows, names = zip(*((glance(sketch), name) for sketch, name in sketches if any(sketch.sizes.values())), strict=True)
    if DOODLE not in names:
        raise SymbolError("There are no doodles.")
    network = MLPClassifier([HIDDEN], alpha=DECAY, batch_size=min(BATCH, len(rows)), max_iter=EPOCHS, random_state=0)
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        network.fit(np.array(rows), [CLASSES.index(name) for name in names])
    return FamilyNetwork(network.coefs_[0], network.intercepts_[0], network.coefs_[1], network.intercepts_[1])


def _distorter(characters: Iterable[Sample]) -> Distorter:
    letters = defaultdict(list)
    for sample in characters:
        if sample.label in set(ascii_uppercase):
            letters[str(sample.label)].append(sample.strokes)
    if missing := sorted(set(ascii_uppercase) - set(letters)):
        raise SymbolError(f"The letters have no sample of {', '.join(missing)}.")
    return Distorter(letters)


def _entry_of(sample: Sample) -> Entry:
    if sample.label not in symbols():
        raise SymbolError(f"{sample.label!r} is not the label of a course-of-action symbol.")
    return symbols()[sample.label][0]
