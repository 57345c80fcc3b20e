"""Joins paths end to end, and gathers things that lie near each other."""

from collections.abc import Sequence

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, evenly, norm


@compiled
def headings(path: Path) -> tuple[complex, complex]:
    """The unit vectors along which the path, if it ran on, would leave its first point and its last."""
    points = evenly(path, 4)
    back, on = points[0] - points[1], points[3] - points[2]
    return back * (1 / norm(back)) if norm(back) > TINY else 1 + 0j, on * (1 / norm(on)) if norm(on) > TINY else 1 + 0j


def heading(path: Path) -> complex:
    """The direction in which the path leaves its last point."""
    return headings(np.ascontiguousarray(path, complex))[1]


def link(gaps: np.ndarray, limit: float = np.inf, ring: int | None = None) -> list[list[int]]:
    """Join paths end to end, cheapest gap first. A chain of `ring` paths whose own ends are cheapest is finished.

    Path i has the ends 2i and 2i + 1, and `gaps` holds the cost of joining any two ends. Each chain comes back as
    the ends at which it enters its paths.

    >>> ends = np.array([0, 1, 5, 1.1])  # one path from 0 to 1, and another from 5 to 1.1
    >>> link(np.abs(ends[:, None] - ends), limit=0.5)
    [[0, 3]]
    """
    firsts, seconds, costs = _pairs(np.ascontiguousarray(gaps, float), float(limit))
    partners, far_ends = _joined(firsts, seconds, costs.argsort(kind="stable"), len(gaps), ring or 0).tolist()
    chains = []
    for start in range(len(gaps)):
        if partners[start] < 0 and start < far_ends[start]:
            chains.append([start])
            while (following := partners[chains[-1][-1] ^ 1]) >= 0:
                chains[-1].append(following)
    return chains


@compiled
def _pairs(gaps: np.ndarray, limit: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each two ends that cost less than the limit to join, and that cost."""
    most, count = 1, 0
    for first in range(len(gaps)):
        for second in range(first + 1, len(gaps)):
            most += gaps[first, second] < limit
    firsts, seconds, costs = np.empty(most, np.intp), np.empty(most, np.intp), np.empty(most)
    for first in range(len(gaps)):
        for second in range(first + 1, len(gaps)):
            firsts[count], seconds[count], costs[count] = first, second, gaps[first, second]
            count += gaps[first, second] < limit
    return firsts[:count], seconds[:count], costs[:count]


@compiled
def _joined(firsts: np.ndarray, seconds: np.ndarray, order: np.ndarray, ends: int, ring: int) -> np.ndarray:
    """The end that each end is joined to, or -1, and the other end of the chain that it ends, shape (2, ends)."""
    found, counts, is_taken = np.empty((2, ends), np.intp), np.empty(ends, np.intp), np.zeros(ends, np.bool_)
    partners, far_ends = found[0], found[1]
    for end in range(ends):
        partners[end], far_ends[end], counts[end] = -1, end ^ 1, 1
    for pair in order:
        first, second = firsts[pair], seconds[pair]
        if is_taken[first] or is_taken[second]:
            continue
        if far_ends[first] != second:
            partners[first], partners[second] = second, first
            head, tail = far_ends[first], far_ends[second]
            far_ends[head], far_ends[tail] = tail, head
            counts[head] = counts[tail] = counts[first] + counts[second]
            is_taken[first] = is_taken[second] = True
        elif 0 < ring <= counts[first]:
            is_taken[first] = is_taken[second] = True
    return found


def clusters(near: np.ndarray) -> list[list[int]]:
    """The groups that a symmetric matrix of neighbours connects, in the order of their first members.

    >>> clusters(np.array([[1, 0, 1], [0, 1, 0], [1, 0, 1]]))
    [[0, 2], [1]]
    """
    groups: dict[int, list[int]] = {}
    for member, first in enumerate(_first_members(np.ascontiguousarray(near, bool)).tolist()):
        groups.setdefault(first, []).append(member)
    return list(groups.values())


@compiled
def _first_members(near: np.ndarray) -> np.ndarray:
    firsts, waiting = np.empty(len(near), np.intp), np.empty(len(near), np.intp)
    firsts[:] = -1
    for first in range(len(near)):
        if firsts[first] < 0:
            firsts[first], waiting[0], count = first, first, 1
            while count:
                count -= 1
                member = waiting[count]
                for other in range(first, len(near)):
                    if near[member, other] and firsts[other] < 0:
                        firsts[other], waiting[count] = first, other
                        count += 1
    return firsts


def end_points(paths: Sequence[Path]) -> Path:
    """The first and the last point of each path, shape (2 * paths,)."""
    return np.array([path.item(end) for path in paths for end in (0, -1)])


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
