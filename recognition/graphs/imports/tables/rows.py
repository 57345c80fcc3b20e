"""Cuts typed, pasted or saved text into rows of cells."""

import csv
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from recognition.graphs.exports.text import FORMULA_STARTS, TEX_ESCAPES
from recognition.graphs.imports.content import Content, lines_of
from recognition.graphs.imports.network import one_line, shortened
from recognition.graphs.imports.values import whole_number
from recognition.ink.formats.common import FormatError
from recognition.sketch.events import MAX_PLACED_NODES

MAX_CELLS = 100_000
MAX_AREA = 2 * MAX_CELLS
SEPARATORS = "\t;|,"
SHORTEST_WORD = 4
QUOTED_CELL = re.compile(r'"[^"]*+"')
PLAIN_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
DECIMAL_COMMA = re.compile(r"-?[\d.]+,\d+")
THOUSANDS_POINTS = re.compile(r"-?[1-9]\d{0,2}(\.\d{3})+")
BRACKETED_ROW = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
PAIR = r"[\[({]([^\[\](){},]++),([^\[\](){},]++)[\])}]"
WEIGHED_PAIRS = (
    re.compile(rf"[\[(] *+{PAIR}, *+(-?[\d.]++) *+[\])]"),
    re.compile(rf"{PAIR}[ \t:=]*+(-?\d[\d.]*+)"),
)
"""`((A, B), 4)`, and `(A, B): 4`."""
CODE_REMARK = re.compile(r"(?<=[\s,])(#|//).*+")
LITERAL_START = ("[", "(", "{", "array(", "np.array(", "matrix(", "np.matrix(")
INFINITY = re.compile(
    r"""float\(\s*+['"]\+?inf(inity)?['"]\s*+\)|\b(math|np|numpy)\.inf\b|\b(sys\.maxsize|INT_MAX|Integer\.MAX_VALUE)\b""",
    re.IGNORECASE,
)
R_INDEX = re.compile(r"(?<!\S)\[(?:,(\d+)|(\d+),)\](?!\S)")
TEX_BODY = re.compile(r"\\begin\{(?:(?:tabular|array)\}\{[^}]*|\w?matrix)\}(.*)\\end\{", re.DOTALL)
TEX_STYLES = (r"\hline", r"\toprule", r"\midrule", r"\bottomrule", r"\textbf{", r"\mathbf{", r"\text{", r"\mathrm{")
TEX_PLAIN = {escape: chr(code) for code, escape in TEX_ESCAPES.items()} | {r"\infty": "∞"}
TEX_PLAIN |= dict.fromkeys(TEX_STYLES, "")
TEX_TOKEN = re.compile("|".join([*map(re.escape, TEX_PLAIN), r"\\\\|[&{}$\n]"]))


class Row(NamedTuple):
    """The cells on one line of the file."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


def rows_of(content: Content) -> list[Row]:
    """The cells of a table, or of a literal from Python, NumPy, C, MATLAB or TeX. Rows of empty cells are kept."""
    lines = lines_of(_as_table(content))
    if all(QUOTED_CELL.fullmatch(line.strip()) for _, line in lines):  # A spreadsheet that had each row in one cell.
        lines = [(number, line.strip()[1:-1]) for number, line in lines]
    bits = [line for _, line in lines[-MAX_PLACED_NODES:] if re.fullmatch("[01]+", line)]
    if len(bits) > 2 and all(len(line) == len(bits) for line in bits) and len(lines) - len(bits) < 2:
        lines = [(number, " ".join(line) if line in bits else line) for number, line in lines]
    separator = _separator([QUOTED_CELL.sub("_", line) for _, line in lines])
    if sum(len(line.split(separator.strip(" ") or None)) for _, line in lines) > MAX_CELLS:
        raise FormatError(f"a table may have at most {MAX_CELLS:,} cells")
    rows = _records(lines, separator)
    if len(rows) * max((len(row.cells) for row in rows), default=0) > MAX_AREA:
        raise FormatError(f"a table's rows times its columns may be at most {MAX_AREA:,}")
    _check_points(rows)
    rows = _without_margins(rows)
    return _with_whole_titles(rows) if separator == " " else rows


def without_titles(rows: list[Row]) -> list[Row]:
    """The rows that are not empty, from the first that has more than one cell filled."""
    start = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    return [row for row in rows[start:] if row.filled]


def counts_up(cells: list[str]) -> bool:
    """Whether these are 0, 1, 2 and so on, or the same from 1."""
    return any(list(map(whole_number, cells)) == list(range(first, first + len(cells))) for first in (0, 1))


def _as_table(content: Content) -> str:
    text = content.text
    if text.count(r"\begin{") == 1 and (body := TEX_BODY.search(text)):
        return TEX_TOKEN.sub(lambda token: (TEX_PLAIN | {"\\\\": "\n", "&": "\t"}).get(token[0], ""), body[1])
    if re.search(r"\[,1\]|^\s*+\[1,\] ", text):
        return R_INDEX.sub(lambda index: index[1] or index[2], text)
    if content.literal.lstrip().startswith(LITERAL_START):
        rows = [row.replace("'", '"') for row in _bracketed_rows(content.literal)]
        if len(rows) == 1:
            return rows[0].replace(";", "\n")
        return "\n".join(" ".join(row.split()) for row in rows)
    return text


def _bracketed_rows(literal: str) -> list[str]:
    """What the innermost brackets hold. A weight may follow its pair, but nothing else may stand between the rows."""
    text = CODE_REMARK.sub("", INFINITY.sub("inf", literal))
    for pattern in WEIGHED_PAIRS:
        text = pattern.sub(r"(\1,\2, \3)", text)
    rows = list(BRACKETED_ROW.finditer(text))
    for row, following in pairwise(rows):
        if between := text[row.end() : following.start()].strip(" \t\n,;.\\"):
            line = text.count("\n", 0, text.index(between, row.end())) + 1
            found = shortened(one_line(between))
            raise FormatError(f"{found!r} stands between two rows; write them like [[0, 4], [4, 0]] or (A, B, 4)", line)
    return [row[1] for row in rows]


def _separator(lines: list[str]) -> str:
    """The one that most lines have, if half do, or else a space. In `A B 2,5` the comma is a decimal one."""

    def splits(line: str, separator: str) -> bool:
        decimal = separator == "," and " " in line.strip() and not PLAIN_COMMA.search(line)
        return separator in line.rstrip(";" if separator == ";" and "," in line else "") and not decimal

    lines = [line for line in lines if whole_number(line.strip()) is None]
    counts = {separator: sum(splits(line, separator) for line in lines) for separator in SEPARATORS}
    first = next((separator for separator, count in counts.items() if 2 * count >= len(lines)), " ")
    return "," if first != " " and sum(bool(PLAIN_COMMA.search(line)) for line in lines) > counts[first] else first


def _records(lines: list[tuple[int, str]], separator: str) -> list[Row]:
    """A quoted cell may run over several lines."""

    def trimmed(line: str) -> str:
        if separator == "|":
            return line.strip().removeprefix("|").removesuffix("|")
        return " ".join(line.split()) if separator == " " else line.rstrip("; ") if separator == "," else line

    reader = csv.reader((trimmed(line) + "\n" for _, line in lines), delimiter=separator, skipinitialspace=True)
    rows, start = [], 0
    try:
        for cells in reader:
            if reader.line_num > start + 1 and sum(line.count('"') for _, line in lines[start : reader.line_num]) % 2:
                raise csv.Error("a quote is not closed")
            rows.append(Row(lines[start][0], [_cell(cell) for cell in cells or [""]]))
            start = reader.line_num
    except csv.Error as error:
        raise FormatError(f"the row cannot be read ({error})", lines[start][0]) from None
    return rows


def _cell(text: str) -> str:
    text = one_line(text)
    if len(text) > len("''") and text[0] == text[-1] == "'":
        return text[1:-1]
    # The apostrophe is what keeps a spreadsheet from running a label.
    return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drops the empty columns on both sides, unless they may belong to a square matrix with blanks in it."""
    filled = [row.cells for row in rows if row.filled]
    if not filled:
        return rows
    start, stop = min(map(_indent, filled)), max(len(cells) - _indent(cells[::-1]) for cells in filled)
    if all(len(row.cells) == len(rows) for row in rows) and not all(all(row.cells[start:stop]) for row in rows):
        return rows
    return [Row(row.line, row.cells[start:stop] or [""]) for row in rows]


def _with_whole_titles(rows: list[Row]) -> list[Row]:
    """Where spaces split the cells, they split a title too. Its words fit no column and come nowhere else."""
    uses = Counter(cell for row in rows for cell in set(row.cells))
    width = len(rows[-1].cells) if rows else 0
    for index, row in enumerate(rows[:-1]):
        words = [cell for cell in row.cells if len(cell) >= SHORTEST_WORD and cell.strip(":,.").isalpha()]
        numbered = len(row.cells) == width - 1 and counts_up([each.cells[0] for each in rows[index + 1 :]])
        is_prose = bool(words) and all(uses[word] == 1 for word in words)
        if len(row.cells) > 1 and (len(row.cells) == width or numbered or not is_prose):
            break
        rows[index] = Row(row.line, [" ".join(row.cells)])
    return rows


def _check_points(rows: list[Row]) -> None:
    """Where decimals have a comma, a point may stand between thousands."""
    if any(DECIMAL_COMMA.fullmatch(cell) for row in rows for cell in row.cells):
        for line, cells in rows:
            if cell := next(filter(THOUSANDS_POINTS.fullmatch, cells), None):
                raise FormatError(
                    f"{cell[:40]} could be a decimal or thousands, since other numbers have a comma", line
                )


def _indent(cells: list[str]) -> int:
    return next(index for index, cell in enumerate(cells) if cell)
