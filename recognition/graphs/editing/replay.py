"""What lay under the edits of a reopened board, found by going through its history again with today's recogniser."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeGuard

import msgspec

from recognition.graphs.editing.editor import Editor
from recognition.graphs.editing.holding import hold
from recognition.graphs.editing.ledger import Effect, Forced, Held, Items, Part, State, strokes_of
from recognition.graphs.editing.moves import shifted
from recognition.graphs.items import Edge, Item, Moved, Node
from recognition.graphs.reader.trace import Trace
from recognition.sketch import events
from recognition.sketch.events import RefusedEventError
from recognition.sketch.patches import Gone


class Drawn(NamedTuple):
    """A stored stroke."""

    id: str
    trace: Trace
    by_hand: bool


Stored = Drawn | events.Event


class Replay:
    """A board's history in an editor of its own. Ink is read only for the events that were more than ink."""

    def __init__(self, like: Editor, history: list[Stored], undone: set[str], seen: Items) -> None:
        self._editor, self._seen = Editor(like.interpreter.texts.reader, like.gestures), seen
        self._owners = {id: item for item in seen.values() if isinstance(item, Held | Gone) for id in strokes_of(item)}
        self._names: dict[str, str] = {}
        """The automatic name that each node had last, which an undo is to bring back with it."""
        for event in history:
            if isinstance(event, Drawn):
                self._draw(event)
                continue
            self._note_names()
            if isinstance(event, events.Undo | events.Redo):
                self._editor.record(event)
            else:
                self._edit(event)
        self._editor.revise(undone)
        self._state, self._items = self._editor.ledger.state, self._editor.read()

    def revised(
        self, effects: dict[str, Effect], kept: str, undone: set[str], forced: Forced | None
    ) -> dict[str, Effect]:
        """What takes the place of some stored `effects`, of which `kept` holds what was seen, with these `undone`."""
        editor, keep = self._editor, effects[kept]
        editor.revise(undone, {kept: Effect(forced=forced)} if forced or kept in editor.ledger.effects else {})
        state, items = editor.ledger.state, editor.read()
        new = [item for item in items.values() if isinstance(item, Held) and self._differs(item, state)]
        old = [item for item in self._items.values() if isinstance(item, Held) and item.id not in items]
        changed = {id for item in (*new, *old) for id in strokes_of(item)}
        displaced = {id for id, trace in state.traces.items() if self._state.traces.get(id) is not trace}
        dragged = {node.id for node in new if isinstance(node, Node) and not displaced.isdisjoint(node.strokes)}
        for edge in keep.held:
            if isinstance(edge, Edge) and dragged & {edge.source, edge.target}:
                displaced.update(strokes_of(edge))
        new += [
            item for item in items.values() if isinstance(item, Held) and item not in new and changed & {*item.strokes}
        ]
        ids, changed = {item.id for item in (*new, *old)}, changed | displaced
        stay = [item for item in keep.held if item.id not in ids and changed.isdisjoint(strokes_of(item))]
        texts = {item.id: pin for item in stay if (pin := keep.texts.get(item.id))}
        keep = Effect(
            moved=(
                *(t for t in keep.moved if t.id not in displaced),
                *(t for t in state.moved.values() if t.id in displaced),
            ),
            held=(*stay, *map(self._as_named, new)),
            lightly=(keep.lightly - ids) | (ids - state.held.keys()),
            texts=texts | {id: pin for id, pin in state.texts.items() if id in ids},
            selection=state.selection,
        )
        replayed = {id: effect for id, effect in editor.ledger.effects.items() if id in effects and id != kept}
        bare = {id: replace(effects[id], placed=e.placed, hidden=e.hidden) for id, e in replayed.items()}
        return bare | {kept: keep}

    def _note_names(self) -> None:
        self._names |= {id: item.label for id, item in self._editor.read().items() if _is_automatic(item)}

    def _as_named(self, item: Held) -> Held:
        is_known = item.id in self._names and _is_automatic(item)
        return msgspec.structs.replace(item, label=self._names[item.id]) if is_known else item

    def _differs(self, item: Held, state: State) -> bool:
        """Whether an item is not as it was at the reopening. A name of ours, or a doubt that follows, is no change."""
        before = self._items.get(item.id)
        return _essence(before) != _essence(item) or self._state.texts.get(item.id) != state.texts.get(item.id)

    def _draw(self, event: Drawn) -> None:
        """A stroke hides what it was seen to hide. Only if it may have done more is it judged again."""
        editor, gone, owner = self._editor, self._seen.get(f"g:{event.id}"), self._owners.get(event.id)
        texts, hidden = editor.ledger.state.texts, gone.strokes if isinstance(gone, Gone) else ()
        editor.count = event.trace.order + 1
        if owner is None or hidden or (bool(texts) if isinstance(owner, Gone) else owner.id in texts):
            self._note_names()
            editor.draw(event.trace, event.by_hand)
            effect = editor.ledger.effects[event.id]
            if owner is not None and (set(effect.hidden) != set(hidden) or effect.revives):
                editor.revise(editor.ledger.undone, {event.id: Effect(event.trace, hidden=hidden)})
        else:
            editor.add(event.id, Effect(event.trace))

    def _edit(self, event: events.Event) -> None:
        editor, gone = self._editor, self._seen.get(f"g:{event.id}")
        named = event.nodes if isinstance(event, events.Move) else [getattr(event, "item", None) or ""]
        for id in named:
            if isinstance(part := self._seen.get(id), Part) and id not in editor.read():
                editor.add(f"{event.id}:{id}", Effect(held=tuple(map(self._as_it_lay, hold(self._seen, part)))))
        effect = Effect()
        with suppress(RefusedEventError):
            effect = editor.effect_of(event)
        editor.add(event.id, replace(effect, hidden=gone.strokes) if isinstance(gone, Gone) else effect)

    def _as_it_lay(self, item: Held) -> Held:
        """A seen item that today's recogniser does not find, where its ink lies at this point of the history."""
        stroke = next(iter(item.strokes), "")
        moved, trace = self._seen.get(f"m:{stroke}"), self._editor.ledger.state.traces.get(stroke)
        if isinstance(item, Node) and isinstance(moved, Moved) and trace:
            return shifted(item, trace.ends[0] - complex(*moved.points[0]))
        return item


def _is_automatic(item: Item | None) -> TypeGuard[Node]:
    return isinstance(item, Node) and item.automatic


def _essence(item: Item | None) -> Item | None:
    if _is_automatic(item):
        item = msgspec.structs.replace(item, label="")
    return msgspec.structs.replace(item, uncertain=False, hint=None) if isinstance(item, Part) else item
