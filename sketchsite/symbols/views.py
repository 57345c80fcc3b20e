"""The Symbols page, and teaching from it."""

from typing import Any
from uuid import UUID

import msgspec
import numpy as np
from django.core.exceptions import RequestDataTooBig
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from recognition.ink.sample import Sample
from recognition.live.messages import MAX_REASON, PointList
from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.accounts.models import Owner
from sketchsite.symbols import canvases, choices, gallery
from sketchsite.symbols.limits import MAX_NAME, RefusedError
from sketchsite.symbols.models import Example, Vocabulary, clean_name
from sketchsite.throttle import Throttle

GUIDES = Throttle("picture of a description", limit=3_000, seconds=600)


class Lesson(msgspec.Struct):
    """With no `vocabulary`, a new one is made under `title`."""

    label: str
    strokes: list[PointList]
    vocabulary: UUID | None = None
    title: str = ""

    def __post_init__(self) -> None:
        if any(len(set(map(len, stroke))) > 1 for stroke in self.strokes):
            raise ValueError("Every point of a stroke needs the same number of values")


@require_safe
@with_browser
def draw(request: HttpRequest, browser: Browser, slug: str = "shapes") -> HttpResponse:
    choice = choices.find(slug, browser, request.user)
    groups = choices.grouped(browser, request.user)
    if all(each.slug != slug for group in groups.values() for each in group):
        groups[choices.TRAINED].append(choice)  # it has no version at the moment
    taught = [each.own for group in groups.values() for each in group if each.own and each.own.is_taught]
    sketch_id = canvases.current_id(browser, slug)
    config = {
        "id": sketch_id,
        "socket": f"/ws/symbols/{slug}/{sketch_id}/",
        "csrf": get_token(request),
        "kind": choice.kind,
        "own": choice.own and choice.own.id,
        "edition": choice.edition(),
        "groups": msgspec.to_builtins(choice.groups()),
        "labels": {str(each.id): _labels(each) for each in taught},
        "urls": {
            "teach": reverse("symbols:teach"),
            "guide": reverse("symbols:guide", args=[slug]),
            "open": reverse("boards:open"),
        },
    }
    context = {"choice": choice, "groups": groups, "taught": taught, "config": config, "max_name": MAX_NAME}
    return render(request, "symbols/draw.html", context)


@require_safe
@with_browser
def guide(request: HttpRequest, browser: Browser, slug: str) -> HttpResponse:
    """How to draw the description named `label`."""
    choice = choices.find(slug, browser, request.user)
    if not GUIDES.allow(request):
        return GUIDES.refusal(request)
    if choice.descriptions:
        vocabulary = choice.descriptions()
        for description in vocabulary.descriptions:
            if description.name == request.GET.get("label"):
                return JsonResponse(msgspec.to_builtins(gallery.guide(vocabulary, description)))
    return JsonResponse({"message": "This vocabulary has no description of that name."}, status=422)


@require_POST
@with_browser
def teach(request: HttpRequest, browser: Browser) -> HttpResponse:
    try:
        lesson = msgspec.json.decode(request.body, type=Lesson)
    except RequestDataTooBig:
        return JsonResponse({"message": "That is too much ink for one sketch."}, status=400)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return JsonResponse({"message": str(error)[:MAX_REASON]}, status=400)
    try:
        example = Example.of(Sample([np.array(stroke) for stroke in lesson.strokes], lesson.label))
        with transaction.atomic():
            vocabulary = _pupil(browser, lesson, example)
            vocabulary.add([example])
    except RefusedError as error:
        return JsonResponse({"message": str(error)}, status=422)
    answer: dict[str, Any] = {
        "name": example.label,
        "picture": example.picture,
        "count": vocabulary.examples.filter(label=example.label).count(),
        "url": reverse("symbols:draw", args=[vocabulary.slug]),
    }
    return JsonResponse(answer)


def _pupil(browser: Browser, lesson: Lesson, example: Example) -> Vocabulary:
    if lesson.vocabulary is None:
        # A request that comes twice finds the vocabulary that it made the first time.
        Owner.objects.select_for_update().get(id=browser.saved_owner().id)
        title = clean_name(lesson.title, "vocabulary")
        made = Vocabulary.objects.of(browser).filter(title=title, examples__digest=example.digest).first()
        return made or Vocabulary.start(browser, Vocabulary.Kind.TAUGHT, lesson.title)
    if found := Vocabulary.objects.of(browser).filter(id=lesson.vocabulary, kind=Vocabulary.Kind.TAUGHT).first():
        return found
    raise RefusedError(choices.UNAVAILABLE)


def _labels(vocabulary: Vocabulary) -> list[str]:
    return list(vocabulary.examples.order_by("label").values_list("label", flat=True).distinct())
