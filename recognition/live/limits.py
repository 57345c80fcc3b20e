"""How much a socket may send and a sketch may hold. docs/reference/protocol.md sets each limit beside real use."""

from collections import deque
from itertools import count
from time import monotonic
from typing import ClassVar

MAX_MESSAGE_BYTES = 2 * 2**20
"""Room for the longest stroke, with every digit of every value."""
MAX_FRAME_BYTES = 2 * MAX_MESSAGE_BYTES
"""Where Daphne closes the socket. Between the two limits a message gets an error that explains."""

MAX_EVENTS = 20_000
MAX_SKETCH_BYTES = 64 * 2**20

MAX_ENTRY_POINTS = 20_000

BURST = 3_000
RATE = 100
BYTES_A_MESSAGE = 10_000
READ_COST = 10

MAX_WAITING_BYTES = 8 * 2**20
"""What a socket may have sent that is not handled yet."""
MAX_UNSENT_BYTES = 2**20
"""Announcements that wait for a slow client. Past this it catches up from the database instead."""

SHARE = 0.15
SHARE_BURST_SECONDS = 0.5
COMPANY_SECONDS = 3.0
LONGEST_REST_SECONDS = 1.0

_keys = count()


class Allowance:
    """A token bucket: `burst` at once, then `rate` a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self.burst, self.rate = burst, rate
        self.left = burst
        self.checked = monotonic()

    def spend(self, cost: float) -> bool:
        now = monotonic()
        self.left = min(self.burst, self.left + (now - self.checked) * self.rate) - cost
        self.checked = now
        return self.left >= 0


class Share:
    """Holds a socket to SHARE of the server's time while others, who keep within theirs, are drawing.

    Counting messages is not enough, since one stroke can take a thousand times the work of another.
    """

    _recent: ClassVar[deque[tuple[int, float]]] = deque(maxlen=2)
    """The last two sockets that worked within their share, and when."""

    def __init__(self) -> None:
        self._seconds = Allowance(SHARE_BURST_SECONDS, SHARE)
        self._key = next(_keys)

    def worked(self, seconds: float) -> None:
        if self._seconds.spend(seconds):
            if self._recent and self._recent[-1][0] == self._key:
                self._recent.pop()
            self._recent.append((self._key, monotonic()))
        self._seconds.left = max(self._seconds.left, -LONGEST_REST_SECONDS * SHARE)

    def leave(self) -> None:
        """A socket that has closed is nobody's company."""
        for entry in [entry for entry in self._recent if entry[0] == self._key]:
            self._recent.remove(entry)

    def rest(self) -> float:
        """The seconds to wait before the next message."""
        if self._seconds.spend(0):
            return 0
        company = any(key != self._key and monotonic() - when < COMPANY_SECONDS for key, when in self._recent)
        return -self._seconds.left / SHARE if company else 0
