"""Gives the strokes that a drawing leaves over their meaning: its words, a name, "ENY" or an echelon."""

from collections.abc import Mapping
from math import exp

import numpy as np

from recognition.coa.marks import read_echelon
from recognition.coa.readings import Reading, Spot
from recognition.coa.sketch import Sketch
from recognition.ink.plane import Path, distances
from recognition.shapes.answers import Role
from recognition.shapes.strokes import clusters
from recognition.shapes.words import FREE_LETTER, Writing

ENEMY = "ENY"
MISSING_WORD = 5.0
MISSING_LETTER = 1.0
ONLY_EVIDENCE = 4.0
"""A line or an area has nothing but its word to show what it is."""
MISSING_ECHELON = 9.0
UNEXPECTED_NAME = 4.0
NAME = 0.7
SECOND_NAME = 3.0
MOST_LINES = 8
END_ZONE = 0.14
SMALLEST_MARK, LARGEST_MARK = 0.05, 0.22
ECHELON_FRAME = 3.5
"""How many times as high as an echelon mark a frame would be, for marks that have none."""


def read_captions(reading: Reading, sketch: Sketch, stray: Mapping[int, float], course: Path | None = None) -> None:
    """Add the loose strokes to the reading, and their cost. An echelon is sought on `course`.

    `stray` has each loose stroke, and what it costs if it is no text.
    """
    entry, loose = reading.entry, list(stray)
    if entry.is_a("Echeloned") and course is not None:
        loose = _read_echelon(reading, sketch, loose, course)
    lines = sorted(sketch.lettering.lines(loose), key=lambda line: -len(line.strokes))
    reading.cost += sum(stray[stroke] for line in lines[MOST_LINES:] for stroke in line.strokes)
    lines = lines[:MOST_LINES]
    plain = {line: _plain_reading(reading, line, sum(stray[i] for i in line.strokes)) for line in lines}
    names = []
    for word in entry.words:
        as_word = {
            line: line.with_name(word.value) if entry.is_a("Named") else (line.cost_of(word.value), "")
            for line in plain
        }
        gains = {line: plain[line][0] - as_word[line][0] for line in plain}
        missing = 0 if word.optional else MISSING_WORD + MISSING_LETTER * len(word.value)
        missing += ONLY_EVIDENCE * (entry.family in ("Line", "Area"))
        chosen = [line for line in plain if gains[line] > 0 and entry.family != "Unit"]
        chosen = chosen or [line for line in sorted(plain, key=lambda line: -gains[line])[:1] if gains[line] > -missing]
        for line in chosen:
            cost, name = as_word[line]
            reading.cost += cost
            reading.texts.append((f"{word.value} {name}".strip(), _spot(line)))
            names += [(cost, name)] * bool(name)
            del plain[line]
        reading.cost += 0 if chosen else missing
        confidence = max((_legibility(as_word[line][0], line) for line in chosen), default=1.0)
        if chosen or not word.optional:
            reading.cast(word.component, "Text", [stroke for line in chosen for stroke in line.strokes], confidence)
    written = [min(names)[1]] if names else []
    for line, (cost, text) in sorted(plain.items(), key=lambda item: item[0].centre.imag):
        reading.cost += cost
        if text:
            reading.texts.append((text, _spot(line)))
            role = "enemy" if text == ENEMY else "designation"
            reading.roles.append(Role(role, "Text", sorted(line.strokes), _legibility(cost, line)))
        if text == ENEMY and entry.family != "Unit":
            reading.modifiers = reading.modifiers._replace(affiliation="H")
        elif text:
            reading.cost += SECOND_NAME * (bool(written) and text not in written)
            written.append(text)
    reading.modifiers = reading.modifiers._replace(designation=" ".join(dict.fromkeys(written)))


def _legibility(cost: float, line: Writing) -> float:
    return exp(-0.15 * cost / len(line.strokes))


def _spot(line: Writing) -> Spot:
    return Spot(line.centre, line.height)


def _plain_reading(reading: Reading, line: Writing, stray: float) -> tuple[float, str]:
    """The cost and text of a line that is none of the description's words: a name, "ENY", or stray ink."""
    price = NAME if reading.entry.is_a("Named") else UNEXPECTED_NAME
    if stray < price + FREE_LETTER:
        return stray, ""
    cost, text = line.read()
    options = [(cost + price, text), (stray, "")]
    return min(options if reading.entry.family == "Unit" else [*options, (line.cost_of(ENEMY), ENEMY)])


def _read_echelon(reading: Reading, sketch: Sketch, loose: list[int], course: Path) -> list[int]:
    """Read the marks that sit on the course, and return the other strokes."""
    centres = np.array([sketch.centres[stroke] for stroke in loose], dtype=complex)
    sizes = np.array([max(sketch.sizes[stroke], SMALLEST_MARK) for stroke in loose])
    away = distances(centres, course)
    options = [({"CO": MISSING_ECHELON}, list[int](), Spot(course[len(course) // 2], SMALLEST_MARK))]
    for near in (np.flatnonzero(away < closeness * sizes) for closeness in (0.4, 0.9)):
        for group in clusters(
            np.abs(centres[near, None] - centres[near]) < 1.6 * np.maximum.outer(sizes[near], sizes[near])
        ):
            places, size, strokes = centres[near[group]], sizes[near[group]].max(), [loose[i] for i in near[group]]
            at_end = reading.entry.family == "Line" and np.abs(places[:, None] - course[[0, -1]]).min() < END_ZONE
            oddness = 4 * max(np.abs(places - places.mean()).max() / size - 2, 0) + 30 * max(size - LARGEST_MARK, 0)
            costs = read_echelon([sketch.paths[stroke] for stroke in strokes], min(ECHELON_FRAME * size, 0.4) + 0.05)
            costs = {label: cost + oddness + MISSING_ECHELON * at_end for label, cost in costs.items()}
            options.append((costs, strokes, Spot(places.mean(), size)))
    costs, strokes, reading.spots["echelon"] = min(
        options, key=lambda each: min(each[0].values()) - FREE_LETTER * len(each[1])
    )
    reading.offer("echelon", costs)
    reading.cast("echelon", "Echelon", strokes, exp(-0.15 * min(costs.values())))
    return [stroke for stroke in loose if stroke not in strokes]
