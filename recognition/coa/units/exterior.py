"""What stands around a unit's frame: its echelon, strength, staff and name."""

from math import exp

import numpy as np

from recognition.coa.alignment.target import PRICE
from recognition.coa.alignment.templates import importance
from recognition.coa.catalogue import HALF_SIZES, NONE, Entry, Modifiers
from recognition.coa.reading.captions import UNEXPECTED_NAME
from recognition.coa.reading.marks import UNLIKE, read_echelon, read_strength
from recognition.coa.reading.readings import UNKNOWN_TRUST, Reading, Spot
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.texts import handwritten
from recognition.coa.units.frames import Frame
from recognition.ink.plane import Path, box, extent, length

LETTER_SIZE = 0.45
LARGEST_MARK = 0.55
WIDEST_ROW, ROW_HEIGHTS = 0.95, (0.08, 0.3)
"""Crosses that touch are one piece on a canvas, and larger than any one mark."""
ROW_REACH = 0.32
"""An army's row of crosses overhangs a square."""
FRAME_HEIGHT = 0.56
STAFF_LENGTH = 0.2
FRAME_REWARD = 2.0
"""Other symbols are seldom drawn as exact rectangles or diamonds."""


def staff(affiliation: str) -> Path:
    """The line that marks a headquarters, in the coordinates of the descriptions."""
    top = -HALF_SIZES[affiliation].conjugate() if affiliation in "FN" else -HALF_SIZES[affiliation].real
    return np.array([top, top.real + 0.85j])


def mark_spots(affiliation: str) -> dict[str, Spot]:
    """Where the echelon and the strength stand, in the coordinates of the descriptions."""
    half = HALF_SIZES[affiliation]
    return {"echelon": Spot(-1j * (half.imag + 0.11), 0.14), "strength": Spot(half.real + 0.2 - 0.22j, 0.16)}


def read_exterior(sketch: SymbolSketch, frame: Frame, entry: Entry) -> Reading:
    """What stands around the frame, which is the same for every icon."""
    half = HALF_SIZES[frame.affiliation]
    reading = Reading(entry, frame.cost - FRAME_REWARD, Modifiers(affiliation=frame.affiliation))
    reading.offer("affiliation", frame.affiliations)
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
    low, high = box(path)
    centre, span = (low + high) / 2, high - low
    if span.real < 0.3 * span.imag and abs(centre.real + half.real) < 0.1 < centre.imag:
        return "staff"
    above, is_large = -centre.imag - half.imag, abs(span) > LARGEST_MARK
    is_row = span.real < WIDEST_ROW and ROW_HEIGHTS[0] < span.imag < ROW_HEIGHTS[1]
    if abs(centre.real) < max(0.8 * half.real, ROW_REACH) and -0.06 < above < 0.4 and (is_row or not is_large):
        return "echelon"
    if is_large:
        return "designation"
    return "strength" if 0.15 < centre.real < 3 * half.real and -0.7 < centre.imag < 0.02 else "designation"
