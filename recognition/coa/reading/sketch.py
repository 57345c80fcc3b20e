"""The ink of one symbol, with what every family of symbols needs to know about it."""

from collections.abc import Iterable
from functools import cached_property, partial
from math import hypot
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.target import PRICE, Target
from recognition.coa.alignment.templates import importance
from recognition.coa.reading.tracing import Course, find_course
from recognition.ink.plane import Path, extent, length
from recognition.ink.sample import Ink
from recognition.shapes.ink.dashes import Strand, bridge_dashes
from recognition.shapes.ink.strokes import finite_path, normalise, placed, steadied
from recognition.shapes.ink.words import Classifier, Lettering

LETTER_SIZE = 0.33
"""No stroke of a letter is larger than this share of the symbol."""
FINE_STEP = 0.011


class SampledInk(NamedTuple):
    """Ink to align with, and the strokes and size of each of its paths."""

    ink: Target
    strokes: list[tuple[int, ...]]
    sizes: np.ndarray


class SymbolSketch:
    """Normalised strokes by their index, and the strands that they make once dashes are bridged."""

    def __init__(self, ink: Ink, reader: Classifier) -> None:
        paths, self.place = normalise(ink)
        self.paths = {index: steadied(path, FINE_STEP, 1 / 3) for index, path in paths.items()}
        self.lettering = Lettering(reader, self.paths, partial(_as_drawn, ink))
        self.boxes = self.lettering.boxes
        self.sizes = {index: hypot(own.width, own.height) for index, own in self.boxes.items()}
        self.centres = {index: own.centre for index, own in self.boxes.items()}

    @cached_property
    def strands(self) -> list[Strand]:
        """The lines of the drawing, longest first."""
        return bridge_dashes(self.paths)

    @cached_property
    def bridged(self) -> SampledInk:
        """The strands, to align with."""
        paths = [strand.path for strand in self.strands]
        return SampledInk(Target(paths), [strand.strokes for strand in self.strands], np.array([*map(extent, paths)]))

    @cached_property
    def raw(self) -> SampledInk:
        """The strokes as they were drawn, finely sampled."""
        ink = Target(list(self.paths.values()), step=0.008, most=500)
        return SampledInk(ink, [(index,) for index in self.paths], np.array([*self.sizes.values()]))

    @cached_property
    def course(self) -> Course:
        """The one long line or outline."""
        return find_course(self.paths)

    def stray_costs(self, strokes: Iterable[int]) -> dict[int, float]:
        """The cost of leaving each of these strokes unexplained."""
        return {i: PRICE * importance(min(length(self.paths[i]), 3 * self.sizes[i])) for i in strokes}

    def stray_cost(self, strokes: Iterable[int]) -> float:
        """The cost of leaving all of these strokes unexplained."""
        return sum(self.stray_costs(strokes).values())

    def dashed_share(self, weights: np.ndarray) -> float:
        """The share of some weight, given for each strand, that is on dashed ones."""
        return float(weights @ [strand.dashed for strand in self.strands] / max(weights.sum(), 1e-9))

    def with_enclosed(self, strokes: list[int], others: Iterable[int]) -> list[int]:
        """The strokes, and the others that lie within their lines of text, such as a letter's stem on a shaft."""
        if not strokes:
            return []
        lines = self.lettering.lines(strokes)

        def is_enclosed(stroke: int) -> bool:
            left, top, right, bottom = self.boxes[stroke]
            return any(
                max(line.low.real - left, line.low.imag - top, right - line.high.real, bottom - line.high.imag)
                < 0.3 * line.height
                for line in lines
            )

        return [*strokes, *(stroke for stroke in others if stroke not in strokes and is_enclosed(stroke))]


def _as_drawn(ink: Ink, index: int) -> Path:
    """The same wherever the stroke stands among others, so that a reader can remember its letter."""
    return placed(finite_path(ink[index]), 0j, 1.0)
