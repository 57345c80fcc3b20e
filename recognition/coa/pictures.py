"""An example of each symbol, as the strokes that a pen would make of it."""

from collections.abc import Iterator

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.coa.alignment.tiles import penned
from recognition.coa.catalogue import FRAMES, NONE, Entry, Modifiers, part_templates, templates, vocabulary
from recognition.coa.reading.marks import SIGNS, draw_echelon
from recognition.coa.units.decision import MARK
from recognition.coa.units.exterior import mark_spots, staff
from recognition.coa.units.icons import parts_of
from recognition.ink.plane import Path, length
from recognition.shapes.drawing.penning import pen_strokes, written

UNIT_TEXT, GRAPHIC_TEXT = 0.14, 0.1
TILES = {"PatternedLine": 7, "PatternedArea": 12}
SMALL_HEAD, LARGE_HEAD = 0.5, 0.9
SHAFT = 0.8
WORD_PLACES = {"Line": 0.25 - 0.12j, "Arrow": -0.6 + 0j}
ZIGZAG = np.array([0, -0.22, *(-0.26 - 0.08 * np.arange(6) + 0.08j * (-1) ** np.arange(6)), -0.7, -SHAFT])

_AROUND = np.linspace(0, 2 * np.pi, 61)
_AREA = (0.5 + 0.03 * np.sin(3 * _AROUND)) * (np.cos(_AROUND) + 0.68j * np.sin(_AROUND))
_ALONG = np.linspace(-0.5, 0.5, 25)
_LINE = _ALONG + 0.03j * np.sin(2 * np.pi * _ALONG)


def draw_symbol(entry: Entry, modifiers: Modifiers) -> list[Path]:
    """The strokes of a symbol, each as x + iy, about one unit wide in all. Words that may be left out are.

    >>> from recognition.coa.catalogue import symbols
    >>> len(draw_symbol(*symbols()["057_F_CO_P_X_infantry"]))  # a frame, two diagonals and a bar
    4
    """
    body = list(_body(entry, modifiers))
    if modifiers.status == "A" or entry.is_a("Dashed"):
        body = [line._replace(style="dashed") if line.style == "solid" else line for line in body]
    lines = [*body, *_marks(entry, modifiers)]
    return [*pen_strokes((line.path, line.style) for line in lines), *_words(entry, modifiers)]


def _body(entry: Entry, modifiers: Modifiers) -> Iterator[Line]:
    """The lines that turn dashed in an anticipated symbol."""
    course = _AREA if "Area" in entry.family else _LINE
    if entry.family == "Unit":
        yield from part_templates(FRAMES[modifiers.affiliation])[0].lines
    elif entry.family in ("Area", "Line"):
        yield Line("course", course)
    elif count := TILES.get(entry.family):
        yield from penned(templates(entry.description)[0].lines, course, count, length(course) / count)
    elif entry.family == "Arrow":
        yield from _arrow(entry)
    else:
        yield from templates(entry.description)[0].lines


def _arrow(entry: Entry) -> Iterator[Line]:
    settings = {each.name: each.settings for each in entry.description.components}
    shaft = entry.setting("SHAFT")
    is_slender = sum("rail" in each for each in settings.values()) == 1 and not entry.is_a("Dashed")
    size = SMALL_HEAD if is_slender else LARGE_HEAD
    lines = [line._replace(path=size * line.path) for line in templates(entry.description)[0].lines]
    start = next(line.path[0] for line in lines if "rail" in settings[line.component])
    for line in lines:
        if "tail" in settings[line.component]:
            yield line._replace(path=line.path + start.real - SHAFT)
        elif "rail" not in settings[line.component]:
            yield line
        elif shaft in ("crossed", "barred"):
            yield line._replace(path=np.array([line.path[0], *(line.path[0].conjugate() - [0.35, SHAFT])]))
        else:
            yield line._replace(path=line.path[0] + (ZIGZAG if shaft == "zigzag" else np.array([0, -SHAFT])))
    if shaft == "barred":
        yield Line("bar", start.real - 0.175 + np.array([-0.2j, 0.2j]))


def _marks(entry: Entry, modifiers: Modifiers) -> Iterator[Line]:
    if entry.family != "Unit":
        if modifiers.echelon != NONE:
            yield from draw_echelon(modifiers.echelon, _AREA[15] if "Area" in entry.family else 0j, 0.14)
        return
    for part in parts_of(entry):
        if part.type == MARK:
            for place, mark in zip((-0.25, 0, 0.25), vocabulary().of_type(MARK), strict=False):
                yield from (line._replace(path=place + 0.42 * line.path) for line in templates(mark)[0].lines)
        else:
            yield from part_templates(part.type, modifiers.affiliation)[0].lines
    if modifiers.echelon != NONE:
        yield from draw_echelon(modifiers.echelon, *mark_spots(modifiers.affiliation)["echelon"])
    if modifiers.headquarters:
        yield Line("staff", staff(modifiers.affiliation))


def _words(entry: Entry, modifiers: Modifiers) -> Iterator[Path]:
    for word in entry.words:
        if not word.optional:
            at = WORD_PLACES.get(entry.family, word.at)
            height = UNIT_TEXT if entry.family in ("Unit", "Area") else GRAPHIC_TEXT
            if entry.family == "Unit" and at.imag > UNIT_TEXT:
                # A letter under an icon keeps clear of its wheels.
                at, height = at + 0.015j, 0.7 * height
            yield from written(word.value, at, height)
    if modifiers.strength != NONE:
        spot = mark_spots(modifiers.affiliation)["strength"]
        yield from written(SIGNS[modifiers.strength], spot.centre + 0.05, spot.height)
