"""The vocabulary's icons and graphics, and the labels, names and codes of the symbols composed from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple, cast

from recognition.coa.alignment.templates import Line, Template, parse_paths, parse_point, variants
from recognition.ink.plane import Path
from recognition.shapes.answers import Style
from recognition.shapes.descriptions.vocabulary import Description, Vocabulary
from recognition.shapes.ink.strokes import stretched
from recognition.shapes.language import SIDC, load_vocabulary

BASE_TYPES = {
    "Path": ("path", "hostile", "neutral", "unknown", "style", "rail", "tail", "nose", "repeats"),
    "Text": ("value", "at", "optional", "twice"),
    "Course": (),
}
FAMILIES = ("Unit", "Point", "Turnable", "Arrow", "Area", "Line", "PatternedArea", "PatternedLine")
NONE = "X"
AFFILIATIONS = {"F": "friendly", "H": "hostile", "N": "neutral", "U": "unknown"}
FRAMELESS = ("F", "H")
"""The affiliations that ink can show without a frame."""
FRAMES = {code: f"{name.title()}Frame" for code, name in AFFILIATIONS.items()}
HALF_SIZES = {"F": 0.42 + 0.28j, "H": 0.40 + 0.40j, "N": 0.31 + 0.31j, "U": 0.39 + 0.39j}
"""Half the width and height of each frame, in the coordinates of the descriptions."""
STATUSES = {"P": "present", "A": "anticipated"}
STRENGTHS = {"REI": "reinforced", "RED": "reduced", "RR": "reinforced and reduced"}


class Echelon(NamedTuple):
    """A size of unit: its name, its letter in a SIDC, and the mark that is repeated to show it."""

    name: str
    code: str
    mark: str
    repeats: int


ECHELONS = {
    "SQD": Echelon("squad", "B", "dot", 1),
    "SEC": Echelon("section", "C", "dot", 2),
    "PLT": Echelon("platoon", "D", "dot", 3),
    "CO": Echelon("company", "E", "bar", 1),
    "BN": Echelon("battalion", "F", "bar", 2),
    "REG": Echelon("regiment", "G", "bar", 3),
    "BDE": Echelon("brigade", "H", "cross", 1),
    "DIV": Echelon("division", "I", "cross", 2),
    "CORPS": Echelon("corps", "J", "cross", 3),
    "ARMY": Echelon("army", "K", "cross", 4),
}


class Modifiers(NamedTuple):
    """The first four are the fields of a label. `designation` is the handwritten name."""

    affiliation: str = "F"
    echelon: str = NONE
    status: str = "P"
    strength: str = NONE
    headquarters: bool = False
    designation: str = ""


class Word(NamedTuple):
    """Text that a description asks for, and where its drawing has it. Some may be written `twice` side by side."""

    component: str
    value: str
    at: complex
    optional: bool
    twice: bool


@dataclass(frozen=True, eq=False)
class Entry:
    """One icon or graphic. Its description is named by its number and name in the original study's labels."""

    description: Description
    family: str
    words: tuple[Word, ...]

    def is_a(self, trait: str) -> bool:
        """Whether the description lists a trait, such as "Named", under isA."""
        return trait in self.description.is_a

    def setting(self, key: str) -> str | None:
        """The value of the description's attribute ATTR_`key`, if it has one."""
        return self.description.attributes.get(f"ATTR_{key}")

    def label(self, modifiers: Modifiers) -> str:
        """Such as "057_F_CO_P_X_infantry"."""
        number, name = self.description.name.split("_")
        return "_".join((number, *modifiers[:4], name))

    def sidc(self, modifiers: Modifiers) -> str:
        """The 15-character code of MIL-STD-2525B and C. It has no place for reinforced or reduced."""
        code = self.description.attributes[SIDC]
        echelon = ECHELONS[modifiers.echelon].code if modifiers.echelon != NONE else "-"
        staff = "A" if modifiers.headquarters and not self.setting("STAFF") else "-"
        marked = f"{code[0]}{modifiers.affiliation}{code[2]}{modifiers.status}{code[4:10]}{staff}{echelon}{code[12:]}"
        return marked.replace("*", "-")

    def name(self, modifiers: Modifiers) -> str:
        """Such as "Infantry, mechanized (hostile battalion, anticipated, reduced)"."""
        echelon = ECHELONS[modifiers.echelon].name if modifiers.echelon != NONE else ""
        who = (AFFILIATIONS[modifiers.affiliation], echelon, "headquarters" * modifiers.headquarters)
        notes = (
            " ".join(filter(None, who)),
            "anticipated" * (modifiers.status == "A"),
            STRENGTHS.get(modifiers.strength),
        )
        return f"{self.description.title} {modifiers.designation}".strip() + f" ({', '.join(filter(None, notes))})"

    def modifiers(self) -> Iterator[Modifiers]:
        """Every combination that gives this entry a label of its own."""
        unit = self.family == "Unit"
        echelons = (
            [NONE, *ECHELONS]
            if unit or self.is_a("MayLackEchelon")
            else [*ECHELONS]
            if self.is_a("Echeloned")
            else [NONE]
        )
        statuses = ["P"] if self.is_a("Dashed") else [*STATUSES]
        staffed = bool(self.setting("STAFF"))
        for fields in product(
            AFFILIATIONS if unit else FRAMELESS, echelons, statuses, [NONE, *STRENGTHS] if unit else [NONE]
        ):
            yield Modifiers(*fields, headquarters=staffed)


@cache
def vocabulary() -> Vocabulary:
    """The descriptions that ship in the package."""
    folder = sorted((files("recognition.coa") / "vocabulary").iterdir(), key=lambda file: file.name)
    return load_vocabulary(((file.name, file.read_bytes()) for file in folder), BASE_TYPES)


@cache
def entries(*families: str) -> tuple[Entry, ...]:
    """The entries of some families, or of all.

    >>> {entry.family for entry in entries("Line", "Area")} == {"Line", "Area"}
    True
    """
    if families:
        return tuple(entry for entry in entries() if entry.family in families)
    return tuple(
        Entry(description, family, _words(description))
        for family in FAMILIES
        for description in sorted(vocabulary().of_type(family), key=lambda each: each.name)
    )


def _words(description: Description) -> tuple[Word, ...]:
    texts = (component for component in description.components if component.type == "Text")
    return tuple(
        Word(
            each.name,
            each.settings["value"],
            parse_point(each.settings.get("at", "0,0")),
            "optional" in each.settings,
            "twice" in each.settings,
        )
        for each in texts
    )


@cache
def twins(entry: Entry) -> tuple[Entry, ...]:
    """The entry, and the points or tasks that differ from it only in their letters."""
    if entry.family not in ("Point", "Turnable"):
        return (entry,)
    return tuple(other for other in entries(entry.family) if _outline(other) == _outline(entry))


def _outline(entry: Entry) -> list[dict[str, str]]:
    return [dict(each.settings) for each in entry.description.components if each.type == "Path"]


@cache
def symbols() -> dict[str, tuple[Entry, Modifiers]]:
    """Every symbol that can be recognised, by its label.

    >>> entry, modifiers = symbols()["023_N_BN_P_X_armor"]
    >>> entry.name(modifiers), entry.sidc(modifiers)
    ('Armor (neutral battalion)', 'SNGPUCA----F---')
    """
    return {entry.label(modifiers): (entry, modifiers) for entry in entries() for modifiers in entry.modifiers()}


@cache
def templates(description: Description, affiliation: str = "F") -> list[Template]:
    """The drawing made by a description's Path components, as it stands in the frame of an affiliation."""
    drawn = [component for component in description.components if component.type == "Path"]
    lines = [
        Line(each.name, path, cast(Style, each.settings.get("style", "solid")))
        for each in drawn
        for path in _paths(each.settings, affiliation)
    ]
    return variants(lines, anchored=any("hostile" in each.settings for each in drawn))


def _paths(settings: Mapping[str, str], affiliation: str) -> list[Path]:
    """A path that is tied to the frame is a rectangle's squeezed in a square, and a diamond's in a quatrefoil."""
    if (own := AFFILIATIONS[affiliation]) in settings:
        return parse_paths(settings[own])
    paths = parse_paths(settings.get("hostile" if affiliation == "U" else "path", settings["path"]))
    if affiliation == "N" and "hostile" in settings:
        ideal, squeezed = HALF_SIZES["F"], HALF_SIZES["N"]
        return [stretched(path, squeezed.real / ideal.real, squeezed.imag / ideal.imag) for path in paths]
    return paths


@cache
def part_templates(kind: str, affiliation: str = "F") -> list[Template]:
    """Every way of drawing a type of part."""
    return [template for description in vocabulary().of_type(kind) for template in templates(description, affiliation)]
