"""The network that scores pieces, as the board runs it. `fitting.train` has its PyTorch twin."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from math import exp, sqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.dense import dense, packed, product
from recognition.graphs.reader.scoring.cutting import Cutter
from recognition.graphs.reader.scoring.features import Floats
from recognition.graphs.reader.scoring.neighbours import NEIGHBOURS, Rows

WEIGHTS = Path(__file__).parent / "weights" / "pieces.npz"
FORMAT = 2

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
ROLES, TRAITS, LINKS, PICKS = len(Role), len(Trait), len(Link), int(Link.SAME)

Layer = tuple[Floats, Floats]
"""Weights, `packed`, and biases; or a stack of those, one for each round."""


class Network:
    """Fitted weights, by the names that `fitting.train` gives them. `cutter` makes the pieces."""

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        if weights["format"] != FORMAT:
            raise ValueError(f"Graph reader weights of format {weights['format']}; this release reads {FORMAT}.")

        def stacked(name: str, count: int) -> Floats:
            return np.array([weights[name.format(index)].T for index in range(count)])

        def layers(name: str, count: int) -> Layer:
            return packed(stacked(f"{name}.weight", count)), stacked(f"{name}.bias", count).astype(np.float32)

        def layer(name: str) -> Layer:
            weight, bias = layers(name, 1)
            return weight[0], bias[0]

        self.cutter = Cutter(weights)
        self._embeddings = {kind: (layer(f"{kind}.0"), layer(f"{kind}.2")) for kind in ("shape", "pair")}
        self._rounds = (
            packed(stacked("mix.{}.weight", ROUNDS + 1)),
            layers("offer.{}", ROUNDS + 1),
            layers("update.{}.0", ROUNDS),
            layers("update.{}.2", ROUNDS),
        )
        self._outputs = layer("kinds"), layer("links")

    def embed(self, kind: str, features: Floats) -> Floats:
        """The first state of each "shape", shape (n, PIECE_WIDTH), or "pair", (n, PAIR_WIDTH)."""
        return _embed(features, *self._embeddings[kind])

    def score(
        self, rows: Rows, neighbours: Rows, shapes: Floats, pairs: Floats, offers: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Scores some rows of a board of n pieces. The other pieces pass on what they last offered.

        Parameters
        ----------
        rows : array of shape (m,)
        neighbours : array of shape (n, NEIGHBOURS)
        shapes, pairs : arrays of shape (n, PIECE_WIDTH) and (n, NEIGHBOURS, PAIR_WIDTH)
            As `embed` gives them.
        offers : array of shape (n, ROUNDS + 1, PAIR_WIDTH)
            What each piece tells its neighbours in each round. Those of `rows` are written.

        Returns
        -------
        roles, traits, links : arrays of shape (m, ROLES), (m, TRAITS) and (m, NEIGHBOURS, LINKS)
            Probabilities for the roles and the links that pick a neighbour; log odds for the rest.
        """
        return _verdicts(*_converse(rows, neighbours, shapes, pairs, offers, *self._rounds), *self._outputs)


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS) as weights:
        return Network(weights)


@compiled
def _embed(features: Floats, first: Layer, second: Layer) -> Floats:
    return dense(dense(features, first[0], first[1], 0.0), second[0], second[1], -np.inf)


@compiled
def _converse(
    rows: Rows,
    neighbours: Rows,
    shapes: Floats,
    first_pairs: Floats,
    offers: Floats,
    mix: Floats,
    offer: Layer,
    hear: Layer,
    update: Layer,
) -> tuple[Floats, Floats]:
    """The rounds of message passing. Gives the pieces' last states, normalised, and the last messages."""
    count, zero = len(rows), np.float32(0)
    states, normal = np.empty((count, PIECE_WIDTH), np.float32), np.empty((count, PIECE_WIDTH), np.float32)
    pairs = np.empty((count * NEIGHBOURS, PAIR_WIDTH), np.float32)
    heard = np.empty((count, PIECE_WIDTH + 2 * PAIR_WIDTH), np.float32)
    for index in range(count):
        _copy(shapes[rows[index]], states[index])
        for place in range(NEIGHBOURS):
            _copy(first_pairs[rows[index], place], pairs[index * NEIGHBOURS + place])
    for round in range(ROUNDS + 1):
        for index in range(count):
            square = zero
            for column in range(PIECE_WIDTH):
                square += states[index, column] * states[index, column]
            shrink = np.float32(1 / sqrt(square / PIECE_WIDTH + 1e-5))
            for column in range(PIECE_WIDTH):
                normal[index, column] = states[index, column] * shrink
        offered, messages = dense(normal, offer[0][round], offer[1][round], -np.inf), product(pairs, mix[round])
        for index in range(count):
            _copy(offered[index, PAIR_WIDTH:], offers[rows[index], round])
        for index in range(count):
            _copy(normal[index], heard[index])
            _hear(index, neighbours[rows[index]], offered, offers, round, messages, pairs, heard)
        if round < ROUNDS:
            change = _embed(heard, (hear[0][round], hear[1][round]), (update[0][round], update[1][round]))
            for index in range(count):
                for column in range(PIECE_WIDTH):
                    states[index, column] += change[index, column]
    return normal, messages


@compiled
def _hear(
    index: int, others: Rows, own: Floats, offers: Floats, round: int, messages: Floats, pairs: Floats, heard: Floats
) -> None:
    """Finishes a piece's messages, adds each to its pair's state, and gives the piece the most and the mean of them."""
    first, zero = index * NEIGHBOURS, np.float32(0)
    for place in range(NEIGHBOURS):
        other = others[place]
        for column in range(PAIR_WIDTH):
            message = messages[first + place, column] + own[index, column] + offers[other, round, column]
            messages[first + place, column] = max(message, zero)
    for place in range(NEIGHBOURS):
        for column in range(PAIR_WIDTH):
            pairs[first + place, column] += messages[first + place, column]
    for column in range(PAIR_WIDTH):
        most = mean = zero
        for place in range(NEIGHBOURS):
            most, mean = max(most, messages[first + place, column]), mean + messages[first + place, column]
        heard[index, PIECE_WIDTH + column] = most
        heard[index, PIECE_WIDTH + PAIR_WIDTH + column] = mean * np.float32(1 / NEIGHBOURS)


@compiled
def _copy(source: Floats, target: Floats) -> None:
    for column in range(len(source)):
        target[column] = source[column]


@compiled
def _verdicts(normal: Floats, messages: Floats, of_kinds: Layer, of_links: Layer) -> tuple[Floats, Floats, Floats]:
    kinds = dense(normal, of_kinds[0], of_kinds[1], -np.inf)
    links = dense(messages, of_links[0], of_links[1], -np.inf).reshape((len(normal), NEIGHBOURS, LINKS))
    for index in range(len(normal)):
        _to_shares(kinds[index, :ROLES])
        for link in range(PICKS):
            _to_shares(links[index, :, link])
    return kinds[:, :ROLES], kinds[:, ROLES:], links


@compiled
def _to_shares(logits: Floats) -> None:
    most, total = -np.inf, 0.0
    for logit in logits:
        most = max(most, logit)
    for index in range(len(logits)):
        logits[index] = exp(max(logits[index] - most, -30))
        total += logits[index]
    for index in range(len(logits)):
        logits[index] /= total
