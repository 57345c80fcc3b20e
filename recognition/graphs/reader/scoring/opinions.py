"""Questions about the network's scores that take many small steps. The arrays are those of `Scores`."""

from math import exp

import numpy as np

from recognition.compiled import compiled
from recognition.graphs.reader.scoring.features import Floats
from recognition.graphs.reader.scoring.neighbours import NEIGHBOURS, Flags, Rows
from recognition.graphs.reader.scoring.network import LINKS, LINKS_ASKED, PICKS, ROLES, TRAITS, TRAITS_ASKED, Link, Role

NOTICEABLE = 0.12
"""A smaller change in a probability is not decoded again."""
SETTLED = 5.0
"""Nor is one in log odds beyond these."""
FAINT = 0.01
"""Links less likely than this are not followed."""
POSSIBLE = 0.135
"""A piece may have any role that is likelier than this."""
STAYING = 1.5
"""The lead in odds that a role needs over the one on screen."""
KEPT_GESTURE = 0.002
"""The odds that a stroke which the editor left as ink was meant as a gesture all the same."""
SUPPORT = 6.0
"""How many times likelier a role is when a neighbour is sure of it."""
NOTE_ODDS = 0.3
"""A line or a name that is taken for a note does more harm than the reverse, which the rules mostly catch."""
LABEL_ODDS = 0.1, 2.0
"""The odds of a label on a board that has no others, and on one full of them."""
MAY_BE_LABEL = 0.03
"""A note that is this likely to be a label may fill a gap among labels."""
MAY_BE_SAME, MARKS_MAY_BE_SAME = -2.0, -4.0
"""The least log odds at which two pieces are tried as one item."""
VERDICT = ROLES + TRAITS + NEIGHBOURS * LINKS

_MARK, _BARE, _NAME, _LINE, _HEAD, _LABEL, _START, _NOTE, _GESTURE = map(int, Role)
_FIRST, _LAST, _OWNER, _SAME, _THROUGH = map(int, Link)
_FAINTEST = np.array([FAINT, FAINT, FAINT, 1 - SETTLED, -SETTLED])
FAMILY = np.array([_MARK, _MARK, _NAME, _LINE, _HEAD, _LABEL, _LINE, _NOTE, _GESTURE])
"""For each role, the first of those that can be in one group with it."""


@compiled
def moved(rows: Rows, roles: Floats, traits: Floats, links: Floats, verdicts: Floats) -> list[int]:
    """Those rows whose scores are clearly other than their `verdicts`, shape (n, VERDICT), which are renewed."""
    found, now = [], np.empty(VERDICT)
    for row in rows:
        for role in range(ROLES):
            now[role] = 2 * roles[row, role]
        for trait in range(TRAITS):
            now[ROLES + trait] = _bounded(traits[row, trait]) * _asked(roles[row], TRAITS_ASKED, trait)
        for link in range(LINKS):
            asked, start = _asked(roles[row], LINKS_ASKED, link), ROLES + TRAITS + link * NEIGHBOURS
            for place in range(NEIGHBOURS):
                score = links[row, place, link]
                now[start + place] = asked * (score if link < PICKS else _bounded(score))
        change = 0.0
        for index in range(VERDICT):
            change = max(change, abs(now[index] - verdicts[row, index]))
        if change > NOTICEABLE:
            found.append(row)
            for index in range(VERDICT):
                verdicts[row, index] = now[index]
    return found


@compiled
def linked(rows: Rows, neighbours: Rows, roles: Floats, links: Floats) -> list[int]:
    """The neighbours that some pieces may be linked to, perhaps more than once each."""
    return [
        neighbours[row, place] for row in rows for place in range(NEIGHBOURS) if _is_link(roles[row], links[row, place])
    ]


@compiled
def linking(rows: Rows, alive: Flags, neighbours: Rows, roles: Floats, links: Floats) -> list[int]:
    """The pieces that may be linked to some others."""
    wanted = np.zeros(len(alive), np.bool_)
    for row in rows:
        wanted[row] = True
    return [
        row
        for row in range(len(alive))
        for place in range(NEIGHBOURS)
        if wanted[neighbours[row, place]] and alive[row] and _is_link(roles[row], links[row, place])
    ]


@compiled
def shapes_beside(rows: Rows, neighbours: Rows, roles: Floats, links: Floats) -> list[int]:
    """For those pieces that may be marks, or lines with a loose end, the neighbours that may bear on them."""
    found = []
    for row in rows:
        first = last = 0.0
        for place in range(NEIGHBOURS):
            if _may_be_mark(roles[neighbours[row, place]]):
                first, last = first + links[row, place, _FIRST], last + links[row, place, _LAST]
        is_loose = roles[row, _LINE] > POSSIBLE and min(first, last) < 0.5
        for other in neighbours[row]:
            if (_may_be_mark(roles[other]) and (is_loose or _may_be_mark(roles[row]))) or (
                is_loose and max(roles[other, _LINE], roles[other, _NAME]) > POSSIBLE
            ):
                found.append(other)
    return found


@compiled
def choose_roles(
    rows: Rows, neighbours: Rows, roles: Floats, links: Floats, page: np.ndarray, shown: Rows
) -> list[float]:
    """Sets the role that is `shown` of some rows, and gives the probability of each one's family.

    A piece is likelier what its neighbours take it for: their node, line or like. `page` sums the board's `roles`.
    """
    support, sure = np.empty((len(roles), ROLES), np.float32), []
    for row in rows:
        for role in range(ROLES):
            support[row, role] = 0
    for row in rows:
        for place in range(1, NEIGHBOURS):
            if neighbours[row, place] != row:
                _claim(roles[row], links[row, place], support[neighbours[row, place]])
    odds, families = np.empty(ROLES), np.empty(ROLES)
    for row in rows:
        for role in range(ROLES):
            odds[role] = roles[row, role] * (1 + SUPPORT * support[row, role] ** 2)
            odds[role], families[role] = odds[role] * (STAYING if shown[row] == role else 1), 0
        labelled = (page[_LABEL] - roles[row, _LABEL] + 0.5) / (page[_LINE] + 1)
        odds[_LABEL] *= min(max(2 * labelled, LABEL_ODDS[0]), LABEL_ODDS[1])
        odds[_BARE] *= min((page[_BARE] + 1) / (page[_MARK] + 1), 1)
        odds[_NOTE], odds[_GESTURE] = odds[_NOTE] * NOTE_ODDS, odds[_GESTURE] * KEPT_GESTURE
        for role in range(ROLES):
            families[FAMILY[role]] += odds[role]
        best, chance = 0, 0.0
        for role in range(ROLES):
            best = role if (families[FAMILY[role]], odds[role]) > (families[FAMILY[best]], odds[best]) else best
        for role in range(ROLES):
            chance += roles[row, role] if FAMILY[role] == FAMILY[best] else 0
        shown[row] = best
        sure.append(chance)
    return sure


@compiled
def kin(rows: Rows, neighbours: Rows, links: Floats, shown: Rows) -> list[tuple[float, int, int]]:
    """The log odds, the row and the neighbour's row of each pair of one family that may be one item."""
    return [
        (float(links[row, place, _SAME]), row, neighbours[row, place])
        for row in rows
        for place in range(1, NEIGHBOURS)
        if links[row, place, _SAME] > (MARKS_MAY_BE_SAME if FAMILY[shown[row]] == _MARK else MAY_BE_SAME)
        and neighbours[row, place] != row
        and shown[neighbours[row, place]] >= 0
        and FAMILY[shown[neighbours[row, place]]] == FAMILY[shown[row]] < _NOTE
    ]


@compiled
def sameness(rows: Rows, ours: int, neighbours: Rows, links: Floats) -> float:
    """The mean log odds that the first `ours` pieces and the rest are one item, over the pairs that are neighbours."""
    total, count = 0.0, 0
    for one in rows[:ours]:
        for other in rows[ours:]:
            for place in range(1, NEIGHBOURS):
                for row, neighbour in ((one, other), (other, one)):
                    if neighbours[row, place] == neighbour:
                        total, count = total + 2 * SETTLED * _bounded(links[row, place, _SAME]), count + 1
    return total / count


@compiled
def followed(
    rows: Rows, neighbours: Rows, roles: Floats, links: Floats, shown: Rows
) -> list[tuple[int, int, int, float]]:
    """The row, the link, the neighbour's row and the probability of each pick that matters in a piece's role."""
    return [
        (row, link, neighbours[row, place], float(links[row, place, link]))
        for row in rows
        for link in range(PICKS)
        for place in range(NEIGHBOURS)
        if links[row, place, link] > FAINT
        and (LINKS_ASKED[shown[row], link] > 0 or (link == _OWNER and roles[row, _LABEL] > MAY_BE_LABEL))
    ]


@compiled
def passes(rows: Rows, neighbours: Rows, links: Floats, least: float) -> list[tuple[int, int, float]]:
    """A node's row, a line's row and the log odds, if above the `least`, that the line runs through the node."""
    return [
        (row, neighbours[row, place], float(links[row, place, _THROUGH]))
        for row in rows
        for place in range(NEIGHBOURS)
        if links[row, place, _THROUGH] > least
    ]


@compiled
def _claim(roles: Floats, links: Floats, support: Floats) -> None:
    """Raises the support for each role of a neighbour to what one piece says of it."""
    same, through = 1 / (1 + exp(-links[_SAME])), 1 / (1 + exp(-links[_THROUGH]))
    for role in range(_NOTE):
        claim = same * roles[role]
        claim += (links[_FIRST] + links[_LAST]) * roles[_LINE] if FAMILY[role] == _MARK else 0
        claim += through * (roles[_MARK] + roles[_BARE]) if role == _LINE else 0
        support[role] = max(support[role], claim)


@compiled
def _is_link(roles: Floats, links: Floats) -> bool:
    for link in range(LINKS):  # noqa: SIM110  Numba compiles no generator.
        if links[link] > _FAINTEST[link] and _asked(roles, LINKS_ASKED, link) > FAINT:
            return True
    return False


@compiled
def _asked(roles: Floats, table: Floats, column: int) -> float:
    """The probability that a piece has a role for which a trait or a link means something."""
    total = 0.0
    for role in range(ROLES):
        total += roles[role] * table[role, column]
    return total


@compiled
def _may_be_mark(roles: Floats) -> bool:
    return bool(max(roles[_MARK], roles[_BARE], roles[_GESTURE]) > POSSIBLE)


@compiled
def _bounded(odds: float) -> float:
    return min(max(odds, -SETTLED), SETTLED) / (2 * SETTLED)
