"""Units: each part is fitted to the frame's interior once, and every icon is then composed from the fits."""

from collections.abc import Collection
from functools import cache
from math import exp
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.align import PRICE, Affine, Fitted, Stiffness, Target, align, rough_costs
from recognition.coa.alignment.templates import HOLLOW_PRICE, Line, Template, importance
from recognition.coa.catalogue import NONE, Entry, Modifiers, part_templates
from recognition.coa.reading.captions import MISSING_WORD, UNEXPECTED_NAME, read_captions
from recognition.coa.reading.marks import UNLIKE, read_echelon, read_strength
from recognition.coa.reading.readings import UNKNOWN_TRUST, Reading, Spot
from recognition.coa.reading.sketch import Sketch
from recognition.coa.reading.texts import Text, handwritten
from recognition.coa.units.decision import MARK, composition, fit_marks
from recognition.coa.units.frames import FRAMES, HALF_SIZES, Frame, fit_outline
from recognition.ink.plane import Path, box, extent, length, middle
from recognition.shapes.descriptions.vocabulary import Component

PART_STIFFNESS = Stiffness(shift=0.05, stretch=0.3, slant=0.12)
SIZES = {1.0: 0.0, 1.35: 0.5, 0.75: 0.6}
"""The sizes at which a part is tried, and what each costs."""
DRAWN_IN, DRAWN_IN_PRICE = 0.7, 0.3
"""The parts of a small icon stand nearer to the middle."""
PART_PRICE = 0.5
LETTER_SIZE = 0.45
LARGEST_MARK = 0.55
WIDEST_ROW, ROW_HEIGHTS = 0.95, (0.08, 0.3)
"""Crosses that touch are one piece on a canvas, and larger than any one mark."""
LETTER_GUESS = 0.5
FRAME_HEIGHT = 0.56
STAFF_LENGTH = 0.2
WRONG_STAFF = 3.0
FRAME_REWARD = 2.0
"""Other symbols are seldom drawn as exact rectangles or diamonds."""
EXTRA_STARTS = (20, 90)
"""How many starts are aligned beside the best of each part: at first, and again if no icon is good."""
GOOD_ICON, HOPELESS_ICON, HOPELESS_FRAME = 12.0, 36.0, 12.0
SHARPNESS = 0.7
WORD_REACH = 0.09
KNOWN_ICON, KNOWN_ICON_A_STROKE = 7.5, 0.7
"""An icon that costs more than this is as likely to be one that the vocabulary lacks."""
MOST_READ = 24
MARGIN = 3.0


Start = tuple[str, Template, Affine, float]
"""A type of part, one of its drawings, where it is first laid, and what that costs."""


class Interior(NamedTuple):
    """The frame's own strokes and those inside it, with the best fit of each type of part."""

    strokes: list[int]
    ink: Target
    off_frame: np.ndarray
    small: np.ndarray
    centres: Path
    parts: dict[str, Fitted]


@cache
def parts_of(entry: Entry) -> list[Component]:
    return [each for each in entry.description.components if each.type not in ("Frame", "Text")]


def read_units(sketch: Sketch, frame: Frame, entries: Collection[Entry]) -> list[Reading]:
    """The likeliest of these units."""
    if not entries:
        return []
    kinds = {part.type for entry in entries for part in parts_of(entry)}
    outside = _read_exterior(sketch, frame, next(iter(entries)))
    for extra_starts in EXTRA_STARTS:
        readings = _read_likeliest(sketch, frame, _fit_parts(frame, kinds, extra_starts), outside, entries)
        icon = min(reading.cost for reading in readings) - outside.cost
        if not GOOD_ICON < icon < HOPELESS_ICON or outside.cost > HOPELESS_FRAME:
            break
    return readings


def _read_likeliest(
    sketch: Sketch, frame: Frame, interior: Interior, outside: Reading, entries: Collection[Entry]
) -> list[Reading]:
    guesses = sorted(((_guess(entry, interior), entry) for entry in entries), key=lambda pair: pair[0])
    readings: list[Reading] = []
    for guess, entry in guesses[:MOST_READ]:
        if len(readings) < 3 or outside.cost + guess < min(reading.cost for reading in readings) + MARGIN:
            readings.append(_read(sketch, frame, interior, outside, entry))
    return readings


@cache
def _starts(kind: str, hostile: bool) -> list[Start]:
    starts = []
    for template in part_templates(kind, hostile):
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
    starts = [start for kind in sorted(kinds - {MARK}) for start in _starts(kind, frame.affiliation == "H")]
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


def _promising(starts: list[Start], ink: Target, extra: int) -> list[Start]:
    """The best start of each type of part, and the best of the others."""
    if not starts:
        return []
    costs = rough_costs([start[1:3] for start in starts], ink, SHARPNESS) + [start[3] for start in starts]
    ranked = [starts[i] for i in np.argsort(costs, kind="stable")]
    firsts = {start[0]: position for position, start in reversed(list(enumerate(ranked)))}
    return [start for position, start in enumerate(ranked) if position < extra or firsts[start[0]] == position]


def _compose(entry: Entry, interior: Interior) -> tuple[float, np.ndarray, np.ndarray]:
    """The cost of the icon's parts, the cost of what they leave of each stroke, and which strokes are loose."""
    fits = [interior.parts[part.type] for part in parts_of(entry)]
    left = np.min([interior.off_frame, *(fit.unexplained for fit in fits)], axis=0)
    costs = np.bincount(interior.ink.owner, left * interior.ink.weights)
    near_word = np.any([np.abs(interior.centres - word.at) < WORD_REACH for word in entry.words], axis=0)
    loose = interior.small & (interior.ink.by_path(left) > np.where(near_word, 0.15, 0.45))
    return sum(fit.cost for fit in fits), costs, loose


def _guess(entry: Entry, interior: Interior) -> float:
    """The icon's cost if its words turn out to read well."""
    cost, left, loose = _compose(entry, interior)
    if not entry.words:
        return cost + left.sum()
    return cost + np.where(loose, LETTER_GUESS, left).sum() + MISSING_WORD * max(len(entry.words) - loose.sum(), 0)


def _read(sketch: Sketch, frame: Frame, interior: Interior, outside: Reading, entry: Entry) -> Reading:
    cost, left, is_loose = _compose(entry, interior)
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
        ideal = (Text(word.value, frame.upright(np.array([word.at]))[0], height) for word in entry.words)
        reading.texts = [written.get(text.value, text) for text in ideal]
    reading.cost += left.sum() + WRONG_STAFF * _staff_mismatch(entry, outside.modifiers.headquarters)
    placed = [Line("frame", frame.ideal)]
    for part in parts_of(entry):
        fit = interior.parts[part.type]
        placed += [Line(part.name, fit.place(line.path)) for line in fit.template.lines]
        reading.lines += [line._replace(path=frame.upright(line.path)) for line in fit.template.lines]
        if part.type == MARK:
            reading.notes["composition"] = composition(fit.template)
        along = interior.ink.by_path(1 - fit.unexplained)
        players = [interior.strokes[i] for i in np.flatnonzero(along > min(0.5, 0.8 * along.max()))]
        reading.cast(part.name, part.type, players, 1 - np.average(fit.absent, weights=fit.template.samples.weights))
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


def staff(affiliation: str) -> Path:
    top = -HALF_SIZES["F"].conjugate() if affiliation == "F" else -HALF_SIZES["H"].real
    return np.array([top, top.real + 0.85j])


def mark_spots(affiliation: str) -> dict[str, Spot]:
    """Where the echelon and the strength stand, in the coordinates of the descriptions."""
    half = HALF_SIZES[affiliation]
    return {"echelon": Spot(-1j * (half.imag + 0.11), 0.14), "strength": Spot(half.real + 0.2 - 0.22j, 0.16)}


def _read_exterior(sketch: Sketch, frame: Frame, entry: Entry) -> Reading:
    """What stands around the frame, which is the same for every icon."""
    half = HALF_SIZES[frame.affiliation]
    reading = Reading(entry, frame.cost - FRAME_REWARD, Modifiers(affiliation=frame.affiliation))
    reading.offer_status(frame.dashed)
    zones: dict[str, list[int]] = {"staff": [], "echelon": [], "strength": [], "designation": []}
    for stroke in frame.exterior:
        zones[zone(frame.local[stroke], half)].append(stroke)
    for stroke in _rest_of_row(frame, zones["echelon"], [*zones["strength"], *zones["designation"]]):
        zones[zone(frame.local[stroke], half)].remove(stroke)
        zones["echelon"].append(stroke)
    zones["staff"] += [stroke for stroke in frame.outline if _hangs_below(frame.local[stroke], half)]
    for name, spot in mark_spots(frame.affiliation).items():
        low, high = frame.upright(spot.centre + np.array([0, 1j * spot.height]))
        reading.spots[name] = Spot(low, abs(high - low))
        if paths := [frame.local[stroke] for stroke in zones[name]]:
            costs = read_echelon(paths, FRAME_HEIGHT) if name == "echelon" else read_strength(paths)
            reading.offer(name, costs | {NONE: sketch.stray_cost(zones[name]) + 1})
            if name == "echelon" and min(costs.values()) >= UNLIKE:
                # A mark too many, or a strange one, may be an echelon or a task force that the vocabulary lacks.
                reading.trust = UNKNOWN_TRUST
            reading.cast(name, name.title(), zones[name], exp(-0.1 * min(costs.values())))
    if zones["strength"]:
        sign = handwritten("", sketch.lettering.line(zones["strength"]), sketch)
        reading.sign = sign._replace(height=reading.spots["strength"].height)
    if zones["staff"]:
        reading.cast("staff", "Line", zones["staff"], 1.0)
    names = []
    large = [stroke for stroke in zones["designation"] if extent(frame.local[stroke]) > LETTER_SIZE]
    reading.cost += sum(PRICE * importance(length(frame.local[stroke])) for stroke in large)
    for line in sketch.lettering.lines(set(zones["designation"]) - set(large)):
        cost, text = min(line.read(), (sketch.stray_cost(line.strokes), ""))
        reading.cost += cost + UNEXPECTED_NAME
        if text:
            names.append(text)
            reading.texts.append(handwritten(text, line, sketch))
            reading.cast("designation", "Text", line.strokes, 1.0)
    reading.modifiers = reading.modifiers._replace(headquarters=bool(zones["staff"]), designation=" ".join(names))
    return reading


def _rest_of_row(frame: Frame, marks: list[int], others: list[int]) -> list[int]:
    """The strokes that stand level with the echelon's marks and next to them, in a row as wide as the frame."""
    if not marks:
        return []
    low, high = box(np.concatenate([frame.local[stroke] for stroke in marks]))
    height, found = (high - low).imag, []
    for stroke in others:
        own_low, own_high = box(frame.local[stroke])
        is_level = max(abs((own_low - low).imag), abs((own_high - high).imag)) < 0.3 * height
        is_next = max((own_low - high).real, (low - own_high).real) < 0.7 * height
        if is_level and is_next and (own_high - own_low).real > 0.5 * height:  # A bracket is narrow.
            found.append(stroke)
    return found


def _hangs_below(path: Path, half: complex) -> bool:
    lowest = path[path.imag.argmax()]
    return bool(lowest.imag > half.imag + STAFF_LENGTH and abs(lowest.real + half.real) < 0.15)


def zone(path: Path, half: complex) -> str:
    """What a stroke outside a frame is taken for, by where it stands."""
    centre = middle(path)
    if np.ptp(path.real) < 0.3 * np.ptp(path.imag) and abs(centre.real + half.real) < 0.1 < centre.imag:
        return "staff"
    above, is_large = -centre.imag - half.imag, extent(path) > LARGEST_MARK
    is_row = np.ptp(path.real) < WIDEST_ROW and ROW_HEIGHTS[0] < np.ptp(path.imag) < ROW_HEIGHTS[1]
    if abs(centre.real) < 0.8 * half.real and -0.06 < above < 0.4 and (is_row or not is_large):
        return "echelon"
    if is_large:
        return "designation"
    return "strength" if 0.15 < centre.real < 3 * half.real and -0.7 < centre.imag < 0.02 else "designation"
