"""How large a graph is drawn, whatever its notation. The page's `notation.js` sizes the board by the same rule."""

import numpy as np

from recognition.graphs.items import Graph, Node

USUAL_RADIUS = 30.0
RADII_APART = 4.5
"""How far a node is from its nearest neighbour, in the radii that rings would have there."""


def holds_name(node: Node) -> bool:
    """Whether a node is an outline with its name inside, so that its size says how large the writing is."""
    return node.shape in ("ellipse", "box", "diamond") and node.label_at is None


def unit_of(graph: Graph) -> float:
    """The usual radius of a graph's nodes. For dots, bare names and corners, that of rings in their place."""
    centres = np.array([complex(node.x, node.y) for node in graph.nodes])
    gaps = np.abs(centres[:, None] - centres) + np.diag(np.full(len(centres), np.inf))
    by_spacing = float(np.median(gaps.min(axis=1))) / RADII_APART if len(centres) > 1 else USUAL_RADIUS
    radii = [min(node.rx, node.ry) if holds_name(node) else max(by_spacing, node.ry) for node in graph.nodes]
    return float(np.median(radii)) or USUAL_RADIUS
