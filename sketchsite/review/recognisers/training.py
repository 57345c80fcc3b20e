"""The page that trains a study's recogniser, and activates its versions."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from recognition.trained.models import Recogniser, Version
from sketchsite.downloads import file_response
from sketchsite.review import access
from sketchsite.review.diagrams.groups import grouped, teaching
from sketchsite.review.models import Job
from sketchsite.review.pages import page
from sketchsite.studies.models import Study

JOBS_SHOWN = 6
PATIENCE = timedelta(seconds=20)


@require_safe
def training(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.SEE)
    return page(
        request,
        "training",
        study,
        "Train and evaluate",
        methods=Job.Method.choices,
        sources=Job.Source.choices if grouped(study.id).exists() else [],
        config={"url": reverse("admin:review_jobs", args=[study.id])},
        **_state(request, study),
    )


@require_safe
def jobs(request: HttpRequest, study_id: int) -> HttpResponse:
    """The part of the page that changes while a job runs."""
    study = access.study_for(request, study_id, access.SEE)
    state = _state(request, study)
    return JsonResponse({"html": render_to_string("review/training_state.html", state | {"study": study}, request)})


def _state(request: HttpRequest, study: Study) -> dict[str, Any]:
    Job.objects.fail_silent()
    shown = study.jobs.exclude(kind=Job.Kind.RANK, state=Job.State.DONE).select_related("user").order_by("-id")
    reports = study.reports.select_related("version").defer("body", "cells", "version__data")
    # Asked of the database, because a body holds a picture of every class and this runs all through a job.
    reports = reports.annotate(mixed=Q(body__contains='"separated":false'))
    overdue = study.jobs.filter(state=Job.State.QUEUED, created__lt=timezone.now() - PATIENCE)
    recogniser = Recogniser.objects.filter(series__study=study).first()
    return {
        "jobs": shown[:JOBS_SHOWN],
        "busy": study.jobs.unfinished().exists(),
        "no_worker": overdue.exists() and not Job.objects.filter(state=Job.State.RUNNING).exists(),
        "reports": reports.order_by("-version__number"),
        "recogniser": recogniser,
        "active": recogniser.active_version() if recogniser else None,
        "may_download": access.may(request, access.EXPORT, study),
        "may_train": access.may(request, access.TRAIN, study),
    }


@require_POST
def train(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.TRAIN)
    method = request.POST.get("method", Job.Method.DEFAULT)
    source = request.POST.get("source", Job.Source.BOTH)
    if method not in Job.Method.values or source not in Job.Source.values:
        raise BadRequest("There is no such way to train.")
    if teaching(study.id, source).exists():
        Job.objects.enqueue(study.id, Job.Kind.TRAIN, method, request.user, source=source)
    else:
        messages.error(request, "This study has no labelled symbols or groups to learn from yet.")
    return redirect("admin:review_training", study.id)


@require_POST
def retry(request: HttpRequest, study_id: int, job_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.TRAIN)
    get_object_or_404(study.jobs, id=job_id, state=Job.State.FAILED).again(request.user)
    return redirect("admin:review_training", study.id)


@require_POST
def activate(request: HttpRequest, study_id: int, number: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.TRAIN)
    try:
        Version.objects.get(report__study=study, number=number).activate()
    except Version.DoesNotExist as error:
        raise Http404 from error
    messages.success(request, f"Version {number} is active.")
    return redirect("admin:review_training", study.id)


@require_safe
def download(request: HttpRequest, study_id: int, number: int) -> HttpResponse:
    """A model holds a picture of each class, so it takes the right to export."""
    study = access.study_for(request, study_id, access.EXPORT)
    versions = Version.objects.filter(report__study=study, number=number)
    version = get_object_or_404(versions)
    return file_response(bytes(version.data), f"{version.recogniser.name}-{number}.npz")
