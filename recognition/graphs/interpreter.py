"""From the state of a board to its items."""

from msgspec.structs import replace

from recognition.graphs.items import Edge, Item, Moved, Node, Unread
from recognition.graphs.reader.decoding.decoder import Decoder
from recognition.graphs.reader.decoding.drafts import Draft, held_draft
from recognition.graphs.reader.decoding.holds import Holds
from recognition.graphs.reader.decoding.leftovers import as_unread
from recognition.graphs.reader.decoding.memo import Memo
from recognition.graphs.reader.given import Given
from recognition.graphs.reader.labelling.edge_items import EdgeItems
from recognition.graphs.reader.labelling.node_items import NodeItems
from recognition.graphs.reader.scoring.scores import Scores
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.handwriting.reader import Reader
from recognition.ink.plane import to_points
from recognition.sketch.patches import Edition, Gone, differences, differences_at


class Interpreter:
    """Gives all of a board's items at every call, and works only on the part of the board that has changed."""

    def __init__(self, reader: Reader) -> None:
        self.texts = Texts(reader)
        self._scores, self._memo = Scores(), Memo()
        self._decoder = Decoder(self._scores, self.texts)
        self._nodes, self._edges = NodeItems(self.texts), EdgeItems(self.texts)
        self._holds = Holds(Given())
        self._held: dict[str, Draft] = {}
        self._drafts: dict[str, Draft] = {}
        self._edits: tuple[object, dict[str, Item]] = None, {}
        self._items: dict[str, Item] = {}
        """Those that come from drafts."""
        self._others: dict[str, Item] = {}
        self._given: dict[str, Item] = {}
        self._asides: dict[str, Unread] = {}
        """By the id of a node or an edge, the writing there that is no text."""
        self._states: dict[str, Draft] = {}
        """The nodes that are drawn as an automaton's."""

    def interpret(self, state: Given) -> dict[str, Item]:
        self._memo.next_reading()
        self._score(state)
        changed, gone = self._redraft()
        for id in (*gone, *changed):
            for table in (self._items, self._asides, self._states):
                table.pop(id, None)
        for id, draft in changed.items():
            self._items[id] = item = draft.item
            if isinstance(item, Node) and (item.accepting or item.start_from):
                self._states[id] = draft
        self._edges.take({id: draft for id, draft in changed.items() if isinstance(draft.item, Edge)}, gone)
        nodes = {id: draft for id, draft in changed.items() if isinstance(draft.item, Node)} | self._states
        if are_slips := self._are_slips():
            nodes |= {id: d._replace(item=replace(d.item, accepting=False)) for id, d in self._states.items()}
        kind, edges = self._edges.read(bool(self._states) and not are_slips, state)
        parts: list[Node | Edge] = [*self._nodes.read(nodes, gone, state.texts), *edges]
        for part in parts:
            self._put(part)

        more: list[Item] = [kind, *self._asides.values(), *([state.selection] if state.selection else [])]
        edits, self._edits = self._edits, self._of_edits(state)
        others, self._others = self._others, {item.id: item for item in more}
        suspects = [*changed, *gone, *[part.id for part in parts], *others, *self._others]
        suspects += [*edits[1], *self._edits[1]] if edits is not self._edits else []
        self._given = Edition(self._items, self._given, dict.fromkeys(suspects))
        self._given |= self._edits[1]
        self._given |= self._others
        return self._given

    def gesture_chance(self, state: Given, trace: Trace) -> float:
        """The probability that a stroke which is not yet in `state` is a strike, a scribble or a selecting ring."""
        self._score(state, trace)
        return max(self._scores.of_trace[trace], key=lambda piece: piece.length).gesture

    def _redraft(self) -> tuple[dict[str, Draft], list[str]]:
        """Gives the drafts that are new or other, and the ids of those that have gone."""
        drafts, touched = self._decoder.drafts(self._holds)
        if touched is None:
            changed, gone = differences(self._drafts, self._held | drafts)
        else:
            now = {id: draft for id in touched if (draft := drafts.get(id) or self._held.get(id))}
            changed, gone = differences_at(touched, self._drafts, now)
        self._drafts |= changed
        for id in gone:
            del self._drafts[id]
        return changed, gone

    def _are_slips(self) -> bool:
        """Whether all that makes the graph an automaton is some unclear second rings, which its weights belie."""
        return bool(self._states) and all(map(_may_be_slip, self._states.values())) and self._edges.weigh()

    def _put(self, part: Node | Edge) -> None:
        self._items[part.id], ink = part, self._drafts[part.id].ink
        self._asides.pop(part.id, None)
        if not part.text_strokes and ink and ink[0].id not in part.strokes:
            self._asides[part.id] = as_unread(ink, None, True, None)

    def _of_edits(self, state: Given) -> tuple[object, dict[str, Item]]:
        """The items for ink that is deleted, moved or held as unread, after what they were made from."""
        if (state.edits, self._holds) == self._edits[0]:
            return self._edits
        items: list[Item] = [Gone(f"g:{id}", strokes) for id, strokes in state.gone.items()]
        items += [self._memo(_moved, trace) for id, trace in state.moved.items() if id in state.traces]
        return (state.edits, self._holds), {item.id: item for item in (*items, *self._holds.unread)}

    def _score(self, state: Given, *extra: Trace) -> None:
        if not self._holds.stand_in(state):
            self._holds = holds = Holds(state)
            self._held = {part.id: held_draft(part, holds) for part in holds.parts}
        self._scores.change(*self._holds.to_score(extra, self._scores))


def _may_be_slip(draft: Draft) -> bool:
    return draft.toss_up and isinstance(draft.item, Node) and not draft.item.start


def _moved(trace: Trace) -> Moved:
    return Moved(f"m:{trace.id}", trace.id, tuple(map(tuple, to_points(trace.raw).round(3).tolist())))
