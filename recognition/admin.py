"""Sketches and their events in the admin panel. Ink is the record, so it can be read and deleted but not edited."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from recognition.inspection import IS_CORRECTION, Inspection, ink_picture
from recognition.models import Sketch, StoredEvent
from recognition.sketch.events import Stroke


class ReadOnlyAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class CorrectedFilter(admin.SimpleListFilter):
    title = "corrections"
    parameter_name = "corrected"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [("yes", "Corrected by its user")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Sketch]) -> QuerySet[Sketch]:
        corrections = StoredEvent.objects.filter(IS_CORRECTION, sketch=OuterRef("id"))
        return queryset.filter(Exists(corrections)) if self.value() else queryset


@admin.register(Sketch)
class SketchAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "event_list", "created", "updated")
    list_filter = (CorrectedFilter, "updated")
    ordering = ("-updated",)
    search_fields = ("id",)
    fields = readonly_fields = ("id", "created", "updated", "event_list", "inspection")

    class Media:
        css = {"all": ["recognition/inspection.css"]}

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("recognition.delete_sketch")

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Counts events where Django would list each one, and ask for leave to delete it singly."""
        counts = {"sketches": len(objs), "events": sum(sketch.seq for sketch in objs)}
        return [str(sketch) for sketch in objs], counts, set(), []

    @admin.display(description="events", ordering="seq")
    def event_list(self, sketch: Sketch) -> str:
        events = reverse("admin:recognition_storedevent_changelist")
        return format_html('<a href="{}?sketch__id__exact={}">{}</a>', events, sketch.id, sketch.seq)

    @admin.display(description="ink and interpretation")
    def inspection(self, sketch: Sketch) -> str:
        return render_to_string("recognition/inspection.html", {"inspection": Inspection(sketch.id)})


@admin.register(StoredEvent)
class EventAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "sketch", "summary", "reading", "created")
    list_filter = ("type", "failed")
    list_select_related = ("sketch",)
    ordering = ("-id",)
    show_full_result_count = False
    fields = readonly_fields = ("sketch", "seq", "key", "type", "reading", "created", "ink", "body")

    @admin.display(description="summary")
    def summary(self, row: StoredEvent) -> str:
        event = row.decode()
        return (
            f"{len(event.points)} points by {event.pointer}"
            if isinstance(event, Stroke)
            else Truncator(row.body).chars(120)
        )

    @admin.display(description="recogniser", ordering="failed")
    def reading(self, row: StoredEvent) -> str:
        return "Failed, so it stays as ink" if row.failed else "OK"

    @admin.display(description="ink")
    def ink(self, row: StoredEvent) -> str:
        event = row.decode()
        return ink_picture([event] if isinstance(event, Stroke) else [], set())
