"""A sketch as stored: the events that made it, and the interpretation that its user last saw.

A sketch has no owner here. Each use (a board, say) points at it from its own app, and decides who may see it.
"""

import uuid
from collections.abc import Iterable

import msgspec
from django.db import models
from django.utils import timezone

from recognition.graphs.items import Held, Item, strokes_of
from recognition.sketch.events import Event
from recognition.sketch.patches import AnswerItem
from recognition.sketch.visible import VisibleInk

FORMAT = 2
"""Of the sketches that this release writes. Format 1 has fewer fields and events, and is read as it is."""

_events = msgspec.json.Decoder(Event)
_items = msgspec.json.Decoder(Item)


class NewerDataError(Exception):
    """Something was stored by a later release, and this one would misread it."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was saved by a newer release of Sketchsite. Upgrade Sketchsite to open it.")


def check_format(stored: int, known: int = FORMAT, what: str = "This sketch") -> None:
    """Raises NewerDataError if `stored` is a later version than `known`."""
    if stored > known:
        raise NewerDataError(what)


class Sketch(models.Model):
    """One canvas's list of events. `seq` is the number of the last."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    format = models.PositiveSmallIntegerField(default=FORMAT, help_text="The version of its events' and items' JSON.")
    seq = models.PositiveIntegerField("events", default=0)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "sketches"

    def __str__(self) -> str:
        return f"Sketch {self.id.hex[:8]}"


class EventQuerySet(models.QuerySet["StoredEvent"]):
    """Reads a sketch's events, after checking that this release knows their format."""

    def history(self, sketch_id: uuid.UUID) -> list["StoredEvent"]:
        """All of a sketch's events, in order. Raises NewerDataError."""
        check_format(Sketch.objects.filter(id=sketch_id).values_list("format", flat=True).first() or FORMAT)
        return list(self.filter(sketch_id=sketch_id).order_by("seq"))

    def visible_ink(self, sketch_id: uuid.UUID) -> VisibleInk:
        """What a sketch without gestures shows. Raises NewerDataError."""
        return VisibleInk(map(StoredEvent.decode, self.history(sketch_id)))


class StoredEvent(models.Model):
    """Rows are only ever added, numbered from 1 without gaps."""

    sketch = models.ForeignKey(Sketch, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField("number")
    key = models.CharField(max_length=64, help_text="The id that its sender chose.")
    type = models.CharField(max_length=16)
    body = models.TextField()
    failed = models.BooleanField(default=False, help_text="The recogniser failed on this stroke, so it stays as ink.")
    before = models.TextField(blank=True, db_default="", help_text="The item that it corrects, as that was.")
    created = models.DateTimeField(default=timezone.now)

    objects = EventQuerySet.as_manager()

    class Meta:
        verbose_name = "event"
        constraints = [
            models.UniqueConstraint(fields=["sketch", "seq"], name="one_event_a_number"),
            models.UniqueConstraint(fields=["sketch", "key"], name="one_event_a_key"),
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.seq}"

    def decode(self) -> Event:
        return _events.decode(self.body)

    def corrected(self) -> Item | None:
        """The item as its user saw it before this event. Sketches of format 1 did not keep it."""
        return next(iter(self.all_corrected()), None)

    def all_corrected(self) -> list[Item]:
        """Ink that is given a role may have been part of several."""
        return _items.decode_lines(self.before)


class ItemQuerySet(models.QuerySet["StoredItem"]):
    """Its methods raise NewerDataError."""

    def interpretation(self, sketch_id: uuid.UUID) -> list[Item]:
        rows = self.filter(sketch_id=sketch_id).exclude(kind__in=["", "answer"])
        return [_items.decode(body) for body in rows._bodies()]

    def holding(self, sketch_id: uuid.UUID, strokes: Iterable[str]) -> list[Held]:
        """The nodes, edges and unread ink that have any of these strokes."""
        wanted, items = set(strokes), self.interpretation(sketch_id)
        return [item for item in items if isinstance(item, Held) and not wanted.isdisjoint(strokes_of(item))]

    def answer(self, sketch_id: uuid.UUID) -> AnswerItem | None:
        bodies = self.filter(sketch_id=sketch_id, kind="answer")._bodies()
        return msgspec.json.decode(bodies[0], type=AnswerItem) if bodies else None

    def _bodies(self) -> list[str]:
        rows = self.order_by("id").values_list("sketch__format", "body")
        check_format(max((stored for stored, _ in rows), default=FORMAT))
        return [body for _, body in rows]


class StoredItem(models.Model):
    """One item of the interpretation, so that an event writes only what it changed.

    A dropped item keeps its row, with an empty kind and body: a socket that fell behind learns of the drop from it.
    """

    sketch = models.ForeignKey(Sketch, models.CASCADE, related_name="items", db_index=False)
    key = models.TextField()
    kind = models.CharField(max_length=16, blank=True)
    body = models.TextField(blank=True)
    seq = models.PositiveIntegerField(help_text="The event that last changed it.")

    objects = ItemQuerySet.as_manager()

    class Meta:
        verbose_name = "item"
        constraints = [models.UniqueConstraint(fields=["sketch", "key"], name="one_item_a_key")]

    def __str__(self) -> str:
        return self.key
