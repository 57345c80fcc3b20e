"""Lays the graph out as it was drawn, at one standard size, for every picture format."""

from dataclasses import dataclass

import numpy as np

from recognition.graphs.algorithms.weights import is_arrow
from recognition.graphs.items import Edge, Graph, Node
from recognition.graphs.sizes import holds_name, is_tiny, unit_of
from recognition.ink.geometry import arc_lengths, bounds
from recognition.ink.sample import Points

INK = "#1f2933"
MUTED = "#5b6878"
NODE_FILL = "#eef4fc"
NODE_RADIUS = 26.0
LINE_WIDTH = 2.0
LABEL_SIZE = 20.0
SMALLEST_LABEL = 13.5
MOST_WIDENING = 2.0
"""A ring widens up to this many times, sooner than its name gets smaller than `SMALLEST_LABEL`."""
ROOM = 1.7
"""The width that a ring has for its name, in its radii."""
WEIGHT_SIZE = 17.0
HALO_WIDTH = 5.0
BASELINE_DROP = 0.35
"""From the middle of a capital to its baseline, as a share of the font size."""
HEAD_LENGTH = 14.0
HEAD_WIDTH = 11.0
SHORTEST_START = 32.0
DASHES = (7.0, 6.0)
RING_GAP = 4.5
"""Between the two rings of an accepting state."""
POINT_RADII = {"dot": 5.0, "corner": 0.0}
NAME_GAP = 0.2
"""Round a name that has no ring, as a share of the font size."""
MARGIN = 28.0
CHARACTER_WIDTH = 0.66
"""A generous mean, as a share of the font size."""


@dataclass(frozen=True)
class Text:
    text: str
    centre: Points
    size: float


@dataclass(frozen=True)
class Look:
    """How a node or an edge is painted. `width` is in line widths, and `text` is the colour of its label."""

    colour: str = INK
    width: float = 1.0
    fill: str = NODE_FILL
    text: str = INK
    dashes: tuple[float, float] | None = None


PLAIN = Look()


@dataclass(frozen=True)
class Line:
    """An edge or a start arrow. `path` stops inside `head`, which is a triangle. A missing weight shows as "?"."""

    id: str
    path: Points
    head: Points | None
    label: Text | None = None
    dashed: bool = False
    look: Look = PLAIN


@dataclass(frozen=True)
class Outline:
    """A ring round a node's centre. `corners` is None for an ellipse, and a `solid` one is filled with ink."""

    radii: Points
    corners: Points | None = None
    solid: bool = False


@dataclass(frozen=True)
class Shape:
    """A node. Its outlines go from the outside in: none for a bare name or a corner, two for an accepting state."""

    id: str
    centre: Points
    outlines: list[Outline]
    label: Text
    start: Line | None
    radii: Points
    free_side: Points
    """The direction that is farthest from its edges and its name."""
    look: Look = PLAIN


@dataclass(frozen=True)
class Scene:
    """The origin is at the top left, and a typical node has a radius of `NODE_RADIUS`."""

    width: float
    height: float
    shapes: list[Shape]
    lines: list[Line]
    origin: Points
    """Where that corner is in the graph's plane, once the plane is scaled."""

    @property
    def arrows_and_lines(self) -> list[Line]:
        """The start arrows and the edges."""
        return [shape.start for shape in self.shapes if shape.start] + self.lines


def lay_out(graph: Graph) -> Scene:
    """The drawing of a graph that has at least one node."""
    scale = NODE_RADIUS / unit_of(graph)
    unmoved = _Layout(graph, scale, np.zeros(2))
    extents = [line.path for line in unmoved.lines] + [_text_box(line.label) for line in unmoved.lines if line.label]
    for shape in unmoved.shapes:
        extents += [_text_box(shape.label), *(_box(shape.centre, outline.radii) for outline in shape.outlines)]
        extents += [shape.centre[None], *([shape.start.path] if shape.start else [])]
    left, top, right, bottom = bounds(extents)
    origin = np.array([left, top]) - MARGIN
    moved = _Layout(graph, scale, origin)
    return Scene(right - left + 2 * MARGIN, bottom - top + 2 * MARGIN, moved.shapes, moved.lines, origin)


class _Layout:
    """A graph's lines and shapes, scaled and then moved so that `origin` is at 0."""

    def __init__(self, graph: Graph, scale: float, origin: Points) -> None:
        self._graph, self._scale, self._origin = graph, scale, origin
        self._nodes = {node.id: node for node in graph.nodes}
        self._radii = {node.id: _radii(node, scale) for node in graph.nodes}
        self._approaches: dict[str, list[Points]] = {node.id: [] for node in graph.nodes}
        self.lines = [self._line(edge) for edge in graph.edges]
        self.shapes = [self._shape(node) for node in graph.nodes]

    def _placed(self, points: object) -> Points:
        return np.array(points, float) * self._scale - self._origin

    def _line(self, edge: Edge) -> Line:
        path = self._leaving(self._nodes[edge.source], self._placed(edge.path))
        path = self._leaving(self._nodes[edge.target], path[::-1])[::-1]
        text = self._graph.label_of(edge) or ("?" if self._graph.weighted else "")
        label = Text(text, self._placed(edge.weight_at), WEIGHT_SIZE) if text else None
        shaft, head = arrow(path) if is_arrow(self._graph, edge) else (path, None)
        return Line(edge.id, shaft, head, label, edge.dashed)

    def _leaving(self, node: Node, path: Points) -> Points:
        """A path that starts at a node, made to start on the rim that the node now has."""
        centre, radii = self._placed((node.x, node.y)), self._radii[node.id]
        self._approaches[node.id].append(path[1] - centre)
        outside = [np.hypot(*offset) > np.hypot(*_rim(node.shape, radii, offset)) for offset in path - centre]
        meets = np.hypot(*(path[0] - centre)) < NODE_RADIUS if node.shape in POINT_RADII else not outside[0]
        if not (meets and any(outside[1:])):
            return path
        rest = path[outside.index(True, 1) :]
        return np.vstack((centre + _rim(node.shape, radii, rest[0] - centre), rest))

    def _shape(self, node: Node) -> Shape:
        centre, radii = self._placed((node.x, node.y)), self._radii[node.id]
        outlines = _outlines(node, centre, radii)
        radii = outlines[0].radii if outlines else radii
        start = None
        if node.start_from is not None:
            tail = self._placed(node.start_from)
            self._approaches[node.id].append(tail - centre)
            tip = centre + _rim(node.shape, radii, tail - centre)
            tail = tip + _direction(tail - centre) * max(np.hypot(*(tail - tip)), SHORTEST_START)
            start = Line("", *arrow(np.array([tail, tip])))
        name = self._name(node, centre, radii)
        taken = self._approaches[node.id] + ([name.centre - centre] if (name.centre != centre).any() else [])
        return Shape(node.id, centre, outlines, name, start, radii, _widest_gap(taken))

    def _name(self, node: Node, centre: Points, radii: Points) -> Text:
        width = CHARACTER_WIDTH * max(len(node.label), 1)
        if holds_name(node) and not is_tiny(node, NODE_RADIUS / self._scale):
            rx, ry = radii - RING_GAP * node.accepting
            return Text(node.label, centre, max(min(LABEL_SIZE, 1.2 * ry, ROOM * rx / width), 1.0))
        if node.shape == "bare":
            return Text(node.label, centre, LABEL_SIZE)
        side = _widest_gap(self._approaches[node.id]) if node.label_at is None else self._placed(node.label_at) - centre
        nearest = _rim("box", radii + _name_radii(node), side)
        return Text(node.label, centre + max(side, nearest, key=lambda offset: np.hypot(*offset)), LABEL_SIZE)


def _name_radii(node: Node) -> Points:
    return LABEL_SIZE * (np.array([CHARACTER_WIDTH * len(node.label), 1]) / 2 + NAME_GAP)


def _radii(node: Node, scale: float) -> Points:
    """All dots are one size, and a ring widens for a long name."""
    if node.shape in POINT_RADII:
        return np.full(2, POINT_RADII[node.shape])
    if node.shape == "bare":
        return _name_radii(node)
    rx, ry = node.rx * scale, node.ry * scale
    needed = CHARACTER_WIDTH * len(node.label) * SMALLEST_LABEL / ROOM if holds_name(node) and not node.automatic else 0
    return np.array([np.clip(needed, rx, MOST_WIDENING * rx), ry])


def _outlines(node: Node, centre: Points, radii: Points) -> list[Outline]:
    if node.shape in ("ellipse", "box", "diamond"):
        rings = [radii, np.maximum(radii - RING_GAP, radii / 2)][: 1 + node.accepting]
        corners = {"box": _box, "diamond": _diamond}.get(node.shape)
        return [Outline(ring, corners(centre, ring) if corners else None) for ring in rings]
    around = np.full(2, radii.max() if node.shape == "bare" else POINT_RADII["dot"])
    dot = [Outline(radii, solid=True)] if node.shape == "dot" else []
    return [Outline(around + RING_GAP), *(dot or [Outline(around)])] if node.accepting else dot


def _box(centre: Points, radii: Points) -> Points:
    return centre + radii * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def _diamond(centre: Points, radii: Points) -> Points:
    return centre + radii * np.array([[0, -1], [1, 0], [0, 1], [-1, 0]])


def _text_box(text: Text) -> Points:
    return _box(text.centre, text.size * np.array([CHARACTER_WIDTH * len(text.text), 1]) / 2)


def _direction(offset: Points) -> Points:
    return offset / (float(np.hypot(*offset)) or 1.0)


def _rim(shape: str, radii: Points, direction: Points) -> Points:
    """From a node's centre to its outline."""
    order = {"box": np.inf, "diamond": 1}.get(shape, 2)
    return direction / (float(np.linalg.norm(direction / radii, order)) or 1.0) if radii.all() else np.zeros(2)


def _widest_gap(taken: list[Points]) -> Points:
    """The direction that is farthest from all of these; up, if there are none."""
    angles = np.sort([np.arctan2(y, x) for x, y in taken] or [np.pi / 2])
    gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
    free = (angles + gaps / 2)[gaps.argmax()]
    return np.array([np.cos(free), np.sin(free)])


def arrow(path: Points) -> tuple[Points, Points]:
    """The shaft and the head."""
    along = arc_lengths(path)
    cut = max(along[-1] - HEAD_LENGTH, 0.0)
    tip, base = path[-1], np.array([np.interp(cut, along, path[:, 0]), np.interp(cut, along, path[:, 1])])
    forward = _direction(tip - base)
    side = np.array([-forward[1], forward[0]]) * HEAD_WIDTH / 2
    return np.vstack((path[along < cut], base, (base + tip) / 2)), np.array([tip, base + side, base - side])
