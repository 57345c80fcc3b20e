"""Where strokes lie on a line of writing: which may form a character, and which look like a point or a minus.

Lengths are in heights of the writing. Costs are negative log odds, 0 where nothing is amiss.
"""

from collections.abc import Iterable

import numpy as np

from recognition.ink.box import Box
from recognition.ink.geometry import bounds, distances_to_path, path_length, resample
from recognition.ink.sample import Ink

MAX_GROUP = 6
"""Strokes in one character of several."""
MAX_GROUPS = 64
"""Groups of strokes that are tried, which bounds the cost of reading a tangle."""

_WIDEST_GAP = 0.4
_WIDEST_GROUP = 1.9
_TALL = 0.5
_SPECK = 0.15
_TOUCHING = 0.08
_LONGEST_SKIP = 0.5
_OUT_OF_THE_QUESTION = 12.0

Group = tuple[int, ...]
"""Stroke indices in the order drawn."""


class Line:
    """The strokes of one number or word."""

    def __init__(self, ink: Ink) -> None:
        self.ink = ink
        corners = np.array([bounds([stroke]) for stroke in ink])
        tallest = (corners[:, 3] - corners[:, 1]).max()
        span = corners[:, 2:].max(axis=0) - corners[:, :2].min(axis=0)
        self.height = max(tallest, min(span[1], 1.1 * tallest), 0.05 * span.max()) or 1.0
        self.boxes = [Box(*row) for row in (corners / self.height).tolist()]
        self.order = sorted(range(len(ink)), key=lambda i: self.boxes[i].x)

    def box(self, group: Iterable[int]) -> Box:
        lefts, tops, rights, bottoms = zip(*(self.boxes[i] for i in group), strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    def groups(self) -> list[Group]:
        """Every stroke, and the close runs of strokes that are neighbours in time or from left to right."""
        found: dict[Group, None] = {}
        for size in range(1, MAX_GROUP + 1):
            for order in (range(len(self.ink)), self.order):
                for start in range(len(order) - size + 1):
                    group = tuple(sorted(order[start : start + size]))
                    if size == 1 or (self._gap(group) < _WIDEST_GAP and self.box(group).width < _WIDEST_GROUP):
                        found[group] = None
        return list(found)[:MAX_GROUPS]

    def character_cost(self, group: Group, shortest: float) -> float:
        """Of taking the group as one character, where characters are at least `shortest` high."""
        return 16 * _over(shortest, self.box(group).height) + 10 * _over(self._gap(group), 0.1)

    def is_small(self, stroke: int) -> bool:
        """Whether the stroke is too small for the network to notice it beside a digit."""
        return max(self.boxes[stroke].width, self.boxes[stroke].height) < 2 * _SPECK

    def point_cost(self, stroke: int) -> float:
        """Of taking the stroke as a decimal point or comma: small or starting low, and clear of the digits."""
        box, band = self.boxes[stroke], self._band(stroke)
        start = (box.top - band.top) / band.height
        size = max(box.width, box.height)
        cost = 0.5 + 20 * _over(0.35 + 0.6 * min(size, 0.5), start) + 14 * _over(box.width, 0.25)
        cost += 6 * _over(box.height, 0.6)
        if cost > _OUT_OF_THE_QUESTION:
            return cost
        covered = max((_depth(box.x, other) for other in self._tall(stroke) if box.top < other.bottom), default=0.0)
        return cost + 15 * covered + 100 * _over(_TOUCHING, self._clearance(stroke)) + 8 * self._is_skip(stroke)

    def minus_cost(self, stroke: int) -> float:
        """Of taking the stroke as a minus: flat, straight, within the line and beside the digits."""
        box, band = self.boxes[stroke], self._band(stroke)
        level = (box.y - band.top) / band.height
        winding = path_length(self.ink[stroke]) / self.height / max(box.width, _SPECK)
        shape = 20 * _over(box.height, 0.1 + 0.35 * box.width) + 30 * _over(0.2, box.width) + 2 * _over(winding, 2.2)
        covered = max((_overlap(box, other) for other in self._tall(stroke)), default=0.0) / max(box.width, _SPECK)
        return 0.5 + shape + 12 * _over(abs(level - 0.58), 0.42) + 16 * _over(covered, 0.15)

    def stray_cost(self, stroke: int) -> float:
        """Of leaving the stroke out."""
        box = self.boxes[stroke]
        return 4 + 25 * min(_over(max(box.width, box.height), _SPECK / 2), 0.6)

    def _gap(self, group: Group) -> float:
        """The widest empty column inside the group."""
        boxes = sorted(self.boxes[i] for i in group)
        widest, reached = 0.0, boxes[0].right
        for box in boxes[1:]:
            widest, reached = max(widest, box.left - reached), max(reached, box.right)
        return widest

    def _clearance(self, stroke: int) -> float:
        """The distance to the nearest stroke that is more than a speck."""
        points = resample(self.ink[stroke], 6)
        others = [i for i, box in enumerate(self.boxes) if i != stroke and max(box.width, box.height) > _SPECK]
        near = [self.ink[i] for i in others if _overlap(self.boxes[stroke], self.boxes[i]) > -_TOUCHING]
        return min((distances_to_path(points, path).min() / self.height for path in near), default=_TOUCHING)

    def _is_skip(self, stroke: int) -> bool:
        """Whether the stroke carries on from the end of the one before, as when the pen skips.

        Carrying on to the right does not count: the point after a 2 lies just there.
        """
        before = self.boxes[stroke - 1]
        if stroke == 0 or before.height < _TALL or _overlap(before, self.boxes[stroke]) < -_SPECK:
            return False
        near_end, end = resample(self.ink[stroke - 1], 12)[-2:]
        heading, jump = end - near_end, self.ink[stroke][0, :2] - end
        distance = np.hypot(*jump)
        ahead = heading @ jump > 0.3 * np.hypot(*heading) * distance
        return bool(ahead and distance < _LONGEST_SKIP * self.height and jump[0] < 0.3 * distance)

    def _tall(self, stroke: int) -> list[Box]:
        return [box for i, box in enumerate(self.boxes) if i != stroke and box.height > _TALL]

    def _band(self, stroke: int) -> Box:
        """The mean box of the nearest tall stroke on each side, which follows a line that climbs or falls."""
        own, tall = self.boxes[stroke], self._tall(stroke)
        sides = [box for box in tall if box.x < own.x], [box for box in tall if box.x >= own.x]
        nearest = [min(side, key=lambda box: abs(box.x - own.x)) for side in sides if side]
        if not nearest:
            return Box(own.left, own.y - 0.5, own.right, own.y + 0.5)
        return Box(*((a + b) / 2 for a, b in zip(nearest[0], nearest[-1], strict=True)))


def neighbour_cost(before: Box, after: Box) -> float:
    """Of two characters following each other: they share a line, and neither stands in the other."""
    crowding = _over(0.25, after.x - before.x) * 20 + _over(_overlap(before, after), 0.3) * 6
    shared = (_overlap(before, after) + _TOUCHING) / (min(before.width, after.width) + _TOUCHING)
    return crowding + 4 * _over(shared, 0.5) + 10 * _over(abs(after.y - before.y), 0.4)


def _over(value: float, limit: float) -> float:
    return max(value - limit, 0.0)


def _overlap(one: Box, other: Box) -> float:
    """The width of the columns that both cover; negative across a gap."""
    return min(one.right, other.right) - max(one.left, other.left)


def _depth(x: float, box: Box) -> float:
    """How far inside the box's columns x lies."""
    return max(min(x - box.left, box.right - x), 0.0)
