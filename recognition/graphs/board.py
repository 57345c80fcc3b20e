"""A board: events in, interpretation out. The socket, the commands and the benchmarks all go through it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from recognition.graphs import events
from recognition.graphs.editing import edits
from recognition.graphs.editing.gestures.effect import effect_of
from recognition.graphs.editing.gestures.strike import STRAIGHT, was_an_edge
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.ledger import Effect, Forced, Ledger, strokes_of
from recognition.graphs.editing.moves import move
from recognition.graphs.editing.placing import place
from recognition.graphs.editing.reopening import keep_as_seen
from recognition.graphs.events import Event, RefusedEventError
from recognition.graphs.interpreter import Interpreter
from recognition.graphs.items import Edge, Gone, Graph, Item, Node, Patch, Unread
from recognition.graphs.reader.trace import Trace
from recognition.graphs.reading.lines import unit_at
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink, Points


class Board:
    """The graph that a list of events makes. Not thread-safe.

    >>> ring = np.exp(1j * np.linspace(0, 6.3, 40)) * 30
    >>> ink = [np.column_stack((z.real, z.imag)) for z in (ring, ring + 200, np.linspace(30, 170, 20))]
    >>> graph = read_graph(ink).graph
    >>> [node.label for node in graph.nodes], len(graph.edges)
    (['A', 'B'], 1)
    """

    def __init__(self, reader: Reader | None = None, gestures: bool = True) -> None:
        self.items: dict[str, Item] = {}
        """The interpretation as of the last patch."""
        self._gestures = gestures
        self._interpreter = Interpreter(reader or Reader())
        self._ledger = Ledger()
        self._drawn: dict[str, Trace] = {}
        self._reading: dict[str, Item] | None = None

    @property
    def reader(self) -> Reader:
        """Reads text from now on; what is already read stays."""
        return self._interpreter.texts.reader

    @reader.setter
    def reader(self, reader: Reader) -> None:
        self._interpreter.texts.reader = reader

    @property
    def graph(self) -> Graph:
        return Graph.from_items(self.items.values())

    def ink(self, strokes: Iterable[str]) -> list[Points]:
        """The raw points of some strokes, where they were drawn."""
        return [self._drawn[id].points for id in strokes]

    def apply(self, event: Event) -> Patch:
        """Raises `RefusedEventError`, and changes nothing, if the event cannot apply."""
        self._record(event)
        before, self.items = self.items, self._read()
        put = [item for id, item in self.items.items() if (old := before.get(id)) is not item and old != item]
        return Patch(put, [id for id in before if id not in self.items])

    def restore(self, stored: Iterable[Event], seen: Iterable[Item]) -> None:
        """Replays a stored board. Where today's reading differs from the one last `seen`, that one is kept."""
        self.items = {item.id: item for item in seen}
        known = {
            id
            for item in self.items.values()
            if isinstance(item, Node | Edge | Unread | Gone)
            for id in strokes_of(item)
        }
        for event in stored:
            if isinstance(event, events.Stroke) and event.id in known:
                self._redraw(event)
            else:
                with suppress(RefusedEventError):
                    self._record(event)
        self._add("", keep_as_seen(self.items, self._read(), self._ledger.state, len(self._drawn) - 1))
        self._read()

    def _read(self) -> dict[str, Item]:
        if self._reading is None:
            self._reading = self._interpreter.interpret(self._ledger.state)
        return self._reading

    def _add(self, id: str, effect: Effect) -> None:
        self._ledger.add(id, effect)
        self._reading = None

    def _record(self, event: Event) -> None:
        if isinstance(event, events.Stroke):
            self._draw(event)
        elif isinstance(event, events.Undo | events.Redo):
            self._ledger.switch(event.targets, on=isinstance(event, events.Redo))
            self._reading = None
        else:
            self._add(event.id, self._effect_of(event))

    def _trace(self, event: events.Stroke) -> Trace:
        trace = self._drawn[event.id] = Trace(event.id, len(self._drawn), np.array(event.points, float))
        return trace

    def _redraw(self, event: events.Stroke) -> None:
        """Adds a stored stroke with the effect that it was seen to have, which takes no reading."""
        trace, gone = self._trace(event), self.items.get(f"g:{event.id}")
        hidden = gone.strokes if isinstance(gone, Gone) else ()
        self._add(
            event.id, Effect(trace, hidden=hidden, provisional=event.id in hidden and trace.straightness > STRAIGHT)
        )

    def _draw(self, event: events.Stroke) -> None:
        trace, state = self._trace(event), self._ledger.state
        scene, texts = self._interpreter.scene, self._interpreter.texts
        effect = Effect(trace)
        if self._gestures and event.pointer != "file":
            items = self._read()
            effect = effect_of(trace, View(scene, texts, state, items, unit_at(scene, trace)))
        self._add(event.id, effect)
        reach = trace.box.grown(2 * trace.size)
        strikes = {id: strike for id, strike in state.strikes.items() if max(reach.gaps(strike.box)) <= 0}
        if strikes and not effect.hidden:
            self._read()
            if edges := tuple(id for id, strike in strikes.items() if was_an_edge(scene, strike, trace)):
                self._add(event.id, replace(effect, revives=edges))

    def _effect_of(self, event: Event) -> Effect:
        state, last = self._ledger.state, len(self._drawn) - 1
        match event:
            case events.SetKind(directed=directed, weighted=weighted):
                return Effect(forced=Forced(directed, weighted))
            case events.Erase(strokes=strokes):
                return Effect(hidden=edits.with_dependants(self._read(), (id for id in strokes if id in state.traces)))
            case events.Move(nodes=nodes, dx=dx, dy=dy):
                return move(self._read(), state, set(nodes), complex(dx, dy))
            case events.SetText(item=item, text=text):
                return edits.set_text(self._read(), state, item, text, last)
            case events.SetRole(strokes=strokes, role=role):
                return edits.set_role(self._read(), state, strokes, role)
            case events.Reverse(item=item):
                return edits.reverse(self._read(), item)
            case events.Place():
                effect = place(self._read(), event, last + 1)
                self._drawn.update((trace.id, trace) for trace in effect.placed)
                return effect
            case events.Confirm(item=item):
                return edits.confirm(self._read(), item, last)
        raise TypeError(f"Not a board event: {event!r}")


def read_graph(ink: Ink, gestures: bool = False, reader: Reader | None = None) -> Board:
    """Feeds strokes to a new board one by one, as the socket does. A stroke's id is its index."""
    board = Board(reader, gestures)
    for index, points in enumerate(ink):
        board.apply(events.Stroke(str(index), points.tolist()))
    return board
