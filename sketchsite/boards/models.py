"""Boards, and their owners' handwriting."""

import secrets
from typing import Any
from uuid import UUID

import numpy as np
from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver
from django.urls import reverse

from recognition.handwriting.personal import PROMPTED
from recognition.ink.sample import Sample
from recognition.live.announce import access_changed
from recognition.models import Sketch
from recognition.pages.book import Book
from recognition.pages.models import Page
from sketchsite.accounts.models import Owner

UNTITLED = "Untitled board"
MAX_TITLE = 120
CORRECTIONS_USED = 200


class Board(models.Model):
    """Pages with an owner and a title. Its sketch is their root, and deleting that deletes the board."""

    sketch = models.OneToOneField(Sketch, models.CASCADE, primary_key=True)
    owner = models.ForeignKey(Owner, models.PROTECT, related_name="boards")
    title = models.CharField(max_length=MAX_TITLE, default=UNTITLED)
    share_token = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("boards:board", args=[self.pk])

    @property
    def id(self) -> UUID:
        return self.sketch_id

    @property
    def book(self) -> Book:
        return Book(self.sketch_id)

    def share(self, shared: bool) -> None:
        """Sharing again after a revocation makes a new link, so the old one stays dead."""
        board = Board.objects.filter(pk=self.pk)
        if shared:
            board.filter(share_token=None).update(share_token=secrets.token_urlsafe(18))
        else:
            board.update(share_token=None)
            for page in self.book.pages():
                access_changed(page)
        self.refresh_from_db(fields=["share_token"])


class DeletedBoard(models.Model):
    """The id of a board or a page, so that a tab that was offline cannot bring it back with its unsent strokes."""

    id = models.UUIDField(primary_key=True)

    def __str__(self) -> str:
        return str(self.id)


class LabelledInk(models.Model):
    label = models.CharField(max_length=40)
    strokes = models.JSONField(help_text="A list of strokes, each a list of [x, y].")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.label

    def as_sample(self, prompted: bool) -> Sample:
        return Sample(
            [np.array(stroke, dtype=float) for stroke in self.strokes], self.label, extra={PROMPTED: prompted}
        )

    def stroke_key(self) -> list[tuple[float, ...]]:
        return [tuple(stroke[0]) for stroke in self.strokes]


class TrainerSample(LabelledInk):
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="samples")


class Correction(LabelledInk):
    """Handwriting on a board, under the text that its owner corrected it to."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="corrections")
    event = models.CharField(max_length=64)
    undone = models.BooleanField(default=False)


def handwriting_of(*owners: Owner) -> list[Sample]:
    """The trainer's samples and the latest corrections. Ink that was corrected twice counts as the later text."""
    corrections = Correction.objects.filter(board__owner__in=owners, undone=False).order_by("-id")[:CORRECTIONS_USED]
    latest = {(row.board_id, *row.stroke_key()): row for row in reversed(corrections)}
    taught = [row.as_sample(prompted=True) for row in TrainerSample.objects.filter(owner__in=owners).order_by("id")]
    return taught + [row.as_sample(prompted=False) for row in latest.values()]


@receiver(post_delete, sender=Board)
def _on_board_deleted(instance: Board, **kwargs: Any) -> None:
    DeletedBoard.objects.get_or_create(id=instance.pk)
    instance.owner.handwriting_changed()


@receiver(post_delete, sender=Page)
def _on_page_deleted(instance: Page, **kwargs: Any) -> None:
    DeletedBoard.objects.get_or_create(id=instance.pk)


@receiver(pre_delete, sender=settings.AUTH_USER_MODEL)
def _on_account_deleted(instance: models.Model, **kwargs: Any) -> None:
    """Nobody could reach its boards or its handwriting again."""
    Sketch.objects.filter(board__owner__account=instance.pk).delete()
    Owner.objects.filter(account=instance.pk).delete()
