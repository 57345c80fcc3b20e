"""The gallery's filters: one form above the thumbnails, since a list of links is no use for hundreds of classes."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from recognition.symbols.stages.cascade import SURE
from sketchsite.review.diagrams.copies import HAS_TRUTH
from sketchsite.review.diagrams.groups import HAS_GROUPS
from sketchsite.review.models import Report
from sketchsite.review.pages import labels_of
from sketchsite.studies.models import Drawing, Participant, Study

VERY_SURE = 0.9
MAX_SUGGESTED = 500
CONFIDENCES = {
    "low": (f"Under {SURE:.0%}", Q(confidence__lt=SURE)),
    "middle": (f"{SURE:.0%} to {VERY_SURE:.0%}", Q(confidence__gte=SURE, confidence__lt=VERY_SURE)),
    "high": (f"{VERY_SURE:.0%} or more", Q(confidence__gte=VERY_SURE)),
}
# SQLite uses no index for the bare column that a test for True or False becomes, hence "in".
KINDS = {
    "symbol": ("Symbols", Q(is_graph__in=[False], practice__in=[False])),
    "graph": ("Graphs", Q(is_graph__in=[True], practice__in=[False])),
    "practice": ("Practice", Q(is_graph__in=[False, True], practice__in=[True])),
    "grouped": ("With groups", HAS_GROUPS),
    "corrected": ("Corrected graphs", HAS_TRUTH),
}


def _choice(options: dict[str, tuple[str, Q]]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *((key, title) for key, (title, _) in options.items())])


class GalleryForm(forms.Form):
    study = forms.ModelChoiceField(Study.objects.none(), empty_label="All")
    label = forms.CharField(label="Class", strip=False, widget=forms.TextInput({"list": "labels"}))
    participant = forms.CharField(strip=False, widget=forms.TextInput({"list": "participants"}))
    status = forms.ChoiceField(choices=[("", "Any"), *Drawing.Status.choices])
    confidence = _choice(CONFIDENCES)
    kind = _choice(KINDS)
    differs = forms.BooleanField(label="Prediction differs from label")
    # A cell of a report's confusion matrix.
    report = forms.ModelChoiceField(Report.objects.none(), widget=forms.HiddenInput)
    truth = forms.CharField(strip=False, widget=forms.HiddenInput)
    answer = forms.CharField(strip=False, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.GET, label_suffix="")
        self.studies = Study.objects.visible_to(request.user).order_by("title")
        self.fields["study"].queryset = self.studies  # type: ignore[attr-defined]
        self.fields["report"].queryset = Report.objects.filter(study__in=self.studies)  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.required = False

    def narrow(self, drawings: QuerySet[Drawing]) -> QuerySet[Drawing]:
        if not self.is_valid():
            return drawings.none()
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        rule = Q(**{name: chosen[name] for name in ("study", "label", "status") if name in chosen})
        if "participant" in chosen:
            rule &= Q(participant__in=Participant.objects.filter(study__in=self.studies, code=chosen["participant"]))
        if "differs" in chosen:
            rule &= Q(differs__in=[True])
        if "confidence" in chosen:
            rule &= CONFIDENCES[chosen["confidence"]][1]
        if "kind" in chosen:
            rule &= KINDS[chosen["kind"]][1]
        if "report" in chosen:
            rule &= Q(id__in=chosen["report"].behind(chosen.get("truth", ""), chosen.get("answer", "")))
        if chosen.keys() & {"label", "participant", "confidence"} or chosen.get("kind") == "practice":
            # Found apart from the ordering, for whose sake SQLite would read every sketch of the study.
            return drawings.filter(id__in=drawings.filter(rule).order_by().values("id"))
        return drawings.filter(rule)

    def suggestions(self) -> dict[str, list[str]]:
        """For the text fields, by the id of their list."""
        study = self.cleaned_data.get("study")
        if study is None:
            return {}
        codes = study.participants.order_by("code").values_list("code", flat=True)
        return {"labels": labels_of(study), "participants": list(codes[:MAX_SUGGESTED])}


class GalleryFilter(admin.ListFilter):
    title = "sketch"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *args: Any) -> None:
        super().__init__(request, params, *args)
        self.form = GalleryForm(request)
        for name in self.form.fields:
            params.pop(name, None)

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.form.fields)

    def choices(self, changelist: Any) -> Iterator[Any]:
        return iter(())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Drawing]) -> QuerySet[Drawing]:
        return self.form.narrow(queryset)
