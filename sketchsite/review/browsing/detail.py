"""One sketch's page."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from recognition.ink.timeline import Timeline
from recognition.inspection import Inspection
from sketchsite.review import access
from sketchsite.review.diagrams.groups import stored_groups
from sketchsite.review.models import GraphCopy
from sketchsite.review.pages import gallery_url, labels_of, page
from sketchsite.review.pictures import asked_for
from sketchsite.review.verdicts.deciding import decide
from sketchsite.review.verdicts.forms import VerdictForm
from sketchsite.studies.exchange.annotations import TRUTH, is_truth
from sketchsite.studies.models import Drawing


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
    timeline, copy = Timeline(drawing.strokes()), GraphCopy.objects.filter(drawing=drawing, filled=True).first()
    return page(
        request,
        "sketch",
        study,
        str(drawing),
        drawing=drawing,
        asked_for=asked_for(drawing),
        groups=stored_groups(drawing),
        has_truth=is_truth(drawing.extra.get(TRUTH)),
        timeline=timeline,
        config={"strokes": timeline.replay(), "duration": timeline.duration},
        inspection=Inspection(drawing.sketch_id) if drawing.sketch_id else None,
        review=Inspection(copy.sketch_id) if copy else None,
        features={} if drawing.is_graph else {name: f"{value:.5g}" for name, value in drawing.feature_values().items()},
        changes=drawing.changes.select_related("user").order_by("-id"),
        labels=labels_of(study),
        same_class=gallery_url(study, label=drawing.label),
        same_participant=gallery_url(study, participant=drawing.participant or ""),
        may_label=access.may(request, access.LABEL, study),
        may_delete=access.may(request, access.DELETE, study),
    )
