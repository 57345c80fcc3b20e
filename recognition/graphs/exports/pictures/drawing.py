"""All that a page shows: its graph, its ink and its notes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from recognition.graphs.items import Edge, Graph, Item, Moved, Node
from recognition.ink.sample import Points
from recognition.sketch.events import Event, Redo, Reverse, SetText, SetTraits, Stroke, Undo
from recognition.sketch.notes import Notes
from recognition.sketch.patches import Gone
from recognition.sketch.undo import switched


@dataclass(frozen=True)
class Drawing:
    """A page to be pictured. A graph alone makes one: `Drawing(graph)`."""

    graph: Graph
    ink: dict[str, Points] = field(default_factory=dict)
    """The strokes of the graph pen that still hold, by id, as (points, 2) where they now lie."""
    notes: Notes = field(default_factory=Notes)
    as_drawn: bool = False
    """Whether the graph is shown as its ink, and not tidied and set in type."""

    @classmethod
    def of(cls, events: Iterable[Event], items: Iterable[Item], as_drawn: bool = False) -> "Drawing":
        """The page that all of a sketch's `events` make, given the `items` that they were read as."""
        events, items = list(events), list(items)
        hidden: set[str] = reduce(switched, (event for event in events if isinstance(event, Undo | Redo)), set())
        hidden |= _outdated([event for event in events if event.id not in hidden], items)
        hidden = hidden.union(*(item.strokes for item in items if isinstance(item, Gone)))
        moved = {item.stroke: item.points for item in items if isinstance(item, Moved)}
        strokes = (event for event in events if isinstance(event, Stroke) and event.id not in hidden)
        ink = {stroke.id: np.array(moved.get(stroke.id, stroke.points), float)[:, :2] for stroke in strokes}
        return cls(Graph.from_items(items), ink, Notes.of(events), as_drawn)

    @property
    def is_blank(self) -> bool:
        return not (self.graph.nodes or self.ink or self.notes.ink or self.notes.texts)

    @property
    def texts(self) -> list[str]:
        """All that is set in type."""
        labels = [*(node.label for node in self.graph.nodes), *(edge.text or "" for edge in self.graph.edges)]
        return labels + [line for note in self.notes.texts for line in note.text.split("\n")]


def _outdated(events: list[Event], items: list[Item]) -> set[str]:
    """The strokes that no longer say what their item does, as of a weight that was typed over or a reversed arrow."""
    retyped = {event.item for event in events if isinstance(event, SetText)}
    redrawn = {event.item for event in events if isinstance(event, Reverse | SetTraits)}
    outdated, groups = set[str](), list[tuple[str, ...]]()
    for part in (item for item in items if isinstance(item, Node | Edge)):
        is_its_name = isinstance(part, Node) and part.shape in ("bare", "corner")
        if part.id in retyped or part.in_type:
            outdated.update(part.text_strokes, part.strokes if is_its_name else ())
        if part.id in redrawn:
            outdated.update(part.strokes)
        groups += [part.strokes, part.text_strokes, part.start_strokes if isinstance(part, Node) else ()]
    # One stroke can make several items, and none of those is to be left half drawn.
    while more := {id for group in groups if not outdated.isdisjoint(group) for id in group} - outdated:
        outdated |= more
    return outdated
