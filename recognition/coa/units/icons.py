"""Units: each part is fitted to the frame's interior once, and every icon is then composed from the fits."""

from collections.abc import Collection
from functools import cache
from math import exp
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.align import Fitted, Stiffness, align, rough_costs
from recognition.coa.alignment.target import Affine, Target
from recognition.coa.alignment.templates import HOLLOW_PRICE, Line, Template
from recognition.coa.catalogue import FRAMES, Entry, part_templates
from recognition.coa.reading.captions import MISSING_WORD, read_captions
from recognition.coa.reading.readings import UNKNOWN_TRUST, Reading
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.texts import Inscription
from recognition.coa.units.decision import MARK, composition, fit_marks
from recognition.coa.units.exterior import LETTER_SIZE, read_exterior, staff
from recognition.coa.units.frames import Frame, fit_outline
from recognition.compiled import compiled
from recognition.ink.plane import Path, extent, middle
from recognition.shapes.descriptions.vocabulary import Component

PART_STIFFNESS = Stiffness(shift=0.05, stretch=0.3, slant=0.12)
SIZES = {1.0: 0.0, 1.35: 0.5, 0.75: 0.6}
"""The sizes at which a part is tried, and what each costs."""
DRAWN_IN, DRAWN_IN_PRICE = 0.7, 0.3
"""The parts of a small icon stand nearer to the middle."""
PART_PRICE = 0.5
LETTER_GUESS = 0.5
WRONG_STAFF = 3.0
EXTRA_STARTS = (20, 90)
"""How many starts are aligned beside the best of each part: at first, and again if no icon is good."""
GOOD_ICON, HOPELESS_ICON, HOPELESS_FRAME = 12.0, 36.0, 12.0
SHARPNESS = 0.7
WORD_REACH = 0.09
KNOWN_ICON, KNOWN_ICON_A_STROKE = 7.5, 0.7
"""An icon that costs more than this is as likely to be one that the vocabulary lacks."""
MOST_READ = 24
MARGIN = 3.0


PartStart = tuple[str, Template, Affine, float]
"""A type of part, one of its drawings, where it is first laid, and what that costs."""


class Interior(NamedTuple):
    """The frame's own strokes and those inside it, with the best fit of each type of part."""

    strokes: list[int]
    ink: Target
    off_frame: np.ndarray
    small: np.ndarray
    centres: Path
    parts: dict[str, Fitted]


class Icon(NamedTuple):
    """The cost of an icon's parts, and for each stroke the cost of what they leave and whether it is loose."""

    cost: float
    left: np.ndarray
    loose: np.ndarray
    guess: float
    """The whole cost, if the icon's words turn out to read well."""


@cache
def parts_of(entry: Entry) -> list[Component]:
    """The components of a unit that are drawn inside its frame, without its words."""
    return [each for each in entry.description.components if each.type not in ("Frame", "Text")]


def read_units(sketch: SymbolSketch, frame: Frame, entries: Collection[Entry], limit: float) -> list[Reading]:
    """The likeliest of these units. Little time goes on those that would cost more than `limit`."""
    if not entries:
        return []
    outside = read_exterior(sketch, frame, next(iter(entries)))
    if outside.cost > limit:
        return []
    kinds = {part.type for entry in entries for part in parts_of(entry)}
    for extra_starts in EXTRA_STARTS:
        readings = _read_likeliest(sketch, frame, _fit_parts(frame, kinds, extra_starts), outside, entries, limit)
        cost = min((reading.cost for reading in readings), default=np.inf)
        if not GOOD_ICON < cost - outside.cost < HOPELESS_ICON or outside.cost > HOPELESS_FRAME or cost > limit:
            break
    return readings


def _read_likeliest(
    sketch: SymbolSketch, frame: Frame, interior: Interior, outside: Reading, entries: Collection[Entry], limit: float
) -> list[Reading]:
    icons = {entry: _compose(entry, interior) for entry in entries}
    guesses = sorted(((icon.guess, entry) for entry, icon in icons.items()), key=lambda pair: pair[0])
    readings: list[Reading] = []
    for guess, entry in guesses[:MOST_READ]:
        if outside.cost + guess > limit + MARGIN:
            break
        if len(readings) < 3 or outside.cost + guess < min(reading.cost for reading in readings) + MARGIN:
            readings.append(_read(sketch, frame, interior, outside, entry, icons[entry]))
    return readings


@cache
def _starts(kind: str, affiliation: str) -> list[PartStart]:
    starts = []
    for template in part_templates(kind, affiliation):
        centre = template.samples.points.mean()
        for size, price in {1.0: 0.0}.items() if template.anchored else SIZES.items():
            price += HOLLOW_PRICE * template.hollow
            starts.append((kind, template, (centre * (1 - size), size + 0j, 0j), price))
            if size <= 1 and abs(centre) > WORD_REACH and not template.anchored:
                starts.append((kind, template, (centre * (DRAWN_IN - size), size + 0j, 0j), price + DRAWN_IN_PRICE))
    return starts


def _fit_parts(frame: Frame, kinds: set[str], extra_starts: int) -> Interior:
    strokes = [*frame.outline, *frame.interior] or list(frame.local)
    ink = Target([frame.local[stroke] for stroke in strokes])
    outline = fit_outline(ink, frame.affiliation)
    on_frame = (ink.owner < len(frame.outline)) & (outline.unexplained < 0.8)
    off_frame = np.where(ink.owner < len(frame.outline), outline.unexplained, 1.0)
    small = np.array([stroke in frame.interior and extent(frame.local[stroke]) < LETTER_SIZE for stroke in strokes])
    starts = [start for kind in sorted(kinds - {MARK}) for start in _starts(kind, frame.affiliation)]
    inner = ink.take(~on_frame) if not on_frame.all() else ink
    starts = _promising(starts, inner, extra_starts)
    parts: dict[str, Fitted] = {}
    values: dict[str, float] = {}
    for (kind, _, _, price), fit in zip(starts, align([s[1:3] for s in starts], inner, PART_STIFFNESS), strict=True):
        value = fit.cost + price + fit.unexplained @ inner.weights
        if value < values.get(kind, np.inf):
            unexplained = np.ones(len(ink.points))
            unexplained[~on_frame if inner is not ink else slice(None)] = fit.unexplained
            values[kind], parts[kind] = value, fit._replace(cost=fit.cost + price + PART_PRICE, unexplained=unexplained)
    if MARK in kinds:
        parts[MARK] = fit_marks([frame.local[stroke] for stroke in frame.interior], ink)
    return Interior(strokes, ink, off_frame, small, np.array([middle(frame.local[i]) for i in strokes]), parts)


def _promising(starts: list[PartStart], ink: Target, extra: int) -> list[PartStart]:
    """The best start of each type of part, and the best of the others."""
    if not starts:
        return []
    costs = rough_costs([start[1:3] for start in starts], ink, SHARPNESS) + [start[3] for start in starts]
    ranked = [starts[i] for i in np.argsort(costs, kind="stable")]
    firsts = {start[0]: position for position, start in reversed(list(enumerate(ranked)))}
    return [start for position, start in enumerate(ranked) if position < extra or firsts[start[0]] == position]


def _compose(entry: Entry, interior: Interior) -> Icon:
    fits, left, ink = [interior.parts[part.type] for part in parts_of(entry)], interior.off_frame, interior.ink
    for fit in fits:
        left = np.minimum(left, fit.unexplained)
    cost, words = sum(fit.cost for fit in fits), _word_places(entry)
    costs, loose, rest = _leftovers(left, ink.weights, ink.counts, interior.small, interior.centres, words)
    return Icon(cost, costs, loose, cost + rest)


@cache
def _word_places(entry: Entry) -> Path:
    return np.array([word.at for word in entry.words], complex)


@compiled
def _leftovers(
    left: np.ndarray, weights: np.ndarray, counts: np.ndarray, small: np.ndarray, centres: Path, words: Path
) -> tuple[np.ndarray, np.ndarray, float]:
    """What is `left` of each stroke's points costs, which strokes are loose, and the sum if those are the words."""
    costs, loose, first, letters, total = np.zeros(len(counts)), np.zeros(len(counts), np.bool_), 0, 0, 0.0
    for stroke in range(len(counts)):
        share, least = 0.0, 0.45
        for point in range(first, first + counts[stroke]):
            costs[stroke] += left[point] * weights[point]
            share += left[point] / counts[stroke]
        for word in words:
            least = 0.15 if abs(centres[stroke] - word) < WORD_REACH else least
        loose[stroke] = small[stroke] and share > least
        first, letters = first + counts[stroke], letters + loose[stroke]
        total += LETTER_GUESS if len(words) and loose[stroke] else costs[stroke]
    return costs, loose, total + MISSING_WORD * max(len(words) - letters, 0)


def _read(
    sketch: SymbolSketch, frame: Frame, interior: Interior, outside: Reading, entry: Entry, icon: Icon
) -> Reading:
    cost, left, is_loose, _ = icon
    reading = Reading(
        entry, cost + outside.cost, outside.modifiers, outside.options, spots=outside.spots, sign=outside.sign
    )
    reading.body = [Line("frame", frame.upright(frame.ideal))]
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
    reading.cost += left.sum() + WRONG_STAFF * _staff_mismatch(entry, outside.modifiers.headquarters)
    placed = [Line("frame", frame.ideal)]
    for part in parts_of(entry):
        fit = interior.parts[part.type]
        placed += [Line(part.name, fit.place(line.path)) for line in fit.template.lines]
        reading.lines += [line._replace(path=frame.upright(line.path)) for line in fit.template.lines]
        if part.type == MARK:
            reading.notes["composition"] = composition(fit.template)
        along, weights = interior.ink.by_path(1 - fit.unexplained).tolist(), fit.template.samples.weights
        least = min(0.5, 0.8 * max(along))
        players = [stroke for stroke, share in zip(interior.strokes, along, strict=True) if share > least]
        reading.cast(part.name, part.type, players, 1 - fit.absent @ weights / weights.sum())
    reading.constrain(placed)
    surplus = reading.cost - outside.cost - KNOWN_ICON - KNOWN_ICON_A_STROKE * len(frame.interior)
    reading.allowance = max(surplus, 0) * any(role.name == "echelon" for role in outside.roles)
    reading.trust = min(float(np.interp(surplus, (-1.5, 1.5), (1, UNKNOWN_TRUST))), outside.trust)
    reading.modifiers = outside.modifiers._replace(
        headquarters=outside.modifiers.headquarters or bool(entry.setting("STAFF"))
    )
    reading.lines += [Line("staff", frame.upright(staff(frame.affiliation)))] * reading.modifiers.headquarters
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
