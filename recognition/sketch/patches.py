"""A recogniser's interpretation is a set of items, and it answers each event with a patch to that set."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct


class BaseItem(Struct, tag_field="kind", frozen=True):
    """One thing that a recogniser sees, under an id that lasts as long as the ink behind it."""

    id: str


class Gone(BaseItem, tag="gone", frozen=True):
    """Strokes not to be shown: erased, struck out, written over, or used up as a gesture."""

    strokes: tuple[str, ...]


class AnswerItem(BaseItem, tag="answer", frozen=True):
    """The one item in which a symbol recogniser says what the visible strokes are."""

    ID: ClassVar = "answer"

    strokes: tuple[str, ...]
    value: Any


AnyItem = TypeVar("AnyItem")


class Patch(Struct, Generic[AnyItem], frozen=True):
    """What an event changed: items that are new or different, and the ids of those that are no more."""

    put: list[AnyItem]
    drop: list[str]
