"""Finds the square of a matrix among a table's rows, and the labels above and beside it."""

import math
import re

from recognition.graphs.imports.matrix import Cell, Matrix, cell_weights, is_cell
from recognition.graphs.imports.network import check_size, shortened
from recognition.graphs.imports.tables.rows import Row, counts_up, without_titles
from recognition.graphs.imports.values import number, whole_number
from recognition.ink.formats.common import FormatError

WIDEST_EDGE = 3
TOTALS = ("all", "sum", "total", "grand total")


def labelled_matrix(rows: list[Row], numbered_corner: bool = False) -> Matrix | None:
    """The matrix whose rows and columns both have labels, or None. Such a table is nothing else.

    Columns are matched to rows by label. R's `V1`, `V2` and pandas' 0, 1 above named rows are no labels.
    A number in the corner, or a mark like `inf` all down the diagonal, makes the first row data, unless
    `numbered_corner`.
    """
    head, *body = without_titles(rows) or [Row(0, [])]
    size = len(body)
    if not 0 < size <= len(head.filled) <= size + 1 or not any(len(row.cells) > size for row in body):
        return None
    columns, names = head.filled[-size:], [row.cells[0] for row in body]
    corner = head.filled[0] if len(head.filled) > size else ""
    if _is_data(corner, columns, body) and not (numbered_corner and size >= WIDEST_EDGE and counts_up(columns)):
        return None
    values = [Row(row.line, row.cells[1:]) for row in body]
    for key in (str, str.casefold, _as_r_names_it):
        by_name = dict(zip(map(key, names), values, strict=True))
        if len(by_name) == size and by_name.keys() == set(map(key, columns)):
            labels = {key(name): name for name in (names if key is _as_r_names_it else columns)}
            ordered = [key(column) for column in columns]
            if size <= WIDEST_EDGE and not all(is_cell(cell) for row in values for cell in row.cells[:1]):
                return None
            cells = _values([by_name[each] for each in ordered], size)
            return _without_totals([labels[each] for each in ordered], cells)
    if are_default_names(columns) and all(names) and not any(number(name) is not None for name in names):
        return Matrix(names, _values(values, size)) if all(is_cell(row.cells[0]) for row in values) else None
    return None


def rearranged(rows: list[Row]) -> list[Row]:
    """A headed square of numbers with its labels in front and no column of remarks; any other rows as they are."""
    head, *body = without_titles(rows) or [Row(0, [])]
    if len(body) < WIDEST_EDGE or any(len(row.cells) != len(head.cells) for row in body):
        return rows
    columns = [list(column) for column in zip(*(row.cells for row in body), strict=True)]
    numeric = [place for place, name in enumerate(head.cells) if name and all(map(is_cell, columns[place]))]
    names = {head.cells[place] for place in numeric}
    labels = [
        place
        for place, column in enumerate(columns)
        if place not in numeric and (set(column) == names or (not place and not head.cells[0] and counts_up(column)))
    ]
    square = [Row(row.line, [row.cells[place] for place in numeric]) for row in body]
    named = any(set(columns[place]) == names for place in labels)
    if len(numeric) != len(body) or not (named or (labels and has_clear_diagonal(square))):
        return rows
    return [Row(row.line, [row.cells[place] for place in (labels[0], *numeric)]) for row in (head, *body)]


def names_its_rows(rows: list[Row]) -> bool:
    """Whether headings over numbers come again as the names of rows, as in a matrix and in no list."""
    rows = without_titles(rows)
    for index, head in enumerate(rows[:WIDEST_EDGE]):
        body = [row.cells for row in rows[index + 1 :] if len(row.cells) == len(head.cells) and row.cells != head.cells]
        columns = list(zip(*body, strict=True))
        over_numbers = {
            name.casefold()
            for name, column in zip(head.cells, columns, strict=False)
            if not is_cell(name) and 2 * sum(is_cell(cell) and cell.lower() != "x" for cell in column) > len(column)
        }
        if any(len(over_numbers.intersection(map(str.casefold, column))) > 1 for column in columns):
            return True
    return False


def without_index(rows: list[Row]) -> list[Row] | None:
    """The header and the rows without the numbers that pandas and R put before them; None if there are none."""
    head, *body = without_titles(rows) or [Row(0, [""])]
    if len(body) < 2 or not counts_up([row.cells[0] for row in body]):
        return None
    if head.cells[0].lower() in ("", "unnamed: 0", "...1"):
        head = Row(head.line, head.cells[1:])
    elif not all(len(row.cells) == len(head.cells) + 1 for row in body) or (
        all(map(is_cell, head.cells)) and not counts_up(head.cells)
    ):
        return None
    return [head, *(Row(row.line, row.cells[1:] or [""]) for row in body)]


def read_matrix(rows: list[Row], headed: bool = False) -> Matrix:
    """A matrix with labels above it, beside it or neither. `headed` says that the first row is surely labels.

    Raises `FormatError` with the first thing that keeps the rows from being one.
    """
    if not headed and all(len(row.cells) == len(rows) and all(map(is_cell, row.cells)) for row in rows):
        return Matrix(None, _values(rows, len(rows)))
    head, *body = without_titles(rows) or rows
    check_size(nodes=len(body))
    labels_above = headed or not all(map(is_cell, head.filled)) or _numbers_are_labels(head.filled, body, 0)
    if labels_above and len(head.filled) == len(body) and all(is_cell(row.cells[0]) for row in body):
        return Matrix(head.filled, _values(body, len(body)))
    rows = [head, *body]
    if not headed and all(is_cell(cell) for row in rows for cell in row.cells[1:]):
        names = [row.cells[0] for row in rows]
        numbered = len(head.cells) == len(rows) + 1 and _numbers_are_labels(names, rows, 1)
        if not numbered and (all(map(is_cell, names)) or (len(head.cells) == len(rows) and not _are_labels(names))):
            return Matrix(None, _values(rows, len(rows)))
        return Matrix(names, _values([Row(row.line, row.cells[1:]) for row in rows], len(rows)))
    raise _fault(head, body)


def are_default_names(cells: list[str]) -> bool:
    """Whether these are what pandas, R or Excel call columns that have no names."""
    return counts_up([re.sub(r"^(V|X|Var|Column ?)", "", cell) for cell in cells])


def has_clear_diagonal(rows: list[Row], margin: int = 0) -> bool:
    """Whether the diagonal, which starts after `margin` columns, holds only zeros and blanks."""
    diagonal = [cell for index, row in enumerate(rows, margin) for cell in row.cells[index : index + 1]]
    return all(is_cell(cell) and not number(cell) for cell in diagonal)


def _is_data(corner: str, columns: list[str], rows: list[Row]) -> bool:
    repeated = all(row.cells[index : index + 1] == [corner] for index, row in enumerate(rows, 1))
    return number(corner) is not None or (bool(corner) and repeated and all(map(is_cell, [corner, *columns])))


def _numbers_are_labels(cells: list[str], rows: list[Row], margin: int) -> bool:
    """Numbers beside a square are its labels if they count up, or are distinct and it has no loops."""
    distinct = len(set(cells)) == len(cells) > 1 and None not in map(whole_number, cells)
    if len(cells) + margin > WIDEST_EDGE:
        return distinct and (counts_up(cells) or has_clear_diagonal(rows, margin))
    return distinct and counts_up(cells) and has_clear_diagonal(rows, margin)


def _without_totals(labels: list[str], cells: list[list[Cell]]) -> Matrix:
    """A pivot table ends in a row and a column of sums."""
    summed = all(math.isclose(sum(map(sum, row[:-1])), sum(row[-1])) for row in cells)
    if summed and len(labels) > 1 and labels[-1].lower() in TOTALS:
        return Matrix(labels[:-1], [row[:-1] for row in cells[:-1]])
    return Matrix(labels, cells)


def _as_r_names_it(name: str) -> str:
    """R's `read.csv` makes `New.York` of “New York”, and `X1` of 1."""
    return re.sub(r"^X(?=\d)", "", re.sub(r"\W", ".", name))


def _are_labels(cells: list[str]) -> bool:
    """One slip among numbers does not make them labels."""
    return 2 * sum(map(is_cell, cells)) <= len(cells)


def _values(rows: list[Row], size: int) -> list[list[Cell]]:
    check_size(nodes=size)
    for line, cells in rows:
        if len(cells) < size or any(cells[size:]):
            count = len(cells) if len(cells) < size else max(index for index, cell in enumerate(cells, 1) if cell)
            raise FormatError(f"a matrix of {size} rows needs {size} cells in each, and this one has {count}", line)
    return [[cell_weights(cell, line) for cell in cells[:size]] for line, cells in rows]


def _fault(head: Row, body: list[Row]) -> FormatError:
    """Names the first thing that keeps a table with text in it from being a matrix."""
    labelled = _are_labels(head.filled)
    has_row_labels = _are_labels([row.cells[0] for row in [head, *body]])
    for line, cells in body if labelled else [head, *body]:
        for cell in cells[1:] if labelled or has_row_labels else cells:
            cell_weights(cell, line)
    columns = {cell.casefold() for cell in head.filled}
    for line, cells in body:
        if cells[0].casefold() not in columns and not is_cell(cells[0]):
            return FormatError(f"there is a row for {shortened(cells[0])!r}, but no column", line)
    return FormatError(f"the matrix needs one row for each column, and has {len(body)} rows", head.line)
