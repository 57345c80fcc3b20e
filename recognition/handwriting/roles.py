"""What a group of strokes is on its line: a character, a mark, a stray touch, or a wrong grouping."""

from collections.abc import Mapping
from functools import cache
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.dense import dense, packed
from recognition.handwriting.features import Floats
from recognition.handwriting.layout import Line
from recognition.handwriting.network import CHECK, WEIGHTS, Probabilities, softmax

ROLE_WEIGHTS = WEIGHTS.with_name("roles.npz")
CHARACTER, SUBSCRIPT, STRAY, WRONG = "c", "_", "", "?"
MARKS = ".,-/"
ROLES = (CHARACTER, SUBSCRIPT, *MARKS, STRAY, WRONG)
HIDDEN = (192, 128)

_FLOOR = 1e-5


def role_features(line: Line, shapes: Probabilities) -> Floats:
    """A row for each of the line's groups, given `shapes`, their probabilities of `network.CLASSES`.

    It holds the group's surroundings and shape, and how much like a character it, its parts and the groups that
    contain it look.
    """
    return _role_features(line.surroundings(), shapes, line.members)


@compiled
def _role_features(surroundings: Floats, shapes: Probabilities, members: NDArray[np.bool_]) -> Floats:
    odds = np.empty(len(shapes))
    rows, start = (
        np.empty((len(shapes), surroundings.shape[1] + shapes.shape[1] + 3), np.float32),
        surroundings.shape[1],
    )
    for group in range(len(shapes)):
        for column in range(start):
            rows[group, column] = surroundings[group, column]
        legible = 0.0
        for column, chance in enumerate(shapes[group]):
            rows[group, start + column], legible = 2 * sqrt(chance), legible + chance * (column < CHECK)
        legible = min(max(legible, _FLOOR), 1 - _FLOOR)
        rows[group, -3] = odds[group] = log(legible / (1 - legible)) / 5
        rows[group, -2], rows[group, -1] = -3, 3
    for part in range(len(shapes)):
        for whole in range(len(shapes)):
            is_within = part != whole
            for stroke in range(members.shape[1]):
                is_within &= members[whole, stroke] or not members[part, stroke]
            if is_within:
                rows[part, -2], rows[whole, -1] = max(rows[part, -2], odds[whole]), min(rows[whole, -1], odds[part])
    return rows


class RoleNetwork:
    """A perceptron from `role_features` to the probabilities of ROLES, shape (groups, 8)."""

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        self._layers = tuple(
            (packed(weights[f"weight{i}"]), packed(weights[f"bias{i}"])) for i in range(len(HIDDEN) + 1)
        )

    def __call__(self, values: Floats) -> Probabilities:
        return _perceived(values, self._layers)


@compiled
def _perceived(values: Floats, layers: tuple[tuple[Floats, Floats], ...]) -> Probabilities:
    for index, (weight, bias) in enumerate(layers):
        values = dense(values, weight, bias, 0.0 if index < len(layers) - 1 else -np.inf)
    return softmax(values.astype(np.float64))


@cache
def shipped_roles() -> RoleNetwork:
    with np.load(ROLE_WEIGHTS) as weights:
        return RoleNetwork(weights)
