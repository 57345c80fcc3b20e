"""The page on which strokes are lassoed and labelled."""

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from recognition.ink.formats.groups import Group, groups_of
from recognition.ink.sample import Sample
from sketchsite.review import access
from sketchsite.review.diagrams.groups import group_classes, store_groups, stored_groups, to_group
from sketchsite.review.pages import following, labels_of, refusal
from sketchsite.review.pictures import fitted
from sketchsite.review.reading import readers
from sketchsite.review.verdicts.deciding import ConflictError, look_alike, spelling
from sketchsite.review.verdicts.forms import label_field
from sketchsite.studies.exchange.annotations import GROUPS, fingerprint
from sketchsite.studies.models import Drawing

MAX_GROUPS = 5_000


class Saving(msgspec.Struct):
    groups: list[Group]
    seen: str


@require_safe
def groups(request: HttpRequest, study_id: int, drawing_id: int) -> HttpResponse:
    drawing = access.drawing_for(request, study_id, drawing_id)
    study, choices = drawing.study, _choices(request, drawing)
    used = [label for label, _ in group_classes(study).most_common()]
    config = {
        "strokes": fitted(drawing.strokes()),
        "groups": msgspec.to_builtins(stored_groups(drawing)) if GROUPS in drawing.extra else None,
        "seen": fingerprint(drawing.extra.get(GROUPS)),
        "labels": list(dict.fromkeys([*used, *([] if drawing.is_graph else labels_of(study))])),
        "csrf": get_token(request),
        "urls": {
            "proposal": reverse("admin:review_proposal", args=[study.id, drawing.id]),
            "save": reverse("admin:review_save_groups", args=[study.id, drawing.id]),
            "next": following("groups", drawing, to_group(study)),
        },
    }
    return render(
        request, "review/groups.html", {"drawing": drawing, "study": study, "choices": choices, "config": config}
    )


def _choices(request: HttpRequest, drawing: Drawing) -> dict[str, str]:
    """The recognisers that can propose groups, the likeliest to suit first."""
    choices = readers.of_study(drawing.study) | readers.choices(request.user)
    return {readers.GRAPH: choices[readers.GRAPH]} | choices if drawing.is_graph else choices


@require_safe
def proposal(request: HttpRequest, study_id: int, drawing_id: int) -> HttpResponse:
    drawing = access.drawing_for(request, study_id, drawing_id)
    if (name := request.GET.get("recogniser", "")) not in _choices(request, drawing):
        return refusal("That recogniser has no active version any more.", 409)
    try:
        proposed = readers.propose(name, drawing.strokes())
    except (ValueError, readers.UnavailableError) as error:
        return refusal(str(error), 422)
    known = _known(drawing)
    return JsonResponse(
        {"groups": [{"label": spelling(each.label, known), "strokes": each.strokes} for each in proposed]}
    )


def _known(drawing: Drawing) -> set[str]:
    return {*labels_of(drawing.study), *group_classes(drawing.study)}


@require_POST
def save(request: HttpRequest, study_id: int, drawing_id: int) -> HttpResponse:
    drawing = access.drawing_for(request, study_id, drawing_id)
    try:
        saving = msgspec.json.decode(request.body, type=Saving)
        _check(drawing, saving.groups)
        return JsonResponse({"seen": store_groups(drawing, saving.groups, saving.seen, request.user)})
    except msgspec.DecodeError as error:
        return refusal(f"Those are no groups ({error}).", 400)
    except ValidationError as error:
        return refusal(" ".join(error.messages), 400)
    except ConflictError as error:
        return refusal(str(error), 409)


def _check(drawing: Drawing, groups: list[Group]) -> None:
    """Also trims the labels, and orders the strokes as the XML formats list them."""
    if len(groups) > MAX_GROUPS:
        raise ValidationError(f"A sketch may have at most {MAX_GROUPS:,} groups.")
    if groups != groups_of(Sample(drawing.strokes(), extra={GROUPS: msgspec.to_builtins(groups)})):
        raise ValidationError("A group names strokes that this sketch does not have.")
    known = _known(drawing)
    for group in groups:
        group.label = label_field().clean(group.label)
        if complaint := look_alike(group.label, known) if group.label else "Every group needs a label.":
            raise ValidationError(complaint)
        known.add(group.label)
        if not group.spans:
            group.strokes = sorted(set(group.strokes))
