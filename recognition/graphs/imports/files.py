"""Tells a graph's format by its content, and reads it."""

import io
import json
import re
import unicodedata
from contextlib import suppress

from recognition.graphs.imports import documents
from recognition.graphs.imports.lists import Entry, find_header, list_readings, table_entries, written_entries
from recognition.graphs.imports.matrix import matrix_readings, read_table
from recognition.graphs.imports.network import Network, number
from recognition.graphs.imports.rows import Row, lines_of, rows_of, without_titles
from recognition.ink.formats import markup
from recognition.ink.formats.common import MB, FormatError

MAX_BYTES = 2 * MB
MAX_WRITTEN = 300_000
"""Characters of DOT, or of a list that is no table."""
NUMPY_MARK = b"\x93NUMPY"
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|avif)|%PDF-", re.DOTALL)
GRAPHML = re.compile(rb"<(\w+:)?graphml\b", re.IGNORECASE)
FENCE = re.compile(r"^```\w*", re.MULTILINE)
JSON_START = re.compile(r"(?:\s++|(?://|#).*+)*+(?=\{)")
"""The comments and space before an opening brace."""
WIDEST_EDGE = 3


def read_networks(data: bytes) -> list[Network]:
    """Every graph that the file or pasted text may mean, the likeliest first. Raises `FormatError`.

    >>> [(network.title, network.labels) for network in read_networks(b"A B 3")]
    [('Undirected edge list', ['A', 'B']), ('Directed edge list', ['A', 'B'])]
    """
    if len(data) > MAX_BYTES:
        raise FormatError(f"a graph's file may be at most {MAX_BYTES // MB} MB")
    if PICTURE.match(data):
        raise FormatError("a picture or a PDF cannot be opened, only a file of pen strokes or of a graph's data")
    if data.startswith(NUMPY_MARK):
        readings = documents.read_numpy(data)
    elif GRAPHML.search(data):
        readings = documents.read_graphml(markup.parse(io.BytesIO(data.lstrip())))
    else:
        readings = _read_text(_text(data))
    if not (readings := [network for network in readings if network.labels]):
        raise FormatError("there are no nodes in it")
    return readings


def _text(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormatError("this is not text in UTF-8; save it as UTF-8, or paste it", line) from None
    if "\0" in text:
        raise FormatError("this is not text in UTF-8; save it as UTF-8, or paste it")
    return FENCE.sub("", unicodedata.normalize("NFC", text))


def _read_text(text: str) -> list[Network]:
    if opening := JSON_START.match(text):
        try:
            bare = "\n" * opening[0].count("\n") + text[opening.end() :]
            document = json.loads(bare, parse_int=str, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            raise FormatError(f"the JSON is broken ({error.msg})", error.lineno) from None
        except RecursionError:
            raise FormatError("the JSON is nested too deeply") from None
        return documents.read_json(document)
    is_short = len(text) <= MAX_WRITTEN
    if start := documents.DOT_START.search(text):
        if not is_short:
            raise FormatError(f"a graph in DOT may have at most {MAX_WRITTEN:,} characters")
        return documents.read_dot(text, start)
    if is_short and (written := written_entries(text)):
        return _noting_titles(*written, lines_of(text)[0][0])
    rows = rows_of(text)
    return _read_rows(rows) if rows else []


def _read_rows(rows: list[Row]) -> list[Network]:
    """A small square of numbers can be a matrix or an edge list, and is then offered as both."""

    def as_edges() -> list[Network]:
        return _noting_titles(table_entries(rows), "edge list", (header or rows[0]).line + bool(header))

    header = find_header(rows)
    if header and header.cells[0]:
        return as_edges()
    body = [row for row in without_titles(rows) if row.filled]
    narrow = 2 * sum(len(row.filled) <= WIDEST_EDGE and bool(row.cells[0]) for row in body) > len(body)
    try:
        table = read_table(rows)
    except FormatError:
        if not (header or (narrow and body[0].cells[0])):
            raise
        try:
            return as_edges()
        except FormatError as error:
            if any(number(cell) is None for row in body for cell in row.filled):
                raise
            square = f"As a matrix, it would need as many numbers in each row as it has rows ({len(body)})"
            raise FormatError(f"read as an edge list, {error}. {square}", error.line) from None
    readings = matrix_readings(table)
    if narrow and not table.labels and table.has_loops and all(all(row.cells) for row in body):
        with suppress(FormatError):
            readings += as_edges()
    return readings


def _noting_titles(entries: list[Entry], form: str, first_line: int) -> list[Network]:
    readings = list_readings(entries, form)
    if entries and entries[0].line > first_line:
        for network in readings:
            network.notes.append(f"What stands above line {entries[0].line} was taken as a heading.")
    return readings
