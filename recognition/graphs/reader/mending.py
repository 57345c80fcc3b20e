"""Groups that the network kept apart, but that make a legal graph only together."""

from collections.abc import Iterator

import numpy as np

from recognition.graphs.reader.grouping import Group
from recognition.graphs.reader.network import LINES, Role
from recognition.graphs.reader.parts import Arc, Site
from recognition.graphs.reader.structure import Structure

# Shares of the shorter line's length.
END_TO_END = 0.45
ALONG = 0.3
BARB = 0.2
RETRACED = 0.035
DOT = 0.2
"""The width of a dot, and the distance between two halves of one, as shares of its shortest edge."""
TOUCHING = 0.6
"""How near the parts of a node lie, in its half heights."""
UNLIKELY_TWIN = 0.7
"""A short line beside an edge is a second edge only if it is this sure."""


def mendings(structure: Structure) -> Iterator[tuple[Group, Group]]:
    """Pairs of groups that are one line or one node."""
    between: dict[frozenset[Site | None], list[Arc]] = {}
    for arc in structure.arcs + structure.loose:
        if any(arc.joins) or not all(arc.ends):
            lines = [line for line in structure.grouping.neighbours(arc.group) if line.role in LINES]
            others = (other for line in lines for other in structure.of_line[line])
            if found := next((other for other in others if _goes_on(arc, other) or _lies_along(arc, other)), None):
                yield arc.group, found.group
        else:
            twins = between.setdefault(frozenset(arc.ends), [])
            yield from ((arc.group, twin.group) for twin in twins if _retraces(arc, twin))
            twins.append(arc)
    yield from _split_dots(structure)
    for ours, theirs in structure.grouping.near_misses:
        if ours.role == theirs.role == Role.MARK and ours in structure.sites and theirs in structure.sites:
            one, other = (structure.sites[group].figure for group in (ours, theirs))
            is_part = not (one.closed and other.closed) and "dot" not in (one.shape, other.shape)
            overlap = min(one.radius_at(other.centre), other.radius_at(one.centre)) < 1
            if overlap or (is_part and _apart(ours, theirs) < TOUCHING * max(one.ry, other.ry)):
                yield ours, theirs


def _split_dots(structure: Structure) -> Iterator[tuple[Group, Group]]:
    """Dots that all but touch, on edges much longer than they are wide."""
    shortest: dict[Site | None, float] = {}
    for arc in structure.arcs:
        shortest |= {site: min(shortest.get(site, np.inf), abs(arc.path[-1] - arc.path[0])) for site in arc.ends}
    dots = {
        site.group: site.figure
        for site, edge in shortest.items()
        if site and site.group.role == Role.MARK and site.figure.rx + site.figure.ry < DOT * edge
    }
    for group, figure in dots.items():
        for other in structure.grouping.neighbours(group) if len(structure.sites[group].ends) == 1 else ():
            if other in dots and abs(figure.centre - dots[other].centre) < DOT * shortest[structure.sites[group]]:
                size = max(figure.rx + figure.ry, dots[other].rx + dots[other].ry)
                yield from [(group, other)] * (_apart(group, other) < TOUCHING * size)


def _apart(ours: Group, theirs: Group) -> float:
    return float(
        min(np.abs(one.outline[:, None] - other.outline).min() for one in ours.pieces for other in theirs.pieces)
    )


def _open_ends(arc: Arc) -> list[int]:
    return [end for end in (0, 1) if arc.joins[end] or not arc.ends[end]]


def _goes_on(arc: Arc, other: Arc) -> bool:
    """Whether two lines meet end to end, away from any node, and do not both point at that place."""
    reach = END_TO_END * min(arc.chain.length, other.chain.length)
    return not other.group.held and any(
        abs(arc.path[-ours] - other.path[-theirs]) < reach
        and (arc.joins[ours] is other.group or other.joins[theirs] is arc.group)
        and not (arc.heads and other.heads and arc.joins[ours] and other.ends[theirs])
        and not ((arc.backward, arc.forward)[ours] and (other.backward, other.forward)[theirs])
        for ours in _open_ends(arc)
        for theirs in _open_ends(other)
    )


def _lies_along(arc: Arc, other: Arc) -> bool:
    """Whether a line is a patch on another, carries it on to its node, or is a barb of its head."""
    for end in _open_ends(arc):
        site, reach = arc.ends[1 - end], ALONG * arc.chain.length
        is_shorter = arc.chain.length < other.chain.length / 2
        if (
            site
            and site in other.ends
            and is_shorter
            and abs(arc.path[-end] - other.path[-other.ends.index(site)]) < reach
        ):
            return True
    if other.group in arc.joins and all(arc.ends) and {*arc.ends} <= {*other.ends}:
        return True
    if other.group in arc.joins and arc.chain.length < BARB * other.chain.length:
        return bool(np.abs(arc.path[[0, -1], None] - other.path[[0, -1]]).min() < arc.chain.length)
    if arc.chain.length > other.chain.length or not (other.group in arc.joins or {*arc.ends} & {*other.ends} - {None}):
        return False
    return bool(_gaps(arc.path, other.path).max() < ALONG * arc.chain.length * (1 if other.group in arc.joins else 0.6))


def _retraces(arc: Arc, twin: Arc) -> bool:
    """Whether two edges between the same nodes are one that was gone over again."""
    if arc.group is twin.group:
        return False
    if arc.heads and twin.heads and arc.ends[arc.forward] is not twin.ends[twin.forward]:
        return False
    short, long = sorted((arc, twin), key=lambda each: each.chain.length)
    is_patch = short.chain.length < long.chain.length / 2
    if is_patch and short.sure < UNLIKELY_TWIN:
        return True
    share = ALONG if min(arc.sure, twin.sure) < UNLIKELY_TWIN else ALONG / 2 if is_patch else RETRACED
    return bool(_gaps(short.path, long.path).mean() < share * short.chain.length)


def _gaps(path: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.abs(path[::8, None] - other).min(axis=1)
