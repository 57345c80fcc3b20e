"""The gallery of sketches, and what can be done to many at once."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html

from recognition.models import Sketch
from sketchsite.review import access
from sketchsite.review.browsing import detail
from sketchsite.review.browsing.filters import GalleryFilter
from sketchsite.review.diagrams.kinds import set_kind
from sketchsite.review.pages import IdsFirstPaginator, labels_of
from sketchsite.review.pictures import thumbnail
from sketchsite.review.verdicts.deciding import AT_ONCE, Verdict, decide_all, look_alike
from sketchsite.review.verdicts.forms import label_field
from sketchsite.studies.models import Drawing, Study


class LabelActionForm(ActionForm):
    new_label = label_field(widget=forms.TextInput({"list": "labels"}))


def _sparing_rejected(request: HttpRequest, drawings: QuerySet[Drawing]) -> QuerySet[Drawing]:
    """Rejected sketches come back only when they are picked out: by their ticks, or by the filter on status."""
    rejected = drawings.filter(status=Drawing.Status.REJECTED).count()
    across = forms.BooleanField(required=False).clean(request.POST.get("select_across"))
    if not (across and rejected) or request.GET.get("status") == Drawing.Status.REJECTED:
        return drawings
    messages.info(request, f"Left {rejected:,} rejected sketch{pluralize(rejected, 'es')} rejected.")
    return drawings.exclude(status=Drawing.Status.REJECTED)


class Gallery(admin.ModelAdmin):
    change_list_template = "review/gallery.html"
    list_display = ("card",)
    list_display_links = None
    list_filter = (GalleryFilter,)
    list_select_related = ("participant",)
    list_per_page = list_max_show_all = 60
    paginator = IdsFirstPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ("-id",)
    action_form = LabelActionForm
    actions = ("accept", "relabel", "reject", "reset", "as_graphs", "as_symbols", "delete_selected")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Drawing]:
        return Drawing.objects.filter(study__in=access.unblinded(request.user)).defer("features", "candidates", "extra")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Drawing | None = None) -> bool:
        return access.may(request, access.DELETE, obj.study) if obj else request.user.has_perm(access.DELETE)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Sketches"})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return detail.sketch(request, object_id)

    def history_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:studies_drawing_change", object_id)

    @admin.display(description="Select all on this page")
    def card(self, drawing: Drawing) -> str:
        prediction = f"{drawing.prediction} {drawing.confidence:.0%}" if drawing.prediction else ""
        return format_html(
            '<a class="card" href="{}">{}<b>{}</b><span class="{}">{}</span><span>{}</span>'
            '<span class="status {}">{}</span></a>',
            reverse("admin:studies_drawing_change", args=[drawing.id]),
            thumbnail(drawing),
            drawing.label or "No label",
            "differs" if drawing.differs else "",
            prediction and f"→\N{NO-BREAK SPACE}{prediction}",
            f"{drawing.participant or ''}{' (practice)' if drawing.practice else ''}",
            drawing.status,
            drawing.get_status_display(),
        )

    @admin.action(description="Accept", permissions=["change"])
    def accept(self, request: HttpRequest, drawings: QuerySet[Drawing]) -> None:
        if request.POST.get("new_label", "").strip():
            messages.error(request, "You typed a new label. Choose Relabel, or clear it. Nothing was changed.")
        else:
            self._decide(request, _sparing_rejected(request, drawings), "accept", "Accepted")

    @admin.action(description="Relabel with the new label", permissions=["change"])
    def relabel(self, request: HttpRequest, drawings: QuerySet[Drawing]) -> None:
        label = request.POST.get("new_label", "").strip()
        studies = Study.objects.filter(id__in=drawings.order_by().values("study"))
        complaints = (look_alike(label, labels_of(study)) for study in studies)
        if complaint := next(filter(None, complaints), None) if label else "Type the new label beside the action.":
            messages.error(request, f"{complaint} Nothing was changed.")
        else:
            self._decide(request, _sparing_rejected(request, drawings), "relabel", "Relabelled", label)

    @admin.action(description="Reject", permissions=["change"])
    def reject(self, request: HttpRequest, drawings: QuerySet[Drawing]) -> None:
        self._decide(request, drawings, "reject", "Rejected")

    @admin.action(description="Put back in the queue, as prompted", permissions=["change"])
    def reset(self, request: HttpRequest, drawings: QuerySet[Drawing]) -> None:
        self._decide(request, drawings, "reset", "Put back")

    @admin.action(description="Treat as graphs", permissions=["change"])
    def as_graphs(self, request: HttpRequest, drawings: QuerySet[Drawing]) -> None:
        count = set_kind(drawings, True, request.user)
        messages.success(request, f"Made {count:,} graph{pluralize(count)}. Correct their readings under Diagrams.")

    @admin.action(description="Treat as symbols", permissions=["change"])
    def as_symbols(self, request: HttpRequest, drawings: QuerySet[Drawing]) -> None:
        count = set_kind(drawings, False, request.user)
        messages.success(
            request, f"Made {count:,} symbol{pluralize(count)}. Graph trials and corrected graphs stay graphs."
        )

    def _decide(
        self, request: HttpRequest, drawings: QuerySet[Drawing], verdict: Verdict, done: str, label: str = ""
    ) -> None:
        count = decide_all(drawings, verdict, label, request.user)
        messages.success(request, f"{done} {count:,} sketch{pluralize(count, 'es')}.")

    @admin.action(description="Delete", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, drawings: QuerySet[Drawing]) -> HttpResponse | None:
        """Asks with a count. Django's own action lists every row, and cannot post more than 1,000 back."""
        if drawings.exclude(study__in=Study.objects.managed_by(request.user)).exists():
            raise PermissionDenied("You can only review some of these sketches, not delete them.")
        count = drawings.count()
        if request.POST.get("confirmed") == str(count):
            self.delete_queryset(request, drawings)
            messages.success(request, f"Deleted {count:,} sketch{pluralize(count, 'es')}.")
            return None
        context = {**self.admin_site.each_context(request), "title": "Delete sketches", "count": count}
        return TemplateResponse(request, "review/delete.html", context | {"posted": dict(request.POST.lists())})

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """A sketch's history and events go with it, and need no permission of their own."""
        return [str(drawing) for drawing in objs], {"sketches": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Drawing) -> None:
        self.delete_queryset(request, Drawing.objects.filter(id=obj.id))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Drawing]) -> None:
        ids = list(queryset.values_list("id", flat=True))
        for first in range(0, len(ids), AT_ONCE):
            part = Drawing.objects.filter(id__in=ids[first : first + AT_ONCE])
            with transaction.atomic():
                Sketch.objects.filter(id__in=part.values("sketch")).delete()
                part.delete()
