"""A CSV table that gives files their labels and writers."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, NamedTuple

from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.registry import SUFFIXES
from recognition.ink.formats.tables import columns_in, records
from recognition.ink.formats.text import decode_text

MAX_CSV_BYTES = 32 * MB
SEPARATORS = ",;\t|"
HEADINGS = {
    "file": ("file", "filename", "path", "filepath", "sketch"),
    "label": ("label", "class", "classname", "symbol", "category"),
    "writer": ("writer", "author", "subject", "user", "participant"),
}

Key = tuple[str, ...]


class Row(NamedTuple):
    """What one line of a table of labels says of one file."""

    line: int
    file: str
    label: str | None
    writer: str | None


class LabelTable:
    """A row names a file by the end of its path, in any case and with or without the extension."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.rows: dict[Key, Row] = {}
        self.used: set[Row] = set()
        self.missed_a_file = False
        for row in _rows(_text(stream)):
            earlier = self.rows.setdefault(_key(row.file), row)
            if (earlier.label, earlier.writer) != (row.label, row.writer):
                raise FormatError(f"{row.file} has another label or writer on line {earlier.line}", row.line)
        self.gives_labels = any(row.label for row in self.rows.values())
        if not self.gives_labels and not any(row.writer for row in self.rows.values()):
            raise FormatError("the table gives no label or writer")

    def find(self, path: PurePath) -> Row | None:
        """The row with the longest match."""
        whole = _key(str(path))
        bare = _key(str(path.parent / PurePath(path.name.removesuffix(".gz")).stem))
        keys = (parts[start:] for start in range(len(whole)) for parts in (whole, bare))
        row = next((self.rows[key] for key in keys if key in self.rows), None)
        if row:
            self.used.add(row)
        else:
            self.missed_a_file = True
        return row

    def mistaken_row(self) -> Row | None:
        """A row that matched no file although some file had no row: most likely a misspelt name."""
        unused = (row for row in self.rows.values() if (row.label or row.writer) and row not in self.used)
        return next(unused, None) if self.missed_a_file else None


def _key(path: str) -> Key:
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", path).casefold())
    return tuple(part for part in parts if part not in ("", "."))


def _text(stream: IO[bytes]) -> str:
    data = stream.read(MAX_CSV_BYTES + 1)
    if len(data) > MAX_CSV_BYTES:
        raise FormatError(f"a table of labels may be at most {MAX_CSV_BYTES // MB} MB")
    return decode_text(data)


def _rows(text: str) -> Iterator[Row]:
    separator, columns, start = _layout(text)
    width = 0
    for line, cells in records(text, separator, strict=True):
        width = width or (len(cells) if line >= start else 0)
        if line < start or not any(cells) or _columns(cells) == columns:
            continue
        file, label, writer = (
            cells[columns[name]] or None if columns.get(name, len(cells)) < len(cells) else None for name in HEADINGS
        )
        if any(cells[width:]):
            raise FormatError(f"the row has too many cells; put quotes around a label that holds {separator!r}", line)
        if file:
            yield Row(line, file, label, writer)


def _layout(text: str) -> tuple[str, dict[str, int], int]:
    """The separator, the place of each column, and the table's first line: its header, if it has one."""
    for separator in SEPARATORS:
        for line, cells in records(text, separator, strict=False):
            if "file" in (columns := _columns(cells)) and len(columns) > 1:
                return separator, columns, line
    for separator in SEPARATORS:
        line, cells = next((record for record in records(text, separator, strict=False) if any(record[1])), (0, []))
        if sum(map(bool, cells)) == 2 and all(cells[:2]) and cells[0].lower().endswith(SUFFIXES):
            return separator, {"file": 0, "label": 1}, line
    raise FormatError('a table of labels needs a header with the columns "file" and "label"')


def _columns(cells: list[str]) -> dict[str, int]:
    return columns_in([re.sub(r"[\W_]", "", cell).lower() for cell in cells], HEADINGS)
