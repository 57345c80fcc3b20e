"""A study's review pages. They are part of the admin panel, under the gallery's address."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib.admin import AdminSite
from django.urls import URLPattern, path

from sketchsite.review.agreement import blind, disagreements, overview
from sketchsite.review.browsing import dashboard
from sketchsite.review.diagrams import graph_page, group_page, progress
from sketchsite.review.recognisers import report, training
from sketchsite.review.verdicts import queue, suspects

Route = tuple[str, Callable[..., Any], str]


def study_urls(site: AdminSite) -> list[URLPattern]:
    views: list[Route] = [
        ("dashboard/", dashboard.dashboard, "dashboard"),
        *_queue_routes(suspects.Suspects),
        ("queue/rank/", suspects.rank, "rank"),
        *_queue_routes(blind.Blind),
        *_queue_routes(disagreements.Disagreements),
        ("agreement/", overview.agreement, "agreement"),
        ("agreement/round/", overview.switch_round, "round"),
        ("agreement/apply/", overview.apply_agreed, "apply"),
        ("agreement/labels.csv", overview.labels_table, "labels"),
        ("diagrams/", progress.diagrams, "diagrams"),
        ("sketch/<int:drawing_id>/groups/", group_page.groups, "groups"),
        ("sketch/<int:drawing_id>/groups/proposal/", group_page.proposal, "proposal"),
        ("sketch/<int:drawing_id>/groups/save/", group_page.save, "save_groups"),
        ("sketch/<int:drawing_id>/graph/", graph_page.graph, "graph"),
        ("sketch/<int:drawing_id>/graph/mark/", graph_page.mark, "mark"),
        ("training/", training.training, "training"),
        ("training/jobs/", training.jobs, "jobs"),
        ("training/start/", training.train, "train"),
        ("training/jobs/<int:job_id>/retry/", training.retry, "retry"),
        ("versions/<int:number>/", report.report, "report"),
        ("versions/<int:number>/activate/", training.activate, "activate"),
        ("versions/<int:number>/download/", training.download, "download"),
    ]
    return [
        path(f"study/<int:study_id>/{route}", site.admin_view(view), name=f"review_{name}")
        for route, view, name in views
    ]


def _queue_routes(kind: type[queue.Queue]) -> list[Route]:
    steps = {"next": queue.next_sketch, "decide": queue.decide, "undo": queue.undo}
    return [
        (f"{kind.name}/", partial(queue.show, kind=kind), kind.name),
        *(
            (f"{kind.name}/{step}/", partial(queue.take, kind=kind, step=view), f"{kind.name}_{step}")
            for step, view in steps.items()
        ),
    ]
