"""The strokes on a board, and what each stage has made of them."""

from collections.abc import Iterable

from recognition.graphs.reader.trace import Trace, in_order
from recognition.graphs.reading.lines import Line
from recognition.graphs.reading.locality import Layer, Memo
from recognition.graphs.reading.nodes import Site
from recognition.graphs.reading.outlines import GOOD, Outline, OutlineFinder
from recognition.graphs.reading.routes import Route
from recognition.graphs.reading.writing import Mark


class Scene:
    def __init__(self) -> None:
        self.memo = Memo(self)
        self.traces: Layer[Trace] = Layer(self.memo)
        self.outlines: Layer[Outline] = Layer(self.memo)
        self.good_outlines: Layer[Outline] = Layer(self.memo)
        self.majors: Layer[Site] = Layer(self.memo)
        """The nodes of about the usual size."""
        self.sites: Layer[Site] = Layer(self.memo)
        self.lines: Layer[Line] = Layer(self.memo)
        self.trunks: Layer[Route] = Layer(self.memo)
        """The routes from node to node."""
        self.routes: Layer[Route] = Layer(self.memo)
        """The trunks and the routes that end on them."""
        self.marks: Layer[Mark] = Layer(self.memo)
        self._held: set[Outline] = set()
        self._finder = OutlineFinder(self.outlines, Layer(self.memo))

    def show(self, wanted: set[Trace], held: Iterable[Outline] = ()) -> None:
        """Makes these the strokes to be read, among outlines that are nodes for certain."""
        before, self._held = self._held, set(held)
        for outline in before - self._held:
            self.outlines.remove(outline)
        for outline in self._held - before:
            self.outlines.add(outline)
        for trace in self.traces.all - wanted:
            self.traces.remove(trace)
            self._finder.remove(trace)
        for trace in in_order(wanted - self.traces.all):
            self.traces.add(trace)
            self._finder.add(trace)
        self.good_outlines.become(self.memo.each(_is_good, self.outlines.all))


def _is_good(scene: Scene, outline: Outline) -> bool:
    return outline.flaw < GOOD
