"""Recognises one course-of-action symbol: statistically first, and from its geometry when that is in doubt."""

from collections.abc import Collection
from functools import cached_property, partial
from math import exp, log
from typing import Literal

import numpy as np

from recognition.coa.catalogue import FAMILIES, Entry, entries, twins
from recognition.coa.first_stage.families import DOODLE, shipped_families
from recognition.coa.first_stage.statistical import GOOD_FRAME, leading_entries, shipped_model
from recognition.coa.graphics.arrows import read_arrows
from recognition.coa.graphics.courses import is_bare_line, is_pointed, read_courses
from recognition.coa.graphics.fixed import read_graphics
from recognition.coa.graphics.patterns import read_patterns
from recognition.coa.reading.readings import Reading, Weighed, drawn
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.units.frames import find_frame
from recognition.coa.units.icons import UnitReader
from recognition.handwriting.reader import Reader
from recognition.ink.plane import TINY
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.symbols.model import Model
from recognition.symbols.stages.cascade import SURE

MOST_ANSWERS = 5
LOOSENING, MARGIN = 1.3, 5.0
"""Readings that would cost more than LOOSENING times the best so far, plus MARGIN, are not finished.
A canvas does without the loosening."""
BORNE_OUT = 12.0
"""The highest cost at which the ink bears out a confident first stage."""
WELL_DRAWN = 0.85
LEANING = 0.5
LOWEST_CONFIDENCE = 0.02
GOOD_UNIT = 22.0
NO_SYMBOL = {"Unit": 10.0, "Point": 13.0, "Area": 7.5, "Line": 8.0, "PatternedArea": 13.0, "PatternedLine": 11.5}
NO_OTHER_SYMBOL, NO_SYMBOL_A_STRAND, NO_SYMBOL_A_STROKE, NO_SYMBOL_A_FAILURE = 10.5, 0.65, 0.2, -2.5
"""What ink that is no symbol costs beside a reading of each family, then for each line, for each stroke, and for
each failure of that reading. The bar is highest for lines and areas, which fit almost anything."""
TEMPERATURE = 1.5
RULED_OUT, UNLIKELY, DISCOURAGEMENT = 0.002, 0.06, 0.35
"""A family with less chance than RULED_OUT is not searched. That bar rises, as far as UNLIKELY, by DISCOURAGEMENT in
its log for each unit by which a reading of another family costs less than no symbol."""
WELL_FRAMED = 0.04
"""The least chance of a unit, if the sketch has a good frame."""
DOODLE_ODDS, DOODLE_GAINS = (-5.0, 11.0), (0.0, 10.0)
"""How much cheaper "no symbol" is, by the log odds of a doodle. A symbol that fits well stands whatever the odds."""
FRAMED_GAIN = 7.0
"""The most that it gains against a frame with nothing in or around it, which is a doodle's square too."""
BOXED_GAIN = 1.25
"""It gains this many times as much against a box with something in or on it, which many doodles are."""
SMOOTH_AREA, PLAIN_AREA, RING_GAIN = 4.2, 4.9, 7.0
"""It gains nothing against a bare round outline that costs less than SMOOTH_AREA. Up to PLAIN_AREA the outline has a
kink, and must look no more like a doodle than a ring does."""
FRAMED, FIXED = ("Unit",), ("Point", "Turnable")
"""The families whose entries the classifier can name. Its picture is too coarse for small tiles, heads and letters."""
COURSES, RINGED = ("Area", "Line"), 0.2
READERS = {
    COURSES: read_courses,
    FIXED: read_graphics,
    ("PatternedArea", "PatternedLine"): read_patterns,
    ("Arrow",): read_arrows,
}


class CoaRecognizer:
    """Recognises the symbols of `catalogue.symbols()`. Threads may share one.

    Parameters
    ----------
    reader
        Reads the letters and digits. By default, the shipped handwriting model.
    first_stage
        A model from `fitting.fit_first_stage`, the "shipped" one, or None for geometry alone, in every family.

    Examples
    --------
    >>> frame = np.array([[0, 0], [90, 0], [90, 60], [0, 60], [0, 0]])
    >>> best = CoaRecognizer().recognize([frame, frame[[0, 2]], frame[[1, 3]]])[0]
    >>> best.name, best.sidc
    ('Infantry (friendly)', 'SFGPUCI--------')
    """

    def __init__(
        self, reader: Reader | None = None, first_stage: Model | Literal["shipped"] | None = "shipped"
    ) -> None:
        self.reader = reader or Reader()
        self.first_stage = shipped_model() if isinstance(first_stage, str) else first_stage

    def recognize(self, ink: Ink) -> list[Shape]:
        """The symbols that all of the ink together may be, best first. Ink like none gets low confidences.

        `ink` is at most 400 strokes, each of shape (points, 2 or more).
        """
        weighed = self._read(SymbolSketch(ink, self.reader), is_hasty=False)
        return drawn(weighed.shapes, weighed.drawings)

    def weigh(self, sketch: SymbolSketch) -> Weighed:
        """The cost of the best reading, by which rival groupings of strokes compare, and the readings.

        It is `recognize` for a canvas, which has no use for readings that could not win any confidence.
        """
        return self._read(sketch, is_hasty=True)

    def _read(self, sketch: SymbolSketch, is_hasty: bool) -> Weighed:
        if not any(sketch.sizes.values()):
            return Weighed(np.inf, [])
        if is_bare_line(sketch):
            return _answers(sketch, read_courses(sketch, entries("Line"), np.inf), "geometric", 0.0)
        search = _Search(sketch, self.first_stage, is_hasty)
        readings = search.run()
        return _answers(sketch, readings, search.stage, search.doodling)


class _Search:
    """One sketch against the families, from the likeliest down, since a good reading spares work on the rest."""

    def __init__(self, sketch: SymbolSketch, model: Model | None, is_hasty: bool) -> None:
        self.sketch, self.model, self.is_hasty = sketch, model, is_hasty
        self.stages: dict[str, str] = {}
        self.stage, self.doodling = "geometric", 0.0
        self.chances = dict.fromkeys([FRAMED, *READERS], 1.0)
        if model:
            chances = shipped_families().chances(sketch)
            symbol = sum(chances[family] for family in FAMILIES) + TINY
            self.chances = {kin: sum(chances[family] for family in kin) / symbol for kin in self.chances}
            self.doodling = float(np.interp(log(chances[DOODLE] / symbol + TINY), DOODLE_ODDS, DOODLE_GAINS))
            for kin in (COURSES, FIXED):
                # At a glance, a ring with a few marks on it may be a patterned area, a plain one or a task.
                self.chances[kin] = max(self.chances[kin], RINGED * chances["PatternedArea"] / symbol)
        self.unframed, self.chances[FRAMED] = self.chances[FRAMED], max(self.chances[FRAMED], WELL_FRAMED)

    @cached_property
    def _units(self) -> UnitReader | None:
        frame = find_frame(self.sketch)
        return frame and UnitReader(self.sketch, frame)

    def run(self) -> list[Reading]:
        readings: list[Reading] = []
        for kin, chance in sorted(self.chances.items(), key=lambda item: -item[1]):
            best = min(readings, key=lambda reading: reading.cost, default=None)
            lead = max(_no_symbol(self.sketch, best) - best.cost, 0) if best else 0
            bar = min(RULED_OUT * exp(DISCOURAGEMENT * lead), UNLIKELY) if best or self.is_hasty else 0
            if chance < bar:
                break
            if kin == FRAMED and not (
                (frame := find_frame(self.sketch)) and (self.unframed >= bar or frame.cost < GOOD_FRAME)
            ):
                continue
            limit = LOOSENING * best.cost + MARGIN if best else np.inf
            if self.is_hasty and best:
                no_symbol = max(NO_SYMBOL.values()) + _ink_allowance(self.sketch) - self.doodling
                limit = min(best.cost + MARGIN, no_symbol)
            if kin != ("Arrow",) or not any(map(_is_good_unit, readings)):
                readings += self._family(kin, limit, is_named=kin == FRAMED or (kin == FIXED and not best))
        if readings:
            self.stage = self.stages.get(min(readings, key=lambda each: each.cost).entry.family, self.stage)
        return readings

    def _family(self, kin: tuple[str, ...], limit: float, is_named: bool) -> list[Reading]:
        """If it `is_named` by a classifier that is sure, and the ink bears that out, only a few entries are matched."""
        if not self.model or not is_named:
            return self._geometry(kin, entries(*kin), limit)
        leading = leading_entries(self.model, self.sketch, find_frame(self.sketch))
        favourite = next(iter(leading), None)
        if favourite and favourite.family in kin and leading[favourite] >= SURE:
            # The modifiers, the roles of the strokes and the clean drawing still come from the descriptions.
            wanted = [entry for entry in dict.fromkeys([*leading, *twins(favourite)]) if entry.family in kin]
            readings = self._geometry(kin, wanted, limit)
            best = min(readings, key=lambda reading: reading.cost, default=None)
            if best and best.cost < BORNE_OUT and not best.failures:
                self.stages |= dict.fromkeys(kin, "statistical")
                return _leaning(readings, leading)
        return _leaning(self._geometry(kin, entries(*kin), limit), leading)

    def _geometry(self, kin: tuple[str, ...], wanted: Collection[Entry], limit: float) -> list[Reading]:
        if kin == FRAMED and self._units:
            return self._units.read(wanted, limit)
        return READERS[kin](self.sketch, wanted, limit)


def _leaning(readings: list[Reading], leading: dict[Entry, float]) -> list[Reading]:
    """The readings, each made dearer by how much less the classifier believes it than its favourite."""
    favourite = max([LOWEST_CONFIDENCE, *leading.values()])
    for reading in readings:
        belief = max(LOWEST_CONFIDENCE, *(leading.get(entry, 0) for entry in twins(reading.entry)))
        reading.cost += LEANING * log(favourite / belief)
    return readings


def _is_good_unit(reading: Reading) -> bool:
    """Whether the sketch has a well drawn frame, which spares the search for an arrow's head."""
    return reading.entry.family == "Unit" and reading.cost < GOOD_UNIT and reading.roles[0].confidence > WELL_DRAWN


def _ink_allowance(sketch: SymbolSketch) -> float:
    return NO_SYMBOL_A_STRAND * len(sketch.strands) + NO_SYMBOL_A_STROKE * len(sketch.paths)


def _no_symbol(sketch: SymbolSketch, best: Reading) -> float:
    """What the ink costs as no symbol, beside its best reading."""
    cost = NO_SYMBOL.get(best.entry.family, NO_OTHER_SYMBOL) + _ink_allowance(sketch)
    return cost + best.allowance + NO_SYMBOL_A_FAILURE * len(best.failures)


def _doodle_gain(sketch: SymbolSketch, best: Reading, doodling: float) -> float:
    """How much the ink's likeness to a doodle counts against its best reading."""
    family = best.entry.family
    if family == "Area" and best.cost < (PLAIN_AREA if doodling < RING_GAIN else SMOOTH_AREA):
        return doodling if is_pointed(sketch.course.path) else 0
    if family == "Unit" and len(best.roles) == 1:
        return min(doodling, FRAMED_GAIN)
    return doodling * (BOXED_GAIN if family in ("Unit", "Point") else 1)


def _answers(sketch: SymbolSketch, readings: list[Reading], stage: str, doodling: float) -> Weighed:
    options = [(cost, reading, choice) for reading in readings for cost, choice in reading.choices()]
    options.sort(key=lambda option: option[0])
    if not options:
        return Weighed(np.inf, [])
    best = options[0][1]
    costs = np.array(
        [_no_symbol(sketch, best) - _doodle_gain(sketch, best, doodling), *(option[0] for option in options)]
    )
    odds = np.exp((costs.min() - costs) / TEMPERATURE)
    chosen = [(reading, reading.modified(choice)) for _, reading, choice in options[:MOST_ANSWERS]]
    shapes = [
        reading.answer(modifiers, confidence, sorted(sketch.paths))
        for (reading, modifiers), confidence in zip(chosen, (best.trust * odds[1:] / odds.sum()).tolist(), strict=False)
    ]
    for shape in shapes:
        shape.attributes["stage"] = stage
    drawings = [partial(reading.placed_drawing, modifiers, sketch.place) for reading, modifiers in chosen]
    return Weighed(float(costs[1]), shapes, doodling, drawings)
