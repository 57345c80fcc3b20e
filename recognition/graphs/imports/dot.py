"""Graphviz's DOT: the graph that it draws, by the language's rules for subgraphs, defaults and `strict`."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import product

from recognition.graphs.imports import dot_syntax
from recognition.graphs.imports.attributes import WEIGHT_WORDS
from recognition.graphs.imports.content import MAX_WRITTEN, Content
from recognition.graphs.imports.document import document_readings
from recognition.graphs.imports.dot_syntax import AND, GAP, QUOTED, Statement, unquoted
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.network import FileEdge, FileNode, Network, check_size, described, shortened
from recognition.graphs.imports.values import is_amount, number
from recognition.ink.formats.common import FormatError

REMARKS = re.compile(rf"(?:{GAP})*+")
HEADING = rf"(?:strict\s++)?(?:di)?graph\b\s*+(?:{QUOTED}|[\w.-]++)?(?:\s++|(?://|#).*+|/\*.{{0,200}}?\*/){{0,20}}+\{{"
START = re.compile(rf"^[ \t]*+{HEADING}", re.IGNORECASE | re.MULTILINE)
SPARE = 2
"""A file may hold this many times the nodes and edges that a board does, since some are not drawn."""
LONGEST_LABEL = 1_000
USED = {
    *("label", "xlabel", "headlabel", "taillabel", "dir", "arrowhead", "arrowtail"),
    *("style", "color", "shape", "peripheries", "pos", "key"),
}
FRAMELESS = ("none", "plain", "plaintext")
RECORD_SIGNS = re.compile(r"(\\.)|<[^<>]*>|[{}|]")

Attributes = dict[str, str]


def read(content: Content) -> list[Network] | None:
    """The readings of each graph in the text, or None if it is not DOT."""
    text = REMARKS.sub(lambda remarks: "\n" * remarks[0].count("\n"), content.text, count=1)
    if not (start := START.search(text)):
        return None
    if len(text) > MAX_WRITTEN:
        raise FormatError(f"a graph in DOT may have at most {MAX_WRITTEN:,} characters")
    graphs, bodies = dot_syntax.parse(text, start.start())
    return [network for index, graph in enumerate(graphs, 1) for network in _readings(_Graph(graph, bodies), index)]


@dataclass
class _Scope:
    """A graph or subgraph: the defaults set in it, its nodes in order, and its named subgraphs."""

    defaults: dict[str, Attributes] = field(default_factory=lambda: {"node": {}, "edge": {}})
    members: dict[str, None] = field(default_factory=dict)
    subgraphs: dict[str, "_Scope"] = field(default_factory=dict)


class _Graph:
    """Carries out the statements in order. A default applies to what is made after it, in its subgraph and below."""

    def __init__(self, graph: Statement, bodies: list[Statement]) -> None:
        self._bodies = bodies
        self.name, self.directed, self.strict = unquoted(graph["name"]), graph["type"] == "digraph", graph["strict"]
        self.nodes: dict[str, Attributes] = {}
        self.edges: dict[object, tuple[str, str, Attributes]] = {}
        self._ends: dict[int, list[str]] = {}
        self._run(graph, [_Scope()])

    def _run(self, graph: Statement, scopes: list[_Scope]) -> None:
        parts = [each for kind in ("nodes", "edges", "subgraphs") for named in graph[kind].values() for each in named]
        for statement in sorted(parts, key=lambda each: each["sequence"]):
            given = {unquoted(name).lower(): _value(value) for name, value in statement["attributes"].items()}
            given = {name: value for name, value in given.items() if name in USED or name in WEIGHT_WORDS}
            if statement["type"] == "edge":
                tails, heads = (self._end(end, scopes) for end in statement["points"])
                for tail, head in product(tails, heads):
                    self._join(tail, head, given, scopes)
            elif statement["type"] != "node":
                self._subgraph(statement, scopes)
            elif statement["name"] in ("node", "edge"):
                scopes[-1].defaults[statement["name"]] |= given
            elif statement["name"] != "graph":
                for name in self._end(statement["name"], scopes):
                    self.nodes[name] |= given

    def _subgraph(self, statement: Statement, scopes: list[_Scope]) -> list[str]:
        scope = scopes[-1].subgraphs.setdefault(statement["name"], _Scope()) if statement["name"] else _Scope()
        self._run(dot_syntax.body_of(statement, self._bodies), [*scopes, scope])
        return list(scope.members)

    def _end(self, end: str | Statement, scopes: list[_Scope]) -> list[str]:
        """The nodes that an edge's end stands for. A subgraph in the middle of a chain is carried out once."""
        if not isinstance(end, str):
            if id(end) not in self._ends:
                self._ends[id(end)] = self._subgraph(end, scopes)
            return self._ends[id(end)]
        names = unquoted(end).split(AND)
        for name in names:
            if name not in self.nodes:
                self.nodes[name] = _defaults("node", scopes)
                check_size(nodes=len(self.nodes) // SPARE)
            for scope in scopes:
                scope.members[name] = None
        return names

    def _join(self, tail: str, head: str, given: Attributes, scopes: list[_Scope]) -> None:
        pair = (tail, head) if self.directed else frozenset((tail, head))
        key = pair if self.strict else (pair, given["key"]) if "key" in given else len(self.edges)
        self.edges.setdefault(key, (tail, head, _defaults("edge", scopes)))[2].update(given)
        check_size(edges=len(self.edges) // SPARE)


def _value(text: str | None) -> str:
    return unquoted(text)[:LONGEST_LABEL]


def _defaults(kind: str, scopes: list[_Scope]) -> Attributes:
    return {name: value for scope in scopes for name, value in scope.defaults[kind].items()}


def _readings(graph: _Graph, index: int) -> list[Network]:
    drawn = [_edge(*edge, graph) for edge in graph.edges.values() if not _is_invisible(edge[2], "edge")]
    tails = _start_tails(graph, drawn)
    starts = {edge.target for edge in drawn if edge.source in tails}
    shown = {name: given for name, given in graph.nodes.items() if name not in tails and not _is_invisible(given)}
    edges = [edge for edge in drawn if edge.source in shown and edge.target in shown]
    notes = ["Edges to invisible nodes were left out."] * (
        len(edges) + sum(e.source in tails for e in drawn) < len(drawn)
    )
    if any("weight" in edge.data for edge in edges):
        edges, hinted = _settle_weights(edges)
        notes += ["Only some edges have a “weight”, so it was taken as a hint for Graphviz's layout."] * hinted
    title = f"Graph {shortened(graph.name) or index}"
    nodes = [_node(name, given, graph) for name, given in shown.items()]
    states = [
        node._replace(data={**node.data, "start": str(node.id in starts), "accepting": str(_accepts(shown[node.id]))})
        for node in nodes
    ]
    readings = document_readings(states, edges, title, shown_first=True)
    labels = {edge.data.get("label", "") for edge in edges} - {""}
    if (readings[0].starts or readings[0].accepting) and labels and all(map(is_amount, labels)):
        # A double ring may just pick out a node of a weighted graph, and an arrow from nowhere its source.
        symbols = all(len(symbol.strip()) == 1 for label in labels for symbol in label.split(","))
        likely = symbols and graph.directed and (bool(starts) or labels <= {"0", "1", "0,1"})
        if not (likely and starts and readings[0].accepting):
            automata = described(readings, "as an automaton")
            weighted = described(document_readings(nodes, edges, title, shown_first=True), "with weights")
            readings = automata + weighted if likely else weighted + automata
    for note in notes:
        described(readings, note=note)
    return readings


def _settle_weights(edges: list[FileEdge]) -> tuple[list[FileEdge], bool]:
    """DOT's own `weight` is a hint for the layout. It counts only where each edge has it or a label, and a number
    that is shown comes first. Also says whether it was dropped from edges that show no number."""
    complete = all(edge.data.get("weight") or edge.data.get("label") for edge in edges)
    numbered = [is_amount(edge.data.get("label", "")) for edge in edges]
    settled = [
        edge._replace(data={name: value for name, value in edge.data.items() if name != "weight"})
        if shows_number or not complete
        else edge
        for edge, shows_number in zip(edges, numbered, strict=True)
    ]
    return settled, not complete and not any(numbered)


def _is_invisible(given: Attributes, kind: str = "node") -> bool:
    unseen_line = given.get("color", "").lower() in ("transparent", "invis", "none")
    return "invis" in given.get("style", "").lower() or (kind == "edge" and unseen_line)


def _accepts(given: Attributes) -> bool:
    shape = given.get("shape", "").lower()
    round_shape = shape in ("", "circle", "ellipse", "oval", "box", "diamond")
    return shape == "doublecircle" or (round_shape and given.get("peripheries") == "2")


def _start_tails(graph: _Graph, edges: list[FileEdge]) -> set[str]:
    """The nodes that show nothing, or just “start”, and are there only to give a start arrow its tail."""

    def is_blank(name: str) -> bool:
        given = graph.nodes[name]
        shape, label = given.get("shape", "").lower(), _node(name, given, graph).data["label"].strip().lower()
        frameless = shape in FRAMELESS or given.get("peripheries") == "0" or given.get("color") == "white"
        return _is_invisible(given) or (shape == "point" and not given.get("xlabel")) or (frameless and not label)

    def is_caption(name: str) -> bool:
        return graph.nodes[name].get("shape") in FRAMELESS and name.lower().strip("_") in ("start", "init", "initial")

    has_finals = any(map(_accepts, graph.nodes.values()))
    degrees = Counter(end for edge in edges for end in (edge.source, edge.target))
    arrows = Counter(
        edge.source
        for edge in edges
        if edge.directed and edge.data.get("label", "").strip().lower() in ("", "start") and not is_blank(edge.target)
    )
    return {
        name
        for name, count in arrows.items()
        if count == degrees[name]
        and (count == 1 or has_finals)
        and (is_blank(name) or (has_finals and is_caption(name)))
    }


def _node(name: str, given: Attributes, graph: _Graph) -> FileNode:
    label, shape = given.get("label", r"\N"), given.get("shape", "").lower()
    if shape in ("record", "mrecord"):
        label = RECORD_SIGNS.sub(lambda found: found[1] or " ", label)
    if shape == "point" or not label.strip():
        label = given.get("xlabel", label)
    data = {"label": _shown(label, {"N": _shown(name, {}), "G": graph.name})}
    x, y = (number(part) for part in f"{given.get('pos', '')},".replace("!", "").split(",")[:2])
    return FileNode(name, data if x is None or y is None else data | {"x": str(x), "y": str(-y)})


def _edge(tail: str, head: str, given: Attributes, graph: _Graph) -> FileEdge:
    """Arrowheads decide the direction, and an edge with two goes both ways."""
    way = given.get("dir", "").lower() or ("forward" if graph.directed else "none")
    at_head = way in ("forward", "both") and given.get("arrowhead", "").lower() != "none"
    at_tail = way in ("back", "both") and given.get("arrowtail", "").lower() != "none"
    names = {"T": tail, "H": head, "E": f"{tail}{'->' if graph.directed else '--'}{head}", "G": graph.name}
    labels = (_shown(given.get(name, ""), names).strip() for name in ("label", "xlabel", "headlabel", "taillabel"))
    data = {name: value for name, value in given.items() if name in WEIGHT_WORDS}
    data |= {
        "label": next(filter(None, labels), ""),
        "dashed": str(bool(re.search("dashed|dotted", given.get("style", "")))),
    }
    ends = (head, tail) if at_tail and not at_head else (tail, head)
    return FileEdge(*ends, at_head != at_tail, data)


def _shown(label: str, names: dict[str, str]) -> str:
    r"""The text that Graphviz draws: `\n`, `\l` and `\r` end lines, and `\N` and the like stand for names."""
    escapes = dict.fromkeys("nlr", "\n") | {sign: name[:LONGEST_LABEL] for sign, name in names.items()}
    return html.unescape(re.sub(r"\\(.)", lambda found: escapes.get(found[1], found[1]), label)[:LONGEST_LABEL])


IMPORTER = Importer("dot", "DOT", read, rank=4)
