"""Adjacency matrices, with labels or without."""

from itertools import product
from typing import NamedTuple

from recognition.graphs.events import MAX_PLACED_NODES
from recognition.graphs.imports.network import Network, number, weight
from recognition.graphs.imports.rows import Row, without_titles
from recognition.ink.formats.common import FormatError

NO_EDGE = {"", "-", "–", "—", ".", "·", "x", "∞", "inf", "+inf", "infinity", "nan", "null", "none", "na", "n/a", "#n/a"}
TRUTH = {"true": "1", "false": "0"}

Cells = list[list[float | None]]


class Table(NamedTuple):
    """A square of cells. None is a cell that says outright that there is no edge."""

    labels: list[str] | None
    cells: Cells

    @property
    def has_loops(self) -> bool:
        return any(row[index] for index, row in enumerate(self.cells))


def read_table(rows: list[Row]) -> Table:
    """Labels may head the columns, the rows or both. Columns are matched to rows by them."""
    if all(len(row.cells) == len(rows) and all(map(_is_cell, row.cells)) for row in rows) and not _has_corner(rows):
        return Table(None, _values(rows, len(rows)))
    head, *body = [row for row in without_titles(rows) if row.filled] or rows
    if len(body) > MAX_PLACED_NODES:
        raise FormatError(f"a graph may have at most {MAX_PLACED_NODES} nodes")
    if len(head.filled) >= len(body) > 0:
        columns, names = head.filled[-len(body) :], [row.cells[0] for row in body]
        same = sorted(map(str.casefold, names)) == sorted(map(str.casefold, columns))
        if same and len(head.filled) <= len(body) + 1 and (len(set(names)) == len(names) or not _is_cell(names[0])):
            by_name = {row.cells[0].casefold() if names != columns else row.cells[0]: row for row in body}
            ordered = [by_name.get(name) or by_name[name.casefold()] for name in columns]
            return Table(columns, _values([Row(row.line, row.cells[1:]) for row in ordered], len(body)))
        if len(head.filled) == len(body) and all(map(_is_cell, names)) and not all(map(_is_cell, columns)):
            return Table(columns, _values(body, len(body)))
    rows = [head, *body]
    if all(_is_cell(cell) for row in rows for cell in row.cells[1:]):
        names = [row.cells[0] for row in rows]
        if all(map(_is_cell, names)) or (len(head.cells) == len(rows) and not _are_labels(names)):
            return Table(None, _values(rows, len(rows)))
        return Table(names, _values([Row(r.line, r.cells[1:]) for r in rows], len(rows)))
    raise _fault(head, body)


def matrix_readings(table: Table) -> list[Network]:
    """Every graph that the matrix may mean, the likeliest first.

    0 means no edge unless as many cells say so in another way. A diagonal of zeros is never a row of loops.
    """
    cells, size = table.cells, len(table.cells)
    pairs = [(row, column) for row, column in product(range(size), repeat=2) if row != column]
    half_empty = size > 2 and any(
        all(cells[row][column] is None for row, column in pairs if (row < column) == upper) for upper in (True, False)
    )
    zero_diagonal = all(cells[index][index] == 0 for index in range(size))
    zeros = sum(cells[row][column] == 0 for row, column in pairs)
    blanks = sum(cells[row][column] is None for row, column in pairs)
    if not any(None in row for row in cells):
        zero_is_edge = [False]
    elif zeros <= max(blanks - (len(pairs) // 2 if half_empty else 0), 0):
        zero_is_edge = [True]
    else:
        zero_is_edge = [False, True]
    readings = []
    for zero in zero_is_edge:
        values = [[cell if zero else cell or None for cell in row] for row in cells]
        for index in range(size if zero_diagonal else 0):
            values[index][index] = None
        weighted = zero or any(cell not in (None, 1) for row in values for cell in row)
        symmetric = all(values[row][column] == values[column][row] for row, column in pairs)
        for directed in [False] if symmetric else [True, False] if half_empty else [True]:
            network = matrix_network(Table(table.labels, values), directed, weighted)
            network.title = f"{'Directed' if directed else 'Undirected'} matrix"
            if len(zero_is_edge) > 1:
                network.title += ", where 0 is a weight" if zero else ", where 0 is no edge"
            elif zero and zeros:
                network.notes.append("Other cells mean “no edge”, so 0 is taken as a weight.")
            readings.append(network)
    return readings


def matrix_network(table: Table, directed: bool, weighted: bool) -> Network:
    """Each cell that is not None is an edge. Nodes without labels are A, B, C and so on, or numbered past 26."""
    size, network = len(table.cells), Network()
    labels = table.labels or [chr(ord("A") + index) if size <= 26 else str(index + 1) for index in range(size)]
    for index, label in enumerate(labels):
        if network.node(label) != index:
            raise FormatError(f"two rows or columns are called {label}")
    for source, row in zip(labels, table.cells, strict=True):
        for target, cell in zip(labels, row, strict=True):
            if cell is not None:
                network.link(source, target, directed, cell if weighted else None)
    return network


def cell_value(text: str, line: int | None) -> float | None:
    return None if text.lower() in NO_EDGE else weight(TRUTH.get(text.lower(), text), line)


def _is_cell(text: str) -> bool:
    return text.lower() in NO_EDGE or text.lower() in TRUTH or number(text) is not None


def _are_labels(cells: list[str]) -> bool:
    """One slip among numbers does not make them labels."""
    return 2 * sum(map(_is_cell, cells)) <= len(cells)


def _has_corner(rows: list[Row]) -> bool:
    """Whether a square of numbers is really a smaller one under numbered labels."""
    top, side = rows[0].cells[1:], [row.cells[0] for row in rows[1:]]
    return not rows[0].cells[0] and top == side and all(top) and len(set(top)) == len(top) > 0


def _values(rows: list[Row], size: int) -> Cells:
    if size > MAX_PLACED_NODES:
        raise FormatError(f"a graph may have at most {MAX_PLACED_NODES} nodes")
    for line, cells in rows:
        if len(cells) < size or any(cells[size:]):
            count = len(cells) if len(cells) < size else max(index for index, cell in enumerate(cells, 1) if cell)
            raise FormatError(f"a matrix of {size} rows needs {size} cells in each, and this one has {count}", line)
    return [[cell_value(cell, line) for cell in cells[:size]] for line, cells in rows]


def _fault(head: Row, body: list[Row]) -> FormatError:
    """Names the first thing that keeps a table with text in it from being a matrix."""
    labelled = _are_labels(head.filled)
    has_row_labels = _are_labels([row.cells[0] for row in [head, *body]])
    for line, cells in body if labelled else [head, *body]:
        for cell in cells[1:] if labelled or has_row_labels else cells:
            cell_value(cell, line)
    columns = [cell.casefold() for cell in head.filled]
    for line, cells in body:
        if cells[0].casefold() not in columns and not _is_cell(cells[0]):
            return FormatError(f"there is a row for {cells[0][:40]!r}, but no column", line)
    return FormatError(f"the matrix needs one row for each column, and has {len(body)} rows", head.line)
