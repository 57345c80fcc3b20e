"""An interpretation: a set of items, each under an id that lasts as long as the ink behind it."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from recognition.graphs.labels import edge_label, written_label
from recognition.sketch.events import Shape as Shape
from recognition.sketch.patches import BaseItem, Gone

ACCENT = re.compile("[\u0300-\u036f]")
DIGITS = re.compile("[0-9]+")
MOST_DIGITS = 40
"""No label is longer."""

Pair = tuple[float, float]


class Node(BaseItem, tag="node", frozen=True):
    """`x`, `y` is the centre and `rx`, `ry` half the width and height. Labels are unique within a graph."""

    label: str
    x: float
    y: float
    rx: float
    ry: float
    shape: Shape = "ellipse"
    order: int = 0
    """Sorts the nodes as they were drawn."""
    automatic: bool = False
    """The label is ours, not the user's."""
    strokes: tuple[str, ...] = ()
    """Its rings or dot; for a bare node or a corner, its name. One stroke can be part of several items."""
    text_strokes: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    uncertain: bool = False
    hint: str | None = None
    label_at: Pair | None = None
    """Where the name stands, if that is outside the node."""
    accepting: bool = False
    start_from: Pair | None = None
    """The tail of the arrow that makes this a start state."""
    start_strokes: tuple[str, ...] = ()
    in_type: str = ""
    """The typeset name that the last of `text_strokes` were written beside. It stays in view while they are wet."""

    @property
    def start(self) -> bool:
        return self.start_from is not None


class Edge(BaseItem, tag="edge", frozen=True):
    """`source` and `target` are node ids. In a directed graph an edge that is not `directed` counts both ways."""

    source: str
    target: str
    directed: bool
    weight: float | None = None
    """None is a missing weight, which is neither 0 nor 1."""
    path: tuple[Pair, ...] = ()
    """A clean polyline from the source's rim to the target's; two points when straight."""
    weight_at: Pair = (0.0, 0.0)
    """Where the weight is, or would be, typeset."""
    strokes: tuple[str, ...] = ()
    text_strokes: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    uncertain: bool = False
    hint: str | None = None
    text: str | None = None
    """A label that is no plain number, such as `a,b` or `3/7`. See `labels.edge_label`."""
    dashed: bool = False
    in_type: str = ""
    """As for a node."""


class Unread(BaseItem, tag="unread", frozen=True):
    """Ink that is no part of the graph and stays visible. A `note` is meant that way: words, or "just ink"."""

    strokes: tuple[str, ...]
    x: float
    y: float
    note: bool = False
    hint: str | None = None


class Moved(BaseItem, tag="moved", frozen=True):
    """Where a dragged stroke now lies: one x, y for each of its raw points."""

    stroke: str
    points: tuple[Pair, ...]


class Selection(BaseItem, tag="selection", frozen=True):
    """The nodes inside the ring just drawn. It follows a move, and any other event ends it."""

    nodes: tuple[str, ...]
    path: tuple[Pair, ...]


class Kind(BaseItem, tag="kind", frozen=True):
    """The graph's type. Its id is "kind"; an interpretation without one is undirected and unweighted."""

    directed: bool
    weighted: bool


Item = Node | Edge | Unread | Gone | Moved | Selection | Kind
Held = Node | Edge | Unread


class Graph(Struct, frozen=True):
    """What algorithms and exports work on. Two nodes can have any number of edges between them.

    Parameters
    ----------
    nodes, edges : tuple of Node, tuple of Edge
        An edge names its ends by their ids. The nodes' order is the matrix's.
    directed, weighted : bool
        Whether the edges' directions and weights count.

    Examples
    --------
    >>> graph = Graph.from_items([Node("a", "v10", 0, 0, 20, 20), Node("b", "v2", 90, 0, 20, 20)])
    >>> [node.label for node in graph.nodes]
    ['v2', 'v10']
    """

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    directed: bool = False
    weighted: bool = False

    @property
    def automaton(self) -> bool:
        """Whether it has a start or an accepting state, which makes every edge's label text."""
        return any(node.start or node.accepting for node in self.nodes)

    def label_of(self, edge: Edge) -> str:
        """What stands on an edge: its text, or in a weighted graph its weight. Empty if nothing does."""
        return written_label(edge.weight if self.weighted else None, edge.text)

    def part(self, ids: Collection[str]) -> "Graph":
        """The nodes with these `ids` and the edges between them, as a graph of its own type; with no ids, all of it.

        >>> nodes = tuple(Node(id, id.upper(), 0, 0, 9, 9) for id in "abc")
        >>> part = Graph(nodes, (Edge("e", "a", "b", False), Edge("f", "b", "c", True)), directed=True).part({"a", "b"})
        >>> [edge.id for edge in part.edges], part.directed
        (['e'], False)
        """
        if not ids:
            return self
        nodes = tuple(node for node in self.nodes if node.id in ids)
        kept = {node.id for node in nodes}
        edges = [edge for edge in self.edges if edge.source in kept and edge.target in kept]
        if self.automaton and not Graph(nodes, ()).automaton:  # beside an automaton, every label was taken as text
            read = [edge_label(edge.text or "", automaton=False) for edge in edges]
            edges = [replace(edge, weight=weight, text=text) for edge, (weight, text) in zip(edges, read, strict=True)]
        directed = self.directed and any(edge.directed for edge in edges)
        weighted = (self.weighted or self.automaton) and any(edge.weight is not None for edge in edges)
        return Graph(nodes, tuple(edges), directed, weighted)

    @classmethod
    def from_items(cls, items: Iterable[Item]) -> "Graph":
        """Nodes in matrix order (numbers by value, then other labels in natural order), and edges by their ends."""
        items = sorted(items, key=lambda item: item.id)
        nodes = sorted((item for item in items if isinstance(item, Node)), key=_label_order)
        row = {node.id: index for index, node in enumerate(nodes)}
        edges = sorted((item for item in items if isinstance(item, Edge)), key=lambda e: (row[e.source], row[e.target]))
        kind = next((item for item in items if isinstance(item, Kind)), Kind("kind", False, False))
        return cls(tuple(nodes), tuple(edges), kind.directed, kind.weighted)


def _label_order(node: Node) -> tuple[int, str, int]:
    """Whole numbers first, then `v2` before `v10` and words by alphabet. Our own AA comes after Z."""
    group = 0 if node.label.isascii() and node.label.isdigit() else len(node.label) if node.automatic else 1
    plain = ACCENT.sub("", unicodedata.normalize("NFD", node.label)).lower()
    return group, DIGITS.sub(lambda number: number[0].zfill(MOST_DIGITS), plain), node.order


def strokes_of(item: Held | Gone) -> tuple[str, ...]:
    """All of an item's strokes, each once."""
    if isinstance(item, Unread | Gone):
        return item.strokes
    start = item.start_strokes if isinstance(item, Node) else ()
    return tuple(dict.fromkeys(item.strokes + start + item.text_strokes))
