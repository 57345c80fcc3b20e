"""From the state of a board to its items."""

from operator import attrgetter

from recognition.graphs import hints
from recognition.graphs.edge_items import edge_items
from recognition.graphs.editing.ledger import State
from recognition.graphs.holds import HoldKeeper
from recognition.graphs.items import Gone, Item, Moved
from recognition.graphs.leftovers import unread
from recognition.graphs.node_items import node_items
from recognition.graphs.parts import as_unread
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.graphs.reading.scene import Scene
from recognition.graphs.reading.structure import read_structure
from recognition.graphs.reading.weights import assign_weights
from recognition.graphs.reading.writing import sort_writing
from recognition.handwriting.reader import Reader


class Interpreter:
    """Reads a whole board at every call, at about the cost of what changed: see `reading.locality`."""

    def __init__(self, reader: Reader) -> None:
        self.texts = Texts(reader)
        self.scene = Scene()
        self._keeper = HoldKeeper()

    def interpret(self, state: State) -> dict[str, Item]:
        holds, scene, texts = self._keeper.holds(state), self.scene, self.texts
        scene.show(holds.free, holds.outlines.values())
        structure = read_structure(scene, holds.outlines, holds.routes)
        writing = sort_writing(scene, structure.rest, holds.writing)
        unweighted = state.forced.weighted is False
        weights = {} if unweighted else assign_weights(scene, writing.words, texts)

        in_doubt = {id for id, item in state.held.items() if item.hint == hints.MAYBE_NODE}
        ink = writing.labels, writing.overtraced
        items: list[Item] = [*holds.notes]
        items += scene.memo.whole(node_items, structure.sites, *ink, dict(state.texts), in_doubt, texts)
        items += edge_items(scene, structure, weights, state, texts)
        spare = set(writing.words).difference(placing.word for placing in weights.values())
        items += [scene.memo(unread, word, texts, unweighted) for word in spare]
        items += [as_unread(r.traces, r.ends[1].point, r.unit, hints.LOOSE_END) for r in structure.loose]
        items += [Gone(f"g:{id}", strokes) for id, strokes in state.gone.items()]
        items += scene.memo.each(_moved, {trace for id, trace in state.moved.items() if id in state.traces}).values()
        if state.selection:
            items.append(state.selection)
        return {item.id: item for item in sorted(items, key=attrgetter("id"))}


def _moved(scene: Scene, trace: Trace) -> Moved:
    return Moved(f"m:{trace.id}", trace.id, tuple(map(tuple, trace.points[:, :2].round(3).tolist())))
