"""The events that put a ready-made graph, or a file's ink, on a board."""

import numpy as np

from recognition.graphs.imports.layout import RADIUS, lay_out
from recognition.graphs.imports.network import Network
from recognition.graphs.items import Graph
from recognition.graphs.sizes import LARGEST_ON_BOARD, unit_of
from recognition.ink.formats.common import FormatError
from recognition.ink.geometry import bounds
from recognition.ink.sample import Ink, Points
from recognition.sketch.events import MAX_POINTS, Place, PlacedEdge, PlacedNode, Stroke

VIEW = np.array([900.0, 640.0])
MARGIN = 50.0
MAX_FILE_STROKES = 2_500
MAX_FILE_POINTS = 200_000
LATEST_MS = 1e13
STEEPEST_TILT = 90


def place_network(id: str, network: Network) -> Place:
    """The event, under `id`, that puts one of `read_networks`' readings on a board, laid out if it has no positions.

    Examples
    --------
    >>> from recognition.graphs.imports.files import read_networks
    >>> event = place_network("opened", read_networks(b"A -> B 3")[0])
    >>> [node.label for node in event.nodes], event.edges[0].weight
    (['A', 'B'], 3.0)
    """
    centres = lay_out(network).tolist()
    nodes = [
        PlacedNode(label, x, y, index in network.starts, index in network.accepting)
        for index, (label, (x, y)) in enumerate(zip(network.labels, centres, strict=True))
    ]
    return Place(id, nodes, network.links, RADIUS)


def place_graph(id: str, graph: Graph) -> Place:
    """A clean copy of another board's graph, which must have nodes."""
    index = {node.id: number for number, node in enumerate(graph.nodes)}
    edges = [
        PlacedEdge(
            index[edge.source],
            index[edge.target],
            graph.directed and edge.directed,
            edge.weight if graph.weighted else None,
            edge.text,
            edge.dashed,
        )
        for edge in graph.edges
    ]
    nodes = [PlacedNode(node.label, node.x, node.y, node.start, node.accepting) for node in graph.nodes]
    return Place(id, nodes, edges, unit_of(graph, LARGEST_ON_BOARD))


def place_ink(ink: Ink) -> list[Stroke]:
    """A file's strokes in a board's units: the size of a screen, time from 0, and pressure from 0 to 1."""
    if len(ink) > MAX_FILE_STROKES or sum(map(len, ink)) > MAX_FILE_POINTS:
        raise FormatError(f"a board opens at most {MAX_FILE_STROKES:,} strokes and {MAX_FILE_POINTS:,} points")
    start = min((points[:, 2].min() for points in ink if points.shape[1] > 2), default=0)
    hardest = max((points[:, 3].max() for points in ink if points.shape[1] > 3), default=1)
    pieces = []
    for points, fitted in zip(ink, fit(ink, VIEW), strict=True):
        time = (points[:, 2:3] - start).clip(0, LATEST_MS)
        pressure = (points[:, 3:4] / max(hardest, 1)).clip(0, 1)
        values = np.hstack((fitted + MARGIN, time, pressure, points[:, 4:].clip(-STEEPEST_TILT, STEEPEST_TILT))).round(
            3
        )
        pieces += [values[first : first + MAX_POINTS] for first in range(0, max(len(values) - 1, 1), MAX_POINTS - 1)]
    return [Stroke(str(index), piece.tolist(), "file") for index, piece in enumerate(pieces)]


def fit(ink: Ink, size: Points) -> list[Points]:
    """The x and y of each stroke, moved to the origin and scaled in proportion to fill a width and height."""
    left, top, right, bottom = bounds(ink)
    shrink = (np.array([right - left, bottom - top]) / size).max() or 1.0
    return [(points[:, :2] - (left, top)) / shrink for points in ink]
