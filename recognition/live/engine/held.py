"""The sketches that the engine holds, by number, and what it can be asked to do with them."""

from collections.abc import Container, Hashable, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

import msgspec
import numpy as np

from recognition.handwriting import entry
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink
from recognition.live.messages import Points
from recognition.sketch.events import Event, Point, RefusedEventError, Stroke
from recognition.sketch.packing import Packed, unpack
from recognition.sketch.patches import AnswerItem
from recognition.sketch.recogniser import Foresight, Recogniser

MOST_KNOWLEDGE = 32
"""How many people's handwriting, models and vocabularies are kept for sketches that have yet to open."""

_events, _batches = msgspec.json.Decoder(Event), msgspec.json.Decoder(Points)


class LostError(Exception):
    """What a call needs was in a child that has died."""


class UntaughtError(Exception):
    """The engine lacks the version of knowledge that a call names."""


class Change(NamedTuple):
    """An `Outcome` as it is stored and sent. `put` has each item's id, kind and JSON."""

    put: Sequence[tuple[str, str, str]] = ()
    drop: Sequence[str] = ()
    failed: bool = False
    misread: Ink = ()


class _Held(NamedTuple):
    recogniser: Recogniser
    version: Hashable
    knowledge: Any


_sketches: dict[int, _Held] = {}
_knowledge: dict[Hashable, Any] = {}


def teach(version: Hashable, knowledge: Any) -> None:
    _knowledge[version] = knowledge
    for oldest in list(_knowledge)[:-MOST_KNOWLEDGE]:
        _knowledge.pop(oldest, None)


def forget_knowledge() -> None:
    _knowledge.clear()


def restore(
    number: int,
    version: Hashable,
    path: str,
    gestures: bool,
    events: Sequence[bytes],
    failed: Container[str],
    items: Sequence[bytes],
) -> Foresight:
    """Takes up a stored sketch with the recogniser whose class has this dotted `path`."""
    recogniser: Recogniser = resolve_name(path)(gestures)
    held = _taught(recogniser, version)
    seen = (item for item in map(_items(recogniser.item).decode, items) if not isinstance(item, AnswerItem))
    recogniser.restore(map(_events.decode, events), failed, seen)
    _sketches[number] = held
    return recogniser.foresight


def apply(number: int, version: Hashable, event: bytes | Packed) -> tuple[Any, ...]:
    """Takes a packed stroke, or any event's JSON. Gives the fields of a `Change`, which are quicker to pickle."""
    recogniser = _held(number, version).recogniser
    outcome, put = recogniser.apply(unpack(event) if isinstance(event, tuple) else _events.decode(event)), []
    for item in outcome.put:
        body = msgspec.json.encode(item)
        if not isinstance(item, AnswerItem):
            # An item that cannot be read back, such as a node at NaN, would spoil the sketch for good.
            _items(recogniser.item).decode(body)
        put.append((item.id, str(item.__struct_config__.tag), body.decode()))
    return put, outcome.drop, outcome.failed, outcome.misread


def foresee(number: int, version: Hashable, stroke: str, batches: list[str]) -> bytes | None:
    """Takes messages of points. Gives the guess as JSON, if there is one."""
    points = [point for batch in batches for point in _batches.decode(batch).points]
    unfinished = Stroke(stroke, [point for point in points if len(point) == len(points[0])])
    guess = _held(number, version).recogniser.foresee(unfinished)
    return None if guess is None else msgspec.json.encode(guess)


def read_entry(number: int, version: Hashable, strokes: list[list[Point]], label: bool = False) -> entry.Entry:
    """Reads the entry box as a number or a `label`, in its user's handwriting if the sketch knows that."""
    recogniser, _, knowledge = _held(number, version)
    ink = [np.array([point[:2] for point in stroke]) for stroke in strokes]
    if label:
        text, *others = recogniser.read_label(ink) or [""]
        return entry.Entry(text, False, others)
    try:
        return entry.read_entry(knowledge if isinstance(knowledge, Reader) else Reader(), ink)
    except ValueError as error:
        raise RefusedEventError(str(error)) from None


def close(number: int) -> None:
    _sketches.pop(number, None)


def _held(number: int, version: Hashable) -> _Held:
    if (held := _sketches.get(number)) is None:
        raise LostError
    if held.version != version:
        held = _sketches[number] = _taught(held.recogniser, version)
    return held


def _taught(recogniser: Recogniser, version: Hashable) -> _Held:
    if version is not None and version not in _knowledge:
        raise UntaughtError
    knowledge = _knowledge.get(version)
    recogniser.learn(knowledge)
    return _Held(recogniser, version, knowledge)


@cache
def _items(item: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(item | AnswerItem)
