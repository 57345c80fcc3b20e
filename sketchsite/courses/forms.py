"""The forms of a course as a whole, and fields that its other forms share."""

from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from sketchsite.boards.models import MAX_TITLE

YEARS = range(2000, 2200)


@cache
def _zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


def _check_year(day: date) -> None:
    if day.year not in YEARS:
        raise forms.ValidationError(f"Choose a year from {YEARS[0]} to {YEARS[-1]}.")


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["label_suffix"] = ""
        super().__init__(*args, **kwargs)

    def report(self, request: HttpRequest) -> None:
        """Puts its errors on the next page, for a form that is not shown again."""
        for name, errors in self.errors.items():
            label = f"{self[name].label}: " if name in self.fields else ""
            messages.error(request, label + " ".join(map(str, errors)))


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class TimeField(forms.DateTimeField):
    """In the zone that is current, which is the course's."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    default_validators = [_check_year]


class CourseForm(Form):
    title = LineField(label="Name of the course", max_length=MAX_TITLE)
    zone = forms.ChoiceField(label="Time zone", choices=_zones, initial="UTC", help_text="For opening and due times.")


class CopyForm(Form):
    title = LineField(label="Name of the copy", max_length=MAX_TITLE)
    first = forms.DateField(
        label="Its first set opens on",
        required=False,
        help_text="The other dates move by as many days.",
        widget=forms.DateInput({"type": "date"}),
        validators=[_check_year],
    )
