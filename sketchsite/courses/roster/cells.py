"""Cuts a pasted or uploaded roster into lines of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.text import decode_text

MAX_BYTES = 5 * MB
MAX_UNPACKED_BYTES = 50 * MB
MAX_LINES = 10_000
MAX_COLUMNS = 100
SEPARATORS = "\t;|,"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff]")
NEXT_RECIPIENT = re.compile(r"(?<=>)[,;] *")
"""In a line that was copied from the To field of an email."""
NO_CONTENT = re.compile(r"[\s|:+=-]*|sep=.?|```\w*")
IN_THOUSANDS = re.compile(r"\d{1,3}([ ,]\d{3})+")
"""An ID that a spreadsheet has formatted as an amount."""
NO_VALUE = re.compile(r"#[A-Z/0]+[!?]|#?[Nn]/[Aa]|NaN|NULL|[-–—]")
"""What a spreadsheet or a database writes for a value that is missing."""
KEPT_AS_TEXT = re.compile(r"""=\s*"(.*)"|'([\d=+@-].*)|(\d+)\.0""")


class RosterError(ValueError):
    """The message is for the user."""


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Table(NamedTuple):
    separator: str
    lines: list[Line]


def tables_of_file(data: bytes) -> list[Table]:
    """Of a text file, or of each sheet of an Excel workbook. Raises RosterError."""
    if len(data) > MAX_BYTES:
        raise RosterError(f"A roster may be at most {MAX_BYTES // MB} MB.")
    if data.startswith(WORKBOOKS):
        return _sheets(data)
    try:
        return tables_of_text(decode_text(data))
    except FormatError as error:
        raise RosterError(f"{str(error)[0].upper()}{str(error)[1:]}. Save it as CSV.") from None


def tables_of_text(text: str) -> list[Table]:
    """Cut at each separator in turn. Any that half of the lines have come first."""
    text = NEXT_RECIPIENT.sub("\n", text) if "\n" not in text.strip() else text
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_LINES:
        raise RosterError(f"It has more than {MAX_LINES:,} lines.")
    likeliest = sorted(SEPARATORS, key=lambda each: 2 * sum(each in line for line in lines) < len(lines))
    tables = []
    for separator in likeliest:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise RosterError(f"Line {reader.line_num} cannot be read: {error}.") from None
        if swallowed := next((line for line, cells in rows if any(cell.count("\n") > 1 for cell in cells[:4])), None):
            raise RosterError(f"A quotation mark before line {swallowed} is not closed.")
        tables.append(_table(separator, rows))
    return tables


def _sheets(data: bytes) -> list[Table]:
    from openpyxl import load_workbook  # It is slow to import.

    try:
        if sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError
        tables = []
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_LINES)
            tables.append(_table("\t", enumerate(rows, 1)))
    except Exception:  # The library raises whatever its parsers do.
        raise RosterError(
            "This is no Excel workbook (.xlsx) of a roster's size. Save it as CSV, or paste it."
        ) from None
    return [table for table in tables if table.lines]


def _table(separator: str, rows: Iterable[tuple[int, Sequence[object]]]) -> Table:
    """Without empty lines and rules, and without the empty cells at the end of a line."""
    lines = []
    for number, row in rows:
        cells = ["" if cell is None else _text(str(cell)) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if not NO_CONTENT.fullmatch("".join(cells)):
            lines.append(Line(number, cells))
    return Table(separator, lines)


def _text(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", cell)).split())
    if NO_VALUE.fullmatch(text):
        return ""
    if IN_THOUSANDS.fullmatch(text):
        return re.sub("[ ,]", "", text)
    return "".join(filter(None, wrapped.groups())) if (wrapped := KEPT_AS_TEXT.fullmatch(text)) else text
