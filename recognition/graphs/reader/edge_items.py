"""Edge items: each with its label and its doubts, in the kind of graph that they make together."""

from typing import NamedTuple

from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.items import Edge, Kind
from recognition.graphs.labels import edge_label
from recognition.graphs.reader.drafts import Draft
from recognition.graphs.reader.given import Given
from recognition.graphs.reader.holds import standing
from recognition.graphs.reader.texts import Text, Texts
from recognition.graphs.reader.tidy import pair
from recognition.graphs.reader.trace import box_around


class _Page(NamedTuple):
    directed: bool
    told_directed: bool
    automaton: bool
    needs_labels: bool


class EdgeItems:
    """Reads the labels of a board's edges together, and remakes only the edges that have changed."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._read: tuple[object, dict[str, Text]] = None, {}
        self._made: dict[str, tuple[object, Edge]] = {}

    def weigh(self, drafts: list[tuple[Edge, Draft]]) -> bool:
        """Whether most labels are weights, and none of the digits that automata run on."""
        labels = self._texts.edge_labels({edge.id: draft.ink for edge, draft in drafts if draft.ink}, False).values()
        numbers = [label for label in labels if edge_label(label.text, False)[0] not in (None, 0, 1, 0.1)]
        return 2 * sum(not label.doubtful for label in numbers) > len(labels)

    def read(self, drafts: list[tuple[Edge, Draft]], automaton: bool, state: Given) -> tuple[Kind, list[Edge]]:
        forced, pins = state.forced, state.texts
        inks = {edge.id: draft.ink for edge, draft in drafts} if forced.weighted is not False else {}
        labels = {id: text for id, ink in inks.items() if (text := standing(pins.get(id), ink))} if pins else {}
        question = {id: ink for id, ink in inks.items() if ink and id not in labels}, automaton
        if question != self._read[0]:
            self._read = question, self._texts.edge_labels(*question)
        labels |= self._read[1]
        directed = any(edge.directed for edge, _ in drafts) if forced.directed is None else forced.directed
        weighted = forced.weighted
        if weighted is None:
            weighted = not automaton and any(edge_label(label.text, False)[0] is not None for label in labels.values())
        needs_labels = weighted or (automaton and any(label.text for label in labels.values()))
        page, made = _Page(directed, bool(forced.directed), automaton, needs_labels), {}
        for edge, draft in drafts:
            key = draft, labels.get(edge.id), edge.id in state.held, page
            known = self._made.get(edge.id)
            made[edge.id] = known if known and known[0] == key else (key, _labelled(edge, *key))
        self._made = made
        return Kind("kind", directed, weighted), [edge for _, edge in made.values()]


def _labelled(edge: Edge, draft: Draft, label: Text | None, held: bool, page: _Page) -> Edge:
    text, ink = label or Text(""), draft.ink if label else ()
    directed, hint = edge.directed and page.directed, edge.hint
    if page.directed and not directed and not draft.two_way:
        # A plain line among arrows counts both ways and is doubtful, unless it is a loop or told to be an arrow.
        directed = page.told_directed or (edge.source == edge.target and not held)
        hint = hint if held or directed else hints.NO_HEAD
    if hint != hints.MAYBE_EDGE and (hint != hints.NO_HEAD or directed or not page.directed):
        is_owners = draft.toss_up or (text.doubtful and hint == hints.CHECK_OWNER)
        hint = (
            None if not text.text else hints.CHECK_OWNER if is_owners else hints.CHECK_WEIGHT if text.doubtful else None
        )
    weight, words = edge_label(text.text, page.automaton)
    strokes = tuple(trace.id for trace in ink)
    box = box_around(ink) if ink and strokes != edge.text_strokes else None
    return replace(
        edge,
        directed=directed,
        weight=weight,
        text=words,
        weight_at=pair(box.centre, box.height) if box else edge.weight_at,
        text_strokes=strokes,
        alternatives=text.alternatives,
        uncertain=bool(hint) or (page.needs_labels and not text.text),
        hint=hint,
    )
