"""The review queue: the likeliest mislabels first."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from sketchsite.review import access
from sketchsite.review.models import Job
from sketchsite.review.pictures import thumbnail
from sketchsite.review.verdicts import deciding
from sketchsite.review.verdicts.queue import Queue
from sketchsite.studies.models import Drawing

EXAMPLES = 4
CHOICES = 5


class Suspects(Queue):
    name = "queue"
    title = "Review queue"

    def waiting(self) -> QuerySet[Drawing]:
        return self.study.drawings.filter(status=Drawing.Status.PENDING).order_by("-suspicion", "id")

    def card(self, drawing: Drawing) -> dict[str, Any]:
        choices = drawing.candidates[:CHOICES]
        rival = next((label for label, _ in choices if label != drawing.label), "")
        return {
            "choices": choices,
            "examples": {label: examples(drawing, label) for label in (drawing.label, rival) if label},
            "unranked": self.study.drawings.filter(stage="", is_graph=False).count(),
        }

    def decide(self, drawing_id: int, verdict: deciding.Verdict, label: str) -> tuple[int, str] | None:
        changes = deciding.decide(self.waiting().filter(id=drawing_id), verdict, label, self.user)
        return (changes[0].id, f"Sketch {drawing_id}: {changes[0].after}.") if changes else None


def examples(drawing: Drawing, label: str) -> list[str]:
    """The other sketches of a class whose labels are least in doubt."""
    others = Drawing.objects.filter(study=drawing.study_id, label=label).usable().exclude(id=drawing.id)
    return [thumbnail(other) for other in others.only("ink").order_by("suspicion")[:EXAMPLES]]


@require_POST
def rank(request: HttpRequest, study_id: int) -> HttpResponse:
    study = access.study_for(request, study_id, access.LABEL)
    Job.objects.enqueue(study.id, Job.Kind.RANK, user=request.user)
    messages.success(request, "The queue will be ranked again with today's labels. You can go on meanwhile.")
    return redirect("admin:review_queue", study.id)
