"""A stored sketch as staff look at it: all of its ink, what it was read as, and what its user corrected."""

from base64 import b64encode
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.db.models import Q
from django.utils.html import format_html, format_html_join

from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import export
from recognition.graphs.items import Edge, Graph, Item, Node, Unread
from recognition.ink.geometry import bounds
from recognition.models import StoredEvent, StoredItem
from recognition.sketch.events import (
    Confirm,
    Erase,
    Event,
    Redo,
    Reverse,
    SetKind,
    SetRole,
    SetText,
    SetTraits,
    Stroke,
    Undo,
)
from recognition.sketch.patches import Gone
from recognition.sketch.undo import switched

IS_CORRECTION = Q(type__in=["text", "role", "reverse", "confirm", "traits", "kind"]) | Q(
    type="erase", body__contains='"item":'
)
"""Of stored events. Deleting an item is one, and rubbing out strokes is not."""
ROLES = {"node": "a node", "name": "a name", "edge": "an edge", "weight": "a weight", "ink": "just ink"}
PICTURE_WIDTH = 640
MARGIN = 10


class Correction(NamedTuple):
    """One event in which a user changed what was read, in words."""

    number: int
    created: datetime
    text: str
    undone: bool


class Inspection:
    """A stored sketch's events and items, for the admin panel. Raises NewerDataError."""

    def __init__(self, sketch_id: UUID) -> None:
        rows = StoredEvent.objects.history(sketch_id)
        self._corrections = StoredEvent.objects.filter(IS_CORRECTION, sketch=sketch_id).values_list("seq", flat=True)
        self.events = [(row, row.decode()) for row in rows]
        self.items = {item.id: item for item in StoredItem.objects.interpretation(sketch_id)}
        corrected = {item.id: item for row in rows if row.type != "text" for item in row.all_corrected()}
        self._named = corrected | self.items
        """Also the items that are gone, as they were when they were last corrected."""
        self.undone: set[str] = set()
        for _, event in self.events:
            if isinstance(event, Undo | Redo):
                self.undone = switched(self.undone, event)

    def ink(self) -> str:
        """Every stroke where it was drawn, faint if it was undone or removed."""
        removed = self.undone.union(*(item.strokes for item in self.items.values() if isinstance(item, Gone)))
        return ink_picture([event for _, event in self.events if isinstance(event, Stroke)], removed)

    def interpretation(self) -> str:
        try:
            picture = export(Graph.from_items(self.items.values()), "svg")
        except ExportError as error:
            return str(error)
        return format_html('<img src="data:image/svg+xml;base64,{}" alt="The graph">', b64encode(picture).decode())

    def corrections(self) -> list[Correction]:
        numbers = set(self._corrections)
        return [
            Correction(row.seq, row.created, self._describe(event, row), event.id in self.undone)
            for row, event in self.events
            if row.seq in numbers
        ]

    def _describe(self, event: Event, row: StoredEvent) -> str:
        before = row.corrected()
        match event:
            case SetText() if isinstance(before, Node):
                return f"Changed the name of a node from {_quoted(before.label)} to {_quoted(event.text)}"
            case SetText() if isinstance(before, Edge):
                old = _quoted(_label(before))
                return f"Changed the label of {self._name(event.item)} from {old} to {_quoted(event.text)}"
            case SetText(text=""):
                return f"Cleared the text of {self._name(event.item)}"
            case SetText():
                return f"Set {self._name(event.item)} to “{event.text}”"
            case SetRole():
                ink = "a stroke" if len(event.strokes) == 1 else f"{len(event.strokes)} strokes"
                old = " and ".join(self._reading(item, set(event.strokes)) for item in row.all_corrected())
                return f"Marked {ink} as {ROLES[event.role]}{old and f', in place of {old}'}"
            case Reverse() if isinstance(before, Edge):
                old = self._name_of(before)
                return f"Turned {old} round" if before.directed else f"Made an arrow of {old}, which had no direction"
            case Reverse():
                return f"Turned {self._name(event.item)} round"
            case Confirm():
                return f"Confirmed {self._name(event.item)}"
            case SetTraits():
                traits = {"a start": event.start, "accepting": event.accepting, "dashed": event.dashed}
                words = [word if on else f"not {word}" for word, on in traits.items() if on is not None]
                return f"Made {self._name(event.item)} {' and '.join(words) or 'what it was'}"
            case Erase() if isinstance(before, Edge) and _label(before):
                return f"Deleted {self._name_of(before)}, labelled {_quoted(_label(before))}"
            case Erase():
                return f"Deleted {self._name(event.item or '')}"
            case SetKind():
                chosen = {"directed": event.directed, "weighted": event.weighted}
                words = [word if on else f"un{word}" for word, on in chosen.items() if on is not None]
                return f"Made the graph {' and '.join(words)}" if words else "Left the graph's type to the ink"
        raise ValueError(f"{event} is not a correction")

    def _reading(self, item: Item, strokes: set[str]) -> str:
        """What these of an item's strokes were read as."""
        if isinstance(item, Node | Edge) and strokes.isdisjoint(item.strokes) and strokes & set(item.text_strokes):
            text = f"name {_quoted(item.label)}" if isinstance(item, Node) else f"label {_quoted(_label(item))}"
            return f"the {text} of {self._name_of(item)}"
        return self._name_of(item)

    def _name(self, item_id: str) -> str:
        return self._name_of(self._named.get(item_id))

    def _name_of(self, item: Item | None) -> str:
        match item:
            case Node(label=label):
                return f"node {label}"
            case Edge(source=source, target=target):
                return f"the edge from {self._name(source)} to {self._name(target)}"
            case Unread(note=note):
                return "a note" if note else "some unread ink"
        return "an item that is now gone"


def _label(edge: Edge) -> str:
    return edge.text or ("" if edge.weight is None else format_number(edge.weight))


def _quoted(text: str) -> str:
    return f"“{text}”" if text else "nothing"


def ink_picture(strokes: list[Stroke], faint: set[str]) -> str:
    """An SVG of the strokes. Those whose ids are in `faint` are drawn pale."""
    if not strokes:
        return "None."
    left, top, right, bottom = bounds([np.array(stroke.points) for stroke in strokes]).ravel()
    box = f"{left - MARGIN} {top - MARGIN} {right - left + 2 * MARGIN} {bottom - top + 2 * MARGIN}"
    lines = format_html_join(
        "",
        '<polyline points="{}" opacity="{}" vector-effect="non-scaling-stroke"/>',
        (
            # Repeating the first point makes a one-point stroke show as a dot.
            (" ".join(f"{p[0]},{p[1]}" for p in stroke.points[:1] + stroke.points), 0.2 if stroke.id in faint else 1)
            for stroke in strokes
        ),
    )
    return format_html(
        '<svg role="img" aria-label="Ink" width="{}" height="{}" viewBox="{}" fill="none" stroke="currentColor"'
        ' stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{}</svg>',
        PICTURE_WIDTH,
        PICTURE_WIDTH * 2 // 3,
        box,
        lines,
    )
