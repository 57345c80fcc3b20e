"""From the state of a board to its items."""

import numpy as np
from msgspec.structs import replace

from recognition.graphs.items import Edge, Item, Moved, Node
from recognition.graphs.reader.decoding import Decoder
from recognition.graphs.reader.drafts import Draft, held_draft
from recognition.graphs.reader.edge_items import EdgeItems
from recognition.graphs.reader.given import Given
from recognition.graphs.reader.holds import Holds
from recognition.graphs.reader.leftovers import as_unread
from recognition.graphs.reader.memo import Memo
from recognition.graphs.reader.network import Role
from recognition.graphs.reader.node_items import NodeItems
from recognition.graphs.reader.scoring import Scores
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.handwriting.reader import Reader
from recognition.sketch.patches import Gone


class Interpreter:
    """Gives all of a board's items at every call, and works only on the part of the board that has changed."""

    def __init__(self, reader: Reader) -> None:
        self.texts = Texts(reader)
        self._scores, self._memo = Scores(), Memo()
        self._decoder = Decoder(self._scores, self.texts)
        self._nodes, self._edges = NodeItems(self.texts, self._memo), EdgeItems(self.texts)
        self._holds = Holds(Given())
        self._held: dict[str, Draft] = {}

    def interpret(self, state: Given) -> dict[str, Item]:
        self._memo.next_reading()
        self._score(state)
        drafts = self._held | self._decoder.drafts(self._holds)
        plain = [draft.item for draft in drafts.values() if isinstance(draft.item, Node)]
        lines = [(draft.item, draft) for draft in drafts.values() if isinstance(draft.item, Edge)]
        states = [node for node in plain if node.accepting or node.start_from]
        if states and all(drafts[node.id].toss_up and not node.start for node in states) and self._edges.weigh(lines):
            plain, states = [replace(node, accepting=False) for node in plain], []
        nodes = self._nodes.read(plain, {node.id: drafts[node.id].ink for node in plain}, state.texts)
        kind, edges = self._edges.read(lines, bool(states), state)

        items: dict[str, Item] = {id: draft.item for id, draft in drafts.items()}
        more: list[Item] = [kind, *self._holds.unread]
        parts: list[Node | Edge] = [*nodes, *edges]
        for part in parts:
            items[part.id] = part
            if not part.text_strokes and (ink := drafts[part.id].ink) and ink[0].id not in part.strokes:
                more.append(self._memo(as_unread, ink, None, True, None))
        more += [Gone(f"g:{id}", strokes) for id, strokes in state.gone.items()]
        more += [self._memo(_moved, trace) for id, trace in state.moved.items() if id in state.traces]
        more += [state.selection] if state.selection else []
        items |= {item.id: item for item in more}
        return {id: items[id] for id in sorted(items)}

    def gesture_chance(self, state: Given, trace: Trace) -> float:
        """The probability that a stroke which is not yet in `state` is a strike, a scribble or a selecting ring."""
        self._score(state, trace)
        largest = max(self._scores.of_trace[trace], key=lambda piece: piece.length)
        return float(np.exp(self._scores.roles[largest.row, Role.GESTURE]))

    def _score(self, state: Given, *extra: Trace) -> None:
        if not self._holds.stand_in(state):
            self._holds = holds = Holds(state)
            self._held = {part.id: held_draft(part, holds) for part in holds.parts}
        self._scores.show(self._holds.to_score(state, extra, self._scores))


def _moved(trace: Trace) -> Moved:
    return Moved(f"m:{trace.id}", trace.id, tuple(map(tuple, trace.points[:, :2].round(3).tolist())))
