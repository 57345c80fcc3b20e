"""Every message of the protocol, and the checks on those that come in."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from recognition.handwriting.entry import MAX_ENTRY_STROKES
from recognition.live import limits
from recognition.sketch.events import MAX_POINTS, Event, Id, Pen, Point, SetText, check_coordinates

STATE_BYTES = 512 * 2**10
MAX_REASON = 300
PING_BYTES = 64

Counter = Annotated[int, Meta(ge=0, le=2**53)]
PointList = Annotated[list[Point], Meta(min_length=1, max_length=MAX_POINTS)]


class Message(Struct, tag_field="type"):
    def encode(self) -> str:
        return msgspec.json.encode(self).decode()


class Points(Message, tag="points", omit_defaults=True):
    """Part of a stroke that is still being drawn. It is passed on to the other sockets as it came."""

    stroke: Id
    points: PointList
    pen: Pen | None = None
    """Set for a note, which is never read."""
    laser: bool = False
    """The points are a laser pointer's, and no event will follow."""

    def __post_init__(self) -> None:
        check_coordinates(self.points)


class Submit(Message, tag="event"):
    event: Event

    def __post_init__(self) -> None:
        if isinstance(self.event, SetText) and "\0" in self.event.text + self.event.item:
            raise ValueError("Text cannot hold a null character")


class Ping(Message, tag="ping"):
    n: Counter = 0


class Read(Message, tag="read"):
    n: Counter
    strokes: Annotated[list[PointList], Meta(max_length=MAX_ENTRY_STROKES)]
    label: bool = False

    def __post_init__(self) -> None:
        if sum(map(len, self.strokes)) > limits.MAX_ENTRY_POINTS:
            raise ValueError(f"The entry box holds at most {limits.MAX_ENTRY_POINTS:,} points")
        for stroke in self.strokes:
            check_coordinates(stroke)


class State(Message, tag="state"):
    seq: int
    events: list[Raw]
    items: list[Raw]
    more: bool


class Ack(Message, tag="ack"):
    id: str
    seq: int
    put: list[Raw] = []
    drop: list[str] = []


class Update(Message, tag="event"):
    seq: int
    event: Raw
    put: list[Raw] = []
    drop: list[str] = []


class Pong(Message, tag="pong"):
    n: int


class Reading(Message, tag="reading"):
    n: int
    text: str
    done: bool
    alternatives: list[str]


class Guess(Message, tag="guess"):
    """A symbol recogniser's answer for the visible strokes and an unfinished one. It is not stored."""

    stroke: str
    value: Raw


class Error(Message, tag="error"):
    code: str
    message: str
    id: str | None = None
    retry: bool = False


class ProtocolError(Exception):
    """A message that is turned down. The socket stays open, and the text is for the user."""

    def __init__(self, code: str, message: str, retry: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.retry = retry

    def reply(self, event_id: str | None = None) -> Error:
        return Error(self.code, str(self), event_id, self.retry)


class _Named(Struct):
    id: Id


class _Envelope(Struct):
    event: _Named


Incoming = Points | Submit | Ping | Read
_incoming = msgspec.json.Decoder(Incoming)


def parse(text: str | None) -> Incoming:
    """Checks one frame's text, which is None for a binary frame."""
    if text is None:
        raise ProtocolError("malformed", "Messages are JSON in text frames, not binary ones.")
    data = text.encode()
    if len(data) > limits.MAX_MESSAGE_BYTES:
        raise ProtocolError("too-large", f"A message holds at most {limits.MAX_MESSAGE_BYTES // 2**20} MiB.")
    try:
        return _incoming.decode(data)
    except msgspec.ValidationError as error:
        raise ProtocolError("invalid", str(error)[:MAX_REASON]) from None
    except msgspec.DecodeError as error:
        reason = (
            "NaN and Infinity are not JSON, and every number must be finite"
            if "NaN" in text or "Infinity" in text
            else error
        )
        raise ProtocolError("malformed", f"The message cannot be read: {reason}.") from None
    except RecursionError:
        raise ProtocolError("malformed", "The message is nested too deeply.") from None


def as_ping(text: str | None) -> Ping | None:
    if not text or len(text) > PING_BYTES:
        return None
    try:
        message = parse(text)
    except ProtocolError:
        return None
    return message if isinstance(message, Ping) else None


def event_id(text: str | None) -> str | None:
    """The id in a message that `parse` turned down, if it can be found, so that its sender stops resending it."""
    try:
        return msgspec.json.decode(text or "", type=_Envelope).event.id
    except (msgspec.DecodeError, RecursionError):
        return None


def state_messages(seq: int, events: Sequence[Raw], items: Sequence[Raw]) -> Iterator[State]:
    """A whole sketch in parts of about STATE_BYTES."""
    part, size = State(seq, [], [], more=True), 0
    for index, body in enumerate([*events, *items]):
        if size and size + len(body) > STATE_BYTES:
            yield part
            part, size = State(seq, [], [], more=True), 0
        (part.events if index < len(events) else part.items).append(body)
        size += len(body)
    part.more = False
    yield part
