"""The fields of the export form that make a data set ready to publish."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from sketchsite.studies.exchange.publishing import LICENCES, MAX_LICENCE


class Suggesting(forms.TextInput):
    """A text field with a list to pick from."""

    def __init__(self, suggestions: dict[str, str]) -> None:
        super().__init__()
        self.suggestions = suggestions

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        field = super().render(name, value, {**attrs, "list": f"{name}-list"}, renderer)
        options = format_html_join("", '<option value="{}">{}</option>', self.suggestions.items())
        return format_html('{}<datalist id="{}-list">{}</datalist>', field, name, options)


class PublishingForm(forms.Form):
    split = forms.CharField(
        label="Split by writer",
        required=False,
        max_length=20,
        widget=Suggesting({"80/20": "train, test", "70/15/15": "train, validation, test"}),
        help_text="Percentages of writers, such as 80/20 or 70/15/15. Empty means no split.",
    )
    seed = forms.IntegerField(required=False, initial=0, help_text="The same seed and writers give the same split.")
    licence = forms.CharField(
        required=False,
        max_length=MAX_LICENCE,
        widget=Suggesting(LICENCES),
        help_text="Pick one, or type your own terms. It must agree with what participants consented to.",
    )

    def clean_seed(self) -> int:
        return self.cleaned_data["seed"] or 0
