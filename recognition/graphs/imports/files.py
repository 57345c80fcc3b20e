"""Tells a file's format by its content, and reads the graph in it."""

import io
import re
import zlib
from contextlib import suppress
from functools import partial
from pathlib import PurePath

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.network import Network
from recognition.ink.formats import markup
from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.registry import SUFFIXES
from recognition.ink.sources import GZIP_MAGIC, PACKED_MARKS, Budget, Source
from recognition.registry import declared

IMPORTERS = declared("recognition.graphs.imports", Importer)
MAX_BYTES = 2 * MB
GZIP_WINDOW = 16 + zlib.MAX_WBITS
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|avif)|%PDF-", re.DOTALL)
WORKBOOK = re.compile(rb"\xd0\xcf\x11\xe0|PK\x03\x04.*?(xl/workbook|opendocument\.spreadsheet)", re.DOTALL)
INK_SUFFIXES = (".gz", ".zip", *(suffix for suffix in SUFFIXES if suffix != ".xml"))
GRAPH_ROOT = re.compile(rb"<(\w+:)?(graphml|structure)\b", re.IGNORECASE)
INK_KEY = re.compile(rb'"(strokes|drawing)"\s*:\s*\[\s*\[', re.IGNORECASE)


def holds_ink(name: str, data: bytes) -> bool:
    """Whether a file is for `recognition.ink.files` rather than `read_networks`. `data` may be just its start.

    >>> holds_ink("a.json", b'{"strokes": [[[1, 2]]]}'), holds_ink("a.xml", b"<graphml/>")
    (True, False)
    """
    if data.startswith(GZIP_MAGIC):
        with suppress(zlib.error):
            name, data = name.lower().removesuffix(".gz"), zlib.decompressobj(GZIP_WINDOW).decompress(data, MAX_BYTES)
    narrow = data.replace(b"\0", b"")  # The marks are ASCII, which UTF-16 spaces out.
    if WORKBOOK.match(data):
        return False
    if markup.is_xml(data):
        return not GRAPH_ROOT.search(narrow)
    return name.lower().endswith(INK_SUFFIXES) or data.startswith(PACKED_MARKS) or bool(INK_KEY.search(narrow))


def read_networks(data: bytes) -> list[Network]:
    """Every graph that the file or pasted text may mean, the likeliest first. Raises `FormatError`.

    Parameters
    ----------
    data : bytes
        In any format of `IMPORTERS`, which is told by the content. It may be gzipped, as yEd's `.graphmlz` is.

    Examples
    --------
    >>> [(network.title, network.labels) for network in read_networks(b"A B 3")]
    [('Undirected edge list', ['A', 'B']), ('Directed edge list', ['A', 'B'])]
    """
    if len(data) > MAX_BYTES:
        raise FormatError(f"a graph's file may be at most {MAX_BYTES // MB} MB")
    if data.startswith(GZIP_MAGIC):
        with Source("", PurePath(), None, partial(io.BytesIO, data), Budget(MAX_BYTES)).open() as stream:
            data = stream.read()
    if PICTURE.match(data):
        raise FormatError("a picture or a PDF cannot be opened, only a file of pen strokes or of a graph's data")
    if WORKBOOK.match(data):
        raise FormatError("a workbook cannot be opened; save the sheet as CSV, or paste its cells")
    content = Content(data)
    readings = next((found for each in IMPORTERS.values() if (found := each.read(content)) is not None), [])
    if not (readings := [network for network in readings if network.labels]):
        raise FormatError("there are no nodes in it")
    return readings
