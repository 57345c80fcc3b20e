"""Adding, copying, ordering and deleting pages."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Manager, QuerySet
from django.utils import timezone

from recognition.live.announce import access_changed
from recognition.models import Sketch, StoredEvent, StoredItem
from recognition.pages.models import Page

MAX_PAGES = 200
MAX_DELETED = 20
"""How many deleted pages can be restored."""
ROWS_AT_ONCE = 500


class PageError(Exception):
    """The pages are unchanged, and the message is for the user."""


@dataclass(frozen=True)
class Book:
    """The pages that began with the sketch `root`. A page goes by its sketch's id, and there is always one."""

    root: UUID

    @classmethod
    def of(cls, sketch_id: UUID) -> "Book":
        """The book that a sketch is a page of."""
        return cls(Page.objects.filter(pk=sketch_id).values_list("root", flat=True).first() or sketch_id)

    def pages(self) -> list[UUID]:
        """In order."""
        return list(self._rows().filter(deleted=None).order_by("position").values_list("pk", flat=True)) or [self.root]

    def deleted(self) -> list[UUID]:
        """Those that can be restored and have been drawn on, the latest first."""
        rows = self._rows().exclude(deleted=None).exclude(sketch__seq=0).order_by("-deleted")
        return list(rows.values_list("pk", flat=True)[:MAX_DELETED])

    def opens_at(self, page: UUID | None) -> UUID:
        """That page if it is one of `pages`, or else the first."""
        pages = self.pages()
        return page if page and page in pages else pages[0]

    @transaction.atomic
    def add(self, after: UUID, copy: bool = False) -> UUID:
        """Puts a blank page, or a copy, after a page."""
        pages = self._lock(after)
        _check_room(pages)
        page = Page.objects.create(sketch=Sketch.objects.create(), root_id=self.root, position=0).pk
        if copy:
            copy_sketch(after, page)
        pages.insert(pages.index(after) + 1, page)
        self._arrange(pages)
        return page

    @transaction.atomic
    def move(self, page: UUID, to: int) -> None:
        """`to` counts from 0."""
        pages = self._lock(page)
        pages.remove(page)
        pages.insert(to, page)
        self._arrange(pages)

    @transaction.atomic
    def delete(self, page: UUID) -> None:
        pages = self._lock(page)
        if len(pages) == 1:
            raise PageError("A board keeps at least one page.")
        self._rows().filter(pk=page).update(deleted=timezone.now())
        pages.remove(page)
        self._arrange(pages)
        older = self._rows().exclude(deleted=None).order_by("-deleted").values_list("pk", flat=True)[MAX_DELETED:]
        self._rows().filter(pk__in=list(older)).exclude(pk=self.root).delete()
        access_changed(page)

    @transaction.atomic
    def restore(self, page: UUID) -> None:
        """Puts a deleted page back where it was."""
        pages, row = self._lock(), self._rows().filter(pk=page).first()
        if row is None:
            raise PageError("That page can no longer be restored.")
        if page not in pages:
            _check_room(pages)
            self._rows().filter(pk=page).update(deleted=None)
            pages.insert(row.position, page)
            self._arrange(pages)

    @transaction.atomic
    def copy_to(self, blank: UUID) -> None:
        """Makes a saved, blank sketch the root of a copy of every page."""
        first, *others = self.pages()
        copy_sketch(first, blank)
        if others:
            Page.objects.create(sketch_id=blank, root_id=blank, position=0)
        for position, original in enumerate(others, 1):
            copy_sketch(
                original, Page.objects.create(sketch=Sketch.objects.create(), root_id=blank, position=position).pk
            )

    def _rows(self) -> QuerySet[Page]:
        return Page.objects.filter(root=self.root)

    def _lock(self, needed: UUID | None = None) -> list[UUID]:
        """The pages, which no one else changes until the transaction ends."""
        Sketch.objects.select_for_update().get(id=self.root)
        Page.objects.get_or_create(sketch_id=self.root, defaults={"root_id": self.root, "position": 0})
        pages = self.pages()
        if needed and needed not in pages:
            raise PageError("That page is no longer on this board.")
        return pages

    def _arrange(self, pages: list[UUID]) -> None:
        Page.objects.bulk_update(
            [Page(pk=page, position=position) for position, page in enumerate(pages)], ["position"]
        )
        Sketch.objects.filter(id=self.root).update(updated=timezone.now())


def _check_room(pages: list[UUID]) -> None:
    if len(pages) >= MAX_PAGES:
        raise PageError(f"A board has at most {MAX_PAGES} pages. Go on in a new board.")


@transaction.atomic
def copy_sketch(original_id: UUID, blank_id: UUID) -> None:
    """Copies the rows onto a saved, blank sketch, so the copy reads as the original does without the recogniser."""
    original = Sketch.objects.select_for_update().filter(id=original_id).first()
    if original is None:
        return
    tables: list[Manager[Any]] = [StoredEvent.objects, StoredItem.objects]
    for table in tables:
        rows = table.filter(sketch_id=original_id, seq__lte=original.seq).order_by("id").values()
        table.bulk_create((table.model(**row | {"id": None, "sketch_id": blank_id}) for row in rows), ROWS_AT_ONCE)
    Sketch.objects.filter(id=blank_id).update(seq=original.seq, format=original.format)
