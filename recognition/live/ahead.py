"""Work on a stroke while it is still being drawn."""

import asyncio
from time import monotonic
from typing import TYPE_CHECKING

from recognition.live.messages import Guess, Points
from recognition.live.sketch import OpenSketch
from recognition.sketch.events import MAX_POINTS, Point

if TYPE_CHECKING:
    from recognition.live.consumer import SketchConsumer

GUESS_SECONDS = 0.25
SETTLING_SECONDS = 0.004
"""More points, or the finished stroke, may be right behind these."""
REST_A_SECOND_OF_WORK = 4
"""So the pen seldom comes up while the recogniser is still at a part of its stroke."""


class Ahead:
    """Shows one socket's unfinished stroke to the recogniser: for guesses always, and else with time to spare."""

    def __init__(self, socket: "SketchConsumer") -> None:
        self._socket = socket
        self._stroke = ""
        self._points: list[Point] = []
        self._shown = 0
        self._due = 0.0
        self._is_running = False

    def extend(self, sketch: OpenSketch, part: Points) -> None:
        if part.pen or part.laser or sketch.remote.foresight in (None, "none"):
            return
        pause = GUESS_SECONDS if sketch.remote.foresight == "guess" else 0
        if part.stroke != self._stroke:
            self.drop()
            self._stroke, self._due = part.stroke, monotonic() + pause
        self._points += part.points[: MAX_POINTS - len(self._points)]
        if not self._is_running and (pause or sketch.remote.has_time_to_spare()):
            self._is_running = True
            self._socket.beside(self._follow(sketch, pause))

    def drop(self) -> None:
        """The pen is up."""
        self._stroke, self._points, self._shown = "", [], 0

    async def _follow(self, sketch: OpenSketch, pause: float) -> None:
        try:
            while self._shown < len(self._points):
                await asyncio.sleep(max(self._due - monotonic(), SETTLING_SECONDS))
                if monotonic() < self._due:  # another stroke has begun
                    continue
                if not (self._points and (pause or sketch.remote.has_time_to_spare())):
                    return
                stroke, self._shown, started = self._stroke, len(self._points), monotonic()
                points = [point for point in self._points if len(point) == len(self._points[0])]
                guess = await sketch.foresee(self._socket.access, stroke, points)
                self._due = monotonic() + max(pause, REST_A_SECOND_OF_WORK * (monotonic() - started))
                if guess and stroke == self._stroke:
                    await self._socket.reply(Guess(stroke, guess))
        finally:
            self._is_running = False
