"""What the cells of an adjacency matrix mean."""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from recognition.graphs.imports.network import Network, check_size, described
from recognition.graphs.imports.values import number, plain_names, weight
from recognition.graphs.labels import format_weight
from recognition.ink.formats.common import FormatError

NO_EDGE = {"", "-", "–", "—", ".", "·", "x", "∞", "inf", "+inf", "infinity", "nan", "null", "none", "na", "n/a", "#n/a"}
TRUTH = {"true": "1", "false": "0"}
STAND_IN = re.compile(r"-1|9{3,}|10{5,}|32767|65535|2147483647|1061109567")
"""The numbers that programs write for want of an infinity."""
TOWERING = 10
"""Any number may be such a stand-in, if several edges have it and it is this many times the next largest."""
LETTERS = 26

Cell = tuple[float, ...]
"""The weights of the edges in a cell: none where it says outright that there is no edge."""


class Matrix(NamedTuple):
    """A square of cells. A row is where an edge starts."""

    labels: list[str] | None
    cells: list[list[Cell]]

    @property
    def has_loops(self) -> bool:
        """Whether the diagonal holds anything but zeros."""
        return any(any(row[index]) for index, row in enumerate(self.cells))

    @property
    def has_blanks(self) -> bool:
        """Whether some cell says outright that there is no edge."""
        return any(() in row for row in self.cells)

    @property
    def is_symmetric(self) -> bool:
        """Whether each row equals its column."""
        return all(self.cells[row][column] == self.cells[column][row] for row, column in self.pairs)

    @property
    def is_half_empty(self) -> bool:
        """Whether all cells on one side of the diagonal are blank."""
        return any(
            not any(self.cells[row][column] for row, column in self.pairs if (row < column) == upper)
            for upper in (True, False)
        )

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The row and column of each cell off the diagonal."""
        return [(row, column) for row, column in product(range(len(self.cells)), repeat=2) if row != column]

    def without(self, value: float) -> "Matrix":
        """The same, with this number taken to mean no edge."""
        return Matrix(self.labels, [[() if cell == (value,) else cell for cell in row] for row in self.cells])


def matrix_readings(matrix: Matrix) -> list[Network]:
    """Every graph that the matrix may mean, the likeliest first.

    A number like -1 or 99999 may stand for no edge, if nothing else off the diagonal does.
    """
    counts = Counter(matrix.cells[row][column] for row, column in matrix.pairs)
    values = sorted({value for cell in counts for value in cell})
    extremes = [value for value in values[:1] if value < 0 and values[1:2] >= [0]] + values[-1:]
    stand_in = next((value for value in extremes if STAND_IN.fullmatch(format_weight(value))), None)
    if stand_in is None and len(values) > 2 and values[-1] >= TOWERING * values[-2] > 0 and counts[(values[-1],)] > 2:
        stand_in = values[-1]
    if stand_in is None or counts[()] or counts[(0,)] >= counts[(stand_in,)]:
        return _zero_readings(matrix)
    words = f"where {format_weight(stand_in)} is"
    readings = described(_zero_readings(matrix.without(stand_in)), f"{words} no edge")
    try:
        return readings + described(_zero_readings(matrix), f"{words} a weight")
    except FormatError:  # As weights they make more edges than a board holds.
        return described(readings, note=f"{format_weight(stand_in)} is taken to mean “no edge”.")


def _zero_readings(matrix: Matrix) -> list[Network]:
    """0 means no edge unless as many cells say so in another way. A diagonal of zeros is never a row of loops."""
    cells, size, pairs = matrix.cells, len(matrix.cells), matrix.pairs
    half_empty = size > 2 and matrix.is_half_empty
    zero_diagonal = [index for index in range(size) if cells[index][index] == (0,)]
    zeros = sum(cells[row][column] == (0,) for row, column in pairs)
    blanks = sum(not cells[row][column] for row, column in pairs)
    if not matrix.has_blanks:
        zero_is_edge = [False]
    elif zeros <= max(blanks - (len(pairs) // 2 if half_empty else 0), 0):
        zero_is_edge = [True]
    else:
        zero_is_edge = [False, True]
    readings = []
    for zero in zero_is_edge:
        meant = Matrix(matrix.labels, [list(row) for row in cells]) if zero else matrix.without(0)
        for index in zero_diagonal if 2 * len(zero_diagonal) > size else []:
            meant.cells[index][index] = ()
        weighted = zero or any(cell not in ((), (1,)) for row in meant.cells for cell in row)
        for directed in [False] if meant.is_symmetric else [True, False] if half_empty else [True]:
            network = matrix_network(meant, directed, weighted)
            network.title = f"{'Directed' if directed else 'Undirected'} matrix"
            if len(zero_is_edge) > 1:
                network.title += ", where 0 is a weight" if zero else ", where 0 is no edge"
            elif zero and zeros:
                network.notes.append("Other cells mean “no edge”, so 0 is taken as a weight.")
            readings.append(network)
    return readings


def matrix_network(matrix: Matrix, directed: bool, weighted: bool) -> Network:
    """Each number is an edge's weight, or unless `weighted`, a count of edges.

    Nodes without labels are A, B, C and so on, or numbered past 26.
    """
    size, network = len(matrix.cells), Network()
    plain = plain_names(matrix.labels or [])
    labels = [plain[label] for label in matrix.labels or []]
    labels = labels or [chr(ord("A") + index) if size <= LETTERS else str(index + 1) for index in range(size)]
    for index, label in enumerate(labels):
        if network.node(label) != index:
            raise FormatError(f"two rows or columns are called {label}")
    for row, column in product(range(size), repeat=2):
        if directed or row <= column or not matrix.cells[column][row]:
            for value in matrix.cells[row][column]:
                if not weighted and (value < 0 or value % 1):
                    raise FormatError(f"an unweighted matrix counts edges, and cannot hold {format_weight(value)}")
                check_size(edges=0 if weighted else int(value))
                for _ in range(1 if weighted else int(value)):
                    network.link(labels[row], labels[column], directed, value if weighted else None)
    return network


def cell_weights(text: str, line: int | None) -> Cell:
    """Parallel edges are listed like `4, 7`. Raises `FormatError` for what is neither numbers nor a blank."""
    if text.lower() in NO_EDGE:
        return ()
    return tuple(weight(TRUTH.get(part.lower(), part), line) for part in text.split(", "))


def is_cell(text: str) -> bool:
    """Whether it could stand in a matrix."""
    return (
        text.lower() in NO_EDGE or text.lower() in TRUTH or all(number(part) is not None for part in text.split(", "))
    )
