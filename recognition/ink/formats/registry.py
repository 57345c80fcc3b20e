"""Every ink format, and the one function that tells them apart."""

import io
from collections.abc import Iterable

from recognition.ink.formats import markup
from recognition.ink.formats.common import FormatError
from recognition.ink.formats.format import InkFormat
from recognition.ink.sample import Sample
from recognition.registry import declared

FORMATS = declared("recognition.ink.formats", InkFormat)
WRITABLE = {name: each for name, each in FORMATS.items() if each.write_record or each.write_document}
SUFFIXES = tuple(dict.fromkeys(suffix for each in FORMATS.values() for suffix in each.suffixes))
TITLES = ", ".join(each.title for each in FORMATS.values())


def parse(stream: io.BufferedReader) -> Iterable[Sample | FormatError]:
    """The samples in a file, whatever it is called, and an error for each broken record that can be skipped."""
    if not markup.is_xml(stream.peek(1)):
        found = (each.read_stream(stream) for each in FORMATS.values() if each.read_stream)
        return next(samples for samples in found if samples is not None)
    root = markup.parse(stream)
    for each in FORMATS.values():
        if read := each.read_xml.get(markup.tag(root)):
            return read(root)
    titles = ", ".join(each.title for each in FORMATS.values() if each.read_xml)
    raise FormatError(f"<{markup.tag(root)[:40]}> is not {' or '.join(titles.rsplit(', ', 1))}", root.sourceline)
