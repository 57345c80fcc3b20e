"""The forms that make prompts: one with all its choices, or many at once."""

import unicodedata
from pathlib import PurePath
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction

from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.text import decode_text
from sketchsite.pictures import Picture, of_upload
from sketchsite.studies.admin.fields import FilesField
from sketchsite.studies.design import pictures
from sketchsite.studies.design.prompt_table import Row, read_prompts
from sketchsite.studies.exchange.importing import CONTROL_CHARACTER
from sketchsite.studies.models import MAX_LABEL, Prompt, Study

MAX_TABLE_BYTES = 2 * MB
MAX_GRAPHS = 100


class PadWidget(forms.TextInput):
    """A canvas, which keeps its strokes as JSON in a hidden field."""

    template_name = "studies/admin/pad.html"


class PromptForm(forms.ModelForm):
    upload = forms.FileField(label="Uploaded picture", required=False, help_text="PNG, JPEG, GIF, WebP or BMP.")
    example = forms.JSONField(label="Drawn example", required=False, widget=PadWidget)
    remove_picture = forms.BooleanField(required=False)

    class Meta:
        model = Prompt
        fields = ["study", "label", "text", "position", "in_use", "example", "graph"]
        widgets = {"text": forms.Textarea({"rows": 2}), "graph": forms.Textarea({"rows": 4})}
        help_texts = {"graph": "Edges such as “A - B 3” or “A -> B”, one a line; or a matrix, GraphML or DOT."}

    def clean_label(self) -> str:
        if CONTROL_CHARACTER.search(self.cleaned_data["label"]):
            raise ValidationError("A label cannot hold a tab or another control character.")
        return unicodedata.normalize("NFC", self.cleaned_data["label"])

    def clean_example(self) -> Any:
        try:
            msgspec.convert(self.cleaned_data["example"] or [], pictures.Example)
        except msgspec.ValidationError:
            raise ValidationError("An example is a list of strokes, each a list of [x, y].") from None
        return self.cleaned_data["example"] or None

    def clean(self) -> dict[str, Any]:
        """A new picture of any kind replaces the old one."""
        data, prompt = self.cleaned_data, self.instance
        graph = data.get("graph", prompt.graph)
        new = [name for name in ("upload", "example", "graph") if data.get(name) and name in self.changed_data]
        if len(new) > 1 or (graph and new and new != ["graph"]):
            raise ValidationError("Choose one: an uploaded picture, a drawn example or a graph to copy.")
        if new:
            make: Any = {"upload": of_upload, "example": pictures.of_example, "graph": pictures.of_graph}
            try:
                prompt.picture_type, prompt.picture = make[new[0]](data[new[0]])
            except ValidationError as error:
                self.add_error(new[0], error)
            if new != ["example"]:
                data["example"] = None
        elif data.get("remove_picture") or {"example", "graph"} & set(self.changed_data):
            prompt.picture_type, prompt.picture, data["example"] = "", None, None
        return data


class BulkPromptsForm(forms.Form):
    pasted = forms.CharField(
        label="Paste",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "cols": 60, "placeholder": "label,text\ncircle,Draw a circle"}),
        help_text="One label a line, or a table whose header names the columns label, text and graph.",
    )
    table = forms.FileField(label="CSV file", required=False, help_text="The same, as a file.")
    images = FilesField(
        label="Pictures",
        required=False,
        help_text="Up to 100 at a time. circle.png goes with the label circle, which is added if it is new.",
    )

    def clean_pasted(self) -> list[Prompt]:
        return _prompts(read_prompts(self.cleaned_data["pasted"]))

    def clean_table(self) -> list[Prompt]:
        file = self.cleaned_data["table"]
        if file is None:
            return []
        if file.size > MAX_TABLE_BYTES:
            raise ValidationError(f"A table of prompts may be at most {MAX_TABLE_BYTES // MB} MB.")
        try:
            return _prompts(read_prompts(decode_text(file.read())))
        except FormatError:
            raise ValidationError("The file is not text. Save it as CSV, or paste it.") from None

    def clean_images(self) -> dict[str, Picture]:
        found = {}
        for file in self.cleaned_data["images"]:
            label = unicodedata.normalize("NFC", PurePath(file.name).stem)
            try:
                if label in found or len(label) > MAX_LABEL:
                    raise ValidationError(f"Each picture needs a name of its own, of up to {MAX_LABEL} characters.")
                found[label] = of_upload(file)
            except ValidationError as error:
                raise ValidationError(f"{file.name}: {error.message}") from None
        return found

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise ValidationError("There are no prompts in that. Paste some, or choose a file.")

    @transaction.atomic
    def save(self, study: Study) -> tuple[int, int]:
        """How many prompts were added, and how many the study already had."""
        given = [*self.cleaned_data["pasted"], *self.cleaned_data["table"]]
        known = set(study.prompts.values_list("label", "text", "graph"))
        distinct = {(prompt.label, prompt.text, prompt.graph): prompt for prompt in given}
        new = [prompt for key, prompt in distinct.items() if key not in known]
        repeated = len(given) - len(new)
        symbols = {label for label, _, graph in [*known, *distinct] if not graph}
        new += [Prompt(label=label) for label in self.cleaned_data["images"] if label not in symbols]
        for position, prompt in enumerate(new, study.next_position()):
            prompt.study, prompt.position = study, position
        Prompt.objects.bulk_create(new)
        for label, (kind, data) in self.cleaned_data["images"].items():
            study.prompts.filter(label=label, graph="").update(picture_type=kind, picture=data, example=None)
        return len(new), repeated


def _prompts(rows: list[Row]) -> list[Prompt]:
    if sum(bool(row.graph) for row in rows) > MAX_GRAPHS:
        raise ValidationError(f"At most {MAX_GRAPHS} graphs can be added at once.")
    prompts = [Prompt(label=row.label, text=row.text, graph=row.graph) for row in rows]
    for row, prompt in zip(rows, prompts, strict=True):
        try:
            if row.graph:
                prompt.picture_type, prompt.picture = pictures.of_graph(row.graph)
        except ValidationError as error:
            raise ValidationError(f"Line {row.line}: {error.message}") from None
    return prompts
