"""Gives each piece its likeliest role, and gathers the pieces that make one item."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import exp

import numpy as np
from scipy.special import expit

from recognition.graphs.items import Edge, Node
from recognition.graphs.reader.network import LINES, LINKS_ASKED, NODES, Link, Role
from recognition.graphs.reader.scoring import FAINT, Piece, Scores
from recognition.graphs.reader.trace import box_around

STAYING = 0.4
"""The lead, in log odds, that a role needs over the one on screen."""
KEPT_GESTURE = 0.002
"""The odds that a stroke which the editor left as ink was meant as a gesture all the same."""
RING_GAP = 0.3
"""One whose ends lie within this share of its size is a ring that selected nothing, and so a node's."""
MOST_PIECES, MOST_DASHES = 40, 64
"""In one group, and in one line. They bound the cost of a tangle."""
SUPPORT = 6.0
"""How many times likelier a role is when a neighbour is sure of it."""
NOTE_ODDS = 0.3
"""A line or a name that is taken for a note does more harm than the reverse, which the rules mostly catch."""
LABEL_ODDS = 0.1, 2.0
"""The odds of a label on a board that has no others, and on one full of them."""
LABEL_GAP = 2.5
"""The widest gap within a label, in sizes of its characters."""
SURE_LINK = 5.0
"""No one pair counts for more than these log odds in deciding what belongs together."""
MENDED = 0.9
"""How sure a group is at best, if the rules joined it and the network did not."""
MAY_BE_LABEL = 0.03
"""A note that is this likely to be a label may fill a gap among labels."""
CLOSED, APART = 1.3, 0.3
"""The ink of a whole node, by its width plus its height; and the gap between two, by their shortest side."""

_KIN = np.eye(len(Role), dtype=np.float32)
_KIN[np.ix_(NODES, NODES)] = _KIN[np.ix_(LINES, LINES)] = 1
_FAMILY = _KIN.argmax(axis=0)
"""Roles of one family can be in one group."""


@dataclass(eq=False, slots=True)
class Group:
    """Pieces, in the order drawn, with one role. `held` is the item that the user has pinned them to."""

    role: Role
    pieces: list[Piece]
    held: Node | Edge | None = None
    sure: float = 1.0
    """The probability of the role, and of the grouping."""
    added: list[Piece] = field(default_factory=list)
    """Those of the pieces that the held item does not have yet."""
    edges: list[Edge] = field(default_factory=list)
    """For a held line, all the edges that it draws."""

    @property
    def rows(self) -> list[int]:
        return [piece.row for piece in self.pieces]


class Grouping:
    """The groups on a board, and what their pieces point at."""

    def __init__(self, scores: Scores, pieces: list[Piece], held: Iterable[Group]) -> None:
        """Takes no notice of any pieces but these."""
        self.scores = scores
        self.chances = np.exp(scores.roles)
        self.of_row: dict[int, Group] = {piece.row: group for group in held for piece in group.pieces}
        self._rows = rows = np.array(sorted([piece.row for piece in pieces]), np.intp)
        for row in rows[self.chances[rows, Role.GESTURE] > 0.5].tolist():
            if abs(np.subtract(*scores.pieces[row].path[[0, -1]])) < RING_GAP * scores.pieces[row].size:
                self.chances[row, [Role.MARK, Role.GESTURE]] = self.chances[row, [Role.GESTURE, Role.MARK]]
        roles = self._choose_roles()
        sure = (self.chances[rows] * _KIN[roles[rows]]).sum(axis=1)
        for row, role, chance in zip(rows.tolist(), roles[rows].tolist(), sure.tolist(), strict=True):
            if row not in self.of_row:
                self.of_row[row] = Group(_ROLES[role], [scores.pieces[row]], sure=chance)
        self.near_misses: list[tuple[Group, Group]] = []
        """Groups that the network nearly took for one."""
        self._roles = roles
        self._merge(_FAMILY[roles])
        self._sort()

    def join(self, pairs: Iterable[tuple[Group, Group]]) -> bool:
        """Makes one group of each pair. Gives whether there was any."""
        rows = [(ours.pieces[0].row, theirs.pieces[0].row) for ours, theirs in pairs]
        for row, other in rows:
            ours, theirs = self.of_row[row], self.of_row[other]
            if _may_join(ours, theirs):
                joined = self._join(ours, theirs)
                joined.sure = min(joined.sure, MENDED)
        if rows:
            self._sort()
        return bool(rows)

    def neighbours(self, group: Group) -> list[Group]:
        """The other groups that a group's pieces have among their neighbours."""
        rows = self.scores.neighbours[group.rows].ravel().tolist()
        return [other for other in dict.fromkeys(map(self.of_row.get, rows)) if other and other is not group]

    def _sort(self) -> None:
        self.by_role: dict[Role, list[Group]] = {role: [] for role in Role}
        for group in sorted(set(self.of_row.values()), key=lambda group: group.pieces[0].order):
            if len(group.pieces) > 1 and not group.held:
                self._settle(group)
            self.by_role[group.role].append(group)
        self._picks = self._followed(self._roles)

    def picks(self, piece: Piece, link: Link) -> dict[Group | None, float]:
        """Where a piece's FIRST, LAST or OWNER link leads, with probabilities. None is nowhere."""
        return self._picks.get((piece.row, link)) or {None: 1.0}

    def owners(self, group: Group) -> dict[Group | None, float]:
        """The OWNER links of a group's pieces, the larger counting for more."""
        if len(group.pieces) == 1:
            return self.picks(group.pieces[0], Link.OWNER)
        largest = max(piece.size for piece in group.pieces) or 1.0
        says = [0.2 + piece.size / largest for piece in group.pieces]
        votes: dict[Group | None, float] = {}
        for piece, say in zip(group.pieces, says, strict=True):
            for owner, chance in self.picks(piece, Link.OWNER).items():
                votes[owner] = votes.get(owner, 0) + chance * say / sum(says)
        return votes

    def _choose_roles(self) -> np.ndarray:
        """A role for each row. A piece is likelier what its neighbours take it for: their node, line or like."""
        scores, rows = self.scores, self._rows
        chances, neighbours, links = self.chances[rows], scores.neighbours[rows], scores.links[rows]
        claims = np.zeros((*neighbours.shape, len(Role)), np.float32)
        claims[..., : Role.NOTE] = expit(links[..., Link.SAME, None]) * chances[:, None, : Role.NOTE]
        claims[..., NODES] += (links[..., : Link.OWNER].sum(axis=2) * chances[:, Role.LINE, None])[..., None]
        claims[..., Role.LINE] += expit(links[..., Link.THROUGH]) * chances[:, NODES].sum(axis=1, keepdims=True)
        claimed = (claims.max(axis=2) > FAINT) & (neighbours != rows[:, None])
        support = np.zeros_like(self.chances)
        np.maximum.at(support, neighbours[claimed], claims[claimed])
        odds = chances * (1 + SUPPORT * support[rows] ** 2) * np.where(scores.shown[rows], exp(STAYING), 1)
        odds[:, Role.GESTURE] *= KEPT_GESTURE
        page = self.chances[scores.alive].sum(axis=0)
        odds[:, Role.BARE] *= min((page[Role.BARE] + 1) / (page[Role.MARK] + 1), 1)
        labelled = (page[Role.LABEL] - chances[:, Role.LABEL] + 0.5) / (page[Role.LINE] + 1)
        odds[:, Role.LABEL] *= (2 * labelled).clip(*LABEL_ODDS)
        odds[:, Role.NOTE] *= NOTE_ODDS
        chosen = (odds * _KIN[(odds @ _KIN).argmax(axis=1)]).argmax(axis=1)
        scores.shown[rows] = chosen[:, None] == np.arange(len(Role))
        roles = scores.shown.argmax(axis=1)
        roles[list(self.of_row)] = [group.role for group in self.of_row.values()]
        return roles

    def _merge(self, families: np.ndarray) -> None:
        """Joins groups, surest pair first, wherever all the pairs between them speak for it on balance."""
        scores = self.scores
        same, neighbours, family = (
            scores.links[..., Link.SAME],
            scores.neighbours[self._rows],
            families[self._rows, None],
        )
        kin = (families[neighbours] == family) & (neighbours != self._rows[:, None]) & (family < Role.NOTE)
        index, places = (kin & (same[self._rows] > np.where(family == Role.MARK, -0.8, -0.4) * SURE_LINK)).nonzero()
        rows, others = self._rows[index], neighbours[index, places]
        order = (-same[rows, places]).argsort(kind="stable")
        known: dict[int, dict[int, float]] = {}

        def opinions(ours: Group, theirs: Group) -> list[float]:
            found = []
            for row in ours.rows:
                if row not in known:
                    known[row] = dict(zip(scores.neighbours[row].tolist(), same[row].tolist(), strict=True))
                found += [known[row][piece.row] for piece in theirs.pieces if piece.row in known[row]]
            return found

        for row, other in zip(rows[order].tolist(), others[order].tolist(), strict=True):
            ours, theirs = self.of_row[row], self.of_row.get(other)
            if not theirs or not _may_join(ours, theirs):
                continue
            found = opinions(ours, theirs) + opinions(theirs, ours)
            lead = sum([min(max(logit, -SURE_LINK), SURE_LINK) for logit in found]) / len(found)
            if lead > 0 and not _lie_apart(ours, theirs):
                ours = theirs = self._join(ours, theirs)
            elif ours.role == Role.MARK:
                self.near_misses.append((ours, theirs))
            if ours.role in LINES + NODES and min(scores.pieces[row].size, scores.pieces[other].size) > 0.3 * max(
                piece.size for piece in ours.pieces + theirs.pieces
            ):
                ours.sure = min(ours.sure, 1 / (1 + exp(-abs(lead))))

    def _join(self, ours: Group, theirs: Group) -> Group:
        ours, theirs = (theirs, ours) if theirs.held else (ours, theirs)
        if ours.held:
            ours.added += theirs.pieces
        elif max(piece.size for piece in theirs.pieces) > max(piece.size for piece in ours.pieces):
            ours.sure = theirs.sure
        ours.pieces = sorted(ours.pieces + theirs.pieces, key=lambda piece: piece.order)
        self.of_row.update(dict.fromkeys(theirs.rows, ours))
        return ours

    def _settle(self, group: Group) -> None:
        """Picks between the roles of a family, as the larger pieces have it."""
        if group.role in NODES or group.role in LINES:
            votes = np.array([piece.size + 1e-9 for piece in group.pieces]) @ self.chances[group.rows]
            group.role = _ROLES[(votes * _KIN[group.role]).argmax()]

    def _followed(self, roles: np.ndarray) -> dict[tuple[int, int], dict[Group | None, float]]:
        scores = self.scores
        asked = _ASKED[roles[self._rows]]
        asked[:, Link.OWNER] |= self.chances[self._rows, Role.LABEL] > MAY_BE_LABEL
        followed = (scores.links[self._rows, :, : Link.SAME] > FAINT) & asked[:, None]
        index, places, links = followed.nonzero()
        rows = self._rows[index]
        columns = rows, links, scores.neighbours[rows, places], scores.links[rows, places, links]
        picks: dict[tuple[int, int], dict[Group | None, float]] = {}
        for row, link, other, chance in zip(*(column.tolist() for column in columns), strict=True):
            votes, group = picks.setdefault((row, link), {}), None if other == row else self.of_row.get(other)
            votes[group] = votes.get(group, 0) + chance
        return picks


def _may_join(ours: Group, theirs: Group) -> bool:
    is_small = len(ours.pieces) + len(theirs.pieces) <= (MOST_DASHES if ours.role in LINES else MOST_PIECES)
    return ours is not theirs and is_small and not (ours.held and theirs.held)


def _lie_apart(ours: Group, theirs: Group) -> bool:
    """Whether two groups are labels with a wide gap between, or nodes that each go round a place of their own."""
    if ours.role not in (Role.MARK, Role.LABEL):
        return False
    boxes = [box_around(piece.trace for piece in group.pieces) for group in (ours, theirs)]
    if ours.role == Role.LABEL:
        return max(boxes[0].gaps(boxes[1])) > LABEL_GAP * max(piece.size for piece in ours.pieces + theirs.pieces)
    least = min(min(box.width, box.height) for box in boxes)
    return max(boxes[0].gaps(boxes[1])) > APART * least and all(
        sum(piece.length for piece in group.pieces) > CLOSED * (box.width + box.height) > 0
        for group, box in zip((ours, theirs), boxes, strict=True)
    )


_ROLES = list(Role)
_ASKED = LINKS_ASKED[:, : Link.SAME] > 0
