"""Where strokes lie on a line of writing: which may form a character, and what surrounds each such group."""

import numpy as np

from recognition.handwriting.features import Floats
from recognition.ink.geometry import path_length, resample
from recognition.ink.sample import Ink, Points

MAX_GROUP = 6
"""Strokes in one character of several."""
MAX_GROUPS = 64
"""Groups of strokes that are tried, which bounds the cost of reading a tangle."""

_WIDEST_GAP = 0.45
_WIDEST_GROUP = 1.9
_WIDEST_PAIR = 3.0
"""A 5 with a long roof is wider than any other character."""
_TALL = 0.4
_FAR = 4.0
_POINTS = 11

Group = tuple[int, ...]
"""Stroke indices in the order drawn."""


class Line:
    """The strokes of one number or word. Lengths are in heights of the writing.

    `order` lists the strokes from left to right. `groups` holds every stroke, and the close runs of strokes that are
    neighbours in time or from left to right.
    """

    def __init__(self, ink: Ink) -> None:
        self.ink = ink
        boxes = np.array([(*stroke.min(axis=0), *stroke.max(axis=0)) for stroke in ink], dtype=float)
        corner = boxes[:, :2].min(axis=0)
        tallest, span = (boxes[:, 3] - boxes[:, 1]).max(), boxes[:, 2:].max(axis=0) - corner
        self.height = max(tallest, min(span[1], 1.1 * tallest), 0.05 * span.max()) or 1.0
        self._boxes = (boxes - np.tile(corner, 2)) / self.height
        self._paths = (np.array([resample(stroke, _POINTS) for stroke in ink]) - corner) / self.height
        self._columns: list[list[float]] = self._boxes[:, ::2].tolist()
        self.order = sorted(range(len(ink)), key=lambda i: sum(self._columns[i]))
        self._gaps = self._close_runs()
        self.groups = list(self._gaps)
        self.members = np.array([[i in group for i in range(len(ink))] for group in self.groups])

    def surroundings(self) -> Floats:
        """A row for each group: its size, and where some of its own strokes and its neighbours lie from its centre."""
        inside, boxes = self.members, self._boxes
        low = np.where(inside[..., None], boxes[:, :2], np.inf).min(axis=1)
        high = np.where(inside[..., None], boxes[:, 2:], -np.inf).max(axis=1)
        centres, sizes = (low + high) / 2, high - low
        lengths = np.array([path_length(stroke) for stroke in self.ink]) / self.height
        distances = np.where(inside[..., None], self._distances(), _FAR).min(axis=1)
        chosen, present = self._landmarks(centres, lengths, distances)
        points = np.concatenate((boxes.reshape(-1, 2, 2), self._paths[:, :: _POINTS // 2]), axis=1)
        offsets = (points[chosen] - centres[:, None, None]).reshape(*chosen.shape, -1)
        nearness = -np.log(0.02 + np.take_along_axis(distances, chosen, axis=1))
        landmarks = np.dstack((offsets, lengths[chosen] / 2, nearness, present)) * present[..., None]
        own = np.column_stack(
            (
                sizes,
                np.log(sizes + 0.03),
                centres,
                boxes[:, 2:].max(axis=0) - centres,
                inside @ lengths / 2,
                inside.sum(axis=1) / 2,
                (~inside).sum(axis=1) / 3,
                [(4 * gap, group[-1] - group[0] >= len(group)) for group, gap in self._gaps.items()],
            )
        )
        return np.hstack((own, landmarks.reshape(len(own), -1))).clip(-_FAR, _FAR).astype(np.float32)

    def _landmarks(self, centres: Points, lengths: Points, distances: Points) -> tuple[np.ndarray, np.ndarray]:
        """For each group ten telling strokes, shape (groups, 10), and whether each exists."""
        inside, boxes = self.members, self._boxes
        outside, tall = ~inside, boxes[:, 3] - boxes[:, 1] > _TALL
        across = (boxes[:, 0] + boxes[:, 2]) / 2 - centres[:, :1]
        later = np.arange(len(boxes)) - inside.argmax(axis=1)[:, None]
        left, right = outside & (across < 0), outside & (across >= 0)
        least_among = (
            (later, inside),
            (-later, inside),
            (lengths, inside),
            (distances, outside),
            (-across, left),
            (across, right),
            (-across, left & tall),
            (across, right & tall),
            (-later, later < 0),
            (later, outside & (later > 0)),
        )
        scores = np.array([np.where(among, score, np.inf) for score, among in least_among])
        return scores.argmin(axis=2).T, np.isfinite(scores.min(axis=2)).T

    def _distances(self) -> Points:
        """Between each two strokes; a stroke is far from itself."""
        points = self._paths @ np.array([1, 1j])
        distances = np.abs(points[:, None, :, None] - points[None, :, None]).min(axis=(2, 3))
        np.fill_diagonal(distances, _FAR)
        return distances

    def _close_runs(self) -> dict[Group, float]:
        """Each group, smallest first, with the widest empty column inside it."""
        found: dict[Group, float] = {}
        for size in range(1, MAX_GROUP + 1):
            for order in (range(len(self.ink)), self.order):
                for start in range(len(order) - size + 1):
                    group = tuple(sorted(order[start : start + size]))
                    gap, width = self._extent(group)
                    roofed = size == 2 and gap < _WIDEST_GAP / 3 and width < _WIDEST_PAIR
                    if size == 1 or roofed or (gap < _WIDEST_GAP and width < _WIDEST_GROUP):
                        found[group] = gap
                    if len(found) == MAX_GROUPS:
                        return found
        return found

    def _extent(self, group: Group) -> tuple[float, float]:
        """The widest empty column inside the group, and the group's width."""
        (start, reached), *others = sorted([self._columns[i] for i in group])
        gap = 0.0
        for left, right in others:
            gap, reached = max(gap, left - reached), max(reached, right)
        return gap, reached - start
