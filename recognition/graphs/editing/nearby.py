"""Finds the items near a stroke without visiting the others."""

from collections.abc import Mapping
from operator import attrgetter

import numpy as np

from recognition.compiled import compiled
from recognition.graphs.editing.ledger import Held, strokes_of
from recognition.graphs.items import Edge, Item, Node, Unread
from recognition.graphs.reader.trace import Trace, box_around
from recognition.ink.box import Box
from recognition.sketch.patches import differences

_NOWHERE = Box(np.inf, np.inf, -np.inf, -np.inf)


class Nearby:
    """The nodes, edges and unread ink of an interpretation by their boxes, searched in one vector operation."""

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        self._items: list[Held] = []
        self._sides = np.empty((32, 2, 4))
        """The box of each, and that of its writing."""
        self._shown: Mapping[str, Item] = {}

    def show(self, items: Mapping[str, Item], traces: Mapping[str, Trace]) -> None:
        """Follows an interpretation. Only items that changed are measured."""
        before, self._shown = self._shown, items
        if before is items:
            return
        put, drop = differences(before, items)
        for id in self._rows.keys() & drop:
            row, last = self._rows.pop(id), self._items.pop()
            if row < len(self._items):
                self._items[row], self._rows[last.id], self._sides[row] = last, row, self._sides[len(self._items)]
        for id, item in put.items():
            if isinstance(item, Held):
                row = self._rows.setdefault(id, len(self._items))
                if row == len(self._sides):
                    self._sides = np.vstack((self._sides, self._sides))
                self._items[row : row + 1] = [item]
                self._sides[row] = _extents(item, traces)

    def within(self, box: Box) -> list[Held]:
        """The items whose boxes meet `box`."""
        return self._meeting(box, 0)

    def written_within(self, box: Box) -> list[Held]:
        """The items that have a handwritten name or label whose box meets `box`."""
        return self._meeting(box, 1)

    def nearest(self, box: Box, count: int) -> list[Held]:
        """Up to `count` items, the nearest first."""
        gaps = _gaps(self._sides, len(self._items), 0, *map(float, box))
        return [self._items[row] for row in gaps.argsort()[:count].tolist()]

    def _meeting(self, box: Box, which: int) -> list[Held]:
        rows = _meeting(self._sides, len(self._items), which, *map(float, box))
        return sorted(map(self._items.__getitem__, rows), key=attrgetter("id"))


@compiled
def _gaps(sides: np.ndarray, count: int, which: int, *box: float) -> np.ndarray:
    (left, top, right, bottom), gaps = box, np.empty(count)
    for row in range(count):
        side = sides[row, which]
        gaps[row] = max(side[0] - right, side[1] - bottom, left - side[2], top - side[3])
    return gaps


@compiled
def _meeting(sides: np.ndarray, count: int, which: int, *box: float) -> list[int]:
    return [row for row, gap in enumerate(_gaps(sides, count, which, *box)) if gap <= 0]


def _extents(item: Held, traces: Mapping[str, Trace]) -> tuple[Box, Box]:
    """The box round an item's clean shape, the place of its text and its ink; and the box round its writing."""
    if isinstance(item, Edge):
        corners = [item.weight_at, *item.path]
    elif isinstance(item, Node):
        corners = [(item.x - item.rx, item.y - item.ry), (item.x + item.rx, item.y + item.ry)]
        corners += [item.label_at] if item.label_at else []
    else:
        corners = [(item.x, item.y)]
    for id in strokes_of(item):
        box = traces[id].box
        corners += box[:2], box[2:]
    xs, ys = zip(*corners, strict=True)
    writing = () if isinstance(item, Unread) else item.text_strokes
    return Box(min(xs), min(ys), max(xs), max(ys)), box_around([traces[id] for id in writing]) if writing else _NOWHERE
