"""The rules for a block, a condition and a questionnaire's item, in the designer and in a design file."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.text import slugify

from sketchsite.studies.models import Block, Condition, Prompt
from sketchsite.studies.models.design import SETTINGS
from sketchsite.studies.questionnaires.items import KINDS, MAX_NUMBER, Item

MAX_BLOCKS = 100
MAX_CONDITIONS = 24
MAX_ITEMS = 60
MAX_CHOICES = 300
MAX_POINTS = 11
NAME_WORDS = 4
NAME_LENGTH = 40
SLIDER = {"least": 0.0, "most": 100.0}
CHOSEN = ("all_prompts", "prompts")
ARRANGEMENT = ("repetitions", "order", "quota", "practice_trials")
TEXT_HELP = "Markdown: **bold**, *italic*, # Heading, - list, [a link](https://…)."
SHOWN_FOR = {
    "choices": ["choice"],
    "points": ["likert"],
    "low": ["likert", "slider"],
    "high": ["likert", "slider"],
    "least": ["slider", "number"],
    "most": ["slider", "number"],
    "step": ["slider", "number"],
}
"""The kinds of item that have each field."""


class PartForm(forms.ModelForm):
    """`instance` must know its study. `recognisers` are those that the researcher may choose, by name."""

    def __init__(self, *args: Any, recognisers: Mapping[str, str], **kwargs: Any) -> None:
        kwargs["label_suffix"] = ""
        super().__init__(*args, **kwargs)
        own = self.instance.recogniser
        choices = {"": "None", **({own: own} if own else {}), **recognisers}
        about = self.fields["recogniser"].help_text
        self.fields["recogniser"] = forms.ChoiceField(choices=choices, required=False, help_text=about, label_suffix="")
        self.fields["prompts"] = forms.ModelMultipleChoiceField(
            Prompt.objects.filter(study=self.instance.study_id).only("label"),
            required=False,
            label="Only these prompts",
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["text"].widget.attrs["rows"] = 5
        self.fields["text"].help_text = TEXT_HELP

    def clean_text(self) -> str:
        return self.cleaned_data["text"].replace("\r\n", "\n")

    def clean(self) -> None:
        data = self.cleaned_data
        if "prompts" in data and not (data["all_prompts"] or data["prompts"]):
            self.add_error("prompts", "Choose some prompts, or all of them.")

    def check_feedback(self) -> bool:
        """Whether a valid form's live feedback could read its prompts. If not, the form gets an error."""
        data, study = self.cleaned_data, self.instance.study
        if not data.get("feedback") or data["recogniser"] or (data.get("varies") and study.conditions.exists()):
            return True
        chosen = study.prompts.filter(in_use=True) if data["all_prompts"] else data["prompts"]
        if not chosen.exists() or chosen.filter(graph="").exists():
            self.add_error(
                "recogniser",
                "Choose the recogniser that gives the live feedback. If all prompts will be graphs, add them first.",
            )
        return not self.errors

    def unique(self, field: str, others: Iterable[str]) -> str:
        name = " ".join(self.cleaned_data[field].split())
        if name.casefold() in map(str.casefold, others):
            raise forms.ValidationError(f"Another is called “{name}”, and exports could not tell the two apart.")
        return name


class ConditionForm(PartForm):
    class Meta:
        model = Condition
        fields = ["name", *SETTINGS, *CHOSEN, "text"]

    def clean_name(self) -> str:
        return self.unique(
            "name", (each.name for each in self.instance.study.conditions.all() if each != self.instance)
        )


class BlockForm(PartForm):
    """It has only the fields that its block's kind has."""

    class Meta:
        model = Block
        fields = ["title", "text", "varies", "confirmed", *ARRANGEMENT, *SETTINGS, *CHOSEN]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        foreign = [] if self.instance.kind == Block.Kind.TRIALS else [*ARRANGEMENT, *SETTINGS, *CHOSEN]
        for name in [*foreign, *([] if self.instance.scale else ["confirmed"])]:
            del self.fields[name]

    def clean_title(self) -> str:
        return self.unique("title", (each.title for each in self.instance.study.blocks.all() if each != self.instance))


class ItemForm(forms.Form):
    text = forms.CharField(label="Question", max_length=500)
    kind = forms.ChoiceField(label="Answer", choices=KINDS)
    required = forms.BooleanField(required=False)
    name = forms.CharField(label="Name in exports", max_length=NAME_LENGTH, required=False)
    choices = forms.CharField(label="Choices, one a line", required=False, widget=forms.Textarea({"rows": 3}))
    points = forms.IntegerField(min_value=2, max_value=MAX_POINTS, required=False)
    low = forms.CharField(label="Left end", max_length=100, required=False)
    high = forms.CharField(label="Right end", max_length=100, required=False)
    least = forms.FloatField(label="From", min_value=-MAX_NUMBER, max_value=MAX_NUMBER, required=False)
    most = forms.FloatField(label="To", min_value=-MAX_NUMBER, max_value=MAX_NUMBER, required=False)
    step = forms.FloatField(label="In steps of", min_value=1 / MAX_NUMBER, max_value=MAX_NUMBER, required=False)

    @staticmethod
    def values_of(item: Item) -> dict[str, Any]:
        values = {name: getattr(item, name) for name in ItemForm.base_fields}
        numbers = {
            name: int(value)
            for name in ("least", "most", "step")
            if (value := values[name]) is not None and value % 1 == 0
        }
        return values | numbers | {"choices": "\n".join(item.choices)}

    def clean_choices(self) -> list[str]:
        choices = list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["choices"].splitlines()))))
        if len(choices) > MAX_CHOICES:
            raise forms.ValidationError(f"An item can have at most {MAX_CHOICES} choices.")
        return choices

    def clean(self) -> None:
        if self.errors:
            return
        item = self.item()
        if item.kind == "choice" and not item.choices:
            self.add_error("choices", "Give the choices, each on a line of its own.")
        if item.least is not None and item.most is not None and item.least >= item.most:
            self.add_error("most", "The range must end above its start.")

    def item(self) -> Item:
        """Without the fields that its kind does not have."""
        data = self.cleaned_data
        own = {
            name: data[name] for name, kinds in SHOWN_FOR.items() if data["kind"] in kinds and data[name] is not None
        }
        defaults: Mapping[str, Any] = SLIDER if data["kind"] == "slider" else {}
        return Item(data["name"], data["kind"], data["text"], data["required"], **{**defaults, **own})


def named(items: list[Item]) -> list[Item]:
    """Names the items that have none after their first words. Raises ValidationError."""
    taken = [item.name for item in items if item.name]
    if twice := [name for name in taken if taken.count(name) > 1]:
        raise forms.ValidationError(f"Two questions are called “{twice[0]}”.")
    if len(items) > MAX_ITEMS:
        raise forms.ValidationError(f"A questionnaire can have at most {MAX_ITEMS} questions. Add a second one.")
    for item in [item for item in items if not item.name]:
        stem = "_".join(re.split("[-_]", slugify(item.text))[:NAME_WORDS])[: NAME_LENGTH - 3] or "question"
        item.name = unused(stem, taken, "_")
        taken.append(item.name)
    return items


def unused(name: str, taken: Iterable[str], joint: str = " ") -> str:
    """The name, with a number if it needs one.

    >>> unused("Page", ["page", "Page 2"])
    'Page 3'
    """
    known = {each.casefold() for each in taken}
    candidates = (name, *(f"{name}{joint}{number + 2}" for number in range(len(known))))
    return next(each for each in candidates if each.casefold() not in known)
