"""All that the socket knows of a recogniser."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from recognition.ink.sample import Ink
from recognition.sketch.events import Event, Stroke
from recognition.sketch.patches import BaseItem, Gone

Foresight = Literal["none", "work", "guess"]
"""What an unfinished stroke is good for: nothing, work that will not have to be done at pen-up, or a guess to show."""


class Outcome(NamedTuple):
    """What an event changes. `failed` says that it could not be read; `misread` is the handwriting that it corrects."""

    put: Sequence[BaseItem] = ()
    drop: Sequence[str] = ()
    failed: bool = False
    misread: Ink = ()


class Recogniser:
    """Reads one sketch. It runs in the engine's process, which has no database, and gets one call at a time.

    After any exception but `RefusedEventError` it is thrown away, and another is restored from what is stored.
    """

    item: ClassVar[Any] = Gone
    """The type of its items."""
    foresight: ClassVar[Foresight] = "none"

    def __init__(self, gestures: bool = True) -> None:
        self.gestures = gestures
        """Whether a stroke may be taken for an edit."""

    def learn(self, knowledge: Any) -> None:
        """Takes what `Access.knowledge` gave, before `restore` and whenever it changes. Other sketches may share it."""

    def restore(self, stored: Iterable[Event], failed: Container[str], seen: Iterable[Any]) -> None:
        """Takes up a sketch from its events, the ids of the strokes that could not be read, and its items."""
        raise NotImplementedError

    def apply(self, event: Event) -> Outcome:
        """Raises `RefusedEventError`, and changes nothing, if the event cannot apply. A stroke always can.

        Read a stroke's points with `packing.points_of`, since they may come as lists or as an array.
        """
        raise NotImplementedError

    def foresee(self, unfinished: Stroke) -> object:
        """Looks at a stroke that is still being drawn, and changes no later outcome. Gives a guess, or None."""
        return None

    def read_label(self, ink: Ink) -> list[str]:
        """What ink in the entry box may say as a label on this sketch, likeliest first. It changes nothing."""
        return []
