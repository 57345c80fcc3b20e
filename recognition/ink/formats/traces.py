"""The text of an InkML `<trace>`: points split by commas, whose values may be first or second differences."""

import re
from typing import NamedTuple

from recognition.ink.formats.common import CHANNELS, MAX_VALUE, FormatError, fill_gaps
from recognition.ink.sample import Points

CHANNEL_NAMES = ("X", "Y", "T", "F", "OTx", "OTy")
"""InkML's names for the columns of a stroke."""
EXPLICIT, FIRST_DIFFERENCE, SECOND_DIFFERENCE = "!", "'", '"'
VALUE = re.compile(
    r"""([!'"]?)(?:([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)|(-?\#[0-9A-Fa-f]{1,15})|([TF*?]))|(\S)""", re.ASCII
)
SPACE_AFTER_PREFIX = re.compile(r"""([-!'"])\s+""")


class Channel(NamedTuple):
    """`column` is None for a channel that a stroke has no place for. `factor` converts to our units."""

    column: int | None
    factor: float = 1.0
    intermittent: bool = False
    from_trace_start: bool = False
    """It is a time, to which the trace's `timeOffset` is added."""


class _Decoder:
    """One channel's values. A prefix stays in force until the next one, and `*` repeats the last number."""

    def __init__(self) -> None:
        self.order = EXPLICIT
        self.value = self.velocity = self.acceleration = 0.0

    def decode(self, prefix: str, number: float | None) -> float:
        self.order = prefix or self.order
        if self.order == EXPLICIT:
            value = self.value if number is None else number
        elif self.order == FIRST_DIFFERENCE:
            value = self.value + (self.velocity if number is None else number)
        else:
            value = self.value + self.velocity + (self.acceleration if number is None else number)
        velocity = value - self.value
        self.value, self.velocity, self.acceleration = value, velocity, velocity - self.velocity
        return value


def parse_trace(text: str, channels: list[Channel], line: int | None) -> Points | None:
    """The stroke, or None for an empty trace.

    Real files often give every point more or fewer values than they declare, so that is accepted.

    >>> parse_trace("10 20, '2'3, \\"1\\"-1", [Channel(0), Channel(1)], 1).tolist()
    [[10.0, 20.0], [12.0, 23.0], [15.0, 25.0]]
    """
    decoders = [_Decoder() for _ in channels]
    regular = sum(not channel.intermittent for channel in channels)
    rows: list[list[float | None]] = []
    width = 0
    for point in SPACE_AFTER_PREFIX.sub(r"\1", text).split(","):
        tokens = VALUE.findall(point)
        if not tokens:
            continue
        count = len(tokens) if regular == len(channels) else min(len(tokens), regular)
        width = width or count
        row = _row(tokens, channels, decoders)
        if row is None or count != width or len(tokens) > max(len(channels), len(CHANNELS)):
            shown = " ".join(point.split())[:40]
            raise FormatError(f"point {len(rows) + 1} of the trace, {shown!r}, does not fit its channels", line)
        rows.append(row)
    return fill_gaps(rows) if rows else None


def _row(tokens: list[tuple[str, ...]], channels: list[Channel], decoders: list[_Decoder]) -> list[float | None] | None:
    row: list[float | None] = [None] * len(CHANNELS)
    if any(stray for *_, stray in tokens):
        return None
    for (prefix, decimal, hexadecimal, symbol, _), channel, decoder in zip(tokens, channels, decoders, strict=False):
        if channel.column is None or symbol in ("?", "T", "F"):
            continue
        number = None if symbol else float(decimal or int(hexadecimal.replace("#", ""), 16))
        value = row[channel.column] = decoder.decode(prefix, number) * channel.factor
        if not abs(value) <= MAX_VALUE:
            return None
    return None if None in row[:2] else row
