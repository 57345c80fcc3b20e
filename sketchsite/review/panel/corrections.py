"""How often people corrected what their boards read, by kind of item. It shows counts, and nobody's ink."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from recognition.graphs.editing.edits import text_of
from recognition.graphs.editing.placing import PLACED
from recognition.graphs.items import Edge, Item, Node
from recognition.inspection import IS_CORRECTION
from recognition.models import FORMAT, StoredEvent, StoredItem
from recognition.sketch.events import Confirm, Erase, Event, Redo, Reverse, SetRole, SetText, SetTraits, Undo
from recognition.sketch.undo import switched
from sketchsite.review.models import GraphCopy
from sketchsite.studies.models import Trial

WRITTEN = Q(body__contains='"text_strokes":["')
DRAWN = ~Q(key__regex=PLACED)
"""A graph from a file or a teacher was never read."""
KINDS = {
    "node": ("Nodes", Q(kind="node") & DRAWN),
    "name": ("Handwritten names", Q(kind="node") & WRITTEN),
    "edge": ("Edges", Q(kind="edge") & DRAWN),
    "weight": ("Handwritten weights and labels", Q(kind="edge") & WRITTEN),
    "ink": ("Notes and unread ink", Q(kind="unread")),
}
"""By the role that a user can give to ink."""
BY_PREFIX = {"n": "node", "e": "edge", "u": "ink"}
TEXT_OF = {"node": "name", "edge": "weight"}
WAYS = {"retyped": "Retyped", "missed": "Read as something else", "altered": "Direction or trait"}
"""The ways of being corrected. To be confirmed is none, and to be deleted may be only a change of mind."""


class Row(NamedTuple):
    title: str
    items: int
    corrected: int
    ways: list[int]
    confirmed: int
    deleted: int

    @property
    def share(self) -> float | None:
        return self.corrected / self.items if self.items else None


class Figures(NamedTuple):
    boards: int
    corrected_boards: int
    rows: list[Row]


@require_safe
def corrections(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("recognition.view_sketch"):
        raise PermissionDenied("Only administrators see this.")
    context = {"title": "Corrections on boards", "figures": count(), "ways": WAYS.values()}
    return render(request, "review/corrections.html", admin.site.each_context(request) | context)


def count() -> Figures:
    """An item counts once however often it was corrected, and not at all if that was undone."""
    tally: Counter[tuple[str, str]] = Counter()
    corrected_boards = 0
    rows = _on_boards(StoredEvent.objects.filter(IS_CORRECTION | Q(type__in=["undo", "redo"])))
    for _, events in groupby(rows.order_by("sketch", "seq").iterator(), attrgetter("sketch_id")):
        marks = set(_marks(events))
        corrected = {(kind, item) for kind, way, item in marks if way in WAYS}
        tally.update((kind, way) for kind, way, _ in marks)
        tally.update((kind, "corrected") for kind, _ in corrected)
        corrected_boards += bool(corrected)
    read = _on_boards(StoredItem.objects.filter(DRAWN | WRITTEN, kind__in=["node", "edge", "unread"])).aggregate(
        boards=Count("sketch", distinct=True), **{kind: Count("id", filter=rule) for kind, (_, rule) in KINDS.items()}
    )
    table = [
        Row(
            title,
            max(read[kind] + tally[kind, "deleted"], tally[kind, "corrected"]),
            tally[kind, "corrected"],
            [tally[kind, way] for way in WAYS],
            tally[kind, "confirmed"],
            tally[kind, "deleted"],
        )
        for kind, (title, _) in KINDS.items()
    ]
    return Figures(max(read["boards"], corrected_boards), corrected_boards, table)


def _on_boards(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Every drawing but a study's trials and the reviewers' copies of them."""
    rows = rows.filter(sketch__format__lte=FORMAT).exclude(sketch__in=Trial.objects.values("sketch_id"))
    return rows.exclude(sketch__in=GraphCopy.objects.values("sketch"))


def _marks(rows: Iterable[StoredEvent]) -> Iterator[tuple[str, str, str]]:
    """For each of one sketch's corrections: the kind of item, what was done, and which item it was."""
    events = [(row.decode(), row.corrected()) for row in rows]
    undone: set[str] = set()
    for event, _ in events:
        undone = switched(undone, event) if isinstance(event, Undo | Redo) else undone
    for event, before in events:
        if event.id not in undone:
            yield from _mark(event, before)


def _mark(event: Event, before: Item | None) -> Iterator[tuple[str, str, str]]:
    if isinstance(event, SetRole):
        # An item's id is made of its first stroke's.
        yield event.role, "missed", event.strokes[0]
        return
    prefix, _, item = (getattr(event, "item", None) or "").partition(":")
    kind = BY_PREFIX.get(prefix, "")
    if isinstance(event, SetText) and kind in TEXT_OF:
        if not isinstance(before, Node | Edge):  # the first format did not keep it
            yield TEXT_OF[kind], "retyped", item
        elif before.text_strokes:
            yield TEXT_OF[kind], "confirmed" if event.text == text_of(before) else "retyped", item
    elif re.search(PLACED, item):
        return
    elif isinstance(event, Reverse | SetTraits):
        yield kind, "altered", item
    elif isinstance(event, Confirm | Erase):
        yield kind, "confirmed" if isinstance(event, Confirm) else "deleted", item
