"""A graph as a step of a run shows it, in the board's colours. Every state differs in line as well as in colour."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from msgspec import UNSET

from recognition.graphs.algorithms.steps import Run, State, Step, states
from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.exports.pictures.page import Picture
from recognition.graphs.exports.pictures.scene import (
    CHARACTER_WIDTH,
    INK,
    NODE_RADIUS,
    WEIGHT_SIZE,
    Line,
    Look,
    Outline,
    Shape,
    Text,
    arrow,
    lay_out,
)
from recognition.graphs.items import Edge, Graph
from recognition.ink.geometry import resample
from recognition.ink.sample import Points

LOOKS: dict[State, Look] = {
    "idle": Look(fill="#ffffff"),
    "current": Look("#e69f00", 2.6, "#fff1cf"),
    "tentative": Look("#0b62b0", 1.6, "#e7f1fb", dashes=(6.0, 7.0)),
    "settled": Look("#0b62b0", 2.4, "#d6e9fa"),
    "rejected": Look("#9aa5b2", 1.0, "#ffffff", "#9aa5b2", (0.2, 5.0)),
    "path": Look("#00785a", 3.0, "#bfe9db"),
}
COMPONENT_FILLS = ("#9fd2f3", "#f6ee8c", "#e3aecb", "#8fd8c0", "#f3b27f", "#c8cdd6")
TAG_SIZE = 14.0
TAG_ROOM = 36.0
"""Round the graph, for what a run writes beside its outer nodes."""
SWELL = 4.0
"""How much a dot, a corner or a bare name grows to show its state."""
BOW, GAP = 0.5, 0.3
"""In node radii: how far an arrow back bows out from its edge, and keeps from it at the ends."""
BOW_POINTS = 17


def pictured(graph: Graph, run: Run) -> Iterator[tuple[Step, Picture, list[Text]]]:
    """For each step: the whole state, its picture, and the tags beside its nodes. All pictures are of one size."""
    scene, grown = lay_out(graph), dict[int, int]()
    for index, (step, state) in enumerate(zip(run.steps, states(run), strict=True)):
        for component in step.components.values() if index else ():
            grown.setdefault(component, len(grown))
        shapes = [_shape(shape, state, grown.get(state.components.get(shape.id, -1))) for shape in scene.shapes]
        lines = [each for pair in zip(scene.lines, graph.edges, strict=True) for each in _lines(*pair, state)]
        tags = [tag_beside(shape, text) for shape in scene.shapes if (text := state.tags.get(shape.id))]
        size = scene.width + 2 * TAG_ROOM, scene.height + 2 * TAG_ROOM
        yield state, Picture(replace(scene, shapes=shapes, lines=lines), [], [], np.full(2, -TAG_ROOM), *size), tags


def _shape(shape: Shape, state: Step, tint: int | None) -> Shape:
    look = LOOKS[state.nodes.get(shape.id, "idle")]
    if tint is not None:
        look = replace(look, fill=COMPONENT_FILLS[tint % len(COMPONENT_FILLS)], dashes=None)
    outlines = shape.outlines
    if look != LOOKS["idle"] and all(outline.solid for outline in outlines):
        outlines = [Outline(shape.radii + SWELL)]
    return replace(shape, look=look, outlines=outlines)


def tag_beside(shape: Shape, text: str) -> Text:
    """What a run writes at a node, in the widest gap between its edges."""
    radii = shape.radii + SWELL + TAG_SIZE * np.array([CHARACTER_WIDTH * len(text) / 2 + 0.3, 0.7])
    return Text(text, shape.centre + radii * shape.free_side, TAG_SIZE)


def _lines(line: Line, edge: Edge, state: Step) -> Iterator[Line]:
    """An edge with the run's label, or its arrows in a flow's residual graph."""
    shown, text = state.edges.get(edge.id, "idle"), state.tags.get(edge.id)
    if text is None:
        yield replace(line, look=LOOKS[shown])
        return
    path = line.path if line.head is None else np.vstack((line.path, line.head[0]))
    middle = line.label.centre if line.label else resample(path, 3)[1]
    along, against = state.rooms.get(edge.id, (0, 0))
    flows, headed = line.head is None and along != against, line.head is not None

    def drawn(path: Points, headed: bool, text: str, at: Points, look: Look, dashed: bool = False) -> Line:
        shaft, head = arrow(path) if headed else (path, None)
        return Line(edge.id, shaft, head, Text(text, at, WEIGHT_SIZE), dashed, look)

    if state.residual is UNSET:
        yield drawn(path[::-1] if flows and along > against else path, headed or flows, text, middle, LOOKS[shown])
        return
    order = {node: place for place, node in enumerate(state.residual)}
    lit, idle = LOOKS[shown if shown == "current" else "idle"], Look(INK)
    if not (headed or flows):
        yield drawn(path, False, format_number(along), middle, lit)
        return
    backwards = order.get(edge.target, -1) < order.get(edge.source, -1)
    forth = LOOKS["rejected"] if not along else idle if backwards else lit
    yield drawn(path, along > 0, format_number(along), middle, forth)
    if against:
        bow = _way_back(path, middle)
        yield drawn(bow, True, format_number(against), bow[BOW_POINTS // 2], lit if backwards else idle, dashed=True)


def _way_back(path: Points, label: Points) -> Points:
    """The path turned round and bowed away from its label."""
    points, middle = resample(path[::-1], BOW_POINTS), BOW_POINTS // 2
    normals = np.gradient(points, axis=0)[:, ::-1] * (1, -1)
    normals *= NODE_RADIUS / np.maximum(np.hypot(*normals.T), 1e-9)[:, None]
    if normals[middle] @ (label - points[middle]) > 0:
        normals = -normals
    aside = GAP + BOW * np.sin(np.linspace(0, np.pi, BOW_POINTS))
    return points + normals * aside[:, None]
