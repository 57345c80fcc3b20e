"""A first guess at a sketch's groups, for a reviewer to put right."""

from collections.abc import Callable, Container, Iterable
from functools import partial

from recognition.coa.canvas import read_canvas
from recognition.graphs.board import read_graph
from recognition.graphs.items import Edge, Node, Unread
from recognition.ink.box import Box
from recognition.ink.formats.groups import Group
from recognition.ink.geometry import bounds
from recognition.ink.sample import Ink
from recognition.verdicts import Verdict
from sketchsite.review.reading.built_in import coa, shape

MAX_STROKES = 500
LONGEST_RUN = 8
"""The most strokes that are tried as one symbol."""
FARTHEST = 0.6
"""How far a stroke may lie from the rest of its symbol, in sizes of the larger of the two."""
GROUP_PRICE = 0.3
"""What one more group costs, in strokes that are read with certainty."""
GAP_PRICE = 3.0
"""Likewise, for a gap inside a group as wide as its parts are large."""
VAGUE_SHAPES = ("complex", "polyline", "polygon", "curve")
"""Any ink is one of these, so they count for only a share of their confidence."""
VAGUE_SHARE = 0.3


def graph_groups(ink: Ink) -> list[Group]:
    """The graph reader's nodes, names, edges, weights and notes. A stroke that was cut is in each of its items."""
    parts: list[tuple[str, Iterable[str]]] = []
    for item in read_graph(ink).items.values():
        if isinstance(item, Node):
            mark = set(item.strokes) - set(item.text_strokes)
            parts += [("node", mark), ("name", item.text_strokes), ("start arrow", item.start_strokes)]
        elif isinstance(item, Edge):
            parts += [("arrow" if item.directed else "edge", item.strokes), ("weight", item.text_strokes)]
        elif isinstance(item, Unread) and item.note:
            parts.append(("note", item.strokes))
    groups = [Group(label, sorted(set(map(int, strokes)))) for label, strokes in parts if strokes]
    return sorted(groups, key=lambda group: group.strokes)


def map_groups(ink: Ink) -> list[Group]:
    """The course-of-action symbols on a map."""
    return [Group(best.label, sorted(best.strokes)) for best, *_ in read_canvas(coa(), ink)]


def shape_groups(ink: Ink) -> list[Group]:
    """Lines, arrows, circles and the other built-in shapes."""
    return symbol_groups(ink, shape, VAGUE_SHAPES)


def symbol_groups(ink: Ink, read: Callable[[Ink], Verdict], vague: Container[str] = ()) -> list[Group]:
    """Cuts the strokes, in the order drawn, into the runs that `read` is surest of. Unknown ink is left out."""
    boxes = [Box(*bounds([stroke])) for stroke in ink]
    best: list[tuple[float, list[Group]]] = [(0.0, [])]
    for stop in range(1, len(ink) + 1):
        options = [(best[-1][0] - GROUP_PRICE, best[-1][1])]
        for start in range(max(0, stop - LONGEST_RUN), stop):
            gap = _widest_gap(boxes[start:stop])
            if gap <= FARTHEST and not (verdict := read(ink[start:stop])).unknown:
                first, (score, groups) = verdict.candidates[0], best[start]
                sure = first.confidence * (VAGUE_SHARE if first.label in vague else 1)
                score += (stop - start) * sure - GROUP_PRICE - GAP_PRICE * gap
                options.append((score, [*groups, Group(first.label, list(range(start, stop)))]))
        best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]


def _widest_gap(boxes: list[Box]) -> float:
    """That must be bridged to join them all, in sizes of the larger side. 0 if they overlap."""
    whole, apart, widest = boxes[0], boxes[1:], 0.0
    while apart:
        nearest = min(apart, key=partial(_gap, whole))
        apart.remove(nearest)
        whole, widest = whole.union(nearest), max(widest, _gap(whole, nearest))
    return widest


def _gap(one: Box, other: Box) -> float:
    return max(one.gaps(other)) / (max(one.width, one.height, other.width, other.height) or 1)
