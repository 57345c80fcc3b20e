"""A board as the socket's engine holds it."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from recognition.graphs.board import Board
from recognition.graphs.items import Edge, Item, Node
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.graphs.twin import Trial
from recognition.handwriting.corrections import could_say
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink
from recognition.sketch.events import Event, SetRole, SetText, Stroke
from recognition.sketch.packing import points_of
from recognition.sketch.recogniser import Outcome, Recogniser

CONTEXT = 6
"""How many of the page's labels are read with one in the entry box."""

_outdated: list[object] = []
"""Freeing a large board takes as long as reading a stroke, so that is left until nobody waits."""


class _Foreseen(NamedTuple):
    stroke: Stroke
    trial: Trial

    def came_as(self, event: Event) -> bool:
        """Pens, fingers and mice are read alike."""
        if not isinstance(event, Stroke) or event.pointer == "file" or event.id != self.stroke.id:
            return False
        return len(event.points) == len(self.stroke.points) and np.array_equal(points_of(event), points_of(self.stroke))


class GraphRecogniser(Recogniser):
    """Its knowledge is the `Reader` of its user's handwriting, if they have taught it any."""

    item = Item
    foresight = "work"

    def __init__(self, gestures: bool = True) -> None:
        super().__init__(gestures)
        self.board = Board(gestures=gestures)
        self._foreseen: _Foreseen | None = None

    def learn(self, knowledge: Reader | None) -> None:
        self.board.reader = knowledge or Reader()
        self._foreseen = None

    def restore(self, stored: Iterable[Event], failed: Container[str], seen: Iterable[Item]) -> None:
        self.board.restore(_readable(stored, failed), seen)

    def foresee(self, unfinished: Stroke) -> None:
        """Reads it on a twin of the board, which takes the board's place if the pen lifts where it is."""
        _outdated.clear()
        self.board.prepare()
        self._foreseen = _Foreseen(unfinished, Trial(self.board, unfinished))

    def apply(self, event: Event) -> Outcome:
        foreseen, self._foreseen = self._foreseen, None
        if foreseen:
            _outdated[:] = self.board, foreseen
            if foreseen.came_as(event):
                self.board, patch = foreseen.trial.adopt(), foreseen.trial.patch
                return Outcome(patch.put, patch.drop)
        misread = self._misread_ink(event) if isinstance(event, SetText) else ()
        patch = self.board.apply(event)
        return Outcome(patch.put, patch.drop, misread=misread)

    def read_label(self, ink: Ink) -> list[str]:
        """As if it stood on an edge, beside other handwritten labels, which show the alphabet and the hand."""
        graph = self.board.graph
        written = [edge.text_strokes for edge in graph.edges if edge.text_strokes][-CONTEXT:]
        inks = [ink, *map(self.board.ink, written)]
        traces = {
            str(row): tuple(Trace(f"{row}:{order}", order, points) for order, points in enumerate(strokes))
            for row, strokes in enumerate(inks)
        }
        read = Texts(self.board.reader).edge_labels(traces, graph.automaton).get("0")
        return [read.text, *read.alternatives] if read else []

    def _misread_ink(self, event: SetText) -> Ink:
        """The handwriting behind the item, if the new text could be what it says.

        People also retype a weight because they want another one, and a clear 1 must not teach the reader 7.
        """
        item = self.board.items.get(event.item)
        if not isinstance(item, Node | Edge) or not item.text_strokes:
            return ()
        ink = self.board.ink(item.text_strokes)
        return ink if could_say(ink, event.text) else ()


def _readable(stored: Iterable[Event], failed: Container[str]) -> Iterator[Event]:
    for event in stored:
        if event.id in failed and isinstance(event, Stroke):
            # A dot pinned as ink stands in for the stroke, which can then be erased and undone like any other.
            yield Stroke(event.id, event.points[:1], event.pointer)
            yield SetRole(f"{event.id}:failed", [event.id], "ink")
        else:
            yield event
