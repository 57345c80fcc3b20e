"""A board to draw on with simulated ink. Points are complex numbers, and a node is 80 across."""

from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from recognition.graphs.board import Board
from recognition.graphs.items import Edge, Node, Unread
from recognition.ink.plane import to_points
from recognition.sketch import events
from recognition.sketch.patches import differences

RADIUS = 40
SPOTS = {"A": 0j, "B": 300 + 0j, "C": 300 + 300j, "D": 300j}


def arc(centre, radius=RADIUS, start=0, stop=365):
    return centre + radius * np.exp(1j * np.radians(np.linspace(start, stop, 48)))


def line(*corners):
    return np.concatenate([np.linspace(a, b, 16) for a, b in pairwise(corners)]).astype(complex)


def between(start, finish, bend=0.0):
    """From rim to rim of two nodes, bulging sideways by `bend` times their distance."""
    along = np.linspace(0, 1, 60)
    path = start + (finish - start) * (along + 4j * bend * along * (1 - along))
    return path[(abs(path - start) > RADIUS) & (abs(path - finish) > RADIUS)]


def head(shaft, size=20):
    back = (shaft[-4] - shaft[-1]) / abs(shaft[-4] - shaft[-1]) * size
    return line(shaft[-1] + back * np.exp(0.5j), shaft[-1], shaft[-1] + back * np.exp(-0.5j))


def dot(centre, radius=5):
    return centre + np.linspace(0.2, 1, 80) * radius * np.exp(1j * np.linspace(0, 26, 80))


def scribble(centre, width=60, height=50):
    return line(*(centre + width * (step / 8 - 0.5) + 0.5j * height * (-1) ** step for step in range(9)))


GLYPHS = {
    "0": [0.3 * arc(0, 1, -90, -455).real + 0.5j * arc(0, 1, -90, -455).imag],
    "1": [line(-0.5j, 0.5j)],
    "2": [np.append(arc(-0.22j, 0.28, 190, 390), line(0.24 - 0.08j, -0.3 + 0.5j, 0.32 + 0.5j))],
    "3": [np.append(arc(-0.25j, 0.25, 200, 450), arc(0.25j, 0.25, -90, 160))],
    "4": [line(-0.15 - 0.5j, -0.3 + 0.12j, 0.35 + 0.12j), line(0.15 - 0.4j, 0.15 + 0.5j)],
    "7": [line(-0.3 - 0.5j, 0.3 - 0.5j, -0.1 + 0.5j)],
    "-": [line(-0.25, 0.25)],
    ".": [np.array([0.47j, 0.02 + 0.5j])],
    "A": [line(-0.38 + 0.5j, -0.5j, 0.38 + 0.5j), line(-0.25 + 0.15j, 0.25 + 0.15j)],
    "N": [line(-0.33 + 0.5j, -0.33 - 0.5j, 0.33 + 0.5j, 0.33 - 0.5j)],
    "E": [line(0.3 - 0.5j, -0.3 - 0.5j, -0.3 + 0.5j, 0.3 + 0.5j), line(-0.3, 0.2)],
    "T": [line(-0.4 - 0.5j, 0.4 - 0.5j), line(-0.5j, 0.5j)],
}


def text(characters, centre, height=32):
    places = 0.85 * (np.arange(len(characters)) - (len(characters) - 1) / 2)
    return [centre + height * (x + path) for c, x in zip(characters, places, strict=True) for path in GLYPHS[c]]


class Sheet:
    def __init__(self, *paths):
        self.board, self.events = Board(), []
        self.draw(*paths)

    @classmethod
    def restored(cls, history, seen):
        sheet = cls()
        sheet.events = list(history)
        sheet.board.restore(history, seen)
        return sheet

    def reopened(self, upgraded=False):
        """If `upgraded`, as if the items came from a recogniser that puts nodes a hair's breadth away."""
        nudged = {node.id: replace(node, x=node.x + 0.01) for node in self.items(Node) if upgraded}
        return self.restored(self.events, (self.board.items | nudged).values())

    def send(self, kind, *values):
        event = kind(f"s{len(self.events)}", *values)
        before, self.patch = dict(self.board.items), self.board.apply(event)
        put, drop = differences(before, dict(self.board.items))
        assert ({item.id: item for item in self.patch.put}, sorted(self.patch.drop)) == (put, sorted(drop))
        self.events.append(event)
        return event.id

    def draw(self, *paths):
        return [self.send(events.Stroke, to_points(path).tolist()) for path in paths]

    def undo(self):
        self.send(events.Undo, [self.events[-1].id])

    def items(self, kind):
        return [item for item in self.board.items.values() if isinstance(item, kind)]

    def node(self, label):
        return next(node for node in self.items(Node) if node.label == label)

    def edge(self, source, target):
        ends = self.node(source).id, self.node(target).id
        return next(edge for edge in self.items(Edge) if (edge.source, edge.target) == ends)

    @property
    def labels(self):
        return [node.label for node in self.board.graph.nodes]

    @property
    def edges(self):
        """Such as {"A>B": 7.0, "B-C": None}."""
        label = {node.id: node.label for node in self.items(Node)}
        return {f"{label[e.source]}{'>' if e.directed else '-'}{label[e.target]}": e.weight for e in self.items(Edge)}

    @property
    def hints(self):
        return [item.hint for item in self.items(Node | Edge | Unread) if item.hint]


def square(*weights):
    """Nodes A, B, C and D, with edges A-B and B-C, and their weights if given."""
    a, b, c, _ = SPOTS.values()
    sheet = Sheet(*map(arc, SPOTS.values()), between(a, b), between(b, c))
    for weight, place in zip(weights, (150 - 35j, 355 + 150j), strict=False):
        sheet.draw(*text(weight, place))
    return sheet
