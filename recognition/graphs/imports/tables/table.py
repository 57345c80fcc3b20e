"""Decides whether a table is a matrix or a list, and offers both where it could be either."""

import re
from collections.abc import Callable
from contextlib import suppress

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.lists import noting_heading
from recognition.graphs.imports.matrix import matrix_readings
from recognition.graphs.imports.network import Network, described
from recognition.graphs.imports.tables.counts import find_counts
from recognition.graphs.imports.tables.edge_table import (
    bare_readings,
    headed_readings,
    neighbour_readings,
    paired_readings,
)
from recognition.graphs.imports.tables.headers import NO_EDGES, guessed_header, known_header
from recognition.graphs.imports.tables.rows import Row, rows_of, without_titles
from recognition.graphs.imports.tables.squares import (
    WIDEST_EDGE,
    labelled_matrix,
    names_its_rows,
    read_matrix,
    rearranged,
    without_index,
)
from recognition.graphs.imports.values import number
from recognition.ink.formats.common import FormatError

SAID_DIRECTED = re.compile(
    r"^[\W\d]*+((a |weighted )*+(directed|digraph)|asym|MatrixMarket .* general)\b", re.IGNORECASE | re.MULTILINE
)
"""A title or a comment, as above SNAP's and KONECT's lists."""
LONGEST_PREAMBLE = 500


def read(content: Content) -> list[Network]:
    """The readings of any text that no other format took."""
    if content.xml is not None:
        raise FormatError("this XML is neither GraphML nor a JFLAP automaton")
    readings = _counted_readings(rearranged(rows_of(content)))
    if SAID_DIRECTED.search(content.text[:LONGEST_PREAMBLE]):
        readings.sort(key=lambda network: network.title.startswith("Undirected"))
    return readings


def _counted_readings(rows: list[Row]) -> list[Network]:
    if not any(row.filled for row in rows):
        return []
    if matrix := labelled_matrix(rows):
        return matrix_readings(matrix)
    if paired := paired_readings(rows):
        return paired
    if not (counted := find_counts(rows)):
        return _readings(rows)
    readings = _readings(counted.rows) if counted.nodes is None else bare_readings(counted.rows, counted.nodes)
    for note in counted.notes:
        described(readings, note=note)
    if counted.sure or not (plain := _if_any(lambda: _readings(rows))):
        return readings
    described(readings, "under its counts")
    return readings + plain if counted.likely else plain + readings


def _if_any(read: Callable[[], list[Network]]) -> list[Network]:
    with suppress(FormatError):
        return read()
    return []


def _readings(rows: list[Row]) -> list[Network]:
    headed = (unindexed := without_index(rows)) is not None
    rows = unindexed or rows
    if headed and (labelled := labelled_matrix(rows)):
        return matrix_readings(labelled)
    try:
        matrix = read_matrix(rows, headed)
    except FormatError as fault:
        return _instead_of_a_matrix(rows, headed, fault)
    matrices = matrix_readings(matrix)
    if not matrix.labels and (cornered := labelled_matrix(rows, numbered_corner=True)):
        numbered = described(matrix_readings(cornered), "with numbers for labels")
        complete = all(any(cornered.cells[row][column]) for row, column in cornered.pairs)
        return matrices + numbered if complete else numbered + matrices
    header = known_header(rows)
    if not header and (len(matrix.cells) > WIDEST_EDGE or matrix.has_blanks):
        return matrices
    lists = _if_any(lambda: _list_readings(rows, headed))
    if header and lists and (matrix.has_loops or header.is_plain):
        return lists
    if lists and _is_simple(lists[0]):
        return lists + matrices if matrix.has_loops or len(matrix.cells) < WIDEST_EDGE else matrices + lists
    return matrices + lists if header or (matrix.has_loops and not matrix.labels) else matrices


def _instead_of_a_matrix(rows: list[Row], headed: bool, fault: FormatError) -> list[Network]:
    body = without_titles(rows)
    if names_its_rows(rows):
        raise fault
    narrow = 2 * sum(len(row.filled) <= WIDEST_EDGE and bool(row.cells[0]) for row in body) > len(body)
    neighbours = [] if headed else neighbour_readings(rows)
    if not (known_header(rows) or guessed_header(rows, headed) or (narrow and body[0].cells[0] and not headed)):
        if neighbours:
            return neighbours
        raise fault
    try:
        return neighbours + _list_readings(rows, headed)
    except FormatError as error:
        if neighbours:
            return neighbours
        if str(error) == NO_EDGES or any(number(cell) is None for row in body for cell in row.filled):
            raise
        square = f"As a matrix, it would need as many numbers in each row as it has rows ({len(body)})"
        raise FormatError(f"read as an edge list, {error}. {square}", error.line) from None


def _list_readings(rows: list[Row], headed: bool) -> list[Network]:
    if header := known_header(rows):
        return headed_readings(header, rows)
    if not (header := guessed_header(rows, headed)):
        return [] if headed else bare_readings(rows)
    below = [row for row in rows if row.line >= header.row.line]
    readings = noting_heading(headed_readings(header, below), header.row.line + 1)
    if header.sure or not (bare := _if_any(lambda: bare_readings(rows))):
        return readings
    described(readings, "under a header")
    return readings + bare if header.likely else bare + readings


def _is_simple(network: Network) -> bool:
    """Whether it looks like a list that someone meant: no loop, no edge twice and no weight of 0."""
    ways = {(link.source, link.target) for link in network.links if link.source != link.target and link.weight != 0}
    return len(ways) == len(network.links) > 1


IMPORTER = Importer("table", "a matrix or an edge list as CSV or text", read, rank=205)
