"""The board on which a sketch's graph is corrected: filling it, and keeping the sketch's truth in step with it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404

from recognition.live.access import Access, DeletedError
from recognition.live.messages import ProtocolError
from recognition.live.sketch import append
from recognition.models import Sketch, StoredEvent, StoredItem
from recognition.sketch.events import Event, Redo, Reverse, SetRole, SetText, SetTraits, Stroke, Undo
from recognition.sketch.undo import switched
from sketchsite.review.diagrams.truth import truth_of
from sketchsite.review.models import Change, GraphCopy, lock_study
from sketchsite.studies.exchange.annotations import TRUTH
from sketchsite.studies.models import Drawing, Study

MAX_STROKES = 2_000
GONE = "This sketch has been removed."
HAS_TRUTH = Q(extra__truth__has_key="nodes")


class UnfitError(ValueError):
    """Ink that no board takes. The message is for the user."""


@dataclass
class CopyAccess(Access):
    def create(self) -> None:
        """The row comes with its GraphCopy, and must not come back once a withdrawal has deleted it."""
        if not GraphCopy.objects.filter(sketch=self.sketch_id).exists():
            raise DeletedError(GONE)


def to_correct(study: Study) -> QuerySet[Drawing]:
    graphs = study.drawings.filter(is_graph__in=[True]).usable()
    return graphs.exclude(id__in=graphs.filter(HAS_TRUTH).values("id")).order_by("id")


def copy_of(drawing: Drawing) -> GraphCopy:
    """Makes it if need be. Events that it has are not added again, so an interrupted filling just goes on."""
    copy = GraphCopy.objects.filter(drawing=drawing).first()
    if copy and copy.filled:
        return copy
    history = StoredEvent.objects.history(drawing.sketch_id) if drawing.sketch_id else []
    strokes = _strokes(drawing, history)
    with transaction.atomic():
        lock_study(drawing.study_id)
        if not Drawing.objects.filter(id=drawing.id).exists():
            raise Http404
        copy = GraphCopy.objects.filter(drawing=drawing).first()
        copy = copy or GraphCopy.objects.create(drawing=drawing, sketch=Sketch.objects.create())
    access = CopyAccess(copy.sketch_id, may_draw=True, gestures=False)
    append(access, *strokes)
    for correction in _own_corrections(history):
        with suppress(ProtocolError):  # what it corrected is gone, or is read otherwise today
            append(access, correction)
    GraphCopy.objects.filter(id=copy.id).update(filled=True)
    return copy


def _strokes(drawing: Drawing, history: list[StoredEvent]) -> list[Stroke]:
    """The sketch's ink where it was drawn, under the ids by which the participant's corrections name it."""
    ink = drawing.strokes()
    if len(ink) > MAX_STROKES:
        raise UnfitError(f"A graph to correct may have at most {MAX_STROKES:,} strokes.")
    drawn = (event for row in history if isinstance(event := row.decode(), Stroke))
    ids = {tuple(tuple(point[:2]) for point in stroke.points): stroke.id for stroke in drawn}
    events = [
        {
            "id": ids.pop(tuple(map(tuple, points[:, :2].tolist())), str(index)),
            "points": points.tolist(),
            "pointer": "file",
        }
        for index, points in enumerate(ink)
    ]
    try:
        return [msgspec.convert({"type": "stroke", **event}, Stroke) for event in events]
    except msgspec.ValidationError as error:
        raise UnfitError(f"This ink does not fit on a board ({error}).") from None


def _own_corrections(history: list[StoredEvent]) -> Iterator[Event]:
    """The participant's, unless undone. Text that they typed where they wrote nothing is no truth about the ink."""
    events = [(row, row.decode()) for row in history if row.type != "stroke"]
    undone: set[str] = set()
    for _, event in events:
        undone = switched(undone, event) if isinstance(event, Undo | Redo) else undone
    for row, event in events:
        was_written = isinstance(event, SetText) and getattr(row.corrected(), "text_strokes", None)
        if event.id not in undone and (was_written or isinstance(event, SetRole | Reverse | SetTraits)):
            yield event


def stroke_ids(copy: GraphCopy) -> list[str]:
    """In the order of the sketch's strokes."""
    rows = StoredEvent.objects.filter(sketch=copy.sketch_id, type="stroke").order_by("seq")
    return list(rows.values_list("key", flat=True))


def write_truth(copy: GraphCopy) -> None:
    """Call it in a transaction."""
    places = {id: index for index, id in enumerate(stroke_ids(copy))}
    _set_truth(copy, truth_of(StoredItem.objects.interpretation(copy.sketch_id), places))


@transaction.atomic
def mark(drawing: Drawing, is_truth: bool, user: Any) -> None:
    """Makes the board the sketch's truth from now on, or puts back the truth that the sketch had before."""
    lock_study(drawing.study_id)
    copy = GraphCopy.objects.select_for_update().filter(drawing=drawing, filled=True, is_truth=not is_truth).first()
    if copy is None:
        return
    drawing.refresh_from_db(fields=["extra", "status", "reviewed_label"])
    if is_truth:
        copy.replaced = drawing.extra.get(TRUTH)
        write_truth(copy)
        Drawing.objects.filter(id=drawing.id).update(is_graph=True)
    else:
        _set_truth(copy, copy.replaced)
    copy.is_truth = is_truth
    copy.save()
    Change.record(drawing, user, "marked its graph correct" if is_truth else "took its graph back")


def _set_truth(copy: GraphCopy, truth: object) -> None:
    rows = Drawing.objects.filter(id=copy.drawing_id)
    for extra in rows.select_for_update().values_list("extra", flat=True):
        rows.update(extra=extra | {TRUTH: truth})
