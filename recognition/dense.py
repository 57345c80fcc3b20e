"""A network's layer, for the few rows that one stroke makes.

BLAS first copies both matrices into tiles, and at these sizes takes two or three times as long. Between strokes the
weights drop out of the processor's cache, so they are `packed` in the order in which they are read.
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

_FEATURES = binding.get_host_cpu_features()
_ROWS, _COLUMNS = 6, 32 if _FEATURES.get("avx512f") else 16
"""A tile of the result, which stays in the processor's registers."""
_LINE_BYTES = 64
_AHEAD = 128
"""How many inputs earlier an input's weights are fetched."""
_BLOCK = 24 * _ROWS
"""So many rows stay in the cache while all the weights pass."""


def packed(weight: NDArray) -> NDArray:
    """Weights of shape (..., inputs, outputs) for `dense`, a tile's outputs at a time. A bias keeps its shape.

    Those of half precision stay so if the processor can widen them, as bits, since Numba has no such type.

    >>> dense(np.ones((1, 2), np.float32), packed(np.array([[1, 2], [3, -4]])), packed(np.ones(2)), 0.0).tolist()
    [[5.0, 0.0]]
    """
    if weight.ndim < 2:
        return weight.astype(np.float32)
    padded = np.pad(weight, [(0, 0)] * (weight.ndim - 1) + [(0, -weight.shape[-1] % _COLUMNS)])
    panels = padded.reshape(*weight.shape[:-1], -1, _COLUMNS).swapaxes(-2, -3)
    is_half = weight.dtype == np.float16 and _FEATURES.get("f16c")
    room = np.empty(panels.size + _LINE_BYTES, np.float16 if is_half else np.float32)
    on_a_line = room[-room.ctypes.data % _LINE_BYTES // room.itemsize :][: panels.size].reshape(panels.shape)
    on_a_line[...] = panels
    return on_a_line.view(np.uint16) if is_half else on_a_line


@compiled
def dense(values: Floats, weight: Floats, bias: Floats, least: float) -> Floats:
    """A layer of a network, shape (n, inputs) to (n, outputs). `least` is 0 for a ReLU, and else minus infinity."""
    sums, result, floor = product(values, weight), np.empty((len(values), len(bias)), np.float32), np.float32(least)
    for row in range(len(result)):
        for column in range(len(bias)):
            result[row, column] = max(sums[row, column] + bias[column], floor)
    return result


@compiled
def product(values: Floats, weight: Floats) -> Floats:
    """`values` times `packed` weights, with columns of zeros up to a whole number of tiles."""
    values, result = np.ascontiguousarray(values), np.empty((len(values), len(weight) * _COLUMNS), np.float32)
    inputs = _inputs_to_read(values)
    for first in range(0, len(values), _BLOCK):
        for panel in range(len(weight)):
            for row in range(first, min(first + _BLOCK, len(values)), _ROWS):
                _fill_tile(values, weight, result, inputs, row, panel)
    return result


@compiled
def _inputs_to_read(values: Floats) -> NDArray[np.intp]:
    """For few rows, only those that are not 0 in all. Then come _AHEAD more, as they lie in the next panels."""
    rows, width = values.shape
    inputs, count = np.zeros(width + _AHEAD, np.intp), 0
    for column in range(width):
        inputs[count], is_used = column, rows > _ROWS
        for row in range(0 if is_used else rows):
            is_used |= values[row, column] != 0
        count += is_used
    for at in range(_AHEAD):
        inputs[count + at] = inputs[at] + width
    return inputs[: count + _AHEAD]


def _typed_tile(typing: Any, values: Any, weight: Any, result: Any, inputs: Any, row: Any, panel: Any) -> Any:
    are_known = values.dtype == result.dtype == types.float32 and weight.dtype in (types.float32, types.uint16)
    if not are_known or any(array.layout != "C" for array in (values, weight, result)):
        return None
    return types.void(values, weight, result, inputs, types.intp, types.intp), _tile_code


def _tile_code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """Numba would keep the sums in memory, so this is written for LLVM. Rows past the last repeat the last."""
    *arrays, first, panel = arguments
    values, weight, result, inputs = (
        context.make_array(kind)(context, builder, array) for kind, array in zip(signature.args, arrays, strict=False)
    )
    (count, width), (_, outputs) = (cgutils.unpack_tuple(builder, each.shape) for each in (values, result))
    vector, index, whole = ir.VectorType(ir.FloatType(), _COLUMNS), ir.IntType(32), first.type
    bits = signature.args[1].dtype.bitwidth
    stored = ir.VectorType(ir.HalfType(), _COLUMNS) if bits == 16 else vector
    fetching = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, index, index, index])
    prefetch = cgutils.get_or_insert_function(builder.module, fetching, "llvm.prefetch.p0")

    def cell(array: Any, stride: Any, row: Any, column: Any) -> Any:
        return builder.gep(array.data, [builder.add(builder.mul(row, stride), column)])

    def weights_of(input: Any, column: int) -> Any:
        return cell(weight, whole(_COLUMNS), builder.add(builder.mul(panel, width), input), whole(column))

    last, wanted = builder.sub(count, whole(1)), [builder.add(first, whole(n)) for n in range(_ROWS)]
    rows = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in wanted]
    sums = [cgutils.alloca_once_value(builder, vector(None)) for _ in rows]
    with cgutils.for_range(builder, builder.sub(inputs.nitems, whole(_AHEAD))) as loop:
        now, later = (builder.load(cell(inputs, whole(1), loop.index, whole(step))) for step in (0, _AHEAD))
        for column in range(0, _COLUMNS, 8 * _LINE_BYTES // bits):
            line = builder.bitcast(weights_of(later, column), cgutils.voidptr_t)
            builder.call(prefetch, [line, index(0), index(2), index(1)])  # to read, into the second cache, as data
        weights = builder.load(builder.bitcast(weights_of(now, 0), stored.as_pointer()), align=bits // 8)
        weights = weights if stored is vector else builder.fpext(weights, vector)
        for row, total in zip(rows, sums, strict=True):
            value = builder.insert_element(vector(None), builder.load(cell(values, width, row, now)), index(0))
            spread = builder.shuffle_vector(value, value, ir.VectorType(index, _COLUMNS)(None))
            term = builder.fmul(spread, weights, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
    for row, total in zip(rows, sums, strict=True):
        start = cell(result, outputs, row, builder.mul(panel, whole(_COLUMNS)))
        builder.store(builder.load(total), builder.bitcast(start, vector.as_pointer()), align=4)


_fill_tile: Callable[[Floats, Floats, Floats, NDArray[np.intp], int, int], None] = intrinsic(_typed_tile)
