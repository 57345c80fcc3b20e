"""What a page decides about a socket, and the consumer enforces."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import ClassVar, Literal
from uuid import UUID

from recognition.ink.sample import Ink
from recognition.models import Sketch
from recognition.sketch.events import Event

Recogniser = Literal["graph", "symbol", "none"]
"""A key of the setting RECOGNISERS."""


class ClosedError(Exception):
    """Ends the socket, after a message for the user."""

    code: str
    close_code: int


class DeniedError(ClosedError):
    code = "forbidden"
    close_code = 4403


class DeletedError(ClosedError):
    code = "deleted"
    close_code = 4404


class FloodError(ClosedError):
    code = "rate"
    close_code = 4429


@dataclass
class Access:
    """Leave to watch one sketch, or to draw on it. A page subclasses this to act on what is drawn.

    Methods run in a worker thread, and may use the database.
    """

    sketch_id: UUID
    may_draw: bool
    recogniser: Recogniser = field(default="graph", kw_only=True)
    gestures: bool = field(default=True, kw_only=True)
    """With the "graph" recogniser: whether a stroke can be a gesture, such as striking out."""
    version: Hashable = field(default=None, init=False)
    """The last answer of `knowledge_version`."""
    ignores_ink: ClassVar[bool] = False
    """Whether `on_event` has nothing to do for a stroke or a note in ink, which is then quicker to commit."""

    @property
    def grants(self) -> list[str]:
        """Groups to join, in which `grant_ended` makes the socket ask for leave and the knowledge's version."""
        return []

    @property
    def is_told_of_changes(self) -> bool:
        """Whether `grant_ended` reaches the socket when the knowledge changes. If not, it asks before each event."""
        return True

    def create(self) -> None:
        """Makes the sketch's row, in its first event's transaction. May raise ProtocolError or ClosedError."""
        Sketch.objects.get_or_create(id=self.sketch_id)

    def knowledge(self) -> object:
        """What the recogniser reads with, such as the drawer's handwriting. It is pickled for the engine."""
        return None

    def knowledge_version(self) -> Hashable:
        """Something cheap that names the knowledge among all others, and changes with it. None if there is none."""
        return None

    def on_event(self, event: Event, misread: Ink) -> None:
        """Runs in each event's transaction. `misread` is the handwriting that the event corrects, if any."""
