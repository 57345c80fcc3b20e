"""Names and weights that a lecturer typed onto a graph drawn by pen."""

import numpy as np

from recognition.graphs.items import Edge, Graph, Node
from recognition.graphs.labels import edge_label
from recognition.ink.formats.xournal import LETTER_WIDTH
from recognition.ink.plane import spaced
from recognition.sketch.events import SetText, TextNote
from recognition.sketch.notes import LINE_HEIGHT

LONGEST = 12
REACH = 1.5
"""How far from its edge a label may end, in type sizes."""
ENDS = 0.15
"""Beside this share of an edge at either end, text tells of the node, as a distance does."""


def as_labels(notes: list[TextNote], graph: Graph) -> dict[str, SetText]:
    """For the id of each note that stands in a nameless node or is the label of a bare edge, the event that says so."""
    claims: dict[str, list[TextNote]] = {}
    names = {node.label for node in graph.nodes if not node.automatic}
    for note in notes:
        text = note.text.strip()
        if not 0 < len(text) <= LONGEST or not text.isprintable():
            continue
        half = complex(LETTER_WIDTH * len(note.text), LINE_HEIGHT) * note.size / 2
        centre = complex(note.x, note.y) + half
        if node := next((node for node in graph.nodes if _holds(node, centre)), None):
            if node.automatic and text not in names:
                claims.setdefault(node.id, []).append(note)
                names.add(text)
        elif graph.edges and (graph.automaton or edge_label(text, automaton=False)[0] is not None):
            distance, _, edge = min((_distance(edge, centre, note.size), edge.id, edge) for edge in graph.edges)
            if distance < REACH * note.size + half.real and edge.weight is None and not edge.text:
                claims.setdefault(edge.id, []).append(note)
    return {own[0].id: SetText(own[0].id, item, own[0].text.strip()) for item, own in claims.items() if len(own) == 1}


def _holds(node: Node, point: complex) -> bool:
    return abs(point.real - node.x) < node.rx and abs(point.imag - node.y) < node.ry


def _distance(edge: Edge, point: complex, step: float) -> float:
    along = spaced(np.array([complex(*pair) for pair in edge.path]), step / 2)
    margin = int(ENDS * len(along))
    return float(np.abs(along[margin : len(along) - margin] - point).min())
