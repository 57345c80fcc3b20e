"""The likeliest legal graph among some groups."""

from recognition.graphs import hints
from recognition.graphs.reader.decoding import directions
from recognition.graphs.reader.decoding.chains import chain
from recognition.graphs.reader.decoding.edges import edges_of_lines, is_flourish, reach_out
from recognition.graphs.reader.decoding.grouping import Group, Grouping
from recognition.graphs.reader.decoding.guesses import EdgeGuess, Habits, NodeGuess
from recognition.graphs.reader.decoding.memo import Memo
from recognition.graphs.reader.decoding.tidy import Figure, figure_of, is_double_ring
from recognition.graphs.reader.scoring.network import NODES, Role, Trait
from recognition.graphs.reader.scoring.scores import Piece

AMONG_NOTES = 0.6
"""A node with no edges is a note itself if this share of its neighbours are, counting at least FEWEST_NEIGHBOURS."""
FEWEST_NEIGHBOURS = 8
OVERLAP = 0.6
"""Two rings overlap if the one's centre is within this share of its radius from the other."""
SMALLEST = 0.35
"""A lone ring's least size, as a share of its neighbours'."""
LOOP_SIZES, LOOP_TOUCHES = (0.42, 0.85), 1.1
"""A lone ring of these shares of a node's size, and within this many of its radii from it, is a loop."""
SURE_ALONE = 0.9
"""How sure a dot or a box with no edges has to be."""
ZERO_SIZE, ZERO_SHAPE = 0.55, 1.3
"""A ring in a ring is the name 0 if it is under this share of its size, and this much taller than wide."""


class Structure:
    """Its `nodes` and `edges`, the `held_edges` that the user has pinned, and the `loose` lines that lack a node.

    `dropped` has the marks that are no nodes after all, with hints. `elsewhere` counts the rest of the board's edges.
    """

    def __init__(self, grouping: Grouping, memo: Memo, elsewhere: Habits) -> None:
        self.grouping, self.scores, self.memo, self.elsewhere = grouping, grouping.scores, memo, elsewhere
        self.nodes = {group: NodeGuess.of(group, memo) for role in NODES for group in grouping.by_role[role]}
        self._free_zeros()
        self.of_line = edges_of_lines(grouping, self.nodes, memo)
        directions.give_heads(grouping, self.of_line)
        directions.direct(self.of_line, self.scores, elsewhere)
        self.held_edges = [edge for line, edges in self.of_line.items() if line.held for edge in edges]
        free = [edge for line, edges in self.of_line.items() if not line.held for edge in edges]
        for edge in free:
            directions.follow(edge, self.of_line)
        for edge in [*free, *reversed(free)]:
            reach_out(edge, grouping, self.nodes, self.of_line)
        self.edges = [edge for edge in free if all(edge.ends) and not is_flourish(edge)]
        self.loose = [edge for edge in free if not all(edge.ends) and not directions.starts(edge, self.scores)]
        for edge in self.edges:
            for node, end in zip(edge.ends, map(edge.path.item, (0, -1)), strict=True):
                if node:
                    node.ends.append(end)
        self.dropped = self._drop_lone_marks()
        self._find_accepting()

    def is_among_notes(self, group: Group) -> bool:
        others, shown = set(self.scores.neighbours_of(group.pieces)).difference(group.rows), self.scores.shown
        return [*map(shown.item, others)].count(Role.NOTE) > AMONG_NOTES * max(len(others), FEWEST_NEIGHBOURS)

    def _free_zeros(self) -> None:
        """Gives a ring the 0 in it as its name, whether the network took the two for one node or for two."""
        for group, node in list(self.nodes.items()):
            if node.held or group.role != Role.MARK or len(group.pieces) > 2:
                continue
            inner, *outer = sorted(group.pieces, key=lambda piece: piece.size)
            if not _may_be_zero(inner):
                continue
            if outer and _holds_zero(ring := self.memo(figure_of, tuple(outer), False), inner):
                group.pieces, node.name, node.figure = outer, [inner], ring
            elif not outer:
                others = map(self.nodes.get, self.grouping.neighbours(group))
                if around := next((other for other in others if other and _holds_zero(other.figure, inner)), None):
                    around.name = self.nodes.pop(group).group.pieces

    def _drop_lone_marks(self) -> dict[Group, str | None]:
        """Ink with no edges is a node only if it is closed, clear of notes and other nodes, and like them in size."""
        dropped: dict[Group, str | None] = {}
        for node in [node for node in reversed(self.nodes.values()) if not (node.held or node.ends or node.start)]:
            if node.ends:
                continue
            group = node.group
            others = [self.nodes[other] for other in self.grouping.neighbours(group) if other in self.nodes]
            is_unsure = node.figure.shape != "ellipse" and node.sure < SURE_ALONE
            if group.role == Role.BARE or is_unsure or not node.figure.closed or self.is_among_notes(group):
                dropped[self.nodes.pop(group).group] = None
            elif owner := next((other for other in others if _hangs_on(node.figure, other.figure)), None):
                del self.nodes[group]
                self.of_line[group] = [
                    EdgeGuess(
                        f"e:{group.pieces[0].id}", group, self.memo(chain, tuple(group.pieces)), [owner, owner], 0.5
                    )
                ]
                self.edges += self.of_line[group]
                owner.ends.append(node.figure.centre)
            elif hint := _misfit(node.figure, [other.figure for other in others]):
                dropped[self.nodes.pop(group).group] = hint
        return dropped

    def _find_accepting(self) -> None:
        """A second ring counts where there are arrows, or no edges yet."""
        arrows = [edge.forward != edge.backward for edge in self.edges]
        arrows += [held.directed for line in self.of_line for held in line.edges]
        among_arrows = 2 * (sum(arrows) + self.elsewhere.arrows) >= len(arrows) + self.elsewhere.edges
        for group, node in self.nodes.items():
            if len(group.pieces) > 1 and group.role == Role.MARK and (group.added or not node.held):
                chance = sum(sorted(self.scores.chances(group.rows, Trait.ACCEPTING))[-2:]) / 2
                node.accepting = chance > 0.5 and among_arrows
                node.odd_ring = chance > 0.5 and not among_arrows and self.memo(is_double_ring, tuple(group.pieces))


def _may_be_zero(piece: Piece) -> bool:
    is_tall = piece.trace.box.height > ZERO_SHAPE * piece.trace.box.width
    return is_tall and piece.length < 3 * piece.size and abs(piece.path[-1] - piece.path[0]) < piece.size / 2


def _holds_zero(ring: Figure, zero: Piece) -> bool:
    share = zero.size / (2 * abs(complex(ring.rx, ring.ry)) or 1)
    return ring.shape == "ellipse" and ZERO_SIZE / 3 < share < ZERO_SIZE and ring.radius_at(zero.centre) < ZERO_SIZE


def _hangs_on(ring: Figure, node: Figure) -> bool:
    """Whether a ring is a loop that was drawn as a whole circle against its node."""
    share = (ring.rx + ring.ry) / (node.rx + node.ry or 1)
    is_round = ring.shape == node.shape == "ellipse" and LOOP_SIZES[0] < share < LOOP_SIZES[1]
    return is_round and 1 < node.radius_at(ring.centre) < 1 + LOOP_TOUCHES * share


def _misfit(figure: Figure, others: list[Figure]) -> str | None:
    """Why a ring cannot be a node among its neighbours."""
    size = figure.rx + figure.ry
    for other in others:
        if other.shape != "bare" and other.rx + other.ry > OVERLAP * size:
            if (radius := other.radius_at(figure.centre)) < 1 - size / (other.rx + other.ry):
                return hints.INSIDE_NODE
            if radius < 1 + OVERLAP * size / (other.rx + other.ry):
                return hints.OVERLAPS_NODE
    rings = [min(other.rx, other.ry) for other in others if other.shape != "dot"]
    is_small = len(rings) == len(others) > 1 and size / 2 < SMALLEST * min(rings)
    return hints.TOO_SMALL if is_small else None
