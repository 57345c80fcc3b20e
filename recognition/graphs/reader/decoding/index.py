"""The drafts of a board, found by their ids, their strokes or their nodes."""

from collections.abc import Iterable

from recognition.graphs.items import Edge
from recognition.graphs.reader.decoding.drafts import Draft
from recognition.graphs.reader.decoding.guesses import Habits


class Drafts:
    """Drafts by id, and by the strokes that they are in."""

    def __init__(self, drafts: Iterable[Draft] = ()) -> None:
        self.by_id: dict[str, Draft] = {}
        self.strokes: dict[str, tuple[str, ...]] = {}
        self.of_stroke: dict[str, set[str]] = {}
        self.at_node: dict[str, set[str]] = {}
        self.habits = Habits()
        self.touched: dict[str, None] = {}
        """The ids that were put or dropped, the latest last."""
        for draft in drafts:
            self.put(draft)

    def put(self, draft: Draft) -> None:
        id = draft.item.id
        if id in self.by_id:
            self.drop(id)
        self.by_id[id], self.strokes[id], self.touched[id] = draft, draft.strokes, self.touched.pop(id, None)
        for stroke in self.strokes[id]:
            self.of_stroke.setdefault(stroke, set()).add(id)
        for node in (ends := ends_of(draft)):
            self.at_node.setdefault(node, set()).add(id)
        self.habits = _counted(self.habits, draft, 1) if ends else self.habits

    def drop(self, id: str) -> None:
        if draft := self.by_id.pop(id, None):
            self.habits, self.touched[id] = _counted(self.habits, draft, -1), None
            for stroke in self.strokes.pop(id):
                self.of_stroke[stroke].discard(id)
            for node in ends_of(draft):
                self.at_node[node].discard(id)

    def leaning(self) -> tuple[int, bool]:
        """What the board's edges say of an unclear one: how much likelier an arrow is, and whether a label is."""
        edges, arrows, labelled = self.habits
        return min(max(2 * arrows - edges, -3), 3), 2 * labelled > edges

    def holding(self, strokes: Iterable[str]) -> set[str]:
        return {id for stroke in strokes for id in self.of_stroke.get(stroke, ())}

    def is_sure(self, stroke: str) -> bool:
        """Whether a stroke is in an edge that is in no doubt, or in a node that has edges."""
        drafts = (self.by_id[id] for id in self.of_stroke.get(stroke, ()))
        return any(self.at_node.get(draft.item.id) or (ends_of(draft) and not draft.item.hint) for draft in drafts)

    def surroundings(self, strokes: set[str]) -> tuple[set[str], Habits]:
        """The ink of the drafts that have some strokes, of the edges between those and of the edges' nodes.

        Also counts the edges that this leaves out.
        """
        nodes = self.holding(strokes) & self.at_node.keys()
        between = (id for node in nodes for id in self.at_node[node] if nodes.issuperset(ends_of(self.by_id[id])))
        around, elsewhere = strokes | self.ink_of(between), self.habits
        reached: set[str] = set()
        while ids := self.holding(around) - reached:
            reached |= ids
            around |= self.ink_of([*ids, *(node for id in ids for node in ends_of(self.by_id[id]))])
        for id in reached:
            elsewhere = _counted(elsewhere, self.by_id[id], -1)
        return around, elsewhere

    def ink_of(self, ids: Iterable[str]) -> set[str]:
        return {stroke for id in ids for stroke in self.strokes.get(id, ())}


def _counted(habits: Habits, draft: Draft, sign: int) -> Habits:
    if not isinstance(draft.item, Edge):
        return habits
    return Habits(
        habits.edges + sign, habits.arrows + sign * draft.item.directed, habits.labelled + sign * bool(draft.ink)
    )


def ends_of(draft: Draft) -> tuple[str, ...]:
    return (draft.item.source, draft.item.target) if isinstance(draft.item, Edge) else ()
