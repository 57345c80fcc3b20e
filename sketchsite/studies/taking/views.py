"""The pages under a participant's own link: the study itself, its end, and withdrawal."""

from typing import Any

import msgspec
import segno
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from sketchsite.studies.models import Participant
from sketchsite.studies.questionnaires.items import MAX_ANSWER
from sketchsite.studies.taking.enrolment import find
from sketchsite.studies.taking.handover import MINE, hand_over, unless_handed_over
from sketchsite.studies.taking.pages import cookie_of, notice, page
from sketchsite.studies.taking.recruiting import finishing_url
from sketchsite.studies.taking.script import script
from sketchsite.studies.taking.steps import RefusedStepError, Step, take_step
from sketchsite.studies.taking.withdrawal import withdraw

QR_SCALE = 4


@never_cache
@require_safe
@unless_handed_over
def take(request: HttpRequest, secret: str) -> HttpResponse:
    participant = find(secret)
    if participant is None:
        return _gone(request, secret)
    if not participant.may_draw():
        return _own_page(request, "done", participant, secret, finish_url=finishing_url(participant))
    practice = Count("trials", filter=Q(trials__practice=True))
    stages = list(participant.stages.annotate(all_trials=Count("trials"), practice_trials=practice).order_by("number"))
    config = script(participant, secret, [*stages])
    boards = any(trial["recogniser"] == "graph" for trial in config["trials"])
    context = {"stages": stages, "config": config, "boards": boards, "longest_answer": MAX_ANSWER}
    return _own_page(request, "take", participant, secret, **context)


@never_cache
@require_POST
@unless_handed_over
def step(request: HttpRequest, secret: str) -> HttpResponse:
    """Answers with where the participant now stands."""
    participant = find(secret)
    if participant is None:
        return JsonResponse({"message": "Nothing is stored under this link."}, status=404)
    if not participant.may_draw() and not participant.finished:
        return JsonResponse({"message": "The study has closed."}, status=403)
    try:
        take_step(participant, msgspec.json.decode(request.body, type=Step))
    except msgspec.DecodeError as error:
        return JsonResponse({"message": f"That is no step: {error}."}, status=400)
    except RefusedStepError as error:
        return JsonResponse({"message": str(error)}, status=422)
    now = find(secret) or participant
    return JsonResponse({"passed": now.passed, "position": now.position})


@cache_control(private=True, no_store=True)
@require_safe
def picture(request: HttpRequest, secret: str, prompt_id: int) -> HttpResponse:
    participant = find(secret)
    trial = participant and participant.trials.filter(prompt=prompt_id).select_related("prompt").first()
    if not trial or not trial.prompt.picture:
        raise Http404
    return HttpResponse(bytes(trial.prompt.picture), trial.prompt.picture_type)


@never_cache
@require_POST
@unless_handed_over
def leave(request: HttpRequest, secret: str) -> HttpResponse:
    """Takes the participant's link off a device that others will use."""
    participant = find(secret)
    if participant is None:
        return _gone(request, secret)
    response = hand_over(request, participant, secret)
    response.delete_cookie(cookie_of(participant.study))
    return response


@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    return notice(request, "Ready for the next person", "This device no longer holds anyone's link.", 200)


@never_cache
@page
@unless_handed_over
def withdrawal(request: HttpRequest, secret: str) -> HttpResponse:
    participant = find(secret)
    if participant is None:
        return _gone(request, secret)
    if request.method != "POST":
        return _own_page(request, "withdraw", participant, secret, sketches=participant.drawings.count())
    withdraw(participant)
    return notice(request, "You have withdrawn", "Your sketches and answers are deleted.", 200, over=secret)


def _own_page(request: HttpRequest, name: str, participant: Participant, secret: str, **more: Any) -> HttpResponse:
    link = request.build_absolute_uri(f"{reverse('studies:take', args=[secret])}?{MINE}")
    context = {
        "study": participant.study,
        "participant": participant,
        "preview": participant.preview,
        "secret": secret,
        "link": link,
        "qr": segno.make_qr(link).svg_data_uri(scale=QR_SCALE, light="white"),
    }
    return render(request, f"studies/{name}.html", context | more)


def _gone(request: HttpRequest, secret: str) -> HttpResponse:
    text = "If you withdrew, everything is deleted. Otherwise, check that the link is whole."
    return notice(request, "Nothing is stored under this link", text, 404, over=secret)
