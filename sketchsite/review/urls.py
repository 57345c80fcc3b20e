"""A study's review pages. They are part of the admin panel, under the gallery's address."""

from collections.abc import Callable

from django.contrib.admin import AdminSite
from django.http import HttpResponse
from django.urls import URLPattern, path

from sketchsite.review.browsing import dashboard
from sketchsite.review.recognisers import report, training
from sketchsite.review.verdicts import queue


def study_urls(site: AdminSite) -> list[URLPattern]:
    views: list[tuple[str, Callable[..., HttpResponse], str]] = [
        ("dashboard/", dashboard.dashboard, "dashboard"),
        ("queue/", queue.queue, "queue"),
        ("queue/next/", queue.next_sketch, "next"),
        ("queue/decide/", queue.decide, "decide"),
        ("queue/undo/", queue.undo, "undo"),
        ("queue/rank/", queue.rank, "rank"),
        ("training/", training.training, "training"),
        ("training/jobs/", training.jobs, "jobs"),
        ("training/start/", training.train, "train"),
        ("training/jobs/<int:job_id>/retry/", training.retry, "retry"),
        ("versions/<int:number>/", report.report, "report"),
        ("versions/<int:number>/activate/", training.activate, "activate"),
    ]
    return [
        path(f"study/<int:study_id>/{route}", site.admin_view(view), name=f"review_{name}")
        for route, view, name in views
    ]
