"""Turns held items back into the outlines and routes that the reading stages work round."""

from typing import NamedTuple

import numpy as np

from recognition.graphs import hints
from recognition.graphs.editing.ledger import State
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.reader.trace import Trace, in_order
from recognition.graphs.reading.lines import HEAD_REACH
from recognition.graphs.reading.outlines import Outline
from recognition.graphs.reading.routes import Route
from recognition.graphs.reading.shafts import end_of
from recognition.ink import plane
from recognition.ink.plane import to_path


class Holds(NamedTuple):
    outlines: dict[str, Outline]
    routes: dict[Route, bool]
    """Each with whether it is an arrow."""
    writing: dict[Trace, str]
    notes: list[Unread]
    free: set[Trace]
    """The strokes that nothing holds."""


class HoldKeeper:
    """Builds each outline and route once, since the stages remember their results by identity."""

    def __init__(self) -> None:
        self._outlines: dict[str, tuple[list[Trace], Outline]] = {}
        self._routes: dict[str, tuple[Edge, Route]] = {}

    def holds(self, state: State) -> Holds:
        holds = Holds({}, {}, {}, [], set(state.traces.values()))
        for item in sorted(state.held.values(), key=lambda item: isinstance(item, Edge)):
            traces = [state.traces[id] for id in item.strokes]
            if isinstance(item, Unread):
                holds.notes.append(item)
            elif isinstance(item, Node):
                holds.outlines[item.id] = self._outline(item, traces)
            elif item.source in holds.outlines and item.target in holds.outlines:
                holds.routes[self._route(item, traces, holds.outlines[item.source].size)] = item.directed
            else:
                continue
            holds.free.difference_update(traces)
            if not isinstance(item, Unread):
                holds.writing.update((state.traces[id], item.id) for id in item.text_strokes if id in state.traces)
        holds.free.difference_update(holds.writing)
        return holds

    def _outline(self, node: Node, traces: list[Trace]) -> Outline:
        if node.id not in self._outlines or self._outlines[node.id][0] != traces:
            self._outlines[node.id] = traces, Outline(in_order(traces))
        return self._outlines[node.id][1]

    def _route(self, edge: Edge, traces: list[Trace], size: float) -> Route:
        if edge.id not in self._routes or self._routes[edge.id][0] is not edge:
            path = to_path(np.array(edge.path))
            unit = max(size, plane.length(path) / 20) or 1.0
            ends = end_of(path[::-1], HEAD_REACH * unit), end_of(path, HEAD_REACH * unit)
            nodes, length, doubtful = (
                (edge.source, edge.target),
                plane.length(path) / unit,
                edge.hint == hints.MAYBE_EDGE,
            )
            self._routes[edge.id] = edge, Route(edge.id, in_order(traces), path, ends, nodes, unit, length, 0, doubtful)
        return self._routes[edge.id][1]
