"""What there is to draw in each vocabulary, with pictures: pen strokes in a square from 0 to 100."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from recognition.coa.catalogue import AFFILIATIONS, ECHELONS, STRENGTHS, Entry, Modifiers, entries
from recognition.coa.pictures import draw_symbol
from recognition.ink.geometry import simplify
from recognition.ink.plane import TINY, Path, box, to_points
from recognition.shapes.descriptions.vocabulary import Component, Description, Vocabulary
from recognition.shapes.descriptions.wording import a, part_name, spoken
from recognition.shapes.drawing.layout import draw_description
from recognition.shapes.drawing.penning import pen_strokes
from recognition.shapes.drawing.specimens import SPECIMENS
from recognition.shapes.primitives import LABELS, name_of
from recognition.symbols.model import PICTURE_SIZE

TOLERANCE = 0.12
"""In a picture's units. It is fine enough for the picture to be enlarged and recognised."""
CACHED_PICTURES = 2_000
FAMILIES = {
    "Unit": (
        "Units",
        "An icon in a frame: a wide box if friendly, a diamond if hostile, a square if neutral, a clover if unknown.",
    ),
    "Point": ("Points", "Draw them upright."),
    "Turnable": ("Tasks", "They may point any way."),
    "Arrow": ("Arrows", "The shaft may follow any path."),
    "Area": ("Areas", "Any closed line. Add a name after the letters, in capitals."),
    "Line": ("Lines", "Any open line. Add a name after the letters, in capitals."),
    "PatternedArea": ("Patterned areas", "Repeat the pattern around any closed line."),
    "PatternedLine": ("Patterned lines", "Repeat the pattern along any line."),
}
MARKS = ("Frames and marks", "Shown on infantry. Combine them with each other and with any unit.")
MARKED_UNIT = "Infantry"

Strokes = Sequence[Sequence[Sequence[float]]]


@dataclass(frozen=True)
class Class:
    """Something to draw. A description's picture takes work, so the page asks for it by `label` when it needs it."""

    name: str
    picture: Strokes | None = None
    label: str | None = None
    keywords: str = ""


@dataclass(frozen=True)
class Group:
    classes: list[Class]
    title: str = ""
    tip: str = ""


@dataclass(frozen=True)
class Guide:
    """How to draw a description. It has no picture if no drawing was found that meets its constraints."""

    picture: Strokes | None
    parts: str
    rules: list[str]


def _picture(paths: Sequence[Path]) -> Strokes:
    low, high = box(np.concatenate(paths))
    side = max((high - low).real, (high - low).imag, TINY)
    strokes = [to_points(((path - (low + high) / 2) / side + 0.5 + 0.5j) * PICTURE_SIZE) for path in paths]
    return [stroke[simplify(stroke, TOLERANCE)].round(1).tolist() for stroke in strokes]


@cache
def shapes() -> list[Group]:
    def specimen(label: str) -> Class:
        lines, style, *_ = SPECIMENS[label]
        return Class(name_of(label), _picture(pen_strokes((line, style) for line in lines)))

    return [Group(list(map(specimen, LABELS)))]


def map_symbols() -> list[Group]:
    unit = next(entry for entry in entries("Unit") if entry.description.title == MARKED_UNIT)
    groups = [Group([_map_symbol(name.capitalize(), unit, modifiers) for name, modifiers in _marks()], *MARKS)]
    for family, words in FAMILIES.items():
        ordered = sorted(entries(family), key=lambda entry: entry.description.title)
        groups.append(Group([_map_symbol(each.description.title, each, _plainest(each)) for each in ordered], *words))
    return groups


def _marks() -> Iterator[tuple[str, Modifiers]]:
    yield from ((name, Modifiers(affiliation=code)) for code, name in AFFILIATIONS.items())
    yield "anticipated", Modifiers(status="A")
    yield "headquarters", Modifiers(headquarters=True)
    yield from ((echelon.name, Modifiers(echelon=code)) for code, echelon in ECHELONS.items())
    yield from ((name, Modifiers(strength=code)) for code, name in STRENGTHS.items())


def _plainest(entry: Entry) -> Modifiers:
    modifiers = next(entry.modifiers())
    return modifiers._replace(echelon="BN") if entry.is_a("Echeloned") else modifiers


def _map_symbol(name: str, entry: Entry, modifiers: Modifiers) -> Class:
    """The page looks for the SIDC at the start of the keywords."""
    initials = "".join(word[0] for word in name.split())
    keywords = [entry.sidc(modifiers), initials, spoken(entry.description.name), *(word.value for word in entry.words)]
    return Class(name, _picture(draw_symbol(entry, modifiers)), keywords=" ".join(keywords))


def described(vocabulary: Vocabulary) -> list[Group]:
    return [Group([Class(each.title, label=each.name, keywords=each.name) for each in vocabulary.descriptions])]


def parts(description: Description) -> str:
    """Such as "walls (a rectangle), roof"."""

    def part(component: Component) -> str:
        name, text = part_name(component.name, component.type), component.settings.get("value")
        if text:
            return f"{name} (the text {text})"
        return name if spoken(component.type) in name else f"{name} ({a(component.type)})"

    return ", ".join(map(part, description.components))


@lru_cache(CACHED_PICTURES)
def guide(vocabulary: Vocabulary, description: Description) -> Guide:
    strokes = draw_description(vocabulary, description)
    rules = [each.sentence for each in description.constraints]
    return Guide(_picture(strokes) if strokes else None, parts(description), rules)
