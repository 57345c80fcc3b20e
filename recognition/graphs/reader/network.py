"""The network that scores pieces, run with NumPy. `fitting.train` has its PyTorch twin."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recognition.graphs.reader.features import Floats

WEIGHTS = Path(__file__).parent / "weights" / "pieces.npz"
FORMAT = 1

PIECE_WIDTH = 128
PAIR_WIDTH = 64
HIDDEN_WIDTH = 192
ROUNDS = 4


class Role(IntEnum):
    """What a piece is."""

    MARK = 0
    """A node's ring, box or dot, or a part of one."""
    BARE = 1
    """A name that is all there is of its node."""
    NAME = 2
    LINE = 3
    HEAD = 4
    LABEL = 5
    START = 6
    """The shaft of a start arrow."""
    NOTE = 7
    GESTURE = 8


class Trait(IntEnum):
    """What holds of the item that a piece is in."""

    FORWARD = 0
    """An arrow points the way that this piece was drawn."""
    BACKWARD = 1
    DASHED = 2
    ACCEPTING = 3
    CORNER = 4
    """A bare name stands beside the point where its lines meet."""


class Link(IntEnum):
    """How a piece relates to a neighbour. For the first three it picks one neighbour, or itself for none."""

    FIRST = 0
    """A line's first end is there: at a node, at more of its own line, or on an arrow that it joins."""
    LAST = 1
    OWNER = 2
    """The node that a name names, or the line that a label or a head is on."""
    SAME = 3
    """They are parts of one item."""
    THROUGH = 4
    """The neighbour is a line that runs through this node and on."""


NODES, LINES, OWNED = (Role.MARK, Role.BARE), (Role.LINE, Role.START), (Role.NAME, Role.LABEL, Role.HEAD)
TRAITS_ASKED, LINKS_ASKED = (
    np.array([[role in roles for roles in columns] for role in Role], np.float32)
    for columns in (
        (LINES, LINES, LINES, (Role.MARK,), (Role.BARE,)),
        (LINES, LINES, OWNED, NODES + LINES + OWNED, NODES),
    )
)
"""A row for each role, with 1 for the traits and the links that mean something for it."""


class Network:
    """Fitted weights, by the names that `fitting.train` gives them.

    Pieces have states of shape (n, PIECE_WIDTH), and their pairs with k neighbours (n, k, PAIR_WIDTH).
    """

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        if weights["format"] != FORMAT:
            raise ValueError(f"Graph reader weights of format {weights['format']}; this release reads {FORMAT}.")
        self._weights = {name: np.ascontiguousarray(array.T, np.float32) for name, array in weights.items()}

    def embed(self, kind: str, features: Floats) -> Floats:
        """The first state of each "shape" or "pair"."""
        return self._dense(f"{kind}.2", _relu(self._dense(f"{kind}.0", features)))

    def offers(self, round: int, states: Floats) -> tuple[Floats, Floats, Floats]:
        """The normalised states, and what they add to their own pairs and to the pairs in which they are neighbours."""
        normal = states / np.sqrt(np.einsum("ij,ij->i", states, states) / PIECE_WIDTH + 1e-5)[:, None]
        both = self._dense(f"offer.{round}", normal)
        return normal, both[:, :PAIR_WIDTH], both[:, PAIR_WIDTH:]

    def messages(self, round: int, pairs: Floats, own: Floats, theirs: Floats) -> Floats:
        """`pairs` and `theirs` have shape (k, n, PAIR_WIDTH), and `own` (n, PAIR_WIDTH)."""
        mixed = (pairs.reshape(-1, PAIR_WIDTH) @ self._weights[f"mix.{round}.weight"]).reshape(pairs.shape)
        mixed += own
        mixed += theirs
        return _relu(mixed)

    def updated(self, round: int, states: Floats, normal: Floats, messages: Floats) -> Floats:
        heard = np.concatenate((normal, messages.max(axis=0), messages.sum(axis=0) / len(messages)), axis=1)
        return states + self._dense(f"update.{round}.2", _relu(self._dense(f"update.{round}.0", heard)))

    def logits(self, normal: Floats, messages: Floats) -> tuple[Floats, Floats]:
        """Of roles and then traits, shape (n, 14), and of links, (k, n, 5), after the last round."""
        links = self._dense("links", messages.reshape(-1, PAIR_WIDTH))
        return self._dense("kinds", normal), links.reshape(*messages.shape[:2], -1)

    def _dense(self, name: str, values: Floats) -> Floats:
        return values @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS) as weights:
        return Network(weights)


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)
