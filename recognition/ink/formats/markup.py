"""XML for the ink formats: parsing that expands no entity and loads nothing, and what their writers share."""

import re
from typing import IO, Any

import msgspec
from lxml import etree

from recognition.ink.formats.common import CHANNELS, MB, FormatError, parse_number
from recognition.ink.formats.groups import Group, groups_of
from recognition.ink.formats.text import decode_text
from recognition.ink.sample import Sample

MAX_XML_BYTES = 64 * MB
MAX_TAGS = 1_500_000
TOO_LARGE = f"an XML file may be at most {MAX_XML_BYTES // MB} MB and {MAX_TAGS:,} tags"
XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"
LEGACY_ENCODING = re.compile(rb"""\s*+<\?xml[^>]*?encoding\s*+=\s*+["'](?!utf)""", re.IGNORECASE)
XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+<\0?[?!a-zA-Z]")
POINT_ATTRIBUTES = (("x",), ("y",), ("time", "t"), ("pressure",), ("tilt_x", "tiltx"), ("tilt_y", "tilty"))

Element = etree._Element


class _LoadNothing(etree.Resolver):
    """With `collect_ids` off, libxml2 asks for a document's external DTD even though `load_dtd` is off."""

    def resolve(self, system_url: str | None, public_id: str | None, context: object, /) -> Any:
        return self.resolve_string("", context)


def is_xml(data: bytes) -> bool:
    """Whether a file starts as XML does, in any encoding."""
    return XML_START.match(data) is not None


def is_too_large(data: bytes) -> bool:
    """Whether XML has too many bytes or tags to be parsed whole."""
    return len(data) > MAX_XML_BYTES or data.count(b"<") > MAX_TAGS


def parse(stream: IO[bytes]) -> Element:
    """The root element. `collect_ids` is off because the `xml:id`s of real InkML are seldom valid."""
    data = stream.read(MAX_XML_BYTES + 1)
    if is_too_large(data):
        raise FormatError(TOO_LARGE)
    # An editor that saves a file in another encoding leaves its declaration of UTF-8 as it was.
    recode = not data.isascii() and not LEGACY_ENCODING.match(data)
    data = decode_text(data).encode() if recode else data
    parser = etree.XMLParser(
        encoding="utf-8" if recode else None,
        resolve_entities=False,
        no_network=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_LoadNothing())
    try:
        root = etree.fromstring(data.lstrip() if data.lstrip().startswith(b"<?") else data, parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(rf",? (line {error.lineno}\b|(use|try) XML_PARSE_HUGE( option)?)", "", error.msg)
        raise FormatError(f"the XML is not well formed ({cause})", error.lineno) from None
    declarations = root.getroottree().docinfo.internalDTD
    if (declarations is not None and declarations.entities()) or next(root.iter(etree.Entity), None) is not None:
        raise FormatError("XML entities are not allowed")
    return root


def tag(element: Element) -> str:
    """The name in lower case and without its namespace, since dialects differ in both."""
    return str(element.tag).rpartition("}")[2].lower()


def attributes(element: Element) -> dict[str, str]:
    """Names are like `tag`'s, so `id` is also `xml:id`."""
    return {name.rpartition("}")[2].lower(): value for name, value in element.items()}


def children(element: Element, *tags: str) -> list[Element]:
    """The direct children with one of these names, which are in lower case and have no namespace."""
    return [child for child in element if tag(child) in tags]


def point_values(element: Element) -> list[float | None]:
    """The six channels of a `<point>`."""
    given = attributes(element)
    values: list[float | None] = []
    for channel, names in zip(CHANNELS, POINT_ATTRIBUTES, strict=True):
        text = given.get(names[0]) or given.get(names[-1])
        values.append(parse_number(text, channel, element.sourceline) if text else None)
    if None in values[:2]:
        raise FormatError("a point lacks its x or y", element.sourceline)
    return values


def native_groups(sample: Sample) -> tuple[list[Group], str | None]:
    """The groups that a format can hold as its own, and all the rest of `sample.extra` as JSON."""
    groups = groups_of(sample)
    if any(group.spans or group.strokes != sorted(set(group.strokes)) or not group.label for group in groups):
        groups = []
    rest = {key: value for key, value in sample.extra.items() if key != "groups" or not groups}
    return groups, msgspec.json.encode(rest).decode() if rest else None


def decode_extra(text: str | None, line: int | None) -> dict[str, Any]:
    """A sample's other keys, from the JSON in which our own XML files keep them."""
    try:
        return msgspec.json.decode(text or "{}", type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise FormatError(f"the sketch's extra keys are not a JSON object ({error})", line) from None


def serialise(root: Element) -> bytes:
    """An indented document in UTF-8."""
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
