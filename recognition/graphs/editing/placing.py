"""Puts a ready-made graph on a board, as strokes that can be edited like any that were drawn."""

import numpy as np
import scipy
from msgspec.structs import replace

from recognition.graphs import figures, hints
from recognition.graphs.editing.edits import START_ARROW
from recognition.graphs.editing.ledger import Effect, Items, Part, PinnedText
from recognition.graphs.editing.roles import WEIGHT_DISTANCE
from recognition.graphs.items import Edge, Node
from recognition.graphs.labels import format_weight, parse_weight, written_label
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace
from recognition.ink.plane import TINY, Path, evenly, to_path, to_points
from recognition.sketch.events import Place, RefusedEventError

BENDS = np.array([0, 0.12, -0.12, 0.2, -0.2, 0.3, -0.3])
"""How far a lone edge may bulge, as a share of its length, to pass other nodes."""
APART, WIDEST_FAN = 0.24, 1.2
"""The same between parallel edges, and between the outermost of them."""
CLEARANCE = 1.3
"""How many radii from another node's centre an edge passes, if it can."""
ALONG = np.linspace(0, 1, 49)
LABEL_STOPS = np.array([24, 20, 28, 16, 32, 12, 36])
"""The points of an edge beside which its label may stand, the best first."""
LABEL_ROOM = 2.0
"""Another edge should be this many times farther from a label than its own."""
LOOP = 1.5 - 0.8 * np.exp(1j * np.linspace(0.62, 2 * np.pi - 0.62, 25))
"""On the right of a node of radius 1."""
LOOP_ANGLE = np.radians(80)
PLACED = "-[ne][0-9]+$"
"""A pattern for the ids that `placed_strokes` gives, and so for those of placed nodes and edges."""


def placed_strokes(event: Place) -> list[str]:
    """The ids of the nodes' strokes, then of the edges'."""
    prefix = event.id[:56]
    return [f"{prefix}-n{i}" for i in range(len(event.nodes))] + [f"{prefix}-e{i}" for i in range(len(event.edges))]


def place(items: Items, event: Place, first_order: int) -> Effect:
    _check(items, event)
    ids, radius = placed_strokes(event), event.radius
    nodes = [
        Node(f"n:{id}", node.label, node.x, node.y, *node.radii or (radius, radius), node.shape, order, strokes=(id,))
        for order, (id, node) in enumerate(zip(ids, event.nodes, strict=False), first_order)
    ]
    routes = zip(event.edges, _paths(event, nodes), strict=True)
    paths = [to_path(np.array(edge.path)) if edge.path else route for edge, route in routes]
    parts: list[Part] = []
    for index, (node, given) in enumerate(zip(nodes, event.nodes, strict=True)):
        if given.start:
            own = [path for edge, path in zip(event.edges, paths, strict=True) if index in (edge.source, edge.target)]
            node = replace(node, start_from=figures.start_tail(node, own, START_ARROW * radius))
        parts.append(replace(node, automatic=not node.label, accepting=given.accepting, label_at=given.label_at))
    places = _label_places(paths, WEIGHT_DISTANCE * radius)
    for id, edge, path, at in zip(ids[len(nodes) :], event.edges, paths, places, strict=True):
        ends = nodes[edge.source].id, nodes[edge.target].id
        line = Edge(
            f"e:{id}", *ends, edge.directed, None, figures.pairs(path), edge.weight_at or figures.pair(at), (id,)
        )
        parts.append(replace(line, hint=hints.CONFIRMED, dashed=edge.dashed))
    inks = [*map(figures.rim, nodes), *(evenly(path, len(ALONG)) for path in paths)]
    traces = [
        Trace(id, order, to_points(ink)) for order, (id, ink) in enumerate(zip(ids, inks, strict=True), first_order)
    ]
    texts = [node.label for node in nodes] + [written_label(edge.weight, edge.text) for edge in event.edges]
    pins = {part.id: PinnedText(Text(text), traces[-1].order, text) for part, text in zip(parts, texts, strict=True)}
    return Effect(placed=tuple(traces), held=tuple(parts), texts=pins)


def _check(items: Items, event: Place) -> None:
    taken = {node.label for node in items.values() if isinstance(node, Node) and not node.automatic}
    if not all(text.isprintable() for text in [n.label for n in event.nodes] + [e.text or "" for e in event.edges]):
        raise RefusedEventError("A label can hold only printable characters.")
    for label in (node.label for node in event.nodes if node.label):
        if label in taken:
            raise RefusedEventError(f"Two nodes would be called “{label}”.")
        taken.add(label)
    for edge in event.edges:
        if max(edge.source, edge.target) >= len(event.nodes):
            raise RefusedEventError("An edge ends at a node that is not in the graph.")
        if parse_weight(format_weight(edge.weight)) != edge.weight:
            raise RefusedEventError(f"The weight {edge.weight} has too many digits.")


def _paths(event: Place, nodes: list[Node]) -> list[Path]:
    """Each edge from rim to rim, clear of other nodes and of the edges that it is parallel to."""
    centres = np.array([figures.centre(node) for node in nodes])
    bundles: dict[tuple[int, int], list[int]] = {}
    for index, edge in enumerate(event.edges):
        bundles.setdefault((min(edge.source, edge.target), max(edge.source, edge.target)), []).append(index)
    paths: dict[int, Path] = {}
    for (first, second), bundle in bundles.items():
        if centres[first] == centres[second]:
            paths.update(zip(bundle, _loops(centres[first], centres.mean(), event.radius, len(bundle)), strict=True))
            continue
        others = np.delete(centres, [first, second])
        bends = _bends(centres[first], centres[second], others, event.radius, len(bundle))
        for index, bend in zip(sorted(bundle, key=lambda index: -event.edges[index].source), bends, strict=True):
            curve, ends = _curves(centres[first], centres[second], np.array(bend)), (nodes[first], nodes[second])
            path = figures.between_rims(curve, *ends) if bend else figures.straight_between(*ends)
            paths[index] = path if event.edges[index].source == first else path[::-1]
    return [paths[index] for index in range(len(event.edges))]


def _label_places(paths: list[Path], distance: float) -> list[complex]:
    """For each edge, a place beside it, clear of other edges and their labels, and near its middle."""
    lines, places = np.array([evenly(path, len(ALONG)) for path in paths]), np.zeros(len(paths), complex)
    tree = scipy.spatial.KDTree(to_points(lines.ravel()))
    for index, line in enumerate(lines):
        side = 1j * (line[LABEL_STOPS + 1] - line[LABEL_STOPS - 1])
        side *= distance / np.maximum(np.abs(side), TINY)
        usual = figures.beside(paths[index], distance)
        side *= 1 if abs(line[LABEL_STOPS[0]] + side[0] - usual) < distance else -1
        spots = (line[LABEL_STOPS, None] + side[:, None] * [1, -1]).ravel()
        gaps, nearest = tree.query(to_points(spots), k=len(ALONG) // 2)
        room = np.where(nearest // len(ALONG) == index, np.inf, gaps).min(axis=1)
        room = np.minimum(room, np.abs(spots[:, None] - places[:index]).min(axis=1, initial=np.inf) / 2)
        places[index] = spots[np.minimum(room, LABEL_ROOM * distance).argmax()]
    return places.tolist()


def _loops(centre: complex, middle: complex, radius: float, count: int) -> list[Path]:
    """Side by side, facing away from the middle of the graph."""
    outwards = (centre - middle) / abs(centre - middle) if centre != middle else -1j
    angles = (np.arange(count) - (count - 1) / 2) * min(LOOP_ANGLE, 2 * np.pi / count)
    return [centre + radius * outwards * np.exp(1j * angle) * LOOP for angle in angles]


def _bends(start: complex, finish: complex, others: Path, radius: float, count: int) -> list[float]:
    """A fan of bends, pushed to whichever side leaves other nodes the most room."""
    fan = (np.arange(count) - (count - 1) / 2) * min(APART, WIDEST_FAN / max(count - 1, 1))
    for_each = []
    for push in BENDS:
        curves = _curves(start, finish, fan + push)
        for_each.append(np.abs(curves[..., None] - others).min(initial=CLEARANCE * radius))
        if for_each[-1] == CLEARANCE * radius:
            break
    return list(fan + BENDS[np.argmax(for_each)])


def _curves(start: complex, finish: complex, bends: np.ndarray) -> Path:
    return start + (finish - start) * (ALONG + 4j * bends[..., None] * ALONG * (1 - ALONG))
