"""What a group of strokes is on its line: a character, a mark, a stray touch, or a wrong grouping."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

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
    legible = shapes[:, :CHECK].sum(axis=1).clip(_FLOOR, 1 - _FLOOR)
    odds = np.log(legible / (1 - legible)) / 5
    counts = line.members.astype(float)
    within = (counts @ counts.T == counts.sum(axis=1, keepdims=True)) & ~np.eye(len(counts), dtype=bool)
    larger, smaller = np.where(within, odds, -3).max(axis=1), np.where(within.T, odds, 3).min(axis=1)
    return np.column_stack((line.surroundings(), 2 * np.sqrt(shapes), odds, larger, smaller)).astype(np.float32)


class RoleNetwork:
    """A perceptron from `role_features` to the probabilities of ROLES, shape (groups, 8)."""

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        self._layers = [
            (weights[f"weight{i}"].astype(np.float32), weights[f"bias{i}"].astype(np.float32))
            for i in range(len(HIDDEN) + 1)
        ]

    def __call__(self, values: Floats) -> Probabilities:
        *hidden, (last_weight, last_bias) = self._layers
        for weight, bias in hidden:
            values = np.maximum(values @ weight + bias, 0)
        return softmax((values @ last_weight + last_bias).astype(np.float64))


@cache
def shipped_roles() -> RoleNetwork:
    with np.load(ROLE_WEIGHTS) as weights:
        return RoleNetwork(weights)
