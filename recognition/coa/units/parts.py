"""The ink inside a unit's frame, and the parts of icons, each of which is fitted to it once."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from recognition.coa.alignment.align import Fitted, Start, Stiffness, align, rough_costs
from recognition.coa.alignment.target import Target
from recognition.coa.alignment.templates import HOLLOW_PRICE, Line
from recognition.coa.catalogue import part_templates
from recognition.coa.units.decision import MARK, fit_marks
from recognition.coa.units.exterior import LETTER_SIZE
from recognition.coa.units.frames import Frame, fit_outline
from recognition.ink.plane import extent, middle

STIFFNESS = Stiffness(shift=0.05, stretch=0.3, slant=0.12)
SIZES = {1.0: 0.0, 1.35: 0.5, 0.75: 0.6}
"""The sizes at which a part is tried, and what each costs."""
DRAWN_IN, DRAWN_IN_PRICE = 0.7, 0.3
"""The parts of a small icon stand nearer to the middle."""
PART_PRICE = 0.5
SHARPNESS = 0.7
WORD_REACH = 0.09


@dataclass(frozen=True, eq=False)
class PartStart:
    """A type of part, one of its drawings with where it is first laid, and what that costs."""

    kind: str
    start: Start
    price: float


@dataclass
class Part:
    """The best `fit` of a type of part to the `ink` of some `strokes` in a frame."""

    fit: Fitted
    frame: Frame
    ink: Target
    strokes: list[int]

    @cached_property
    def lines(self) -> list[Line]:
        """Its clean drawing."""
        return [Line(name, self.frame.upright(path), style) for name, path, style in self.fit.template.lines]

    @cached_property
    def players(self) -> tuple[list[int], float]:
        """The strokes that lie along it, and the share of it that has ink."""
        along, weights = self.ink.by_path(1 - self.fit.unexplained).tolist(), self.fit.template.samples.weights
        least = min(0.5, 0.8 * max(along))
        players = [stroke for stroke, share in zip(self.strokes, along, strict=True) if share > least]
        return players, 1 - self.fit.absent @ weights / weights.sum()


class Interior:
    """The frame's own `strokes` and those inside it, with their `centres` and which are `small` enough for letters.

    `off_frame` is how far the frame leaves each point of their `ink` unexplained.
    """

    def __init__(self, frame: Frame) -> None:
        self.frame, self.strokes = frame, [*frame.outline, *frame.interior] or list(frame.local)
        paths = [frame.local[stroke] for stroke in self.strokes]
        self.ink, self.outline = Target(paths), Line("frame", frame.upright(frame.ideal))
        self.off_frame = fit_outline(self.ink, frame.affiliation).unexplained
        self.off_frame[self.ink.owner >= len(frame.outline)] = 1
        self.small = np.array([i in frame.interior and extent(frame.local[i]) < LETTER_SIZE for i in self.strokes])
        self.centres = np.array([*map(middle, paths)])
        is_inner = self.off_frame >= 0.8
        self._is_inner = is_inner if is_inner.any() else ~is_inner
        self._inner = self.ink.take(self._is_inner)
        self._ranked: dict[tuple[str, ...], list[PartStart]] = {}
        self._fits: dict[PartStart, tuple[float, Fitted]] = {}

    def parts(self, kinds: tuple[str, ...], extra_starts: int) -> dict[str, Part]:
        """The best fit of each kind of part, from its own best start and from the best `extra_starts` of all."""
        tried: dict[str, list[PartStart]] = {kind: [] for kind in kinds}
        for start in self._promising(kinds, extra_starts):
            tried[start.kind].append(start)
        return {
            kind: self._marks if kind == MARK else self._part(min(starts, key=lambda start: self._fit(start)[0]))
            for kind, starts in tried.items()
        }

    @cached_property
    def _marks(self) -> Part:
        fit = fit_marks([self.frame.local[stroke] for stroke in self.frame.interior], self.ink)
        return Part(fit, self.frame, self.ink, self.strokes)

    def _part(self, start: PartStart) -> Part:
        (template, affine, points, absent, inner, cost), unexplained = self._fit(start)[1], np.ones(len(self.off_frame))
        unexplained[self._is_inner] = inner
        fit = Fitted(template, affine, points, absent, unexplained, cost + start.price + PART_PRICE)
        return Part(fit, self.frame, self.ink, self.strokes)

    def _fit(self, start: PartStart) -> tuple[float, Fitted]:
        if (known := self._fits.get(start)) is None:
            (fit,) = align([start.start], self._inner, STIFFNESS)
            known = self._fits[start] = fit.cost + start.price + fit.unexplained.dot(self._inner.weights), fit
        return known

    def _promising(self, kinds: tuple[str, ...], extra: int) -> list[PartStart]:
        """The best start of each kind, and the best of the others."""
        if kinds not in self._ranked:
            starts = [start for kind in kinds if kind != MARK for start in starts_of(kind, self.frame.affiliation)]
            costs = rough_costs([each.start for each in starts], self._inner, SHARPNESS) + [s.price for s in starts]
            self._ranked[kinds] = [starts[i] for i in costs.argsort(kind="stable").tolist()]
        ranked = self._ranked[kinds]
        firsts = {start.kind: start for start in reversed(ranked)}
        return [start for position, start in enumerate(ranked) if position < extra or firsts[start.kind] is start]


@cache
def starts_of(kind: str, affiliation: str) -> list[PartStart]:
    """Each drawing of a type of part, at each size and place at which it is tried."""
    starts = []
    for template in part_templates(kind, affiliation):
        centre = complex(template.samples.points.mean())
        for size, price in {1.0: 0.0}.items() if template.anchored else SIZES.items():
            price += HOLLOW_PRICE * template.hollow
            starts.append(PartStart(kind, (template, (centre * (1 - size), size + 0j, 0j)), price))
            if size <= 1 and abs(centre) > WORD_REACH and not template.anchored:
                drawn_in = centre * (DRAWN_IN - size), size + 0j, 0j
                starts.append(PartStart(kind, (template, drawn_in), price + DRAWN_IN_PRICE))
    return starts
