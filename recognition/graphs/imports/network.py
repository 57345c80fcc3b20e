"""A graph as a file gives it, and the checks that every format shares."""

import re
import unicodedata
from dataclasses import dataclass, field

from recognition.graphs.events import MAX_PLACED_EDGES, MAX_PLACED_NODES, MAX_TEXT, PlacedEdge
from recognition.graphs.items import Pair
from recognition.ink.formats.common import FormatError

MAX_WEIGHT = 1e12
NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+")
PLAIN_SIGNS = str.maketrans("−–－．，０１２３４５６７８９", "---.,0123456789")
THOUSANDS_SPACE = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3}(?!\d))")


def number(text: str) -> float | None:
    """The value of a plain decimal, with a point or a comma.

    >>> number("2,5"), number("−3"), number("A")
    (2.5, -3.0, None)
    """
    text = THOUSANDS_SPACE.sub("", text.strip().translate(PLAIN_SIGNS)).replace(",", ".")
    return float(text) if NUMBER.fullmatch(text) else None


def weight(text: str, line: int | None) -> float:
    if MAYBE_THOUSANDS.fullmatch(text.translate(PLAIN_SIGNS)):
        raise FormatError(f"{text[:MAX_TEXT]} could be a decimal or thousands; write it like 1234 or 1.234", line)
    value = number(text)
    if value is None:
        raise FormatError(f"the weight {text[:MAX_TEXT]!r} is not a number like 7, 2.5 or -3", line)
    if abs(value) > MAX_WEIGHT:
        raise FormatError(f"the weight {text[:MAX_TEXT]} is out of range", line)
    return value


@dataclass
class Network:
    """One reading of a file. `title` tells it from the file's other readings, and `notes` say what was assumed."""

    title: str = ""
    labels: list[str] = field(default_factory=list)
    links: list[PlacedEdge] = field(default_factory=list)
    positions: dict[int, Pair] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    _indices: dict[str, int] = field(default_factory=dict)
    _ways: dict[tuple[int, int], float | None] = field(default_factory=dict)

    def node(self, name: str, line: int | None = None) -> int:
        """The index of the node with this label, which is added if it is new."""
        label = " ".join(unicodedata.normalize("NFC", name).split())
        if label not in self._indices:
            if not label:
                raise FormatError("a node has no name", line)
            if len(label) > MAX_TEXT or not label.isprintable():
                raise FormatError(
                    f"the label {label[:MAX_TEXT]!r} must be {MAX_TEXT} printable characters at most", line
                )
            if len(self.labels) == MAX_PLACED_NODES:
                raise FormatError(f"a graph may have at most {MAX_PLACED_NODES} nodes", line)
            self._indices[label] = len(self.labels)
            self.labels.append(label)
        return self._indices[label]

    def link(self, source: str, target: str, directed: bool, weight: float | None, line: int | None = None) -> None:
        """Adds an edge. One that only repeats another, as in an undirected list with both ways, counts once."""
        ends = self.node(source, line), self.node(target, line)
        ways = [ends] if directed else [ends, (ends[1], ends[0])]
        if any(way in self._ways for way in ways):
            if all(way in self._ways and self._ways[way] == weight for way in ways):
                return
            raise FormatError(f"two different edges lead from {source} to {target}, and a board holds only one", line)
        if len(self.links) == MAX_PLACED_EDGES:
            raise FormatError(f"a graph may have at most {MAX_PLACED_EDGES:,} edges", line)
        self._ways |= dict.fromkeys(ways, weight)
        self.links.append(PlacedEdge(*ends, directed, weight))

    def locate(self, node: int, x: str, y: str) -> None:
        """A position that is no pair of numbers is left out, and the graph is then laid out afresh."""
        across, down = number(x), number(y)
        if across is not None and down is not None and max(abs(across), abs(down)) <= MAX_WEIGHT:
            self.positions[node] = across, down
