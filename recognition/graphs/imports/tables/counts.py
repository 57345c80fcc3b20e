"""The counts of nodes and edges that programming courses put above a list or a matrix."""

import re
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
THINGS = r"(?:number of )?(?:nodes|vertices|edges|arcs)|(?:un)?(?:directed|weighted)"
WORDS = re.compile(rf"\b(?:(?:{THINGS})\b|[nmve] ?(?=[:=])) ?[:=]?", re.IGNORECASE)
"""What may stand beside the counts."""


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
    rows = _only_case([row for row in rows[:MOST_NUMBERS] if not _is_flag(row)] + rows[MOST_NUMBERS:])
    if named := _under_names(rows):
        return named
    lone = list(takewhile(lambda row: len(_numbers(row)) == 1, rows[:MOST_NUMBERS]))
    head, body = (lone, rows[len(lone) :]) if lone else (rows[:1], rows[1:])
    numbers = [value for row in head for value in _numbers(row)]
    if not body or not 0 < len(numbers) <= MOST_NUMBERS or numbers[0] < 2:
        return None
    width = len(body[0].filled)
    block = list(takewhile(lambda row: len(row.filled) == width, body))
    after = body[len(block) :]
    apart = bool(lone) or len(numbers) != width or bool(WORDS.search(" ".join(head[0].filled)))
    notes = [f"Line {head[0].line} was taken as the size of the graph."]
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
    orders = [(numbers[0], len(block) if sparse else numbers[1])]
    orders += [(numbers[1], numbers[0])] if apart or numbers[0] > numbers[1] == len(ends) else []
    for node_count, edge_count in orders:
        if edge_count == len(block) and (nodes := _nodes(ends, node_count)) is not None:
            sure = apart or not all(name.isdigit() for name in ends)
            outside = node_count == len(ends) and str(edge_count) not in ends
            return Counted(block, nodes, notes, sure, likely=sure or sparse or outside or width == 2)
    if apart and (len(lone) > 1 or _nodes(ends, numbers[0]) is not None):
        raise FormatError(
            f"the counts say {numbers[0]} nodes and {numbers[1]} edges, "
            f"but {len(block)} edges between {len(ends)} nodes follow",
            head[0].line,
        )
    return None


def _numbers(row: Row) -> list[int]:
    """The row's whole numbers, if it has nothing else but words for them."""
    text, worded = WORDS.subn(" ", " ".join(row.filled))
    cells = text.replace(",", " ").split() if worded else row.filled
    values = [value for cell in cells if (value := whole_number(cell)) is not None]
    return values if len(values) == len(cells) else []


def _is_flag(row: Row) -> bool:
    return len(row.filled) == 1 and row.filled[0].lower() in ("true", "false", "directed", "undirected")


def _only_case(rows: list[Row]) -> list[Row]:
    """Without the count of test cases that contests put above the first graph's own counts."""
    if len(rows) < WIDEST_EDGE or len(cases := _numbers(rows[0])) != 1:
        return rows
    at = 1
    for _ in range(cases[0]):
        if at >= len(rows) or len(counts := _numbers(rows[at])) != 2 or counts[0] < 2 or not counts[1]:
            return rows
        edges, at = rows[at + 1 : at + 1 + counts[1]], at + 1 + counts[1]
        if len({cell for row in edges for cell in row.filled[:2]}) > counts[0]:
            return rows
    if at == len(rows) and cases[0] > 1:
        raise FormatError(f"there are {cases[0]} graphs here, each under its counts; open one at a time", rows[0].line)
    return rows[1:] if at == len(rows) else rows


def _under_names(rows: list[Row]) -> Counted | None:
    """The count of nodes, that many names on lines of their own, and a matrix or edges, perhaps under their count."""
    if not rows or len(size := _numbers(rows[0])) != 1 or not 1 < size[0] < len(rows) - 1:
        return None
    listed, body = rows[1 : size[0] + 1], rows[size[0] + 1 :]
    if any(len(row.filled) != 1 for row in listed) or all(map(_numbers, listed[:MOST_NUMBERS])):
        return None
    names, notes = [row.filled[0] for row in listed], [f"Line {rows[0].line} was taken as the size of the graph."]
    body = body[1:] if _numbers(body[0]) == [len(body) - 1] else body
    if not body or any(len(row.filled) == 1 for row in body):
        return None
    if {cell for row in body for cell in row.filled[:2]} <= set(names):
        return Counted(body, names, notes)
    if all(len(row.filled) == len(body) == len(names) for row in body) and not _is_a_list(body):
        return Counted([Row(listed[0].line, names), *body], None, notes)
    if all(map(_numbers, body)):
        raise FormatError("the edges must call their ends by the names above them", body[0].line)
    return None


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
