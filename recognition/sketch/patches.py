"""A recogniser's interpretation is a set of items, and it answers each event with a patch to that set."""

from collections.abc import Collection, Mapping
from itertools import compress
from operator import is_not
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


class Edition(dict[str, AnyItem]):
    """A copy of some entries that knows the only keys at which it may differ from the `earlier` copy."""

    __slots__ = ("follows", "mark", "suspects")

    def __init__(self, entries: Mapping[str, AnyItem], earlier: object, suspects: Collection[str]) -> None:
        super().__init__(entries)
        self.mark, self.follows, self.suspects = object(), getattr(earlier, "mark", None), suspects


def differences(before: Mapping[str, AnyItem], after: Mapping[str, AnyItem]) -> tuple[dict[str, AnyItem], list[str]]:
    """The entries that are new or other in `after`, and the keys that it has lost. Shared values cost next to nothing.

    >>> differences({"a": 1, "b": 2, "c": 3}, {"a": 1, "b": 5, "d": 6})
    ({'b': 5, 'd': 6}, ['c'])
    """
    if isinstance(before, Edition) and isinstance(after, Edition) and after.follows is before.mark:
        return differences_at(after.suspects, before, after)
    suspects = compress(after.items(), map(is_not, after.values(), map(before.get, after)))
    put = {id: item for id, item in suspects if before.get(id) != item}
    lost = len(before) + sum([id not in before for id in put]) - len(after)
    return put, [id for id in before if id not in after] if lost else []


def differences_at(
    keys: Collection[str], before: Mapping[str, AnyItem], after: Mapping[str, AnyItem]
) -> tuple[dict[str, AnyItem], list[str]]:
    """`differences`, where only these keys may have any."""
    put = {id: after[id] for id in keys if id in after and before.get(id) != after[id]}
    return put, [id for id in keys if id not in after and id in before]
