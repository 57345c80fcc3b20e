"""What the user has pinned, as the reader works round it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import filterfalse, islice

import numpy as np

from recognition.graphs.items import Edge, Node, Unread, strokes_of
from recognition.graphs.reader.decoding.grouping import Group
from recognition.graphs.reader.given import Given
from recognition.graphs.reader.scoring.neighbours import NEIGHBOURS, candidates
from recognition.graphs.reader.scoring.network import Role
from recognition.graphs.reader.scoring.scores import Piece, Scores
from recognition.graphs.reader.trace import Trace, in_order

CONTEXT = 2 * NEIGHBOURS
"""How many held strokes round a free one the network is shown. A board with nothing free costs it nothing."""


class Holds:
    """The held items of a state. An edge is held only together with its nodes."""

    def __init__(self, state: Given) -> None:
        self._state, self._stood = state, (dict(state.held), dict(state.texts), state.forced)
        self._edits = state.edits
        self._scored: int | None = None
        """How many of the strokes `to_score` has given."""
        self._probes: tuple[Trace, ...] = ()
        self.traces, self.has_weights = state.traces, state.forced.weighted is not False
        self.nodes = {id: item for id, item in state.held.items() if isinstance(item, Node)}
        self.edges = {
            id: item
            for id, item in state.held.items()
            if isinstance(item, Edge) and item.source in self.nodes and item.target in self.nodes
        }
        self.parts: list[Node | Edge] = [*self.nodes.values(), *self.edges.values()]
        self.unread = [item for item in state.held.values() if isinstance(item, Unread)]
        self.typed = _typed(state)
        """The items with a typed text, which takes no ink from the reader: only a gesture on the type changes it."""
        self.free: set[Trace] = set()
        """The strokes that nothing holds."""
        self._owners: dict[str, list[Node | Edge]] = {}
        for part in self.parts:
            for stroke in strokes_of(part):
                self._owners.setdefault(stroke, []).append(part)
        self._context = [state.traces[id] for id in self._owners if id in state.traces]
        self._taken = {*self._context, *(state.traces[id] for item in self.unread for id in item.strokes)}

    def stand_in(self, state: Given) -> bool:
        """Whether a state still holds just these items, with their ink where it was."""
        if state is not self._state or state.edits == self._edits:
            return state is self._state
        self._edits, self._scored = state.edits, None
        return (state.held, state.texts, state.forced) == self._stood and self._taken.issubset(state.traces.values())

    def to_score(self, probes: tuple[Trace, ...], scores: Scores) -> tuple[set[Trace], set[Trace]]:
        """The strokes that come into the scores, and those that leave. `probes` are not yet in the state.

        Scored are the free strokes, and the held ones that are scored already or that lie near a new stroke.
        """
        if self._scored is None:
            self.free = {*self.traces.values(), *probes} - self._taken
            new, gone = self.free - scores.of_trace.keys(), scores.of_trace.keys() - self.free - set(self._context)
        else:
            later = {*islice(reversed(self.traces.values()), len(self.traces) - self._scored), *probes}
            new, gone = later - self.free, set(self._probes) - later
            self.free |= new
            self.free -= gone
        self._scored, self._probes = len(self.traces), probes
        for trace in list(new) if self._context else ():
            nearest = candidates(*_placing(trace), self._placings, np.ones(len(self._context), bool))[:CONTEXT]
            new.update(filterfalse(scores.of_trace.__contains__, map(self._context.__getitem__, nearest.tolist())))
        return new, gone

    @cached_property
    def _placings(self) -> np.ndarray:
        return np.array([_placing(trace) for trace in self._context])

    def groups(self, scores: Scores, pieces: Iterable[Piece]) -> list[Group]:
        """The groups of those pieces that are held."""
        groups: dict[tuple[Role, str], Group] = {}
        for piece in pieces if self._owners else ():
            if owners := self._owners.get(piece.trace.id):
                odds = scores.roles[piece.row]
                wanted = Node if odds[Role.MARK] > odds[Role.LINE] else Edge
                part = min(owners, key=lambda owner: (not isinstance(owner, wanted), _distance(owner, piece)))
                role = _role(part, piece.trace.id)
                if (role, part.id) not in groups:
                    edges = self._on_one_line(part) if role == Role.LINE and isinstance(part, Edge) else []
                    group = Group(role, [], part, edges=edges)
                    groups |= {(role, each.id): group for each in (part, *edges)}
                groups[role, part.id].pieces.append(piece)
        return list(dict.fromkeys(groups.values()))

    def _on_one_line(self, edge: Edge) -> list[Edge]:
        """An edge, and all that it shares strokes with, directly or not. They are one group, so each is read once."""
        edges, known = [edge], {edge.id}
        for stroke in (stroke for each in edges for stroke in each.strokes):
            for owner in self._owners[stroke]:
                if isinstance(owner, Edge) and owner.id not in known:
                    edges.append(owner)
                    known.add(owner.id)
        return edges

    def ink(self, strokes: Iterable[str], pieces: Iterable[Piece] = ()) -> tuple[Trace, ...]:
        """Some held strokes, and the free strokes that are mostly made of some pieces, in the order drawn."""
        shares: dict[Trace, float] = {}
        for piece in pieces:
            shares[piece.trace] = shares.get(piece.trace, 0) + piece.length
        traces = [trace for trace, share in shares.items() if 2 * share >= trace.length and trace in self.free]
        traces += [self.traces[id] for id in strokes if id in self.traces]
        return in_order(traces)


def ids_of(pieces: Iterable[Piece]) -> tuple[str, ...]:
    """The strokes that some pieces are of, each once, in the order drawn."""
    return tuple(dict.fromkeys([piece.trace.id for piece in sorted(pieces, key=lambda piece: piece.order)]))


def _typed(state: Given) -> set[str]:
    return {id for id, pin in state.texts.items() if pin.typed and id in state.held}


def _placing(trace: Trace) -> tuple[complex, complex]:
    return trace.box.centre, complex(trace.box.width, trace.box.height)


def _distance(part: Node | Edge, piece: Piece) -> float:
    places = part.path if isinstance(part, Edge) else ((part.x, part.y),)
    return abs(sum(complex(*place) for place in places) / (len(places) or 1) - piece.centre)


def _role(part: Node | Edge, stroke: str) -> Role:
    if isinstance(part, Edge):
        return Role.LINE if stroke in part.strokes else Role.LABEL
    if stroke in part.strokes:
        return Role.BARE if part.shape in ("bare", "corner") else Role.MARK
    return Role.NAME if stroke in part.text_strokes else Role.NOTE
