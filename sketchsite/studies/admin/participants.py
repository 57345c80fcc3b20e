"""Participants, for their study's researchers. Deleting one is a withdrawal on their behalf."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from sketchsite.studies.admin.base import Deletion, ManagedAdmin, StudyFilter, count_of
from sketchsite.studies.models import Drawing, Participant, Study
from sketchsite.studies.taking.withdrawal import withdraw


@admin.register(Participant)
class ParticipantAdmin(ManagedAdmin):
    list_display = ("code", "study", "sketches", "agreed_to", "created", "finished", "completion_code")
    list_filter = (("study", StudyFilter),)
    list_select_related = ("study", "consent")
    search_fields = ("code", "completion_code")
    search_help_text = "A pseudonym or a completion code."
    ordering = ("-id",)
    fields = readonly_fields = (*list_display, "feedback", "background")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Participant]:
        people = Participant.objects.filter(study__in=Study.objects.managed_by(request.user))
        return people.annotate(sketch_count=count_of(Drawing.objects.all(), "participant"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Deletion:
        names = [f"{person}, with their answers and every recogniser version trained on them" for person in objs]
        counts = {"participants": len(objs), "sketches": sum(person.sketch_count for person in objs)}
        return names, counts, self.refused(request, objs), []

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

    @admin.display(description="answers")
    def background(self, participant: Participant) -> str:
        return format_html_join("", "<div>{} <b>{}</b></div>", participant.answers.items()) or "None"
