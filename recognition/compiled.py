"""Compiles the inner loops that NumPy would spend mostly on its own overhead."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from numba import njit

P = ParamSpec("P")
T = TypeVar("T")

_REORDERING = {"reassoc", "contract", "nsz", "arcp"}
"""Sums may be reordered, which lets loops be vectorised. Infinities and NaN keep their meaning."""


def compiled(function: Callable[P, T]) -> Callable[P, T]:
    """Has Numba compile a function at its first call, and keep the result on disk.

    Plain loops over numbers compile quickest. Indices are not checked, and dividing by zero raises nothing.
    The kept code is renewed when the function's own file changes: after editing a compiled function or a constant
    that another file's kernels use, delete the `__pycache__` folders.
    """
    return cast(Callable[P, T], njit(cache=True, error_model="numpy", fastmath=_REORDERING)(function))
