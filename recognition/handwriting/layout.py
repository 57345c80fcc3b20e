"""Where strokes lie on a line of writing: which may form a character, and what surrounds each such group."""

from math import log

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.handwriting.features import Floats, strung
from recognition.ink.plane import Path, box, divisor, evenly, length, norm
from recognition.ink.sample import Ink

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
_OWN, _LANDMARKS, _OF_A_LANDMARK = 13, 10, 13
"""The features of a group itself, the strokes that it is described by, and the features of each."""

Group = tuple[int, ...]
"""Stroke indices in the order drawn."""


class Line:
    """The strokes of one number or word. Lengths are in heights of the writing.

    `order` lists the strokes from left to right. `groups` holds every stroke, and the close runs of strokes that are
    neighbours in time or from left to right.
    """

    def __init__(self, ink: Ink) -> None:
        self.ink, self.strung = ink, strung(ink)
        self.height, self._boxes, self._paths, self._lengths = _measured(*self.strung)
        self._columns: list[list[float]] = self._boxes.real.tolist()
        self.order = sorted(range(len(ink)), key=lambda i: sum(self._columns[i]))
        self._gaps = self._close_runs()
        self.groups = list(self._gaps)
        self.members = np.array([[i in group for i in range(len(ink))] for group in self.groups])

    def surroundings(self) -> Floats:
        """A row for each group: its size, and where some of its own strokes and its neighbours lie from its centre."""
        gaps = np.array(list(self._gaps.values()))
        return _surroundings(self.members, gaps, self._boxes, self._paths, self._lengths)

    def _close_runs(self) -> dict[Group, float]:
        """Each group, smallest first, with the widest empty column inside it."""
        found: dict[Group, float] = {}
        for size in range(1, min(MAX_GROUP, len(self.ink)) + 1):
            for order in (range(len(self.ink)), self.order):
                for start in range(len(order) - size + 1):
                    group = tuple(sorted(order[start : start + size]))
                    if group in found:
                        continue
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


@compiled
def _measured(points: Path, starts: NDArray[np.intp]) -> tuple[float, Path, Path, NDArray[np.float64]]:
    """The writing's height; and in that unit each stroke's box, shape (n, 2), its even points and its length."""
    count, (corner, far), tallest = len(starts) - 1, box(points), 0.0
    boxes, paths = np.empty((count, 2), np.complex128), np.empty((count, _POINTS), np.complex128)
    for index in range(count):
        boxes[index, 0], boxes[index, 1] = box(points[starts[index] : starts[index + 1]])
        tallest = max(tallest, (boxes[index, 1] - boxes[index, 0]).imag)
    span, lengths = far - corner, np.empty(count)
    height = divisor(max(tallest, min(span.imag, 1.1 * tallest), 0.05 * max(span.real, span.imag)))
    for index in range(count):
        stroke = points[starts[index] : starts[index + 1]]
        lengths[index] = length(stroke) / height
        for side in range(2):
            boxes[index, side] = (boxes[index, side] - corner) * (1 / height)
        for place, point in enumerate(evenly(stroke, _POINTS)):
            paths[index, place] = (point - corner) * (1 / height)
    return height, boxes, paths, lengths


@compiled
def _surroundings(
    members: NDArray[np.bool_], gaps: NDArray[np.float64], boxes: Path, paths: Path, lengths: NDArray[np.float64]
) -> Floats:
    count, apart = len(boxes), _distances(paths)
    rows, distances = np.zeros((len(members), _OWN + _LANDMARKS * _OF_A_LANDMARK), np.float32), np.empty(count)
    page = box(boxes.ravel())[1]
    for group, inside in enumerate(members):
        own = [stroke for stroke in range(count) if inside[stroke]]
        low, high = box(np.array([boxes[stroke, side] for stroke in own for side in range(2)]))
        centre, size, ink, row = (low + high) * 0.5, high - low, 0.0, rows[group]
        for other in range(count):
            distances[other], ink = _FAR, ink + lengths[other] * inside[other]
            for stroke in own:
                distances[other] = min(distances[other], apart[stroke, other])
        for at, pair in enumerate((size, complex(log(size.real + 0.03), log(size.imag + 0.03)), centre, page - centre)):
            row[2 * at], row[2 * at + 1] = pair.real, pair.imag
        row[8], row[9], row[10] = ink / 2, len(own) / 2, (count - len(own)) / 3
        row[11], row[12] = 4 * gaps[group], own[-1] - own[0] >= len(own)
        for place, stroke in enumerate(_landmarks(inside, own[0], centre.real, boxes, lengths, distances)):
            if stroke >= 0:
                out, path = row[_OWN + place * _OF_A_LANDMARK :], paths[stroke]
                for at, point in enumerate((boxes[stroke, 0], boxes[stroke, 1], path[0], path[_POINTS // 2], path[-1])):
                    out[2 * at], out[2 * at + 1] = (point - centre).real, (point - centre).imag
                out[10], out[11], out[12] = lengths[stroke] / 2, -log(0.02 + distances[stroke]), 1
        for column in range(len(row)):
            row[column] = min(max(row[column], -_FAR), _FAR)
    return rows


@compiled
def _landmarks(
    inside: NDArray[np.bool_],
    first: int,
    middle: float,
    boxes: Path,
    lengths: NDArray[np.float64],
    distances: NDArray[np.float64],
) -> list[int]:
    """Ten strokes that tell about a group, with -1 for any that does not exist."""
    chosen, least = [-1] * _LANDMARKS, [np.inf] * _LANDMARKS
    for stroke, is_in in enumerate(inside):
        across, later = (boxes[stroke, 0] + boxes[stroke, 1]).real / 2 - middle, float(stroke - first)
        tall = (boxes[stroke, 1] - boxes[stroke, 0]).imag > _TALL
        left, right = not is_in and across < 0, not is_in and across >= 0
        least_among = (
            (later, is_in),
            (-later, is_in),
            (lengths[stroke], is_in),
            (distances[stroke], not is_in),
            (-across, left),
            (across, right),
            (-across, left and tall),
            (across, right and tall),
            (-later, later < 0),
            (later, not is_in and later > 0),
        )
        for place, (score, among) in enumerate(least_among):
            if among and score < least[place]:
                chosen[place], least[place] = stroke, score
    return chosen


@compiled
def _distances(paths: Path) -> NDArray[np.float64]:
    """Between each two strokes; a stroke is far from itself."""
    distances = np.full((len(paths), len(paths)), _FAR)
    for one in range(len(paths)):
        for other in range(one):
            for ours in paths[one]:
                for theirs in paths[other]:
                    distances[one, other] = distances[other, one] = min(distances[one, other], norm(ours - theirs))
    return distances
