from typing import Any

from django import forms
from django.core.validators import RegexValidator

from sketchsite.review.pages import labels_of
from sketchsite.review.verdicts.deciding import look_alike
from sketchsite.studies.exchange.importing import CONTROL_CHARACTER
from sketchsite.studies.models import MAX_LABEL, Study


def label_field(**options: Any) -> forms.CharField:
    printable = RegexValidator(CONTROL_CHARACTER, "A label cannot hold control characters.", inverse_match=True)
    return forms.CharField(max_length=MAX_LABEL, required=False, validators=[printable], **options)


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(verdict, verdict) for verdict in ("accept", "relabel", "reject")])
    label = label_field()

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        self.study = study

    def clean(self) -> None:
        """Accepting with a label typed accepts that label."""
        label = self.cleaned_data.get("label")
        if label and self.cleaned_data.get("verdict") in ("accept", "relabel"):
            self.cleaned_data["verdict"] = "relabel"
            if complaint := look_alike(label, labels_of(self.study)):
                raise forms.ValidationError(complaint)
        if self.cleaned_data.get("verdict") == "relabel" and self.cleaned_data.get("label") == "":
            raise forms.ValidationError("Type the new label first.")

    def complaint(self) -> str:
        return " ".join(str(message) for errors in self.errors.values() for message in errors)
