"""What the eraser and the user's corrections do."""

from collections.abc import Iterable
from itertools import permutations, product

import numpy as np
from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.editing.ledger import Effect, Held, PinnedText, State, strokes_of
from recognition.graphs.events import RefusedEventError, Role
from recognition.graphs.items import Edge, Item, Node, Unread
from recognition.graphs.labels import format_weight, parse_weight
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace, box_around, in_order
from recognition.graphs.reading.lines import HEAD_REACH
from recognition.graphs.reading.outlines import Outline
from recognition.graphs.reading.shafts import split_shaft
from recognition.graphs.reading.tidy import pair
from recognition.ink.plane import Path, distances, evenly, to_path

THINNEST_NODE = 0.3

Items = dict[str, Item]


def with_dependants(items: Items, strokes: Iterable[str]) -> tuple[str, ...]:
    """The strokes, with the label and the edges of each node and the weight of each edge that they wholly make up."""
    doomed = dict.fromkeys(strokes)
    nodes = [item for item in items.values() if isinstance(item, Node) and doomed.keys() >= set(item.strokes)]
    ids = {node.id for node in nodes}
    edges = [
        item
        for item in items.values()
        if isinstance(item, Edge) and (doomed.keys() >= set(item.strokes) or item.source in ids or item.target in ids)
    ]
    parts: list[Node | Edge] = [*nodes, *edges]
    for part in parts:
        doomed |= dict.fromkeys(strokes_of(part))
    return tuple(doomed)


def find_part(items: Items, id: str) -> Node | Edge:
    item = items.get(id)
    if not isinstance(item, Node | Edge):
        raise RefusedEventError("That node or edge is no longer on the board.")
    return item


def text_of(part: Node | Edge) -> str:
    """The user's label or weight; empty if there is none."""
    return format_weight(part.weight) if isinstance(part, Edge) else "" if part.automatic else part.label


def hold(items: Items, part: Node | Edge) -> tuple[Held, ...]:
    """A part, after the nodes that it needs."""
    ends = (part.source, part.target) if isinstance(part, Edge) else ()
    return (*(find_part(items, id) for id in ends), part)


def set_text(items: Items, state: State, id: str, text: str, order: int) -> Effect:
    part, text = find_part(items, id), " ".join(text.split())
    if isinstance(part, Edge) and text and parse_weight(text) is None:
        raise RefusedEventError(f"“{text}” is not a number. A weight looks like 7, 2.5 or -3.")
    if isinstance(part, Edge) and text and state.forced.weighted is False:
        raise RefusedEventError("This graph is set to be unweighted. Change its type in the options first.")
    if not text.isprintable():
        raise RefusedEventError("A label can hold only printable characters.")
    named = [node for node in items.values() if isinstance(node, Node) and not (node.automatic or node.uncertain)]
    if isinstance(part, Node) and any(node.label == text and node is not part for node in named):
        raise RefusedEventError(f"Another node is already called “{text}”.")
    return Effect(held=hold(items, part), texts={id: PinnedText(Text(text), order)})


def confirm(items: Items, id: str, order: int) -> Effect:
    part = find_part(items, id)
    texts = {id: PinnedText(Text(text), order)} if (text := text_of(part)) else {}
    return Effect(held=hold(items, replace(part, hint=hints.CONFIRMED)), texts=texts)


def reverse(items: Items, id: str) -> Effect:
    edge = find_part(items, id)
    if not isinstance(edge, Edge):
        raise RefusedEventError("Only an edge can be reversed.")
    if edge.directed:
        others = [other for other in items.values() if isinstance(other, Edge) and other is not edge]
        if any((other.target, other.source) == (edge.source, edge.target) for other in others):
            raise RefusedEventError("These nodes already have an edge in the other direction.")
        edge = replace(edge, source=edge.target, target=edge.source, path=edge.path[::-1])
    return Effect(held=hold(items, replace(edge, directed=True, hint=None)))


def set_role(items: Items, state: State, strokes: Iterable[str], role: Role) -> Effect:
    traces = in_order({state.traces[id] for id in strokes if id in state.traces})
    if not traces:
        raise RefusedEventError("That ink is no longer on the board.")
    ids, box = tuple(trace.id for trace in traces), box_around(traces)
    x, y = box.centre.real, box.centre.imag
    parts = [item for item in items.values() if isinstance(item, Node | Edge) and not set(item.strokes) & set(ids)]
    if role == "ink":
        return Effect(held=(Unread(f"u:{ids[0]}", ids, x, y, note=True),))
    if role == "node":
        if Outline(traces).roundness < THINNEST_NODE:
            raise RefusedEventError("That ink is too thin for a node: draw a ring round it.")
        return Effect(held=(Node(f"n:{ids[0]}", "", x, y, box.width / 2, box.height / 2, strokes=ids),))
    if role == "edge":
        return Effect(held=hold(items, _as_edge(traces, [part for part in parts if isinstance(part, Node)], state)))
    return Effect(held=hold(items, _with_weight(traces, [part for part in parts if isinstance(part, Edge)])))


def _as_edge(traces: tuple[Trace, ...], nodes: list[Node], state: State) -> Edge:
    """An edge along some strokes, between the nodes nearest its ends, however far those are."""
    if not nodes:
        raise RefusedEventError("An edge needs nodes: draw them first.")
    unit = float(np.median([node.rx + node.ry for node in nodes])) or 1.0
    longest, *others = sorted(traces, key=lambda trace: -trace.size)
    path = split_shaft(longest.raw, HEAD_REACH * unit)[0]
    pieces = [trace for trace in others if trace.size > HEAD_REACH * unit]
    for piece in pieces:
        path = _joined(path, piece.raw)
    outlines = {node.id: Outline(in_order(state.traces[id] for id in node.strokes)) for node in nodes}
    # A straight line cannot be a loop, even when one node is the nearest to both of its ends.
    pairs = permutations(outlines, 2) if len(nodes) > 1 and longest.straightness > 0.7 else product(outlines, repeat=2)
    from_start, from_end = ({id: outline.gap_to(end) for id, outline in outlines.items()} for end in path[[0, -1]])
    source, target = min(pairs, key=lambda ends: from_start[ends[0]] + from_end[ends[1]])
    strokes = tuple(trace.id for trace in in_order([longest, *pieces]))
    points = tuple(pair(point, unit) for point in evenly(path, 32))
    return Edge(f"e:{strokes[0]}", source, target, False, path=points, strokes=strokes)


def _joined(path: Path, piece: Path) -> Path:
    """Two paths joined at their closest ends; the first keeps its direction."""
    pairs = [(path, piece), (path, piece[::-1]), (piece, path), (piece[::-1], path)]
    return np.concatenate(min(pairs, key=lambda parts: abs(parts[0][-1] - parts[1][0])))


def _with_weight(traces: tuple[Trace, ...], edges: list[Edge]) -> Edge:
    """The nearest edge, with these strokes as its weight. An edge that has another weight counts as much farther."""
    if not edges:
        raise RefusedEventError("A weight needs an edge: draw it first.")
    centre, ids = np.array([box_around(traces).centre]), tuple(trace.id for trace in traces)

    def distance(edge: Edge) -> float:
        taken = edge.weight is not None and not set(edge.text_strokes) & set(ids)
        return float(distances(centre, to_path(np.array(edge.path)))[0]) * (4 if taken else 1)

    return replace(min(edges, key=distance), text_strokes=ids)
