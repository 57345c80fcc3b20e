"""A network's layer, for the few rows that one stroke makes.

BLAS first copies both matrices into tiles, and at these sizes takes two or three times as long.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from recognition.compiled import compiled

Floats = NDArray[np.float32]

_ROWS, _COLUMNS = 6, 32 if binding.get_host_cpu_features().get("avx512f") else 16
"""A tile of the result, which stays in the processor's registers."""
_LINE = 16
_FEW_ROWS, _MANY_ROWS = 3, 1_024
"""For few, reading the weights is most of the work. For many, as in training, BLAS's copies pay."""


def aligned(weight: NDArray) -> Floats:
    """A copy for `dense` that starts on a cache line, so that no load of a tile's weights straddles two."""
    room = np.empty(weight.size + _LINE, np.float32)
    copy = room[-room.ctypes.data // room.itemsize % _LINE :][: weight.size].reshape(weight.shape)
    copy[...] = weight
    return copy


@compiled
def dense(values: Floats, weight: Floats, bias: Floats, least: float) -> Floats:
    """A layer of a network, shape (n, inputs) to (n, outputs). `least` is 0 for a ReLU, and else minus infinity."""
    result, floor = product(values, weight), np.float32(least)
    for row in range(len(result)):
        for column in range(len(bias)):
            result[row, column] = max(result[row, column] + bias[column], floor)
    return result


@compiled
def product(values: Floats, weight: Floats) -> Floats:
    """`values @ weight`."""
    rows, columns = len(values), weight.shape[1]
    if rows <= _FEW_ROWS:
        return _sparse_product(values, weight)
    if rows > _MANY_ROWS:
        return values @ weight
    values, weight = np.ascontiguousarray(values), np.ascontiguousarray(weight)
    if columns < _COLUMNS:
        return _narrow_product(values, weight)
    result = np.empty((rows, columns), np.float32)
    for column in range(0, columns, _COLUMNS):
        for row in range(0, rows, _ROWS):
            _fill_tile(values, weight, result, row, min(column, columns - _COLUMNS))
    return result


def _typed_tile(typing: Any, values: Any, weight: Any, result: Any, row: Any, column: Any) -> tuple[Any, Any] | None:
    if any(matrix.dtype != types.float32 for matrix in (values, weight, result)):
        return None
    return types.void(values, weight, result, types.intp, types.intp), _tile_code


def _tile_code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """Numba would keep the sums in memory, so this is written for LLVM. Rows past the last repeat the last."""
    *matrices, first, column = arguments
    values, weight, result = (
        context.make_array(kind)(context, builder, matrix)
        for kind, matrix in zip(signature.args, matrices, strict=False)
    )
    (count, inputs), (_, outputs) = (cgutils.unpack_tuple(builder, each.shape) for each in (values, weight))
    vector, index = ir.VectorType(ir.FloatType(), _COLUMNS), ir.IntType(32)

    def cell(matrix: Any, width: Any, row: Any, at: Any) -> Any:
        return builder.gep(matrix.data, [builder.add(builder.mul(row, width), at)])

    def stretch(matrix: Any, row: Any) -> Any:
        return builder.bitcast(cell(matrix, outputs, row, column), vector.as_pointer())

    last, wanted = builder.sub(count, count.type(1)), [builder.add(first, first.type(n)) for n in range(_ROWS)]
    rows = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in wanted]
    sums = [cgutils.alloca_once_value(builder, vector(None)) for _ in rows]
    with cgutils.for_range(builder, inputs) as loop:
        weights = builder.load(stretch(weight, loop.index), align=4)
        for row, total in zip(rows, sums, strict=True):
            value = builder.insert_element(vector(None), builder.load(cell(values, inputs, row, loop.index)), index(0))
            spread = builder.shuffle_vector(value, value, ir.VectorType(index, _COLUMNS)(None))
            term = builder.fmul(spread, weights, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
    for row, total in zip(rows, sums, strict=True):
        builder.store(builder.load(total), stretch(result, row), align=4)


_fill_tile: Callable[[Floats, Floats, Floats, int, int], None] = intrinsic(_typed_tile)


@compiled
def _narrow_product(values: Floats, weight: Floats) -> Floats:
    result, factors = np.empty((len(values), weight.shape[1]), np.float32), np.empty(len(weight), np.float32)
    for out in range(weight.shape[1]):
        for column in range(len(weight)):
            factors[column] = weight[column, out]
        for row in range(len(values)):
            total = np.float32(0)
            for column in range(len(factors)):
                total += values[row, column] * factors[column]
            result[row, out] = total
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
