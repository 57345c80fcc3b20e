"""A study at a glance: progress, coverage by class and by participant, and devices."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Avg, Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from sketchsite.review import access
from sketchsite.review.pages import gallery_url, page
from sketchsite.studies.models import Drawing, Study, Trial

PARTICIPANTS_A_PAGE = 100

Status = Drawing.Status


class Coverage(NamedTuple):
    """Numbers of sketches. Practice counts nowhere."""

    kept: int
    waiting: int
    rejected: int

    @classmethod
    def of(cls, statuses: Counter[str]) -> "Coverage":
        return cls(statuses.total() - statuses[Status.REJECTED], statuses[Status.PENDING], statuses[Status.REJECTED])


@require_safe
def dashboard(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.SEE)
    by_class = _statuses(study.drawings.all(), "label")
    labels = {*by_class, *study.prompts.values_list("label", flat=True)}
    classes = sorted((Coverage.of(by_class[label]), label) for label in labels)
    statuses = sum(by_class.values(), Counter[str]())
    everyone = study.participants.order_by("id").values("id", "code", "finished")
    people = Paginator(everyone, PARTICIPANTS_A_PAGE).get_page(request.GET.get("page"))
    devices = study.drawings.values("pointer", "screen").annotate(
        sketches=Count("*"), participants=Count("participant", distinct=True), rate=Avg("sampling_rate")
    )
    return page(
        request,
        "dashboard",
        study,
        "Dashboard",
        gallery=gallery_url(study),
        sketches=statuses.total(),
        reviewed=statuses.total() - statuses[Status.PENDING],
        statuses=[(status, statuses[status]) for status in Status],
        differing=study.drawings.filter(differs__in=[True]).count(),
        classes=classes,
        uncovered=sum(not coverage.kept for coverage, _ in classes),
        people=people,
        participants=_participants(study, list(people)),
        turnout=study.participants.aggregate(joined=Count("consent"), completed=Count("finished")),
        devices=devices.order_by("-sketches"),
    )


def _statuses(drawings: QuerySet[Drawing], column: str) -> defaultdict[Any, Counter[str]]:
    """How many sketches have each status, by the value in a column."""
    found: defaultdict[Any, Counter[str]] = defaultdict(Counter)
    rows = drawings.filter(practice=False).values_list(column, "status").annotate(Count("id"))
    for value, status, count in rows:
        found[value][status] = count
    return found


def _participants(study: Study, people: list[Any]) -> list[dict[str, Any]]:
    """An imported writer has no trials."""
    ids = [row["id"] for row in people]
    trials = Trial.objects.filter(participant__in=ids, practice=False).values("participant")
    counts = trials.annotate(
        planned=Count("id"),
        passed=Count("id", filter=~Q(state=Trial.State.WAITING)),
        skipped=Count("id", filter=Q(state=Trial.State.SKIPPED)),
    )
    progress = {row["participant"]: row for row in counts}
    statuses = _statuses(study.drawings.filter(participant__in=ids), "participant")
    return [{**row, "trials": progress.get(row["id"]), "coverage": Coverage.of(statuses[row["id"]])} for row in people]
