"""Xournal++ notes as the pages of a board: the graphs are read, and the rest becomes notes in their colours."""

import io
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import PurePath
from statistics import median
from typing import NamedTuple

import numpy as np

from recognition.graphs.board import Board
from recognition.graphs.imports.placing import MAX_FILE_POINTS, MAX_FILE_STROKES
from recognition.graphs.imports.typed_labels import as_labels
from recognition.graphs.items import Edge, Graph, Node, strokes_of
from recognition.ink.files import MAX_UPLOAD_BYTES
from recognition.ink.formats import markup
from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.xournal import NotePage, PenStroke, TypedText, read_page, rgb
from recognition.ink.sources import Budget, Source, is_archive
from recognition.sketch import events
from recognition.sketch.events import Event, InkNote, Pen, SetColour, SetTraits, Stroke, TextNote
from recognition.sketch.notes import LINE_HEIGHT

MAX_PAGES = 200
MAX_MARKS = 10_000
"""Strokes and texts on one page."""
SCALE = 1.5
"""A board's units to a point, which makes A4 about as wide as a tablet's canvas."""
THINNEST, THICKEST = 1.0, 200.0
SMALLEST_TYPE, LARGEST_TYPE = 1.0, 1_000.0
PALEST = 0xE0
"""A pen with no channel darker than this wrote on dark paper, and would not show on a board."""
DARK = "#1d2733"
ROUNDS = 3
"""Reading the graphs without what became notes can leave more over, so it is tried this many times."""
FULL_PAGE = 300
"""In strokes."""
SIZE_SPREAD = 1.6
"""A node without edges is kept if it is within this factor of the size of those that have some."""
ROOT_WITHIN = 4096


class OpenedPage(NamedTuple):
    """The `events` that make a page, and sentences on what they leave out."""

    events: list[Event]
    remarks: list[str]


class Notebook:
    """The pages of one file, each read when it is asked for."""

    def __init__(self, root: markup.Element) -> None:
        self._pages = markup.children(root, "page")
        if not self._pages:
            raise FormatError("the notes have no pages")
        if len(self._pages) > MAX_PAGES:
            raise FormatError(f"the notes have {len(self._pages):,} pages, and a board has at most {MAX_PAGES}")

    @classmethod
    def of(cls, name: str, data: bytes) -> "Notebook | None":
        """The notes in a file's `data`, compressed or not, or None for any other file. Raises FormatError."""
        if is_archive(PurePath(name)):
            return None
        if len(data) > MAX_UPLOAD_BYTES:
            raise FormatError(f"the file may be at most {MAX_UPLOAD_BYTES // MB} MB")
        with Source(name, PurePath(name), None, partial(io.BytesIO, data), Budget(MAX_UPLOAD_BYTES)).open() as stream:
            start = stream.peek(ROOT_WITHIN)[:ROOT_WITHIN]
            if not (markup.is_xml(start) and b"<xournal" in start.replace(b"\0", b"").lower()):
                return None
            return cls(markup.parse(stream))

    def __len__(self) -> int:
        return len(self._pages)

    def page(self, index: int, prefix: str = "") -> OpenedPage:
        """Counted from 0. An event's id is `prefix` and a number. Raises FormatError."""
        element = self._pages[index]
        page = read_page(element)
        if len(page.pens) + len(page.highlights) + len(page.typed) > MAX_MARKS:
            raise FormatError(f"a page opens with at most {MAX_MARKS:,} strokes and texts", element.sourceline)
        places = [stroke.points for stroke in page.pens + page.highlights] + [(text.x, text.y) for text in page.typed]
        if any(np.abs(points).max() * SCALE > events.MAX_COORDINATE for points in places):
            raise FormatError("something lies far outside the page", element.sourceline)
        return _opened(page, prefix)


def _opened(page: NotePage, prefix: str) -> OpenedPage:
    """Notes come first, so that a page shows most of itself while its graphs are still being read."""
    remarks = ["Images and PDF backgrounds are left out."] if page.has_pictures else []
    pens = {f"{prefix}{number}": pen for number, pen in enumerate(_pieces(page.pens))}
    strokes = [Stroke(id, pen.points.tolist(), "file") for id, pen in pens.items()]
    if len(strokes) > MAX_FILE_STROKES or sum(len(stroke.points) for stroke in strokes) > MAX_FILE_POINTS:
        remarks.append("A page with too much ink to read is kept as notes.")
        strokes = []
    kept, graph = _graphs_in(strokes)
    read = {stroke.id for stroke in kept}
    ids = (f"{prefix}{number}" for number in count(len(pens)))
    made: list[Event] = [_note(id, pen) for id, pen in pens.items() if id not in read]
    made += [_note(next(ids), highlight) for highlight in _pieces(page.highlights)]
    typed = [note for text in page.typed for note in _texts(ids, text)]
    labels = as_labels(typed, graph)
    made += [note for note in typed if note.id not in labels]
    dashed = [edge for edge in graph.edges if any(pens[id].dashed for id in edge.strokes)]
    traits = [SetTraits(next(ids), edge.id, dashed=True) for edge in dashed]
    return OpenedPage([*made, *kept, *labels.values(), *traits, *_colours(ids, graph, pens)], remarks)


def _pieces(strokes: list[PenStroke]) -> Iterator[PenStroke]:
    """In a board's units, and none longer than a board takes."""
    for stroke in strokes:
        points = (stroke.points * SCALE).round(2)
        for first in range(0, max(len(points) - 1, 1), events.MAX_POINTS - 1):
            yield stroke._replace(points=points[first : first + events.MAX_POINTS])


def _graphs_in(strokes: list[Stroke]) -> tuple[list[Stroke], Graph]:
    """The strokes that make graphs, and those graphs as a board will read them.

    A full page is first read at once, which is quick. What that keeps is read stroke by stroke, as a socket would.
    """
    graph = Graph((), ())
    for attempt in range(ROUNDS + 1):
        if not strokes:
            return [], Graph((), ())
        board, at_once = Board(gestures=False), len(strokes) - 1 if not attempt and len(strokes) > FULL_PAGE else 0
        board.restore(strokes[:at_once], [])
        for stroke in strokes[at_once:]:
            board.apply(stroke)
        graph = board.graph
        wanted = {id for part in _believable(graph) for id in strokes_of(part)}
        if not at_once and (len(wanted) == len(strokes) or attempt == ROUNDS):
            break
        strokes = [stroke for stroke in strokes if stroke.id in wanted]
    return strokes, graph


def _believable(graph: Graph) -> list[Node | Edge]:
    """Among handwriting, a lone ring is an o and two letters with a dash are a formula, unless they look like nodes."""
    degree = Counter(end for edge in graph.edges for end in (edge.source, edge.target))
    plain = {node.id for node in graph.nodes if node.shape in ("bare", "corner") and degree[node.id] == 1}
    edges = [edge for edge in graph.edges if not {edge.source, edge.target} <= plain]
    ends = {end for edge in edges for end in (edge.source, edge.target)}
    joined = [node for node in graph.nodes if node.id in ends]

    def is_alike(node: Node) -> bool:
        sizes = [other.ry for other in joined if other.shape == node.shape and node.shape != "bare"]
        return bool(sizes) and median(sizes) / SIZE_SPREAD <= node.ry <= median(sizes) * SIZE_SPREAD

    return [*(node for node in graph.nodes if node.id in ends or is_alike(node)), *edges]


def _colours(ids: Iterator[str], graph: Graph, pens: dict[str, PenStroke]) -> Iterator[SetColour]:
    """Nodes and edges keep their colour where it is not that of most of them."""
    parts: list[Node | Edge] = [*graph.nodes, *graph.edges]
    colours = {part.id: _colour(pens[part.strokes[0]].color) for part in parts if part.strokes}
    for colour, _ in Counter(colours.values()).most_common()[1:]:
        yield SetColour(next(ids), [id for id in colours if colours[id] == colour], colour)


def _colour(written: str) -> str:
    colour = rgb(written)
    return DARK if min(bytes.fromhex(colour[1:])) >= PALEST else colour


def _note(id: str, stroke: PenStroke) -> InkNote:
    width = round(float(np.clip(stroke.width * SCALE, THINNEST, THICKEST)), 2)
    return InkNote(id, stroke.points.tolist(), Pen(_colour(stroke.color), width, stroke.tool == "highlighter"))


def _texts(ids: Iterator[str], typed: TypedText) -> Iterator[TextNote]:
    """A text that is too long for one note goes on in the next, below it."""
    text = events.UNWRITABLE.sub("", typed.text.expandtabs(4)).rstrip()
    size, row = float(np.clip(typed.size * SCALE, SMALLEST_TYPE, LARGEST_TYPE)), 0
    while text:
        length = len(text) if len(text) <= events.MAX_NOTE_TEXT else text.rfind("\n", 0, events.MAX_NOTE_TEXT)
        length = length if length > 0 else events.MAX_NOTE_TEXT
        top = min(typed.y * SCALE + row * LINE_HEIGHT * size, events.MAX_COORDINATE)
        yield TextNote(next(ids), text[:length], typed.x * SCALE, top, size, _colour(typed.color))
        row += text.count("\n", 0, length) + 1
        text = text[length:].removeprefix("\n")
