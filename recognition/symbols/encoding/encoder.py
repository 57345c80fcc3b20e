"""The pretrained encoder: a small convolutional network over direction maps, run with NumPy."""

import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recognition.compiled import compiled
from recognition.dense import dense, packed
from recognition.ink.plane import TINY
from recognition.symbols.encoding.traces import Floats

WEIGHTS = Path(__file__).parents[1] / "weights" / "encoder-1.npz"
SIDE = 24
EMBEDDING = 256
DETAIL = 256


class Convolution(NamedTuple):
    """A convolution, padded by one cell and followed by a rectifier."""

    channels: int
    kernel: int
    stride: int


LAYERS = (
    Convolution(64, 4, 2),
    Convolution(64, 3, 1),
    Convolution(128, 3, 2),
    Convolution(128, 3, 1),
    Convolution(256, 3, 2),
    Convolution(256, 3, 1),
)
LAST_SIDE = 3
DETAIL_LAYER = 3
ROWS_AT_ONCE = 72


@cache
def shipped_weights() -> dict[str, Floats]:
    """The encoder's kernels and biases, by name."""
    with np.load(WEIGHTS) as arrays:
        return all_packed(arrays)


def all_packed(weights: Mapping[str, Floats]) -> dict[str, Floats]:
    """The weights as `encode` and `forward` take them."""
    return {name: packed(array) for name, array in weights.items()}


def fingerprint() -> int:
    """Tells the shipped weights from any others, with which a trained model would give nonsense."""
    return zlib.crc32(shipped_weights()["bias_detail"].astype("<f4").tobytes())


def normalised(vectors: Floats) -> Floats:
    """The vectors along the last axis, each scaled to a length of 1."""
    return vectors / (np.sqrt(np.vecdot(vectors, vectors))[..., None] + TINY)


def encode(maps: Floats, weights: dict[str, Floats]) -> tuple[Floats, Floats]:
    """Two unit vectors for each of the maps (sketches, SIDE, SIDE, planes): its embedding and its detail.

    The embedding has learnt to ignore small differences. The detail, from a middle layer, keeps them for the
    vocabularies whose classes differ by no more.
    """
    embeddings, middles = forward(maps, weights)
    return embeddings, normalised(dense(middles, weights["kernel_detail"], weights["bias_detail"], -np.inf))


def forward(maps: Floats, weights: dict[str, Floats]) -> tuple[Floats, Floats]:
    """The embeddings, and the cells of DETAIL_LAYER pooled two by two, as unit vectors."""
    cells = np.ascontiguousarray(maps, np.float32)
    for number, layer in enumerate(LAYERS):
        cells = _convolve(cells, weights[f"kernel{number}"], weights[f"bias{number}"], layer.kernel, layer.stride)
        if number == DETAIL_LAYER:
            middles = cells.reshape(len(maps), LAST_SIDE, 2, LAST_SIDE, 2, -1).sum(axis=(2, 4))
    embeddings = dense(cells.reshape(len(maps), -1), weights["kernel_out"], weights["bias_out"], -np.inf)
    return normalised(embeddings), normalised(middles.reshape(len(maps), -1))


@compiled
def _convolve(cells: Floats, weight: Floats, bias: Floats, kernel: int, stride: int) -> Floats:
    count, side, _, channels = cells.shape
    out = side // stride
    result = np.empty((count * out * out, len(bias)), np.float32)
    windows = np.empty((min(len(result), ROWS_AT_ONCE), kernel * kernel * channels), np.float32)
    for first in range(0, len(result), ROWS_AT_ONCE):
        rows = min(len(result) - first, ROWS_AT_ONCE)
        for row in range(rows):
            sketch, place = divmod(first + row, out * out)
            for tap in range(kernel * kernel):
                y, x = place // out * stride + tap // kernel - 1, place % out * stride + tap % kernel - 1
                window = windows[row, tap * channels :]
                if 0 <= y < side and 0 <= x < side:
                    for channel in range(channels):
                        window[channel] = cells[sketch, y, x, channel]
                else:
                    for channel in range(channels):
                        window[channel] = 0
        sums = dense(windows[:rows], weight, bias, 0.0)
        for row in range(rows):
            for channel in range(len(bias)):
                result[first + row, channel] = sums[row, channel]
    return result.reshape(count, out, out, len(bias))
