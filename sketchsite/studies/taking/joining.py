"""The way into a study: its link, the check of the device, and consent."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from sketchsite.studies.design.checks import problems
from sketchsite.studies.design.recruiting import screen_size
from sketchsite.studies.models import Invitation, Recruit, Study
from sketchsite.studies.taking.enrolment import Entrant, TurnedAwayError, admit, enrol, find, new_secret
from sketchsite.studies.taking.handover import COOKIE_AGE
from sketchsite.studies.taking.pages import cookie_of, notice, page
from sketchsite.studies.taking.recruiting import parameters_in, recruit_of, suits
from sketchsite.throttle import Throttle

ENROLMENTS = Throttle("study", limit=1_000, seconds=600)
PREVIEW_PLACE = forms.IntegerField(min_value=1, max_value=1_000_000, required=False)


class ConsentForm(forms.Form):
    """The page carries the secret of the link to come, so that sending it twice enrols once."""

    agreed = forms.BooleanField(label="I have read this, and I agree to take part.", label_suffix="")
    version = forms.IntegerField(widget=forms.HiddenInput)
    secret = forms.RegexField(r"\A[A-Za-z0-9_-]{32}\Z", widget=forms.HiddenInput)
    pointer = forms.CharField(required=False, widget=forms.HiddenInput)
    screen = forms.CharField(required=False, widget=forms.HiddenInput)


@never_cache
@page
def enter(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.filter(token=token).select_related("study").first()
    study = invitation.study if invitation else Study.objects.filter(token=token).first()
    if study is None:
        return notice(request, "No study here", "The link may be cut short, or its study was deleted.", 404)
    entrant = Entrant(invitation, recruit_of(study, parameters_in(study, request.GET)))
    try:
        if study.state != Study.State.OPEN or problems(study):
            raise TurnedAwayError("This study is not open", "Ask the person who sent you the link.")
        if request.method != "POST":
            admit(study, entrant)
        return _consent(request, study, entrant)
    except TurnedAwayError as error:
        title, text = error.args
        # Those who already took part still reach their own page from here.
        return notice(request, title, text, 403, resume=_resume(request, study, entrant))


@never_cache
@page
@login_required
def preview(request: HttpRequest, study_id: int) -> HttpResponse:
    study = get_object_or_404(Study.objects.managed_by(request.user), id=study_id)
    if not request.user.has_perm("studies.change_study"):
        raise PermissionDenied("Only the study's researchers can preview it.")
    if found := problems(study):
        return notice(request, "Nothing to preview yet", " ".join(found), 409)
    try:
        place = PREVIEW_PLACE.clean(request.GET.get("place"))
    except forms.ValidationError:
        return notice(request, "No such place", "A place in the plan is a number from 1.", 400)
    return _consent(request, study, Entrant(preview=True, place=place))


def _consent(request: HttpRequest, study: Study, entrant: Entrant) -> HttpResponse:
    consent = study.consents.latest("version")
    form = ConsentForm(request.POST)
    given = form.cleaned_data if form.is_valid() else None
    if given is None:
        problem = "To take part, tick the box below the text." if request.method == "POST" else ""
    elif given["version"] != consent.version:
        problem = "The consent text has just changed. Please read it again."
    elif not (entrant.preview or suits(study, given["pointer"], given["screen"])):
        problem = "This device has not passed the check."
    else:
        if not ENROLMENTS.allow(request):
            return ENROLMENTS.refusal(request)
        enrol(consent, given["secret"], entrant)
        response = redirect("studies:take", given["secret"])
        if not entrant.preview:
            secure = request.is_secure()
            response.set_cookie(
                cookie_of(study), given["secret"], COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
            )
        return response
    context = {
        "study": study,
        "consent": consent,
        "form": ConsentForm(initial={"version": consent.version, "secret": new_secret()}),
        "problem": problem,
        "least_screen": screen_size(study.least_screen),
        "preview": entrant.preview,
        "resume": None if entrant.preview else _resume(request, study, entrant),
    }
    return render(request, "studies/consent.html", context)


def _resume(request: HttpRequest, study: Study, entrant: Entrant) -> dict[str, Any] | None:
    """The participant whom this browser remembers, unless the link is someone else's."""
    secret = request.COOKIES.get(cookie_of(study), "")
    participant = find(secret)
    if participant is None or participant.study != study:
        return None
    if entrant.recruit and not Recruit.objects.filter(participant=participant, key=entrant.recruit.key).exists():
        return None
    return {"secret": secret, "participant": participant}
