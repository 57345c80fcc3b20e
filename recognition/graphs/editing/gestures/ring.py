"""A ring round nodes selects them. One round writing is a node, and one close round a ring is an accepting state."""

import re
from statistics import median

import numpy as np
from msgspec.structs import replace

from recognition.graphs import figures
from recognition.graphs.editing.gestures.view import AT_A_NODE, View
from recognition.graphs.editing.holding import hold
from recognition.graphs.editing.ledger import Effect, Part, strokes_of
from recognition.graphs.items import Node, Selection
from recognition.graphs.reader.trace import corners
from recognition.graphs.sizes import holds_name
from recognition.ink.plane import distances, inside, polygon_area

STATE_NAME = re.compile(r"[qQsS]\d+")
WIDEST_GAP = 0.25
"""Between a ring's ends, as a share of its length."""
ENCLOSED = 0.75
"""The share of a node's rim that lies in a ring which selects it."""

# A ring's size, as a multiple of the size of the one node in it.
OVERTRACED = 1.2
SECOND_RING, SECOND_RING_OF_STATE, SECOND_RING_AT_ONCE = 1.4, 1.6, 2.2
ROUND_A_NAME = 3.5
"""The same for a bare name, a dot or a corner, measured by the height of writing if that is more."""
ALIKE = 1.3
LARGEST_LETTER = 1.5
"""In heights of writing."""
TOLERANCE = 0.005
"""Of the path that the page is sent, by the ring's size."""
NO_NODE = 0.5
"""The reader makes no node of a ring that is this likely to be a gesture."""


def selected(view: View) -> Selection | None:
    nodes = _enclosed(view)
    if not any(_is_settled(view, node) for node in nodes) or (len(nodes) == 1 and _is_its_ring(view, nodes[0])):
        return None
    path = figures.pairs(corners(view.trace.path, TOLERANCE * view.trace.size))
    return Selection("selection", tuple(node.id for node in sorted(nodes, key=lambda node: node.order)), path)


def ringed(view: View) -> Effect | None:
    """Gives a bare name the ring drawn round it where the reader would not: the name is held, or none has a ring."""
    nodes = _enclosed(view)
    if len(nodes) != 1 or nodes[0].shape != "bare" or not _is_its_ring(view, nodes[0]):
        return None
    name, edges, state = nodes[0], view.edges_at(nodes[0]), view.state
    is_held = name.id in state.held and (bool(edges) or name.id not in state.lightly)
    if not (is_held or (edges and view.gesture_chance > NO_NODE)):
        return None
    node = replace(figures.outlining(name, view.trace.path), strokes=(view.trace.id,), text_strokes=name.strokes)
    items = view.items | {node.id: node}
    held: list[Part] = [node]
    for edge in edges:
        source, target = (end for id in (edge.source, edge.target) if isinstance(end := items[id], Node))
        held.append(replace(edge, path=figures.pairs(figures.between_rims(figures.path_of(edge), source, target))))
    return Effect(view.trace, held=hold(items, *held))


def _enclosed(view: View) -> list[Node]:
    trace = view.trace
    if view.straightness > WIDEST_GAP:
        return []
    near = [node for node in view.near() if isinstance(node, Node) and figures.diameter(node) < trace.size]
    nodes = [node for node in near if inside(figures.rim(node), trace.path).mean() > ENCLOSED]
    return [] if not nodes or _is_an_edge(view, [node for node in near if node not in nodes]) else nodes


def _is_settled(view: View, node: Node) -> bool:
    """Whether a node is more than a letter that awaits its ring: it has a name inside, a way out, or its like."""
    if node.id in view.state.held and node.id not in view.state.lightly:
        return True
    if holds_name(node) and node.text_strokes:
        return True
    paths = [figures.path_of(edge) for edge in view.edges_at(node)]
    if any(
        abs(path[-1] - path[0]) > LARGEST_LETTER * view.letter or not inside(path, view.trace.path).all()
        for path in paths
    ):
        return True
    size = figures.diameter(node)
    alike = [
        other
        for other in view.nodes
        if other.shape == node.shape and size / ALIKE < figures.diameter(other) < size * ALIKE
    ]
    return node.shape != "bare" and len(alike) > max(1, len(view.nodes) / 2)


def _is_an_edge(view: View, outside: list[Node]) -> bool:
    """Whether a closed line is a loop on a node, or a cycle through several, that happens to run round others."""
    trace, reach = view.trace, AT_A_NODE * view.letter
    if any(figures.gaps_to(node, np.array(trace.ends)).max() < reach for node in outside):
        return True
    misses = distances(np.array([figures.centre(node) for node in outside], complex), trace.path)
    return sum(miss < max(min(node.rx, node.ry) / 2, reach) for node, miss in zip(outside, misses, strict=True)) > 1


def _is_its_ring(view: View, node: Node) -> bool:
    """Whether a ring round one node belongs to it."""
    size = min(
        2 * np.sqrt(polygon_area(view.trace.path - figures.centre(node)) / np.pi),
        (view.trace.box.width + view.trace.box.height) / 2,
    )
    if node.shape == "bare":
        return size < ROUND_A_NAME * max(figures.diameter(node), view.letter)
    if node.shape not in figures.RINGS and not view.is_large(node):
        return size < max(
            SECOND_RING_AT_ONCE * figures.diameter(node), LARGEST_LETTER * view.letter
        ) or not view.edges_at(node)
    own = 2 * np.sqrt(node.rx * node.ry)
    others = [2 * np.sqrt(o.rx * o.ry) for o in view.nodes if o is not node and o.shape in figures.RINGS]
    is_a_letter = not (holds_name(node) and node.text_strokes) and (
        own < LARGEST_LETTER * view.letter or not view.edges_at(node)
    )
    is_a_letter |= bool(others) and own * ALIKE**2 < median(others)  # as a D looks like a ring with an I in it
    if is_a_letter and others and own * ALIKE < median(others) and size < ALIKE * median(others):
        return True
    return size < own * _widest_second_ring(view, node)


def _widest_second_ring(view: View, node: Node) -> float:
    weighted_lines = [edge for edge in view.edges if edge.weight is not None and (edge.weight > 1 or not edge.directed)]
    if node.accepting or len(weighted_lines) > len(view.edges) / 2:
        return OVERTRACED
    if view.previous and view.previous.id in (node.strokes if view.edges_at(node) else strokes_of(node)):
        return SECOND_RING_AT_ONCE
    is_automaton = any(each.start or each.accepting for each in view.nodes) or any(edge.text for edge in view.edges)
    is_automaton |= any(edge.directed and edge.weight is not None for edge in view.edges)
    is_automaton |= bool(STATE_NAME.fullmatch(node.label))
    return SECOND_RING_OF_STATE if is_automaton else SECOND_RING
