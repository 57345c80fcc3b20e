"""The ink of one symbol, with what every family of symbols needs to know about it."""

from collections.abc import Iterable
from functools import cached_property
from math import hypot
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.align import PRICE, Target
from recognition.coa.alignment.templates import importance
from recognition.coa.reading.tracing import Course, find_course
from recognition.handwriting.reader import Reader
from recognition.ink.plane import Path, extent, length
from recognition.ink.sample import Ink
from recognition.shapes.ink.dashes import Trace, bridge_dashes
from recognition.shapes.ink.strokes import boxes, normalise
from recognition.shapes.ink.words import Lettering

LETTER_SIZE = 0.33
"""No stroke of a letter is larger than this share of the symbol."""
FINE_STEP = 0.011


def _steadied(path: Path) -> Path:
    """Without the staircase that whole pixels leave on a densely sampled stroke. Sparse points stay as they are."""
    is_fine = np.abs(path[1:] - path[:-1]) < FINE_STEP
    weights = (is_fine[1:] & is_fine[:-1]) / 3
    path = path.copy()
    for _ in range(2):
        path[1:-1] += weights * (path[2:] + path[:-2] - 2 * path[1:-1])
    return path


class Layer(NamedTuple):
    """Ink to align with, and the strokes and size of each of its paths."""

    ink: Target
    strokes: list[tuple[int, ...]]
    sizes: np.ndarray


class Sketch:
    """Normalised strokes by their index, and the traces that they make once dashes are bridged."""

    def __init__(self, ink: Ink, reader: Reader) -> None:
        paths, self.place = normalise(ink)
        self.paths = {index: _steadied(path) for index, path in paths.items()}
        self.boxes = dict(zip(self.paths, boxes(list(self.paths.values())).T.tolist(), strict=True))
        self.sizes = {i: hypot(right - left, bottom - top) for i, (left, top, right, bottom) in self.boxes.items()}
        self.centres = {
            i: complex(left + right, top + bottom) / 2 for i, (left, top, right, bottom) in self.boxes.items()
        }
        self.lettering = Lettering(reader, self.paths)

    @cached_property
    def traces(self) -> list[Trace]:
        return bridge_dashes(self.paths)

    @cached_property
    def bridged(self) -> Layer:
        paths = [trace.path for trace in self.traces]
        return Layer(Target(paths), [trace.strokes for trace in self.traces], np.array([*map(extent, paths)]))

    @cached_property
    def raw(self) -> Layer:
        """The strokes as they were drawn, finely sampled."""
        ink = Target(list(self.paths.values()), step=0.008, most=500)
        return Layer(ink, [(index,) for index in self.paths], np.array([*self.sizes.values()]))

    @cached_property
    def course(self) -> Course:
        return find_course(self.paths)

    def stray_costs(self, strokes: Iterable[int]) -> dict[int, float]:
        """The cost of leaving each of these strokes unexplained."""
        return {i: PRICE * importance(min(length(self.paths[i]), 3 * self.sizes[i])) for i in strokes}

    def stray_cost(self, strokes: Iterable[int]) -> float:
        return sum(self.stray_costs(strokes).values())

    def dashed_share(self, weights: np.ndarray) -> float:
        """The share of some weight, given for each trace, that is on dashed ones."""
        return float(weights @ [trace.dashed for trace in self.traces] / max(weights.sum(), 1e-9))

    def with_enclosed(self, strokes: list[int], others: Iterable[int]) -> list[int]:
        """The strokes, and the others that lie within their lines of text, such as a letter's stem on a shaft."""
        lines = self.lettering.lines(strokes)

        def is_enclosed(stroke: int) -> bool:
            left, top, right, bottom = self.boxes[stroke]
            return any(
                max(line.low.real - left, line.low.imag - top, right - line.high.real, bottom - line.high.imag)
                < 0.3 * line.height
                for line in lines
            )

        return [*strokes, *(stroke for stroke in others if stroke not in strokes and is_enclosed(stroke))]
