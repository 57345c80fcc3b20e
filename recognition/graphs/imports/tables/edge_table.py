"""Tables with an edge in each row, and tables with a node and its neighbours in each."""

import re
from collections.abc import Sequence

from recognition.graphs.imports.attributes import IDENTIFIER, spaced, weight_rank, words_of
from recognition.graphs.imports.lists import is_lone_node, list_readings, noting_heading
from recognition.graphs.imports.network import FileEdge, Network, described, shortened
from recognition.graphs.imports.tables.headers import NEIGHBOURS, NO_EDGES, Header, recurs
from recognition.graphs.imports.tables.rows import Row, counts_up, without_titles
from recognition.graphs.imports.tables.squares import WIDEST_EDGE
from recognition.graphs.imports.values import is_amount, number
from recognition.ink.formats.common import FormatError

KINDS = {"directed": True, "undirected": False}
ANSWERS = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}
ONE_WAY = {"directed": True, "oneway": True, "undirected": False, "bidirectional": False, "twoway": False}
"""Columns that say yes or no, and whether a yes makes an arrow."""
NO_WEIGHT = {"year", "date", "timestamp", "type", "group", "class", "lat", "lon", "latitude", "longitude"}
NO_NEIGHBOUR = ("-", "–", "—", "none", "n/a")
SPARSE = 4
TWO_LETTERS = re.compile(r"[A-Z]{2}|[a-z]{2}")
REMARK = re.compile(r".*:.*|\S+( \S+){3,}")


def bare_readings(rows: list[Row], nodes: Sequence[str] = ()) -> list[Network]:
    """Source, target and perhaps weight, in that order. `nodes` are in the graph whether or not a row names them."""
    body = without_titles(rows)
    if len(body[0].filled) == 1 and not all(is_lone_node(row.filled[0]) for row in body):
        raise FormatError("no row is an edge, like A, B, 4 or A -> B 4", body[0].line)
    if len(body) >= WIDEST_EDGE and all(set(row.cells) <= {"0", "1"} for row in body):
        raise FormatError("a table of only 0 and 1 is no list of edges", body[0].line)
    if not nodes and _are_places(body):
        raise FormatError(NO_EDGES, body[0].line)
    if len(body) > 1 and set(body[-1].filled) in _end_marks(body):
        note = f"Line {body[-1].line} was taken to mark the end."
        return described(bare_readings([row for row in rows if row.line < body[-1].line], nodes), note=note)
    if _is_headed_by_a_weight(body):
        if not all(map(_is_lettered_edge, body[1:])):
            raise FormatError(NO_EDGES, body[0].line)
        return _lettered_readings(body[1:])
    above = [row for row in rows if row.filled and row.line < body[0].line]
    lone = [row for row in above if is_lone_node(row.filled[0])]
    entries = _entries(Header(Row(0, ["", "", "weight"]), 0, 1), lone + body)
    readings = list_readings([*(FileEdge(name, "") for name in nodes), *entries], "edge list")
    if len(body) > 1 and all(_is_lettered_edge(row) for row in body):
        readings = described(_lettered_readings(body), "with a node for each letter") + readings
    return noting_heading(readings, body[0].line) if len(lone) < len(above) else readings


def headed_readings(header: Header, rows: list[Row]) -> list[Network]:
    """The rows under a header, which may be repeated among them."""
    body = [row for row in rows if row.filled and row.line > header.row.line]
    if len(header.row.filled) > 2 or not recurs(header, body):  # Otherwise `u,v` below is an edge.
        body = [row for row in body if row.cells != header.row.cells]
    entries = _entries(header, body)
    if NEIGHBOURS.fullmatch(header.row.cells[header.target]) and _each_once(entries):
        entries = _unpacked(entries)
    readings = list_readings(entries, "edge list")
    above = any(row.filled and row.line < header.row.line for row in rows)
    return noting_heading(readings, header.row.line) if above else readings


def neighbour_readings(rows: list[Row]) -> list[Network]:
    """Rows of unequal length in which every node has a row of its own, as NetworkX's adjacency list; else nothing."""
    rows = [row for row in rows if row.filled]
    owners = [row.cells[0] for row in rows]
    names = {cell for row in rows for cell in row.filled}
    if len(owners) != len(names) or set(owners) != names or len({len(row.filled) for row in rows}) == 1:
        return []
    if all(len(row.filled) < WIDEST_EDGE for row in rows) or any(row.cells[0] in row.cells[1:] for row in rows):
        return []
    edges = [FileEdge(row.cells[0], name, line=row.line) for row in rows for name in row.filled[1:]]
    return list_readings([*(FileEdge(name, "") for name in owners), *edges], "list of neighbours")


def paired_readings(rows: list[Row]) -> list[Network]:
    """Rows of a node and its neighbours, each with a weight in its cell like `2,7`; else nothing."""
    rows = [row for row in rows if row.filled]
    owners = dict.fromkeys(row.cells[0] for row in rows)
    pairs = [(row, *cell.partition(",")[::2]) for row in rows for cell in row.filled[1:]]
    if len(owners) < len(rows) or all(len(row.filled) < WIDEST_EDGE for row in rows):
        return []
    if not all(name in owners and name != row.cells[0] and is_amount(cost) for row, name, cost in pairs):
        return []
    edges = [FileEdge(row.cells[0], name, None, {"weight": cost.strip()}, row.line) for row, name, cost in pairs]
    return list_readings([*(FileEdge(name, "") for name in owners), *edges], "adjacency list")


def _is_lettered_edge(row: Row) -> bool:
    """As textbooks write `AB 4`."""
    return len(row.filled) == 2 and bool(TWO_LETTERS.fullmatch(row.cells[0])) and is_amount(row.cells[1])


def _lettered_readings(rows: list[Row]) -> list[Network]:
    edges = [FileEdge(cells[0][0], cells[0][1], None, {"weight": cells[1]}, line) for line, cells in rows]
    return list_readings(edges, "edge list")


def _is_headed_by_a_weight(rows: list[Row]) -> bool:
    """Whether the second of just two columns is one of weights, as under `Edge, Weight`."""
    if len(rows) < 2 or any(len(row.filled) != 2 for row in rows):
        return False
    heading, *under = (row.filled[1] for row in rows)
    return len(heading) > 1 and weight_rank(heading) is not None and all(map(is_amount, under))


def _end_marks(rows: list[Row]) -> list[set[str]]:
    """Programs that read no count stop at a row of -1 or of 0, where that is no node or an edge without length."""
    names = {cell for row in rows[:-1] for cell in row.cells[:2]}
    weighted = len(rows[-1].filled) == WIDEST_EDGE and rows[-2].filled != rows[-1].filled
    return [{mark} for mark in ("-1", "0") if mark not in names or (weighted and mark == "0")]


def _each_once(entries: list[FileEdge]) -> bool:
    return len({entry.source for entry in entries}) == len(entries)


def _unpacked(entries: list[FileEdge]) -> list[FileEdge]:
    """An edge to each of the nodes that a target's cell lists."""
    sources = {entry.source for entry in entries}

    def names(cell: str) -> list[str]:
        parts = [part.strip(" '[]") for part in re.split("[,;|]", cell)]
        return cell.split() if cell not in sources and sources >= set(cell.split()) > set() else parts

    return [entry._replace(target=name) for entry in entries for name in names(entry.target)]


def _entries(header: Header, rows: list[Row]) -> list[FileEdge]:
    names = {
        place: spaced(shortened(cell))
        for place, cell in enumerate(header.row.cells)
        if cell and place not in (header.source, header.target) and not _tells_of_an_end(cell, header)
    }
    if len(names) == 1 and all(weight_rank(name) is not None for name in names.values()):
        names = dict.fromkeys(names, "weight")
    entries, lists_neighbours = [], NEIGHBOURS.fullmatch(header.row.cells[header.target])
    declared = header.sure and header.row.line > 0
    for line, cells in rows:
        if any(cells[len(header.row.cells) :]):
            raise FormatError("the row has too many cells: an edge is a source, a target and perhaps a weight", line)
        cells = cells + [""] * (len(header.row.cells) - len(cells))
        source, target = cells[header.source], cells[header.target]
        target = "" if lists_neighbours and target.lower() in NO_NEIGHBOUR else target
        data = {name: cells[place] for place, name in reversed(names.items())}
        amounts = [value for name, value in data.items() if not IDENTIFIER.fullmatch(name)]
        if not source or (not target and (data.get("weight") or any(map(is_amount, amounts)))):
            raise FormatError("an edge needs both a source and a target", line)
        if "->" in source + target:
            raise FormatError("write edges either with arrows, like A -> B 4, or in cells, like A, B, 4", line)
        if not target and REMARK.fullmatch(source):
            raise FormatError(f"{shortened(source)!r} is neither an edge nor a node; put # before a remark", line)
        if source.endswith((":", "=")) or target == "=" or (not declared and any(map(_is_code, (source, target)))):
            raise FormatError(f"{shortened(' '.join(cells).strip())!r} is no edge; put # before a remark", line)
        kept = {name: data[name] for name in names.values() if not NO_WEIGHT.intersection(words_of(name))}
        kept = {name: value for name, value in kept.items() if _question(name) not in ONE_WAY}
        entries.append(FileEdge(source, target, _is_directed(data), kept, line))
    return entries


def _is_code(name: str) -> bool:
    """Whether it is a piece of a program's line, as `edge(a` and `A = B` are."""
    cut_off = any(name.count(opening) != name.count(closing) for opening, closing in ("()", "[]", "{}"))
    return " = " in name or (cut_off and len(name) > 1)


def _question(name: str) -> str:
    return "".join(words_of(name)).removeprefix("is")


def _is_directed(data: dict[str, str]) -> bool | None:
    for name, value in data.items():
        if _question(name) in ONE_WAY and value.lower() in ANSWERS:
            return ANSWERS[value.lower()] == ONE_WAY[_question(name)]
    return KINDS.get((data.get("directed") or data.get("type", "")).lower())


def _are_places(rows: list[Row]) -> bool:
    """Whether each row is a node and its coordinates: numbers that are few of them nodes, and far apart."""
    if len(rows) <= WIDEST_EDGE or any(len(row.filled) != WIDEST_EDGE for row in rows):
        return False
    names, across = ({row.filled[place] for row in rows} for place in (0, 1))
    values = [value for cell in across if (value := number(cell)) is not None]
    if len(names) < len(rows) or len(values) < len(across) or 2 * len(across - names) <= len(rows):
        return False
    numbered = counts_up([row.filled[0] for row in rows])
    spread = any(value % 1 or value < 0 for value in values) or max(values) - min(values) > SPARSE * len(rows)
    return spread and (numbered or not any(map(is_amount, names)))


def _tells_of_an_end(name: str, header: Header) -> bool:
    """As `from_x` does beside `from`."""
    ends = [words_of(header.row.cells[place])[:1] for place in (header.source, header.target)]
    return ends[0] != ends[1] and len(words_of(name)) > 1 and words_of(name)[:1] in ends
