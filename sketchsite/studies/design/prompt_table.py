"""Prompts in bulk: a table with a header, or a plain list of labels."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError

from recognition.ink.formats.common import FormatError
from recognition.ink.formats.tables import columns_in, records
from sketchsite.studies.exchange.importing import CONTROL_CHARACTER
from sketchsite.studies.models import MAX_LABEL

MAX_PROMPTS = 5_000
SEPARATORS = "\t,;|"
HEADINGS = {
    "label": ("label", "labels", "class", "classname", "symbol", "category"),
    "text": ("text", "prompt", "prompttext", "instruction", "instructions", "description"),
    "graph": ("graph", "graphtocopy"),
}
FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
NO_HEADER = 'start with a header line, such as "label" or "label,text", so that it is clear what the line holds'


class Row(NamedTuple):
    line: int
    label: str
    text: str = ""
    graph: str = ""


def read_prompts(text: str) -> list[Row]:
    """Raises ValidationError with the line and the cause.

    >>> read_prompts("Shapes\\nLabel;Text\\nring;Draw a ring")
    [Row(line=3, label='ring', text='Draw a ring', graph='')]
    """
    rows: list[Row] = []
    plain = FENCE.sub("", unicodedata.normalize("NFC", text.removeprefix("\ufeff")).replace("\xa0", " "))
    for row in _rows(plain):
        if not row.label:
            raise _error(row.line, "the row has no label")
        if len(row.label) > MAX_LABEL or CONTROL_CHARACTER.search(row.label):
            raise _error(row.line, f"a label is one line of at most {MAX_LABEL} printable characters")
        if len(rows) == MAX_PROMPTS:
            raise _error(row.line, f"at most {MAX_PROMPTS:,} prompts can be added at once")
        rows.append(row)
    return rows


def _rows(text: str) -> Iterator[Row]:
    if "\0" in text:
        raise ValidationError('The text is not UTF-8. Save it as "CSV UTF-8".')
    header = _find_header(text)
    if header is None:
        yield from _list(text)
        return
    start, separator, heading = header
    columns = _columns(heading)
    for line, cells in _records(text, separator, strict=True):
        if line <= start or not any(cells) or (cells == heading and len(cells) > 1):
            continue
        if any(cells[len(heading) :]):
            raise _error(
                line, f"the row has more cells than the header; put quotes around text that holds {separator!r}"
            )
        cells += [""] * len(heading)
        yield Row(line, *(cells[columns[name]] if name in columns else "" for name in HEADINGS))


def _find_header(text: str) -> tuple[int, str, list[str]] | None:
    """Its line, separator and cells. Titles may stand above it, unless it is a lone word that could be a label."""
    found = []
    for separator in SEPARATORS:
        records = (record for record in _records(text, separator, strict=False) if any(record[1]))
        for index, (line, cells) in enumerate(records):
            columns = _columns(cells)
            if "label" in columns and (index == 0 or len(columns) > 1 or "label" in map(_word, cells)):
                lone = index > 0 and sum(map(bool, cells)) == 1
                found.append((-len(columns), line, -len(cells), separator, cells, lone))
                break
    if not found:
        return None
    _, line, _, separator, cells, lone = min(found)
    if lone:
        raise _error(line, 'this could be a header or a label; make "label" the very first line')
    return line, separator, cells


def _list(text: str) -> Iterator[Row]:
    """One label a line, or a label and its text as two columns copied from a spreadsheet."""
    for line, cells in _records(text, "\t", strict=True):
        if any(cells[2:]) or (len(cells) == 1 and len(cells[0]) > 1 and re.search("[,;|]", cells[0])):
            raise _error(line, NO_HEADER)
        if any(cells):
            yield Row(line, *cells[:2])


def _word(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower() if not set(cell) & set(SEPARATORS) else ""


def _columns(cells: list[str]) -> dict[str, int]:
    return columns_in(list(map(_word, cells)), HEADINGS)


def _records(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    try:
        yield from records(text, separator, strict)
    except FormatError as error:
        raise _error(error.line or 1, str(error)) from None


def _error(line: int, cause: str) -> ValidationError:
    return ValidationError(f"Line {line}: {cause}.")
