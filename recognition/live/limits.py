"""How much a socket may send and a sketch may hold. docs/reference/protocol.md sets each limit beside real use."""

from time import monotonic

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

SCRAP_BYTES = 1_000
"""A WebSocket control frame, or a fragment of a message, is a scrap if it is smaller than this."""
SCRAP_BURST = 100
SCRAP_RATE = 20

MAX_WAITING_BYTES = 8 * 2**20
"""What a socket may have sent that is not handled yet."""
MAX_UNSENT_BYTES = 2**20
"""Announcements that wait for a slow client. Past this it catches up from the database instead."""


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
