"""Every primitive that some part of a sketch might be. Readings overlap, and the matcher chooses among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import combinations, islice, pairwise
from typing import NamedTuple

import numpy as np

from recognition.handwriting.reader import Reader
from recognition.ink.plane import TINY, Path, extent, length, middle, spaced
from recognition.shapes.corners import find_corners, sharp_corners
from recognition.shapes.dashes import bridge_dashes
from recognition.shapes.fits import fit_line
from recognition.shapes.pieces import Piece, plain
from recognition.shapes.primitives import rank_figures
from recognition.shapes.strokes import clusters, end_points, unhook
from recognition.shapes.words import FREE_LETTER, Lettering

MOST_FRAGMENTS = 120
"""Ink beyond these, taken from the longest stroke down, plays no part and counts against every reading."""
MOST_GROUPS = 28
MOST_PIECES = 48
"""Of one type."""
MOST_LOOP_STEPS = 1500
LOOP_SIDES = 6
DOT_SIZE = 0.05
LETTER_SIZE = 0.6
CROOKED = 0.045
"""The error, as a share of its length, at which a stroke is a line with confidence one half."""
ALSO = {
    "circle": ("ellipse",),
    "square": ("rectangle", "polygon"),
    "rectangle": ("polygon",),
    "diamond": ("polygon",),
    "triangle": ("polygon",),
    "arc": ("curve",),
    "dot": ("filled_ellipse",),
}
EITHER_WAY = {"line", "arc", "curve", "polyline", "wave", "helix", "spiral", "dashline"}


class Fragment(NamedTuple):
    """A stroke between two neighbouring corners. `sharp` tells whether each end is a sharp corner or a pen lift."""

    stroke: int
    path: Path
    sharp: tuple[bool, bool]


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


class Pool:
    """The pieces of a sketch by type. Sets of fragments are bit masks."""

    def __init__(self, paths: Mapping[int, Path], reader: Reader) -> None:
        self.paths = paths
        self.lettering = Lettering(reader, paths)
        self.fragments = list(islice((each for i in paths for each in _cut(i, paths[i])), MOST_FRAGMENTS))
        self._strokes: dict[int, int] = defaultdict(int)
        for position, fragment in enumerate(self.fragments):
            self._strokes[fragment.stroke] |= 1 << position
        self._weights = [max(length(fragment.path), DOT_SIZE * all(fragment.sharp)) for fragment in self.fragments]
        self._total = sum(self._weights) + sum(length(paths[i]) for i in paths if i not in self._strokes) + TINY

    def share(self, mask: int) -> float:
        """The share of all the ink that these fragments are."""
        return sum(self._weights[position] for position in bits(mask)) / self._total

    def strokes(self, mask: int) -> list[int]:
        return sorted({self.fragments[position].stroke for position in bits(mask)})

    def mask(self, strokes: Iterable[int]) -> int:
        return sum(self._strokes.get(stroke, 0) for stroke in strokes)

    def pieces(self, kind: str, value: str = "") -> list[Piece]:
        """The best pieces of a base type, by its plain name. An open figure comes once in each direction."""
        found = self._texts(value) if kind == "text" else self._lines if kind == "line" else self._figures[kind]
        best = sorted(found, key=lambda piece: -piece.confidence * self.share(piece.ink) ** 0.5)[:MOST_PIECES]
        if kind not in EITHER_WAY:
            return best
        return [
            Piece([each.lines[0][::way]], each.style, each.confidence, each.ink) for each in best for way in (1, -1)
        ]

    @cached_property
    def _lines(self) -> list[Piece]:
        """Straight runs of fragments, and pairs of them that continue each other."""
        lines = []
        for whole in self._strokes.values():
            positions = list(bits(whole))
            for start in range(len(positions)):
                for run in (positions[start : start + size] for size in range(1, min(4, len(positions) - start) + 1)):
                    blunt = 2 - self.fragments[run[0]].sharp[0] - self.fragments[run[-1]].sharp[1]
                    lines += self._line(sum(1 << position for position in run), 0.6**blunt)
        for first, second in combinations(sorted(lines, key=lambda line: -line.scale)[:MOST_PIECES], 2):
            gap = min(abs(mine - theirs) for mine in first.ends for theirs in second.ends)
            ahead = abs(first.centre - second.centre) > 0.3 * first.scale
            if ahead and gap < 0.3 * second.scale and not set(self.strokes(first.ink)) & {*self.strokes(second.ink)}:
                lines += self._line(first.ink | second.ink, 0.9)
        return lines

    def _line(self, mask: int, trust: float) -> list[Piece]:
        fit = fit_line(np.concatenate([self.fragments[position].path for position in bits(mask)]))
        confidence = trust * 0.5 ** ((fit.error / (CROOKED * fit.major + TINY)) ** 2)
        return [Piece([fit.outline], "solid", confidence, mask)] if confidence > 0.3 and fit.major > DOT_SIZE else []

    @cached_property
    def _figures(self) -> dict[str, list[Piece]]:
        found: dict[str, list[Piece]] = defaultdict(list)
        for stroke, mask in self._strokes.items():
            if extent(path := self.paths[stroke]) < DOT_SIZE:
                found["dot"].append(Piece([np.full(2, middle(path))], "filled", 0.95, mask, scale=2 * DOT_SIZE))
        straight = {line.ink for line in self._lines if line.confidence > 0.9}
        groups = (mask for mask in dict.fromkeys(self._groups()) if mask and mask not in straight)
        for mask in islice(groups, MOST_GROUPS):
            ranked = rank_figures(self._paths_of(mask))
            kinds: dict[str, Piece] = {}
            for figure, probability in ranked:
                if (confidence := (probability / ranked[0][1]) ** 0.25) > 0.3:
                    for label in (figure.label, *ALSO.get(figure.label, ())):
                        kinds.setdefault(label, Piece(figure.outline, figure.style, confidence, mask))
            for label, piece in kinds.items():
                found[plain(label.replace("dashed", "dash"))].append(piece)
        return found

    def _paths_of(self, mask: int) -> dict[int, Path]:
        """The fragments, with neighbours in a stroke joined again."""
        runs: list[list[Path]] = []
        for position in bits(mask):
            fragment = self.fragments[position]
            if not (runs and mask >> (position - 1) & 1 and self.fragments[position - 1].stroke == fragment.stroke):
                runs.append([])
            runs[-1].append(fragment.path)
        return dict(enumerate(map(np.concatenate, runs)))

    def _groups(self) -> Iterator[int]:
        """Sets of fragments that may be one primitive, likeliest first."""
        traces = bridge_dashes(self.paths)
        dashed = [self.mask(trace.strokes) for trace in traces if trace.dashed]
        yield from dashed
        yield sum(dashed)
        solid = [trace.strokes[0] for trace in traces if not trace.dashed and extent(trace.path) >= DOT_SIZE]
        yield from (self.mask([stroke]) for stroke in solid[: MOST_GROUPS // 2])
        yield self.mask(self.paths)
        smooth = self._smooth_runs(self.mask(solid))
        yield from islice(self._loops(smooth), MOST_GROUPS // 2)
        for position, stroke in enumerate(solid[:6]):
            path = self.paths[stroke]
            for spot, reach in ((path[0], 0.45), (path[-1], 0.45), (middle(path), 0.55)):
                near = [i for i in solid[position + 1 :] if np.abs(self.paths[i] - spot).max() < reach * extent(path)]
                yield self.mask([stroke, *near])
        yield from smooth

    def _smooth_runs(self, mask: int) -> list[int]:
        runs: list[int] = []
        for position in bits(mask):
            if self.fragments[position].sharp[0]:
                runs.append(0)
            runs[-1] |= 1 << position
        return runs

    def _loops(self, runs: list[int]) -> list[int]:
        """Runs that join end to end in a ring, largest first."""
        if not runs:
            return []
        paths = [self._paths_of(run)[0] for run in runs]
        ends, sizes = end_points(paths), np.repeat([extent(path) for path in paths], 2)
        joints = clusters(np.abs(ends[:, None] - ends) <= 0.22 * np.minimum.outer(sizes, sizes))
        joint_of = {end: joint for joint, members in enumerate(joints) for end in members}
        loops, walks = set(), [([joint], 0) for joint in range(len(joints))]
        for visited, used in islice(walks, MOST_LOOP_STEPS):
            for end in joints[visited[-1]]:
                run, reached = runs[end // 2], joint_of[end ^ 1]
                if not used & run and reached == visited[0]:
                    loops.add(used | run)
                elif reached > visited[0] and reached not in visited and len(visited) < LOOP_SIDES:
                    walks.append(([*visited, reached], used | run))
        return sorted(loops, key=lambda loop: (-self.share(loop), loop))

    def _texts(self, value: str) -> list[Piece]:
        """Lines of writing, among all the strokes and among those much smaller than the sketch."""
        sizes = {stroke: extent(self.paths[stroke]) for stroke in self._strokes}
        limits = (np.inf, LETTER_SIZE, LETTER_SIZE / 2)
        lines = (line for limit in limits for line in self.lettering.lines(i for i in sizes if sizes[i] < limit))
        found = []
        for line in islice(dict.fromkeys(lines), MOST_GROUPS // 2):
            cost, text = (line.cost_of(value), value) if value else line.read()
            letters = max(len(text.replace(" ", "")), 1)
            confidence = float(np.exp(-0.4 * (cost / letters - (0 if value else FREE_LETTER))))
            if text and confidence > 0.3:
                outline = np.array([line.low, complex(line.high.real, line.low.imag), line.high])
                outline = np.append(outline, [complex(line.low.real, line.high.imag), line.low])
                found.append(Piece([outline], "solid", min(confidence, 1), self.mask(line.strokes), text=text))
        return found


def _cut(stroke: int, path: Path) -> list[Fragment]:
    path = spaced(unhook(path), extent(path) / 48, 240)
    sharp = sharp_corners(path)
    corners = find_corners(path) if extent(path) >= DOT_SIZE else [0, len(path) - 1]
    return [Fragment(stroke, path[a : b + 1], (a in sharp, b in sharp)) for a, b in pairwise(corners)]
