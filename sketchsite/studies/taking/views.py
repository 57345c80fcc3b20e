"""A participant's pages: consent, instructions, trials, the completion code and withdrawal."""

from base64 import b64encode
from typing import Any

import msgspec
import segno
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recognition.graphs.editing.moves import DRAGGING
from sketchsite.boards.options import Options
from sketchsite.studies.models import Invitation, Participant, Study
from sketchsite.studies.taking.enrolment import UsedLinkError, enrol, find, new_secret
from sketchsite.studies.taking.forms import AnswersForm, ConsentForm, StepForm
from sketchsite.studies.taking.handover import COOKIE_AGE, MINE, hand_over, unless_handed_over
from sketchsite.studies.taking.sockets import recogniser_of
from sketchsite.studies.taking.trials import NothingDrawnError, take_step
from sketchsite.studies.taking.withdrawal import withdraw
from sketchsite.throttle import Throttle

ENROLMENTS = Throttle("study", limit=1_000, seconds=600)
QR_SCALE = 4

page = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@page
def enter(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.filter(token=token).select_related("study").first()
    study = invitation.study if invitation else Study.objects.filter(token=token).first()
    if study is None:
        return _notice(request, "No study here", "The link may be cut short, or its study was deleted.", 404)
    if study.state != Study.State.OPEN or study.problems():
        return _shut(request, study, "This study is not open", "Ask the person who sent you the link.")
    if invitation is None and study.entry == Study.Entry.SINGLE:
        return _shut(request, study, "This study needs a personal link", "Ask the researcher for one.")
    try:
        if invitation and invitation.used and request.method != "POST":
            raise UsedLinkError
        return _consent(request, study, invitation)
    except UsedLinkError:
        return _shut(request, study, "This link was already used", "It works once. Ask the researcher for another.")


@never_cache
@page
@login_required
def preview(request: HttpRequest, study_id: int) -> HttpResponse:
    study = get_object_or_404(Study.objects.managed_by(request.user), id=study_id)
    if not request.user.has_perm("studies.change_study"):
        raise PermissionDenied("Only the study's researchers can preview it.")
    if problems := study.problems():
        return _notice(request, "Nothing to preview yet", " ".join(problems), 409)
    return _consent(request, study, None, preview=True)


@never_cache
@page
@unless_handed_over
def take(request: HttpRequest, secret: str) -> HttpResponse:
    participant = find(secret)
    if participant is None:
        return _gone(request)
    if participant.finished or not participant.may_draw():
        return _own_page(request, "done", participant, secret)
    if participant.position:
        return redirect(request.path) if request.method == "POST" else _trial(request, participant, secret)
    form = AnswersForm(participant, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _own_page(request, "instructions", participant, secret, form=form, trials=participant.trials.count())
    Participant.with_previews.filter(id=participant.id, position=0).update(answers=form.answers(), position=1)
    return redirect(request.path)


@never_cache
@require_POST
@unless_handed_over
def step(request: HttpRequest, secret: str) -> HttpResponse:
    participant, form = find(secret), StepForm(request.POST)
    if participant is None:
        return JsonResponse({"message": "Nothing is stored under this link."}, status=404)
    if not participant.may_draw() and not participant.finished:
        return JsonResponse({"message": "The study has closed."}, status=403)
    if not form.is_valid():
        return JsonResponse({"message": "A step needs a position, and next, skip or back."}, status=400)
    try:
        take_step(participant, **form.cleaned_data)
    except NothingDrawnError:
        return JsonResponse({"message": "Draw something first, or skip this one."}, status=422)
    return JsonResponse({})


@never_cache
@require_POST
@unless_handed_over
def leave(request: HttpRequest, secret: str) -> HttpResponse:
    """Takes the participant's link off a device that others will use."""
    participant = find(secret)
    if participant is None:
        return _gone(request)
    response = hand_over(request, participant, secret)
    response.delete_cookie(_cookie(participant.study))
    return response


@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    return _notice(request, "Ready for the next person", "This device no longer holds anyone's link.", 200)


@never_cache
@page
@unless_handed_over
def withdrawal(request: HttpRequest, secret: str) -> HttpResponse:
    participant = find(secret)
    if participant is None:
        return _gone(request)
    if request.method != "POST":
        return _own_page(request, "withdraw", participant, secret, sketches=participant.drawings.count())
    withdraw(participant)
    return _notice(request, "You have withdrawn", "Your sketches and answers are deleted.", 200)


def _consent(request: HttpRequest, study: Study, invitation: Invitation | None, preview: bool = False) -> HttpResponse:
    consent = study.consents.latest("version")
    form = ConsentForm(request.POST)
    changed = form.is_valid() and form.cleaned_data["version"] != consent.version
    if changed or not form.is_valid():
        context = {
            "study": study,
            "consent": consent,
            "form": ConsentForm(initial={"version": consent.version, "secret": new_secret()}),
            "changed": changed,
            "unticked": request.method == "POST" and not changed,
            "preview": preview,
            "resume": None if preview else _resume(request, study),
        }
        return render(request, "studies/consent.html", context)
    if not ENROLMENTS.allow(request):
        return ENROLMENTS.refusal(request)
    secret = form.cleaned_data["secret"]
    enrol(consent, secret, invitation, preview)
    response = redirect("studies:take", secret)
    if not preview:
        secure = request.is_secure()
        response.set_cookie(_cookie(study), secret, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
    return response


def _trial(request: HttpRequest, participant: Participant, secret: str) -> HttpResponse:
    trial = participant.trials.select_related("prompt").get(position=participant.position)
    prompt, alike = trial.prompt, participant.trials.filter(practice=trial.practice)
    config = {
        "socket": f"/ws/take/{secret}/{trial.position}/",
        "recogniser": recogniser_of(participant, trial),
        "position": trial.position,
        "csrf": get_token(request),
        "options": msgspec.to_builtins(Options()),
        "dragging": DRAGGING,
        "readOnly": False,
        "urls": {"board": request.path, "step": reverse("studies:step", args=[secret])},
    }
    context = {
        "study": participant.study,
        "preview": participant.preview,
        "secret": secret,
        "trial": trial,
        "text": prompt.text or (prompt.picture and "Copy this") or prompt.label,
        "picture": prompt.picture and f"data:{prompt.picture_type};base64,{b64encode(prompt.picture).decode()}",
        "number": alike.filter(position__lte=trial.position).count(),
        "count": alike.count(),
        "is_last": not participant.trials.filter(position__gt=trial.position).exists(),
        "config": config,
    }
    return render(request, "studies/trial.html", context)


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


def _cookie(study: Study) -> str:
    return f"sketchsite_study_{study.id}"


def _resume(request: HttpRequest, study: Study) -> dict[str, Any] | None:
    secret = request.COOKIES.get(_cookie(study), "")
    participant = find(secret)
    return {"secret": secret, "participant": participant} if participant and participant.study == study else None


def _shut(request: HttpRequest, study: Study, title: str, text: str) -> HttpResponse:
    """Those who already took part still reach their own page from here."""
    return _notice(request, title, text, 403, resume=_resume(request, study))


def _gone(request: HttpRequest) -> HttpResponse:
    text = "If you withdrew, everything is deleted. Otherwise, check that the link is whole."
    return _notice(request, "Nothing is stored under this link", text, 404)


def _notice(request: HttpRequest, title: str, text: str, status: int, **more: Any) -> HttpResponse:
    return render(request, "studies/notice.html", {"title": title, "text": text, **more}, status=status)
