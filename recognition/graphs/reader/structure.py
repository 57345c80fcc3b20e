"""The likeliest legal graph among some groups: which are nodes, which nodes each line joins, and which way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import exp, log
from typing import NamedTuple

import numpy as np

from recognition.graphs import hints
from recognition.graphs.items import Node
from recognition.graphs.reader.chains import POINTS, Chain, chain, held_chain
from recognition.graphs.reader.grouping import Group, Grouping
from recognition.graphs.reader.memo import Memo
from recognition.graphs.reader.network import LINES, NODES, Link, Role, Trait
from recognition.graphs.reader.scoring import Piece
from recognition.graphs.reader.tidy import Figure, figure_of

LOOSE = 0.25
"""The odds of a line that ends nowhere, against what the network says, since drawings get finished."""
INNER_SAY = 0.5
"""How much the other pieces of a line count beside the one at its end."""
LOOP = 0.75
"""A line whose chord is longer than this share of it is no loop."""
ODD_ONE_OUT = 0.04
"""The odds of a plain line among arrows, or of an arrow among plain lines."""
BOTH_WAYS = 0.1
JOINING = 2.5
"""The log odds that a line which ends on another points at it."""
AMONG_NOTES = 0.6
"""A node with no edges is a note itself if this share of its neighbours are."""
OVERLAP = 0.6
"""Two rings overlap if the one's centre is within this share of its radius from the other."""
SMALLEST = 0.35
"""A lone ring's least size, as a share of its neighbours'."""
SMALLEST_LOOP = 1.25
"""How far a loop reaches at least, in its node's radii. On a dot it reaches three times as far."""
CENTRAL, GRAZING = 0.6, 0.9
"""A line that passes nearer or farther than these radii from a ring's centre is likelier to stop there, or not to."""
PASSING = 3.0
"""By these log odds."""
SURE_RING = 0.9
SHORT_OF = 0.15
"""How far a line may stop from a node, as a share of its length, where the network gives it none."""
INNER = 4
"""A line runs through a node only this many of its points from either end."""

Votes = dict[Group | None, float]


@dataclass(eq=False, slots=True)
class Site:
    """A node in the making."""

    id: str
    group: Group
    held: Node | None
    sure: float = 1.0
    ends: list[complex] = field(default_factory=list)
    """Where lines meet it."""
    name: list[Piece] = field(default_factory=list)
    accepting: bool = False
    odd_ring: bool = False
    """It has a second ring, in a graph that is no automaton."""
    start: "Arc | None" = None


@dataclass(eq=False, slots=True)
class Arc:
    """An edge in the making: the points from `begin` to `stop` of a chain. An end can be nowhere, or on a line."""

    id: str
    group: Group
    chain: Chain
    ends: list[Site | None]
    sure: float
    begin: int = 0
    stop: int = POINTS
    joins: tuple[Group | None, Group | None] = (None, None)
    forward: bool = False
    backward: bool = False
    heads: list[Piece] = field(default_factory=list)
    label: list[Piece] = field(default_factory=list)
    label_sure: float = 1.0

    @property
    def path(self) -> np.ndarray:
        return self.chain.path[self.begin : self.stop]


class Habits(NamedTuple):
    """How many edges there are, and how many of them have a direction or a label."""

    edges: int = 0
    arrows: int = 0
    labelled: int = 0


class Structure:
    """`arcs` are the edges, `held_arcs` the lines of held edges, and `loose` the lines that lack a node."""

    def __init__(self, grouping: Grouping, memo: Memo, elsewhere: Habits) -> None:
        """`elsewhere` counts the board's edges that are not among the groups."""
        self.elsewhere = elsewhere
        self.grouping, self.scores, self.memo = grouping, grouping.scores, memo
        self.sites = {group: _site(group) for role in NODES for group in grouping.by_role[role]}
        passes = self._passes()
        self.of_line = {
            group: self._arcs(group, passes.get(group, {})) for role in LINES for group in grouping.by_role[role]
        }
        lines = [arc for arcs in self.of_line.values() for arc in arcs]
        self._take_heads()
        self._direct([arc for arc in lines if arc.group.role == Role.LINE and not arc.group.held])
        for arc in lines:
            self._follow(arc)
        for arc in lines:
            self._reach_out(arc)
        self.held_arcs = [arc for arc in lines if arc.group.held]
        free = [arc for arc in lines if not arc.group.held]
        self.arcs = [arc for arc in free if all(arc.ends) and not self._is_flourish(arc)]
        self.loose = [arc for arc in free if not all(arc.ends) and not self._starts(arc)]
        for arc in self.arcs:
            for site, end in zip(arc.ends, arc.path[[0, -1]].tolist(), strict=True):
                if site:
                    site.ends.append(end)
        self.dropped = self._drop_lone_marks()
        self._find_accepting()

    def figure(self, site: Site) -> Figure:
        if site.held:
            return Figure.of(site.held)
        return self.memo(figure_of, tuple(site.group.pieces), site.group.role == Role.BARE)

    def _passes(self) -> dict[Group, dict[Site, float]]:
        """For each line, the nodes that it may run through, with log odds."""
        rows = [piece.row for group in self.sites for piece in group.pieces]
        logits = self.scores.links[rows, :, Link.THROUGH]
        passes: dict[Group, dict[Site, float]] = {}
        for index, place in zip(*(logits > -2 * PASSING).nonzero(), strict=True):
            if line := self.grouping.of_row.get(self.scores.neighbours[rows[index], place]):
                site, odds = self.sites[self.grouping.of_row[rows[index]]], passes.setdefault(line, {})
                odds[site] = max(odds.get(site, -2 * PASSING), float(logits[index, place]))
        return passes

    def _arcs(self, group: Group, passes: dict[Site, float]) -> list[Arc]:
        """A line's edges: one, or one more for each node that it runs through."""
        if group.held:
            return [Arc(edge.id, group, self.memo(held_chain, edge.path), [None, None], 1.0) for edge in group.edges]
        line, id = self.memo(chain, tuple(group.pieces)), f"e:{group.pieces[0].id}"
        passed = [(*stop, site) for site, odds in passes.items() for stop in _passing(line, self.figure(site), odds)]
        stops = [(at, site) for at, odds, site in sorted(passed, key=lambda stop: stop[0]) if odds > 0]
        sure = min([group.sure, *(1 / (1 + exp(-abs(odds))) for _, odds, _ in passed)])
        may_close = bool(stops) or abs(line.path[-1] - line.path[0]) < LOOP * line.length
        votes = self._end_votes(group, line, 0), self._end_votes(group, line, 1)
        options = {
            ends: votes[0][ends[0]] * votes[1][ends[1]]
            for ends in product(*votes)
            if may_close or ends[0] is not ends[1] or ends[0] is None
        }
        ends = max(options, key=options.__getitem__)
        sure = min(sure, options[ends] / sum(options.values()))
        first, last = (self.sites.get(end) if end else None for end in ends)
        stops = stops[bool(stops) and stops[0][1] is first :]
        stops = stops[: len(stops) - (bool(stops) and stops[-1][1] is last)]
        if not stops and not may_close and first is last:
            last = None
        arcs = [
            Arc(f"{id}.{index}" if index else id, group, line, [source, target], sure, begin, stop + 1)
            for index, ((begin, source), (stop, target)) in enumerate(
                pairwise([(0, first), *stops, (POINTS - 1, last)])
            )
            if stop > begin
        ]
        joins = [end if end and end.role in LINES else None for end in ends]
        arcs[0].joins = joins[0], None
        arcs[-1].joins = arcs[-1].joins[0], joins[1]
        return arcs

    def _end_votes(self, group: Group, line: Chain, end: int) -> Votes:
        """What lies at one end of a line. Any other piece that reaches there has a say."""
        votes: Votes = {None: 1e-3}
        outermost, point, far = line.outermost[end], complex(line.path[-end]), complex(line.path[end - 1])
        for piece, way in line.ways.items():
            for link in (Link.FIRST, Link.LAST):
                is_its_end = piece is outermost and link == (end if way > 0 else 1 - end)
                if not is_its_end and (
                    len(line.ways) == 1 or abs(piece.path[-link] - point) > abs(piece.path[-link] - far)
                ):
                    continue
                for other, chance in self.grouping.picks(piece, link).items():
                    if other and other.role == Role.NAME:
                        owners = self.grouping.owners(other)
                        other = max(owners, key=owners.__getitem__)
                    if other in self.sites:
                        votes[other] = votes.get(other, 0) + chance * (1 if is_its_end else INNER_SAY)
                    elif other is not group and is_its_end:
                        other = other if other and other.role in LINES else None
                        votes[other] = votes.get(other, 0) + chance * LOOSE
        return votes

    def nearest_arc(self, line: Group, point: complex) -> Arc:
        arcs = self.of_line[line]
        return arcs[0] if len(arcs) == 1 else min(arcs, key=lambda arc: np.abs(arc.path - point).min())

    def _take_heads(self) -> None:
        for group in self.grouping.by_role[Role.HEAD]:
            for piece in group.pieces:
                votes = self.grouping.picks(piece, Link.OWNER)
                if lines := [(chance, line) for line, chance in votes.items() if line in self.of_line]:
                    line = max(lines, key=lambda option: option[0])[1]
                    self.nearest_arc(line, (piece.outline.mean() + piece.centre) / 2).heads.append(piece)

    def head_odds(self, arc: Arc) -> tuple[float, float]:
        """The log odds of a head that points along a line, and of one that points back."""
        forward = backward = total = 0.0
        for piece, way in arc.chain.ways.items():
            along, against = self.scores.traits[piece.row, : Trait.DASHED].tolist()[::way]
            say = (piece.size + 1e-9) * (3 if piece in arc.chain.outermost else 1)
            forward, backward, total = forward + say * along, backward + say * against, total + say
        return forward / total, backward / total

    def _direct(self, arcs: list[Arc]) -> None:
        """Graphs mostly have arrows throughout or not at all, so the clear lines settle the unclear."""
        odds = []
        for arc in arcs:
            forward, backward = self.head_odds(arc)
            forward, backward = forward + JOINING * bool(arc.joins[1]), backward + JOINING * bool(arc.joins[0])
            odds.append([1.0, exp(forward), exp(backward), exp(forward + backward) * BOTH_WAYS])
        lead = sum(
            log((ODD_ONE_OUT * plain + sum(arrows)) / (plain + ODD_ONE_OUT * sum(arrows))) for plain, *arrows in odds
        )
        lead -= log(ODD_ONE_OUT) * (2 * self.elsewhere.arrows - self.elsewhere.edges)
        for arc, options in zip(arcs, odds, strict=True):
            own = log((ODD_ONE_OUT * options[0] + sum(options[1:])) / (options[0] + ODD_ONE_OUT * sum(options[1:])))
            options[0] *= ODD_ONE_OUT ** min(max((lead - own) / 6, -1), 1)
            best = options.index(max(options))
            arc.forward, arc.backward = bool(best & 1), bool(best & 2)
            arc.sure = min(arc.sure, options[best] / sum(options))

    def _follow(self, arc: Arc) -> None:
        """An arrow that ends on another goes where that one goes, and one that starts on another comes with it."""
        for end, line in enumerate(arc.joins):
            is_tip, point, seen = arc.backward != bool(end), arc.path[-end], {arc.group}
            while line and line not in seen and not arc.ends[end] and (arc.forward or arc.backward):
                seen.add(line)
                trunk = self.nearest_arc(line, point)
                side = int(is_tip != trunk.backward)
                arc.ends[end], line, point = trunk.ends[side], trunk.joins[side], trunk.path[-side]
                arc.sure = min(arc.sure, 0.5)

    def _reach_out(self, arc: Arc) -> None:
        """A line from a node that stops just short of another is an edge, if a doubtful one."""
        if arc.group.role != Role.LINE or arc.ends.count(None) != 1:
            return
        end = arc.ends.index(None)
        tip, sites = complex(arc.path[-end]), (self.sites.get(group) for group in self.grouping.neighbours(arc.group))
        gaps = {site: self.figure(site).gap_to(tip) for site in sites if site and site not in arc.ends}
        if gaps and min(gaps.values()) < SHORT_OF * arc.chain.length:
            arc.ends[end], arc.sure = min(gaps, key=gaps.__getitem__), min(arc.sure, 0.5)

    def _is_flourish(self, arc: Arc) -> bool:
        """Whether a loop hardly leaves its node, and so is more of the node's own ink."""
        if not (site := arc.ends[0]) or site is not arc.ends[1]:
            return False
        figure = self.figure(site)
        reach = max(map(figure.radius_at, arc.path[::8].tolist()))
        is_tiny = arc.chain.length < SMALLEST_LOOP * min(figure.rx, figure.ry)
        return reach < SMALLEST_LOOP * (3 if figure.shape == "dot" else 1) or any(arc.joins) or is_tiny

    def _starts(self, arc: Arc) -> bool:
        """Makes a line its node's start arrow, if it is one."""
        if arc.group.role != Role.START:
            return False
        forward, backward = self.head_odds(arc)
        arc.backward = backward > forward
        site = arc.ends[0 if arc.backward else 1]
        if not site or site.start or max(forward, backward) < 0:
            return False
        site.start = arc
        return True

    def _drop_lone_marks(self) -> dict[Group, str | None]:
        """Ink with no edges is a node only if it is closed, clear of notes and other nodes, and like them in size."""
        lone = [group for group, site in self.sites.items() if not (site.held or site.ends or site.start)]
        dropped: dict[Group, str | None] = {}
        for group in reversed(lone):
            figure = self.figure(self.sites[group])
            if group.role == Role.BARE or not figure.closed or self.is_among_notes(group):
                dropped[group] = None
            elif hint := _misfit(
                figure, [self.figure(self.sites[o]) for o in self.grouping.neighbours(group) if o in self.sites]
            ):
                dropped[group] = hint
            if group in dropped:
                del self.sites[group]
        return dropped

    def is_among_notes(self, group: Group) -> bool:
        others = set(self.scores.neighbours[group.rows].ravel().tolist()).difference(group.rows)
        return self.scores.shown[list(others), Role.NOTE].sum() > AMONG_NOTES * max(len(others), 8)

    def _find_accepting(self) -> None:
        """A second ring counts where there are arrows, or no edges yet."""
        edges = [arc.forward != arc.backward for arc in self.arcs]
        edges += [edge.directed for line in self.of_line for edge in line.edges]
        among_arrows = 2 * (sum(edges) + self.elsewhere.arrows) >= len(edges) + self.elsewhere.edges
        for group, site in self.sites.items():
            if len(group.pieces) > 1 and group.role == Role.MARK and (group.added or not site.held):
                chance = float(np.mean(sorted(self.scores.chances(group.rows, Trait.ACCEPTING))[-2:]))
                site.accepting = chance > 0.5 and among_arrows
                site.odd_ring = chance > SURE_RING and not site.accepting


def _passing(line: Chain, figure: Figure, odds: float) -> Iterator[tuple[int, float]]:
    """Each point at which a line comes by a node and goes on, with the log odds that it stops there."""
    gaps, step = np.abs(line.path - figure.centre), line.length / POINTS
    near = gaps < max(1.5 * min(figure.rx, figure.ry), gaps.min() + 2 * step)
    changes = [0, *((near[1:] != near[:-1]).nonzero()[0] + 1).tolist(), POINTS]
    for start, stop in pairwise(changes):
        at = start + int(gaps[start:stop].argmin())
        if near[start] and 0 < start < stop < POINTS and INNER <= at < POINTS - INNER:
            miss, is_ring = figure.radius_at(line.path[at]), figure.shape == "ellipse" and figure.rx > step
            yield at, odds + is_ring * PASSING * ((miss < CENTRAL) * (1 + (near[0] or near[-1])) - (miss > GRAZING))


def _misfit(figure: Figure, others: list[Figure]) -> str | None:
    """Why a ring cannot be a node among its neighbours."""
    size = figure.rx + figure.ry
    for other in others:
        if other.shape != "bare" and other.rx + other.ry > OVERLAP * size:
            if other.radius_at(figure.centre) < 1 - size / (other.rx + other.ry):
                return hints.INSIDE_NODE
            if other.radius_at(figure.centre) < 1 + OVERLAP * size / (other.rx + other.ry):
                return hints.OVERLAPS_NODE
    rings = [min(other.rx, other.ry) for other in others if other.shape != "dot"]
    is_small = len(rings) == len(others) > 1 and size / 2 < SMALLEST * min(rings)
    return hints.TOO_SMALL if is_small else None


def _site(group: Group) -> Site:
    held = group.held if isinstance(group.held, Node) else None
    return Site(held.id if held else f"n:{group.pieces[0].id}", group, held, group.sure)
