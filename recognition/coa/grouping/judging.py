"""Reads groups of a canvas's strokes as symbols, and prices them so that rival groupings compare."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from recognition.coa.grouping.framed import FramePlace, outline_of
from recognition.coa.grouping.keywords import Note, family_named, find_notes, keywords
from recognition.coa.grouping.memory import Recent, RememberedLetters
from recognition.coa.reading.readings import Drawing, Weighed
from recognition.coa.reading.sketch import SymbolSketch
from recognition.ink.plane import Path
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.shapes.ink.strokes import MAX_STROKES
from recognition.shapes.ink.words import MOST_STROKES, Classifier

MOST_READINGS = 250
"""Groups of strokes that are read for one canvas. Ink that would need more is left unread."""
SYMBOL_PRICE = 6.0
"""What one more symbol costs, so that a letter O stays a letter and does not become an area."""
PLAIN = 7.0
DOUBT = 0.08
"""A poor reading pays for each stroke that it claims, or one vague symbol would swallow several good ones."""
GOOD = 24.0
FAIR, FAIR_STROKE = 12.0, 0.8
"""What one symbol may cost, and how much more for each stroke, before it is suspected of being two."""
FAIR_ENCLOSURE, FAIR_NAMED = 14.0, 9.0
UNFAIR = 4.0
UNREAD, UNREAD_STROKE = 22.0, 5.0
STOLEN_KEYWORD = 20.0
"""For a symbol whose name has the keyword of a line or an area in it, as when two lines read as one cross."""
LEAST_CONFIDENCE = 0.3
LEGIBLE = 3.0
"""The most that a letter of a word costs."""
LIKE_A_DOODLE, ANY_OUTLINE = 2.0, "GeneralArea"
REMEMBERED, REMEMBERED_LETTERS = 1000, 5000

Value = TypeVar("Value")


class Finding(NamedTuple):
    """The cost of some strokes, their readings if they are a symbol, and whether that is clearly one and no more."""

    cost: float
    shapes: list[Shape]
    is_fair: bool
    is_weak: bool = False
    """Whether the symbol might as well be a part of any drawing, as an empty outline may."""
    drawings: Sequence[Drawing] = ()


class Knowledge:
    """What is known about the strokes of one canvas, kept from one reading of it to the next."""

    def __init__(self, weigh: Callable[[SymbolSketch], Weighed], reader: Classifier) -> None:
        self.weigh, self.letters = weigh, RememberedLetters(reader, REMEMBERED_LETTERS)
        self.readings = Recent[Weighed](2 * MOST_READINGS)
        self.whole = Recent[Weighed](1)
        """The reading of all of the ink, which each new stroke puts out of date."""
        self.findings = Recent[Finding](2 * MOST_READINGS)
        self.outlines, self.texts = Recent[FramePlace | None](REMEMBERED), Recent[bool](REMEMBERED)
        self.families, self.groups = Recent[str](REMEMBERED), Recent[list[list[int]]](REMEMBERED)


class Judge:
    """The readings of groups of strokes, within the budget of one canvas. `paths` are the `ink`'s, by their index."""

    def __init__(self, known: Knowledge, ink: Ink, paths: Mapping[int, Path]) -> None:
        self.known, self.ink, self.paths = known, ink, paths
        self.findings: dict[tuple[int, ...], Finding] = {}
        self._keys = {stroke: hash(path.tobytes()) for stroke, path in paths.items()}
        self._sketches: dict[tuple[int, ...], SymbolSketch] = {}

    def _key(self, strokes: list[int]) -> int:
        """A hash of the strokes' ink. Keys that held the ink would take memory by the square of the canvas."""
        return hash(tuple(map(self._keys.get, strokes)))

    def _sketch(self, strokes: list[int]) -> SymbolSketch:
        if (key := tuple(strokes)) not in self._sketches:
            self._sketches[key] = SymbolSketch([self.ink[stroke] for stroke in strokes], self.known.letters)
        return self._sketches[key]

    def _ask(self, answers: Recent[Value], question: Callable[[SymbolSketch], Value], strokes: list[int]) -> Value:
        return answers.get(self._key(strokes), lambda: question(self._sketch(strokes)))

    def recall(self, strokes: list[int], seed: list[int], work: Callable[[], list[list[int]]]) -> list[list[int]]:
        """The groups that `work` makes of these strokes and no others, starting from some `seed` among them.

        It is not done again while those strokes stay as they are, unless the budget cut it short.
        """
        key = self._key(strokes), hash((tuple(strokes), tuple(seed)))
        groups = self.known.groups.get(key, work)
        if len(self.findings) >= MOST_READINGS:
            self.known.groups.forget(key)
        return groups

    def read(self, strokes: list[int]) -> Finding:
        """The strokes as one symbol, or with no shapes and the cost of leaving them unread."""
        if (key := tuple(strokes)) not in self.findings:
            unread = Finding(UNREAD + UNREAD_STROKE * len(strokes), [], False)
            if len(self.findings) >= MOST_READINGS or len(strokes) > MAX_STROKES:
                return unread
            self.findings[key] = self.known.findings.get(
                (self._key(strokes), hash(key)), lambda: self._find(strokes, unread)
            )
        return self.findings[key]

    def weigh(self, strokes: list[int]) -> Weighed:
        """The cost and the readings of the strokes as one symbol, which number them from 0."""
        kept = self.known.whole if len(strokes) == len(self.ink) else self.known.readings
        return self._ask(kept, self.known.weigh, strokes)

    def _find(self, strokes: list[int], unread: Finding) -> Finding:
        own_cost, shapes, doodling, drawings = self.weigh(strokes)
        own_cost += STOLEN_KEYWORD * any(map(_has_stolen_keyword, shapes[:1]))
        cost = min(unread.cost, own_cost + DOUBT * max(own_cost - PLAIN, 0) * len(strokes))
        confidence = sum(shape.confidence for shape in shapes)
        if confidence < LEAST_CONFIDENCE:
            self.known.readings.forget(self._key(strokes))
            return unread._replace(cost=cost)
        is_weak = doodling > LIKE_A_DOODLE or shapes[0].label.endswith(ANY_OUTLINE)
        is_fair = own_cost < _fair_cost(shapes[0])
        return Finding(cost, [_renumbered(each, strokes) for each in shapes], is_fair, is_weak, drawings)

    def total(self, groups: list[list[int]], strokes: list[int]) -> float:
        """The cost of these groups as the symbols among some strokes, with the others unread."""
        unread = len(strokes) - sum(map(len, groups))
        costs = (finding.cost + SYMBOL_PRICE + UNFAIR * (not finding.is_fair) for finding in map(self.read, groups))
        return sum(costs) + UNREAD_STROKE * unread

    def are_fair(self, groups: list[list[int]], strokes: list[int]) -> bool:
        """Whether the groups take all of the strokes, and each is a fair symbol."""
        return sum(len(group) for group in groups if self.read(group).is_fair) == len(strokes)

    def outline(self, strokes: list[int]) -> FramePlace | None:
        """The frame among the strokes, if there is a good one."""
        return self._ask(self.known.outlines, outline_of, strokes)

    def notes(self, strokes: list[int]) -> list[Note]:
        """The strokes as lines of text, with the family that each names."""
        paths = {stroke: self.paths[stroke] for stroke in strokes}
        return find_notes(self.known.letters, paths, partial(self._ask, self.known.families, family_named))

    def is_unit(self, strokes: list[int]) -> bool:
        """Whether the strokes read as a unit, or as a point with a box."""
        shapes = self.read(strokes).shapes
        return bool(shapes) and shapes[0].attributes["family"] in ("Unit", "Point")

    def is_text(self, strokes: list[int]) -> bool:
        """Whether the strokes are legible."""
        return len(strokes) <= MOST_STROKES and self._ask(self.known.texts, _is_text, strokes)

    def is_writing(self, strokes: list[int]) -> bool:
        """Whether the strokes are legible text, or keywords however poorly written."""
        return self.is_text(strokes) or all(note.family for note in self.notes(strokes))


def _is_text(sketch: SymbolSketch) -> bool:
    lines = sketch.lettering.lines(sketch.paths)
    readings = [line.read() for line in lines]
    letters = sum(len(text) for _, text in readings)
    return letters >= len(lines) and sum(cost for cost, _ in readings) < LEGIBLE * letters


def _has_stolen_keyword(shape: Shape) -> bool:
    return not keywords().keys().isdisjoint(shape.attributes.get("designation", "").split())


def _fair_cost(shape: Shape) -> float:
    """Frames and outlines fit closely however many dashes they have, and readily take a neighbour for their marks."""
    if shape.attributes["family"] in ("Point", "Turnable") and "designation" in shape.attributes:
        return FAIR_NAMED
    is_enclosure = shape.attributes["family"] in ("Unit", "Area")
    return FAIR_ENCLOSURE if is_enclosure else min(FAIR + FAIR_STROKE * len(shape.strokes), GOOD)


def _renumbered(shape: Shape, strokes: list[int]) -> Shape:
    """With the canvas's stroke indices in place of the group's."""
    roles = [replace(role, strokes=[strokes[i] for i in role.strokes]) for role in shape.components]
    return replace(shape, strokes=[strokes[i] for i in shape.strokes], components=roles)
