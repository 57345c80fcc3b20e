"""Node-link JSON, as NetworkX and D3 write it, and a bare list of its edges."""

from typing import Any

import msgspec
from msgspec import Struct

from recognition.graphs.imports.attributes import is_true
from recognition.graphs.imports.content import Content
from recognition.graphs.imports.document import document_readings
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.lists import list_readings, one_of_each_pair
from recognition.graphs.imports.network import FileEdge, FileNode, Network
from recognition.ink.formats.common import FormatError

ENDS = (("source", "from"), ("target", "to"))
NESTED = ("attributes", "data")
"""Where graphology and Cytoscape keep an item's attributes."""


class _Document(Struct):
    nodes: list[dict[str, Any] | str]
    edges: list[dict[str, Any]] | None = None
    links: list[dict[str, Any]] | None = None
    directed: bool = False
    multigraph: bool = False
    options: dict[str, Any] | None = None

    @property
    def is_directed(self) -> bool:
        """graphology says so among its options."""
        return self.directed or (self.options or {}).get("type") == "directed"


def read(content: Content) -> list[Network] | None:
    """The readings, or None if this is not JSON."""
    if content.json is None:
        return None
    try:
        if isinstance(content.json, list):
            return list_readings(list(map(file_edge, msgspec.convert(content.json, list[dict[str, Any]]))), "edge list")
        document = msgspec.convert(content.json, _Document, strict=False)
    except msgspec.ValidationError as error:
        raise FormatError(f"this is neither node-link JSON nor a matrix ({error})") from None
    nodes = []
    for index, node in enumerate(document.nodes):
        data = as_text(node if isinstance(node, dict) else {"id": node})
        nodes.append(FileNode(data.get("id", data.get("key", str(index))), data))
    links = document.edges if document.edges is not None else document.links
    if links is None:
        raise FormatError('node-link JSON needs "edges" or "links" beside "nodes"')
    # D3 and older NetworkX name the ends by their place in the list.
    ids = {node.id for node in nodes}
    aliases = {} if any(id.isdigit() for id in ids) else {str(index): node.id for index, node in enumerate(nodes)}
    aliases |= {name: node.id for node in nodes if (name := node.data.get("name")) and name not in ids}
    edges = [
        FileEdge(aliases.get(source, source), aliases.get(target, target), directed or document.is_directed, data)
        for source, target, directed, data, _ in map(file_edge, links)
    ]
    if not document.multigraph and not any(edge.directed for edge in edges):
        edges = one_of_each_pair(edges)
    return document_readings(nodes, edges)


def as_text(given: dict[Any, Any]) -> dict[str, str]:
    """An item's attributes as a `FileNode` or a `FileEdge` holds them. NetworkX writes a tuple as a list."""
    for name in NESTED:
        given = given | given[name] if isinstance(given.get(name), dict) else given
    return {str(name).lower(): _text(value) for name, value in given.items() if value is not None}


def _text(value: object) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ",".join(value)
    return str(value) if isinstance(value, str | float | int) else "[…]"


def file_edge(link: dict[str, Any]) -> FileEdge:
    """The edge that an object with a source and a target stands for."""
    data = as_text(link)
    source, target = (next((data.pop(name) for name in names if name in data), "") for names in ENDS)
    if not source or not target:
        raise FormatError('each edge needs a "source" and a "target"')
    at_source, at_target = (_has_head(link.get("arrows"), end) for end in ("from", "to"))
    if at_source and not at_target:
        source, target = target, source
    return FileEdge(source, target, is_true(data.get("directed", "")) or at_source != at_target or None, data)


def _has_head(arrows: object, end: str) -> bool:
    """vis.js writes `"to, from"`, `{"to": true}` or `{"to": {"enabled": true}}`."""
    if isinstance(arrows, dict):
        head = arrows.get(end)
        return bool(head.get("enabled", True) if isinstance(head, dict) else head)
    return isinstance(arrows, str) and end in arrows


IMPORTER = Importer("node-link", "node-link JSON", read, rank=202)
