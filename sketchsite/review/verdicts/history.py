"""Who changed what, as a list that nobody can edit."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from recognition.admin import ReadOnlyAdmin
from sketchsite.review import access
from sketchsite.review.models import Change
from sketchsite.review.pages import IdsFirstPaginator
from sketchsite.studies.admin.base import StudyFilter
from sketchsite.studies.models import Study


class ChangeAdmin(ReadOnlyAdmin):
    change_list_template = "review/history.html"
    list_display = ("created", "user", "study", "sketch", "prompted", "before", "after")
    list_display_links = None
    list_filter = (("study", StudyFilter), "new_status")
    list_select_related = ("user", "study", "drawing")
    fields = readonly_fields = list_display
    search_fields = ("=user__username",)
    search_help_text = "The user name of whoever made the change."
    ordering = ("-id",)
    sortable_by = ()
    paginator = IdsFirstPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        changes = Change.objects.filter(study__in=access.unblinded(request.user))
        return changes.defer("drawing__ink", "drawing__features", "drawing__candidates", "drawing__extra")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        chosen = request.GET.get("study__id__exact", "")
        study = Study.objects.visible_to(request.user).filter(id=chosen).first() if chosen.isdecimal() else None
        return super().changelist_view(request, {"title": "History of reviewing", "study": study})

    def sketch(self, change: Change) -> str:
        url = reverse("admin:studies_drawing_change", args=[change.drawing_id])
        return format_html('<a href="{}">{}</a>', url, change.drawing)

    @admin.display(description="prompted label")
    def prompted(self, change: Change) -> str:
        return change.drawing.prompted_label
