"""Participants, for their study's researchers. Deleting one is a withdrawal on their behalf."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from sketchsite.studies.admin.base import Deletion, ManagedAdmin, StudyFilter, count_of
from sketchsite.studies.models import Drawing, Participant, Recruit, Stage, Study
from sketchsite.studies.results.rows import answer_rows
from sketchsite.studies.taking.withdrawal import withdraw


@admin.register(Participant)
class ParticipantAdmin(ManagedAdmin):
    list_display = ("code", "study", "sketches", "conditions", "agreed_to", "created", "finished", "completion_code")
    list_filter = (("study", StudyFilter),)
    list_select_related = ("study", "consent")
    search_fields = ("code", "completion_code", "recruit__values")
    search_help_text = "A pseudonym, a completion code, or an id from a recruiting site."
    actions = ("give_places_away",)
    ordering = ("-id",)
    fields = readonly_fields = (*list_display, "place", "dropped", "recruited_as", "background")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Participant]:
        people = Participant.objects.filter(study__in=Study.objects.managed_by(request.user))
        given = Stage.objects.exclude(condition=None).select_related("condition").only("participant", "condition__name")
        people = people.prefetch_related(Prefetch("stages", given, to_attr="in_conditions"))
        return people.annotate(sketch_count=count_of(Drawing.objects.all(), "participant"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Deletion:
        names = [f"{person}, with their answers and every recogniser version trained on them" for person in objs]
        counts = {"participants": len(objs), "sketches": sum(person.sketch_count for person in objs)}
        return names, counts, self.refused(request, objs), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """In the study's history, and without their name, which Django's own entry would keep."""
        for person in queryset:
            self.admin_site.get_model_admin(Study).log_change(request, person.study, "Withdrew a participant.")

    def delete_model(self, request: HttpRequest, obj: Participant) -> None:
        withdraw(obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Participant]) -> None:
        for participant in queryset:
            withdraw(participant)

    @admin.display(description="consent")
    def agreed_to(self, participant: Participant) -> str:
        return str(participant.consent or "Imported")

    @admin.display(description="sketches")
    def sketches(self, participant: Any) -> str:
        query = {"study": participant.study_id, "participant": participant.code}
        gallery = reverse("admin:studies_drawing_changelist", query=query)
        return format_html('<a href="{}">{}</a>', gallery, participant.sketch_count)

    @admin.display(description="conditions")
    def conditions(self, participant: Any) -> str:
        return ", ".join(dict.fromkeys(stage.condition.name for stage in participant.in_conditions))

    @admin.display(description="URL parameters")
    def recruited_as(self, participant: Participant) -> str:
        recruit = Recruit.objects.filter(participant=participant).first()
        return format_html_join("", "<div>{} <b>{}</b></div>", recruit.values.items()) if recruit else "None"

    @admin.display(description="answers")
    def background(self, participant: Participant) -> str:
        rows = [row for row in answer_rows(participant, practice=False) if row["answer"] is not None]
        lines = (
            (", ".join(filter(None, (row["block"], row["condition"]))), row["question"], row["answer"]) for row in rows
        )
        return format_html_join("", '<div><span class="note">{}:</span> {} <b>{}</b></div>', lines) or "None"

    @admin.action(description="Give the places of the selected drop-outs to newcomers", permissions=["delete"])
    def give_places_away(self, request: HttpRequest, people: QuerySet[Participant]) -> None:
        freed = people.filter(finished=None).exclude(place=None).update(dropped=True)
        self.message_user(request, f"Places freed: {freed}. Those who finished keep theirs, and no data is deleted.")
