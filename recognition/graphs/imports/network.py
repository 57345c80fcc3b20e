"""A graph as a file gives it, and the checks that every format shares."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from recognition.graphs.imports.values import MAX_WEIGHT, number
from recognition.graphs.items import Pair
from recognition.ink.formats.common import FormatError
from recognition.sketch.events import MAX_PLACED_EDGES, MAX_PLACED_NODES, MAX_TEXT, PlacedEdge

MAX_GRAPHS = 48
UNSEEN = dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
"""Characters without width, which come along when text is copied from a page."""


class FileNode(NamedTuple):
    """A node as written. `data` holds its attributes as text, under names in lower case."""

    id: str
    data: Mapping[str, str]
    line: int | None = None


class FileEdge(NamedTuple):
    """An edge as written, with `data` like a `FileNode`'s. `directed` is None where the file does not say."""

    source: str
    target: str
    directed: bool | None = None
    data: Mapping[str, str] = MappingProxyType({})
    line: int | None = None


@dataclass
class Network:
    """One reading of a file. `title` tells it from the file's other readings, and `notes` say what was assumed.

    `links`, `positions`, `starts` and `accepting` name a node by its index in `labels`.
    """

    title: str = ""
    labels: list[str] = field(default_factory=list)
    links: list[PlacedEdge] = field(default_factory=list)
    positions: dict[int, Pair] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    starts: set[int] = field(default_factory=set)
    accepting: set[int] = field(default_factory=set)
    _indices: dict[str, int] = field(default_factory=dict)

    def node(self, name: str, line: int | None = None) -> int:
        """The index of the node with this label, which is added if it is new."""
        label = one_line(name)
        if label not in self._indices:
            if not label:
                raise FormatError("a node has no name", line)
            check_label(label, line)
            check_size(nodes=len(self.labels) + 1, line=line)
            self._indices[label] = len(self.labels)
            self.labels.append(label)
        return self._indices[label]

    def link(
        self,
        source: str,
        target: str,
        directed: bool,
        weight: float | None,
        line: int | None = None,
        text: str | None = None,
        dashed: bool = False,
    ) -> None:
        """Adds an edge between the nodes with these labels, beside any that already join them."""
        check_size(edges=len(self.links) + 1, line=line)
        check_label(text or "", line)
        self.links.append(PlacedEdge(self.node(source, line), self.node(target, line), directed, weight, text, dashed))

    def locate(self, node: int, x: str, y: str) -> None:
        """A position that is no pair of numbers is left out, and the graph is then laid out afresh."""
        across, down = number(x), number(y)
        if across is not None and down is not None and max(abs(across), abs(down)) <= MAX_WEIGHT:
            self.positions[node] = across, down


def one_line(text: str) -> str:
    """A label as a board holds it, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).translate(UNSEEN).split())


def shortened(text: str) -> str:
    """Cut to what a label holds."""
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"


def check_label(label: str, line: int | None) -> None:
    """Refuses what a board cannot show."""
    if len(label) > MAX_TEXT or not label.isprintable():
        raise FormatError(f"the label {label[:MAX_TEXT]!r} must be {MAX_TEXT} printable characters at most", line)


def check_size(nodes: int = 0, edges: int = 0, graphs: int = 0, line: int | None = None) -> None:
    """Refuses more than a board takes at once."""
    if graphs > MAX_GRAPHS:
        raise FormatError(f"a file may hold at most {MAX_GRAPHS} graphs", line)
    if nodes > MAX_PLACED_NODES:
        raise FormatError(f"a graph may have at most {MAX_PLACED_NODES} nodes", line)
    if edges > MAX_PLACED_EDGES:
        raise FormatError(f"a graph may have at most {MAX_PLACED_EDGES:,} edges", line)


def described(readings: list[Network], title: str = "", note: str = "") -> list[Network]:
    """The same readings, with more words in their titles or one more note."""
    for network in readings:
        network.title = ", ".join(filter(None, (network.title, title)))
        network.notes += [note] if note else []
    return readings
