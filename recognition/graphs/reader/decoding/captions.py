"""Gives names to nodes and labels to edges, one each."""

from collections.abc import Callable, Sequence
from math import log
from typing import TypeVar

import numpy as np
import scipy

from recognition.graphs.reader.decoding.chains import Chain
from recognition.graphs.reader.decoding.grouping import Group
from recognition.graphs.reader.decoding.guesses import EdgeGuess, NodeGuess, nearest
from recognition.graphs.reader.decoding.structure import Structure
from recognition.graphs.reader.scoring.network import Role
from recognition.graphs.reader.scoring.opinions import MAY_BE_LABEL
from recognition.graphs.reader.scoring.scores import Piece
from recognition.graphs.reader.trace import box_around, in_order, least_gap

UNOWNED = 0.01
"""Writing is left over sooner than given to an owner less likely than this."""
WORD_GAP = 0.9
"""Writing this many heights or fewer beside a name or a label is more of it."""
FARTHEST = 3.0
"""How far a label can be from a short edge, in sizes of its characters."""
SPECK = 0.5
"""The size of a point or a comma, at most, in heights of its label."""
INSIDE = 1.0
"""How far out in its node, from 0 at the centre to 1 at the rim, a name inside it can be."""

Owner = TypeVar("Owner", NodeGuess, EdgeGuess)


def give_labels(structure: Structure, taken: set[str]) -> list[Group]:
    """Fills in the `label` of each edge that is not `taken`. Gives the groups that are left over."""
    grouping, edges = structure.grouping, {*structure.edges, *structure.held_edges}
    votes: dict[Group, dict[EdgeGuess, float]] = {}
    for group in grouping.by_role[Role.LABEL]:
        if group.held:
            options = {edge: 1.0 for edge in structure.held_edges if edge.id == group.held.id}
        else:
            lines = grouping.owners(group).items()
            options = {
                nearest(structure.of_line[line], _centre(group)): p for line, p in lines if line in structure.of_line
            }
        votes[group] = {
            edge: chance * group.sure
            for edge, chance in options.items()
            if edge in edges and (group.held or edge.id not in taken) and _is_beside(structure, group, edge)
        }
    given, spare = _match(votes)
    elsewhere = structure.elsewhere
    if len(given) < len(edges) and 2 * (len(given) + elsewhere.labelled) > len(edges) + elsewhere.edges:
        given |= _late_labels(structure, edges.difference(given, (edge for edge in edges if edge.id in taken)), votes)
    adopted: set[Piece] = set()
    for edge, groups in given.items():
        edge.label = [piece for group in groups for piece in group.pieces]
        edge.label += [piece for piece in _specks(structure, edge.label) if piece not in adopted]
        adopted.update(edge.label)
        rivals = sum(chance for other, chance in votes[groups[0]].items() if other not in given)
        edge.label_sure = min(groups[0].sure, votes[groups[0]][edge] / (votes[groups[0]][edge] + rivals))
        if votes[groups[0]][edge] < 0.5 * groups[0].sure:
            edge.label_sure = min(edge.label_sure, 0.5)
    return spare


def _late_labels(
    structure: Structure, bare: set[EdgeGuess], votes: dict[Group, dict[EdgeGuess, float]]
) -> dict[EdgeGuess, list[Group]]:
    """Among labelled edges, a note beside one that has none is its label. Adds each such to `votes`."""
    grouping, found = structure.grouping, {}
    for group in grouping.by_role[Role.NOTE]:
        chance = grouping.scores.roles.item(group.pieces[0].row, Role.LABEL)
        if chance > MAY_BE_LABEL and not group.held:
            for line, owned in grouping.owners(group).items():
                edge = nearest(structure.of_line[line], _centre(group)) if line in structure.of_line else None
                if edge in bare and owned > 0.5 and _is_beside(structure, group, edge):
                    found[group], group.sure = {edge: chance * owned}, max(chance, 0.5)
    votes |= found
    return _match(found)[0]


def _specks(structure: Structure, label: list[Piece]) -> list[Piece]:
    """Small notes among a label's characters. The handwriting reader knows a decimal point from a stray touch."""
    rows = structure.scores.neighbours[label[-1].row].tolist() if len(label) > 1 else []
    rows = [row for row in rows if structure.scores.shown.item(row) == Role.NOTE]
    notes = [group.pieces[0] for row in rows if (group := structure.grouping.of_row.get(row)) and not group.held]
    box = box_around(piece.trace for piece in label) if notes else None
    return [
        piece
        for piece in notes
        if box and piece.trace.size < SPECK * box.height and box.left < piece.centre.real < box.right
        if abs(piece.centre.imag - box.y) < 0.8 * box.height
    ]


def _is_beside(structure: Structure, group: Group, edge: EdgeGuess) -> bool:
    return bool(group.held) or structure.memo(_is_near, tuple(group.pieces), edge.chain)


def _is_near(pieces: tuple[Piece, ...], line: Chain) -> bool:
    gap = min(least_gap(piece.centre, line.path) for piece in pieces)
    return bool(gap < max(FARTHEST * max(piece.size for piece in pieces), 0.25 * line.length))


def give_names(structure: Structure, is_number: Callable[[Sequence[Piece]], bool]) -> list[Group]:
    """Fills in each node's `name`. Gives the groups that are left over, such as a distance beside a name."""
    grouping, nodes = structure.grouping, structure.nodes
    inside: dict[NodeGuess, list[Group]] = {}
    outside: dict[Group, dict[NodeGuess, float]] = {}
    for group in grouping.by_role[Role.NAME]:
        owners = {of: 1.0 for of in nodes if of.held is group.held} if group.held else grouping.owners(group)
        options = {nodes[of]: chance for of, chance in owners.items() if of in nodes}
        centre = _centre(group)
        if around := [node for node in options if node.figure.radius_at(centre) < INSIDE]:
            inside.setdefault(max(around, key=options.__getitem__), []).append(group)
        else:
            outside[group] = options
    given, spare = _match(outside)
    for node in inside.keys() | given.keys():
        within, beside = ([piece for group in side.get(node, ()) for piece in group.pieces] for side in (inside, given))
        if within and beside and _adjoin(within, beside):
            within, beside = within + beside, []
        is_distance = bool(within and beside) and is_number(within) and not is_number(beside)
        node.name = beside if is_distance or not within else within
        if within and beside:
            spare += (inside if is_distance else given)[node]
    return spare


def _match(votes: dict[Group, dict[Owner, float]]) -> tuple[dict[Owner, list[Group]], list[Group]]:
    """The likeliest matching of groups to owners. Groups that adjoin can share one."""
    wanted: dict[Owner, list[Group]] = {}
    spare = [group for group, options in votes.items() if not options]
    for group, options in votes.items():
        if options:
            wanted.setdefault(max(options, key=options.__getitem__), []).append(group)
    if all(len(groups) == 1 for groups in wanted.values()):
        return wanted, spare
    followers: dict[Group, list[Group]] = {}
    for owner, groups in wanted.items():
        leaders: list[Group] = []
        for group in sorted(groups, key=lambda group: (not group.held, -votes[group][owner])):
            if leader := next((each for each in leaders if _adjoin(_all(followers[each]), group.pieces)), None):
                followers[leader].append(group)
            else:
                leaders.append(group)
                followers[group] = [group]
    owners = list(dict.fromkeys(owner for group in followers for owner in votes[group]))
    column = {owner: index for index, owner in enumerate(owners)}
    gains = np.zeros((len(followers), len(owners)))
    for row, group in enumerate(followers):
        for owner, chance in votes[group].items():
            gains[row, column[owner]] = max(log(chance / UNOWNED + 1e-9), 0) + 100 * bool(group.held)
    leaders = list(followers)
    pairs = zip(*scipy.optimize.linear_sum_assignment(gains, maximize=True), strict=True)
    given = {owners[index]: followers.pop(leaders[row]) for row, index in pairs if gains[row, index] > 0}
    return given, spare + [group for groups in followers.values() for group in groups]


def _all(groups: list[Group]) -> list[Piece]:
    return [piece for group in groups for piece in group.pieces]


def _adjoin(ours: list[Piece], theirs: list[Piece]) -> bool:
    one, other = (box_around(in_order({piece.trace for piece in pieces})) for pieces in (ours, theirs))
    across, down = one.gaps(other)
    height = max(one.height, other.height)
    return across < WORD_GAP * height and down < 0.15 * height


def _centre(group: Group) -> complex:
    return sum(piece.centre for piece in group.pieces) / len(group.pieces)
