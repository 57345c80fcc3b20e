"""Who is online.

A page pings its class's socket every few seconds, and the socket passes that on to any open wall. So nothing is
stored, it works across processes, and a tablet that has lost its network is missed before its socket is.
"""

from time import monotonic

ANNOUNCE_SECONDS = 2.0
"""The least time between one socket's announcements. Pages ping a little less often."""
SILENCE_SECONDS = 8.0
FIRST_CALL_SECONDS = 4.0
"""How long a wall that has just opened waits before it misses anyone."""


class Presence:
    """What one wall has heard."""

    def __init__(self) -> None:
        self._opened = monotonic()
        self._heard: dict[int, float] = {}

    def hear(self, student: int) -> None:
        self._heard[student] = monotonic()

    def is_online(self, student: int) -> bool:
        if student in self._heard:
            return monotonic() - self._heard[student] < SILENCE_SECONDS
        return monotonic() - self._opened < FIRST_CALL_SECONDS
