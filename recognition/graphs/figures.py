"""The clean geometry of nodes and edges. A point is a complex number, x + iy."""

from math import floor, log10

import numpy as np
from msgspec.structs import replace

from recognition.compiled import compiled
from recognition.graphs.items import Edge, Node, Pair, Shape
from recognition.ink.plane import TINY, Path, box, evenly, extent, norm, to_path, to_points, unit

RINGS: tuple[Shape, ...] = ("ellipse", "box", "diamond")
TURN = np.exp(2j * np.pi * np.arange(33) / 32)
"""A circle of radius 1, closed."""
_ORDERS = {"box": 0, "diamond": 1}
"""The norm in which a shape is round: 0 stands for the largest coordinate. Any other shape has 2."""
BULGING = 0.02
"""A path whose middle is off its chord by this share of the chord has an outer side."""


def centre(node: Node) -> complex:
    """As x + iy."""
    return complex(node.x, node.y)


def diameter(node: Node) -> float:
    """The mean of its width and its height."""
    return node.rx + node.ry


def path_of(edge: Edge) -> Path:
    """Its points as x + iy, shape (n,)."""
    return to_path(np.array(edge.path))


def pair(point: complex) -> Pair:
    """x + iy as (x, y)."""
    return float(point.real), float(point.imag)


def pairs(path: Path) -> tuple[Pair, ...]:
    """A path to about a ten-thousandth of its size, which keeps replies short."""
    digits = 4 - floor(log10(extent(path) or 1))
    return tuple(map(tuple, to_points(path).round(digits).tolist()))


def radii(node: Node, path: Path) -> np.ndarray:
    """How far out each point lies: 0 at the node's centre, 1 on its rim."""
    return _radii(path, centre(node), complex(node.rx, node.ry), _ORDERS.get(node.shape, 2))


@compiled
def _radii(path: Path, centre: complex, half: complex, order: int) -> np.ndarray:
    found = np.empty(len(path))
    for index, point in enumerate(path):
        x, y = abs((point - centre).real) / max(half.real, TINY), abs((point - centre).imag) / max(half.imag, TINY)
        found[index] = max(x, y) if order == 0 else x + y if order == 1 else norm(complex(x, y))
    return found


def rim_towards(node: Node, points: Path) -> Path:
    """Where the rays from a node's centre through some points leave the node."""
    return _shrunk(points, centre(node), radii(node, points))


@compiled
def _shrunk(points: Path, centre: complex, radii: np.ndarray) -> Path:
    found = np.empty(len(points), np.complex128)
    for index, point in enumerate(points):
        found[index] = centre + (point - centre) * (1 / max(radii[index], TINY))
    return found


def rim(node: Node) -> Path:
    """Points round its outline."""
    return rim_towards(node, centre(node) + TURN)


def gaps_to(node: Node, points: Path) -> np.ndarray:
    """How far outside a node each point lies; 0 inside it."""
    return np.abs(points - rim_towards(node, points)) * (radii(node, points) > 1)


def outside_of(path: Path, source: Node, target: Node, fewest: int) -> Path:
    """A path without its ends inside two nodes, if that leaves the `fewest` points or more."""
    outside = (np.minimum(radii(source, path), radii(target, path)) > 1).nonzero()[0]
    return path[outside[0] : outside[-1] + 1] if len(outside) >= fewest else path


def between_rims(path: Path, source: Node, target: Node) -> Path:
    """A path without its parts inside two nodes, and bent a little to start and finish on their rims."""
    path = outside_of(path, source, target, 2)
    along = np.arange(len(path)) / max(len(path) - 1, 1)
    first, last = rim_towards(source, path[:1]) - path[0], rim_towards(target, path[-1:]) - path[-1]
    return path + (1 - along) ** 3 * first + along**3 * last


def outlining(node: Node, ring: Path) -> Node:
    """A node with the place, size and shape that fit some ink best."""
    low, high = box(ring)
    (x, y), (rx, ry) = pair((low + high) / 2), pair((high - low) / 2)
    shapes = [replace(node, x=x, y=y, rx=rx, ry=ry, shape=shape) for shape in RINGS]
    return min(shapes, key=lambda each: np.abs(radii(each, ring) - 1).mean())


def straight_between(source: Node, target: Node) -> Path:
    """The two ends of a straight edge, each on its node's rim."""
    ends = np.array([centre(source), centre(target)])
    return np.concatenate((rim_towards(source, ends[1:]), rim_towards(target, ends[:1])))


def beside(path: Path, distance: float) -> complex:
    """A place for a weight: next to the middle of a path, on its outer or else its upper side."""
    _, before, middle, after, _ = evenly(path, 5).tolist()
    side = 1j * unit(after - before)
    bulge = ((middle - (path[0] + path[-1]) / 2) * side.conjugate()).real
    outwards = bulge > 0 if abs(bulge) > BULGING * abs(path[-1] - path[0]) else side.imag < 0
    return complex(middle + (distance if outwards else -distance) * side)


def start_tail(node: Node, paths: list[Path], length: float) -> Pair:
    """The tail of a start arrow: on the left of a node, unless some edges' paths leave more room elsewhere."""
    ways = np.exp(1j * np.radians([180, 225, 135, 270, 90, 315, 45, 0]))
    tails = rim_towards(node, centre(node) + ways) + length * ways
    taken = [evenly(path, 32) for path in paths] + ([np.array([complex(*node.label_at)])] if node.label_at else [])
    room = [min((np.abs(points - tail).min() for points in taken), default=length) for tail in tails]
    return pair(tails[np.minimum(room, length).argmax()])
