"""Which lines are arrows, and which way they point."""

from math import exp, log

import numpy as np

from recognition.graphs.reader.decoding.grouping import Group, Grouping
from recognition.graphs.reader.decoding.guesses import EdgeGuess, Habits, nearest
from recognition.graphs.reader.decoding.tidy import BOXES
from recognition.graphs.reader.scoring.network import Link, Role, Trait
from recognition.graphs.reader.scoring.scores import Piece, Scores

ODD_ONE_OUT = 0.015
"""The odds of a plain line among arrows, or of an arrow among plain lines."""
FULL_LEAD = 6.0
"""The log odds from the other lines at which that holds in full: about two clear ones."""
BOTH_WAYS = 0.15
JOINING = 2.5
"""The log odds that a line which ends on another points at it."""
AT_THE_TIP = 0.2
"""A head within this share of a line from its end points at that end, whatever its shape."""

SEEN_HEAD = 3.0
"""The log odds that a head at one end adds to that direction, and takes from the other."""
MAY_BE_HOOK = 1.5
"""The log odds against a head that has no piece of its own. A writer's hooks are alike, and would all agree."""
AGAINST_THE_PEN = 10.0
"""In a flowchart a line with no head runs the way that it was drawn, unless these odds speak against it."""

Lines = dict[Group, list[EdgeGuess]]


def give_heads(grouping: Grouping, lines: Lines) -> None:
    for piece in (piece for group in grouping.by_role[Role.HEAD] for piece in group.pieces):
        if votes := {line: p for line, p in grouping.picks(piece, Link.OWNER).items() if line and line in lines}:
            edges = lines[max(votes, key=votes.__getitem__)]
            (nearest(edges, piece.outline.mean()) if len(edges) > 1 else edges[0]).heads.append(piece)


def head_odds(edge: EdgeGuess, scores: Scores) -> tuple[float, float]:
    """The log odds of a head that points along a line, and of one that points back."""
    forward = backward = total = 0.0
    for piece, way in edge.chain.ways.items():
        along, against = scores.traits[piece.row, : Trait.DASHED].tolist()[::way]
        say = (piece.size + 1e-9) * (3 if piece in edge.chain.outermost else 1)
        forward, backward, total = forward + say * along, backward + say * against, total + say
    tips = {_tip_of(edge, head) for head in edge.heads}
    seen, hook = SEEN_HEAD * ((1 in tips) - (0 in tips)), 0 if edge.heads else MAY_BE_HOOK
    forward, backward = forward - hook * total, backward - hook * total
    return forward / total + seen + JOINING * bool(edge.joins[1]), backward / total - seen + JOINING * bool(
        edge.joins[0]
    )


def _tip_of(edge: EdgeGuess, head: Piece) -> int | None:
    """The end of an edge at which a head lies, if any."""
    first, last = (abs(end - head.centre) for end in edge.path[[0, -1]].tolist())
    return int(last < first) if min(first, last) < AT_THE_TIP * max(first, last) else None


def points_forward(edge: EdgeGuess) -> bool:
    """By where the largest of an edge's heads lies, and how it bulges. The network judges only whole lines."""
    largest, path = max(edge.heads, key=lambda piece: piece.size), edge.path
    if (tip := _tip_of(edge, largest)) is not None:
        return bool(tip)
    head, at = largest.outline, int(np.abs(path[:-1] - largest.centre).argmin())
    return bool(((head.mean() - (head[0] + head[-1]) / 2) * (path[at + 1] - path[at]).conjugate()).real > 0)


def direct(lines: Lines, scores: Scores, elsewhere: Habits) -> None:
    """Graphs mostly have arrows throughout or not at all, so the clear lines settle the unclear."""
    edges = [edge for line, edges in lines.items() if line.role == Role.LINE and not line.held for edge in edges]
    odds = [[1.0, exp(f), exp(b), exp(f + b) * BOTH_WAYS] for f, b in (head_odds(edge, scores) for edge in edges)]
    leads = [log((ODD_ONE_OUT + sum(arrows)) / (1 + ODD_ONE_OUT * sum(arrows))) for _, *arrows in odds]
    lead = sum(leads) - log(ODD_ONE_OUT) * (2 * elsewhere.arrows - elsewhere.edges)
    for edge, options, own in zip(edges, odds, leads, strict=True):
        options[0] = ODD_ONE_OUT ** min(max((lead - own) / FULL_LEAD, -1), 1)
        best = options.index(max(options))
        if not best and lead - own > FULL_LEAD and any(node and node.figure.shape in BOXES for node in edge.ends):
            edge.forward, edge.sure = options[2] < AGAINST_THE_PEN * options[1], 0.5
            edge.backward = not edge.forward
        elif edge.heads and len(lines[edge.group]) > 1:
            edge.forward = points_forward(edge)
            edge.backward = not edge.forward
        else:
            edge.forward, edge.backward = bool(best & 1), bool(best & 2)
            edge.sure = min(edge.sure, options[best] / sum(options))


def follow(edge: EdgeGuess, lines: Lines) -> None:
    """An arrow that ends on another goes where that one goes, and one that starts on another comes with it."""
    for end, line in enumerate(edge.joins):
        is_tip, point, seen = edge.backward != bool(end), edge.path[-end], {edge.group}
        while line and line not in seen and not edge.ends[end] and (edge.forward or edge.backward):
            seen.add(line)
            trunk = nearest(lines[line], point)
            side = int(is_tip != trunk.backward)
            edge.ends[end], line, point = trunk.ends[side], trunk.joins[side], trunk.path[-side]
            edge.sure = min(edge.sure, 0.5)


def starts(edge: EdgeGuess, scores: Scores) -> bool:
    """Makes a line its node's start arrow, if it is one."""
    if edge.group.role != Role.START:
        return False
    forward, backward = head_odds(edge, scores)
    edge.backward = backward > forward
    node = edge.ends[0 if edge.backward else 1]
    if not node or node.start or max(forward, backward) < 0:
        return False
    node.start = edge
    return True
