"""Separates the symbols on one canvas. Readings that want the same strokes are settled by their total cost."""

from hashlib import sha256
from itertools import combinations, permutations
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from recognition.coa.clumps import Clumps, Group
from recognition.coa.frames import find_frame
from recognition.coa.recognizer import PATTERNS, CoaRecognizer
from recognition.coa.sketch import Sketch
from recognition.coa.statistical import GOOD_FRAME
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.shapes.strokes import MAX_STROKES, normalise

MAX_CANVAS_STROKES = 1000
MOST_READINGS = 250
"""Groups of strokes that are read for one canvas. Ink that would need more is left unread."""
SYMBOL_PRICE = 6.0
"""What one more symbol costs, so that a letter O stays a letter and does not become an area."""
UNIT_PRICE = -4.0
PLAIN = 7.0
DOUBT = 0.08
"""A poor reading pays for each stroke that it claims, or one vague symbol would swallow several good ones."""
GOOD = 24.0
FAIR, FAIR_STROKE = 12.0, 0.8
"""What one symbol may cost, and how much more for each stroke, before it is suspected of being two."""
FAIR_ENCLOSURE = 14.0
LEGIBLE = 0.65
WELCOME = 3.0
"""The most that a symbol's cost may rise when it takes marks from a neighbour."""
MOST_RIVALS = 12
UNREAD, UNREAD_STROKE = 22.0, 5.0
LEAST_CONFIDENCE = 0.3


class Verdict(NamedTuple):
    cost: float
    shapes: list[Shape]
    is_fair: bool

    @property
    def price(self) -> float:
        """A frame with an icon does not come about by chance, as the simpler symbols do among letters and marks."""
        is_unit = bool(self.shapes) and self.shapes[0].attributes["family"] == "Unit"
        return UNIT_PRICE if is_unit and len(self.shapes[0].components) > 1 else SYMBOL_PRICE


def read_canvas(recognizer: CoaRecognizer, ink: Ink) -> list[list[Shape]]:
    """The symbols, each as its ranked readings, in the order of their first strokes. No stroke is in two symbols."""
    return CanvasReader(recognizer).read(ink)


class CanvasReader:
    """Reads a canvas again and again as it changes, and remembers the groups of strokes that stay. Not thread-safe."""

    def __init__(self, recognizer: CoaRecognizer) -> None:
        self.recognizer = recognizer
        self._weighed: dict[bytes, tuple[float, list[Shape]]] = {}

    def read(self, ink: Ink) -> list[list[Shape]]:
        """What `read_canvas` gives."""
        paths, _ = normalise(ink, MAX_CANVAS_STROKES)
        if not paths:
            return []
        canvas = _Canvas(self, ink, Clumps(paths))
        groups = [group for near in canvas.clumps.neighbourhoods() for group in canvas.separate(near)]
        found = [shapes for group in groups if (shapes := canvas.read(group).shapes)]
        return sorted(found, key=lambda shapes: shapes[0].strokes)

    def recognize(self, ink: Ink) -> list[Shape]:
        """All of the ink as one symbol."""
        return self.weigh(ink)[1]

    def weigh(self, ink: Ink) -> tuple[float, list[Shape]]:
        key = sha256(b"|".join(stroke[:, :2].tobytes() for stroke in ink)).digest()
        self._weighed[key] = self._weighed.pop(key, None) or self.recognizer.weigh(ink)
        if len(self._weighed) > 2 * MOST_READINGS:
            del self._weighed[next(iter(self._weighed))]
        return self._weighed[key]


class _Canvas:
    def __init__(self, recognizer: CanvasReader, ink: Ink, clumps: Clumps) -> None:
        self.recognizer, self.ink, self.clumps = recognizer, ink, clumps
        self.verdicts: dict[Group, Verdict] = {}

    def read(self, group: Group) -> Verdict:
        """The group as one symbol, or with no shapes and the cost of leaving it unread."""
        if group not in self.verdicts:
            strokes = self._strokes(group)
            cost, shapes = UNREAD + UNREAD_STROKE * len(strokes), list[Shape]()
            own_cost = inf
            if len(self.verdicts) < MOST_READINGS and len(strokes) <= MAX_STROKES:
                own_cost, shapes = self.recognizer.weigh([self.ink[stroke] for stroke in strokes])
                cost = min(cost, own_cost + DOUBT * max(own_cost - PLAIN, 0) * len(strokes))
            is_symbol = sum(shape.confidence for shape in shapes) >= LEAST_CONFIDENCE
            is_fair = is_symbol and own_cost < _fair_cost(shapes[0])
            self.verdicts[group] = Verdict(cost, [_renumbered(each, strokes) for each in shapes if is_symbol], is_fair)
        return self.verdicts[group]

    def total(self, *groups: Group) -> float:
        return sum(self.read(group).cost + self.read(group).price for group in groups)

    def separate(self, everything: Group) -> list[Group]:
        if self._is_settled(everything):
            return [everything]
        groups, free = [], everything
        while free:
            group = self.clumps.around(min(free), free)
            groups += self._peel(group)
            free -= group
        groups = self._merge(self._trade(groups))
        return [everything] if self._is_better_whole(*groups) else groups

    def _is_settled(self, group: Group) -> bool:
        """Whether the group reads well, and no symbol may hide among its words and stray strokes."""
        verdict = self.read(group)
        if not verdict.is_fair:
            return False
        best = verdict.shapes[0]
        if verdict.cost < PLAIN and "designation" not in best.attributes:
            return True
        if best.attributes["family"] in PATTERNS:
            # A row of units has a texture too.
            largest = self.clumps.within(min(group), group)
            if self._may_be_symbol(largest) and self._has_frame(self._strokes(largest)):
                return False
        drawn = {stroke for role in best.components if role.name != "designation" for stroke in role.strokes}
        legible = {stroke for role in best.components if role.confidence > LEGIBLE for stroke in role.strokes}
        loose = frozenset(clump for clump in group if drawn.isdisjoint(self.clumps.strokes[clump]))
        for rival in loose:
            own = self.clumps.within(rival, loose)
            strokes = self._strokes(own)
            if self._may_be_symbol(own) and (not legible.issuperset(strokes) or self._has_frame(strokes)):
                return False
        return True

    def _strokes(self, group: Group) -> list[int]:
        return sorted(stroke for clump in group for stroke in self.clumps.strokes[clump])

    def _may_be_symbol(self, group: Group) -> bool:
        return len(group) > 1 or len(self._strokes(group)) > 2

    def _has_frame(self, strokes: list[int]) -> bool:
        frame = find_frame(Sketch([self.ink[stroke] for stroke in strokes], self.recognizer.recognizer.reader))
        return frame is not None and frame.cost < GOOD_FRAME and bool(frame.interior)

    def _is_better_whole(self, *groups: Group) -> bool:
        whole = frozenset[int]().union(*groups)
        return self.read(whole).cost < GOOD and self.total(whole) < self.total(*groups)

    def _trade(self, groups: list[Group]) -> list[Group]:
        """Move marks that stand between two symbols to the one that makes more of them."""
        for taker, giver in permutations(range(len(groups)), 2):
            for row in self.clumps.rows_beside(min(groups[taker]), groups[giver] - {min(groups[giver])}):
                traded = groups[taker] | row, groups[giver] - row
                if self.read(traded[0]).cost < self.read(groups[taker]).cost + WELCOME and self.total(
                    *traded
                ) < self.total(groups[taker], groups[giver]):
                    groups[taker], groups[giver] = traded
        return groups

    def _peel(self, group: Group) -> list[Group]:
        """Take out of a group, such as an area, the symbols that stand in or beside it."""
        if self._is_settled(group):
            return [group]
        rest, inner = group, list[Group]()
        for rival in sorted(group)[1:]:
            if (
                rival in rest
                and len(inner) < MOST_RIVALS
                and self.clumps.sizes[rival] > 0.25 * self.clumps.sizes[sorted(group)[1]]
            ):
                own = self.clumps.around(rival, rest)
                if self._may_be_symbol(own) and self.read(own).cost < GOOD:
                    inner += self._peel(own)
                    rest -= own
        kept = []
        for own in sorted(inner, key=lambda each: -self.read(each).cost):
            if self.total(rest | own) <= self.total(rest, own) and (
                self.read(rest | own).shapes or self.read(own).cost > PLAIN
            ):
                rest |= own
            else:
                kept.append(own)
        return [rest, *kept]

    def _merge(self, groups: list[Group]) -> list[Group]:
        """Join neighbours that read better together, such as the two halves of a screen."""
        while True:
            pairs = (
                (first, second)
                for first, second in combinations(groups, 2)
                if max(self.read(first).cost, self.read(second).cost) > PLAIN and self.clumps.are_near(first, second)
            )
            pair = next((pair for pair in pairs if self._is_better_whole(*pair)), None)
            if pair is None:
                return groups
            groups = [*(group for group in groups if group not in pair), pair[0] | pair[1]]


def _fair_cost(shape: Shape) -> float:
    """Frames and outlines fit closely however many dashes they have, and readily take a neighbour for their marks."""
    is_enclosure = shape.attributes["family"] in ("Unit", "Area")
    return FAIR_ENCLOSURE if is_enclosure else min(FAIR + FAIR_STROKE * len(shape.strokes), GOOD)


def _renumbered(shape: Shape, strokes: list[int]) -> Shape:
    """With the canvas's stroke indices in place of the group's."""
    roles = [replace(role, strokes=[strokes[i] for i in role.strokes]) for role in shape.components]
    return replace(shape, strokes=[strokes[i] for i in shape.strokes], components=roles)
