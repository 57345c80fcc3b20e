"""Undo and redo. They are events like any other, and switch earlier events off and on."""

from recognition.sketch.events import Redo, Undo


def switched(undone: set[str], event: Undo | Redo) -> set[str]:
    """The ids of the events that are undone after `event`, given those that were `undone` before it.

    >>> undone = switched(set(), Undo("u", ["a", "b"]))
    >>> switched(undone, Redo("r", ["a"]))
    {'b'}
    """
    return undone.union(event.targets) if isinstance(event, Undo) else undone.difference(event.targets)
