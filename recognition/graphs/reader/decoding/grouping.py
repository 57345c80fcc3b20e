"""Gives each piece its likeliest role, and gathers the pieces that make one item."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import exp
from operator import attrgetter

from recognition.graphs.items import Edge, Node
from recognition.graphs.reader.scoring import opinions
from recognition.graphs.reader.scoring.network import LINES, NODES, Link, Role
from recognition.graphs.reader.scoring.scores import Piece, Scores, as_rows
from recognition.graphs.reader.trace import box_around

MOST_PIECES, MOST_DASHES = 40, 64
"""In one group, and in one line. They bound the cost of a tangle."""
LABEL_GAP = 2.5
"""The widest gap within a label, in sizes of its characters."""
MENDED = 0.9
"""How sure a group is at best, if the rules joined it and the network did not."""
CLOSED, APART = 1.3, 0.3
"""The ink of a whole node, by its width plus its height; and the gap between two, by their shortest side."""

_ROLES, _SHAPES = list(Role), LINES + NODES
_ORDER, _SIZE = attrgetter("order"), attrgetter("size")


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
        self.of_row: dict[int, Group] = {piece.row: group for group in held for piece in group.pieces}
        rows = sorted([piece.row for piece in pieces])
        self._rows = as_rows(rows)
        sure = opinions.choose_roles(
            self._rows, scores.neighbours, scores.roles, scores.links, scores.page, scores.shown
        )
        for row, group in self.of_row.items():
            scores.shown[row] = group.role
        for row, role, chance in zip(rows, scores.shown[self._rows].tolist(), sure, strict=True):
            if row not in self.of_row:
                self.of_row[row] = Group(_ROLES[role], [scores.pieces[row]], None, chance)
        self.near_misses: list[tuple[Group, Group]] = []
        """Groups that the network nearly took for one."""
        self._followed = opinions.followed(self._rows, scores.neighbours, scores.roles, scores.links, scores.shown)
        self._merge()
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
        others = dict.fromkeys(map(self.of_row.get, self.scores.neighbours_of(group.pieces)))
        return [other for other in others if other and other is not group]

    def _sort(self) -> None:
        self.by_role: dict[Role, list[Group]] = {role: [] for role in _ROLES}
        for group in sorted(set(self.of_row.values()), key=lambda group: group.pieces[0].order):
            if len(group.pieces) > 1 and not group.held:
                self._settle(group)
            self.by_role[group.role].append(group)
        self._picks: dict[tuple[int, int], dict[Group | None, float]] = {}
        for row, link, other, chance in self._followed:
            votes, picked = self._picks.setdefault((row, link), {}), None if other == row else self.of_row.get(other)
            votes[picked] = votes.get(picked, 0) + chance

    def picks(self, piece: Piece, link: Link) -> dict[Group | None, float]:
        """Where a piece's FIRST, LAST or OWNER link leads, with probabilities. None is nowhere."""
        return self._picks.get((piece.row, link)) or {None: 1.0}

    def owners(self, group: Group) -> dict[Group | None, float]:
        """The OWNER links of a group's pieces, the larger counting for more."""
        if len(group.pieces) == 1:
            return self.picks(group.pieces[0], Link.OWNER)
        largest = _largest(group.pieces) or 1.0
        says = [0.2 + piece.size / largest for piece in group.pieces]
        total = sum(says)
        votes: dict[Group | None, float] = {}
        for piece, say in zip(group.pieces, says, strict=True):
            for owner, chance in self.picks(piece, Link.OWNER).items():
                votes[owner] = votes.get(owner, 0) + chance * say / total
        return votes

    def _merge(self) -> None:
        """Joins groups, surest pair first, wherever all the pairs between them speak for it on balance."""
        scores, kin = (
            self.scores,
            opinions.kin(self._rows, self.scores.neighbours, self.scores.links, self.scores.shown),
        )
        for _, row, other in sorted(kin, reverse=True):
            ours, theirs = self.of_row[row], self.of_row.get(other)
            if ours is theirs or not theirs or not _may_join(ours, theirs):
                continue
            lead = opinions.sameness(
                as_rows(ours.rows + theirs.rows), len(ours.pieces), scores.neighbours, scores.links
            )
            if lead > 0 and not _lie_apart(ours, theirs):
                ours = theirs = self._join(ours, theirs)
            elif ours.role == Role.MARK:
                self.near_misses.append((ours, theirs))
            smaller = min(scores.pieces[row].size, scores.pieces[other].size)
            if ours.role in _SHAPES and smaller > 0.3 * _largest(ours.pieces + theirs.pieces):
                ours.sure = min(ours.sure, 1 / (1 + exp(-abs(lead))))

    def _join(self, ours: Group, theirs: Group) -> Group:
        ours, theirs = (theirs, ours) if theirs.held else (ours, theirs)
        if ours.held:
            ours.added += theirs.pieces
        elif _largest(theirs.pieces) > _largest(ours.pieces):
            ours.sure = theirs.sure
        ours.pieces = sorted(ours.pieces + theirs.pieces, key=_ORDER)
        self.of_row.update(dict.fromkeys(theirs.rows, ours))
        return ours

    def _settle(self, group: Group) -> None:
        """Picks between the roles of a family, as the larger pieces have it."""
        if group.role in _SHAPES:
            family, chance = NODES if group.role in NODES else LINES, self.scores.roles.item
            votes = [sum([(piece.size + 1e-9) * chance(piece.row, role) for piece in group.pieces]) for role in family]
            group.role = family[votes[1] > votes[0]]


def _largest(pieces: list[Piece]) -> float:
    return max(map(_SIZE, pieces))


def _may_join(ours: Group, theirs: Group) -> bool:
    is_small = len(ours.pieces) + len(theirs.pieces) <= (MOST_DASHES if ours.role in LINES else MOST_PIECES)
    return ours is not theirs and is_small and not (ours.held and theirs.held)


def _lie_apart(ours: Group, theirs: Group) -> bool:
    """Whether two groups are labels with a wide gap between, or nodes that each go round a place of their own."""
    if ours.role not in (Role.MARK, Role.LABEL):
        return False
    boxes = [box_around(piece.trace for piece in group.pieces) for group in (ours, theirs)]
    if ours.role == Role.LABEL:
        return max(boxes[0].gaps(boxes[1])) > LABEL_GAP * _largest(ours.pieces + theirs.pieces)
    least = min(min(box.width, box.height) for box in boxes)
    return max(boxes[0].gaps(boxes[1])) > APART * least and all(
        sum(piece.length for piece in group.pieces) > CLOSED * (box.width + box.height) > 0
        for group, box in zip((ours, theirs), boxes, strict=True)
    )
