"""Decodes a board: all of a small one, and of a large one only the part round what was scored again."""

from collections.abc import Iterable, Sequence

from recognition.graphs.items import Edge
from recognition.graphs.reader.captions import give_labels, give_names
from recognition.graphs.reader.drafts import Draft, part_drafts
from recognition.graphs.reader.grouping import FAINT, Grouping
from recognition.graphs.reader.holds import Holds
from recognition.graphs.reader.leftovers import leftovers
from recognition.graphs.reader.memo import Memo
from recognition.graphs.reader.mending import mendings
from recognition.graphs.reader.scoring import Piece, Scores
from recognition.graphs.reader.structure import Structure
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace

WHOLE = 80
"""A board of up to this many pieces is always decoded whole."""


class Drafts:
    """Drafts by id, and by the strokes that they are in."""

    def __init__(self, drafts: Iterable[Draft] = ()) -> None:
        self.by_id: dict[str, Draft] = {}
        self.strokes: dict[str, tuple[str, ...]] = {}
        self.of_stroke: dict[str, set[str]] = {}
        self.at_node: dict[str, set[str]] = {}
        for draft in drafts:
            self.put(draft)

    def put(self, draft: Draft) -> None:
        id = draft.item.id
        self.drop(id)
        self.by_id[id], self.strokes[id] = draft, draft.strokes
        for stroke in self.strokes[id]:
            self.of_stroke.setdefault(stroke, set()).add(id)
        for node in _ends(draft):
            self.at_node.setdefault(node, set()).add(id)

    def drop(self, id: str) -> None:
        if draft := self.by_id.pop(id, None):
            for stroke in self.strokes.pop(id):
                self.of_stroke[stroke].discard(id)
            for node in _ends(draft):
                self.at_node[node].discard(id)

    def holding(self, strokes: Iterable[str]) -> set[str]:
        return {id for stroke in strokes for id in self.of_stroke.get(stroke, ())}

    def ink_of(self, ids: Iterable[str]) -> set[str]:
        return {stroke for id in ids for stroke in self.strokes.get(id, ())}


class Decoder:
    """Keeps the drafts of one board in step with its scores."""

    def __init__(self, scores: Scores, texts: Texts) -> None:
        self._scores, self._texts = scores, texts
        self._drafts, self._memo = Drafts(), Memo()
        self._holds: Holds | None = None

    def drafts(self, holds: Holds) -> dict[str, Draft]:
        """Held items that lie far from all free ink have none."""
        changed, same_holds, self._holds = self._scores.take_changes(), holds is self._holds, holds
        if changed is None or not same_holds or len(self._scores.pieces) <= WHOLE or not self._amend(changed, holds):
            self._drafts = self._decode(self._scores.of_trace.keys(), holds)
        return self._drafts.by_id

    def _amend(self, changed: set[Piece], holds: Holds) -> bool:
        """Decodes round some pieces, and takes what that says of them. False if it leaves an edge without a node."""
        old, strokes = self._drafts, {piece.trace.id for piece in changed}
        strokes |= old.ink_of(edge for id in old.holding(strokes) for edge in old.at_node.get(id, ()))
        rows = [piece.row for id in strokes for piece in self._scores.of_trace.get(holds.traces[id], ())]
        wanted = (self._scores.links[rows] > FAINT).any(axis=2)
        around = strokes | {self._scores.pieces[row].trace.id for row in self._scores.neighbours[rows][wanted].tolist()}
        reached: set[str] = set()
        while ids := old.holding(around) - reached:
            reached |= ids
            around |= old.ink_of([*ids, *(node for id in ids for node in _ends(old.by_id[id]))])
        new = self._decode([trace for id in around if (trace := holds.traces[id]) in self._scores.of_trace], holds)
        while not strokes.issuperset(more := old.ink_of(old.holding(strokes)) | new.ink_of(new.holding(strokes))):
            strokes |= more
        dropped, taken = old.holding(strokes), [new.by_id[id] for id in new.holding(strokes)]
        for id in dropped:
            old.drop(id)
        for draft in taken:
            old.put(draft)
        needed = {id for id in dropped if old.at_node.get(id)}.union(*map(_ends, taken))
        return all(id in old.by_id or id in holds.nodes for id in needed)

    def _decode(self, traces: Iterable[Trace], holds: Holds) -> Drafts:
        self._memo.next_reading()
        pieces = [piece for trace in traces for piece in self._scores.of_trace[trace]]
        grouping = Grouping(self._scores, pieces, holds.groups(self._scores, pieces))
        structure = Structure(grouping, self._memo)
        if grouping.join(mendings(structure)):
            structure = Structure(grouping, self._memo)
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


def _ends(draft: Draft) -> tuple[str, ...]:
    return (draft.item.source, draft.item.target) if isinstance(draft.item, Edge) else ()
