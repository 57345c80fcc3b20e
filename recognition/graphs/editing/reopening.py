"""Keeps a stored board as its user last saw it, however the recogniser or their handwriting has changed since."""

from recognition.graphs import hints
from recognition.graphs.editing.edits import Items, hold, text_of
from recognition.graphs.editing.ledger import Effect, Held, PinnedText, State, strokes_of
from recognition.graphs.items import Edge, Item, Node, Selection
from recognition.graphs.reader.texts import Text


def keep_as_seen(seen: Items, today: Items, state: State, last_order: int) -> Effect:
    """Pins the nodes, edges and texts that would be read differently today."""
    held: list[Held] = []
    texts = {}
    for item in seen.values():
        now = today.get(item.id)
        if not isinstance(item, Node | Edge) or now == item or not all(id in state.traces for id in strokes_of(item)):
            continue
        if _structure(now) != _structure(item):
            held += hold(seen, item)
        if text_of(item) != (text_of(now) if isinstance(now, Node | Edge) else ""):
            text = Text(text_of(item), item.alternatives, item.hint in (hints.CHECK_LABEL, hints.CHECK_WEIGHT))
            order = max((state.traces[id].order for id in item.text_strokes), default=last_order)
            texts[item.id] = PinnedText(text, order)
    selection = seen.get("selection")
    return Effect(held=tuple(held), texts=texts, selection=selection if isinstance(selection, Selection) else None)


def _structure(item: Item | None) -> tuple[object, ...]:
    if isinstance(item, Edge):
        return item.source, item.target, item.directed, item.strokes, item.text_strokes
    return (item.strokes, item.text_strokes) if isinstance(item, Node) else ()
