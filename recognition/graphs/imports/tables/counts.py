"""The counts of nodes and edges that programming courses put above a list or a matrix."""

from itertools import takewhile
from typing import NamedTuple

from recognition.graphs.imports.network import check_size
from recognition.graphs.imports.tables.rows import Row
from recognition.graphs.imports.tables.squares import WIDEST_EDGE
from recognition.graphs.imports.values import plain_names, whole_number
from recognition.ink.formats.common import FormatError

MOST_NUMBERS = 4
"""Nodes, edges, and perhaps a source and a target."""
MOST_QUERIES = 2


class Counted(NamedTuple):
    """The rows that the counts tell of, and the `notes` on what was passed over.

    `nodes` names all of them where they are numbered, since some may have no edge. It is None if the rows are no
    edge list. Unless `sure`, the counts could be an edge or a node themselves.
    """

    rows: list[Row]
    nodes: list[str] | None
    notes: list[str]
    sure: bool = True
    likely: bool = True


def find_counts(rows: list[Row]) -> Counted | None:
    """None unless the numbers at the top fit the rows below. Raises `FormatError` where only the rows' count is off."""
    rows = [row for row in rows if row.filled]
    rows = rows[next((index for index, row in enumerate(rows) if len(row.filled) > 1 or _numbers(row)), 0) :]
    lone = list(takewhile(lambda row: len(_numbers(row)) == 1, rows[:MOST_NUMBERS]))
    head, body = (lone, rows[len(lone) :]) if lone else (rows[:1], rows[1:])
    numbers = [value for row in head for value in _numbers(row)]
    if not body or not 0 < len(numbers) <= MOST_NUMBERS or numbers[0] < 2:
        return None
    width = len(body[0].filled)
    block = list(takewhile(lambda row: len(row.filled) == width, body))
    after = body[len(block) :]
    apart = bool(lone) or len(numbers) != width
    notes = [f"Line {head[0].line} was taken as the size of the graph."]
    names = {cell for row in body for cell in row.filled[:2]}
    if lone and width == 1 and numbers[0] == len(names) and not names & set(lone[0].filled):  # Nodes, then edges.
        return Counted(body, None, notes)
    if len(after) > MOST_QUERIES or not all(0 < len(_numbers(row)) < width for row in after):
        return Counted(body, None, notes) if numbers == [len(body)] else None
    notes += [f"The numbers from line {row.line} on were left out." for row in after[:1]]
    square = apart and width == len(block) == numbers[0]
    if square and (width > WIDEST_EDGE or len(numbers) == 1 or not _is_a_list(block)):
        return Counted(block, None, notes)
    if not 1 < width <= WIDEST_EDGE:
        return None
    ends = set(plain_names({cell for row in block for cell in row.filled[:2]}).values())
    if len(numbers) == 1:
        nodes = None if numbers[0] == len(block) else _nodes(ends, numbers[0])
        if nodes is None:
            return Counted(block, [], notes) if numbers[0] in (len(block), len(ends)) else None
        return Counted(block, nodes, notes, sure=len(nodes) <= len(ends) or str(numbers[0]) in ends)
    sparse = len(numbers) == WIDEST_EDGE and numbers[0] == numbers[1] and numbers[2] == len(block)  # Matrix Market
    orders = [(numbers[0], len(block) if sparse else numbers[1]), *([(numbers[1], numbers[0])] if apart else [])]
    for node_count, edge_count in orders:
        if edge_count == len(block) and (nodes := _nodes(ends, node_count)) is not None:
            sure = apart or not all(name.isdigit() for name in ends)
            return Counted(block, nodes, notes, sure, likely=sure or sparse or width == 2)
    if apart and (len(lone) > 1 or _nodes(ends, numbers[0]) is not None):
        raise FormatError(
            f"the counts say {numbers[0]} nodes and {numbers[1]} edges, "
            f"but {len(block)} edges between {len(ends)} nodes follow",
            head[0].line,
        )
    return None


def _numbers(row: Row) -> list[int]:
    values = [value for cell in row.filled if (value := whole_number(cell)) is not None]
    return values if len(values) == len(row.filled) else []


def _is_a_list(block: list[Row]) -> bool:
    """A small square under counts that fit it both ways is a matrix only if its diagonal is clear."""
    return any(row.filled[index] != "0" for index, row in enumerate(block))


def _nodes(ends: set[str], count: int) -> list[str] | None:
    """All the nodes' numbers, none if they have names, or None if the ends do not fit the count."""
    numbers = {value for name in ends if str(value := whole_number(name)) == name and value is not None}
    if len(numbers) < len(ends):
        return [] if len(ends) <= count else None
    first = 0 if 0 in numbers else 1
    if max(numbers) >= first + count:
        return [] if len(ends) == count else None
    check_size(nodes=count)
    return [str(value) for value in range(first, first + count)]
