"""What the review pages share."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, JsonResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from sketchsite.studies.models import Drawing, Study


class IdsFirstPaginator(Paginator):
    """Finds a page's ids in an index before it reads any ink, so that late pages cost little more than the first."""

    def page(self, number: int | str) -> Page:
        rows: Any = self.object_list
        page = super().page(number)
        page.object_list = rows.filter(id__in=page.object_list.values("id"))  # type: ignore[attr-defined]
        return page


def page(request: HttpRequest, name: str, study: Study, title: str, **context: Any) -> TemplateResponse:
    """One of a study's pages, in the admin panel's frame."""
    frame = {**admin.site.each_context(request), "study": study, "title": title, "tab": name}
    return TemplateResponse(request, f"review/{name}.html", frame | context)


def gallery_url(study: Study, **filters: Any) -> str:
    return reverse("admin:studies_drawing_changelist", query={"study": study.id, **filters})


def following(name: str, drawing: Drawing, waiting: QuerySet[Drawing]) -> str:
    """The address of this page for the next of the sketches that wait, or else that of the study's diagrams."""
    others = waiting.exclude(id=drawing.id).values_list("id", flat=True)
    if after := others.filter(id__gt=drawing.id).first() or others.first():
        return reverse(f"admin:review_{name}", args=[drawing.study_id, after])
    return reverse("admin:review_diagrams", args=[drawing.study_id])


def refusal(message: str, status: int) -> JsonResponse:
    return JsonResponse({"message": message, "stale": status == 409}, status=status)


def labels_of(study: Study) -> list[str]:
    """Every class that is prompted for or in use."""
    used = study.drawings.order_by().values_list("label", flat=True).distinct()
    return sorted({*used, *study.prompts.values_list("label", flat=True)} - {""})
