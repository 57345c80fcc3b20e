"""One sketch's page."""

from base64 import b64encode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from recognition.ink.timeline import Timeline
from recognition.inspection import Inspection
from sketchsite.review import access
from sketchsite.review.pages import gallery_url, labels_of, page
from sketchsite.review.verdicts.deciding import decide
from sketchsite.review.verdicts.forms import VerdictForm
from sketchsite.studies.models import Drawing, Prompt


def sketch(request: HttpRequest, drawing_id: str) -> HttpResponse:
    if not drawing_id.isdecimal():
        raise Http404
    drawing = get_object_or_404(Drawing.objects.visible_to(request.user), id=drawing_id)
    study = access.study_for(request, drawing.study_id, access.LABEL if request.method == "POST" else access.SEE)
    if request.method == "POST":
        form = VerdictForm(request.POST, study)
        if form.is_valid():
            decide(study.drawings.filter(id=drawing.id), user=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
        else:
            messages.error(request, form.complaint())
        return redirect(request.path)
    timeline = Timeline(drawing.strokes())
    return page(
        request,
        "sketch",
        study,
        str(drawing),
        drawing=drawing,
        asked_for=_asked_for(drawing),
        timeline=timeline,
        config={"strokes": timeline.replay(), "duration": timeline.duration},
        inspection=Inspection(drawing.sketch_id) if drawing.sketch_id else None,
        features={} if drawing.is_graph else {name: f"{value:.5g}" for name, value in drawing.feature_values().items()},
        changes=drawing.changes.select_related("user").order_by("-id"),
        labels=labels_of(study),
        same_class=gallery_url(study, label=drawing.label),
        same_participant=gallery_url(study, participant=drawing.participant or ""),
        may_label=access.may(request, access.LABEL, study),
        may_delete=access.may(request, access.DELETE, study),
    )


def _asked_for(drawing: Drawing) -> str | None:
    """The picture of the graph to copy, as part of the page. An imported sketch has at most its text."""
    prompt = Prompt.objects.filter(trials__drawing=drawing).first() if drawing.is_graph else None
    if prompt is None or not prompt.picture:
        return None
    return f"data:{prompt.picture_type};base64,{b64encode(prompt.picture).decode()}"
