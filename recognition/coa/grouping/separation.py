"""Splits the strokes that no frame has claimed into symbols, by their layout and by their total cost."""

from collections.abc import Iterable
from functools import partial

from recognition.coa.grouping.backbones import are_several, find_backbones
from recognition.coa.grouping.clumps import Clumps, Group
from recognition.coa.grouping.judging import FAIR, SYMBOL_PRICE, Finding, Judge
from recognition.ink.plane import length

CLEARLY_ONE = 15.0
"""A fair symbol that costs less is not searched for graphics that cross."""
GUEST_SIZE, GUEST_GAP = 0.35, 0.2
"""A piece this much smaller than the largest, and clear of it by this share of its own size, may stand by itself."""
LARGEST_LETTER = 0.18
MOST_CLUMPS = 10
MOST_DEPTH = 4
FEW_STROKES, STRAY_SHARE = 3, 0.05


def frameless_groups(judge: Judge, clumps: Clumps) -> list[list[int]]:
    """The strokes of each symbol among the clumps, and of some that may turn out to be none."""
    groups, separation = [], _Separation(judge, clumps)
    for huddle in separation.huddles():
        groups += judge.recall(clumps.strokes_of(huddle), [], partial(_huddled, separation, huddle))
    return groups


def _huddled(separation: "_Separation", huddle: Group) -> list[list[int]]:
    judge, strokes = separation.judge, separation.clumps.strokes_of(huddle)
    groups = _untangled(judge, strokes, separation.symbols(huddle))
    return _standing(judge, strokes, [group for group in groups if judge.read(group).shapes])


def _standing(judge: Judge, strokes: list[int], symbols: list[list[int]]) -> list[list[int]]:
    """Those of a huddle's symbols that are no mere parts of some other drawing, such as its wheels and windows.

    A weak one must stand alone, or among good symbols. One of few strokes must outweigh the ink that is unread.
    """
    unread = sum(length(judge.paths[stroke]) for stroke in set(strokes).difference(*symbols))
    is_map = len(symbols) == 1 or not all(judge.read(group).is_weak for group in symbols)

    def stands(group: list[int]) -> bool:
        own = sum(length(judge.paths[stroke]) for stroke in group)
        if judge.read(group).is_weak:
            return is_map and unread < STRAY_SHARE * own
        return len(group) > FEW_STROKES or unread < own

    return list(filter(stands, symbols))


def _separate(judge: Judge, strokes: list[int]) -> list[list[int]]:
    """The symbols among these strokes, as if there were no others."""
    if not strokes:
        return []
    separation = _Separation(judge, Clumps({stroke: judge.paths[stroke] for stroke in strokes}))
    return [group for huddle in separation.huddles() for group in separation.symbols(huddle)]


def _untangled(judge: Judge, strokes: list[int], groups: list[list[int]]) -> list[list[int]]:
    """The `groups` of a huddle's strokes, or cheaper ones that come of lifting out one backbone after another."""
    are_fair, finding = judge.are_fair(groups, strokes), judge.read(groups[0])
    family = next((shape.attributes["family"] for shape in finding.shapes), "")
    if are_fair and len(groups) == 1 and (finding.cost < CLEARLY_ONE or family == "Unit"):
        return groups
    backbones = find_backbones({stroke: judge.paths[stroke] for stroke in strokes}, judge.notes)
    hopeful = [backbone for backbone in backbones if not backbone.is_bare]
    is_crowded = (family in ("Line", "Area") and len(hopeful) > 1) or are_several(hopeful, not are_fair)
    if (are_fair or len(groups) == 1) and (not is_crowded or judge.is_text(strokes)):
        return groups
    lifted: list[list[int]] = []
    rest = strokes
    for number, backbone in enumerate(hopeful):
        own = sorted([*backbone.strokes, *backbone.marks])
        found = _separate(judge, own)
        if any(judge.read(group).shapes for group in found[:1]):
            lifted, rest = lifted + found, sorted(set(rest).difference(*found))
        if lifted and not any(other.is_named for other in hopeful[number + 1 :]):
            option = lifted + _separate(judge, rest)
            groups = min(groups, option, key=lambda each: judge.total(each, strokes))
            if judge.are_fair(option, strokes):
                break
    return groups


class _Separation:
    """Splits clumps into symbols. Each reading takes milliseconds, so layout decides where it can."""

    def __init__(self, judge: Judge, clumps: Clumps) -> None:
        self.judge, self.clumps = judge, clumps

    def huddles(self) -> list[Group]:
        """The sets of clumps that hang together, without those that are only scattered marks."""
        huddles = self.clumps.huddles(frozenset(range(len(self.clumps.sizes))))
        return [huddle for huddle in huddles if not self.clumps.is_scattered(huddle)]

    def symbols(self, huddle: Group) -> list[list[int]]:
        """The strokes of each symbol in a huddle."""
        return [*map(self.clumps.strokes_of, self._split(huddle, 0))]

    def _read(self, group: Group) -> Finding:
        return self.judge.read(self.clumps.strokes_of(group))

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
        return len(strokes) > 2 and not is_plain and not (share < GUEST_SIZE and self.judge.is_writing(strokes))

    def _symbols(self, pieces: Iterable[Group], seed: Group, depth: int) -> list[Group]:
        """The symbols in these pieces of a huddle."""
        found = []
        for piece in pieces:
            if self._may_be_symbol(piece, seed):
                found += [group for group in self._split(piece, depth + 1) if self._read(group).shapes]
        return found
