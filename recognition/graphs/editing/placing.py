"""Puts a ready-made graph on a board, as strokes that can be edited like any that were drawn."""

from collections.abc import Iterator

import numpy as np

from recognition.graphs import hints
from recognition.graphs.editing.edits import Items
from recognition.graphs.editing.ledger import Effect, Held, PinnedText
from recognition.graphs.events import Place, RefusedEventError
from recognition.graphs.items import Edge, Node
from recognition.graphs.labels import format_weight, parse_weight
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace
from recognition.ink.plane import Path, to_points

BENDS = np.array([0, 0.12, -0.12, 0.2, -0.2, 0.3, -0.3])
"""How far an edge may bulge, as a share of its length, to pass other nodes or its opposite."""
CLEARANCE = 1.3


def place(items: Items, event: Place, first_order: int) -> Effect:
    _check(items, event)
    prefix, radius = event.id[:56], event.radius
    centres = np.array([complex(node.x, node.y) for node in event.nodes])
    ring = radius * np.exp(2j * np.pi * np.linspace(0, 1, 33))
    paths = {f"{prefix}-n{index}": centre + ring for index, centre in enumerate(centres)}
    held: list[Held] = [
        Node(f"n:{id}", node.label, node.x, node.y, radius, radius, strokes=(id,))
        for id, node in zip(paths, event.nodes, strict=True)
    ]
    texts = [node.label for node in event.nodes]
    for index, (edge, path) in enumerate(zip(event.edges, _paths(event, centres), strict=True)):
        id, points = f"{prefix}-e{index}", tuple(map(tuple, to_points(path).tolist()))
        paths[id] = path
        ends = held[edge.source].id, held[edge.target].id
        held.append(Edge(f"e:{id}", *ends, edge.directed, path=points, strokes=(id,), hint=hints.CONFIRMED))
        texts.append(format_weight(edge.weight))
    traces = tuple(Trace(id, order, to_points(path)) for order, (id, path) in enumerate(paths.items(), first_order))
    pins = {item.id: PinnedText(Text(text), traces[-1].order) for item, text in zip(held, texts, strict=True)}
    return Effect(placed=traces, held=tuple(held), texts=pins)


def _check(items: Items, event: Place) -> None:
    taken = {node.label for node in items.values() if isinstance(node, Node) and not node.automatic}
    for label in (node.label for node in event.nodes if node.label):
        if not label.isprintable():
            raise RefusedEventError("A label can hold only printable characters.")
        if label in taken:
            raise RefusedEventError(f"Two nodes would be called “{label}”.")
        taken.add(label)
    arcs: set[tuple[int, int]] = set()
    for edge in event.edges:
        if max(edge.source, edge.target) >= len(event.nodes):
            raise RefusedEventError("An edge ends at a node that is not in the graph.")
        needed = {(edge.source, edge.target)} | (set() if edge.directed else {(edge.target, edge.source)})
        if arcs & needed:
            raise RefusedEventError("Two edges join the same nodes in the same direction.")
        arcs |= needed
        if parse_weight(format_weight(edge.weight)) != edge.weight:
            raise RefusedEventError(f"The weight {edge.weight} has too many digits.")


def _paths(event: Place, centres: Path) -> Iterator[Path]:
    arcs = {(edge.source, edge.target) for edge in event.edges}
    along, middle = np.linspace(0, 1, 49), centres.mean()
    for edge in event.edges:
        start, finish = centres[edge.source], centres[edge.target]
        if start == finish:
            outwards = (start - middle) / abs(start - middle) if start != middle else -1j
            yield start + event.radius * outwards * (1.5 - 0.8 * np.exp(1j * np.linspace(0.62, 2 * np.pi - 0.62, 25)))
            continue
        bends = BENDS[BENDS > 0] if (edge.target, edge.source) in arcs else BENDS
        curves = start + (finish - start) * (along + 4j * bends[:, None] * along * (1 - along))
        others = np.delete(centres, [edge.source, edge.target])
        room = np.abs(curves[..., None] - others).min(axis=(1, 2), initial=CLEARANCE * event.radius)
        curve = curves[room.argmax()]
        outside = curve[np.minimum(np.abs(curve - start), np.abs(curve - finish)) > event.radius]
        yield outside if len(outside) > 1 else curve
