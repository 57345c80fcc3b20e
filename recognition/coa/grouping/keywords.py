"""Finds the words that name a line or an area, such as "PL RED", before it is known which ink they name."""

from collections.abc import Callable, Mapping
from functools import cache
from statistics import median
from typing import NamedTuple

from recognition.coa.catalogue import entries
from recognition.coa.reading.sketch import SymbolSketch
from recognition.ink.plane import Path, extent
from recognition.shapes.ink.words import MOST_STROKES, Classifier, Lettering, Writing

LINE_SPACING = 2.0
"""In heights of a keyword, the furthest that the middle of its name stands above or below its own."""
MOST_UNEQUAL = 1.5
OUTSIZE = 2.5
"""No stroke of a letter is this many times the size of the usual one in its line."""


class Note(NamedTuple):
    """Small strokes that go together. `family` is "Line" or "Area" if they are a keyword and its name, or else ""."""

    strokes: list[int]
    family: str


@cache
def keywords() -> dict[str, str]:
    """The family that each keyword names."""
    return {word.value: entry.family for entry in entries("Line", "Area") for word in entry.words}


def family_named(sketch: SymbolSketch) -> str:
    """The family whose keyword is in this one line of text, or "" if it reads better as free letters."""
    line = sketch.lettering.line(sketch.paths)
    return min([(line.read()[0], ""), *((line.with_name(word)[0], family) for word, family in keywords().items())])[1]


def find_notes(reader: Classifier, paths: Mapping[int, Path], named: Callable[[list[int]], str]) -> list[Note]:
    """Every stroke in one note. A name that is written under its keyword is in the keyword's."""
    lines = _even_lines(Lettering(reader, paths), {stroke: extent(path) for stroke, path in paths.items()})
    families = {line: named(sorted(line.strokes)) if 1 < len(line.strokes) <= MOST_STROKES else "" for line in lines}
    notes = {line: Note(sorted(line.strokes), family) for line, family in families.items()}
    for line in lines:
        keyword = next((other for other in lines if families[other] and _are_stacked(other, line)), None)
        if keyword and not families[line]:
            notes[keyword].strokes.extend(notes.pop(line).strokes)
    return list(notes.values())


def _even_lines(lettering: Lettering, sizes: Mapping[int, float]) -> list[Writing]:
    """The lines of text, with strokes too large to be their letters set apart, such as an arrow's head beside them."""
    found = []
    for line in lettering.lines(sizes):
        most = OUTSIZE * median(sizes[stroke] for stroke in line.strokes)
        large = [stroke for stroke in line.strokes if sizes[stroke] > most]
        found += [*lettering.lines(large), *lettering.lines(set(line.strokes).difference(large))]
    return found


def _are_stacked(keyword: Writing, name: Writing) -> bool:
    offset = name.centre - keyword.centre
    is_alike = 1 / MOST_UNEQUAL < name.height / keyword.height < MOST_UNEQUAL
    return is_alike and 0 < offset.imag < LINE_SPACING * keyword.height and abs(offset.real) < keyword.height
