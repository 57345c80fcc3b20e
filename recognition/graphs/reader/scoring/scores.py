"""Keeps the network's opinion of every piece on a board up to date, at a cost that does not grow with the board."""

from collections.abc import Iterable
from math import tanh

import numpy as np

from recognition.compiled import compiled
from recognition.graphs.reader.scoring import features, opinions
from recognition.graphs.reader.scoring.cutting import PIECE_ORDER
from recognition.graphs.reader.scoring.features import (
    CENTRE,
    CHORD,
    FRAME,
    POINTS,
    SHAPE_FEATURES,
    SIZE,
    Floats,
    Frames,
)
from recognition.graphs.reader.scoring.neighbours import NEIGHBOURS, Flags, Rows, candidates, insert
from recognition.graphs.reader.scoring.network import (
    LINKS,
    PAIR_WIDTH,
    PIECE_WIDTH,
    ROLES,
    ROUNDS,
    TRAITS,
    Role,
    Trait,
    shipped_network,
)
from recognition.graphs.reader.scoring.shared import Shared
from recognition.graphs.reader.trace import Trace, in_order
from recognition.ink.plane import Path, length, norm

WINDOW = 16
"""How many pieces round a change are scored again. The rest pass on what they last said."""
SECOND_LOOKS, _SURE = 4, 0.98
"""So are this many of the least sure pieces, wherever they lie, if their neighbours have been."""
WINDOW_OF_EDIT = 400
"""After a deletion or an undo, a board of up to this many pieces is scored whole, so that no old opinion lingers."""
RING_GAP = 0.3
"""A gesture whose ends lie within this share of its size is a ring. If it is left as ink, it is a node's."""
UNSHOWN = -1
_MARK, _GESTURE = int(Role.MARK), int(Role.GESTURE)
_UNLINKED = np.array([0, 0, 0, -9, -9], np.float32)
"""What a piece says of a new neighbour until it is scored again."""


class Piece:
    """A stroke, or a part cut out of one. `row` is its place in the arrays of `Scores`."""

    def __init__(self, trace: Trace, index: int, path: Path, frame: Frames, row: int) -> None:
        self.trace, self.path, self.row, self.length = trace, path, row, length(path)
        self.id = f"{trace.id}:{index}" if index else trace.id
        self.order = trace.order + PIECE_ORDER * index
        self.outline: Path = frame[:POINTS].copy()
        self.centre, self.size = complex(frame[CENTRE]), float(frame[SIZE].real)
        self.gesture = 0.0
        """The probability that it is a gesture."""


class Scores:
    """The pieces of some strokes, and arrays with a row for each. The row of a piece that has gone is used again.

    `roles` has probabilities, shape (n, 9), and `traits` logits, (n, 5). `links`, (n, NEIGHBOURS, 5), relates a
    piece to its `neighbours`: probabilities for the links that pick one, and logits for the others.
    """

    def __init__(self) -> None:
        self.pieces: dict[int, Piece] = {}
        self.of_trace: dict[Trace, list[Piece]] = {}
        self.alive = np.zeros(0, bool)
        self.neighbours = np.zeros((0, NEIGHBOURS), np.intp)
        self.roles = np.zeros((0, ROLES), np.float32)
        self.traits = np.zeros((0, TRAITS), np.float32)
        self.links = np.zeros((0, NEIGHBOURS, LINKS), np.float32)
        self.shown = np.zeros(0, np.intp)
        """The role that each piece was last decoded in, or UNSHOWN."""
        self.page = np.zeros(ROLES)
        """The sum of `roles`."""
        self._unsure: dict[int, float] = {}
        self._latest = self._turn = 0
        self._turns = np.zeros(0, np.intp)
        """At which `_turn` each piece was last scored."""
        self._changed: set[Piece] | None = set()
        self._verdicts = np.zeros((0, opinions.VERDICT), np.float32)
        self._frames = np.zeros((0, FRAME), complex)
        self._boxes = np.zeros((0, 2), complex)
        self._remote = np.zeros((0, NEIGHBOURS))
        self._unrelated = np.zeros((0, NEIGHBOURS), bool)
        self._shapes = np.zeros((0, PIECE_WIDTH), np.float32)
        self._pairs = Shared(np.zeros((0, NEIGHBOURS, PAIR_WIDTH), np.float32))
        self._offers = Shared(np.zeros((0, ROUNDS + 1, PAIR_WIDTH), np.float32))

    def change(self, coming: set[Trace], leaving: set[Trace]) -> None:
        """Scores some more strokes, and forgets some others."""
        gone = [piece.row for trace in in_order(leaving) for piece in self.of_trace.pop(trace)]
        new = in_order(coming)
        if not gone and not new:
            return
        is_edit = bool(gone) or new[0].order < self._latest
        self._latest = max([self._latest, *(trace.order for trace in new)])
        near = self._remove(gone) if gone else []
        for trace in new:
            near += self._add(trace)
        related, self._turn = self._relate(), self._turn + 1
        if len(self.pieces) > (WINDOW_OF_EDIT if is_edit else WINDOW):
            unsure = sorted(self._unsure, key=self._unsure.__getitem__)[:SECOND_LOOKS]
            near += related if is_edit or len(new) > 1 else ()
            rows = _with_news(as_rows(unsure + near), len(unsure), self.neighbours, self._turns, self._turn)
        else:
            rows = as_rows(self.pieces)
            self._turns[rows] = self._turn
        if len(rows):
            self._score(rows)
        if gone or not len(rows):
            self._changed = None
        elif self._changed is not None:
            moved = opinions.moved(rows, self.roles, self.traits, self.links, self._verdicts)
            self._changed.update(map(self.pieces.__getitem__, moved))

    def take_changes(self) -> set[Piece] | None:
        """The pieces whose scores have moved since the last call; None if any has gone."""
        changed, self._changed = self._changed, set()
        return changed

    def linked(self, rows: Rows) -> set[str]:
        """The strokes of the neighbours that some pieces may be linked to."""
        return self._strokes(opinions.linked(rows, self.neighbours, self.roles, self.links))

    def linking(self, rows: Rows) -> set[str]:
        """The strokes that may be linked to some pieces."""
        return self._strokes(opinions.linking(rows, self.alive, self.neighbours, self.roles, self.links))

    def shapes_beside(self, rows: Rows) -> set[str]:
        """The strokes that may bear on those pieces that may be marks, or lines with a loose end."""
        return self._strokes(opinions.shapes_beside(rows, self.neighbours, self.roles, self.links))

    def swayed(self) -> set[Piece]:
        """The pieces that are read by the board's habits too: lines, rings that may be double, and doubtful labels."""
        is_line = (self.shown == Role.LINE) | (self.shown == Role.START)
        is_ring = (self.shown == Role.MARK) & (self.traits[:, Trait.ACCEPTING] > 0)
        is_label = (self.shown == Role.NOTE) & (self.roles[:, Role.LABEL] > opinions.MAY_BE_LABEL)
        return {self.pieces[row] for row in np.flatnonzero(self.alive & (is_line | is_ring | is_label)).tolist()}

    def neighbours_of(self, pieces: list[Piece]) -> list[int]:
        """Their rows, with repeats."""
        rows: list[int] = []
        for piece in pieces:
            rows += self.neighbours[piece.row].tolist()
        return rows

    def chances(self, rows: Iterable[int], trait: Trait) -> list[float]:
        """The logistic function of each one's log odds, in a form that cannot overflow."""
        return [0.5 + 0.5 * tanh(self.traits.item(row, trait) / 2) for row in rows]

    def mean_odds(self, pieces: list[Piece], trait: Trait) -> float:
        return float(sum([self.traits.item(piece.row, trait) for piece in pieces]) / len(pieces))

    def _strokes(self, rows: list[int]) -> set[str]:
        return {self.pieces[row].trace.id for row in rows}

    def _add(self, trace: Trace) -> list[int]:
        """Gives the pieces that lie nearest."""
        network, near = shipped_network(), []
        self.of_trace[trace] = []
        for index, path in enumerate(network.cutter.pieces(trace.raw)):
            if len(self.pieces) == len(self.alive):
                self._grow()
            row, shape = int(self.alive.argmin()), np.empty((1, SHAPE_FEATURES), np.float32)
            features.describe(path, trace.order + PIECE_ORDER * index, self._frames[row], shape[0])
            self._shapes[row], self.shown[row], self._verdicts[row] = network.embed("shape", shape), UNSHOWN, 0
            self.pieces[row] = Piece(trace, index, path, self._frames[row], row)
            self.of_trace[trace].append(self.pieces[row])
            near += [row, *self._insert(row)[:WINDOW].tolist()]
        return near

    def _grow(self) -> None:
        """In place, since a copy would hold a large board up. So no view of an array may be kept."""
        rows = 32 + len(self.alive) * 9 // 8
        for array in (*vars(self).values(), self._pairs.array, self._offers.array):
            if isinstance(array, np.ndarray) and array is not self.page:
                array.resize((rows, *array.shape[1:]), refcheck=False)

    def _remove(self, gone: list[int]) -> list[int]:
        """Gives the pieces that lay nearest."""
        for row in gone:
            del self.pieces[row]
            self._unsure.pop(row, None)
        self.page -= self.roles[gone].sum(axis=0)
        self.alive[gone] = self._unrelated[gone] = self.roles[gone] = False
        bereft = self.alive[:, None] & np.isin(self.neighbours, gone)
        self._remote[bereft] = np.inf
        for row in np.flatnonzero(bereft.any(axis=1)).tolist():
            self._insert(row)
        centre, span = self._boxes[gone[0]]
        return candidates(centre, span, self._boxes, self.alive)[:WINDOW].tolist()

    def _insert(self, row: int) -> Rows:
        return insert(row, self._frames, self._boxes, self.alive, self.neighbours, self._remote, self._unrelated)

    def _relate(self) -> list[int]:
        """Gives the rows whose neighbours had changed."""
        rows, places, others = _take_unrelated(self._unrelated, self.neighbours, self.links)
        if len(rows):
            pairs = shipped_network().embed("pair", features.relate(self._frames, rows, others))
            _put(self._pairs.to_write(rows), rows, places, pairs)
        return rows.tolist()

    def _score(self, rows: Rows) -> None:
        offers = self._offers.to_write(rows)
        scored = shipped_network().score(rows, self.neighbours, self._shapes, self._pairs.array, offers)
        kept = self.roles, self.traits, self.links
        for row, gesture, sureness in _keep(rows, scored, self._frames, kept, self.page):
            self.pieces[row].gesture = gesture
            if sureness < _SURE:
                self._unsure[row] = sureness
            else:
                self._unsure.pop(row, None)


@compiled
def _with_news(rows: Rows, optional: int, neighbours: Rows, turns: Rows, turn: int) -> Rows:
    """Gives a `turn` to some rows, and lists them in order. The first few get none if they would hear nothing new."""
    for row in rows[optional:]:
        turns[row] = turn
    for _ in range(optional):
        for row in rows[:optional]:
            for other in neighbours[row]:
                turns[row] = turn if turns[other] > turns[row] else turns[row]
    return np.array([row for row in range(len(turns)) if turns[row] == turn])


@compiled
def _take_unrelated(unrelated: Flags, neighbours: Rows, links: Floats) -> tuple[Rows, Rows, Rows]:
    """The row, the place and the neighbour of each new pair. Each is unlinked until it is scored."""
    flags, count = unrelated.reshape(-1), np.int32(0)
    for at in range(len(flags)):
        count = np.int32(count + flags[at])
    found, at = np.empty((3, count), np.intp), len(flags)
    while count:
        at -= 1
        if flags[at]:
            row, place, count, flags[at] = at // NEIGHBOURS, at % NEIGHBOURS, count - 1, False
            found[0, count], found[1, count], found[2, count] = row, place, neighbours[row, place]
            for link in range(LINKS):
                links[row, place, link] = _UNLINKED[link]
    return found[0], found[1], found[2]


@compiled
def _put(pairs: Floats, rows: Rows, places: Rows, values: Floats) -> None:
    for index in range(len(rows)):
        for column in range(PAIR_WIDTH):
            pairs[rows[index], places[index], column] = values[index, column]


@compiled
def _keep(
    rows: Rows,
    scored: tuple[Floats, Floats, Floats],
    frames: Frames,
    kept: tuple[Floats, Floats, Floats],
    page: np.ndarray,
) -> list[tuple[int, float, float]]:
    """Writes some rows' new scores. Gives each row, the chance that it is a gesture, and that of its likeliest role."""
    (new_roles, new_traits, new_links), (roles, traits, links) = scored, kept
    found = []
    for index, row in enumerate(rows):
        chances, sureness = new_roles[index], 0.0
        gesture = chances[_GESTURE]
        if gesture > 0.5 and frames[row, SIZE].real > 0 and norm(frames[row, CHORD]) < RING_GAP:
            chances[_MARK], chances[_GESTURE] = gesture, chances[_MARK]
        for role in range(ROLES):
            page[role] += chances[role] - roles[row, role]
            roles[row, role], sureness = chances[role], max(sureness, chances[role])
        for trait in range(TRAITS):
            traits[row, trait] = new_traits[index, trait]
        for place in range(NEIGHBOURS):
            for link in range(LINKS):
                links[row, place, link] = new_links[index, place, link]
        found.append((row, float(gesture), sureness))
    return found


def as_rows(rows: Iterable[int]) -> Rows:
    return np.fromiter(rows, np.intp)
