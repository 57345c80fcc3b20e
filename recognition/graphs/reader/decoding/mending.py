"""Groups that the network kept apart, but that make a legal graph only together."""

from collections.abc import Iterator

import numpy as np

from recognition.graphs.reader.decoding.grouping import Group
from recognition.graphs.reader.decoding.guesses import EdgeGuess, NodeGuess
from recognition.graphs.reader.decoding.structure import Structure
from recognition.graphs.reader.scoring.network import LINES, Role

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
    between: dict[frozenset[NodeGuess | None], list[EdgeGuess]] = {}
    for edge in structure.edges + structure.loose:
        if any(edge.joins) or not all(edge.ends):
            lines = [line for line in structure.grouping.neighbours(edge.group) if line.role in LINES]
            others = (other for line in lines for other in structure.of_line[line])
            if found := next((other for other in others if _goes_on(edge, other) or _lies_along(edge, other)), None):
                yield edge.group, found.group
        else:
            twins = between.setdefault(frozenset(edge.ends), [])
            yield from ((edge.group, twin.group) for twin in twins if _retraces(edge, twin))
            twins.append(edge)
    yield from _split_dots(structure)
    for ours, theirs in structure.grouping.near_misses:
        if ours.role == theirs.role == Role.MARK and ours in structure.nodes and theirs in structure.nodes:
            one, other = (structure.nodes[group].figure for group in (ours, theirs))
            is_part = not (one.closed and other.closed) and "dot" not in (one.shape, other.shape)
            overlap = min(one.radius_at(other.centre), other.radius_at(one.centre)) < 1
            if overlap or (is_part and _apart(ours, theirs) < TOUCHING * max(one.ry, other.ry)):
                yield ours, theirs


def _split_dots(structure: Structure) -> Iterator[tuple[Group, Group]]:
    """Dots that all but touch, on edges much longer than they are wide."""
    shortest: dict[NodeGuess | None, float] = {}
    for edge in structure.edges:
        shortest |= {node: min(shortest.get(node, np.inf), abs(edge.path[-1] - edge.path[0])) for node in edge.ends}
    dots = {
        node.group: node.figure
        for node, span in shortest.items()
        if node and node.group.role == Role.MARK and node.figure.rx + node.figure.ry < DOT * span
    }
    for group, figure in dots.items():
        for other in structure.grouping.neighbours(group) if len(structure.nodes[group].ends) == 1 else ():
            if other in dots and abs(figure.centre - dots[other].centre) < DOT * shortest[structure.nodes[group]]:
                size = max(figure.rx + figure.ry, dots[other].rx + dots[other].ry)
                yield from [(group, other)] * (_apart(group, other) < TOUCHING * size)


def _apart(ours: Group, theirs: Group) -> float:
    return float(
        min(np.abs(one.outline[:, None] - other.outline).min() for one in ours.pieces for other in theirs.pieces)
    )


def _open_ends(edge: EdgeGuess) -> list[int]:
    return [end for end in (0, 1) if edge.joins[end] or not edge.ends[end]]


def _goes_on(edge: EdgeGuess, other: EdgeGuess) -> bool:
    """Whether two lines meet end to end, away from any node, and do not both point at that place."""
    reach = END_TO_END * min(edge.chain.length, other.chain.length)
    return not other.group.held and any(
        abs(edge.path[-ours] - other.path[-theirs]) < reach
        and (edge.joins[ours] is other.group or other.joins[theirs] is edge.group)
        and not (edge.heads and other.heads and edge.joins[ours] and other.ends[theirs])
        and not ((edge.backward, edge.forward)[ours] and (other.backward, other.forward)[theirs])
        for ours in _open_ends(edge)
        for theirs in _open_ends(other)
    )


def _lies_along(edge: EdgeGuess, other: EdgeGuess) -> bool:
    """Whether a line is a patch on another, carries it on to its node, or is a barb of its head."""
    for end in _open_ends(edge):
        node, reach = edge.ends[1 - end], ALONG * edge.chain.length
        is_shorter = edge.chain.length < other.chain.length / 2
        if (
            node
            and node in other.ends
            and is_shorter
            and abs(edge.path[-end] - other.path[-other.ends.index(node)]) < reach
        ):
            return True
    if other.group in edge.joins and all(edge.ends) and {*edge.ends} <= {*other.ends}:
        return True
    if other.group in edge.joins and edge.chain.length < BARB * other.chain.length:
        return bool(np.abs(edge.path[[0, -1], None] - other.path[[0, -1]]).min() < edge.chain.length)
    if edge.chain.length > other.chain.length or not (
        other.group in edge.joins or {*edge.ends} & {*other.ends} - {None}
    ):
        return False
    return bool(
        _gaps(edge.path, other.path).max() < ALONG * edge.chain.length * (1 if other.group in edge.joins else 0.6)
    )


def _retraces(edge: EdgeGuess, twin: EdgeGuess) -> bool:
    """Whether two edges between the same nodes are one that was gone over again."""
    if edge.group is twin.group:
        return False
    if edge.heads and twin.heads and edge.ends[edge.forward] is not twin.ends[twin.forward]:
        return False
    short, long = sorted((edge, twin), key=lambda each: each.chain.length)
    is_patch = short.chain.length < long.chain.length / 2
    if is_patch and short.sure < UNLIKELY_TWIN:
        return True
    share = ALONG if min(edge.sure, twin.sure) < UNLIKELY_TWIN else ALONG / 2 if is_patch else RETRACED
    return bool(_gaps(short.path, long.path).mean() < share * short.chain.length)


def _gaps(path: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.abs(path[::8, None] - other).min(axis=1)
