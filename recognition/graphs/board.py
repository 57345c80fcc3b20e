"""A board: events in, interpretation out. The socket, the commands and the benchmarks all go through it."""

from collections.abc import Iterable
from contextlib import suppress

from recognition.graphs.editing.editor import Editor
from recognition.graphs.editing.reopening import Past
from recognition.graphs.items import Graph, Item
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink, Points
from recognition.sketch import events
from recognition.sketch.events import Event, RefusedEventError
from recognition.sketch.notes import NoteSieve
from recognition.sketch.patches import Patch, differences


class Board:
    """The graph that a list of events makes. Not thread-safe.

    Parameters
    ----------
    reader : Reader, optional
        Reads names and labels; by default with no personal samples.
    gestures : bool
        Whether a strike or a scribble deletes, and a ring selects.

    Examples
    --------
    >>> import numpy as np
    >>> ring = np.exp(1j * np.linspace(0, 6.3, 40)) * 30
    >>> board = Board()
    >>> patch = board.apply(events.Stroke("s", np.column_stack((ring.real, ring.imag)).tolist()))
    >>> [node.label for node in board.graph.nodes]
    ['A']
    >>> patch = board.apply(events.Undo("u", ["s"]))
    >>> board.graph.nodes
    ()
    """

    def __init__(self, reader: Reader | None = None, gestures: bool = True) -> None:
        self.items: dict[str, Item] = {}
        """The interpretation as of the last patch."""
        self._editor = Editor(reader or Reader(), gestures)
        self._past: Past | None = None
        self._sieve = NoteSieve()

    @property
    def reader(self) -> Reader:
        """Reads text from now on; what is already read stays."""
        return self._editor.interpreter.texts.reader

    @reader.setter
    def reader(self, reader: Reader) -> None:
        self._editor.interpreter.texts.reader = reader

    @property
    def graph(self) -> Graph:
        return Graph.from_items(self.items.values())

    def ink(self, strokes: Iterable[str]) -> list[Points]:
        """The raw points of some strokes, where they were drawn."""
        return [self._editor.drawn[id].points for id in strokes]

    def apply(self, event: Event) -> Patch[Item]:
        """Raises `RefusedEventError`, and changes nothing, if the event cannot apply."""
        if not self._sieve.passes(event):
            return Patch([], [])
        self._editor.record(event)
        if self._past and isinstance(event, events.Undo | events.Redo | events.SetKind):
            self._past.follow()
        before, self.items = self.items, self._editor.read()
        put, drop = differences(before, self.items)
        return Patch(list(put.values()), drop)

    def prepare(self) -> None:
        """Does now what the next stroke would have to begin with."""
        self._editor.index()

    def restore(self, stored: Iterable[Event], seen: Iterable[Item]) -> None:
        """Reopens a stored board as it was last `seen`, whatever today's recogniser would make of its ink."""
        self.items, stored = {item.id: item for item in seen}, filter(self._sieve.passes, stored)
        if self.items:
            self._past = Past(self._editor, stored, self.items)
        else:
            for event in stored:
                with suppress(RefusedEventError):
                    self._editor.record(event)
        self._editor.read()


def read_graph(ink: Ink, gestures: bool = False, reader: Reader | None = None) -> Board:
    """Feeds strokes to a new board one by one, as the socket does. A stroke's id is its index.

    Parameters
    ----------
    ink : sequence of arrays of shape (n, 2) to (n, 6)
        The strokes: x, y, and optionally milliseconds, pressure and tilt.
    gestures, reader
        As for `Board`.

    Examples
    --------
    >>> import numpy as np
    >>> ring = np.exp(1j * np.linspace(0, 6.3, 40)) * 30
    >>> ink = [np.column_stack((z.real, z.imag)) for z in (ring, ring + 200, np.linspace(30, 170, 20))]
    >>> graph = read_graph(ink).graph
    >>> [node.label for node in graph.nodes], len(graph.edges)
    (['A', 'B'], 1)
    """
    board = Board(reader, gestures)
    for index, points in enumerate(ink):
        board.apply(events.Stroke(str(index), points.tolist()))
    return board
