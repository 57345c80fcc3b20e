"""The strokes that a list of events leaves in view, where no pen gesture has a meaning."""

from collections.abc import Iterable

from recognition.ink.sample import Points
from recognition.sketch.events import Erase, Event, Redo, Stroke, Undo
from recognition.sketch.packing import points_of
from recognition.sketch.undo import switched


class VisibleInk:
    """The strokes that some events leave on a canvas, with erasing and undo applied."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._drawn: dict[str, Points] = {}
        self._erasures: dict[str, tuple[str, ...]] = {}
        self._undone: set[str] = set()
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        match event:
            case Stroke():
                self._drawn[event.id] = points_of(event)
            case Erase():
                self._erasures[event.id] = tuple(id for id in event.strokes if id in self._drawn)
            case Undo() | Redo():
                self._undone = switched(self._undone, event)

    @property
    def erasures(self) -> dict[str, tuple[str, ...]]:
        """The strokes that each erase event hides, unless it is undone."""
        return {id: strokes for id, strokes in self._erasures.items() if id not in self._undone}

    @property
    def strokes(self) -> dict[str, Points]:
        """By id, in the order of drawing, with every value of every point."""
        hidden = self._undone.union(*self.erasures.values())
        return {id: points for id, points in self._drawn.items() if id not in hidden}
