"""A study's recruiting settings, as researchers type them."""

import re
from typing import Any

from django import forms
from django.core.validators import URLValidator

from sketchsite.studies.models import Study

FIELDS = ("entry", "parameters", "finish_url", "cap", "patience", "needs_pen", "least_screen")
PLACEHOLDER = re.compile(r"\{([\w.-]+)\}")
NAME = re.compile(r"[A-Za-z][\w.-]{0,39}", re.ASCII)
SIZE = re.compile(r"(\d{1,5})\s*(?:[x×*,]|by)\s*(\d{1,5})(?:\s*px)?", re.IGNORECASE | re.ASCII)
SONA_BLANK = re.compile(r"(?<=survey_code=)X+\b")
FILLED_IN = {
    "prolific_pid": "{{%PROLIFIC_PID%}}",
    "study_id": "{{%STUDY_ID%}}",
    "session_id": "{{%SESSION_ID%}}",
    "id": "%SURVEY_CODE%",
    "survey_code": "%SURVEY_CODE%",
}
"""What Prolific and SONA replace in a link."""


def screen_size(text: str) -> tuple[int, int] | None:
    """The longer side and the shorter.

    >>> screen_size("768 × 1024")
    (1024, 768)
    """
    size = SIZE.fullmatch(text.strip())
    return (max(sides := (int(size[1]), int(size[2]))), min(sides)) if size else None


def query_to_hand_out(study: Study) -> str:
    """The end of the link that a recruiting site is given, with a blank for each parameter."""
    blanks = [f"{name}={FILLED_IN.get(name.lower(), f'{{{name}}}')}" for name in study.parameter_names()]
    return "?" + "&".join(blanks) if blanks else ""


class RecruitingForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "patience" in self.fields:
            self.fields["patience"].required = False

    def clean_patience(self) -> int:
        return self.cleaned_data["patience"] or self.instance.patience

    def clean_parameters(self) -> str:
        names: dict[str, str] = {}
        for name in re.findall(r"[^\s,;]+", self.cleaned_data["parameters"]):
            names.setdefault(name.lower(), name)
        if wrong := [name for name in names.values() if not NAME.fullmatch(name)]:
            raise forms.ValidationError(
                f"“{wrong[0]}” is no parameter's name. Give the names alone, such as PROLIFIC_PID."
            )
        return ", ".join(names.values())

    def clean_finish_url(self) -> str:
        names = self.cleaned_data.get("parameters", "").replace(",", " ").split()
        url = SONA_BLANK.sub(f"{{{names[0] if names else 'id'}}}", self.cleaned_data["finish_url"])
        known = {"code", *(name.lower() for name in names)}
        if unknown := [name for name in PLACEHOLDER.findall(url) if name.lower() not in known]:
            raise forms.ValidationError(f"{{{unknown[0]}}} is not among the URL parameters.")
        if url:
            URLValidator(["http", "https"], message="Give a whole address, starting with https://.")(url)
        return url

    def clean_least_screen(self) -> str:
        if not self.cleaned_data["least_screen"]:
            return ""
        if not (size := screen_size(self.cleaned_data["least_screen"])):
            raise forms.ValidationError("Give a width and a height, such as 1024 x 768.")
        return f"{size[0]} x {size[1]}"
