"""Graphs as Python prints them: NetworkX's edge list, edges with their data, and each node's neighbours."""

import ast
import re
import warnings
from collections.abc import Collection
from typing import Any

from recognition.graphs.imports.content import MAX_WRITTEN, Content, lines_of
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.lists import list_readings
from recognition.graphs.imports.network import FileEdge, Network
from recognition.graphs.imports.node_link import ENDS, as_text, file_edge
from recognition.ink.formats.common import FormatError

NODE = r"\([^()]*+\)|[^\s,;(){}]++"
EDGE_LINE = re.compile(rf"\s*+({NODE})[\s,;]++({NODE})[\s,;]++(\{{.*\}})\s*+")
SPLIT_LINE = re.compile(r"([^\t,;{]++)[\t,;]([^\t,;{]++)[\t,;](\{.*\})\s*+")
NUMPY_SCALAR = re.compile(r"\bnp\.\w++\(([^()]*+)\)")
JSON_KEYS = ("nodes", "vertices", "edges", "links", "matrix", "elements", "graph")


def read(content: Content) -> list[Network] | None:
    """The readings, or None if the text is none of these."""
    if len(content.text) > MAX_WRITTEN:
        return None
    if content.literal.lstrip().startswith(("{", "[")):
        return _literal_readings(_evaluated(content.literal.strip().removesuffix(";")))
    lines = lines_of(content.text)
    matches = [SPLIT_LINE.fullmatch(text) or EDGE_LINE.fullmatch(text) for _, text in lines]
    if 2 * sum(map(bool, matches)) < len(lines) or not any(matches):
        return None
    edges = []
    for (line, _), match in zip(lines, matches, strict=True):
        if not match or not isinstance(data := _evaluated(match[3]), dict):
            raise FormatError("a line of NetworkX's edge list looks like A B {'weight': 4}", line)
        edges.append(FileEdge(match[1], match[2], None, as_text(data), line))
    return list_readings(edges, "edge list")


def _evaluated(text: str) -> Any:
    """The value of a literal, or None. Nothing in it is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(NUMPY_SCALAR.sub(r"\1", text))
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None


def _literal_readings(value: Any) -> list[Network] | None:
    if isinstance(value, list) and _lists_edges_with_data(value):
        return list_readings([_edge(*edge) for edge in value], "edge list")
    if isinstance(value, list) and _lists_neighbours(value):
        value = dict(enumerate(value))
    if not isinstance(value, dict) or not value or any(key in value for key in JSON_KEYS):
        return None
    if not all(isinstance(neighbours, dict | list | set | tuple) for neighbours in value.values()):
        return None
    if rows := _rows_of_columns(value):
        return list_readings(list(map(file_edge, rows)), "edge list")
    if _holds_a_matrix(value):
        value = {source: dict(zip(value, row, strict=True)) for source, row in value.items()}
    elif all(
        isinstance(name, str) and isinstance(pair, tuple) and _are_numbers(pair, 2) for name, pair in value.items()
    ):
        raise FormatError("these are the places of nodes; open the edges, like {'A': {'B': 4}}")
    entries = [FileEdge(_name(source), "") for source in value]
    for source, neighbours in value.items():
        listed = sorted(neighbours, key=str) if isinstance(neighbours, set) else neighbours
        for each in listed.items() if isinstance(listed, dict) else listed:
            pair = isinstance(each, list | tuple) and len(each) == 2 and not isinstance(source, tuple)
            target, data = each if pair or isinstance(listed, dict) else (each, {})
            if _is_reversed(source, target, data, value):
                raise FormatError("write each neighbour before its weight, like {'A': {'B': 4}}")
            entries.append(_edge(source, target, data))
    return list_readings(entries, "adjacency list")


def _lists_edges_with_data(rows: list[Any]) -> bool:
    return all(isinstance(row, tuple) and len(row) == 3 for row in rows) and any(isinstance(r[2], dict) for r in rows)


def _lists_neighbours(rows: list[Any]) -> bool:
    """Whether row i holds the neighbours of node i: with their weights, or in rows that fit no matrix or edge list."""
    if not all(isinstance(row, list) for row in rows):
        return False
    entries = [each for row in rows for each in row]
    weighted = all(isinstance(each, list | tuple) and len(each) == 2 for each in entries)
    ends = [each[0] for each in entries] if weighted else entries
    if not ends or not all(isinstance(end, int) and 0 <= end < len(rows) for end in ends):
        return False
    ragged = len(set(map(len, rows))) > 1
    return weighted or (ragged and all(len({index, *row}) > len(row) for index, row in enumerate(rows)))


def _rows_of_columns(columns: dict[Any, Any]) -> list[dict[str, Any]]:
    """The edges, if these are a table's columns as pandas takes them."""
    if not all(isinstance(name, str) and isinstance(cells, list) for name, cells in columns.items()):
        return []
    if not all({name.lower() for name in columns}.intersection(names) for names in ENDS):
        return []
    named = any(isinstance(cell, str) and cell in columns for cells in columns.values() for cell in cells)
    if named or len(set(map(len, columns.values()))) > 1:
        return []
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _holds_a_matrix(rows: dict[Any, Any]) -> bool:
    """Whether each node has a number for every node, and 0 for itself."""
    square = all(isinstance(row, list) and _are_numbers(row, len(rows)) for row in rows.values())
    return square and len(rows) > 1 and all(row[index] == 0 for index, row in enumerate(rows.values()))


def _are_numbers(values: Collection[object], count: int) -> bool:
    return len(values) == count and all(isinstance(each, int | float) for each in values)


def _is_reversed(source: object, target: object, data: object, nodes: Collection[object]) -> bool:
    """Whether what stands for the weight is the node, as in an automaton's `{'q0': {'a': 'q1'}}`."""
    if isinstance(source, str):
        return isinstance(data, str) and (data in nodes or not isinstance(target, str))
    return isinstance(target, str) and target not in nodes and isinstance(data, int) and data in nodes


def _name(value: object) -> str:
    if isinstance(value, dict | list | set) or value is None or not str(value).strip():
        raise FormatError("a node's name must be text or a number")
    return str(value)


def _edge(source: object, target: object, data: object) -> FileEdge:
    given = data if isinstance(data, dict) else {"weight": data}
    if any(isinstance(value, dict) for value in given.values()):
        raise FormatError("a dictionary of neighbours looks like {'A': {'B': 4}}, and this one is nested deeper")
    return FileEdge(_name(source), _name(target), None, as_text(given))


IMPORTER = Importer("python", "Python literals", read, rank=200)
