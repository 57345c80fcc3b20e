"""Which nodes each line joins: those at its ends, and any that it runs through."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import exp

import numpy as np

from recognition.compiled import compiled
from recognition.graphs.reader.decoding.chains import POINTS, Chain, chain, held_chain
from recognition.graphs.reader.decoding.grouping import Group, Grouping
from recognition.graphs.reader.decoding.guesses import EdgeGuess, NodeGuess
from recognition.graphs.reader.decoding.memo import Memo
from recognition.graphs.reader.decoding.tidy import Figure
from recognition.graphs.reader.scoring import opinions
from recognition.graphs.reader.scoring.network import LINES, Link, Role
from recognition.graphs.reader.scoring.scores import as_rows
from recognition.graphs.reader.trace import least_gap, turn
from recognition.ink.plane import Path, norm, polygon_area

LOOSE = 0.25
"""The odds of a line that ends nowhere, against what the network says, since drawings get finished."""
INNER_SAY = 0.5
"""How much the other pieces of a line count beside the one at its end."""
LOOP = 0.75
"""A line whose chord is longer than this share of it is no loop."""
SMALLEST_LOOP, SMALLEST_IN_DOUBT, SMALLEST_ON_A_DOT = 1.25, 1.9, 3.75
"""How far a loop reaches at least, in its node's radii."""
THINNEST_LOOP = 0.025
"""Its area, over the square of its length. A circle has 0.08."""
SURE_LOOP = 0.75
"""A loop with no head that is less sure than this is in doubt."""
NEAR, CENTRAL, GRAZING = 1.5, 0.6, 0.9
"""In radii: where a line comes by a node, and where it is likelier to stop at a ring, or not to."""
PASSING = 3.0
"""By these log odds."""
SHARP = 75
"""A line that turns by more degrees than this at a node is twice as much likelier to stop there."""
INNER = 4
"""A line runs through a node only this many of its points from either end."""
SHORT_OF = 0.15
"""How far a line may stop from a node, as a share of its length, where the network gives it none."""
MEETING = 2.0
"""The end of another edge has to be this many times nearer."""
OPEN_LOOP = 0.35
"""The gap that such a line may leave, as a share of its length, and be a loop."""

Nodes = dict[Group, NodeGuess]


def edges_of_lines(grouping: Grouping, nodes: Nodes, memo: Memo) -> dict[Group, list[EdgeGuess]]:
    """Each line's edges: one, and one more for each node that it runs through."""
    passes, edges = _passes(grouping, nodes), {}
    for group in (group for role in LINES for group in grouping.by_role[role]):
        if group.held:
            edges[group] = [
                EdgeGuess(held.id, group, memo(held_chain, held.path), [None, None], 1.0) for held in group.edges
            ]
        else:
            edges[group] = _edges(grouping, nodes, group, memo(chain, tuple(group.pieces)), passes.get(group, {}))
    return edges


def reach_out(edge: EdgeGuess, grouping: Grouping, nodes: Nodes, lines: dict[Group, list[EdgeGuess]]) -> None:
    """Where the network gave a line no node, finds one that it stops just short of, by its name or its other edges.

    A crowded node may be missing from a line's neighbours. The edge is doubtful.
    """
    if edge.group.role != Role.LINE or all(edge.ends):
        return
    near, ends = grouping.neighbours(edge.group), list(edge.ends)
    is_loop = abs(edge.path[-1] - edge.path[0]) < OPEN_LOOP * edge.chain.length
    names = ((group, grouping.owners(group)) for group in near if group.role == Role.NAME)
    named = [(name, nodes[of]) for name, owners in names for of in owners if of in nodes and owners[of] > 0.5]
    beside = [other for group in near for other in lines.get(group, ())]
    for end in (end for end in (0, 1) if not edge.ends[end]):
        tip = complex(edge.path[-end])
        gaps = [(node.figure.gap_to(tip), node) for node in map(nodes.get, near) if node]
        met = ((abs(other.path[-side] - tip), other.ends[side]) for other in beside for side in (0, 1))
        gaps += [(min(least_gap(tip, piece.outline) for piece in name.pieces) / 2, node) for name, node in named]
        gaps += [(MEETING * gap, node) for gap, node in met if node]
        gaps = [
            (gap, node) for gap, node in gaps if gap < SHORT_OF * edge.chain.length and (is_loop or node not in ends)
        ]
        ends[end] = min(gaps, key=lambda option: option[0])[1] if gaps else None
    if all(ends):
        edge.ends, edge.sure = ends, min(edge.sure, 0.5)


def is_flourish(edge: EdgeGuess) -> bool:
    """Whether a loop hardly leaves its node, and so is more of the node's own ink."""
    if not (node := edge.ends[0]) or node is not edge.ends[1]:
        return False
    figure = node.figure
    reach, area = max(map(figure.radius_at, edge.path[::8].tolist())), polygon_area(edge.path - edge.path[0])
    least = SMALLEST_LOOP if edge.group.sure > SURE_LOOP or edge.heads else SMALLEST_IN_DOUBT
    return bool(
        any(edge.joins)
        or reach < (SMALLEST_ON_A_DOT if figure.shape == "dot" else least)
        or edge.chain.length < SMALLEST_LOOP * min(figure.rx, figure.ry)
        or area < THINNEST_LOOP * edge.chain.length**2
    )


def _passes(grouping: Grouping, nodes: Nodes) -> dict[Group, dict[NodeGuess, float]]:
    """For each line, the nodes that it may run through, with log odds."""
    rows, scores = as_rows([piece.row for group in nodes for piece in group.pieces]), grouping.scores
    passes: dict[Group, dict[NodeGuess, float]] = {}
    for row, other, logit in opinions.passes(rows, scores.neighbours, scores.links, -2 * PASSING):
        if line := grouping.of_row.get(other):
            node, odds = nodes[grouping.of_row[row]], passes.setdefault(line, {})
            odds[node] = max(odds.get(node, logit), logit)
    return passes


def _passing(line: Chain, figure: Figure, odds: float) -> Iterator[tuple[int, float]]:
    """Each point at which a line comes by a node and goes on, with the log odds that it stops there."""
    step = line.length / POINTS
    points, ends_near = _visits(line.path, figure.centre, NEAR * min(figure.rx, figure.ry), 2 * step)
    for at in points:
        before, here, after = line.path[at - INNER : at + INNER + 1 : INNER].tolist()
        miss, is_ring = figure.radius_at(here), figure.shape == "ellipse" and figure.rx > step
        if turn(here - before, after - here) > SHARP and miss < NEAR:
            yield at, odds + 2 * PASSING
        else:
            yield at, odds + is_ring * PASSING * ((miss < CENTRAL) * (1 + ends_near) - (miss > GRAZING))


@compiled
def _visits(path: Path, centre: complex, reach: float, slack: float) -> tuple[list[int], bool]:
    """The nearest point of each inner stretch that comes by a centre, and whether either end of the path does.

    To come by is to be within `reach`, or within `slack` of the path's nearest.
    """
    least = np.inf
    for point in path:
        least = min(least, norm(point - centre))
    found = []
    reach, at, has_left = max(reach, least + slack), -1, False
    for index, point in enumerate(path):
        if norm(point - centre) >= reach:
            if INNER <= at < POINTS - INNER:
                found.append(at)
            at, has_left = -1, True
        elif has_left and (at < 0 or norm(point - centre) < norm(path[at] - centre)):
            at = index
    return found, min(norm(path[0] - centre), norm(path[-1] - centre)) < reach


def _edges(
    grouping: Grouping, nodes: Nodes, group: Group, line: Chain, passes: dict[NodeGuess, float]
) -> list[EdgeGuess]:
    passed = [(*stop, node) for node, odds in passes.items() for stop in _passing(line, node.figure, odds)]
    stops = [(at, node) for at, odds, node in sorted(passed, key=lambda stop: stop[0]) if odds > 0]
    may_close = bool(stops) or abs(line.path[-1] - line.path[0]) < LOOP * line.length
    votes = [_end_votes(grouping, nodes, group, line, end) for end in (0, 1)]
    options = {(a, b): votes[0][a] * votes[1][b] for a, b in product(*votes) if may_close or a is not b or a is None}
    ends = max(options, key=options.__getitem__)
    sure = min(group.sure, options[ends] / sum(options.values()), *(1 / (1 + exp(-abs(odds))) for _, odds, _ in passed))
    first, last = (nodes.get(end) if end else None for end in ends)
    stops = stops[1:] if stops and stops[0][1] is first else stops
    stops = stops[:-1] if stops and stops[-1][1] is last else stops
    id, legs = f"e:{group.pieces[0].id}", pairwise([(0, first), *stops, (POINTS - 1, last)])
    edges = [
        EdgeGuess(f"{id}.{index}" if index else id, group, line, [source, target], sure, begin, stop + 1)
        for index, ((begin, source), (stop, target)) in enumerate(legs)
        if stop > begin
    ]
    joins = [end if end and end.role in LINES else None for end in ends]
    edges[0].joins = joins[0], None
    edges[-1].joins = edges[-1].joins[0], joins[1]
    return edges


def _end_votes(grouping: Grouping, nodes: Nodes, group: Group, line: Chain, end: int) -> dict[Group | None, float]:
    """What lies at one end of a line. The ends of its other pieces on that side have a say."""
    votes: dict[Group | None, float] = {None: 1e-3}
    point, far = complex(line.path[-end]), complex(line.path[end - 1])
    for (piece, way), link in product(line.ways.items(), (Link.FIRST, Link.LAST)):
        is_its_end = piece is line.outermost[end] and link == (end if way > 0 else 1 - end)
        if is_its_end or (len(line.ways) > 1 and abs(piece.path[-link] - point) <= abs(piece.path[-link] - far)):
            for other, chance in grouping.picks(piece, link).items():
                if other and other.role == Role.NAME:
                    owners = grouping.owners(other)
                    other = max(owners, key=owners.__getitem__)
                if other in nodes:
                    votes[other] = votes.get(other, 0) + chance * (1 if is_its_end else INNER_SAY)
                elif other is not group and is_its_end:
                    other = other if other and other.role in LINES else None
                    votes[other] = votes.get(other, 0) + chance * LOOSE
    return votes
