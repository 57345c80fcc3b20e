"""From the state of a board to its items."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from recognition.graphs.editing.ledger import State
from recognition.graphs.items import Gone, Item, Moved, Unread
from recognition.graphs.reader.captions import give_labels, give_names
from recognition.graphs.reader.edge_items import edge_items
from recognition.graphs.reader.grouping import Grouping
from recognition.graphs.reader.holds import Holds
from recognition.graphs.reader.leftovers import leftovers
from recognition.graphs.reader.memo import Memo
from recognition.graphs.reader.mending import mendings
from recognition.graphs.reader.network import Role
from recognition.graphs.reader.node_items import NodeItems
from recognition.graphs.reader.scoring import Piece, Scores
from recognition.graphs.reader.structure import Structure
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.handwriting.reader import Reader


class Interpreter:
    """Reads a whole board at every call. The network and the geometry work only on what has changed."""

    def __init__(self, reader: Reader) -> None:
        self.texts = Texts(reader)
        self._scores = Scores()
        self._nodes = NodeItems(self.texts)
        self._memo = Memo()

    def interpret(self, state: State) -> dict[str, Item]:
        holds, scores, memo = Holds(state), self._scores, self._memo
        memo.next_reading()
        scores.show(holds.free | holds.context(scores))
        grouping = Grouping(scores, holds.groups(scores))
        structure = Structure(grouping, memo)
        if grouping.join(mendings(structure)):
            structure = Structure(grouping, memo)
        give_names(structure, self._is_number)
        spare_labels = give_labels(structure, holds.typed)
        nodes = self._nodes.read(structure, holds, state.texts)
        kind, edges = edge_items(structure, holds, nodes, state, self.texts)

        used = {id for edge in edges for id in edge.strokes + edge.text_strokes}
        used.update([id for node in nodes.values() for id in node.strokes + node.text_strokes + node.start_strokes])
        items: list[Item] = [kind, *nodes.values(), *edges, *holds.unread]
        left = {trace for trace in holds.free if trace.id not in used}
        items += leftovers(structure, spare_labels, left, state.forced.weighted is not False)
        for trace in holds.ink(holds.owners.keys() - used):
            items.append(Unread(f"u:{trace.id}", (trace.id,), trace.box.x, trace.box.y, note=True))
        items += [Gone(f"g:{id}", strokes) for id, strokes in state.gone.items()]
        items += [memo(_moved, trace) for id, trace in state.moved.items() if id in state.traces]
        if state.selection:
            items.append(state.selection)
        return {item.id: item for item in sorted(items, key=attrgetter("id"))}

    def gesture_chance(self, state: State, trace: Trace) -> float:
        """The probability that a stroke which is not yet in `state` is a strike, a scribble or a selecting ring."""
        holds, scores = Holds(state), self._scores
        holds.free.add(trace)
        scores.show(holds.free | holds.context(scores))
        largest = max(scores.of_trace[trace], key=lambda piece: piece.length)
        return float(np.exp(scores.roles[largest.row, Role.GESTURE]))

    def _is_number(self, pieces: Sequence[Piece]) -> bool:
        ink = tuple(dict.fromkeys(piece.trace for piece in pieces))
        name = self.texts.labels({"": ink}, set()).get("")
        return not name or not name.text[0].isalpha()


def _moved(trace: Trace) -> Moved:
    return Moved(f"m:{trace.id}", trace.id, tuple(map(tuple, trace.points[:, :2].round(3).tolist())))
