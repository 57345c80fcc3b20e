"""Where the page typesets names and weights. The sizes are those of its `notation.js` and `picture.js`."""

from recognition.graphs.editing.ledger import Items, Part
from recognition.graphs.items import Edge, Graph, Node
from recognition.graphs.sizes import LARGEST_ON_BOARD, USUAL_RADIUS, unit_of
from recognition.ink.box import Box

WEIGHT_SIZE, LABEL_SIZE = 0.6, 0.75
"""Type sizes, in units."""
CHARACTER_WIDTH, CHARACTER_HEIGHT = 0.6, 0.75
"""In type sizes."""


def type_unit(items: Items) -> float:
    """The usual node radius, which sizes lines and type."""
    nodes = tuple(node for node in items.values() if isinstance(node, Node))
    return unit_of(Graph(nodes, ()), LARGEST_ON_BOARD) if nodes else USUAL_RADIUS


def typeset_box(part: Part, text: str, unit: float) -> Box:
    """The box that a text fills as a part's name or weight."""
    if isinstance(part, Edge):
        (x, y), size = part.weight_at, WEIGHT_SIZE * unit
    else:
        (x, y), size = part.label_at or (part.x, part.y), LABEL_SIZE * unit
    across, down = size * CHARACTER_WIDTH * len(text) / 2, size * CHARACTER_HEIGHT / 2
    return Box(x - across, y - down, x + across, y + down)
