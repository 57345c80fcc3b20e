"""Keeps the network's opinion of every piece on a board up to date, at a cost that does not grow with the board."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from recognition.graphs.reader import features
from recognition.graphs.reader.cutting import PIECE_ORDER, cut, stretch
from recognition.graphs.reader.features import CENTRE, FRAME, NEIGHBOURS, POINTS, SIZE, SPAN, Frames
from recognition.graphs.reader.network import (
    LINKS_ASKED,
    PAIR_WIDTH,
    PIECE_WIDTH,
    ROUNDS,
    TRAITS_ASKED,
    Link,
    Role,
    Trait,
    shipped_network,
)
from recognition.graphs.reader.trace import Trace, in_order
from recognition.ink.plane import Path, length

Rows = NDArray[np.intp]

WINDOW = 20
"""How many pieces round a change are scored again. The rest pass on what they last said."""
SECOND_LOOKS, _SURE = 4, -0.02
"""So are this many of the least sure pieces, wherever they lie."""
WINDOW_OF_EDIT = 400
"""After a deletion or an undo, a board of up to this many pieces is scored whole, so that no old opinion lingers."""
CANDIDATES = 72
"""How many pieces, nearest by their boxes, are tried as neighbours."""
NOTICEABLE = 0.12
"""A smaller change in a probability is not decoded again."""
SETTLED = 5.0
"""Nor is one in log odds beyond these."""
FAINT = 0.01
"""Links less likely than this are not followed."""
_FAINTEST = np.array([FAINT, FAINT, FAINT, 1 - SETTLED, -SETTLED], np.float32)
_POSSIBLE = -2.0
_CHUNK = 256
"""Pairs are related this many at a time, which keeps the work in the processor's cache."""


class Piece:
    """A stroke, or a part cut out of one. `row` is its place in the arrays of `Scores`."""

    def __init__(self, trace: Trace, index: int, path: Path, frame: Frames, row: int) -> None:
        self.trace, self.path, self.row = trace, path, row
        self.id = f"{trace.id}:{index}" if index else trace.id
        self.order = trace.order + PIECE_ORDER * index
        self.outline: Path = frame[:POINTS]
        self.centre, self.size = complex(frame[CENTRE]), float(frame[SIZE].real)

    @cached_property
    def length(self) -> float:
        return length(self.path)


class Scores:
    """The pieces of some strokes, and arrays with a row for each. The row of a piece that has gone is used again.

    `roles` has log probabilities, shape (n, 9), and `traits` logits, (n, 5). `links`, (n, NEIGHBOURS, 5), relates a
    piece to its `neighbours`: probabilities for the links that pick one, and logits for the others.
    """

    def __init__(self) -> None:
        self.pieces: dict[int, Piece] = {}
        self.of_trace: dict[Trace, list[Piece]] = {}
        self.alive = np.zeros(0, bool)
        self.neighbours = np.zeros((0, NEIGHBOURS), np.intp)
        self.roles = np.zeros((0, len(Role)), np.float32)
        self.traits = np.zeros((0, len(Trait)), np.float32)
        self.links = np.zeros((0, NEIGHBOURS, len(Link)), np.float32)
        self.shown = np.zeros((0, len(Role)), bool)
        """The role that each piece was last decoded in."""
        self._latest = 0
        self._changed: set[Piece] | None = set()
        self._verdicts = np.zeros((0, len(Role) + len(Trait) + NEIGHBOURS * len(Link)), np.float32)
        self._frames = np.zeros((0, FRAME), complex)
        self._remote = np.zeros((0, NEIGHBOURS))
        self._unrelated = np.zeros((0, NEIGHBOURS), bool)
        self._shapes = np.zeros((0, PIECE_WIDTH), np.float32)
        self._pairs = np.zeros((0, NEIGHBOURS, PAIR_WIDTH), np.float32)
        self._offers = np.zeros((0, ROUNDS + 1, PAIR_WIDTH), np.float32)

    def show(self, traces: set[Trace]) -> None:
        """Makes these the strokes that are scored."""
        gone = [piece.row for trace in self.of_trace.keys() - traces for piece in self.of_trace.pop(trace)]
        new = in_order(traces - self.of_trace.keys())
        if not gone and not new:
            return
        is_edit = bool(gone) or new[0].order < self._latest
        self._latest = max([self._latest, *(trace.order for trace in new)])
        nearness = [self._remove(gone)] if gone else []
        nearness += [self._insert(row) for row in self._add(new)]
        rows = self.alive.nonzero()[0]
        if len(rows) > (WINDOW_OF_EDIT if is_edit else WINDOW):
            sureness = self.roles[rows].max(axis=1)
            unsure = np.argpartition(sureness, SECOND_LOOKS)[:SECOND_LOOKS]
            wanted = self._unrelated.nonzero()[0], rows[unsure[sureness[unsure] < _SURE]]
            rows = np.unique(np.concatenate([*wanted, *(near[:WINDOW] for near in nearness)]))
        if len(rows):
            self._relate()
            self._score(rows)
        if gone or not len(rows):
            self._changed = None
        elif self._changed is not None:
            self._changed.update(self.pieces[row] for row in self._moved(rows).tolist())

    def take_changes(self) -> set[Piece] | None:
        """The pieces whose scores have moved since the last call; None if any has gone."""
        changed, self._changed = self._changed, set()
        return changed

    def linked(self, rows: list[int]) -> set[Piece]:
        """The neighbours that some pieces may be linked to."""
        return {self.pieces[row] for row in self.neighbours[rows][self._are_linked(rows)].tolist()}

    def shapes_beside(self, rows: list[int]) -> set[Piece]:
        """For those pieces that may be marks, or lines with a loose end, the neighbours that may bear on them."""
        may_be_mark = self.roles[:, [Role.MARK, Role.BARE, Role.GESTURE]].max(axis=1) > _POSSIBLE
        may_be_line = self.roles[:, Role.LINE] > _POSSIBLE
        to_marks = self.links[rows, :, : Link.OWNER] * may_be_mark[self.neighbours[rows], None]
        is_loose = may_be_line[rows] & (to_marks.sum(axis=1).min(axis=1, initial=1) < 0.5)
        wanted = may_be_mark[self.neighbours[rows]] & (may_be_mark[rows] | is_loose)[:, None]
        wanted |= (may_be_line | (self.roles[:, Role.NAME] > _POSSIBLE))[self.neighbours[rows]] & is_loose[:, None]
        return {self.pieces[row] for row in self.neighbours[rows][wanted].tolist()}

    def linking(self, rows: list[int]) -> set[Piece]:
        """The pieces that may be linked to some others."""
        wanted = np.zeros_like(self.alive)
        wanted[rows] = True
        lists = wanted[self.neighbours]
        others = (lists.any(axis=1) & self.alive).nonzero()[0]
        return {self.pieces[row] for row in others[(lists[others] & self._are_linked(others)).any(axis=1)].tolist()}

    def _are_linked(self, rows: list[int] | Rows) -> np.ndarray:
        asked = np.exp(self.roles[rows]) @ LINKS_ASKED > FAINT
        return np.asarray(((self.links[rows] > _FAINTEST) & asked[:, None]).any(axis=2))

    def chances(self, rows: Iterable[int], trait: Trait) -> list[float]:
        return expit(self.traits[list(rows), trait]).tolist()

    def _moved(self, rows: Rows) -> Rows:
        """Those rows whose verdict is clearly other than when they were last among the changes."""
        roles, links = np.exp(self.roles[rows]), self.links[rows]
        links[..., Link.SAME :] = links[..., Link.SAME :].clip(-SETTLED, SETTLED) / (2 * SETTLED)
        links *= (roles @ LINKS_ASKED)[:, None]
        traits = self.traits[rows].clip(-SETTLED, SETTLED) / (2 * SETTLED) * (roles @ TRAITS_ASKED)
        verdicts = np.concatenate((2 * roles, traits, links.reshape(len(rows), -1)), axis=1)
        moved = np.abs(verdicts - self._verdicts[rows]).max(axis=1, initial=0) > NOTICEABLE
        self._verdicts[rows[moved]] = verdicts[moved]
        return rows[moved]

    def _add(self, traces: tuple[Trace, ...]) -> list[int]:
        parts = [(t, index, stretch(t.raw, *span)) for t in traces for index, span in enumerate(cut(t.raw))]
        if not parts:
            return []
        if (short := len(parts) + len(self.pieces) - len(self.alive)) > 0:
            more = short + 16 + len(self.alive) // 4
            for name, array in list(vars(self).items()):
                if isinstance(array, np.ndarray):
                    setattr(self, name, np.concatenate((array, np.zeros((more, *array.shape[1:]), array.dtype))))
        rows = (~self.alive).nonzero()[0][: len(parts)].tolist()
        orders = [trace.order + PIECE_ORDER * index for trace, index, _ in parts]
        frames, shapes = features.describe([path for _, _, path in parts], orders)
        self._frames[rows], self._shapes[rows] = frames, shipped_network().embed("shape", shapes)
        self.shown[rows] = self._verdicts[rows] = False
        for row, part, frame in zip(rows, parts, frames, strict=True):
            self.pieces[row] = piece = Piece(*part, frame, row)
            self.of_trace.setdefault(piece.trace, []).append(piece)
        return rows

    def _remove(self, gone: list[int]) -> Rows:
        """Gives the pieces that lay nearest."""
        for row in gone:
            del self.pieces[row]
        self.alive[gone] = self._unrelated[gone] = False
        for row in (self.alive & np.isin(self.neighbours, gone).any(axis=1)).nonzero()[0].tolist():
            self._list_neighbours(row)
        return self._candidates(gone[0])

    def _insert(self, row: int) -> Rows:
        """Makes a piece the neighbour of others, in place of their farthest. Gives the pieces nearest to it."""
        self.alive[row] = True
        others, theirs = self._list_neighbours(row)
        places = self._remote[others].argmax(axis=1)
        nearer = (theirs < self._remote[others, places]) & (others != row)
        at = others[nearer], places[nearer]
        self.neighbours[at], self._remote[at], self._unrelated[at] = row, theirs[nearer], True
        return others

    def _list_neighbours(self, row: int) -> tuple[Rows, NDArray[np.float64]]:
        """Gives the candidates, and how far this piece is from each as it sees it."""
        others = self._candidates(row)
        ours, theirs = (remote.ravel() for remote in features.remoteness(self._frames[[row]], self._frames[others]))
        ours[others == row] = -1
        ranked = ours.argsort(kind="stable")[:NEIGHBOURS]
        self.neighbours[row], self._remote[row], self._unrelated[row] = row, np.inf, True
        self.neighbours[row, : len(ranked)], self._remote[row, : len(ranked)] = others[ranked], ours[ranked]
        return others, theirs

    def _candidates(self, row: int) -> Rows:
        """The pieces whose boxes lie nearest; in that order, if there are more than a window's."""
        rows = self.alive.nonzero()[0]
        if len(rows) <= WINDOW:
            return rows
        own = self._frames[row]
        gaps = features.box_remoteness(own[CENTRE], own[SPAN], self._frames[rows, CENTRE], self._frames[rows, SPAN])
        gaps[rows == row] = -1
        return rows[gaps.argsort(kind="stable")[:CANDIDATES]]

    def _relate(self) -> None:
        rows, places = self._unrelated.nonzero()
        for start in range(0, len(rows), _CHUNK):
            at = rows[start : start + _CHUNK], places[start : start + _CHUNK]
            pairs = features.relate(self._frames[at[0]], self._frames[self.neighbours[at]])
            self._pairs[at] = shipped_network().embed("pair", pairs)
        self._unrelated[rows, places] = False

    def _score(self, rows: Rows) -> None:
        network, neighbours = shipped_network(), self.neighbours[rows].T
        states, pairs = self._shapes[rows], self._pairs[rows, np.arange(NEIGHBOURS)[:, None]]
        for round in range(ROUNDS + 1):
            normal, own, self._offers[rows, round] = network.offers(round, states)
            messages = network.messages(round, pairs, own, self._offers[neighbours, round])
            if round < ROUNDS:
                pairs += messages
                states = network.updated(round, states, normal, messages)
        kinds, links = network.logits(normal, messages)
        roles = kinds[:, : len(Role)] - kinds[:, : len(Role)].max(axis=1, keepdims=True)
        picks = np.exp(np.maximum(links[..., : Link.SAME] - links[..., : Link.SAME].max(axis=0), -30))
        links[..., : Link.SAME] = picks / picks.sum(axis=0)
        self.roles[rows] = roles - np.log(np.exp(roles).sum(axis=1, keepdims=True))
        self.traits[rows], self.links[rows] = kinds[:, len(Role) :], links.transpose(1, 0, 2)
