"""Compiles the inner loops that NumPy would spend mostly on its own overhead."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

P = ParamSpec("P")
T = TypeVar("T")
Floats = NDArray[np.float32]

_REORDERING = {"reassoc", "contract", "nsz", "arcp"}
"""Sums may be reordered, which lets loops be vectorised. Infinities and NaN keep their meaning."""
_FEW_ROWS, _SPARSE, _NARROW = 4, 0.35, 32
"""BLAS first copies the weights, which pays only for more rows than this, with more than this share not 0."""


def compiled(function: Callable[P, T]) -> Callable[P, T]:
    """Has Numba compile a function at its first call, and keep the result on disk.

    Plain loops over numbers compile quickest. Indices are not checked, and dividing by zero raises nothing.
    The kept code is renewed when the function's own file changes: after editing a compiled function or a constant
    that another file's kernels use, delete the `__pycache__` folders.
    """
    return cast(Callable[P, T], njit(cache=True, error_model="numpy", fastmath=_REORDERING)(function))


@compiled
def dense(values: Floats, weight: Floats, bias: Floats, least: float) -> Floats:
    """A layer of a network, shape (n, inputs) to (n, outputs). `least` is 0 for a ReLU, and else minus infinity."""
    count, floor = 0, np.float32(least)
    for row in range(len(values)):
        for column in range(len(weight)):
            count += values[row, column] != 0
    is_sparse = len(values) <= _FEW_ROWS or (count < _SPARSE * values.size and len(bias) >= _NARROW)
    result = _sparse_product(values, weight) if is_sparse else values @ weight
    for row in range(len(result)):
        for column in range(len(bias)):
            result[row, column] = max(result[row, column] + bias[column], floor)
    return result


@compiled
def _sparse_product(values: Floats, weight: Floats) -> Floats:
    """Reads only the weights of the inputs that are not 0, four inputs at a time."""
    result = np.zeros((len(values), weight.shape[1]), np.float32)
    inputs, amounts = np.zeros(len(weight) + 4, np.uintp), np.zeros(len(weight) + 4, np.float32)
    for row in range(len(values)):
        count = 0
        for column in range(len(weight)):
            inputs[count], amounts[count] = column, values[row, column]
            count += values[row, column] != 0
        amounts[count] = amounts[count + 1] = amounts[count + 2] = 0
        for at in range(0, count, 4):
            i, j, k, m = inputs[at], inputs[at + 1], inputs[at + 2], inputs[at + 3]
            a, b, c, d = amounts[at], amounts[at + 1], amounts[at + 2], amounts[at + 3]
            for out in range(weight.shape[1]):
                result[row, out] += a * weight[i, out] + b * weight[j, out] + c * weight[k, out] + d * weight[m, out]
    return result
