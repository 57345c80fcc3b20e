"""Lays a whole page out: the graph in its colours, clean or as drawn, with the other ink and the notes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.scene import (
    CHARACTER_WIDTH,
    INK,
    LINE_WIDTH,
    MARGIN,
    NODE_RADIUS,
    Line,
    Look,
    Scene,
    Shape,
    lay_out,
)
from recognition.graphs.items import Edge, Node, strokes_of
from recognition.graphs.sizes import unit_of
from recognition.ink.geometry import bounds
from recognition.ink.sample import Points
from recognition.sketch.events import TextNote
from recognition.sketch.notes import FIRST_BASELINE, HIGHLIGHTER_OPACITY, LINE_HEIGHT, NODE_TINT

COLOURED_RIM, COLOURED_LINE = 1.5, 2.0
"""In line widths."""
THINNEST = 0.3
WIDE_FROM = "\u2e80"
"""From this character on, most are as wide as they are high."""


@dataclass(frozen=True)
class Trail:
    """A stroke of ink, with round ends."""

    points: Points
    colour: str
    width: float
    opacity: float = 1.0


@dataclass(frozen=True)
class Typed:
    """One line of a typed note. `start` is the left end of its baseline."""

    text: str
    start: Points
    size: float
    colour: str


@dataclass(frozen=True)
class Picture:
    """Everything is in the scene's units and about its origin. `corner` is the picture's top left."""

    scene: Scene
    trails: list[Trail]
    typed: list[Typed]
    corner: Points
    width: float
    height: float


def picture_of(drawing: Drawing) -> Picture:
    graph, notes = drawing.graph, drawing.notes
    scene = lay_out(graph) if graph.nodes else Scene(0, 0, [], [], np.zeros(2))
    scale = NODE_RADIUS / unit_of(graph) if graph.nodes else 1.0

    def placed(points: object) -> Points:
        return np.array(points, float)[:, :2] * scale - scene.origin

    parts: list[Node | Edge] = [*graph.nodes, *graph.edges]
    owners = {stroke: part.id for part in parts for stroke in strokes_of(part)}
    trails = [
        Trail(placed(points), notes.colours.get(owners.get(id, ""), INK), LINE_WIDTH)
        for id, points in drawing.ink.items()
        if drawing.as_drawn or id not in owners
    ]
    for note in sorted(notes.ink, key=lambda note: not note.pen.highlighter):
        opacity = HIGHLIGHTER_OPACITY if note.pen.highlighter else 1.0
        trails.append(Trail(placed(note.points), note.pen.colour, max(note.pen.width * scale, THINNEST), opacity))
    typed = [line for note in notes.texts for line in _lines(note, placed([(note.x, note.y)])[0], scale)]

    extents = [np.array([[MARGIN, MARGIN], [scene.width - MARGIN, scene.height - MARGIN]])] if graph.nodes else []
    extents += [np.array([each.points.min(0) - each.width / 2, each.points.max(0) + each.width / 2]) for each in trails]
    extents += [line.start + line.size * np.array([[0, -1], [_ems(line.text), 0]]) for line in typed]
    left, top, right, bottom = bounds(extents or [np.zeros((1, 2))])
    shapes = [_shape(shape, node, drawing) for shape, node in zip(scene.shapes, graph.nodes, strict=True)]
    lines = [_line(line, edge, drawing) for line, edge in zip(scene.lines, graph.edges, strict=True)]
    size = right - left + 2 * MARGIN, bottom - top + 2 * MARGIN
    return Picture(replace(scene, shapes=shapes, lines=lines), trails, typed, np.array([left, top]) - MARGIN, *size)


def _lines(note: TextNote, corner: Points, scale: float) -> Iterator[Typed]:
    size = note.size * scale
    for row, text in enumerate(note.text.split("\n")):
        if text.strip():
            yield Typed(text, corner + np.array([0, (FIRST_BASELINE + row * LINE_HEIGHT) * size]), size, note.colour)


def _ems(text: str) -> float:
    return sum(1 if character >= WIDE_FROM or character in "MWmw@%" else CHARACTER_WIDTH for character in text)


def _is_ink(strokes: tuple[str, ...], drawing: Drawing) -> bool:
    """What was opened from a file, pasted or typed has no ink, and stays clean."""
    return drawing.as_drawn and any(stroke in drawing.ink for stroke in strokes)


def _shape(shape: Shape, node: Node, drawing: Drawing) -> Shape:
    if colour := drawing.notes.colours.get(node.id):
        look = Look(colour, COLOURED_RIM, _tint(colour), text=INK if shape.outlines else colour)
        shape = replace(shape, look=look)
    is_its_name = node.shape in ("bare", "corner") and not node.automatic
    if _is_ink(node.text_strokes + (node.strokes if is_its_name else ()), drawing):
        shape = replace(shape, label=replace(shape.label, text=""))
    if _is_ink(node.strokes, drawing):
        shape = replace(shape, outlines=[])
    return replace(shape, start=None) if _is_ink(node.start_strokes, drawing) else shape


def _line(line: Line, edge: Edge, drawing: Drawing) -> Line:
    if colour := drawing.notes.colours.get(edge.id):
        line = replace(line, look=Look(colour, COLOURED_LINE))
    if _is_ink(edge.text_strokes, drawing) or (drawing.as_drawn and not drawing.graph.label_of(edge)):
        line = replace(line, label=None)
    return replace(line, path=np.empty((0, 2)), head=None) if _is_ink(edge.strokes, drawing) else line


def _tint(colour: str) -> str:
    return "#" + bytes(round(255 + (channel - 255) * NODE_TINT) for channel in bytes.fromhex(colour[1:])).hex()
