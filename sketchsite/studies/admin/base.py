"""What these admins share, above all the one way in which they decide who reaches what."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import get_permission_codename
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst

from sketchsite.studies.models import Study

BY_STUDY = "study__id__exact"

Deletion = tuple[list[Any], dict[str, int], set[str], list[str]]


def count_of(rows: QuerySet[Any], field: str) -> Coalesce:
    """An annotation that counts the `rows` whose `field` is the outer row."""
    counted = rows.filter(**{field: OuterRef("pk")}).order_by().values(field).annotate(count=Count("*"))
    return Coalesce(Subquery(counted.values("count")), 0)


def study_page(
    request: HttpRequest, study: Study | None, template: str, title: str, context: dict[str, Any]
) -> HttpResponse:
    shared = {**admin.site.each_context(request), "study": study, "title": title}
    return render(request, f"studies/admin/{template}.html", shared | context)


def posted(request: HttpRequest) -> tuple[Any, Any]:
    """The arguments of a form that may have files."""
    return (request.POST, request.FILES) if request.method == "POST" else (None, None)


class ManagedAdmin(admin.ModelAdmin):
    """Changing and deleting take the permission, and a place among the study's researchers."""

    change_list_template = "studies/admin/list.html"

    class Media:
        css = {"all": ["css/review/review.css", "css/studies/admin.css"]}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        chosen = request.GET.get(BY_STUDY, "")
        study = Study.objects.visible_to(request.user).filter(id=chosen).first() if chosen.isdecimal() else None
        return super().changelist_view(request, {"study": study, "title": capfirst(self.opts.verbose_name_plural)})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Else a list could be asked what a study's link begins with."""
        return lookup == BY_STUDY

    def may(self, request: HttpRequest, action: str, row: Any) -> bool:
        if not request.user.has_perm(f"studies.{get_permission_codename(action, self.opts)}"):
            return False
        if row is None:
            return True
        return Study.objects.managed_by(request.user).filter(id=getattr(row, "study_id", row.pk)).exists()

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, "change", obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, "delete", obj)

    def refused(self, request: HttpRequest, rows: Any) -> set[str]:
        """For `get_deleted_objects`, which alone stands between a selection and its deletion."""
        return set() if all(self.has_delete_permission(request, row) for row in rows) else {str(self.opts.verbose_name)}


class StudyFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(Study.objects.visible_to(request.user).order_by("title").values_list("id", "title"))

    def has_output(self) -> bool:
        """Else Django would drop the filter, and ignore the study in the address, when there is only one."""
        return True
