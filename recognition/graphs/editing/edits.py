"""What the user's corrections do. Each holds its item, which is then shown exactly as it is held."""

from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.editing.holding import delete, find_part, hold, parts_of
from recognition.graphs.editing.ledger import Effect, Items, Part, PinnedText, State
from recognition.graphs.editing.typesetting import type_unit
from recognition.graphs.figures import path_of, start_tail
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.labels import written_label
from recognition.graphs.reader.texts import Text
from recognition.sketch.events import Erase, RefusedEventError, SetTraits

TEXT_HINTS = (hints.CHECK_LABEL, hints.CHECK_WEIGHT, hints.CHECK_OWNER)
START_ARROW = 1.5
"""The length of a start arrow that was not drawn, in node radii."""


def text_of(part: Part) -> str:
    """The user's label or weight; empty if there is none."""
    return written_label(part.weight, part.text) if isinstance(part, Edge) else "" if part.automatic else part.label


def with_new_text(part: Part, strokes: tuple[str, ...], in_type: str = "") -> Part:
    """A part whose text is in these strokes, without the doubts about the text that it had."""
    hint = None if part.hint in TEXT_HINTS else part.hint
    is_its_name = isinstance(part, Node) and part.shape in ("bare", "corner") and strokes
    own = strokes if is_its_name else part.strokes
    return replace(
        part, strokes=own, text_strokes=strokes, hint=hint, uncertain=bool(hint), alternatives=(), in_type=in_type
    )


def erase(items: Items, state: State, event: Erase) -> Effect:
    if event.item is None:
        return delete(items, strokes=(id for id in event.strokes if id in state.traces))
    item = items.get(event.item)
    return delete(items, [item if isinstance(item, Unread) else find_part(items, event.item)])


def set_text(items: Items, state: State, id: str, text: str, order: int) -> Effect:
    part, text = find_part(items, id), " ".join(text.split())
    if isinstance(part, Edge) and text and state.forced.weighted is False:
        raise RefusedEventError("This graph is set to be unweighted. Change its type in the options first.")
    if not text.isprintable():
        raise RefusedEventError("A label can hold only printable characters.")
    named = [node for node in items.values() if isinstance(node, Node) and not (node.automatic or node.uncertain)]
    if isinstance(part, Node) and any(node.label == text and node is not part for node in named):
        raise RefusedEventError(f"Another node is already called “{text}”.")
    held = hold(items, with_new_text(part, part.text_strokes))
    return Effect(held=held, texts={id: PinnedText(Text(text), order, typed=text)})


def confirm(items: Items, state: State, id: str, order: int) -> Effect:
    part, pin = find_part(items, id), state.texts.get(id)
    text = text_of(part)
    texts = {id: PinnedText(Text(text), order, text if pin and pin.typed else None)} if text else {}
    return Effect(held=hold(items, replace(part, hint=hints.CONFIRMED, uncertain=False)), texts=texts)


def reverse(items: Items, id: str) -> Effect:
    edge = find_part(items, id)
    if not isinstance(edge, Edge):
        raise RefusedEventError("Only an edge can be reversed.")
    if edge.directed:
        edge = replace(edge, source=edge.target, target=edge.source, path=edge.path[::-1])
    hint = edge.hint if edge.hint in TEXT_HINTS else None
    return Effect(held=hold(items, replace(edge, directed=True, hint=hint, uncertain=bool(hint))))


def set_traits(items: Items, event: SetTraits) -> Effect:
    part = find_part(items, event.item)
    if isinstance(part, Edge):
        if event.start is not None or event.accepting is not None:
            raise RefusedEventError("Only a node can be a start or an accepting state.")
        return Effect(held=hold(items, part if event.dashed is None else replace(part, dashed=event.dashed)))
    if event.dashed is not None:
        raise RefusedEventError("Only an edge can be dashed.")
    node, arrow = part if event.accepting is None else replace(part, accepting=event.accepting), set()
    if event.start and not node.start:
        edges = [edge for edge in parts_of(items) if isinstance(edge, Edge) and node.id in (edge.source, edge.target)]
        node = replace(node, start_from=start_tail(node, [*map(path_of, edges)], START_ARROW * type_unit(items)))
    elif event.start is False:
        arrow = set(node.start_strokes).difference(*(other.strokes for other in parts_of(items)))
        node = replace(node, start_from=None, start_strokes=())
    return Effect(hidden=tuple(sorted(arrow)), held=hold(items, node))
