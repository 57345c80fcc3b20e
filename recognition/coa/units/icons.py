"""Units: every icon is composed from the fits of its parts."""

from collections.abc import Collection
from functools import cache, cached_property, lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.coa.catalogue import FRAMES, Entry, entries
from recognition.coa.reading.captions import MISSING_WORD, read_captions
from recognition.coa.reading.readings import UNKNOWN_TRUST, Reading
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.texts import Inscription
from recognition.coa.units.decision import MARK, composition
from recognition.coa.units.exterior import read_exterior, staff
from recognition.coa.units.frames import Frame
from recognition.coa.units.parts import WORD_REACH, Interior, Part
from recognition.compiled import compiled
from recognition.ink.plane import Path, middle, norm
from recognition.shapes.descriptions.vocabulary import Component

LETTER_GUESS = 0.5
WRONG_STAFF = 3.0
EXTRA_STARTS = (20, 90)
"""How many starts are aligned beside the best of each part: at first, and again if no icon is good."""
GOOD_ICON, HOPELESS_ICON, HOPELESS_FRAME = 12.0, 36.0, 12.0
KNOWN_ICON, KNOWN_ICON_A_STROKE = 7.5, 0.7
"""An icon that costs more than this is as likely to be one that the vocabulary lacks."""
MOST_READ = 24
MARGIN = 2.0
MENUS = 64


class Icon(NamedTuple):
    """The cost of an icon's parts, and for each stroke the cost of what they leave and whether it is loose."""

    cost: float
    left: np.ndarray
    loose: np.ndarray


class Menu(NamedTuple):
    """Some entries, how many `parts` of each of the `kinds` they have, and where their `words` are, padded with NaN."""

    entries: tuple[Entry, ...]
    kinds: tuple[str, ...]
    parts: np.ndarray
    words: np.ndarray


@cache
def parts_of(entry: Entry) -> list[Component]:
    """The components of a unit that are drawn inside its frame, without its words."""
    return [each for each in entry.description.components if each.type not in ("Frame", "Text")]


class UnitReader:
    """Reads one framed sketch as units. What it fits for a few entries is kept for a search of them all."""

    def __init__(self, sketch: SymbolSketch, frame: Frame) -> None:
        self.sketch, self.frame = sketch, frame
        self.outside = read_exterior(sketch, frame, entries("Unit")[0])

    @cached_property
    def interior(self) -> Interior:
        """The ink in the frame."""
        return Interior(self.frame)

    def read(self, wanted: Collection[Entry], limit: float) -> list[Reading]:
        """The likeliest of these units. Little time goes on those that would cost more than `limit`."""
        outside = self.outside.cost
        if not wanted or outside > limit:
            return []
        menu = _menu(tuple(wanted))
        for extra_starts in EXTRA_STARTS:
            readings = self._read_likeliest(menu, self.interior.parts(menu.kinds, extra_starts), limit)
            cost = min((reading.cost for reading in readings), default=np.inf)
            if not GOOD_ICON < cost - outside < HOPELESS_ICON or outside > HOPELESS_FRAME or cost > limit:
                break
        return readings

    def _read_likeliest(self, menu: Menu, parts: dict[str, Part], limit: float) -> list[Reading]:
        interior, fits = self.interior, [parts[kind].fit for kind in menu.kinds]
        costs, left, loose, guesses = _compose(
            menu.parts,
            menu.words,
            np.array([fit.cost for fit in fits]),
            np.array([*(fit.unexplained for fit in fits), interior.off_frame]),
            interior.ink.weights,
            interior.ink.counts,
            interior.small,
            interior.centres,
        )
        readings: list[Reading] = []
        best = np.inf
        for row in guesses.argsort(kind="stable")[:MOST_READ].tolist():
            if self.outside.cost + guesses[row] >= (limit if len(readings) < 3 else min(best, limit)) + MARGIN:
                break
            icon = Icon(costs.item(row), left[row], loose[row])
            readings.append(_read(self.sketch, interior, parts, self.outside, menu.entries[row], icon))
            best = min(best, readings[-1].cost)
        return readings


@lru_cache(MENUS)
def _menu(wanted: tuple[Entry, ...]) -> Menu:
    kinds = tuple(sorted({part.type for entry in wanted for part in parts_of(entry)}))
    parts = np.zeros((len(wanted), len(kinds)), np.intp)
    words = np.full((len(wanted), max(len(entry.words) for entry in wanted)), np.nan, complex)
    for row, entry in enumerate(wanted):
        for part in parts_of(entry):
            parts[row, kinds.index(part.type)] += 1
        words[row, : len(entry.words)] = [word.at for word in entry.words]
    return Menu(wanted, kinds, parts, words)


@compiled
def _compose(
    parts: np.ndarray,
    words: np.ndarray,
    part_costs: np.ndarray,
    unexplained: np.ndarray,
    weights: np.ndarray,
    counts: np.ndarray,
    small: np.ndarray,
    centres: Path,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The fields of an `Icon` for each row of a menu, and its whole cost if its words turn out to read well.

    `unexplained` has a row for each kind of part, and a last one for the frame.
    """
    costs, guesses, left = np.zeros(len(parts)), np.empty(len(parts)), np.empty(len(weights))
    lefts, loose = np.zeros((len(parts), len(counts))), np.zeros((len(parts), len(counts)), np.bool_)
    for row in range(len(parts)):
        for point in range(len(left)):
            left[point] = unexplained[-1, point]
        for kind in range(len(part_costs)):
            costs[row] += parts[row, kind] * part_costs[kind] if parts[row, kind] else 0.0
            for point in range(len(left) if parts[row, kind] else 0):
                left[point] = min(left[point], unexplained[kind, point])
        guesses[row] = costs[row] + _leftovers(
            left, weights, counts, small, centres, words[row], lefts[row], loose[row]
        )
    return costs, lefts, loose, guesses


@compiled
def _leftovers(
    left: np.ndarray,
    weights: np.ndarray,
    counts: np.ndarray,
    small: np.ndarray,
    centres: Path,
    words: Path,
    costs: np.ndarray,
    loose: np.ndarray,
) -> float:
    """Fills in what is `left` of each stroke `costs` and if it is `loose`. Gives the sum if those are the words."""
    first, letters, total, wanted = 0, 0, 0.0, 0
    for word in words:
        wanted += word == word
    for stroke in range(len(counts)):
        share, least = 0.0, 0.45
        for point in range(first, first + counts[stroke]):
            costs[stroke] += left[point] * weights[point]
            share += left[point] / counts[stroke]
        for word in words:
            least = 0.15 if norm(centres[stroke] - word) < WORD_REACH else least
        loose[stroke] = small[stroke] and share > least
        first, letters = first + counts[stroke], letters + loose[stroke]
        total += LETTER_GUESS if wanted and loose[stroke] else costs[stroke]
    return total + MISSING_WORD * max(wanted - letters, 0)


def _read(
    sketch: SymbolSketch, interior: Interior, parts: dict[str, Part], outside: Reading, entry: Entry, icon: Icon
) -> Reading:
    (cost, left, is_loose), frame = icon, interior.frame
    reading = Reading(
        entry, cost + outside.cost, outside.modifiers, outside.options, spots=outside.spots, sign=outside.sign
    )
    reading.body = [interior.outline]
    reading.cast("frame", FRAMES[frame.affiliation], frame.outline, exp(-frame.cost / 15))
    if entry.words:
        small = [stroke for stroke, is_small in zip(interior.strokes, interior.small, strict=True) if is_small]
        loose = sketch.with_enclosed([interior.strokes[i] for i in np.flatnonzero(is_loose)], small)
        read_captions(reading, sketch, {stroke: left[interior.strokes.index(stroke)] for stroke in loose})
        left = left[[stroke not in loose for stroke in interior.strokes]]
        reading.cost += _misplacement(reading, frame)
        height = abs(frame.upright(np.array([0.14j]))[0] - frame.centre)
        written = {text.value: text for text in reading.texts}
        ideal = (Inscription(word.value, frame.upright(np.array([word.at]))[0], height) for word in entry.words)
        reading.texts = [written.get(text.value, text) for text in ideal]
    reading.cost += sum(left.tolist()) + WRONG_STAFF * _staff_mismatch(entry, outside.modifiers.headquarters)
    placed = [Line("frame", frame.ideal)]
    for component in parts_of(entry):
        part = parts[component.type]
        if entry.description.constraints:
            placed += [Line(component.name, part.fit.place(line.path)) for line in part.fit.template.lines]
        reading.lines += part.lines
        if component.type == MARK:
            reading.notes["composition"] = composition(part.fit.template)
        reading.cast(component.name, component.type, *part.players)
    reading.constrain(placed)
    surplus = reading.cost - outside.cost - KNOWN_ICON - KNOWN_ICON_A_STROKE * len(frame.interior)
    reading.allowance = max(surplus, 0) * any(role.name == "echelon" for role in outside.roles)
    reading.trust = min(1 - (1 - UNKNOWN_TRUST) * min(max(surplus / 3 + 0.5, 0), 1), outside.trust)
    reading.modifiers = outside.modifiers._replace(
        headquarters=outside.modifiers.headquarters or bool(entry.setting("STAFF"))
    )
    if reading.modifiers.headquarters:
        reading.lines.append(Line("staff", frame.upright(staff(frame.affiliation))))
    reading.texts += outside.texts
    reading.roles += outside.roles
    return reading


def _misplacement(reading: Reading, frame: Frame) -> float:
    """The cost of words that stand too high or too low in the frame."""
    levels = {role.name: middle(np.concatenate([frame.local[i] for i in role.strokes])).imag for role in reading.roles}
    offsets = [abs(levels[word.component] - word.at.imag) for word in reading.entry.words if word.component in levels]
    return sum(min(35 * max(offset - WORD_REACH, 0), MISSING_WORD) for offset in offsets)


def _staff_mismatch(entry: Entry, has_staff: bool) -> bool:
    """Command posts ask for a staff, and an empty frame with one is a command post."""
    return not has_staff if entry.setting("STAFF") else has_staff and len(entry.description.components) == 1
