"""Graphs as Python prints them: NetworkX's edge list, edges with their data, and dictionaries of neighbours."""

import ast
import re
import warnings
from typing import Any

from recognition.graphs.imports.content import MAX_WRITTEN, Content, lines_of
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.lists import list_readings
from recognition.graphs.imports.network import FileEdge, Network
from recognition.graphs.imports.node_link import as_text
from recognition.ink.formats.common import FormatError

NODE = r"\([^()]*+\)|[^\s,;(){}]++"
EDGE_LINE = re.compile(rf"\s*+({NODE})[\s,;]++({NODE})[\s,;]++(\{{.*\}})\s*+")
SPLIT_LINE = re.compile(r"([^\t,;{]++)[\t,;]([^\t,;{]++)[\t,;](\{.*\})\s*+")
NUMPY_SCALAR = re.compile(r"\bnp\.\w++\(([^()]*+)\)")
JSON_KEYS = ("nodes", "vertices", "edges", "links", "matrix", "elements", "graph")


def read(content: Content) -> list[Network] | None:
    """The readings, or None if the text is none of these."""
    if len(content.text) > MAX_WRITTEN or "{" not in content.text:
        return None
    if content.literal.lstrip().startswith(("{", "[(")):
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
    if isinstance(value, list) and value and all(isinstance(edge, tuple) and len(edge) == 3 for edge in value):
        return list_readings([_edge(*edge) for edge in value], "edge list")
    if not isinstance(value, dict) or not value or any(key in value for key in JSON_KEYS):
        return None
    if not all(isinstance(neighbours, dict | list | set | tuple) for neighbours in value.values()):
        return None
    entries = [FileEdge(_name(source), "") for source in value]
    for source, neighbours in value.items():
        listed = sorted(neighbours, key=str) if isinstance(neighbours, set) else neighbours
        for each in listed.items() if isinstance(listed, dict) else listed:
            pair = isinstance(each, list | tuple) and len(each) == 2 and not isinstance(source, tuple)
            target, data = each if pair or isinstance(listed, dict) else (each, {})
            if isinstance(source, str) and isinstance(data, str) and (data in value or not isinstance(target, str)):
                raise FormatError("write each neighbour before its weight, like {'A': {'B': 4}}")
            entries.append(_edge(source, target, data))
    return list_readings(entries, "adjacency list")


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
