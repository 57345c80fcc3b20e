"""Has the reader's weights loaded and its kernels compiled before anyone waits for them."""

from importlib import import_module

import numpy as np

from recognition.graphs.board import read_graph
from recognition.ink.plane import evenly, to_points

_RING = 30 * np.exp(1j * np.linspace(0, 6.4, 40))
_LINES = (
    (-8 - 8j, 8 - 8j, -4 + 12j),  # a name
    (30, 370),  # an edge through the middle node
    (21 + 21j, 40 + 150j, 179 + 210j),  # a bent one, patched
    (120 + 185j, 179 + 208j),
    (200 + 170j, 200 + 30j),
    (95 - 40j, 95 - 15j),  # a weight
    (105 - 40j, 120 - 40j, 110 - 15j),
    (175 + 110j, 225 + 90j),  # a strike
)


def warm_up() -> None:
    """Reads a small drawing. That takes about a second, and half a minute the first time after installing."""
    for part in ("optimize", "spatial"):  # SciPy would load each at its first use
        import_module(f"scipy.{part}")
    paths = [_RING + centre for centre in (0, 200, 400, 200 + 200j)]
    paths += [evenly(np.array(corners, complex), 24) for corners in _LINES]
    paths.append(np.append(_RING + 400 + 200j, evenly(np.array([430 + 200j, 420 + 25j]), 24)))  # a ring and its edge
    paths.append(evenly(np.array([-20 - 25j, -40 - 90j, 40 - 90j, 20 - 25j]), 24))  # a loop
    read_graph([to_points(path) for path in paths], gestures=True)
