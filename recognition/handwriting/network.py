"""The character classifier: two stacks of convolutions, over the picture and the path."""

from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.dense import dense, packed
from recognition.handwriting.features import Floats, features

WEIGHTS = Path(__file__).parent / "weights" / "characters.npz"
FORMAT = 2

CHARACTERS = digits + ascii_uppercase + ascii_lowercase
SYMBOLS = "ελ∅∞αβφ"
CLASSES = (*CHARACTERS, *SYMBOLS, "check", "junk")
DIGITS, CAPITALS, LOWERCASE = slice(0, 10), slice(10, 36), slice(36, 62)
LETTERS = slice(CAPITALS.start, LOWERCASE.stop)
CHECK, JUNK = CLASSES.index("check"), CLASSES.index("junk")
PRIORS = np.array([0.034] * 10 + [0.0085] * 52 + [0.004] * 8 + [0.186])
"""How often the network saw each class while it was fitted."""
TEMPERATURE = 0.85
"""Divides the logits. Below 1 because the network was fitted on ink that is more distorted than real ink."""

Probabilities = NDArray[np.float64]


class Layer(NamedTuple):
    """A convolution with one cell of padding along each side that is longer than one."""

    channels: int
    kernel: tuple[int, int]
    stride: int


BRANCHES = {
    "picture": (Layer(48, (4, 4), 2), Layer(64, (3, 3), 1), Layer(96, (3, 3), 2), Layer(96, (3, 3), 1)),
    "path": (Layer(48, (1, 4), 2), Layer(64, (1, 3), 1), Layer(96, (1, 4), 2), Layer(96, (1, 4), 2)),
}
EMBEDDING = 256

Branch = tuple[tuple[int, int, int, Floats, Floats], ...]
"""The arguments of `_convolved` for each layer."""


class Network:
    """Fitted weights, by the names that `fitting.train` gives them."""

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        if weights["format"] != FORMAT:
            raise ValueError(f"Handwriting weights of format {weights['format']}; this release reads {FORMAT}.")

        def layer(name: str) -> tuple[Floats, Floats]:
            return packed(weights[f"{name}_weight"]), packed(weights[f"{name}_bias"])

        self._branches = [
            tuple((*kernel, stride, *layer(f"{branch}{number}")) for number, (_, kernel, stride) in enumerate(layers))
            for branch, layers in BRANCHES.items()
        ]
        self._embedding, self._classes = layer("embedding"), layer("classes")

    def embed(self, traces: Floats) -> Floats:
        """Shape (n, 48, 3) to (n, 256); alike characters lie close together."""
        first, second = self._branches
        return _embed(*features(traces), first, second, *self._embedding)

    def logits(self, embeddings: Floats) -> NDArray[np.float64]:
        """Unnormalised log probabilities of CLASSES, shape (n, 71)."""
        return dense(embeddings, *self._classes, -np.inf).astype(np.float64)


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS) as weights:
        return Network(weights)


@compiled
def softmax(logits: NDArray[np.float64]) -> Probabilities:
    """Rows of probabilities, none of them 0."""
    odds = np.empty(logits.shape)
    for row in range(len(logits)):
        most, total = -np.inf, 0.0
        for logit in logits[row]:
            most = max(most, logit)
        for column, logit in enumerate(logits[row]):
            odds[row, column] = exp(max(logit - most, -40))
            total += odds[row, column]
        for column in range(logits.shape[1]):
            odds[row, column] /= total
    return odds


@compiled
def _embed(pictures: Floats, paths: Floats, first: Branch, second: Branch, weight: Floats, bias: Floats) -> Floats:
    for high, wide, stride, kernel, offset in first:
        pictures = _convolved(pictures, high, wide, stride, kernel, offset)
    for high, wide, stride, kernel, offset in second:
        paths = _convolved(paths, high, wide, stride, kernel, offset)
    left, right = pictures.reshape((len(paths), -1)), paths.reshape((len(paths), -1))
    both = np.empty((len(paths), left.shape[1] + right.shape[1]), np.float32)
    for row in range(len(both)):
        for column in range(left.shape[1]):
            both[row, column] = left[row, column]
        for column in range(right.shape[1]):
            both[row, left.shape[1] + column] = right[row, column]
    return dense(both, weight, bias, 0.0)


@compiled
def _convolved(values: Floats, high: int, wide: int, stride: int, weight: Floats, bias: Floats) -> Floats:
    """One `Layer` over values of shape (n, rows, columns, channels), as a product with every position's patch."""
    count, height, width, channels = values.shape
    margin = int(height > 1)
    rows, columns = (height + 2 * margin - high) // stride + 1, (width + 2 - wide) // stride + 1
    patches = np.zeros((count * rows * columns, high * wide * channels), np.float32)
    source, target = values.reshape(-1), patches.reshape(-1)
    for at in range(len(patches)):
        index, top, left = at // (rows * columns), at // columns % rows * stride - margin, at % columns * stride - 1
        first, last = max(left, 0) * channels, min(left + wide, width) * channels
        for row in range(max(top, 0), min(top + high, height)):
            start = np.uintp((index * height + row) * width * channels + first)
            place = np.uintp(((at * high + row - top) * wide - left) * channels + first)
            for cell in range(np.uintp(last - first)):
                target[place + cell] = source[start + cell]
    return dense(patches, weight, bias, 0.0).reshape((count, rows, columns, len(bias)))
