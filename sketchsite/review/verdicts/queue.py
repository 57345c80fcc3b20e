"""The queue: one sketch at a time, the likeliest mislabels first."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from sketchsite.review import access
from sketchsite.review.models import Change, Job
from sketchsite.review.pages import labels_of, page
from sketchsite.review.pictures import thumbnail
from sketchsite.review.verdicts import deciding
from sketchsite.review.verdicts.forms import VerdictForm
from sketchsite.studies.models import Drawing, Study

EXAMPLES = 4
CHOICES = 5
MAX_SKIPPED = 500


class PlaceForm(forms.Form):
    """The sketch to show if it is still waiting, and those that the reviewer passed over."""

    drawing = forms.IntegerField(required=False)
    skipped = forms.RegexField(rf"^\d{{1,18}}(,\d{{1,18}}){{0,{MAX_SKIPPED - 1}}}\Z", required=False)


class DecisionForm(VerdictForm):
    drawing = forms.IntegerField()


class UndoForm(forms.Form):
    change = forms.IntegerField()


def waiting(study: Study) -> QuerySet[Drawing]:
    return study.drawings.filter(status=Drawing.Status.PENDING).order_by("-suspicion", "id")


@require_safe
def queue(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.LABEL)
    urls = {name: reverse(f"admin:review_{name}", args=[study.id]) for name in ("next", "decide", "undo")}
    config = {"urls": urls, "csrf": get_token(request), "maxSkipped": MAX_SKIPPED}
    return page(request, "queue", study, "Review queue", config=config, labels=labels_of(study))


@require_safe
def next_sketch(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.LABEL)
    form = PlaceForm(request.GET)
    if not form.is_valid():
        return _refusal("That is no place in the queue.", 400)
    skipped = [int(number) for number in form.cleaned_data["skipped"].split(",") if number]
    drawing = None
    if form.cleaned_data["drawing"]:
        drawing = waiting(study).filter(id=form.cleaned_data["drawing"]).first()
    drawing = drawing or waiting(study).exclude(id__in=skipped).first()
    context = {"left": waiting(study).count(), "unranked": study.drawings.filter(stage="", is_graph=False).count()}
    card = render_to_string("review/queue_card.html", context | (_card(drawing) if drawing else {}))
    return JsonResponse({"drawing": drawing.id if drawing else None, "card": card})


def _card(drawing: Drawing) -> dict[str, Any]:
    choices = drawing.candidates[:CHOICES]
    rival = next((label for label, _ in choices if label != drawing.label), "")
    return {
        "drawing": drawing,
        "picture": thumbnail(drawing),
        "choices": choices,
        "examples": {label: _examples(drawing, label) for label in (drawing.label, rival) if label},
    }


def _examples(drawing: Drawing, label: str) -> list[str]:
    """The other sketches of a class whose labels are least in doubt."""
    others = Drawing.objects.filter(study=drawing.study_id, label=label).usable().exclude(id=drawing.id)
    return [thumbnail(other) for other in others.only("ink").order_by("suspicion")[:EXAMPLES]]


@require_POST
def decide(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.LABEL)
    form = DecisionForm(request.POST, study)
    if not form.is_valid():
        return _refusal(form.complaint(), 400)
    drawings = waiting(study).filter(id=form.cleaned_data.pop("drawing"))
    changes = deciding.decide(drawings, user=request.user, **form.cleaned_data)
    if not changes:
        return _refusal("That sketch was reviewed or removed meanwhile, and is left as it was.", 409)
    return JsonResponse({"change": changes[0].id, "message": f"Sketch {changes[0].drawing_id}: {changes[0].after}."})


@require_POST
def undo(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.LABEL)
    form = UndoForm(request.POST)
    own = Change.objects.filter(study=study, user=request.user.pk)
    change = own.filter(id=form.cleaned_data["change"]).first() if form.is_valid() else None
    if change is None:
        return _refusal("You have no such change to undo. Its sketch may have been removed.", 409)
    try:
        deciding.undo(change)
    except deciding.ConflictError as error:
        return _refusal(str(error), 409)
    return JsonResponse({"drawing": change.drawing_id, "message": f"Sketch {change.drawing_id}: undone."})


@require_POST
def rank(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.LABEL)
    Job.objects.enqueue(study.id, Job.Kind.RANK, user=request.user)
    messages.success(request, "The queue will be ranked again with today's labels. You can go on meanwhile.")
    return redirect("admin:review_queue", study.id)


def _refusal(message: str, status: int) -> JsonResponse:
    return JsonResponse({"message": message, "stale": status == 409}, status=status)
