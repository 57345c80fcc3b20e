"""What every queue shares: one sketch at a time, a verdict, and undo. `static/js/review/queue.js` drives them all."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from sketchsite.review import access
from sketchsite.review.models import Change
from sketchsite.review.pages import labels_of, page, refusal
from sketchsite.review.pictures import enlarged
from sketchsite.review.verdicts import deciding
from sketchsite.review.verdicts.forms import VerdictForm
from sketchsite.studies.models import Drawing, Study

MAX_SKIPPED = 500
NO_SUCH_CHANGE = "You have no such change to undo. Its sketch may have been removed."


class PlaceForm(forms.Form):
    """The sketch to show if it is still waiting, and those that the reviewer passed over."""

    drawing = forms.IntegerField(required=False)
    skipped = forms.RegexField(rf"^\d{{1,18}}(,\d{{1,18}}){{0,{MAX_SKIPPED - 1}}}\Z", required=False)


class DecisionForm(VerdictForm):
    drawing = forms.IntegerField()


class UndoForm(forms.Form):
    change = forms.IntegerField()


@dataclass
class Queue(ABC):
    """One user's way through a study. Its templates are `review/<name>.html` and `review/<name>_card.html`."""

    name: ClassVar[str]
    title: ClassVar[str]
    is_blind: ClassVar = False
    form: ClassVar = DecisionForm

    user: Any
    study: Study

    @classmethod
    def open(cls, request: HttpRequest, study_id: int) -> "Queue":
        return cls(request.user, access.study_for(request, study_id, access.LABEL, cls.is_blind))

    def labels(self) -> list[str]:
        """Those to suggest."""
        return labels_of(self.study)

    @abstractmethod
    def waiting(self) -> QuerySet[Drawing]:
        """In the order in which they are shown."""

    @abstractmethod
    def card(self, drawing: Drawing) -> dict[str, Any]:
        """What the card's template needs beside the sketch and its picture."""

    @abstractmethod
    def decide(self, drawing_id: int, verdict: deciding.Verdict, label: str) -> tuple[int, str] | None:
        """The number by which to undo it and a message, or None if the sketch no longer waits."""

    def undo(self, number: int) -> int:
        """Gives the sketch's id, or raises ConflictError."""
        change = Change.objects.filter(study=self.study, user=self.user.pk, id=number).first()
        if change is None:
            raise deciding.ConflictError(NO_SUCH_CHANGE)
        deciding.undo(change)
        return change.drawing_id


def take(request: HttpRequest, study_id: int, kind: type[Queue], step: Callable[..., HttpResponse]) -> HttpResponse:
    """A round may begin or end while the page is open, and its script then shows why it is refused."""
    try:
        return step(request, kind.open(request, study_id))
    except PermissionDenied as error:
        return refusal(str(error), 403)


@require_safe
def show(request: HttpRequest, study_id: int, kind: type[Queue]) -> HttpResponse:
    queue = kind.open(request, study_id)
    urls = {step: reverse(f"admin:review_{kind.name}_{step}", args=[study_id]) for step in ("next", "decide", "undo")}
    config = {"urls": urls, "csrf": get_token(request), "maxSkipped": MAX_SKIPPED}
    return page(request, kind.name, queue.study, kind.title, config=config, labels=queue.labels())


@require_safe
def next_sketch(request: HttpRequest, queue: Queue) -> HttpResponse:
    form = PlaceForm(request.GET)
    if not form.is_valid():
        return refusal("That is no place in the queue.", 400)
    skipped = [int(number) for number in form.cleaned_data["skipped"].split(",") if number]
    waiting, wanted = queue.waiting(), form.cleaned_data["drawing"]
    drawing = (wanted and waiting.filter(id=wanted).first()) or waiting.exclude(id__in=skipped).first()
    context: dict[str, object] = {"left": waiting.count(), "drawing": drawing}
    if drawing:
        context |= {"picture": enlarged(drawing), **queue.card(drawing)}
    card = render_to_string(f"review/{queue.name}_card.html" if drawing else "review/queue_end.html", context)
    return JsonResponse({"drawing": drawing.id if drawing else None, "card": card})


@require_POST
def decide(request: HttpRequest, queue: Queue) -> HttpResponse:
    form = queue.form(request.POST, queue.study)
    if not form.is_valid():
        return refusal(form.complaint(), 400)
    if outcome := queue.decide(form.cleaned_data.pop("drawing"), **form.cleaned_data):
        return JsonResponse({"change": outcome[0], "message": outcome[1]})
    return refusal("That sketch was reviewed or removed meanwhile, and is left as it was.", 409)


@require_POST
def undo(request: HttpRequest, queue: Queue) -> HttpResponse:
    form = UndoForm(request.POST)
    if not form.is_valid():
        return refusal(NO_SUCH_CHANGE, 409)
    try:
        drawing_id = queue.undo(form.cleaned_data["change"])
    except deciding.ConflictError as error:
        return refusal(str(error), 409)
    return JsonResponse(
        {"drawing": drawing_id, "message": "Undone." if queue.is_blind else f"Sketch {drawing_id}: undone."}
    )
