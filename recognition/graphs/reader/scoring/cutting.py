"""Cuts a stroke where the pen runs on from a node's outline into a line, or back. A small network says where.

It cuts when in doubt, since pieces can be joined again and a whole stroke has one role. Corners are not cut: the
scoring network says which nodes a line runs through, and the decoder divides it there.
"""

from collections.abc import Mapping
from itertools import pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.dense import dense, packed
from recognition.graphs.reader.scoring.features import Floats
from recognition.ink.plane import Path, evenly, extent, length, norm, polygon_area, stretch

STEPS = 64
"""The even points of a stroke that are looked at."""
POINT_FEATURES, WIDTH = 52, 48
STRAIGHT = 1.1
"""A stroke that is no longer than this many times its size is one piece."""
DOUBT = -1.5
"""A stroke is cut if the log odds that it has both outline and line are above these."""
SWITCH = 2.0
"""The log odds that a cut has to gain."""
MOST_PIECES = 9
PIECE_ORDER = 0.01
"""A piece comes this much later than the one before it in its stroke; strokes are 1 apart."""

_LOOKS = np.array([1, 2, 3, 5, 8, 12, 18, 27, 40])
"""How many steps away, each way, are the points that describe one."""
_NEAR, _FAR = 4, 12
"""From how many steps away the stroke counts as coming back."""


class Cutter:
    """Fitted weights, by the names that `fitting.train` gives them."""

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        self._layers = [
            packed(weights[f"cut.{layer}.{part}"].T)
            for layer in ("first", "own", "whole", "last")
            for part in ("weight", "bias")
        ]

    def cut(self, path: Path) -> list[tuple[float, float]]:
        """The pieces of a stroke, shape (n,), each from one share of its length to another."""
        cuts = _cuts(path, *self._layers)
        return list(pairwise([0.0, *cuts, 1.0])) if len(cuts) < MOST_PIECES else [(0.0, 1.0)]

    def pieces(self, path: Path) -> list[Path]:
        spans = self.cut(path)
        return [stretch(path, *span) for span in spans] if len(spans) > 1 else [path]


@compiled
def _cuts(path: Path, *layers: Floats) -> list[float]:
    first, first_bias, own, own_bias, whole, whole_bias, last, last_bias = layers
    cuts = [0.0 for _ in range(0)]
    if length(path) <= STRAIGHT * extent(path):
        return cuts
    seen, most = dense(describe_points(path), first, first_bias, 0.0), np.zeros((1, WIDTH), np.float32)
    for index in range(STEPS):
        for column in range(WIDTH):
            most[0, column] = max(most[0, column], seen[index, column])
    context, mixed = dense(most, whole, whole_bias, -np.inf)[0], 0.0
    for column in range(WIDTH):
        context[column] += own_bias[column]
    odds = dense(dense(seen, own, context, 0.0), last, last_bias, -np.inf)
    for index in range(STEPS):
        mixed += odds[index, 0]
    return _switches(odds[:, 1]) if mixed > DOUBT * STEPS else cuts


@compiled
def _switches(odds: Floats) -> list[float]:
    """Where the likeliest run of line and outline changes over, as shares of the length (Viterbi)."""
    line, outline, begins = 0.0, float(odds[0]), np.full(STEPS, -1)
    for index in range(1, STEPS):
        if outline - SWITCH > line:
            line, begins[index] = outline - SWITCH, 0
        elif line - SWITCH > outline:
            outline, begins[index] = line - SWITCH, 1
        outline += odds[index]
    cuts, is_outline = [0.0 for _ in range(0)], int(outline > line)
    for index in range(STEPS - 1, 0, -1):
        if begins[index] == is_outline:
            cuts.insert(0, (index - 0.5) / (STEPS - 1))
            is_outline = 1 - is_outline
    return cuts


@compiled
def describe_points(path: Path) -> Floats:
    """How the ink before and after each of STEPS even points lies to it: shape (STEPS, POINT_FEATURES)."""
    points, out = evenly(path, STEPS), np.empty((STEPS, POINT_FEATURES), np.float32)
    origin, shrink = points[0], (STEPS - 1) / length(path)
    for index in range(STEPS):
        points[index] = (points[index] - origin) * shrink
    for index in range(STEPS):
        here, at = points[index], 0
        heading = (points[min(index + 2, STEPS - 1)] - points[max(index - 2, 0)]).conjugate()
        heading *= 1 / (norm(heading) + 1e-6)
        for way in (-1, 1):
            rest = points[index:] if way > 0 else points[: index + 1]
            for look in _LOOKS:
                steps = min(look, len(rest) - 1)
                offset = (points[index + way * steps] - here) * heading * (2 / max(steps, 1))
                out[index, at], out[index, at + 1], at = way * offset.real - 1, offset.imag, at + 2
            near = far = float(STEPS**2)
            for steps in range(_NEAR, len(rest)):
                offset = points[index + way * steps] - here
                near = min(near, offset.real**2 + offset.imag**2)
                far = min(far, offset.real**2 + offset.imag**2) if steps >= _FAR else far
            size, chord = extent(rest) + 0.5, norm(rest[-1] - rest[0])
            for value in (
                log(min(near, _NEAR**2) + 0.1) / 2,
                log(min(far, _FAR**2) + 0.1) / 2 - 1,
                log(size) - 2,
                log(len(rest)) - 3,
                3 * size / len(rest) - 2,
                3 * chord / size - 2,
                6 * polygon_area(rest) / size**2 - 1,
                4 * len(rest) / STEPS - 2,
            ):
                out[index, at] = value
                at += 1
    return out
