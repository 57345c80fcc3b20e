"""What the file of an ink format declares about it. `registry.FORMATS` lists them all."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from recognition.ink.formats.common import FormatError
from recognition.ink.formats.markup import Element
from recognition.ink.sample import Sample
from recognition.registry import Entry


@dataclass(frozen=True)
class InkFormat(Entry):
    """A format is told by a file's content. It has one of the two readers or both, and at most one of the writers."""

    suffixes: tuple[str, ...]
    """Of the files to read in a folder or an archive. The first is the one that is written."""
    read_xml: Mapping[str, Callable[[Element], Iterable[Sample]]] = field(default_factory=dict)
    """By the name of the root element."""
    read_stream: Callable[[io.BufferedReader], Iterable[Sample | FormatError] | None] | None = None
    """Tried by rank on what is not XML. It peeks, and gives None for what is not its format."""
    write_record: Callable[[Sample], bytes] | None = None
    """For a file that is one record after another."""
    write_document: Callable[[Sequence[Sample]], bytes] | None = None
    """For a file that is written whole."""
    point_bytes: int = 1
    """The least that a point takes in a document, so that one too large is refused before it is built."""
