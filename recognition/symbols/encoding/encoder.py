"""The pretrained encoder: a small convolutional network over direction maps, run with NumPy."""

import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from recognition.dense import dense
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


@cache
def shipped_weights() -> dict[str, Floats]:
    """The encoder's kernels and biases, by name."""
    with np.load(WEIGHTS) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}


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
    return embeddings, normalised(middles @ weights["kernel_detail"] + weights["bias_detail"])


def forward(maps: Floats, weights: dict[str, Floats]) -> tuple[Floats, Floats]:
    """The embeddings, and the cells of DETAIL_LAYER pooled two by two, as unit vectors."""
    cells = maps
    for number, layer in enumerate(LAYERS):
        cells = _convolve(cells, weights[f"kernel{number}"], weights[f"bias{number}"], layer)
        if number == DETAIL_LAYER:
            middles = cells.reshape(len(maps), LAST_SIDE, 2, LAST_SIDE, 2, -1).sum(axis=(2, 4))
    embeddings = dense(cells.reshape(len(maps), -1), weights["kernel_out"], weights["bias_out"], -np.inf)
    return normalised(embeddings), normalised(middles.reshape(len(maps), -1))


def _convolve(cells: Floats, kernel: Floats, bias: Floats, layer: Convolution) -> Floats:
    count, side, _, channels = cells.shape
    padded = np.zeros((count, side + 2, side + 2, channels), np.float32)
    padded[:, 1:-1, 1:-1] = cells
    out = side // layer.stride
    sketch, row, column, channel = padded.strides
    windows = as_strided(
        padded,
        (count, out, out, layer.kernel, layer.kernel * channels),
        (sketch, row * layer.stride, column * layer.stride, row, channel),
    )
    return dense(windows.reshape(-1, len(kernel)), kernel, bias, 0.0).reshape(count, out, out, -1)
