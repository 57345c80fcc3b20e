"""Nodes and edges while they are being decoded."""

from dataclasses import dataclass, field
from typing import NamedTuple

from recognition.graphs.items import Node
from recognition.graphs.reader.decoding.chains import POINTS, Chain
from recognition.graphs.reader.decoding.grouping import Group
from recognition.graphs.reader.decoding.memo import Memo
from recognition.graphs.reader.decoding.tidy import Figure, figure_of
from recognition.graphs.reader.scoring.network import Role
from recognition.graphs.reader.scoring.scores import Piece
from recognition.graphs.reader.trace import least_gap
from recognition.ink.plane import Path


@dataclass(eq=False, slots=True)
class NodeGuess:
    """A node in the making."""

    id: str
    group: Group
    held: Node | None
    figure: Figure
    sure: float = 1.0
    ends: list[complex] = field(default_factory=list)
    """Where lines meet it."""
    name: list[Piece] = field(default_factory=list)
    accepting: bool = False
    odd_ring: bool = False
    """It has a second ring, in a graph that is no automaton."""
    start: "EdgeGuess | None" = None

    @classmethod
    def of(cls, group: Group, memo: Memo) -> "NodeGuess":
        if isinstance(group.held, Node):
            return cls(group.held.id, group, group.held, Figure.of(group.held))
        figure = memo(figure_of, tuple(group.pieces), group.role == Role.BARE)
        return cls(f"n:{group.pieces[0].id}", group, None, figure, group.sure)


@dataclass(eq=False, slots=True)
class EdgeGuess:
    """An edge in the making: the points from `begin` to `stop` of a chain. An end can be nowhere, or on a line."""

    id: str
    group: Group
    chain: Chain
    ends: list[NodeGuess | None]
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
    def path(self) -> Path:
        return self.chain.path[self.begin : self.stop]


class Habits(NamedTuple):
    """How many edges there are, and how many of them have a direction or a label."""

    edges: int = 0
    arrows: int = 0
    labelled: int = 0


def nearest(edges: list[EdgeGuess], point: complex) -> EdgeGuess:
    return edges[0] if len(edges) == 1 else min(edges, key=lambda edge: least_gap(point, edge.path))
