"""The cells and the headings of a table that someone typed, or saved from a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from recognition.ink.formats.common import FormatError


def records(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row's last line and trimmed cells. Broken quotes raise `FormatError` if `strict`, and else end the table.

    >>> list(records('a; "b;c"', ";", strict=True))
    [(1, ['a', 'b;c'])]
    """
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        if strict:
            raise FormatError(f"the CSV is broken: the quotes do not pair up ({error})", reader.line_num) from None


def columns_in(words: list[str], headings: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """The place of each column that a header has, by the first of its synonyms that is there.

    >>> columns_in(["class", "file"], {"label": ("label", "class"), "writer": ("writer",)})
    {'label': 0}
    """
    places = {name: [words.index(word) for word in synonyms if word in words] for name, synonyms in headings.items()}
    return {name: found[0] for name, found in places.items() if found}
