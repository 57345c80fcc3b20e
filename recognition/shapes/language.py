"""Reads the XML of shape descriptions."""

import re
from collections.abc import Collection, Iterable, Mapping
from io import BytesIO

from recognition.ink.formats import markup
from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.markup import Element
from recognition.shapes.descriptions.constraints import RULES
from recognition.shapes.descriptions.pieces import plain
from recognition.shapes.descriptions.vocabulary import (
    Component,
    Constraint,
    Description,
    DescriptionError,
    Param,
    Source,
    Vocabulary,
    suggestion,
)
from recognition.shapes.descriptions.wording import point_of, the
from recognition.shapes.ink.words import ALPHABET, MOST_STROKES
from recognition.shapes.primitives import LABELS

MAX_BYTES = 4 * MB
MAX_DESCRIPTIONS = 1000
MAX_COMPONENTS = 32
MAX_CONSTRAINTS = 128
MAX_NAME = 200
SIDC = "ATTR_SIDC"
SIDC_LENGTH = 15
BASE_TYPES: dict[str, tuple[str, ...]] = {
    **{label.replace("dashed", "dash").title(): () for label in LABELS},
    "Text": ("value",),
}
"""The types of component that need no description, with the further attributes that each takes."""
LATE_DECLARATION = re.compile(rb"\A(\s+)(<\?xml[^>]*>)")
"""Pasting often leaves blank lines above the declaration."""
SCHEMA_HINTS = {"schemalocation", "nonamespaceschemalocation"}
LISTS = {
    "isAList": "isA",
    "attributeList": "attribute",
    "componentList": "component",
    "constraintList": "constraint",
    "aliasList": "alias",
}


def load_vocabulary(
    files: Iterable[tuple[str, bytes]], base_types: Mapping[str, tuple[str, ...]] = BASE_TYPES, is_stored: bool = False
) -> Vocabulary:
    """Read and check some files of descriptions. Raises DescriptionError at the first mistake.

    Parameters
    ----------
    files
        Pairs of a name, for messages, and XML.
    base_types
        The types that need no description, each with the further attributes that it takes.
    is_stored
        For files that were accepted earlier: an end that a figure does not have is then only a warning.

    Examples
    --------
    >>> xml = b'''<shapeDefinition name="Wheel"><componentList>
    ...   <component name="rim" type="Circle"/></componentList></shapeDefinition>'''
    >>> [each.name for each in load_vocabulary([("wheel.xml", xml)]).descriptions]
    ['Wheel']
    """
    descriptions: list[Description] = []
    warnings: list[str] = []
    size = 0
    for name, data in files:
        if (size := size + len(data)) > MAX_BYTES:
            raise DescriptionError(Source(name), f"a vocabulary may be at most {MAX_BYTES // MB} MB")
        descriptions += _File(name, base_types, warnings).read(data)
        if len(descriptions) > MAX_DESCRIPTIONS:
            raise DescriptionError(Source(name), f"a vocabulary may have at most {MAX_DESCRIPTIONS} descriptions")
    if not descriptions:
        raise DescriptionError(Source("The vocabulary"), "there are no files")
    return Vocabulary(descriptions, base_types, warnings, is_stored)


class _File:
    def __init__(self, name: str, base_types: Mapping[str, tuple[str, ...]], warnings: list[str]) -> None:
        self.name, self.warnings = name, warnings
        self.settings = {plain(kind): settings for kind, settings in base_types.items()}

    def read(self, data: bytes) -> list[Description]:
        try:
            root = markup.parse(BytesIO(LATE_DECLARATION.sub(rb"\2\1", data)))
        except FormatError as error:
            advice = "; put several descriptions in one <vocabulary>" * ("Extra content" in str(error))
            raise DescriptionError(Source(self.name, error.line), f"{error}{advice}") from None
        if markup.tag(root) == "shapedefinition":
            return [self.description(root)]
        if markup.tag(root) != "vocabulary" or not len(root):
            raise self.error(root, "expected a <shapeDefinition>, or a <vocabulary> of them")
        return [self.description(element) for element in self.children(root, ["shapeDefinition"])]

    def source(self, element: Element) -> Source:
        return Source(self.name, element.sourceline)

    def error(self, element: Element, cause: str) -> DescriptionError:
        return DescriptionError(self.source(element), cause)

    def warn(self, element: Element, cause: str) -> None:
        self.warnings.append(f"{self.source(element)}: {cause}")

    def children(self, element: Element, allowed: Collection[str]) -> list[Element]:
        for child in element:
            if markup.tag(child) not in map(str.lower, allowed):
                expected = ", ".join(f"<{name}>" for name in allowed)
                raise self.error(child, f"<{child.tag!s}> does not belong here; expected {expected}")
        return list(element)

    def fields(self, element: Element, required: Collection[str], optional: Collection[str] = ()) -> dict[str, str]:
        """The element's attributes, by the names given."""
        known = {name.lower(): name for name in (*required, *optional)}
        given = {name: value.strip() for name, value in markup.attributes(element).items() if name not in SCHEMA_HINTS}
        for name in given.keys() - known.keys():
            raise self.error(element, f"<{element.tag!s}> has no attribute {name!r}{suggestion(name, known.values())}")
        for name in required:
            if not 0 < len(plain(given.get(name.lower(), ""))) <= MAX_NAME:
                raise self.error(element, f"<{element.tag!s}> needs a {name} of 1 to {MAX_NAME} letters or digits")
        return {known[name]: value for name, value in given.items()}

    def description(self, element: Element) -> Description:
        own = self.fields(element, ["name"], ["description"])
        spelled = {name.lower(): item for name, item in LISTS.items()}
        items: dict[str, list[Element]] = {item: [] for item in LISTS.values()}
        for listing in self.children(element, LISTS):
            item = spelled[markup.tag(listing)]
            items[item] += self.children(listing, [item])
        if not 0 < len(items["component"]) <= MAX_COMPONENTS or len(items["constraint"]) > MAX_CONSTRAINTS:
            limits = f"1 to {MAX_COMPONENTS} components and at most {MAX_CONSTRAINTS} constraints"
            raise self.error(element, f"a description needs {limits}")
        components = tuple(map(self.component, items["component"]))
        names: dict[str, Param] = {}
        for position, (component, child) in enumerate(zip(components, items["component"], strict=True)):
            whole = Param(position, None, component.name, the(component.name, component.type), component.source)
            self.declare(names, child, component.name, whole)
        aliases = {}
        for child in items["alias"]:
            name = self.fields(child, ["name", "component"], ["referencePoint"])["name"]
            aliases[name] = self.param(child, names, ["name"])
            self.declare(names, child, name, aliases[name]._replace(title=name))
        return Description(
            name=own["name"],
            title=own.get("description") or own["name"],
            is_a=tuple(map(self.is_a, items["isA"])),
            attributes=dict(map(self.attribute, items["attribute"])),
            components=components,
            constraints=tuple(self.constraint(child, names) for child in items["constraint"]),
            aliases=aliases,
            source=self.source(element),
        )

    def is_a(self, element: Element) -> str:
        if not (name := (element.text or "").strip()):
            self.warn(element, "<isA> is empty and does nothing; write it like <isA>Roof</isA>")
        return name

    def declare(self, names: dict[str, Param], element: Element, name: str, param: Param) -> None:
        if names.setdefault(plain(name), param) is not param:
            raise self.error(element, f"the name {name!r} is used twice")

    def component(self, element: Element) -> Component:
        kind = plain(markup.attributes(element).get("type", ""))
        settings = self.fields(element, ["name", "type"], self.settings.get(kind, ()))
        if "value" in settings:
            settings["value"] = settings["value"].upper().replace(" ", "")
            if not set(settings["value"]) <= {*ALPHABET, "/"}:
                raise self.error(element, "a Text's value may hold only the letters A to Z, digits and /")
            if len(settings["value"]) > MOST_STROKES:
                self.warn(element, f"a Text of more than {MOST_STROKES} characters is never read")
        return Component(settings.pop("name"), settings.pop("type"), settings, self.source(element))

    def attribute(self, element: Element) -> tuple[str, str]:
        fields = self.fields(element, ["key"], ["value"])
        key, value = fields["key"], fields.get("value", "")
        key = SIDC if plain(key) == plain(SIDC) else key
        if key == SIDC and len(value) != SIDC_LENGTH:
            self.warn(element, f"the SIDC has {len(value)} characters, not {SIDC_LENGTH}")
        return key, value

    def param(self, element: Element, names: Mapping[str, Param], others: Collection[str] = ()) -> Param:
        fields = self.fields(element, ["component", *others], ["referencePoint"])
        name, point = fields["component"], fields.get("referencePoint")
        if plain(name) not in names:
            known = [param.title for param in names.values()]
            whole, _, part = name.rpartition(".")
            dotted = f'; write component="{whole}" referencePoint="{part}"' * (plain(whole) in names)
            raise self.error(element, f"there is no component {name!r}{dotted or suggestion(name, known, known)}")
        target = names[plain(name)]
        if not point:
            return target
        if target.reference:
            raise self.error(element, f"{name!r} is already a reference point")
        title, words = f"{target.title}.{point}", point_of(target.words, point)
        return Param(target.component, plain(point), title, words, self.source(element))

    def constraint(self, element: Element, names: Mapping[str, Param]) -> Constraint:
        fields = self.fields(element, ["name"], ["thresholdMultiplier"])
        name = fields["name"]
        if (rule := RULES.get(plain(name))) is None:
            known = [each.name for each in RULES.values()]
            choices = [each.name for each in RULES.values() if not each.negated]
            raise self.error(element, f"there is no constraint {name!r}{suggestion(name, known, choices)}")
        params = tuple(self.param(child, names) for child in self.children(element, ["param"]))
        if len(params) != rule.arity:
            raise self.error(element, f"{rule.name} takes {rule.arity} <param>, not {len(params)}")
        if len({(param.component, param.reference) for param in params}) < len(params):
            self.warn(element, f"{rule.name} compares {params[0].title!r} with itself")
        text = fields.get("thresholdMultiplier", "1")
        try:
            multiplier = float(text)
        except ValueError:
            multiplier = 0
        if not 0.01 <= multiplier <= 100:
            raise self.error(element, f"thresholdMultiplier is {text!r}; write a number from 0.01 to 100, like 1.5")
        return Constraint(rule, params, multiplier)
