"""SketchML: points with ids, and strokes and shapes that list ids in `<arg>` elements.

In MIT's dialect a stroke is a `<shape type="stroke">` of substrokes, and a shape's label is its `type`. The Sketch
Recognition Lab's (SRL) has `<stroke>` elements, `label` attributes and tilt, and is the one that we write.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from uuid import UUID

from lxml import etree

from recognition.ink.formats import markup
from recognition.ink.formats.common import NO_LABEL, FormatError, checked, fill_gaps, first_text, number_text
from recognition.ink.formats.format import InkFormat
from recognition.ink.formats.groups import Group, with_groups
from recognition.ink.formats.markup import Element, attributes, children, tag
from recognition.ink.sample import Sample

PARTS = ("point", "stroke", "substroke", "segment", "shape")
INK_KINDS = ("stroke", "substroke", "segment")
MAX_VISITS_PER_ELEMENT = 20
"""Bounds the work when shapes refer to each other over and over."""


def read(root: Element) -> Sample:
    """A point that a stroke lists twice counts once."""
    sketch, given = _Sketch(root), attributes(root)
    strokes = [points for stroke in sketch.strokes if (points := sketch.points_of(stroke))]
    place = {point: (number, index) for number, points in enumerate(strokes) for index, point in enumerate(points)}
    groups = []
    for label, shape in sketch.labelled:
        spans: dict[int, list[int]] = {}
        for number, index in sorted(place[point] for point in sketch.points_of(shape) if point in place):
            spans.setdefault(number, [index, index])[1] = index + 1
        partial = any(span != [0, len(strokes[number])] for number, span in spans.items())
        if spans:
            groups.append(Group(label, list(spans), list(spans.values()) if partial else None))
    sample = Sample(
        [fill_gaps([markup.point_values(point) for point in points]) for points in strokes],
        given.get("label"),
        _writer(root),
        markup.decode_extra(given.get("extra"), root.sourceline),
    )
    return with_groups(checked(sample, root.sourceline), groups)


class _Sketch:
    """The parts of a `<sketch>`, by id and by kind."""

    def __init__(self, root: Element) -> None:
        self.by_id: dict[str, Element] = {}
        self.strokes: list[Element] = []
        self.labelled: list[tuple[str, Element]] = []
        self.visits_left = 0
        substrokes = []
        for element in root.iter():
            self.visits_left += MAX_VISITS_PER_ELEMENT
            if tag(element) not in PARTS:
                continue
            given = attributes(element)
            if "id" in given:
                self._register(given["id"].strip(), element)
            kind = given.get("type", "") if tag(element) == "shape" else tag(element)
            if kind.lower() == "stroke":
                self.strokes.append(element)
            elif kind.lower() == "substroke":
                substrokes.append(element)
            label = given.get("label") or ("" if kind.lower() in INK_KINDS else kind)
            if label and tag(element) != "point":
                self.labelled.append((label, element))
        self.strokes = self.strokes or substrokes

    def _register(self, name: str, element: Element) -> None:
        earlier = self.by_id.setdefault(name, element)
        if dict(earlier.attrib) != dict(element.attrib):
            raise FormatError(f"the id {name[:40]!r} is used on line {earlier.sourceline} too", element.sourceline)

    def points_of(self, shape: Element) -> list[Element]:
        points, seen, waiting = [], set(), [shape]
        while waiting:
            element = waiting.pop()
            self.visits_left -= 1
            if self.visits_left < 0:
                raise FormatError("the shapes refer to the same ink too many times", shape.sourceline)
            if element in seen:
                continue
            seen.add(element)
            if tag(element) == "point":
                points.append(element)
            else:
                waiting += reversed([self._follow(child) for child in children(element, "arg", *PARTS)])
        return points

    def _follow(self, child: Element) -> Element:
        if tag(child) != "arg":
            return child
        name = (child.text or "").strip()
        if name not in self.by_id:
            raise FormatError(f"nothing in the sketch has the id {name[:40]!r}", child.sourceline)
        return self.by_id[name]


def _writer(root: Element) -> str | None:
    names = [attributes(root).get("author")]
    for person in children(root, "author", "sketcher"):
        fields = attributes(person) | {tag(child): (child.text or "").strip() for child in person}
        names += [fields.get(key) or None for key in ("nickname", "description", "id")]
    return first_text(*names)


def write(samples: Sequence[Sample]) -> bytes:
    """One `<sketch>`, or several inside `<sketches>`."""
    ids = (str(UUID(int=number, version=4)) for number in count(1))
    root = etree.Element("sketches")
    root.extend([_sketch(sample, ids) for sample in samples])
    return markup.serialise(root[0] if len(samples) == 1 else root)


def _sketch(sample: Sample, ids: Iterator[str]) -> Element:
    groups, extra = markup.native_groups(sample)
    sketch = etree.Element("sketch", id=next(ids), type="SRL", label=sample.label or NO_LABEL)
    for name, value in (("author", sample.writer), ("extra", extra)):
        if value is not None:
            sketch.set(name, value)
    strokes = []
    for points in sample.strokes:
        stroke = etree.Element("stroke", id=next(ids), visible="true")
        for point in points.tolist():
            values = {
                names[0]: number_text(value) for names, value in zip(markup.POINT_ATTRIBUTES, point, strict=False)
            }
            _refer(stroke, etree.SubElement(sketch, "point", {"id": next(ids), **values}))
        strokes.append(stroke)
    sketch.extend(strokes)
    for group in groups:
        shape = etree.SubElement(sketch, "shape", id=next(ids), label=group.label)
        for index in group.strokes:
            _refer(shape, strokes[index])
    return sketch


def _refer(parent: Element, part: Element) -> None:
    etree.SubElement(parent, "arg", type=tag(part)).text = part.get("id")


FORMAT = InkFormat(
    "sketchml",
    "SketchML",
    (".xml", ".sketchml"),
    {"sketch": lambda root: [read(root)], "sketches": lambda root: map(read, children(root, "sketch"))},
    write_document=write,
    point_bytes=120,
    rank=1,
)
