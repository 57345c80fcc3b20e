"""Notes and colours: the part of a sketch that no recogniser reads. They follow from its events alone."""

from collections.abc import Iterable
from functools import reduce
from itertools import chain, repeat

from msgspec import Struct
from msgspec.structs import replace

from recognition.sketch.events import Erase, Event, InkNote, Move, Note, Redo, SetColour, TextNote, Undo
from recognition.sketch.undo import switched

NOTE_TYPES = ("note", "typed", "colour", "erase", "move", "undo", "redo")
"""Of the events that can bear on notes."""
HIGHLIGHTER_OPACITY = 0.35
LINE_HEIGHT = 1.25
"""Of typed notes, in type sizes."""
FIRST_BASELINE = 0.97
"""Below a typed note's top, in type sizes."""
NODE_TINT = 0.3
"""A coloured node is filled with this share of its colour, on white."""


class Notes(Struct, frozen=True):
    """What is written on a sketch beside its recognised ink, where it now lies, the oldest first.

    >>> from recognition.sketch.events import Carried
    >>> note = TextNote("a", "A cut", x=10, y=20, size=24, colour="#d6336c")
    >>> move = Move("m", [], 5, 0, notes=[Carried(["a"], [1])])
    >>> Notes.of([note, move]).texts[0].x, Notes.of([note, move, Undo("u", ["m"])]).texts[0].x
    (15, 10)
    """

    ink: tuple[InkNote, ...] = ()
    texts: tuple[TextNote, ...] = ()
    colours: dict[str, str] = {}
    """By the ids of nodes and edges, of which some may be no more."""

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Notes":
        """The notes that all of a sketch's `events` leave in view."""
        events = list(events)
        undone: set[str] = reduce(switched, (event for event in events if isinstance(event, Undo | Redo)), set())
        notes: dict[str, Note] = {}
        colours: dict[str, str | None] = {}
        for event in (event for event in events if event.id not in undone):
            match event:
                case InkNote() | TextNote():
                    notes[event.id] = event
                case SetColour():
                    colours |= dict.fromkeys(event.items, event.colour)
                case Erase(item=None):
                    for id in event.strokes:
                        notes.pop(id, None)
                case Move():
                    for group in event.notes:
                        notes |= {id: _carried(notes[id], event, group.shares) for id in group.ids if id in notes}
        return cls(
            tuple(note for note in notes.values() if isinstance(note, InkNote)),
            tuple(note for note in notes.values() if isinstance(note, TextNote)),
            {id: colour for id, colour in colours.items() if colour},
        )


class NoteSieve:
    """Keeps from a recogniser the events that concern only notes and colours. Show it every event, in order.

    >>> sieve = NoteSieve()
    >>> [sieve.passes(event) for event in (SetColour("c", ["n:a"], None), Undo("u", ["c"]), Undo("v", ["a"]))]
    [False, False, True]
    """

    def __init__(self) -> None:
        self._kept: set[str] = set()

    def passes(self, event: Event) -> bool:
        """Whether the recogniser needs to see `event`."""
        match event:
            case Erase(item=None, strokes=ids) | Undo(targets=ids) | Redo(targets=ids):
                is_kept = self._kept.issuperset(ids)
            case Move():
                is_kept = not (event.nodes or event.strokes)
            case _:
                is_kept = isinstance(event, Note | SetColour)
        if is_kept:
            self._kept.add(event.id)
        return not is_kept


def thinned(event: Event, most: int) -> Event:
    """An event for a thumbnail, in which no note has more than `most` points, nor any move more shares for them."""

    def rows(count: int) -> list[int]:
        return sorted({round(step * (count - 1) / (most - 1)) for step in range(most)})

    if isinstance(event, InkNote):
        return replace(event, points=[event.points[row][:2] for row in rows(len(event.points))])
    if isinstance(event, Move):
        notes = [replace(each, shares=[each.shares[row] for row in rows(len(each.shares))]) for each in event.notes]
        return replace(event, notes=notes)
    return event


def _carried(note: Note, move: Move, shares: list[float]) -> Note:
    if isinstance(note, TextNote):
        return replace(note, x=note.x + shares[0] * move.dx, y=note.y + shares[0] * move.dy)
    pairs = zip(note.points, chain(shares, repeat(shares[-1])), strict=False)
    return replace(note, points=[[x + share * move.dx, y + share * move.dy, *rest] for (x, y, *rest), share in pairs])
