"""Accepting, relabelling and rejecting sketches. Every change goes into the history."""

import unicodedata
from collections.abc import Collection, Iterable
from typing import Any, Literal

from django.db import transaction
from django.db.models import QuerySet

from sketchsite.review.models import Change
from sketchsite.studies.models import Drawing

AT_ONCE = 200
"""Sketches to a transaction, since on SQLite every other write waits for it."""

Status = Drawing.Status
Verdict = Literal["accept", "relabel", "reject", "reset"]


class ConflictError(Exception):
    """Someone else got there first. The message is for the user."""


def look_alike(label: str, classes: Collection[str]) -> str | None:
    """Why `label` cannot be a new class beside these, if it differs from one only in case, spacing or encoding."""
    twin = spelling(label, classes)
    return (
        None
        if twin == label
        else f"There is a class “{twin}” already. Use that, or add a prompt “{label}” to have both."
    )


def spelling(label: str, classes: Collection[str]) -> str:
    """The class that differs from `label` only in case, spacing or encoding, or else `label`."""
    return label if label in classes else next((each for each in classes if _folded(each) == _folded(label)), label)


def _folded(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def decide_all(drawings: QuerySet[Drawing], verdict: Verdict, label: str, user: Any) -> int:
    """Returns how many changed."""
    ids = list(drawings.order_by().values_list("id", flat=True))
    parts = (Drawing.objects.filter(id__in=ids[first : first + AT_ONCE]) for first in range(0, len(ids), AT_ONCE))
    return sum(len(decide(part, verdict, label, user)) for part in parts)


@transaction.atomic
def decide(drawings: QuerySet[Drawing], verdict: Verdict, label: str, user: Any, note: str = "") -> list[Change]:
    """`label` counts only for "relabel". A sketch that is already as the verdict would leave it makes no change."""
    locked = drawings.select_for_update().only("study", "status", "prompted_label", "reviewed_label")
    return _apply(Change.of(drawing, *_outcome(drawing, verdict, label), user, note) for drawing in locked)


@transaction.atomic
def undo(change: Change) -> None:
    """The history keeps the change, and gains one that reverses it."""
    drawing = Drawing.objects.select_for_update().filter(id=change.drawing_id).first()
    if drawing is None or (drawing.status, drawing.reviewed_label) != (change.new_status, change.new_label):
        raise ConflictError("That sketch has been changed again since, so nothing was undone.")
    reversal = Change.of(drawing, change.old_status, change.old_label, change.user)
    reversal.undoing = True
    _apply([reversal])


def _outcome(drawing: Drawing, verdict: Verdict, label: str) -> tuple[str, str]:
    """The status and the reviewed label."""
    if verdict == "reset":
        return Status.PENDING, ""
    if verdict == "reject":
        return Status.REJECTED, drawing.reviewed_label
    if verdict == "accept":
        label = drawing.reviewed_label
    return (Status.ACCEPTED, "") if label in ("", drawing.prompted_label) else (Status.RELABELLED, label)


def _apply(changes: Iterable[Change]) -> list[Change]:
    real = [each for each in changes if (each.old_status, each.old_label) != (each.new_status, each.new_label)]
    for status, label in {(each.new_status, each.new_label) for each in real}:
        ids = [each.drawing_id for each in real if (each.new_status, each.new_label) == (status, label)]
        Drawing.objects.filter(id__in=ids).update(status=status, reviewed_label=label)
    return Change.objects.bulk_create(real)
