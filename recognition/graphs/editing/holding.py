"""Holding and deleting items, where one stroke can be part of several."""

from collections.abc import Iterable

from recognition.graphs.editing.ledger import Effect, Held, Items, Part, strokes_of
from recognition.graphs.figures import RINGS
from recognition.graphs.items import Edge, Item, Node, Unread
from recognition.sketch.events import RefusedEventError


def find_part(items: Items, id: str) -> Part:
    item = items.get(id)
    if not isinstance(item, Part):
        raise RefusedEventError("That node or edge is no longer on the board.")
    return item


def parts_of(items: Items) -> list[Part]:
    return [item for item in items.values() if isinstance(item, Part)]


def hold(items: Items, *wanted: Held) -> tuple[Held, ...]:
    """Some items, with the nodes that they need and whatever shares their strokes, and so on. Edges come last."""
    owners: dict[str, list[Held]] = {}
    for item in items.values():
        if isinstance(item, Held):
            for stroke in strokes_of(item):
                owners.setdefault(stroke, []).append(item)
    held, queue = {item.id: item for item in wanted}, list(wanted)
    while queue:
        item = queue.pop()
        needed = [owner for stroke in strokes_of(item) for owner in owners.get(stroke, ())]
        if isinstance(item, Edge):
            needed += [find_part(items, id) for id in (item.source, item.target) if id not in held]
        for other in needed:
            if other.id not in held:
                held[other.id] = other
                queue.append(other)
    return tuple(sorted(held.values(), key=lambda item: isinstance(item, Edge)))


def delete(items: Items, targets: Iterable[Held] = (), strokes: Iterable[str] = ()) -> Effect:
    """Deletes items and strokes. An item goes when it loses all its ink, and a node takes its edges with it.

    A stroke that a remaining item shares stays. That item is held, so that the deleted one is not read again.
    """
    erased, parts = dict.fromkeys(strokes), parts_of(items)
    doomed: dict[str, Held] = {item.id: item for item in targets}
    doomed |= {part.id: part for part in parts if part.strokes and erased.keys() >= set(part.strokes)}
    doomed |= {edge.id: edge for edge in parts if isinstance(edge, Edge) and doomed.keys() & {edge.source, edge.target}}
    loose = dict.fromkeys(stroke for item in doomed.values() for stroke in strokes_of(item) if stroke not in erased)
    left = {id: item for id, item in items.items() if id not in doomed}
    sharing = [part for part in parts if part.id in left and not loose.keys().isdisjoint(strokes_of(part))]
    shared = {stroke for part in sharing for stroke in strokes_of(part)}
    # A dot or a bare name is a node by virtue of its edges, and must outlast them.
    ends = [left.get(id) for edge in doomed.values() if isinstance(edge, Edge) for id in (edge.source, edge.target)]
    frail = [node for node in ends if isinstance(node, Node) and node.shape not in RINGS and node.strokes]
    kept: Items = {id: item for id, item in left.items() if not isinstance(item, Unread)}
    return Effect(
        hidden=(*erased, *(stroke for stroke in loose if stroke not in shared)),
        held=hold(kept, *sharing, *frail) if sharing or frail else (),
        released=tuple(doomed),
    )


def bystanders(before: Items, after: Items, effect: Effect) -> tuple[Held, ...]:
    """If an edit has changed nodes or edges that it did not touch, all those that remain, as they were."""
    hidden, own = set(effect.hidden), {item.id: item for item in effect.held}
    left: Items = {
        part.id: part
        for part in parts_of(before)
        if part.id not in effect.released and hidden.isdisjoint(strokes_of(part))
    }
    left |= own
    left = {id: i for id, i in left.items() if not isinstance(i, Edge) or {i.source, i.target} <= left.keys()}
    changed = any(part.id not in own and _sense(after.get(part.id)) != _sense(part) for part in parts_of(left))
    return hold(left, *parts_of(left)) if changed else ()


def _sense(item: Item | None) -> tuple[object, ...]:
    if isinstance(item, Edge):
        return item.source, item.target, item.directed, item.strokes, item.text_strokes
    return (item.strokes, item.text_strokes, item.start, item.accepting) if isinstance(item, Node) else ()
