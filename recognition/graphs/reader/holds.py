"""What the user has pinned, as the reader works round it."""

from collections.abc import Iterable

import numpy as np

from recognition.graphs.editing.ledger import PinnedText, State, strokes_of
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.reader.features import NEIGHBOURS, box_remoteness
from recognition.graphs.reader.grouping import Group
from recognition.graphs.reader.network import Role
from recognition.graphs.reader.scoring import Piece, Scores
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace

CONTEXT = 2 * NEIGHBOURS
"""How many held strokes round a free one the network is shown. A board with nothing free costs it nothing."""


class Holds:
    """The held items of a state. An edge is held only together with its nodes."""

    def __init__(self, state: State) -> None:
        self.traces = state.traces
        self.nodes = {id: item for id, item in state.held.items() if isinstance(item, Node)}
        self.edges = {
            id: item
            for id, item in state.held.items()
            if isinstance(item, Edge) and item.source in self.nodes and item.target in self.nodes
        }
        self.unread = [item for item in state.held.values() if isinstance(item, Unread)]
        self.typed = {id for id, pin in state.texts.items() if pin.typed and id in state.held}
        """Those with a typed text, which takes no ink from the reader: only a gesture on the type changes it."""
        self.owners: dict[str, list[Node | Edge]] = {}
        """The held nodes and edges that each stroke is in."""
        parts: list[Node | Edge] = [*self.nodes.values(), *self.edges.values()]
        for part in parts:
            for stroke in strokes_of(part):
                self.owners.setdefault(stroke, []).append(part)
        aside = {stroke for item in self.unread for stroke in item.strokes}
        self.free = {trace for id, trace in state.traces.items() if id not in self.owners and id not in aside}

    def context(self, scores: Scores) -> set[Trace]:
        """The held strokes that are scored already, and those near free strokes that are not."""
        held = [self.traces[id] for id in self.owners if id in self.traces]
        shown = {trace for trace in held if trace in scores.of_trace}
        if len(shown) < len(held) and (new := self.free.difference(scores.of_trace)):
            centres, spans = np.array([_placing(trace) for trace in held]).T
            for trace in new:
                shown.update(held[i] for i in box_remoteness(*_placing(trace), centres, spans).argsort()[:CONTEXT])
        return shown

    def groups(self, scores: Scores) -> list[Group]:
        groups: dict[tuple[Role, str], Group] = {}
        for trace, pieces in scores.of_trace.items() if self.owners else ():
            owners = self.owners.get(trace.id, [])
            for piece in pieces if owners else ():
                odds = scores.roles[piece.row]
                wanted = Node if odds[Role.MARK] > odds[Role.LINE] else Edge
                part = next((owner for owner in owners if isinstance(owner, wanted)), owners[0])
                role = _role(part, trace.id)
                if (role, part.id) not in groups:
                    edges = [owner for owner in owners if isinstance(owner, Edge)]
                    groups[role, part.id] = Group(role, [], part, edges=edges)
                groups[role, part.id].pieces.append(piece)
        return list(groups.values())

    def ink(self, strokes: Iterable[str], pieces: Iterable[Piece] = ()) -> tuple[Trace, ...]:
        """Some held strokes, and the free strokes that are mostly made of some pieces, in the order drawn."""
        shares: dict[Trace, float] = {}
        for piece in pieces:
            shares[piece.trace] = shares.get(piece.trace, 0) + piece.length
        traces = [trace for trace, share in shares.items() if 2 * share >= trace.length and trace in self.free]
        traces += [self.traces[id] for id in strokes if id in self.traces]
        return tuple(sorted(traces, key=lambda trace: trace.order))


def standing(pin: PinnedText | None, ink: tuple[Trace, ...]) -> Text | None:
    """The pinned text, unless something has been written there since."""
    return pin.text if pin and (not ink or ink[-1].order <= pin.order) else None


def ids_of(pieces: Iterable[Piece]) -> tuple[str, ...]:
    """The strokes that some pieces are of, each once, in the order drawn."""
    return tuple(dict.fromkeys([piece.trace.id for piece in sorted(pieces, key=lambda piece: piece.order)]))


def _placing(trace: Trace) -> tuple[complex, complex]:
    return trace.box.centre, complex(trace.box.width, trace.box.height)


def _role(part: Node | Edge, stroke: str) -> Role:
    if isinstance(part, Edge):
        return Role.LINE if stroke in part.strokes else Role.LABEL
    if stroke in part.strokes:
        return Role.BARE if part.shape in ("bare", "corner") else Role.MARK
    return Role.NAME if stroke in part.text_strokes else Role.NOTE
