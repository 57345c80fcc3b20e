"""Which lines are arrows, and which way they point."""

from math import exp, log

import numpy as np

from recognition.graphs.reader.grouping import Group, Grouping
from recognition.graphs.reader.network import Link, Role, Trait
from recognition.graphs.reader.parts import Arc, Habits, nearest
from recognition.graphs.reader.scoring import Piece, Scores
from recognition.graphs.reader.tidy import BOXES

ODD_ONE_OUT = 0.04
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

Lines = dict[Group, list[Arc]]


def give_heads(grouping: Grouping, lines: Lines) -> None:
    for piece in (piece for group in grouping.by_role[Role.HEAD] for piece in group.pieces):
        if votes := {line: p for line, p in grouping.picks(piece, Link.OWNER).items() if line and line in lines}:
            nearest(lines[max(votes, key=votes.__getitem__)], piece.outline.mean()).heads.append(piece)


def head_odds(arc: Arc, scores: Scores) -> tuple[float, float]:
    """The log odds of a head that points along a line, and of one that points back."""
    forward = backward = total = 0.0
    for piece, way in arc.chain.ways.items():
        along, against = scores.traits[piece.row, : Trait.DASHED].tolist()[::way]
        say = (piece.size + 1e-9) * (3 if piece in arc.chain.outermost else 1)
        forward, backward, total = forward + say * along, backward + say * against, total + say
    tips = {_tip_of(arc, head) for head in arc.heads}
    seen, hook = SEEN_HEAD * ((1 in tips) - (0 in tips)), 0 if arc.heads else MAY_BE_HOOK
    forward, backward = forward - hook * total, backward - hook * total
    return forward / total + seen + JOINING * bool(arc.joins[1]), backward / total - seen + JOINING * bool(arc.joins[0])


def _tip_of(arc: Arc, head: Piece) -> int | None:
    """The end of an arc at which a head lies, if any."""
    first, last = (abs(end - head.centre) for end in arc.path[[0, -1]].tolist())
    return int(last < first) if min(first, last) < AT_THE_TIP * max(first, last) else None


def points_forward(arc: Arc) -> bool:
    """By where the largest of an arc's heads lies, and how it bulges. The network judges only whole lines."""
    largest, path = max(arc.heads, key=lambda piece: piece.size), arc.path
    if (tip := _tip_of(arc, largest)) is not None:
        return bool(tip)
    head, at = largest.outline, int(np.abs(path[:-1] - largest.centre).argmin())
    return bool(((head.mean() - (head[0] + head[-1]) / 2) * (path[at + 1] - path[at]).conjugate()).real > 0)


def direct(lines: Lines, scores: Scores, elsewhere: Habits) -> None:
    """Graphs mostly have arrows throughout or not at all, so the clear lines settle the unclear."""
    arcs = [arc for line, arcs in lines.items() if line.role == Role.LINE and not line.held for arc in arcs]
    odds = [[1.0, exp(f), exp(b), exp(f + b) * BOTH_WAYS] for f, b in (head_odds(arc, scores) for arc in arcs)]
    leads = [log((ODD_ONE_OUT + sum(arrows)) / (1 + ODD_ONE_OUT * sum(arrows))) for _, *arrows in odds]
    lead = sum(leads) - log(ODD_ONE_OUT) * (2 * elsewhere.arrows - elsewhere.edges)
    for arc, options, own in zip(arcs, odds, leads, strict=True):
        options[0] = ODD_ONE_OUT ** min(max((lead - own) / FULL_LEAD, -1), 1)
        best = options.index(max(options))
        if not best and lead - own > FULL_LEAD and any(site and site.figure.shape in BOXES for site in arc.ends):
            arc.forward, arc.sure = options[2] < AGAINST_THE_PEN * options[1], 0.5
            arc.backward = not arc.forward
        elif arc.heads and len(lines[arc.group]) > 1:
            arc.forward = points_forward(arc)
            arc.backward = not arc.forward
        else:
            arc.forward, arc.backward = bool(best & 1), bool(best & 2)
            arc.sure = min(arc.sure, options[best] / sum(options))


def follow(arc: Arc, lines: Lines) -> None:
    """An arrow that ends on another goes where that one goes, and one that starts on another comes with it."""
    for end, line in enumerate(arc.joins):
        is_tip, point, seen = arc.backward != bool(end), arc.path[-end], {arc.group}
        while line and line not in seen and not arc.ends[end] and (arc.forward or arc.backward):
            seen.add(line)
            trunk = nearest(lines[line], point)
            side = int(is_tip != trunk.backward)
            arc.ends[end], line, point = trunk.ends[side], trunk.joins[side], trunk.path[-side]
            arc.sure = min(arc.sure, 0.5)


def starts(arc: Arc, scores: Scores) -> bool:
    """Makes a line its node's start arrow, if it is one."""
    if arc.group.role != Role.START:
        return False
    forward, backward = head_odds(arc, scores)
    arc.backward = backward > forward
    site = arc.ends[0 if arc.backward else 1]
    if not site or site.start or max(forward, backward) < 0:
        return False
    site.start = arc
    return True
