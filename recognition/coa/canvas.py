"""Separates the symbols on one canvas. Readings that want the same strokes are settled by their total cost."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from recognition.coa.grouping.backbones import are_several, find_backbones
from recognition.coa.grouping.clumps import Clumps, Group
from recognition.coa.grouping.framed import Outline, framed_groups, outline_of
from recognition.coa.grouping.keywords import Note, family_named, find_notes, keywords
from recognition.coa.grouping.memory import Remembered
from recognition.coa.reading.sketch import Sketch
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.plane import Path
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.shapes.ink.strokes import MAX_STROKES, normalise
from recognition.shapes.ink.words import MOST_STROKES

MAX_CANVAS_STROKES = 1000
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
CLEARLY_ONE = 15.0
"""A fair symbol that costs less is not searched for graphics that cross."""
UNFAIR = 4.0
UNREAD, UNREAD_STROKE = 22.0, 5.0
STOLEN_KEYWORD = 20.0
"""For a symbol whose name has the keyword of a line or an area in it, as when two lines read as one cross."""
LEAST_CONFIDENCE = 0.3
LEGIBLE = 3.0
"""The most that a letter of a word costs."""
GUEST_SIZE, GUEST_GAP = 0.35, 0.2
"""A piece this much smaller than the largest, and clear of it by this share of its own size, may stand by itself."""
LARGEST_LETTER = 0.18
MOST_CLUMPS = 10
MOST_DEPTH = 4


class Verdict(NamedTuple):
    cost: float
    shapes: list[Shape]
    is_fair: bool


def read_canvas(recognizer: CoaRecognizer, ink: Ink) -> list[list[Shape]]:
    """The symbols, each as its ranked readings, in the order of their first strokes. No stroke is in two symbols."""
    return CanvasReader(recognizer).read(ink)


class CanvasReader:
    """Reads a canvas again and again as it changes, and remembers the groups of strokes that stay. Not thread-safe."""

    def __init__(self, recognizer: CoaRecognizer) -> None:
        self.weigh = Remembered(recognizer.weigh, 2 * MOST_READINGS)
        self.outline = Remembered(lambda ink: outline_of(Sketch(ink, recognizer.reader)), MAX_CANVAS_STROKES)
        self.is_text = Remembered(lambda ink: _is_text(Sketch(ink, recognizer.reader)), MAX_CANVAS_STROKES)
        self.family_named = Remembered(lambda ink: family_named(Sketch(ink, recognizer.reader)), MAX_CANVAS_STROKES)
        self.handwriting = recognizer.reader

    def read(self, ink: Ink) -> list[list[Shape]]:
        """What `read_canvas` gives."""
        paths, place = normalise(ink, MAX_CANVAS_STROKES)
        if not paths:
            return []
        canvas, clumps = _Canvas(self, ink, paths), Clumps(paths)
        placed = {stroke: place.origin + place.scale * path for stroke, path in paths.items()}
        groups = framed_groups(clumps, placed, canvas)
        taken = {stroke for group in groups for stroke in group}
        if rest := {stroke: path for stroke, path in paths.items() if stroke not in taken}:
            clumps = Clumps(rest) if taken else clumps
            for strokes, symbols in _Separation(canvas, clumps).separate():
                groups += _untangled(canvas, strokes, symbols)
        found = [shapes for group in groups if (shapes := canvas.read(group).shapes)]
        return sorted(found, key=lambda shapes: shapes[0].strokes)

    def recognize(self, ink: Ink) -> list[Shape]:
        """All of the ink as one symbol, as far as the canvas has a use for it: the nearest readings of unread ink."""
        return self.weigh(ink)[1]


def _is_text(sketch: Sketch) -> bool:
    lines = sketch.lettering.lines(sketch.paths)
    readings = [line.read() for line in lines]
    letters = sum(len(text) for _, text in readings)
    return letters >= len(lines) and sum(cost for cost, _ in readings) < LEGIBLE * letters


class _Canvas:
    """The readings of groups of strokes, within the budget of one canvas."""

    def __init__(self, reader: CanvasReader, ink: Ink, paths: Mapping[int, Path]) -> None:
        self.reader, self.ink, self.paths = reader, ink, paths
        self.verdicts: dict[tuple[int, ...], Verdict] = {}

    def read(self, strokes: list[int]) -> Verdict:
        """The strokes as one symbol, or with no shapes and the cost of leaving them unread."""
        key = tuple(strokes)
        if key not in self.verdicts:
            cost, shapes = UNREAD + UNREAD_STROKE * len(strokes), list[Shape]()
            own_cost = inf
            if len(self.verdicts) < MOST_READINGS and len(strokes) <= MAX_STROKES:
                own_cost, shapes = self.reader.weigh([self.ink[stroke] for stroke in strokes])
                own_cost += STOLEN_KEYWORD * any(map(_has_stolen_keyword, shapes[:1]))
                cost = min(cost, own_cost + DOUBT * max(own_cost - PLAIN, 0) * len(strokes))
            is_symbol = sum(shape.confidence for shape in shapes) >= LEAST_CONFIDENCE
            is_fair = is_symbol and own_cost < _fair_cost(shapes[0])
            self.verdicts[key] = Verdict(cost, [_renumbered(each, strokes) for each in shapes if is_symbol], is_fair)
        return self.verdicts[key]

    def total(self, groups: list[list[int]], strokes: list[int]) -> float:
        """The cost of these groups as the symbols among some strokes, with the others unread."""
        unread = len(strokes) - sum(map(len, groups))
        costs = (verdict.cost + SYMBOL_PRICE + UNFAIR * (not verdict.is_fair) for verdict in map(self.read, groups))
        return sum(costs) + UNREAD_STROKE * unread

    def are_fair(self, groups: list[list[int]], strokes: list[int]) -> bool:
        return sum(len(group) for group in groups if self.read(group).is_fair) == len(strokes)

    def separate(self, strokes: list[int]) -> list[list[int]]:
        """The symbols among these strokes, as if there were no others."""
        if not strokes:
            return []
        clumps = Clumps({stroke: self.paths[stroke] for stroke in strokes})
        return [group for _, groups in _Separation(self, clumps).separate() for group in groups]

    def outline(self, strokes: list[int]) -> Outline | None:
        return self.reader.outline([self.ink[stroke] for stroke in strokes])

    def notes(self, strokes: list[int]) -> list[Note]:
        paths = {stroke: self.paths[stroke] for stroke in strokes}
        return find_notes(
            self.reader.handwriting, paths, lambda line: self.reader.family_named([self.ink[i] for i in line])
        )

    def is_unit(self, strokes: list[int]) -> bool:
        """Whether the strokes read as a unit, or as a point with a box."""
        shapes = self.read(strokes).shapes
        return bool(shapes) and shapes[0].attributes["family"] in ("Unit", "Point")

    def is_text(self, strokes: list[int]) -> bool:
        return len(strokes) <= MOST_STROKES and self.reader.is_text([self.ink[stroke] for stroke in strokes])

    def is_writing(self, strokes: list[int]) -> bool:
        """Whether the strokes are legible text, or keywords however poorly written."""
        return self.is_text(strokes) or all(note.family for note in self.notes(strokes))


def _untangled(canvas: _Canvas, strokes: list[int], groups: list[list[int]]) -> list[list[int]]:
    """The `groups` of a huddle's strokes, or cheaper ones that come of lifting out one backbone after another."""
    are_fair, verdict = canvas.are_fair(groups, strokes), canvas.read(groups[0])
    family = next((shape.attributes["family"] for shape in verdict.shapes), "")
    if are_fair and len(groups) == 1 and (verdict.cost < CLEARLY_ONE or family == "Unit"):
        return groups
    backbones = find_backbones({stroke: canvas.paths[stroke] for stroke in strokes}, canvas.notes)
    hopeful = [backbone for backbone in backbones if not backbone.is_bare]
    is_crowded = (family in ("Line", "Area") and len(hopeful) > 1) or are_several(hopeful, not are_fair)
    if (are_fair or len(groups) == 1) and (not is_crowded or canvas.is_text(strokes)):
        return groups
    lifted: list[list[int]] = []
    rest = strokes
    for number, backbone in enumerate(hopeful):
        own = sorted([*backbone.strokes, *backbone.marks])
        found = canvas.separate(own)
        if any(canvas.read(group).shapes for group in found[:1]):
            lifted, rest = lifted + found, sorted(set(rest).difference(*found))
        if lifted and not any(other.is_named for other in hopeful[number + 1 :]):
            option = lifted + canvas.separate(rest)
            groups = min(groups, option, key=lambda each: canvas.total(each, strokes))
            if canvas.are_fair(option, strokes):
                break
    return groups


class _Separation:
    """Splits clumps into symbols. Each reading takes tens of milliseconds, so layout decides where it can."""

    def __init__(self, canvas: _Canvas, clumps: Clumps) -> None:
        self.canvas, self.clumps = canvas, clumps

    def separate(self) -> Iterator[tuple[list[int], list[list[int]]]]:
        """The strokes of each huddle, and those of each symbol in it."""
        for huddle in self.clumps.huddles(frozenset(range(len(self.clumps.sizes)))):
            if not self.clumps.is_scattered(huddle):
                yield self.clumps.strokes_of(huddle), [*map(self.clumps.strokes_of, self._split(huddle, 0))]

    def _read(self, group: Group) -> Verdict:
        return self.canvas.read(self.clumps.strokes_of(group))

    def _total(self, *groups: Group) -> float:
        return sum(self._read(group).cost + SYMBOL_PRICE for group in groups)

    def _split(self, huddle: Group, depth: int) -> list[Group]:
        """The symbol that has the huddle's largest clump, followed by the others."""
        seed = frozenset({min(huddle)})
        pieces = self.clumps.huddles(huddle - seed) if depth < MOST_DEPTH else []
        guests = self._symbols((piece for piece in pieces if self._is_guest(piece, seed)), seed, depth)
        guests = [guest for guest in guests if self._read(guest).is_fair]
        whole = huddle.difference(*guests)
        if self._read(whole).is_fair:
            return [whole, *guests]
        others = self._symbols((piece for piece in pieces if not self._is_guest(piece, seed)), seed, depth)
        rest = whole.difference(*others)
        for other in others[:] if len(others) > 1 and not self._read(rest).is_fair else ():
            if self._total(rest | other) <= self._total(rest, other):
                rest |= other
                others.remove(other)
        if others and (not self._read(whole).shapes or self._total(rest, *others) < self._total(whole)):
            return [rest, *others, *guests]
        # An unfinished symbol beside a finished one is left unread, and does not spoil it.
        apart = next((piece for piece in pieces if piece <= whole and self._is_apart(piece, whole)), None)
        if (
            apart
            and self._is_compact(whole - apart)
            and self._read(whole - apart).cost < FAIR
            and self._read(whole - apart).shapes
        ):
            return [whole - apart, *guests]
        return [whole, *guests]

    def _is_compact(self, group: Group) -> bool:
        """Whether the group may be a finished symbol: a few clumps, and not scattered dashes."""
        return 1 < len(group) <= MOST_CLUMPS and 2 * len(self.clumps.strokes[min(group)]) <= MOST_CLUMPS

    def _is_apart(self, piece: Group, whole: Group) -> bool:
        """Whether the piece is large, and stands clear of the rest and outside it."""
        seed, size = min(whole), self.clumps.sizes[min(piece)]
        is_clear = self.clumps.gap(piece, whole - piece) > GUEST_GAP / 2 * size
        return is_clear and size > GUEST_SIZE * self.clumps.sizes[seed] and not self.clumps.within(seed, piece) & piece

    def _is_guest(self, piece: Group, seed: Group) -> bool:
        size = self.clumps.sizes[min(piece)]
        return size < GUEST_SIZE * self.clumps.sizes[min(seed)] and self.clumps.gap(piece, seed) > GUEST_GAP * size

    def _may_be_symbol(self, piece: Group, seed: Group) -> bool:
        """Whether the piece is more than a mark, a plain line, some dashes or a word."""
        strokes, share = self.clumps.strokes_of(piece), self.clumps.sizes[min(piece)] / self.clumps.sizes[min(seed)]
        if len(strokes) <= 2 and share > LARGEST_LETTER:
            return len(piece) > 1 or self.clumps.is_winding(min(piece))
        is_plain = self.clumps.are_thin[min(piece)] if len(piece) == 1 else self.clumps.is_scattered(piece)
        return len(strokes) > 2 and not is_plain and not (share < GUEST_SIZE and self.canvas.is_writing(strokes))

    def _symbols(self, pieces: Iterable[Group], seed: Group, depth: int) -> list[Group]:
        """The symbols in these pieces of a huddle."""
        found = []
        for piece in pieces:
            if self._may_be_symbol(piece, seed):
                found += [group for group in self._split(piece, depth + 1) if self._read(group).shapes]
        return found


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
