"""The page that collects an owner's digits, and deletes what was learnt from them."""

from typing import Annotated, Literal

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from msgspec import Meta, Struct

from recognition.live.messages import PointList
from recognition.sketch.events import check_coordinates
from sketchsite.accounts.browser import Browser
from sketchsite.boards.models import Correction, TrainerSample
from sketchsite.boards.ownership import owners_of, with_account

MAX_SAMPLES = 500
MAX_STROKES = 20
MAX_POINTS = 5_000


class NewSample(Struct):
    label: Annotated[str, Meta(pattern=r"^[0-9]\Z")]
    strokes: Annotated[list[PointList], Meta(min_length=1, max_length=MAX_STROKES)]

    def __post_init__(self) -> None:
        if sum(map(len, self.strokes)) > MAX_POINTS:
            raise ValueError(f"A digit has at most {MAX_POINTS:,} points")
        for stroke in self.strokes:
            check_coordinates(stroke)


class Clear(Struct):
    what: Literal["last", "samples", "corrections", "all"]


@require_safe
@with_account
def page(request: HttpRequest, browser: Browser) -> HttpResponse:
    config = {
        **_saved(browser),
        "csrf": get_token(request),
        "urls": {"add": reverse("boards:trainer-add"), "clear": reverse("boards:trainer-clear")},
    }
    return render(request, "boards/trainer.html", {"config": config})


@require_POST
@with_account
def add(request: HttpRequest, browser: Browser) -> HttpResponse:
    try:
        sample = msgspec.json.decode(request.body, type=NewSample)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return JsonResponse({"message": str(error)}, status=400)
    owner = browser.saved_owner()
    with transaction.atomic():
        if owner.samples.count() >= MAX_SAMPLES:
            return JsonResponse({"message": f"{MAX_SAMPLES} samples is the limit. Clear some first."}, status=422)
        row = owner.samples.create(label=sample.label, strokes=[[p[:2] for p in stroke] for stroke in sample.strokes])
        owner.handwriting_changed()
    return JsonResponse({"id": row.id})


@require_POST
@with_account
def clear(request: HttpRequest, browser: Browser) -> HttpResponse:
    try:
        what = msgspec.json.decode(request.body, type=Clear).what
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return JsonResponse({"message": str(error)}, status=400)
    owners = list(owners_of(browser))
    samples = TrainerSample.objects.filter(owner__in=owners)
    with transaction.atomic():
        if what == "last" and (last := samples.order_by("id").last()):
            last.delete()
        if what in ("samples", "all"):
            samples.delete()
        if what in ("corrections", "all"):
            Correction.objects.filter(board__owner__in=owners).delete()
        for owner in owners:
            owner.handwriting_changed()
    return JsonResponse(_saved(browser))


def _saved(browser: Browser) -> dict[str, object]:
    samples = TrainerSample.objects.filter(owner__in=owners_of(browser)).order_by("id")
    corrections = Correction.objects.filter(board__owner__in=owners_of(browser), undone=False)
    return {"samples": list(samples.values("id", "label", "strokes")), "corrections": corrections.count()}
