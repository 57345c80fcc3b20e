"""What a page decides about a socket, and the consumer enforces."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID

from recognition.ink.sample import Ink, Sample
from recognition.models import Sketch
from recognition.sketch.events import Event

Recogniser = Literal["graph", "symbol", "none"]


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

    def create(self) -> None:
        """Makes the sketch's row, in its first event's transaction. May raise ProtocolError or ClosedError."""
        Sketch.objects.get_or_create(id=self.sketch_id)

    def read_symbol(self, ink: Ink) -> object:
        """With the "symbol" recogniser: the answer for some ink (never none), as anything that msgspec can encode."""
        raise NotImplementedError

    def handwriting(self) -> list[Sample]:
        """The drawer's own labelled handwriting."""
        return []

    def handwriting_version(self) -> Hashable:
        """Something cheap that changes whenever `handwriting` does."""
        return None

    def on_event(self, event: Event, misread: Ink) -> None:
        """Runs in each event's transaction. `misread` is the handwriting that the event corrects, if any."""
