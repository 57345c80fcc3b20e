"""Work on a stroke while it is still being drawn."""

import asyncio
from time import monotonic

from recognition.live import limits
from recognition.live.access import Access
from recognition.live.base import LiveConsumer
from recognition.live.messages import Guess, Points
from recognition.live.remote import Remote
from recognition.live.sketch import OpenSketch
from recognition.sketch.events import MAX_POINTS

GUESS_SECONDS = 0.25
SETTLING_SECONDS = 0.002
"""A batch that the pen-up follows at once is not worth reading."""
REST_A_SECOND_OF_WORK = 4
"""So the pen seldom comes up while the recogniser is still at a part of its stroke."""


class Ahead:
    """Shows one socket's unfinished stroke to the recogniser.

    For a guess that is every GUESS_SECONDS. Work is of use only if no more points follow, so it is done only with
    time to spare.
    """

    def __init__(self, socket: LiveConsumer) -> None:
        self._socket = socket
        self._stroke = ""
        self._batches: list[str] = []
        """As they came, since keeping a room's points as objects costs more than reading them."""
        self._count = self._size = 0
        self._is_whole = True
        self._due = self._rested = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def extend(self, sketch: OpenSketch, access: Access, part: Points, text: str) -> None:
        remote = sketch.remote
        if part.pen or part.laser or remote.foresight in (None, "none"):
            return
        if part.stroke != self._stroke:
            self._forget()
            self._stroke, self._due = part.stroke, monotonic() + GUESS_SECONDS
        remote.note_ink()
        self._count, self._size = self._count + len(part.points), self._size + len(text)
        if self._count <= MAX_POINTS and self._size <= limits.MAX_MESSAGE_BYTES:
            self._batches.append(text)
            if remote.foresight == "guess":
                self._plan(sketch, access, self._due)
            elif self._is_whole and remote.has_time_to_spare():
                self._plan(sketch, access, monotonic() + SETTLING_SECONDS)

    def passes_over(self, remote: Remote) -> bool:
        """Whether a stroke's next batch is of no use, since others are drawing. Then so are all that follow."""
        if self._stroke and remote.foresight != "guess" and remote.note_ink():
            self._is_whole = False
            return True
        return False

    def drop(self) -> None:
        """The pen is up."""
        self._is_whole = True
        self._forget()

    def _forget(self) -> None:
        self._stroke, self._batches, self._count, self._size = "", [], 0, 0
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _plan(self, sketch: OpenSketch, access: Access, when: float) -> None:
        def show() -> None:
            self._timer = None
            self._socket.beside(self._show(sketch, access))

        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(max(when, self._rested) - monotonic(), show)

    async def _show(self, sketch: OpenSketch, access: Access) -> None:
        if monotonic() < self._rested:  # it was planned during the last showing
            return self._plan(sketch, access, self._rested + SETTLING_SECONDS)
        if not (self._batches and (sketch.remote.foresight == "guess" or sketch.remote.has_time_to_spare())):
            return
        stroke, started = self._stroke, monotonic()
        self._due = started + GUESS_SECONDS
        guess = await sketch.foresee(access, stroke, self._batches.copy())
        self._rested = monotonic() + REST_A_SECOND_OF_WORK * (monotonic() - started)
        if guess and stroke == self._stroke:
            await self._socket.reply(Guess(stroke, guess))
