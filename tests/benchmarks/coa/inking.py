"""Simulated sketches: the geometry of `source`, inked with real lines, circles and letters in shuffled order.

Nothing here comes from our descriptions or from the generator that the first stage is fitted on. Layout, distortion,
pen lifts, dashes and the scribbles that fill shapes are generated.
"""

from collections import defaultdict
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from recognition.coa.catalogue import NONE, entries, symbols
from recognition.ink.files import read_samples
from recognition.ink.plane import (
    box,
    distances,
    evenly,
    extent,
    inside,
    length,
    middle,
    spaced,
    to_path,
    to_points,
    turns,
)
from recognition.shapes.ink.strokes import hull
from tests.benchmarks.coa import source, varying
from tests.shared import SHARED

NAMES = ("RED", "BLUE", "GOLD", "IRON", "FOX", "12", "7", "HAWK", "ZULU", "TIGER")
STRAIGHT = ("left", "right", "diagonal_downLeft", "diagonal_upRight")
RULED = {"I": [[0, 1j]], "X": [[0, 0.8 + 1j], [0.8, 1j]], "/": [[0.35, 1j]], "-": [[0.5j, 0.6 + 0.5j]]}
RULED |= {
    "+": [[0.5j, 0.8 + 0.5j], [0.4 + 0.1j, 0.4 + 0.9j]],
    "(": [0.3 - 0.3 * np.sin(np.linspace(0, np.pi, 9)) + 1j * np.linspace(-0.1, 1.1, 9)],
}
RULED |= {")": [-RULED["("][0].conj() + 0.3], "±": [[0.35j, 0.7 + 0.35j], [0.35, 0.35 + 0.7j], [0.95j, 0.7 + 0.95j]]}
ECHELON_MARKS = set("IX•● ")
AREA_SCALE, CLEARING = 6.0, 150
NOT_IN_SOURCE = {"000_maneuverGeneralBoundaryLine", "000_decisionGraphic"}


@cache
def real_ink(tuning):
    """Lines, circles and each writer's letters. Tuning and measuring use different writers."""

    def half(*names):
        samples = list(read_samples([SHARED / f"ink/{name}.jsonl.gz" for name in names]))
        writers = set(sorted({sample.writer for sample in samples})[0 if tuning else 1 :: 2])
        return [(s.label, s.writer, [to_path(stroke) for stroke in s.strokes]) for s in samples if s.writer in writers]

    lines = [evenly(strokes[0], 40) for label, _, strokes in half("symbols/sign") if label in STRAIGHT]
    lines = [(line - line[0]) / (line[-1] - line[0]) - np.linspace(0, 1, 40) for line in lines]
    lines = [line for line in lines if np.abs(line).max() < 0.2]  # A few strokes of these classes are no lines.
    circles = [
        evenly(s[0], 48) for label, _, s in half("symbols/flowchart-shapes") if label == "circle" and len(s) == 1
    ]
    letters = defaultdict(lambda: defaultdict(list))
    for label, writer, strokes in half("characters/digilets-capitals", "characters/digilets-digits"):
        letters[writer][label].append(strokes)
    return lines, [_squared(circle, circle) for circle in circles], [dict(each) for each in letters.values()]


def _squared(path, frame):
    """The path in coordinates where the box of `frame` runs from -1 to 1."""
    low, high = box(frame)
    local = path - (low + high) / 2
    return 2 * local.real / (high - low).real + 2j * local.imag / (high - low).imag


class Hand:
    """One simulated writer."""

    def __init__(self, rng, tuning):
        self.rng = rng
        self.lines, self.circles, writers = real_ink(tuning)
        self.letters = self.pick(writers)
        self.lifts = rng.uniform(0.1, 0.9)

    def pick(self, items):
        return items[self.rng.integers(len(items))]

    def noise(self, size):
        return complex(*self.rng.normal(0, size, 2))

    def run(self, path, size):
        """A smooth run with the wobble and hooks of a real line."""
        path = evenly(path, 40 * (1 + int(length(path) > 1.5 * extent(path))))
        wobble = np.interp(np.linspace(0, 39, len(path)), np.arange(40), self.pick(self.lines))
        along = np.gradient(path) / (np.abs(np.gradient(path)) + 1e-12)
        return path + wobble * along * min(extent(path), 0.6 * size)

    def ring(self, path):
        """A real circle, with its gap or overshoot, stretched onto a round outline."""
        low, high = box(path)
        ideal, real = _squared(evenly(path, 64), path), self.pick(self.circles)
        real = real * np.interp(np.angle(real), np.angle(ideal), np.abs(ideal), period=2 * np.pi)
        return (low + high + real.real * (high - low).real + 1j * real.imag * (high - low).imag) / 2

    def outline(self, path, size):
        path = path[np.append(True, np.abs(np.diff(path)) > 1e-6 * size)]
        if len(path) < 2:
            return []
        bends = turns(path)
        cuts = [0, *(np.flatnonzero(np.abs(bends) > 0.9) + 1), len(path) - 1]
        is_round = len(cuts) == 2 and len(path) > 11 and abs(path[0] - path[-1]) < 0.02 * extent(path)
        if is_round and abs(bends.sum()) > 0.9 * np.abs(bends).sum():
            return [self.ring(path)]
        strokes = []
        slip = min(0.008 * size, 0.04 * length(path) / len(cuts))
        for first, last in pairwise(cuts):
            run = self.run(path[first : last + 1], size)
            lifted = not strokes or (self.rng.random() < self.lifts and length(run) > 0.12 * size)
            start = self.noise(1.5 * slip) if lifted else strokes[-1][-1] - run[0]
            run = run + np.linspace(start, self.noise(slip), len(run))
            strokes += [run if lifted else np.append(strokes.pop(), run)]
        return strokes

    def dashes(self, path, size, pitch, shortening=0):
        count = max(round(length(path) / (pitch * size)), 1)
        if count < 2:
            return self.outline(path, size)
        fine = evenly(path, 20 * count + 1)
        spans = [
            (20 * i + self.rng.integers(2, 6), 20 * i + self.rng.integers(16, 20) - shortening) for i in range(count)
        ]
        return [self.run(fine[first:last], size) + self.noise(0.003 * size) for first, last in spans]

    def fill(self, path, size):
        """An outline and a zigzag, a zigzag alone, or for a small dot a blob or a tap."""
        if len(path) > 11 and extent(path) < 0.1 * size and self.rng.random() < 0.4:
            return [middle(path) + (self.pick(self.circles) * self.rng.uniform(0.02, 0.3) * extent(path))]
        rim = evenly(np.append(path, path[0]), 120)
        has_waist = np.abs(rim - middle(rim)).min() < 0.05 * extent(rim)
        lobes = [rim[rim.real < middle(rim).real], rim[rim.real > middle(rim).real]] if has_waist else [rim]
        edge = self.outline(np.append(path, path[0]), size) if self.rng.random() < 0.8 else []
        return [*edge, *map(self.zigzag, lobes)]

    def zigzag(self, rim):
        axis = np.exp(1j * self.rng.uniform(0, np.pi))
        rim = rim / axis
        levels = np.linspace(rim.imag.min(), rim.imag.max(), self.rng.integers(9, 15))[1:-1]
        rows = [rim[np.abs(rim.imag - level) <= (levels[1] - levels[0]) / 2] for level in levels]
        zigzag = [
            row[(row.real * (-1) ** i).argmax()] + self.noise(0.03 * extent(rim))
            for i, row in enumerate(rows)
            if len(row)
        ]
        return evenly(np.array(zigzag) * axis, 120)

    def write(self, text, height, is_echelon):
        """The strokes of a line of text, centred on the origin."""
        strokes, x = [], 0.0
        for character in text:
            if character == " ":
                x += 0.55
                continue
            if character in "•●":
                glyph = self.fill(0.5j + 0.22 * np.exp(1j * np.linspace(0, 2 * np.pi, 25)), 10)
            elif character in self.letters and not is_echelon:
                glyph = self.pick(self.letters[character])
                low, high = box(np.concatenate(glyph))
                glyph = [(stroke - low) / (high - low).imag for stroke in glyph]
            else:
                glyph = [self.run(np.array(path, dtype=complex), 10) for path in RULED[character]]
            low, high = box(np.concatenate(glyph))
            scale, drop = self.rng.normal(1, 0.06), self.rng.normal(0, 0.05)
            strokes += [(stroke - low.real) * scale + x + 1j * drop for stroke in glyph]
            x += (high - low).real * scale + self.rng.uniform(0.12, 0.35) + 0.15 * is_echelon
        centre = middle(np.concatenate(strokes))
        return [(stroke - centre) * height for stroke in strokes]


def _paths(drawing, joins):
    """The source's polylines. Segments that continue each other are joined, and out-and-back spurs cut off."""
    found = []
    for each in drawing["paths"]:
        path = np.array([complex(*point) for point in each["points"]])
        path = path[np.append(True, np.abs(np.diff(path)) > 1e-3)] if len(path) else path
        spurs = np.flatnonzero(np.abs(path[2:] - path[:-2]) < 0.5) + 1
        found += [(path[spur - 1 : spur + 1], False, False) for spur in spurs]
        path = np.delete(path, [*spurs, *(spurs + 1)])
        if len(path) > 1:
            filled = each["filled"] and np.abs(turns(path)).sum() > 1.5
            alike = joins and found and not filled and found[-1][1:] == (False, each["dashed"])
            if (
                alike
                and abs(found[-1][0][-1] - path[0]) < 1e-3
                and abs(turns(np.append(found[-1][0][-2:], path[1]))) < 1
            ):
                path = np.append(found.pop()[0], path[1:])
            found.append((path, filled, each["dashed"]))
    return found


def _retraces(path, other):
    """The source draws the strand of some fences twice."""
    return extent(path) > 100 and distances(evenly(path, 9), other).max() < 3


def _write_texts(hand, drawing, entry, paths, turn):
    """Upright words at the source's places, moved clear of lines. The letter of a task stays on its line."""
    words, taken = [], np.concatenate([spaced(path, 3) for path, _, _ in paths])
    for each in sorted(drawing["texts"], key=lambda each: not set(each["text"]) <= ECHELON_MARKS):
        text = " ".join(each["text"].split())
        if not text:
            continue
        is_echelon = entry.is_a("Echeloned") and set(text) <= ECHELON_MARKS
        strokes = hand.write(
            text.replace(" ", "") if is_echelon else text, each["size"] * hand.rng.uniform(0.9, 1.25), is_echelon
        )
        half = box(np.concatenate(strokes))[1]
        side = {"left": 1, "right": -1, "center": 0}[each["align"]] * np.exp(1j * np.radians(each["angle"]))
        centre = (complex(each["x"], each["y"]) + side * half.real) * turn + hand.noise(0.1 * each["size"])
        if not is_echelon and len(text) + (entry.family != "Turnable") > 1 and entry.family not in ("Unit", "Point"):
            steps = (ring * np.exp(0.25j * np.pi * way) for ring in range(0, 200, 5) for way in range(8))
            centre += next(step for step in steps if not _covers(taken, centre + step, half + 5 + 5j).any())
        words.append((centre, half, [stroke + centre for stroke in strokes]))
        taken = np.concatenate([taken, *words[-1][2]])
    return words


def _covers(points, centre, half):
    return (np.abs((points - centre).real) < half.real) & (np.abs((points - centre).imag) < half.imag)


def ink(drawing, entry, rng, tuning, varied):
    """One simulated sketch, about 300 units across. A `varied` one has the habits of `varying` too."""
    hand = Hand(rng, tuning)
    drawing = varying.proportions(drawing, entry, rng) if varied else drawing
    turns_freely = entry.family not in ("Unit", "Point", "Area", "PatternedArea")
    turn = np.exp(2j * np.pi * rng.random()) if turns_freely else 1
    paths = [(path * turn, filled, dashed) for path, filled, dashed in _paths(drawing, entry.family != "Unit")]
    if entry.family == "PatternedLine":
        paths = [
            each for i, each in enumerate(paths) if not any(_retraces(each[0], other) for other, _, _ in paths[:i])
        ]
    size = max(extent(np.concatenate([path for path, _, _ in paths[: 1 if entry.family == "Unit" else None]])), 1)
    words = _write_texts(hand, drawing, entry, paths, turn)
    leaves_room = entry.family == "Turnable" and rng.random() < 0.5
    pitch = rng.uniform(0.13, 0.22) if entry.family == "Unit" else rng.uniform(0.07, 0.12)
    shortening, by_sides = 0, False
    if varied:
        pitch, shortening, by_sides = pitch * rng.uniform(0.6, 1.3), rng.integers(4), rng.random() < 0.5
        paths = [(varying.started_anywhere(path, rng), filled, dashed) for path, filled, dashed in paths]
    strokes, solid = [stroke for _, _, word in words for stroke in word], []
    for number, (path, filled, dashed) in enumerate(paths):
        if entry.family == "Unit" and number:
            path = middle(path) + (path - middle(path)) * rng.normal(1, 0.07 if extent(path) < 0.5 * size else 0.02)
            path = path + hand.noise(0.008 * size)
        pieces = [path]
        if leaves_room and words and _covers(fine := spaced(path, 2), words[0][0], words[0][1] + 4 + 4j).any():
            hidden = _covers(fine, words[0][0], words[0][1] + 4 + 4j)
            pieces = [fine[list(run)] for gone, run in groupby(range(len(fine)), hidden.__getitem__) if not gone]
        for piece in pieces:
            if filled:
                strokes += hand.fill(piece, size)
            elif dashed:
                runs = varying.sides(piece) if by_sides else [piece]
                strokes += [dash for run in runs for dash in hand.dashes(run, size, pitch, shortening)]
            else:
                (solid if varied else strokes).extend(hand.outline(piece, size))
    strokes += varying.strokes(solid, size, rng) if varied else []
    centre = middle(np.concatenate(strokes))
    direct, skew, bow = (
        np.exp(1j * rng.normal(0, 0.035)),
        complex(rng.normal(0, 0.05), rng.normal(0, 0.02)),
        hand.noise(0.04),
    )
    strokes = [(stroke - centre) / size for stroke in strokes]
    strokes = [300 * (direct * z + skew * z.conj() + bow * z * z) + 500 + 500j for z in strokes]
    shuffled = [to_points(strokes[i][:: rng.choice([-1, 1])]).round(1) for i in rng.permutation(len(strokes))]
    return varying.device(shuffled, rng) if varied else shuffled


def study_labels():
    lines = (SHARED / "ink/symbols/coa-labels.txt").read_text().splitlines()
    return list(dict.fromkeys(line.split(";")[0].strip() for line in lines if line.strip()))


def simulate(population, count, seed, tuning=False, varied=False):
    """(label, entry, modifiers, ink) for symbols drawn evenly from the "study"'s labels, or from our "entries".

    Those have the study's two affiliations. The population "frames" is our units in the other two.

    A hostile graphic is left out unless the source marks it with "ENY", as it otherwise differs only in colour.
    """
    rng = np.random.default_rng(seed)
    known = [symbols()[label] for label in study_labels() if label in symbols()]
    drawn, sides = (entries("Unit"), "NU") if population == "frames" else (entries(), "FH")
    pool = (
        known
        if population == "study"
        else [(each, None) for each in drawn if each.description.name not in NOT_IN_SOURCE]
    )
    order = np.concatenate([rng.permutation(len(pool)) for _ in range(2 + count // len(pool))])[: int(1.3 * count)]
    chosen = []
    for entry, modifiers in (pool[i] for i in order):
        modifiers = modifiers or _any_modifiers(entry, sides, rng)
        is_named = entry.is_a("Named") and entry.family != "Point" and rng.random() < 0.7
        chosen.append((entry, modifiers._replace(designation=NAMES[rng.integers(len(NAMES))] if is_named else "")))
    requests = [
        source.request(entry, modifiers, bend=rng.uniform(-1, 1), stretch=rng.uniform(0.75, 1.2))
        | (varying.request(entry, rng) if varied else {})
        for entry, modifiers in chosen
    ]
    found = []
    for (entry, modifiers), drawing in zip(chosen, source.draw(requests), strict=True):
        words = " ".join(text["text"] for text in drawing["texts"]).split()
        shows_side = entry.family == "Unit" or (modifiers.affiliation == "H") == ("ENY" in words)
        shows_status = modifiers.status == "P" or any(path["dashed"] for path in drawing["paths"])
        if shows_side and shows_status and len(found) < count:
            modifiers = modifiers._replace(designation=modifiers.designation * (modifiers.designation in words))
            found.append((entry.label(modifiers), entry, modifiers, ink(drawing, entry, rng, tuning, varied)))
    return found


def compose(sketches, rng):
    """A simulated canvas of up to six sketches on a grid, shuffled, and the label of each set of its strokes.

    If an area is among them, it is enlarged and the units are put inside it, clear of its words.
    """
    area = next((each for each in sketches if each[1].family == "Area"), None)
    corners = _clearings(area[3]) if area else []
    placed = []
    for number, sketch in enumerate(sketches):
        strokes = [to_path(stroke) for stroke in sketch[3]]
        centre = middle(np.concatenate(strokes))
        if sketch is area:
            scale, spot = AREA_SCALE, 0j
        elif area and sketch[1].family == "Unit" and corners:
            scale, spot = 0.6, corners.pop()
        else:
            scale, spot = rng.uniform(0.7, 1.2), 1700 * bool(area) + 480 * complex(number % 3, number // 3)
        placed += [(number, to_points((stroke - centre) * scale + spot)) for stroke in strokes]
    placed = [placed[i] for i in rng.permutation(len(placed))]
    owners = np.array([number for number, _ in placed])
    truth = {tuple(np.flatnonzero(owners == number).tolist()): sketch[0] for number, sketch in enumerate(sketches)}
    return [stroke for _, stroke in placed], truth


def _clearings(area):
    """Up to four places inside an enlarged area that have room for a unit."""
    points = np.concatenate([spaced(to_path(stroke), 3) for stroke in area])
    points = (points - middle(points)) * AREA_SCALE
    steps = np.arange(-900, 901, 50)
    spots = (steps + 1j * steps[:, None]).ravel()
    spots = spots[inside(spots, hull(points)) & (np.abs(spots[:, None] - points).min(axis=1) > CLEARING)]
    found = []
    for spot in sorted(spots.tolist(), key=abs):
        if len(found) < 4 and all(abs(spot - other) > 2.2 * CLEARING for other in found):
            found.append(spot)
    return found


def _any_modifiers(entry, sides, rng):
    """Any of the sides and any marks for a unit. A graphic takes modifiers that the study has for its family."""
    options = [each for each in entry.modifiers() if each.affiliation in sides]
    if entry.family == "Unit":
        is_plain = rng.random() < 0.6
        options = [each for each in options if (each.strength == NONE) == is_plain]
    else:
        may_be_planned = entry.family in ("Area", "Line", "Arrow") and not entry.setting("SHAFT")
        options = [each for each in options if each.affiliation == "F" and (may_be_planned or each.status == "P")]
    return options[rng.integers(len(options))]
