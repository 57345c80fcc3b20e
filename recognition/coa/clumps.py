"""The pieces of a canvas that hang together, and which of them lie around which."""

from collections.abc import Mapping

import numpy as np

from recognition.ink.plane import Path, distances, evenly, extent, inside
from recognition.shapes.dashes import bridge_dashes
from recognition.shapes.strokes import clusters, end_points, hull

Group = frozenset[int]
"""Some clumps, by their number."""

JOINT = 0.16
MOST_UNEQUAL = 3.5
NEIGHBOURS = 0.7
SATELLITE_REACH = 0.45
SATELLITE_SIZE = 0.6
ROW_GAP = 0.6
SAMPLES = 9


class Clumps:
    """Strokes of like size joined end to end, such as the sides or dashes of one frame. Numbered from the largest."""

    def __init__(self, paths: Mapping[int, Path]) -> None:
        traces = bridge_dashes(paths)
        sizes = np.array([extent(trace.path) for trace in traces])
        ends = end_points([trace.path for trace in traces]).reshape(-1, 2)
        gaps = np.min([np.abs(ends[:, a, None] - ends[:, b]) for a in (0, 1) for b in (0, 1)], axis=0)
        smaller, larger = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
        groups = clusters((gaps <= JOINT * smaller) & (larger <= MOST_UNEQUAL * smaller))
        groups.sort(key=lambda group: -extent(np.concatenate([traces[i].path for i in group])))
        self.strokes = [[stroke for i in group for stroke in traces[i].strokes] for group in groups]
        self._paths = [[evenly(traces[i].path, 32) for i in group] for group in groups]
        self.sizes = np.array([extent(np.concatenate(own)) for own in self._paths])
        points = [np.concatenate(own) for own in self._paths]
        self._samples = np.array([own[np.linspace(0, len(own) - 1, SAMPLES).astype(int)] for own in points])
        spots = self._samples.ravel()
        gaps = np.array([np.min([distances(spots, path) for path in own], axis=0) for own in self._paths])
        self.gaps = gaps.reshape(len(groups), len(groups), SAMPLES).min(axis=2)
        self.gaps = np.minimum(self.gaps, self.gaps.T)

    def neighbourhoods(self) -> list[Group]:
        """Sets of clumps so far from each other that no symbol spans two."""
        return [
            frozenset(each) for each in clusters(self.gaps <= NEIGHBOURS * np.maximum.outer(self.sizes, self.sizes))
        ]

    def are_near(self, first: Group, second: Group) -> bool:
        reach = NEIGHBOURS * min(self.sizes[min(first)], self.sizes[min(second)])
        return bool(self.gaps[np.ix_(list(first), list(second))].min() <= reach)

    def within(self, seed: int, free: Group) -> Group:
        """The seed, and the smaller free clumps that lie in its hull."""
        rim = hull(np.concatenate(self._paths[seed]))
        rim = rim.mean() + 1.1 * (rim - rim.mean())
        inner = (clump for clump in free if clump > seed and inside(self._samples[clump], rim).mean() > 0.7)
        return frozenset((seed, *inner))

    def around(self, seed: int, free: Group) -> Group:
        """The seed, the free clumps within it, and the small ones beside it that are no nearer to a large rival."""
        own = self.within(seed, free)
        rows = self.rows_beside(seed, free - own)
        others = free.difference(own, *rows)
        for row in rows:
            rivals = [other for other in others if self.sizes[other] > 1.6 * self.sizes[min(row)]]
            if self.gaps[seed, list(row)].min() <= self.gaps[np.ix_(rivals, list(row))].min(initial=np.inf):
                own |= row
        return own

    def rows_beside(self, seed: int, among: Group) -> list[Group]:
        """Small clumps near the seed, in rows that go together, such as the letters of a word or "(+)"."""
        size = self.sizes[seed]
        small = [
            clump
            for clump in sorted(among)
            if self.sizes[clump] < SATELLITE_SIZE * size and self.gaps[seed, clump] < size
        ]
        larger, smaller = (each.outer(self.sizes[small], self.sizes[small]) for each in (np.maximum, np.minimum))
        together = (larger < MOST_UNEQUAL * smaller + 0.1 * size) & (self.gaps[np.ix_(small, small)] < ROW_GAP * larger)
        rows = [[small[i] for i in row] for row in clusters(together)]
        return [frozenset(row) for row in rows if self.gaps[seed, row].min() <= SATELLITE_REACH * size]
