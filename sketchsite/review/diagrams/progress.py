"""How far a study's groups are labelled and its graphs corrected."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from sketchsite.review import access
from sketchsite.review.diagrams.copies import HAS_TRUTH, to_correct
from sketchsite.review.diagrams.groups import group_classes, grouped, to_group
from sketchsite.review.pages import gallery_url, page


@require_safe
def diagrams(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.SEE)
    classes = group_classes(study)
    return page(
        request,
        "diagrams",
        study,
        "Diagrams",
        gallery=gallery_url(study),
        classes=classes.most_common(),
        groups=classes.total(),
        grouped=grouped(study.id).count(),
        next_to_group=to_group(study).values_list("id", flat=True).first(),
        corrected=study.drawings.usable().filter(HAS_TRUTH).count(),
        uncorrected=to_correct(study).count(),
        next_to_correct=to_correct(study).values_list("id", flat=True).first(),
        may_export=access.may(request, access.EXPORT, study),
    )
