"""The designer's own forms: a questionnaire's list of questions, and a design file's upload."""

from typing import Any

from django import forms

from sketchsite.studies.design.file import MAX_BYTES
from sketchsite.studies.design.forms import MAX_ITEMS, SHOWN_FOR, ItemForm, named
from sketchsite.studies.models import Block, Study
from sketchsite.studies.questionnaires.items import Item

WORDING = ("text", "low", "high")


class QuestionsForm(forms.BaseFormSet):
    """Of a standard scale, only the wording can be changed. Questions are saved in the order of their forms."""

    def __init__(self, data: Any, block: Block) -> None:
        self.scale = block.standard()
        initial = [ItemForm.values_of(item) for item in block.questions()]
        super().__init__(data, initial=initial, prefix="items", form_kwargs={"label_suffix": ""})

    def initial_form_count(self) -> int:
        """The page adds, removes and renumbers forms, so each that it sends is a whole question."""
        return self.total_form_count() if self.is_bound else super().initial_form_count()

    def add_fields(self, form: forms.Form, index: int | None) -> None:
        for name, field in form.fields.items():
            field.disabled = bool(self.scale) and name not in WORDING
            field.widget.attrs["data-kinds"] = " ".join(SHOWN_FOR.get(name, []))
        form.initial = form.initial or {"kind": "likert", "points": 5}

    def clean(self) -> None:
        if any(self.errors):
            return
        if not self.forms:
            raise forms.ValidationError("Add at least one question.")
        if self.scale and len(self.forms) != len(self.scale.items):
            raise forms.ValidationError(f"{self.scale.title} has {len(self.scale.items)} items.")
        self.items()

    def items(self) -> list[Item]:
        return named([form.item() for form in self.forms])


Questions: Any = forms.formset_factory(ItemForm, QuestionsForm, extra=0, max_num=MAX_ITEMS, validate_max=True)


class DesignUploadForm(forms.ModelForm):
    design = forms.FileField(label="Design file", help_text="As a study's Design page downloads it.")

    class Meta:
        model = Study
        fields = ["design", "slug"]

    def clean_design(self) -> bytes:
        return self.cleaned_data["design"].read(MAX_BYTES + 1)
