"""Separates the symbols on one canvas. Readings that want the same strokes are settled by their total cost."""

from recognition.coa.grouping.clumps import Clumps
from recognition.coa.grouping.framed import framed_groups
from recognition.coa.grouping.judging import Finding, Judge, Knowledge
from recognition.coa.grouping.separation import frameless_groups
from recognition.coa.reading.readings import drawn
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.shapes.ink.strokes import finite_paths, placed

MAX_CANVAS_STROKES = 1000


def read_canvas(recognizer: CoaRecognizer, ink: Ink) -> list[list[Shape]]:
    """The symbols, each as its ranked readings, in the order of their first strokes. No stroke is in two symbols.

    `ink` is at most MAX_CANVAS_STROKES strokes, each of shape (points, 2 or more). More raise TooMuchInkError.

    >>> import numpy as np
    >>> frame = np.array([[0, 0], [90, 0], [90, 60], [0, 60], [0, 0]])
    >>> ink = [frame, frame[[0, 2]], frame[[1, 3]], frame + 200, frame[[1, 3]] + 200]
    >>> [(shapes[0].name, shapes[0].strokes) for shapes in read_canvas(CoaRecognizer(), ink)]
    [('Infantry (friendly)', [0, 1, 2]), ('Reconnaissance (friendly)', [3, 4])]
    """
    return CanvasReader(recognizer).read(ink)


class CanvasReader:
    """Reads a canvas again and again as it changes, and remembers the groups of strokes that stay. Not thread-safe.

    >>> import numpy as np
    >>> frame, reader = np.array([[0, 0], [90, 0], [90, 60], [0, 60], [0, 0]]), CanvasReader(CoaRecognizer())
    >>> ink = [frame, frame[[1, 3]], frame[[0, 2]]]
    >>> [reader.read(ink[:count])[0][0].name for count in (2, 3)]
    ['Reconnaissance (friendly)', 'Infantry (friendly)']
    """

    def __init__(self, recognizer: CoaRecognizer) -> None:
        self.known = Knowledge(recognizer.weigh, recognizer.reader)
        self._shown: dict[int, tuple[Finding, list[Shape]]] = {}

    def read(self, ink: Ink) -> list[list[Shape]]:
        """What `read_canvas` gives. A symbol that stays as it was comes back as the same list: do not change it."""
        judge = self._judge(ink)
        if not judge.paths:
            return []
        clumps = Clumps(judge.paths)
        groups = framed_groups(clumps, judge)
        taken = {stroke for group in groups for stroke in group}
        if rest := {stroke: path for stroke, path in judge.paths.items() if stroke not in taken}:
            groups += frameless_groups(judge, Clumps(rest) if taken else clumps)
        self._shown = {
            id(found): self._shown.get(id(found)) or (found, drawn(found.shapes, found.drawings))
            for found in map(judge.read, groups)
            if found.shapes
        }
        return sorted((shapes for _, shapes in self._shown.values()), key=lambda shapes: shapes[0].strokes)

    def recognize(self, ink: Ink) -> list[Shape]:
        """All of the ink as one symbol, as far as the canvas has a use for it: the nearest readings of unread ink."""
        weighed = self._judge(ink).weigh(list(range(len(ink))))
        return drawn(weighed.shapes, weighed.drawings)

    def _judge(self, ink: Ink) -> Judge:
        paths = finite_paths(ink, MAX_CANVAS_STROKES)
        return Judge(self.known, ink, {stroke: placed(path, 0j, 1.0) for stroke, path in paths.items()})
