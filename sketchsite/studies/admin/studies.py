"""The list of studies, and the page that sets one up."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import ManyToManyField, Q, QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from sketchsite.accounts.roles import RESEARCHERS, REVIEWERS
from sketchsite.studies.admin import pages
from sketchsite.studies.admin.base import Deletion, ManagedAdmin, count_of
from sketchsite.studies.admin.urls import study_urls
from sketchsite.studies.design import recruiting
from sketchsite.studies.design.checks import problems
from sketchsite.studies.design.editing import add_block
from sketchsite.studies.models import Block, Drawing, Participant, Prompt, Study

READINESS = {
    "draft": "Nobody can take part until you open it.",
    "open": "Those with a link can take part.",
    "closed": "Nobody can draw. Participants can still withdraw.",
}


class StudyForm(recruiting.RecruitingForm):
    consent_text = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 8, "class": "vLargeTextField"}),
        help_text="Say what is recorded (every pen movement, with time, pressure and tilt, and the size of the screen),"
        " why, for how long, and whom to contact."
        " It is Markdown: **bold**, # Heading, - list. Changing it makes a new version.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        consent = self.instance.consent() if self.instance.pk else None
        self.initial["consent_text"] = consent.text if consent else ""

    def clean_consent_text(self) -> str:
        text = self.cleaned_data["consent_text"].replace("\r\n", "\n")
        if self.initial["consent_text"] and not text:
            raise forms.ValidationError("The consent text can be changed, but not taken away.")
        return text


@admin.register(Study)
class StudyAdmin(ManagedAdmin):
    form = StudyForm
    change_form_template = "studies/admin/study.html"
    change_list_template = "studies/admin/studies.html"
    list_display = ("title", "state", "owner", "prompt_count", "participant_count", "sketch_count", "shortcuts")
    list_select_related = ("owner",)
    search_fields = ("title", "slug")
    ordering = ("-id",)
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Study]:
        return Study.objects.visible_to(request.user).annotate(
            prompt_count=count_of(Prompt.objects.all(), "study"),
            participant_count=count_of(Participant.objects.all(), "study"),
            sketch_count=count_of(Drawing.objects.all(), "study"),
        )

    def get_fieldsets(self, request: HttpRequest, obj: Study | None = None) -> Any:
        editable = obj is None or self.has_change_permission(request, obj)
        consent = [*(["consent_text"] if editable else []), *(["versions"] if obj else [])]
        return [
            (None, {"fields": ["title", "slug"]}),
            ("Consent", {"fields": consent}),
            ("Recruiting", {"fields": recruiting.FIELDS if editable else ["entry"]}),
            ("Sharing", {"fields": ["owner", "researchers", "reviewers"], "classes": ["collapse"]}),
        ]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Study | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["title"]}

    def get_readonly_fields(self, request: HttpRequest, obj: Study | None = None) -> list[str]:
        hands_over = obj and (obj.owner == request.user or request.user.is_superuser)
        return ["versions"] if hands_over else ["versions", "owner"]

    def get_form(self, request: HttpRequest, obj: Study | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        for name, groups in [
            ("owner", [RESEARCHERS]),
            ("researchers", [RESEARCHERS]),
            ("reviewers", [RESEARCHERS, REVIEWERS]),
        ]:
            if team := form.base_fields.get(name):
                team.queryset = _staff(groups, obj)  # type: ignore[attr-defined]
        return form

    def save_model(self, request: HttpRequest, obj: Study, form: Any, change: bool) -> None:
        if change:
            # Not the whole row, which would undo an enrolment or a closing that came meanwhile.
            obj.save(update_fields=[field.name for field in self.opts.fields if field.name in form.changed_data])
        else:
            obj.owner_id = request.user.pk
            obj.save()
            add_block(obj, Block.Kind.TRIALS)
        obj.set_consent(form.cleaned_data["consent_text"])

    def response_post_save_add(self, request: HttpRequest, obj: Study) -> HttpResponseRedirect:
        return self.response_post_save_change(request, obj)

    def response_post_save_change(self, request: HttpRequest, obj: Study) -> Any:
        if "_open" in request.POST:
            return pages.open_study(request, obj)
        return HttpResponseRedirect(reverse("admin:studies_study_change", args=[obj.pk]))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if study := context["original"]:
            context |= {
                "problems": problems(study),
                "block_count": study.blocks.count(),
                "condition_count": study.conditions.count(),
                "readiness": READINESS[study.state],
                "manages": self.has_change_permission(request, study),
                "may_export": self.may(request, "export", study),
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Deletion:
        names = [f"{study}, with every recogniser version trained on it" for study in objs]
        counts = {
            "studies": len(objs),
            "prompts": sum(study.prompt_count for study in objs),
            "participants": sum(study.participant_count for study in objs),
            "sketches": sum(study.sketch_count for study in objs),
        }
        return names, counts, self.refused(request, objs), []

    def get_urls(self) -> list[Any]:
        return [*study_urls(self.admin_site), *super().get_urls()]

    @admin.display(description="prompts", ordering="prompt_count")
    def prompt_count(self, study: Any) -> str:
        return f"{study.prompt_count:,}"

    @admin.display(description="participants", ordering="participant_count")
    def participant_count(self, study: Any) -> str:
        return f"{study.participant_count:,}"

    @admin.display(description="sketches", ordering="sketch_count")
    def sketch_count(self, study: Any) -> str:
        return f"{study.sketch_count:,}"

    @admin.display(description="go to")
    def shortcuts(self, study: Study) -> str:
        links = [reverse(f"admin:review_{page}", args=[study.pk]) for page in ("dashboard", "queue")]
        return format_html('<a href="{}">Dashboard</a> · <a href="{}">Review</a>', *links)

    @admin.display(description="consent versions")
    def versions(self, study: Study) -> str:
        consents = study.consents.annotate(agreed=count_of(Participant.objects.all(), "consent")).order_by("-version")
        rows = ((consent, consent.created.date(), consent.agreed, consent.text) for consent in consents)
        row = '<details class="consent"><summary>{}, {}: {} agreed</summary><p>{}</p></details>'
        return format_html_join("", row, rows) or "None yet"


def _staff(groups: list[str], study: Study | None) -> QuerySet[User]:
    """Those who could act on the study, and those already on it, whom saving the form must not drop."""
    able = Q(is_active=True, is_staff=True) & (Q(groups__name__in=groups) | Q(is_superuser=True))
    if study:
        able |= Q(id=study.owner_id) | Q(id__in=study.researchers.all()) | Q(id__in=study.reviewers.all())
    return User.objects.filter(able).distinct().order_by("username")
