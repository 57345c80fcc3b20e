"""Tells the families of symbols apart at a glance, and all of them from doodles, so that few need be searched."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recognition.coa.catalogue import FAMILIES
from recognition.coa.reading.sketch import SymbolSketch
from recognition.ink.plane import TINY, length, to_points
from recognition.shapes.ink.cloud import lean
from recognition.symbols.encoding.maps import Marks
from recognition.symbols.encoding.traces import Floats, Traces
from recognition.symbols.encoding.vectors import look_vectors
from recognition.symbols.model import softmax

WEIGHTS = Path(__file__).parents[1] / "weights" / "families.npz"
DOODLE = "Doodle"
CLASSES = (*FAMILIES, DOODLE)
LONG = 0.55
"""Ink that spreads this much more along one axis than across it, as a share of its whole spread, is laid level."""
LOOK_SCALE = 12.0
"""Gives the parts of a unit vector about the size of the other inputs."""


class FamilyNetwork(NamedTuple):
    """One hidden layer over `glance`, with an output for each of CLASSES."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def chances(self, sketch: SymbolSketch) -> dict[str, float]:
        """The probability of each of CLASSES."""
        cells = np.maximum(glance(sketch) @ self.hidden + self.hidden_bias, 0)
        scores: np.ndarray = cells @ self.output + self.output_bias
        return dict(zip(CLASSES, softmax(scores).tolist(), strict=True))

    def save(self, path: Path) -> None:
        """Write the weights in half precision."""
        with path.open("wb") as file:
            np.savez_compressed(file, *(array.astype(np.float16) for array in self))


@cache
def shipped_families() -> FamilyNetwork:
    """The network in the package's weights."""
    with np.load(WEIGHTS) as arrays:
        return FamilyNetwork(*(array.astype(np.float32) for array in arrays.values()))


def glance(sketch: SymbolSketch) -> Floats:
    """The encoder's look at all of the ink, then how long its shape is and how much ink it has, shape (LOOK + 2,)."""
    spread = lean(sketch.raw.ink.points)
    turn = (spread.conjugate() / abs(spread)) ** 0.5 if abs(spread) > LONG else 1
    look = look_vectors(Marks.of(Traces.of([to_points(turn * path) for path in sketch.paths.values()])))[0]
    amount = sum(map(length, sketch.paths.values()))
    return np.append(LOOK_SCALE * look, np.array([2 * abs(spread), np.log(amount + TINY)], np.float32))
