"""Finds the items near a stroke without visiting the others."""

from collections.abc import Mapping

import numpy as np

from recognition.compiled import compiled
from recognition.graphs.editing.ledger import Held, strokes_of
from recognition.graphs.figures import path_of
from recognition.graphs.items import Edge, Item, Node
from recognition.graphs.reader.trace import Trace
from recognition.ink.box import Box, box_of
from recognition.sketch.patches import differences


class Nearby:
    """The nodes, edges and unread ink of an interpretation by their boxes, searched in one vector operation."""

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        self._items: list[Held] = []
        self._sides = np.empty((32, 4))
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
                self._sides[row] = _extent(item, traces)

    def within(self, box: Box) -> list[Held]:
        """The items whose boxes meet `box`."""
        return sorted(
            (self._items[row] for row in (self._gaps(box) <= 0).nonzero()[0].tolist()), key=lambda item: item.id
        )

    def nearest(self, box: Box, count: int) -> list[Held]:
        """Up to `count` items, the nearest first."""
        return [self._items[row] for row in self._gaps(box).argsort()[:count].tolist()]

    def _gaps(self, box: Box) -> np.ndarray:
        return _gaps(self._sides[: len(self._items)], *map(float, box))


@compiled
def _gaps(sides: np.ndarray, left: float, top: float, right: float, bottom: float) -> np.ndarray:
    gaps = np.empty(len(sides))
    for row, side in enumerate(sides):
        gaps[row] = max(side[0] - right, side[1] - bottom, left - side[2], top - side[3])
    return gaps


def _extent(item: Held, traces: Mapping[str, Trace]) -> Box:
    """The box round an item's clean shape, the place of its text, and its ink."""
    box = Box.around(complex(*item.weight_at) if isinstance(item, Edge) else complex(item.x, item.y), 0)
    if isinstance(item, Edge):
        box = box.union(box_of(path_of(item)))
    elif isinstance(item, Node):
        box = Box(item.x - item.rx, item.y - item.ry, item.x + item.rx, item.y + item.ry)
        box = box.union(Box.around(complex(*item.label_at), 0)) if item.label_at else box
    for id in strokes_of(item):
        box = box.union(traces[id].box)
    return box
