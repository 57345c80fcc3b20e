"""A version's report. Every count of the confusion matrix is a link to its sketches."""

import math
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from sketchsite.review import access
from sketchsite.review.figures import Accuracy, Figures
from sketchsite.review.models import Report
from sketchsite.review.pages import gallery_url, page
from sketchsite.review.pictures import svg
from sketchsite.studies.models import Study

MATRIX_CLASSES = 20
PAIRS = 12
MOVERS = 8
SHADES = 4


class Count(NamedTuple):
    truth: str
    answer: str
    sketches: int
    url: str
    shade: int
    """From 0 for an empty cell to SHADES for one that holds its whole row."""


class Matrix:
    def __init__(self, report: Report) -> None:
        self.classes = report.figures.classes
        self.gallery = gallery_url(report.study, report=report.id)

    def cell(self, truth: str, answer: str) -> Count:
        answers = self.classes[truth].answers
        count = answers.get(answer, 0)
        shade = math.ceil(SHADES * count / sum(answers.values())) if count else 0
        return Count(truth, answer, count, f"{self.gallery}&{urlencode({'truth': truth, 'answer': answer})}", shade)

    def row(self, truth: str) -> list[Count]:
        """Only the cells that hold something."""
        return [self.cell(truth, answer) for answer in self.classes[truth].answers]


@require_safe
def report(request: HttpRequest, study_id: int, number: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.SEE)
    reports = study.reports.select_related("version").defer("cells", "version__data")
    this = get_object_or_404(reports, version__number=number)
    previous = reports.filter(version__number__lt=number).order_by("version__number").last()
    figures, matrix = this.figures, Matrix(this)
    pictures = {label: svg(each.picture) for label, each in figures.classes.items()}
    shown = figures.most_confused(MATRIX_CLASSES)
    classes = [
        {
            "label": label,
            "picture": pictures[label],
            "sketches": each.sketches,
            "precision": figures.precision(label),
            "recall": figures.recall(label),
            "cells": matrix.row(label),
        }
        for label, each in figures.classes.items()
    ]
    return page(
        request,
        "report",
        study,
        f"Report on version {number}",
        report=this,
        figures=figures,
        pairs=[(matrix.cell(a, b), pictures[a], pictures[b]) for a, b, _ in figures.mistakes()[:PAIRS]],
        matrix=[(truth, pictures[truth], [matrix.cell(truth, answer) for answer in shown]) for truth in shown],
        classes=sorted(classes, key=lambda row: math.inf if row["recall"] is None else row["recall"]),
        writers=_writers(study, figures),
        previous=previous,
        comparison=compare(previous.figures, figures) if previous else None,
    )


def _writers(study: Study, figures: Figures) -> list[tuple[str, Accuracy, str]]:
    """Each one's pseudonym, accuracy and sketches, the worst read first."""
    people = study.participants.order_by("code").values_list("id", "code")
    rows = [
        (code, figures.by_writer[id], gallery_url(study, participant=code))
        for id, code in people
        if id in figures.by_writer
    ]
    return sorted(rows, key=lambda row: row[1].top1)


def compare(old: Figures, new: Figures) -> dict[str, Any]:
    recalls = [(label, old.recall(label), new.recall(label)) for label in new.classes]
    moves = sorted((b - a, label, a, b) for label, a, b in recalls if a is not None and b is not None and a != b)
    accuracies = []
    if old.held_out and new.held_out:
        pairs = [("Top-1", old.held_out.top1, new.held_out.top1), ("Top-3", old.held_out.top3, new.held_out.top3)]
        accuracies = [(name, a, b, f"{100 * (b - a):+.1f} points") for name, a, b in pairs]
    return {
        "accuracies": accuracies,
        "alike": old.separated == new.separated,
        "movers": {
            "Recall fell most": [move[1:] for move in moves if move[0] < 0][:MOVERS],
            "Recall rose most": [move[1:] for move in reversed(moves) if move[0] > 0][:MOVERS],
        },
        "added": sorted(new.classes.keys() - old.classes.keys()),
        "removed": sorted(old.classes.keys() - new.classes.keys()),
    }
