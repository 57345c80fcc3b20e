"""From raw strokes to paths fit for measuring: normalised, without hooks, and joined end to end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recognition.ink.plane import TINY, Path, evenly, extent, length, middle, spaced, to_path, to_points, turns, unit
from recognition.ink.sample import Ink

MAX_STROKES = 400
HOOK_SHARE = 0.09
HOOK_TURN = 1.1
JITTER, JITTER_STEP = 1.06, 0.04
"""A stroke is jittery if smoothing its steps of under JITTER_STEP makes it JITTER times shorter."""
ZIGZAG_PASSES, SCRIBBLE_PASSES = 1.1, 1.45
"""A stroke's length over the perimeter of its hull, from which a zigzag, and any stroke, may be a fill."""
COMPASS = np.exp(1j * np.linspace(0, 2 * np.pi, 48, endpoint=False))


class TooMuchInkError(ValueError):
    """The sketch has more strokes than the geometric stage reads."""


class Placement(NamedTuple):
    """Where normalised paths lie in the ink's own coordinates."""

    origin: complex
    scale: float

    def point(self, point: complex) -> tuple[float, float]:
        placed = complex(point * self.scale + self.origin)
        return placed.real, placed.imag

    def restore(self, path: Path) -> list[list[float]]:
        """The path as JSON-ready [x, y] pairs in the ink's coordinates."""
        return [[point.real, point.imag] for point in (path * self.scale + self.origin).tolist()]


def normalise(ink: Ink, limit: int = MAX_STROKES) -> tuple[dict[int, Path], Placement]:
    """The strokes by their index, centred, and scaled so that their bounding box has a diagonal of 1.

    They come longest first and each runs from its left end, so that nothing downstream can depend on the order or
    direction of drawing. Empty strokes and points that are not finite are left out.
    """
    if len(ink) > limit:
        raise TooMuchInkError(f"The sketch has {len(ink)} strokes, and the limit is {limit}.")
    found = {index: to_path(stroke) for index, stroke in enumerate(ink) if len(stroke)}
    found = {index: path[np.isfinite(path)] for index, path in found.items() if np.isfinite(path).any()}
    if not found:
        return {}, Placement(0j, 1.0)
    everything = np.concatenate(list(found.values()))
    place = Placement(middle(everything), extent(everything) or 1.0)
    paths = {index: (path - place.origin) / place.scale for index, path in found.items()}
    paths = {index: path if path[0] <= path[-1] else path[::-1] for index, path in paths.items()}
    order = sorted(paths, key=lambda index: (-round(length(paths[index]), 9), paths[index][0]))
    return {index: paths[index] for index in order}, place


def unhook(path: Path) -> Path:
    """The stroke without the flicks that a pen leaves as it lands and lifts."""
    reach = HOOK_SHARE * extent(path)
    if reach < TINY:
        return path
    path = spaced(path, reach / 8, 600)
    for _ in range(2):
        start = path[:18]
        if len(start) == 18:
            bends = np.abs(np.angle((start[9:] - start[:9]) * np.conj(start[:9] - start[0] + TINY)))[1:]
            path = path[bends.argmax() + 1 :] if bends.max() > HOOK_TURN else path
        path = path[::-1]
    return path


def steadied(path: Path) -> Path:
    """A normalised stroke without the steps that whole pixels, or a trembling digitiser, leave in small ink."""
    path = smooth = path[np.append(True, path[1:] != path[:-1])]
    short = np.abs(np.diff(path)) < JITTER_STEP
    for _ in range(2):
        pull = (smooth[:-2] + smooth[2:]) / 4 - smooth[1:-1] / 2
        smooth = np.concatenate((smooth[:1], smooth[1:-1] + pull * (short[:-1] & short[1:]), smooth[1:][-1:]))
    return smooth if length(path) > JITTER * length(smooth) else path


def _heights(cloud: Path) -> np.ndarray:
    """How far each point lies in each direction of the compass, shape (directions, points)."""
    return to_points(COMPASS) @ to_points(cloud).T


def hull(cloud: Path) -> Path:
    """The corners of the convex hull, to within 48 directions, clockwise on screen."""
    extremes = _heights(cloud).argmax(axis=1)
    distinct = extremes[extremes != np.roll(extremes, 1)]
    return cloud[distinct] if len(distinct) else cloud[:1]


def girth(cloud: Path) -> float:
    """The perimeter of the convex hull, by Cauchy's formula."""
    return 2 * np.pi * float(_heights(cloud).max(axis=1).sum()) / len(COMPASS)


def is_scribble(path: Path) -> bool:
    """Whether the stroke goes over its own ground, middle included, as when filling a shape in."""
    passes = length(path) / (girth(path - path[0]) + TINY)
    if passes < ZIGZAG_PASSES:
        return False
    points = evenly(path, 64)
    steps = points[3:] - points[:-3]
    reversing = (steps[3:] * steps[:-3].conj()).real < -0.3 * np.abs(steps[3:] * steps[:-3])
    if passes < SCRIBBLE_PASSES:
        return bool(np.count_nonzero(reversing[1:] & ~reversing[:-1]) >= 5)
    radii = np.abs(points - points.mean())
    return bool(np.mean(radii < 0.55 * radii.mean()) > 0.06)


def is_dash(path: Path) -> bool:
    """Whether the stroke is straight, or has one bend as at the corner of a dashed box."""
    return length(path) <= 1.7 * abs(path[-1] - path[0]) and np.abs(turns(evenly(path, 6))).sum() < 2.6


def heading(path: Path) -> complex:
    """The direction in which the path leaves its last point."""
    ends = evenly(path, 4)
    return unit(ends[-1] - ends[-2])


def link(gaps: np.ndarray, limit: float = np.inf, ring: int | None = None) -> list[list[int]]:
    """Join paths end to end, cheapest gap first. A chain of `ring` paths whose own ends are cheapest is finished.

    Path i has the ends 2i and 2i + 1, and `gaps` holds the cost of joining any two ends. Each chain comes back as
    the ends at which it enters its paths.
    """
    partner: dict[int, int] = {}
    taken: set[int] = set()
    counts = [1] * len(gaps)
    far_end = [end ^ 1 for end in range(len(gaps))]
    firsts, seconds = np.nonzero(np.triu(gaps < limit, 1))
    order = np.argsort(gaps[firsts, seconds], kind="stable")
    for first, second in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        if first in taken or second in taken:
            continue
        if far_end[first] != second:
            partner[first], partner[second] = second, first
            head, tail = far_end[first], far_end[second]
            far_end[head], far_end[tail] = tail, head
            counts[head] = counts[tail] = counts[first] + counts[second]
            taken |= {first, second}
        elif ring and counts[first] >= ring:
            taken |= {first, second}
    chains = []
    for start in range(len(gaps)):
        if start not in partner and start < far_end[start]:
            chains.append([start])
            while chains[-1][-1] ^ 1 in partner:
                chains[-1].append(partner[chains[-1][-1] ^ 1])
    return chains


def clusters(near: np.ndarray) -> list[list[int]]:
    """The groups that a symmetric matrix of neighbours connects, in the order of their first members."""
    unseen, groups = np.ones(len(near), dtype=bool), []
    while unseen.any():
        members = reached = np.arange(len(near)) == unseen.argmax()
        while reached.any():
            reached = near[reached].any(axis=0) & ~members
            members = members | reached
        unseen &= ~members
        groups.append(np.flatnonzero(members).tolist())
    return groups


def boxes(paths: Sequence[Path]) -> np.ndarray:
    """The left, top, right and bottom of each path, shape (4, paths)."""
    if not len(paths):
        return np.empty((4, 0))
    points, firsts = to_points(np.concatenate(paths)), np.cumsum([0, *map(len, paths[:-1])])
    return np.hstack((np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts))).T


def end_points(paths: Sequence[Path]) -> Path:
    return np.array([path[end] for path in paths for end in (0, -1)])


def follow(paths: Sequence[Path], entries: Sequence[int]) -> Path:
    """One path along a chain from `link`."""
    return np.concatenate([paths[end // 2][:: -1 if end % 2 else 1] for end in entries])


def chain(paths: Sequence[Path], weld: float = 0.0) -> Path:
    """All the paths as one, joined by their nearest ends. Where a path doubles over the last, the overlap is cut.

    A path that starts within `weld` of the last one's end is bent to meet it, so that the joint leaves no kink.
    """
    ends = end_points(paths)
    entries = link(np.abs(ends[:, None] - ends))[0]
    joined = follow(paths, entries[:1])
    for entry in entries[1:]:
        following = follow(paths, [entry])
        following = following[np.abs(following[: len(following) // 3 + 1] - joined[-1]).argmin() :]
        if abs(gap := joined[-1] - following[0]) < weld:
            following = following + gap * np.linspace(1, 0, len(following))
        joined = np.concatenate((joined, following))
    return joined
