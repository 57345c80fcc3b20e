"""Finds the header of a table of edges, and the columns of their ends."""

import re
from itertools import combinations
from typing import NamedTuple

from recognition.graphs.imports.attributes import IDENTIFIER, weight_rank, words_of
from recognition.graphs.imports.matrix import NO_EDGE
from recognition.graphs.imports.tables.rows import Row, without_titles
from recognition.graphs.imports.tables.squares import WIDEST_EDGE, are_default_names, has_clear_diagonal
from recognition.graphs.imports.values import is_amount, number
from recognition.ink.formats.common import FormatError

LOWEST_HEADER = MOST_COLUMNS = 20
SHORTEST_HEADING = 3
"""In bytes, so that one Chinese character is a word."""
THING = "node|vertex|vertice|id|name|label|city|town|station|airport|state|point|index|code|knoten|person|user"
END_WORDS = {
    "source": (
        "source|from|src",
        "start|origin|orig|tail|u|parent|sender|current|first|von|quelle|de|desde|origen|origem|origine|départ",
    ),
    "target": (
        "target|to|dst|tgt",
        "end|destination|dest|head|v|child|receiver|recipient|next|second|nach|ziel|vers|à|hasta|para|destino|arrivée",
    ),
}
"""The words that are hardly ever a node's name, and those that may be."""
HEADINGS = {
    end: [
        re.compile(rf"({THING})*({plain})({THING})*"),
        re.compile(rf"({THING})*({other})({THING})*|({THING})+({'1|a|i|x' if end == 'source' else '2|b|j|y'})"),
    ]
    for end, (plain, other) in END_WORDS.items()
}
LETTER_PAIRS = {("a", "b"), ("i", "j"), ("m", "n"), ("p", "q"), ("s", "t"), ("u", "v"), ("x", "y")}
"""What people head two columns with, and also call two nodes."""
COORDINATES = ({"x", "y"}, {"lat", "lon"}, {"lat", "lng"}, {"lat", "long"}, {"latitude", "longitude"})
NO_EDGES = "this looks like a table of nodes; open the table of edges, or head two columns “source” and “target”"
NEIGHBOURS = re.compile(
    r"neighbou?rs|adjacen.*|connect(ions|ed.*)|successors|children|friends|predecessors?|prereq.*|depend(s|enc).*",
    re.IGNORECASE,
)
"""Headings of a column whose cells may each list several nodes."""
ASIDE = re.compile(r"\(.{0,20}\)|\[.{0,20}\]")


class Header(NamedTuple):
    """A header's row, and the places of the two ends in it. One that is not `sure` could also be an edge."""

    row: Row
    source: int
    target: int
    sure: bool = True
    likely: bool = True

    @property
    def is_plain(self) -> bool:
        """Whether it spells out the ends and names nothing else but weights and ids, as no matrix's labels do."""
        others = [cell for place, cell in enumerate(self.row.cells) if place not in (self.source, self.target)]
        known = all(weight_rank(cell) is not None or IDENTIFIER.fullmatch(cell.lower()) for cell in others)
        return known and len(self.row.cells[self.source]) > 1


def known_header(rows: list[Row]) -> Header | None:
    """The row near the top that names a source and a target in words that we know."""
    rows = without_titles(rows)
    for index, row in enumerate(rows[:LOWEST_HEADER]):
        source, target = (_find(row, end) for end in END_WORDS)
        if source is None or target is None or any(number(cell) is not None for cell in row.cells):
            continue
        header = Header(row, source[1], target[1])
        plain, spelt_out = max(source[0], target[0]) == 0, len(row.cells[header.source]) > 1
        at_top = all(len(above.filled) != len(row.filled) for above in rows[:index])
        others = [cell for place, cell in enumerate(row.cells) if place not in (header.source, header.target)]
        if any(weight_rank(cell) is not None for cell in others) and (spelt_out or at_top):
            return header
        like_a_node = recurs(header, rows) or not (spelt_out or row.cells[header.source].islower())
        if (plain and at_top) or ((plain or at_top) and not like_a_node):
            return header
    return None


def guessed_header(rows: list[Row], headed: bool) -> Header | None:
    """The first row, if its words are unlike what stands under them. `headed` says that it surely is a header."""
    head, *body = without_titles(rows) or [Row(0, [])]
    body = [row for row in body if len(row.filled) > 1 and row.cells != head.cells]
    if not body or len(head.filled) < 2 or not head.cells[0]:
        return None
    columns = [
        [row.cells[place] for row in body if row.cells[place : place + 1] > [""]] for place in range(len(head.cells))
    ]
    typed = any(
        _is_word(cell) and under and all(map(is_amount, under)) for cell, under in zip(head.cells, columns, strict=True)
    )
    numbered = are_default_names(head.cells) and not any(map(is_amount, columns[0]))
    named = numbered or any(map(NEIGHBOURS.fullmatch, head.cells[1:2]))
    sure = headed or typed or (named and not recurs(Header(head, 0, 1), body))
    if not sure and (len(head.filled) > 2 or not all(map(_is_word, head.filled))):
        return None
    firsts = {row.cells[0] for row in body}
    located = typed and {cell.lower() for cell in head.filled[1:]} in COORDINATES
    if located and len(firsts) == len(body) and not firsts >= set(columns[1]):
        raise FormatError(NO_EDGES, head.line)
    places = [place for place, cell in enumerate(head.cells) if cell]
    if len(places) > 2:
        places = [place for place in places if not IDENTIFIER.fullmatch(head.cells[place].lower())]
    wide = len(places) > WIDEST_EDGE
    places = [place for place in places if len(head.cells[place]) == 1 or weight_rank(head.cells[place]) is None]
    if len(places) < 2:
        if sure and (present := [end for end in END_WORDS if _find(head, end)]):
            raise FormatError(
                f"the header names no {'target' if present == ['source'] else 'source'} column", head.line
            )
        return None
    source, target = _ends(places, columns)
    if (found := _find(head, "target")) and found[1] == source:
        source, target = target, source
    header = Header(head, source, target)
    if not headed and recurs(header, body) and not (typed and _is_letter_pair(header)):
        twice = _is_letter_pair(header) and sum(row.cells == head.cells for row in rows) > 1
        return header._replace(sure=False, likely=False) if twice else None
    numeric = all(is_amount(cell) for under in columns for cell in under)
    if numeric and len(head.cells) >= WIDEST_EDGE and 1 < len(body) <= len(head.cells) + 1 and has_clear_diagonal(body):
        raise FormatError(f"the matrix needs one row for each column, and has {len(body)} rows", head.line)
    if numeric and len(places) > WIDEST_EDGE:
        return None
    if len(body) > 1 and columns[source] == columns[target]:
        raise FormatError("no two columns hold the edges' ends; head them “source” and “target”", head.line)
    if not set(columns[source]) & set(columns[target]):
        keys = ("id", "name", *(("label", "node", "vertex") if all(map(is_amount, columns[target])) else ()))
        if head.cells[source].lower() in keys and len(set(columns[source])) == len(body):
            raise FormatError(NO_EDGES, head.line)
        if wide:
            return None
    return header if sure else _doubtful(header, columns[source], columns[target])


def _ends(places: list[int], columns: list[list[str]]) -> tuple[int, int]:
    """The first two columns, unless they share no name and two others do. Numbers may be shared by chance."""
    if set(columns[places[0]]) & set(columns[places[1]]):
        return places[0], places[1]
    names = {place: {cell for cell in columns[place] if not is_amount(cell)} for place in places[:MOST_COLUMNS]}
    return max(combinations(names, 2), key=lambda pair: len(names[pair[0]] & names[pair[1]]))


def _doubtful(header: Header, sources: list[str], targets: list[str]) -> Header | None:
    """Two words that come nowhere else are a header, or an edge apart from all the others."""
    cells = [header.row.cells[header.source], header.row.cells[header.target]]
    shapes = {_shape(name) for name in (*sources, *targets)}
    unlike = not any(_shape(cell) in shapes for cell in cells)
    linked = len({*sources, *targets}) <= len(sources) + 1 and len(sources) > 1
    if not unlike and min(len(cell.encode()) for cell in cells) < SHORTEST_HEADING:
        runs_on = chr(ord(cells[1][0]) + 1) in (*sources, *targets)
        return header._replace(sure=False, likely=linked and not runs_on) if _is_letter_pair(header) else None
    return header._replace(sure=False, likely=unlike or linked)


def _is_letter_pair(header: Header) -> bool:
    return (header.row.cells[header.source].lower(), header.row.cells[header.target].lower()) in LETTER_PAIRS


def _shape(name: str) -> tuple[bool, ...]:
    return len(name.encode()) >= SHORTEST_HEADING, name[0].isupper(), name[-1].isdigit()


def _is_word(cell: str) -> bool:
    return cell[:1].isalpha() and (cell.lower() not in NO_EDGE or cell.lower() == "x")


def _find(row: Row, end: str) -> tuple[int, int] | None:
    """How doubtful the best name for this end is, from 0, and its place."""
    found = []
    for place, cell in enumerate(row.cells):
        words = words_of(ASIDE.sub("", cell[:60]))
        found += [(rank, place) for rank, heading in enumerate(HEADINGS[end]) if heading.fullmatch("".join(words))]
        if words and HEADINGS[end][0].fullmatch(words[0]) and weight_rank(cell) is None:
            found.append((len(HEADINGS[end]), place))
    return min(found, default=None)


def recurs(header: Header, rows: list[Row]) -> bool:
    """Whether a heading is a node in another row, or is numbered like the nodes there."""
    places = header.source, header.target
    headings = {header.row.cells[place] for place in places}
    names = {
        row.cells[place] for row in rows if row.cells != header.row.cells for place in places if place < len(row.cells)
    }
    return bool(headings & names or {_stem(cell) for cell in headings} & {_stem(name) for name in names} - {""})


def _stem(name: str) -> str:
    stem = re.sub(r"(\d+|(?<=[ _a-z])[A-Z])$", "", name[:60])
    return stem if stem != name else ""
