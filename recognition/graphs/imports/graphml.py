"""GraphML, with the drawing that yEd adds to it."""

import html
import re
from collections.abc import Iterator

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.document import document_readings
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.network import FileEdge, FileNode, Network, check_size, described, shortened
from recognition.graphs.imports.values import number
from recognition.ink.formats.common import FormatError
from recognition.ink.formats.markup import Element, attributes, children, tag
from recognition.sketch.events import MAX_TEXT

MAX_DEFAULTS = 100
LONGEST_DEFAULT = 200
HTML_TAG = re.compile(r"<[^<>]*>")
REFERENCE = re.compile(r"\{\w+:GraphMLReference (\w+)\}")
"""How yEd Live points to a style that several items share."""
INLINE = {
    **{name: name for name in ("label", "name", "x", "y", "weight", "cost", "distance", "length", "capacity", "value")},
    **{"maintext": "label", "text": "label", "positionx": "x", "positiony": "y"},
}
"""Graph Online and other drawing sites write these on the node or edge itself, and not as keys."""
TRUTH = {"1": "true", "0": "false"}
DIRECTED = ("directed", "isdirected", "isdirect")


def read(content: Content) -> list[Network] | None:
    """The readings of each graph in the file, or None if it is not GraphML."""
    if content.xml is None or tag(content.xml) != "graphml":
        return None
    graphs = children(content.xml, "graph")
    check_size(graphs=len(graphs))
    file = _File(content.xml)
    return [
        network
        for index, graph in enumerate(graphs, 1)
        for network in file.readings(graph, f"Graph {shortened(graph.get('id') or str(index))}")
    ]


class _File:
    def __init__(self, root: Element) -> None:
        self.names: dict[str, str] = {}
        self.flags: set[str] = set()
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        for key in children(root, "key"):
            given = attributes(key)
            name = self.names[given.get("id", "")] = given.get("attr.name", given.get("id", ""))[:MAX_TEXT].lower()
            self.flags |= {name} if given.get("attr.type") == "boolean" else set()
            for default in children(key, "default"):
                for kind in (kind for kind in self.defaults if given.get("for", "all") in (kind, "all")):
                    self.defaults[kind][name] = (default.text or "").strip()[:LONGEST_DEFAULT]
        if max(map(len, self.defaults.values())) > MAX_DEFAULTS:
            raise FormatError(f"at most {MAX_DEFAULTS} keys may have a default")
        self.shared = {
            given["key"]: style
            for store in _inside(root, "shareddata")
            for style in store
            if "key" in (given := attributes(style))
        }

    def readings(self, graph: Element, title: str) -> list[Network]:
        """Groups only gather nodes, and captions only stand beside them. Either is a node once an edge ends at it."""
        if (hyperedge := next(_inside(graph, "hyperedge"), None)) is not None:
            raise FormatError("a board cannot hold a hyperedge", hyperedge.sourceline)
        lines = [edge for inner in _inside(graph, "graph") for edge in children(inner, "edge")]
        boxes = [node for inner in _inside(graph, "graph") for node in children(inner, "node")]
        check_size(edges=len(lines))
        edges = list(map(self._edge, lines))
        ends = {end for edge in edges for end in (edge.source, edge.target)}
        groups = {node for node in boxes if children(node, "graph") or "yfiles.foldertype" in attributes(node)}
        frameless = set(filter(_is_frameless, boxes))
        captions = frameless if any(node.get("id") in ends and node not in frameless for node in boxes) else set()
        kept = [node for node in boxes if node.get("id") in ends or (node not in groups and node not in captions)]
        check_size(nodes=len(kept))
        drawn = next(_inside(graph, "edgelabel"), None) is not None
        shown_first = drawn and any(number(edge.data.get("label", "")) is not None for edge in edges)
        readings = document_readings(list(map(self._node, kept)), edges, title, shown_first)
        if groups.intersection(kept):
            described(readings, note="An edge ends at a group, so that group is a node of its own.")
        if captions.difference(kept, groups):
            described(readings, note="Text without a frame or an edge was taken as a caption, and left out.")
        return readings

    def _data(self, element: Element) -> dict[str, str]:
        given = attributes(element)
        if given.get("useweight") == "false":
            given.pop("weight", None)
        data = self.defaults[tag(element)] | {INLINE[name]: given[name] for name in INLINE if given.get(name)}
        for child in children(element, "data"):
            key = child.get("key", "")
            data[self.names.get(key, key[:MAX_TEXT].lower())] = (child.text or "").strip()
        data |= {name: TRUTH.get(value, value) for name, value in data.items() if name in self.flags}
        labels = map(_label_text, _drawn(element, "nodelabel", "edgelabel", "label"))
        if label := next(filter(None, labels), ""):
            data["label"] = label
        return data

    def _node(self, node: Element) -> FileNode:
        data = self._data(node)
        if (box := next(_drawn(node, "geometry", "rectd"), None)) is not None:
            x, y, width, height = (number(attributes(box).get(name, "")) or 0 for name in ("x", "y", "width", "height"))
            data |= {"x": str(x + width / 2), "y": str(y + height / 2)}
        return FileNode(node.get("id", ""), data, node.sourceline)

    def _edge(self, edge: Element) -> FileEdge:
        """yEd marks every graph as directed, so its arrowheads decide. An edge with two goes both ways."""
        given, data = attributes(edge), self._data(edge)
        source, target = given.get("source", given.get("vertex1", "")), given.get("target", given.get("vertex2", ""))
        defaults = (attributes(graph).get("edgedefault", "").lower() for graph in edge.iterancestors())
        directed = next(filter(None, defaults), "") == "directed"
        directed = next((given[name].lower() in ("true", "1") for name in DIRECTED if name in given), directed)
        if heads := self._heads(edge):
            directed = heads[0] != heads[1]
            source, target = (target, source) if directed and heads[0] else (source, target)
        if any(style.get("type", "line") != "line" for style in _drawn(edge, "linestyle")):
            data["dashed"] = "true"
        return FileEdge(source, target, directed, data, edge.sourceline)

    def _heads(self, edge: Element) -> tuple[bool, bool] | None:
        """Whether an arrowhead is drawn at the source and at the target; None if the file holds no drawing."""
        for arrows in _drawn(edge, "arrows"):
            return arrows.get("source", "none") != "none", arrows.get("target", "none") != "none"
        styles = [self.shared.get(link.get("ResourceKey", "")) for link in _drawn(edge, "graphmlreference")]
        for style in (*styles, *(child for data in children(edge, "data") for child in data)):
            if style is not None and tag(style).endswith("edgestyle"):
                return self._has_head(style, "sourcearrow"), self._has_head(style, "targetarrow")
        return None

    def _has_head(self, style: Element, end: str) -> bool:
        given = attributes(style).get(end, "none")
        arrow = self.shared.get(link[1]) if (link := REFERENCE.fullmatch(given)) else None
        arrow = next((child for part in children(style, f"{tag(style)}.{end}") for child in part), arrow)
        kind = given if arrow is None else attributes(arrow).get("type", "default")
        return "none" not in kind.lower()


def _inside(element: Element, *tags: str) -> Iterator[Element]:
    return (each for each in element.iter() if tag(each) in tags)


def _drawn(element: Element, *tags: str) -> Iterator[Element]:
    """Parts of this node's or edge's own drawing."""
    return (each for data in children(element, "data") for each in _inside(data, *tags))


def _label_text(label: Element) -> str:
    given = attributes(label)
    text = "".join(part.text or "" for part in children(label, "label.text")) or given.get("text") or label.text or ""
    if text.lstrip().lower().startswith("<html>"):
        text = html.unescape(HTML_TAG.sub(lambda found: "\n" if found[0].lower().startswith("<br") else "", text))
    return "" if given.get("visible") == "false" else text.strip()


def _is_frameless(node: Element) -> bool:
    parts = [attributes(part) for part in _drawn(node, "borderstyle", "fill")]
    return len(parts) > 1 and all(part.get("hascolor") == "false" for part in parts)


IMPORTER = Importer("graphml", "GraphML", read, rank=2)
