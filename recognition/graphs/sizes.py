"""How large a graph is drawn, whatever its notation. The page's `notation.js` sizes the board by the same rule."""

import math
from statistics import median_high

import numpy as np

from recognition.graphs.items import Graph, Node

USUAL_RADIUS = 30.0
LARGEST_ON_BOARD = 40.0
"""The first dots on a board may be far apart, which must not blow their names up."""
ROUND_NAME = 1.6
"""The ring round a bare name would be this many times as high as the name."""
TINY = 0.3
"""In units. An unnamed ring smaller than this is a hollow dot, and its automatic name goes beside it."""
RADII_APART = 3.5
"""How far a node is from its nearest neighbour, in the radii that rings would have there."""


def holds_name(node: Node) -> bool:
    """Whether a node is an outline with its name inside, so that its size says how large the writing is."""
    return node.shape in ("ellipse", "box", "diamond") and node.label_at is None


def is_tiny(node: Node, unit: float) -> bool:
    """Whether a ring is too small for the name that we give it."""
    return node.automatic and max(node.rx, node.ry) < TINY * unit


def unit_of(graph: Graph, largest: float = math.inf) -> float:
    """The usual radius of a graph's nodes. For dots, bare names and corners, that of rings in their place.

    Such a ring is no larger than `largest`, unless the node's name stands farther away than that.
    """
    centres = np.array([complex(node.x, node.y) for node in graph.nodes])
    gaps = np.abs(centres[:, None] - centres) + np.diag(np.full(len(centres), np.inf))
    by_spacing = float(median_high(gaps.min(axis=1))) / RADII_APART if len(centres) > 1 else USUAL_RADIUS

    def radius(node: Node) -> float:
        to_name = math.dist(node.label_at, (node.x, node.y)) if node.label_at else 0.0
        room = min(by_spacing, max(largest, to_name))
        if holds_name(node) and not is_tiny(node, room):
            return min(node.rx, node.ry)
        return max(room, node.ry * (ROUND_NAME if node.shape == "bare" else 1))

    return median_high(map(radius, graph.nodes)) or USUAL_RADIUS
