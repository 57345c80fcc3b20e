"""A study's reviewers may correct the reading of a sketch, and never its ink."""

from django.urls import path

from recognition.ink.sample import Ink
from recognition.live.access import Access, DeletedError, DeniedError
from recognition.live.consumer import SketchConsumer
from recognition.live.messages import ProtocolError
from recognition.sketch.events import Correction, Erase, Event, Redo, SetKind, Undo
from sketchsite.accounts.sockets import socket_user
from sketchsite.review import access
from sketchsite.review.diagrams.copies import GONE, CopyAccess, stroke_ids, write_truth
from sketchsite.review.models import GraphCopy


class ReviewerAccess(CopyAccess):
    def on_event(self, event: Event, misread: Ink) -> None:
        copy = GraphCopy.objects.select_for_update().filter(sketch=self.sketch_id).first()
        if copy is None:
            raise DeletedError(GONE)
        switches_edits = isinstance(event, Undo | Redo) and set(event.targets).isdisjoint(stroke_ids(copy))
        if not (switches_edits or isinstance(event, Correction | Erase | SetKind)):
            raise ProtocolError("refused", "The ink stays as it was drawn. Only its reading can be corrected.")
        if copy.is_truth:
            write_truth(copy)


class ReviewerConsumer(SketchConsumer):
    def authorise(self) -> Access:
        user, sketch_id = socket_user(self.scope), self.scope["url_route"]["kwargs"]["sketch_id"]
        copies = GraphCopy.objects.filter(sketch=sketch_id, filled=True)
        if self.greeted and not copies.exists():
            raise DeletedError(GONE)
        if not (user.has_perm(access.LABEL) and copies.filter(drawing__study__in=access.unblinded(user)).exists()):
            raise DeniedError("Only the study's reviewers can correct this graph.")
        return ReviewerAccess(sketch_id, may_draw=True, gestures=False)


socket_patterns = [path("ws/review/<uuid:sketch_id>/", ReviewerConsumer.as_asgi())]
