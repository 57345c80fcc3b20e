"""Edge items: each with its label and its doubts, in the kind of graph that they make together."""

from functools import partial
from typing import NamedTuple, cast

from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.items import Edge, Held, Kind
from recognition.graphs.labels import edge_label
from recognition.graphs.reader.decoding.drafts import Draft
from recognition.graphs.reader.decoding.tidy import pair
from recognition.graphs.reader.given import Given
from recognition.graphs.reader.labelling.writing import Writing
from recognition.graphs.reader.texts import Text, Texts
from recognition.graphs.reader.trace import box_around


class _Page(NamedTuple):
    directed: bool
    told_directed: bool
    automaton: bool
    needs_labels: bool
    ignores_labels: bool


class EdgeItems:
    """Reads the labels of a board's edges together, and remakes only the edges that have changed."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._drafts: dict[str, Draft] = {}
        self._writing = Writing()
        self._arrows: set[str] = set()
        self._changed: set[str] = set()
        self._automaton = False
        self._page: tuple[_Page, dict[str, Held]] | None = None

    def take(self, drafts: dict[str, Draft], gone: list[str]) -> None:
        """Takes the drafts that have changed, and the ids of any that have gone."""
        for id in gone:
            self._drafts.pop(id, None)
            self._writing.drop(id)
        self._arrows.difference_update(gone, drafts)
        self._arrows.update([id for id, draft in drafts.items() if cast(Edge, draft.item).directed])
        self._drafts |= drafts
        self._changed.update(drafts)
        for id, draft in drafts.items():
            self._writing.put(id, draft.ink)

    def weigh(self) -> bool:
        """Whether most labels are weights, and none of the digits that automata run on."""
        labels = self._texts.edge_labels({id: ink for id, ink in self._writing.inks.items() if ink}, False).values()
        numbers = [label for label in labels if edge_label(label.text, False)[0] not in (None, 0, 1, 0.1)]
        return 2 * sum(not label.doubtful for label in numbers) > len(labels)

    def read(self, automaton: bool, state: Given) -> tuple[Kind, list[Edge]]:
        """The kind of graph, and the edges that may differ from those given before."""
        forced, writing, changed = state.forced, self._writing, self._changed
        self._changed, labels = set(), {}
        if forced.weighted is not False:
            writing.follow(state.texts)
            changed |= writing.read(partial(self._texts.edge_labels, automaton=automaton), automaton != self._automaton)
            self._automaton, labels = automaton, writing.texts
        texts = labels.values()
        directed = bool(self._arrows) if forced.directed is None else forced.directed
        weighted = forced.weighted
        if weighted is None:
            weighted = not automaton and any(edge_label(label.text, False)[0] is not None for label in texts)
        needs_labels = weighted or (automaton and any(label.text for label in texts))
        page = _Page(directed, bool(forced.directed), automaton, needs_labels, forced.weighted is False)
        if (page, state.held) != self._page:
            changed, self._page = set(self._drafts), (page, dict(state.held))
        return Kind("kind", directed, weighted), [
            _labelled(cast(Edge, draft.item), draft, labels.get(id), id in state.held, page)
            for id in sorted(changed)
            if (draft := self._drafts.get(id))
        ]


def _labelled(edge: Edge, draft: Draft, label: Text | None, held: bool, page: _Page) -> Edge:
    text, ink = label or Text(""), draft.ink if label else ()
    weight, words = edge_label(text.text, page.automaton)
    directed, hint = edge.directed and page.directed, edge.hint
    if page.directed and not directed and not draft.two_way:
        # A plain line among arrows counts both ways and is doubtful, unless it is a loop or told to be an arrow.
        directed = page.told_directed or (edge.source == edge.target and not held)
        hint = hint if held or directed else hints.NO_HEAD
    if hint != hints.MAYBE_EDGE and (hint != hints.NO_HEAD or directed or not page.directed):
        is_owners = draft.toss_up or (text.doubtful and hint == hints.CHECK_OWNER)
        check = hints.CHECK_LABEL if weight is None else hints.CHECK_WEIGHT
        hint = None if not text.text else hints.CHECK_OWNER if is_owners else check if text.doubtful else None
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
