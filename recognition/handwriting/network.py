"""The character classifier: two stacks of convolutions, over the picture and the path, run with NumPy."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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


class Network:
    """Fitted weights, by the names that `fitting.train` gives them."""

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        if weights["format"] != FORMAT:
            raise ValueError(f"Handwriting weights of format {weights['format']}; this release reads {FORMAT}.")
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}

    def embed(self, traces: Floats) -> Floats:
        """Shape (n, 48, 3) to (n, 256); alike characters lie close together."""
        outputs = []
        for (branch, layers), values in zip(BRANCHES.items(), features(traces), strict=True):
            for number, layer in enumerate(layers):
                patches, shape = _patches(values, layer)
                values = np.maximum(self._dense(f"{branch}{number}", patches), 0).reshape(*shape, -1)
            outputs.append(values.reshape(len(traces), -1))
        return np.maximum(self._dense("embedding", np.concatenate(outputs, axis=1)), 0)

    def logits(self, embeddings: Floats) -> NDArray[np.float64]:
        """Unnormalised log probabilities of CLASSES, shape (n, 71)."""
        return self._dense("classes", embeddings).astype(np.float64)

    def _dense(self, name: str, values: Floats) -> Floats:
        return values @ self._weights[f"{name}_weight"] + self._weights[f"{name}_bias"]


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS) as weights:
        return Network(weights)


def softmax(logits: NDArray[np.float64]) -> Probabilities:
    """Rows of probabilities, none of them 0."""
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -40))
    return odds / odds.sum(axis=1, keepdims=True)


def _patches(values: Floats, layer: Layer) -> tuple[Floats, tuple[int, ...]]:
    """One row for every position of the kernel, and the shape (n, rows, columns) that the rows fold into."""
    count, height, width, channels = values.shape
    cells = np.zeros((count, height * width + 1, channels), np.float32)
    cells[:, :-1] = values.reshape(count, -1, channels)
    windows = _windows(height, width, layer)
    return cells.take(windows, axis=1).reshape(-1, windows[0, 0].size * channels), (count, *windows.shape[:2])


@cache
def _windows(height: int, width: int, layer: Layer) -> NDArray[np.intp]:
    """The cells under each position of the kernel; padding points at one extra cell past the end."""
    margin = int(height > 1)
    cells = np.arange(height * width).reshape(height, width)
    padded = np.pad(cells, ((margin, margin), (1, 1)), constant_values=cells.size)
    return np.lib.stride_tricks.sliding_window_view(padded, layer.kernel)[:: layer.stride, :: layer.stride].copy()
