"""Decodes a board: after a stroke only the part round the pieces whose scores moved, and after an edit all of it."""

from collections.abc import Collection, Iterable, Sequence

from recognition.graphs.items import Unread
from recognition.graphs.reader.decoding.captions import give_labels, give_names
from recognition.graphs.reader.decoding.drafts import Draft, part_drafts
from recognition.graphs.reader.decoding.grouping import Grouping
from recognition.graphs.reader.decoding.guesses import Habits
from recognition.graphs.reader.decoding.holds import Holds
from recognition.graphs.reader.decoding.index import Drafts, ends_of
from recognition.graphs.reader.decoding.leftovers import leftovers
from recognition.graphs.reader.decoding.memo import Memo
from recognition.graphs.reader.decoding.mending import mendings
from recognition.graphs.reader.decoding.structure import Structure
from recognition.graphs.reader.scoring.neighbours import Rows
from recognition.graphs.reader.scoring.scores import Piece, Scores, as_rows
from recognition.graphs.reader.texts import Texts

WHOLE = 8
"""A board of up to this many pieces is always decoded whole."""
WHOLE_WHEN_SWAYED, SWAYED_SHARE = 128, 0.25
"""So is one of this many when its edges lean another way, or one on which that bears on this share of the pieces."""


class Decoder:
    """Keeps the drafts of one board in step with its scores."""

    def __init__(self, scores: Scores, texts: Texts) -> None:
        self._scores, self._texts = scores, texts
        self._drafts, self._memo = Drafts(), Memo()
        self._holds: Holds | None = None

    def drafts(self, holds: Holds) -> tuple[dict[str, Draft], Collection[str] | None]:
        """Also the ids that may have changed, or None for any. Held items far from all free ink have no draft."""
        changed, same_holds, self._holds = self._scores.take_changes(), holds is self._holds, holds
        leaning, self._drafts.touched = self._drafts.leaning(), {}
        is_local = changed is not None and same_holds and len(self._scores.pieces) > WHOLE
        if (
            is_local
            and self._amend(changed or set(), holds)
            and (self._drafts.leaning() == leaning or self._sway(holds))
        ):
            return self._drafts.by_id, self._drafts.touched
        self._drafts = self._decode(list(self._scores.pieces.values()), holds, Habits())
        return self._drafts.by_id, None

    def _sway(self, holds: Holds) -> bool:
        """Decodes what the board's leaning bears on. False where decoding all of it is about as quick."""
        pieces = self._scores.pieces
        swayed = self._scores.swayed() if len(pieces) > WHOLE_WHEN_SWAYED else set(pieces.values())
        return len(swayed) < SWAYED_SHARE * len(pieces) and self._amend(swayed, holds)

    def _amend(self, changed: set[Piece], holds: Holds) -> bool:
        """Decodes round some pieces, and takes what that says of them. False if it leaves an edge without a node."""
        old, scores = self._drafts, self._scores
        if not (strokes := {piece.trace.id for piece in changed}):
            return True
        strokes |= old.ink_of(old.holding(strokes))
        waiting = old.holding(scores.linking(self._rows(strokes, holds)))
        strokes |= old.ink_of(id for id in waiting if isinstance(old.by_id[id].item, Unread))
        strokes |= old.ink_of(edge for id in old.holding(strokes) for edge in old.at_node.get(id, ()))
        lone = [id for id in strokes if not old.is_sure(id)]
        beside = scores.shapes_beside(self._rows(lone, holds))
        around: set[str] = set()
        while not around.issuperset(linked := strokes | scores.linked(self._rows(strokes, holds))):
            around, elsewhere = old.surroundings(linked | beside)
            new = self._decode(self._pieces(around, holds), holds, elsewhere)
            while not strokes.issuperset(more := old.ink_of(old.holding(strokes)) | new.ink_of(new.holding(strokes))):
                strokes |= more
        dropped, taken = old.holding(strokes), [new.by_id[id] for id in new.holding(strokes)]
        for id in dropped:
            old.drop(id)
        for draft in taken:
            old.put(draft)
        needed = {id for id in dropped if old.at_node.get(id)}.union(*map(ends_of, taken))
        return all(id in old.by_id or id in holds.nodes for id in needed)

    def _pieces(self, strokes: Iterable[str], holds: Holds) -> list[Piece]:
        return [piece for id in strokes for piece in self._scores.of_trace.get(holds.traces[id], ())]

    def _rows(self, strokes: Iterable[str], holds: Holds) -> Rows:
        return as_rows([piece.row for piece in self._pieces(strokes, holds)])

    def _decode(self, pieces: list[Piece], holds: Holds, elsewhere: Habits) -> Drafts:
        self._memo.next_reading()
        grouping = Grouping(self._scores, pieces, holds.groups(self._scores, pieces))
        structure = Structure(grouping, self._memo, elsewhere)
        if grouping.join(mendings(structure)):
            structure = Structure(grouping, self._memo, elsewhere)
        give_names(structure, self._is_number)
        spare_labels = give_labels(structure, holds.typed)
        drafts = Drafts(part_drafts(structure, holds))
        left = {piece.trace for piece in pieces if piece.trace.id not in drafts.of_stroke} & holds.free
        for item in leftovers(structure, spare_labels, left, holds.has_weights):
            drafts.put(Draft(item))
        return drafts

    def _is_number(self, pieces: Sequence[Piece]) -> bool:
        ink = tuple(dict.fromkeys(piece.trace for piece in pieces))
        name = self._texts.labels({"": ink}, set()).get("")
        return not name or not name.text[0].isalpha()
