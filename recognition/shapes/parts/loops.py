"""Rings of fragments, which may be closed figures that were drawn in pieces or share a side."""

from itertools import islice

import numpy as np

from recognition.ink.plane import extent, length
from recognition.shapes.ink.joining import clusters, end_points
from recognition.shapes.ink.strokes import girth
from recognition.shapes.parts.fragments import JUNCTION_REACH, End, Fragments

MOST_STEPS = 2500
MOST_RUNS = 10
MOST_LOOPS = 120
JOINT_SHARE = 0.22
"""Two ends are joined within this share of the shorter run's size."""
CONVEX = 1.06
"""The greatest length of a convex ring, over the perimeter of its hull."""
THINNEST = 0.05
"""The ratio of its axes under which a ring is only a line drawn twice."""


def find_loops(fragments: Fragments, mask: int) -> list[int]:
    """The rings among some whole strokes, likeliest first: convex ones, and of those the ones with fewest pieces."""
    ranked: dict[int, tuple[bool, int, float, int]] = {}
    for cuts in ((End.CORNER,), (End.CORNER, End.JUNCTION)):
        for loop, count in islice(_rings(fragments, fragments.runs(mask, *cuts)).items(), MOST_LOOPS):
            paths = fragments.paths(loop)
            points = np.concatenate(paths)
            axes = np.linalg.eigvalsh(np.cov(points.real, points.imag))
            if axes[0] > THINNEST**2 * axes[1]:
                is_dented = sum(map(length, paths)) > CONVEX * girth(points)
                ranked.setdefault(fragments.covered(loop), (is_dented, count, -fragments.share(loop), loop))
    return [loop for *_, loop in sorted(ranked.values())]


def _rings(fragments: Fragments, runs: list[int]) -> dict[int, int]:
    """The sets of runs that join end to end, each with the number of its runs, fewest first."""
    if not runs:
        return {}
    paths = [fragments.paths(run)[0] for run in runs]
    ends, sizes = end_points(paths), np.repeat([extent(path) for path in paths], 2)
    reach = np.maximum(JOINT_SHARE * np.minimum.outer(sizes, sizes), JUNCTION_REACH)
    joints = clusters(np.abs(ends[:, None] - ends) <= reach)
    joint_of = {end: joint for joint, members in enumerate(joints) for end in members}
    rings: dict[int, int] = {}
    walks = [([joint], 0) for joint in range(len(joints))]
    for visited, used in islice(walks, MOST_STEPS):
        for end in joints[visited[-1]]:
            run, reached = runs[end // 2], joint_of[end ^ 1]
            if not used & run and reached == visited[0]:
                rings.setdefault(used | run, len(visited))
            elif reached > visited[0] and reached not in visited and len(visited) < MOST_RUNS:
                walks.append(([*visited, reached], used | run))
    return rings
