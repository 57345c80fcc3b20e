"""One reading of a sketch as an entry, and the answers that it gives once its modifiers are chosen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from recognition.coa import catalogue
from recognition.coa.alignment.align import Fitted
from recognition.coa.alignment.target import Target
from recognition.coa.alignment.templates import Line
from recognition.coa.catalogue import NONE, Entry, Modifiers
from recognition.coa.reading.marks import SIGNS, draw_echelon
from recognition.coa.reading.texts import Inscription, letters_of
from recognition.ink.plane import Path, simplified
from recognition.shapes.answers import Caption, Failure, Polyline, Role, Shape, polylines
from recognition.shapes.descriptions.constraints import HOLDS
from recognition.shapes.descriptions.pieces import Piece
from recognition.shapes.ink.cloud import nearest_points
from recognition.shapes.ink.strokes import Placement
from recognition.shapes.matching import check, failed_constraints, not_drawn

WORST_CONSTRAINT = 0.05
FINEST, FEW_POINTS = 0.0004, 30
UNKNOWN_TRUST = 0.4
"""The trust in a reading whose icon or echelon may be one that the vocabulary lacks."""


Drawing = Callable[[], tuple[list[Polyline], list[Caption]]]
"""Makes a clean drawing, which takes far more time and memory than the rest of an answer."""


class Weighed(NamedTuple):
    """The cost of a sketch's best reading, its readings, and how much its likeness to a doodle counted against them.

    The `shapes` lack their `drawings` until they are `drawn`.
    """

    cost: float
    shapes: list[Shape]
    doodling: float = 0.0
    drawings: Sequence[Drawing] = ()


def drawn(shapes: list[Shape], drawings: Sequence[Drawing]) -> list[Shape]:
    """The shapes, each with its clean drawing."""
    made = (draw() for draw in drawings)
    return [replace(shape, lines=lines, captions=texts) for shape, (lines, texts) in zip(shapes, made, strict=True)]


class Spot(NamedTuple):
    """The centre and height of a mark."""

    centre: complex
    height: float


@dataclass
class Reading:
    """In normalised coordinates. `body` turns dashed in an anticipated symbol, and `lines` stay as they are.

    `options` has the extra cost of each value of the modifiers that are in doubt, by their field's name. `trust` is
    the chance that the symbol is in the vocabulary at all, and `allowance` is the part of the cost that this
    doubt answers for. `sign` is where the strength is written. `outline` draws more of the body, if it is needed.
    """

    entry: Entry
    cost: float
    trust: float = field(default=1.0, kw_only=True)
    allowance: float = field(default=0.0, kw_only=True)
    modifiers: Modifiers = field(default_factory=Modifiers)
    options: dict[str, dict[str, float]] = field(default_factory=dict)
    body: list[Line] = field(default_factory=list)
    outline: Callable[[], list[Line]] = list
    lines: list[Line] = field(default_factory=list)
    texts: list[Inscription] = field(default_factory=list)
    sign: Inscription | None = None
    spots: dict[str, Spot] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    roles: list[Role] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    def offer(self, modifier: str, costs: dict[str, float]) -> None:
        """Take the cheapest value of a modifier, and keep the next two as alternatives."""
        best = sorted(costs, key=costs.__getitem__)[:3]
        self.cost += costs[best[0]]
        self.options[modifier] = {value: costs[value] - costs[best[0]] for value in best}

    def offer_status(self, dashed: float) -> None:
        """`dashed` is how dashed the body is, from 0 to 1."""
        if self.entry.is_a("Dashed"):
            self.cost += 2 * (1 - dashed)
        else:
            self.offer("status", {"P": max(16 * (dashed - 0.35), 0), "A": max(16 * (0.35 - dashed), 0)})

    def cast(self, name: str, kind: str, strokes: list[int], confidence: float) -> None:
        """Record which strokes played a component, or that none did."""
        if strokes:
            self.roles.append(Role(name, kind, sorted(set(strokes)), float(confidence)))
        if not strokes or confidence < HOLDS:
            self.failures.append(not_drawn(name, float(confidence) if strokes else 0.0))

    def cast_paths(self, fitted: Fitted, ink: Target, strokes: list[tuple[int, ...]]) -> None:
        """Give each Path component the ink that lies along it. `strokes` are those of each of the ink's paths."""
        (names, owners), weights = fitted.template.components, fitted.template.samples.weights + 1e-9
        absences = np.bincount(owners, weights * fitted.absent) / np.bincount(owners, weights)
        slots = owners[nearest_points(ink.points, fitted.points)] * len(strokes) + ink.owner
        counts = np.bincount(slots, fitted.unexplained < HOLDS, len(names) * len(strokes)).reshape(len(names), -1)
        for name, absent, along in zip(names, absences.tolist(), counts.tolist(), strict=True):
            least = max(min(3, max(along)), 1)
            players = (own for own, count in zip(strokes, along, strict=True) if count >= least)
            self.cast(name, "Path", [stroke for own in players for stroke in own], 1 - absent)

    def constrain(self, lines: list[Line]) -> None:
        """Price the description's constraints on the components as they were fitted."""
        description = self.entry.description
        if description.constraints:
            drawn = [[line.path for line in lines if line.component == each.name] for each in description.components]
            players = [Piece(paths) if paths else None for paths in drawn]
            confidences = (check(constraint, players) for constraint in description.constraints)
            self.cost -= sum(np.log(max(each, WORST_CONSTRAINT)) for each in confidences if each is not None)
            self.failures += failed_constraints(description, players)

    def choices(self) -> Iterator[tuple[float, tuple[str, ...]]]:
        """The cost of the reading with each combination of values for the modifiers in doubt."""
        extras = product(*(costs.values() for costs in self.options.values()))
        return zip((self.cost + sum(each) for each in extras), product(*self.options.values()), strict=True)

    def modified(self, choice: tuple[str, ...]) -> Modifiers:
        """The modifiers, with one of the combinations from `choices`."""
        chosen: dict[str, Any] = dict(zip(self.options, choice, strict=True))
        return self.modifiers._replace(**chosen)

    def drawing(self, modifiers: Modifiers) -> tuple[list[Line], list[Inscription]]:
        """The clean lines and text of the symbol with these modifiers."""
        dashed = modifiers.status == "A" or self.entry.is_a("Dashed")
        body = [*self.outline(), *self.body]
        lines = [line._replace(style="dashed") if dashed and line.style == "solid" else line for line in body]
        echelon = draw_echelon(modifiers.echelon, *self.spots["echelon"]) if modifiers.echelon != NONE else []
        strength = (
            [self.sign._replace(value=SIGNS[modifiers.strength])] if self.sign and modifiers.strength != NONE else []
        )
        return [*lines, *self.lines, *echelon], [*self.texts, *strength]

    def placed_drawing(self, modifiers: Modifiers, place: Placement) -> tuple[list[Polyline], list[Caption]]:
        """The drawing as a caller sees it, in the ink's coordinates."""
        lines, texts = self.drawing(modifiers)
        letters = (letter for text in texts for letter in letters_of(text))
        captions = [Caption(each.value, *place.point(each.centre), each.height * place.scale) for each in letters]
        return polylines([(_thinned(line.path), line.style) for line in lines], place), captions

    def answer(self, modifiers: Modifiers, confidence: float, strokes: list[int]) -> Shape:
        """The reading as a caller sees it, but for its drawing."""
        attributes = {
            "family": self.entry.family,
            "affiliation": catalogue.AFFILIATIONS[modifiers.affiliation],
            "status": catalogue.STATUSES[modifiers.status],
            "echelon": catalogue.ECHELONS[modifiers.echelon].name if modifiers.echelon != NONE else "",
            "strength": catalogue.STRENGTHS.get(modifiers.strength, ""),
            "designation": modifiers.designation,
            **self.notes,
        }
        return Shape(
            label=self.entry.label(modifiers),
            confidence=confidence,
            name=self.entry.name(modifiers),
            strokes=strokes,
            lines=[],
            components=self.roles,
            failures=self.failures,
            attributes={key: value for key, value in attributes.items() if value},
            sidc=self.entry.sidc(modifiers),
        )


def _thinned(path: Path) -> Path:
    """Without the points that no screen would miss, each of which is otherwise encoded, stored and sent."""
    return path[simplified(np.ascontiguousarray(path, complex), FINEST)] if len(path) > FEW_POINTS else path
