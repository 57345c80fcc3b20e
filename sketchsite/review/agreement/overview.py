"""The page that says how well a study's labellers agree, and what researchers do from it."""

import codecs
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.contrib import messages
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from recognition.graphs.exports.text import csv_bytes
from sketchsite.downloads import attachment
from sketchsite.review import access
from sketchsite.review.agreement.blind import Blind
from sketchsite.review.agreement.disagreements import Disagreements, labellers, tallies
from sketchsite.review.agreement.measures import Agreement
from sketchsite.review.models import BlindRound
from sketchsite.review.pages import page
from sketchsite.review.verdicts.deciding import decide_all
from sketchsite.studies.exchange.archive import piece_by_piece
from sketchsite.studies.models import Drawing, Study

ROWS_AT_ONCE = 1_000
COLUMNS = {
    "sketch": "drawing",
    "writer": "drawing__participant__code",
    "label": "label",
    "prompted_label": "drawing__prompted_label",
    "final_label": "drawing__label",
    "status": "drawing__status",
}


def agreement_of(study: Study) -> Agreement:
    rows = study.blind_labels.order_by("drawing").values_list("drawing", "labeller", "label").iterator()
    return Agreement({labeller: label for _, labeller, label in each} for _, each in groupby(rows, itemgetter(0)))


def _agreed(study: Study) -> QuerySet[Drawing]:
    """Sketches that nobody has reviewed, and that two or more people labelled alike."""
    alike = tallies(study).filter(people__gt=1, kinds=1).values("drawing")
    return study.drawings.filter(id__in=alike, status=Drawing.Status.PENDING)


@require_safe
def agreement(request: HttpRequest, study_id: int) -> HttpResponse:
    """Those who label in a round see only how far everyone is: the figures would tell them what the others said."""
    study = access.study_for(request, study_id, access.SEE, blind=True)
    found, names = agreement_of(study), labellers(study)
    return page(
        request,
        "agreement",
        study,
        "Agreement",
        is_blind=access.is_blind_for(study, request.user),
        agreement=found,
        people=[(name, found.labelled[id]) for id, name in names.items()],
        pairs=[(names[one], names[other], pair) for (one, other), pair in sorted(found.pairs.items())],
        to_label=Blind(request.user, study).waiting().count(),
        to_settle=Disagreements(request.user, study).waiting().count(),
        to_apply=_agreed(study).count(),
        in_round=BlindRound.objects.filter(study=study).exists(),
        manages=access.may(request, access.MANAGE, study),
        may_export=access.may(request, access.EXPORT, study),
    )


@require_POST
def switch_round(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.MANAGE, blind=True)
    if request.POST.get("blind") == "on":
        BlindRound.objects.get_or_create(study=study)
    else:
        BlindRound.objects.filter(study=study).delete()
    return redirect("admin:review_agreement", study.id)


@require_POST
def apply_agreed(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.MANAGE)
    by_label: dict[str, list[int]] = {}
    for id, label in _agreed(study).values_list("id").annotate(given=Max("blind_labels__label")):
        by_label.setdefault(label, []).append(id)
    waiting = study.drawings.filter(status=Drawing.Status.PENDING)
    count = sum(
        decide_all(
            waiting.filter(id__in=ids[first : first + ROWS_AT_ONCE]),
            "relabel" if label else "reject",
            label,
            request.user,
        )
        for label, ids in by_label.items()
        for first in range(0, len(ids), ROWS_AT_ONCE)
    )
    messages.success(request, f"Applied the agreed label to {count:,} sketch{pluralize(count, 'es')}.")
    return redirect("admin:review_agreement", study.id)


@require_safe
def labels_table(request: HttpRequest, study_id: int) -> StreamingHttpResponse:
    study = access.study_for(request, study_id, access.EXPORT)
    headers = attachment(f"{study.slug}-labels.csv")
    return StreamingHttpResponse(piece_by_piece(label_rows(study)), "text/csv; charset=utf-8", headers=headers)


def label_rows(study: Study) -> Iterator[bytes]:
    """A CSV of one row a blind label, in pieces. No cursor stays open between them."""
    names, last = labellers(study), 0
    rows = study.blind_labels.filter(labeller__in=names).order_by("id").values_list("id", "labeller", *COLUMNS.values())
    # Excel needs the mark to read other letters than ASCII, and only they get it, as in every table of ours.
    texts = (
        text
        for field in list(COLUMNS.values())[1:-1]
        for text in rows.order_by().values_list(field, flat=True).distinct().iterator()
    )
    is_plain = all(name.isascii() for name in names.values()) and all((text or "").isascii() for text in texts)
    yield (b"" if is_plain else codecs.BOM_UTF8) + csv_bytes([["labeller", *COLUMNS]])
    while batch := list(rows.filter(id__gt=last)[:ROWS_AT_ONCE]):
        yield csv_bytes([names[labeller], *cells] for _, labeller, *cells in batch).removeprefix(codecs.BOM_UTF8)
        last = batch[-1][0]
