"""Gives the strokes that a drawing leaves over their meaning: its words, a name, "ENY" or an echelon."""

from collections.abc import Mapping
from math import exp

from recognition.coa.catalogue import NONE, Word
from recognition.coa.reading.echelons import MarkRow
from recognition.coa.reading.readings import UNKNOWN_TRUST, Reading, Spot
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.texts import handwritten
from recognition.shapes.answers import Role
from recognition.shapes.ink.words import FREE_LETTER, Writing

ENEMY = "ENY"
MISSING_WORD = 5.0
MISSING_LETTER = 1.0
ONLY_EVIDENCE = 7.0
"""A line or an area has nothing but its word to show what it is."""
MISSING_ECHELON = 17.0
UNEXPECTED_NAME = 4.0
NAME = 0.7
SECOND_NAME = 3.0
TALLEST_NAME, OVERSIZE_PRICE = 0.15, 30.0
LONE_LETTER = 2.5
"""Almost any stroke reads as some letter."""
MOST_LINES = 8


def read_captions(
    reading: Reading, sketch: SymbolSketch, stray: Mapping[int, float], echelons: Mapping[str, MarkRow] | None = None
) -> None:
    """Add the loose strokes to the reading, and their cost. One of `echelons` is among them, if it is given.

    `stray` has each loose stroke, and what it costs if it is no text.
    """
    entry, loose = reading.entry, list(stray)
    if echelons is not None:
        marks = _choose_echelon(reading, echelons)
        loose = [stroke for stroke in loose if stroke not in marks]
    lines = sorted(sketch.lettering.lines(loose), key=lambda line: -len(line.strokes))
    reading.cost += sum(stray[stroke] for line in lines[MOST_LINES:] for stroke in line.strokes)
    lines = lines[:MOST_LINES]
    plain = {line: _plain_reading(reading, line, sum(stray[i] for i in line.strokes)) for line in lines}
    names = []
    for word in entry.words:
        as_word = {line: _as_word(line, word, entry.is_a("Named")) for line in plain}
        gains = {line: plain[line][0] - as_word[line][0] for line in plain}
        missing = 0 if word.optional else MISSING_WORD + MISSING_LETTER * len(word.value)
        missing += ONLY_EVIDENCE * (entry.family in ("Line", "Area"))
        chosen = [line for line in plain if gains[line] > 0 and entry.family != "Unit"]
        chosen = chosen or [line for line in sorted(plain, key=lambda line: -gains[line])[:1] if gains[line] > -missing]
        for line in chosen:
            cost, text, name = as_word[line]
            reading.cost += cost
            reading.texts.append(handwritten(f"{text} {name}".strip(), line, sketch))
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
            reading.texts.append(handwritten(text, line, sketch))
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


def _as_word(line: Writing, word: Word, is_named: bool) -> tuple[float, str, str]:
    """The cost of reading the line as the word, the word as it is written there, and the name beside it."""
    if is_named:
        cost, name = line.with_name(word.value)
        return cost, word.value, name
    return min((line.cost_of(text), text, "") for text in (word.value, 2 * word.value)[: 1 + word.twice])


def _plain_reading(reading: Reading, line: Writing, stray: float) -> tuple[float, str]:
    """The cost and text of a line that is none of the description's words: a name, "ENY", or stray ink."""
    price = NAME if reading.entry.is_a("Named") else UNEXPECTED_NAME
    if stray < price + FREE_LETTER:
        return stray, ""
    cost, text = line.read()
    cost += OVERSIZE_PRICE * max(line.height - TALLEST_NAME, 0) + LONE_LETTER * (len(text) == 1 and text.isalpha())
    options = [(cost + price, text), (stray, "")]
    return min(options if reading.entry.family == "Unit" else [*options, (line.cost_of(ENEMY), ENEMY)])


def _choose_echelon(reading: Reading, rows: Mapping[str, MarkRow]) -> list[int]:
    """Take the best row of marks, with the others as alternatives, and return its strokes."""
    may_lack = reading.entry.is_a("MayLackEchelon")
    best = max(rows.values(), key=lambda row: row.merit, default=None)
    if best is None or best.merit < (0 if may_lack else -UNEXPECTED_NAME):
        best = MarkRow(0.0, 0.0 if may_lack else MISSING_ECHELON, [], 0j, 0.0)
    costs = {label: best.cost + best.merit - row.merit for label, row in rows.items() if best.strokes or may_lack}
    if may_lack or not best.strokes:
        costs[NONE if may_lack else "CO"] = best.cost + best.merit + 0.5 * bool(best.strokes)
    reading.offer("echelon", costs)
    if best.runs_on:
        reading.trust = UNKNOWN_TRUST
    reading.spots["echelon"] = Spot(best.centre, best.size)
    if best.strokes or not may_lack:
        reading.cast("echelon", "Echelon", best.strokes, exp(-0.15 * best.cost))
    return best.strokes
