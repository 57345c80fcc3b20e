"""Recognises one course-of-action symbol: statistically first, and from its geometry when that is in doubt."""

from collections.abc import Collection
from math import log
from typing import Literal

import numpy as np

from recognition.coa.catalogue import Entry, entries, twins
from recognition.coa.first_stage.statistical import leading_entries, shipped_model
from recognition.coa.graphics.arrows import read_arrows
from recognition.coa.graphics.courses import is_bare_line, read_courses
from recognition.coa.graphics.fixed import read_graphics
from recognition.coa.graphics.patterns import read_patterns
from recognition.coa.reading.readings import Reading
from recognition.coa.reading.sketch import Sketch
from recognition.coa.units.frames import Frame, find_frame
from recognition.coa.units.icons import read_units
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.symbols.model import Model
from recognition.symbols.stages.cascade import SURE

MOST_ANSWERS = 5
LOOSENING, MARGIN = 1.3, 5.0
"""Readings that would cost more than LOOSENING times the best so far, plus MARGIN, are not finished."""
BORNE_OUT = 12.0
"""The highest cost at which the ink bears out a confident first stage."""
WELL_DRAWN = 0.85
LEANING = 0.5
LOWEST_CONFIDENCE = 0.02
GOOD_UNIT = 22.0
NO_SYMBOL = {"Unit": 10.0, "Point": 13.0, "Area": 7.5, "Line": 8.0, "PatternedArea": 13.0, "PatternedLine": 11.5}
NO_OTHER_SYMBOL, NO_SYMBOL_A_TRACE, NO_SYMBOL_A_STROKE, NO_SYMBOL_A_FAILURE = 10.5, 0.65, 0.2, -2.5
"""What ink that is no symbol costs beside a reading of each family, then for each line, for each stroke, and for
each failure of that reading. The bar is highest for lines and areas, which fit almost anything."""
TEMPERATURE = 1.5
PATTERNS = ("PatternedArea", "PatternedLine")
LOOK_ALIKE = (*PATTERNS, "Arrow")
"""The first stage's picture is too coarse to tell one small tile, head or letter from another."""
READERS = (
    (read_courses, ("Area", "Line")),
    (read_graphics, ("Point", "Turnable")),
    (read_patterns, PATTERNS),
    (read_arrows, ("Arrow",)),
)


class CoaRecognizer:
    """`first_stage` is a model from `statistical.fit_first_stage`, the "shipped" one, or None for geometry alone."""

    def __init__(
        self, reader: Reader | None = None, first_stage: Model | Literal["shipped"] | None = "shipped"
    ) -> None:
        self.reader = reader or Reader()
        self.first_stage = shipped_model() if isinstance(first_stage, str) else first_stage

    def recognize(self, ink: Ink) -> list[Shape]:
        """The symbols that all of the ink together may be, best first. Ink like none gets low confidences."""
        return self._read(Sketch(ink, self.reader), is_hasty=False)[1]

    def weigh(self, ink: Ink) -> tuple[float, list[Shape]]:
        """The cost of the best reading, by which rival groupings of strokes compare, and the readings.

        It is `recognize` for a canvas, which has no use for readings that could not win any confidence.
        """
        return self._read(Sketch(ink, self.reader), is_hasty=True)

    def _read(self, sketch: Sketch, is_hasty: bool) -> tuple[float, list[Shape]]:
        if not any(sketch.sizes.values()):
            return np.inf, []
        if is_bare_line(sketch):
            return _answers(sketch, read_courses(sketch, entries("Line"), np.inf), "geometric")
        frame = find_frame(sketch)
        leading = leading_entries(self.first_stage, sketch, frame) if self.first_stage else {}
        favourite = next(iter(leading), None)
        readings: list[Reading] = []
        tried: list[Entry] = []
        if favourite and leading[favourite] >= SURE:
            # The modifiers, the roles of the strokes and the clean drawing still come from the descriptions.
            tried = [*dict.fromkeys([*leading, *_look_alikes(favourite)])]
            readings = read_geometry(sketch, frame, tried, favourite, is_hasty=is_hasty)
            best = min(readings, key=lambda reading: reading.cost, default=None)
            if best and best.cost < BORNE_OUT and not best.failures:
                return _answers(sketch, _leaning(readings, leading), "statistical")
        # Units and graphics are chosen among rivals, so only a family that was tried whole is spared.
        whole = {entry.family for entry in tried[:1]} & set(LOOK_ALIKE)
        rest = [entry for entry in entries() if entry.family not in whole]
        known = [reading for reading in readings if reading.entry.family in whole]
        readings = read_geometry(sketch, frame, rest, favourite, known, is_hasty)
        return _answers(sketch, _leaning(readings, leading), "geometric")


def _look_alikes(entry: Entry) -> tuple[Entry, ...]:
    """The entries that the first stage cannot tell from this one, and itself."""
    return entries(entry.family) if entry.family in LOOK_ALIKE else twins(entry)


def _leaning(readings: list[Reading], leading: dict[Entry, float]) -> list[Reading]:
    """The readings, each made dearer by how much less the first stage believes it than its favourite."""
    favourite = max([LOWEST_CONFIDENCE, *leading.values()])
    for reading in readings:
        alike = [entry for entry in _look_alikes(reading.entry) if entry in leading]
        reading.cost += LEANING * log(favourite / max([LOWEST_CONFIDENCE, *map(leading.__getitem__, alike)]))
    return readings


def read_geometry(
    sketch: Sketch,
    frame: Frame | None,
    wanted: Collection[Entry],
    favourite: Entry | None = None,
    known: Collection[Reading] = (),
    is_hasty: bool = False,
) -> list[Reading]:
    """The geometric stage: the likeliest readings of the sketch as any of the wanted entries.

    The favourite's family is read early, since a good reading spares work on all that follow it.
    """
    readings = read_units(sketch, frame, [entry for entry in wanted if entry.family == "Unit"]) if frame else []
    readings += known
    for read, families in sorted(READERS, key=lambda reader: not (favourite and favourite.family in reader[1])):
        best = min((each.cost for each in readings), default=np.inf)
        limit = LOOSENING * best + MARGIN
        if is_hasty and readings:
            limit = min(limit, max(NO_SYMBOL.values()) + _ink_allowance(sketch))
        if read is read_arrows and any(_is_good_unit(reading) for reading in readings):
            continue
        readings += read(sketch, [entry for entry in wanted if entry.family in families], limit)
    return readings


def _is_good_unit(reading: Reading) -> bool:
    """Whether the sketch has a well drawn frame, which spares the search for an arrow's head."""
    return reading.entry.family == "Unit" and reading.cost < GOOD_UNIT and reading.roles[0].confidence > WELL_DRAWN


def _ink_allowance(sketch: Sketch) -> float:
    return NO_SYMBOL_A_TRACE * len(sketch.traces) + NO_SYMBOL_A_STROKE * len(sketch.paths)


def _answers(sketch: Sketch, readings: list[Reading], stage: str) -> tuple[float, list[Shape]]:
    options = [(cost, reading, modifiers) for reading in readings for cost, modifiers in reading.choices()]
    options.sort(key=lambda option: option[0])
    if not options:
        return np.inf, []
    best = options[0][1]
    no_symbol = NO_SYMBOL.get(best.entry.family, NO_OTHER_SYMBOL) + _ink_allowance(sketch) + best.allowance
    costs = np.array([no_symbol + NO_SYMBOL_A_FAILURE * len(best.failures), *(option[0] for option in options)])
    odds = np.exp((costs.min() - costs) / TEMPERATURE)
    shapes = [
        reading.answer(modifiers, confidence, sketch.place, sorted(sketch.paths))
        for (_, reading, modifiers), confidence in zip(
            options[:MOST_ANSWERS], (best.trust * odds[1:] / odds.sum()).tolist(), strict=False
        )
    ]
    for shape in shapes:
        shape.attributes["stage"] = stage
    return float(costs[1]), shapes
