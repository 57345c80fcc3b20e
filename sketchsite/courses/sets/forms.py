"""The forms of a set."""

from decimal import Decimal
from itertools import count
from typing import Any

from django import forms
from django.db.models import Q

from sketchsite.boards.models import MAX_TITLE
from sketchsite.classroom.models import MAX_ATTEMPTS
from sketchsite.courses.forms import Form, LineField, TimeField
from sketchsite.courses.models import Course, HomeworkSet
from sketchsite.courses.models.sets import MAX_POINTS

OTHER_COLUMNS = {"id", "name", "total"}


def taken_titles(course: Course, but: int | None = None) -> set[str]:
    """Case-folded. A title heads a column of the gradebook, so no two are alike."""
    titles = course.sets.filter(~Q(pk=but)).values_list("title", flat=True)
    return OTHER_COLUMNS | {title.casefold() for title in titles}


def free_title(course: Course, title: str) -> str:
    taken, stem = taken_titles(course), title[: MAX_TITLE - len(" (100)")]
    titles = (f"{stem} ({number})" if number > 1 else title for number in count(1))
    return next(each for each in titles if each.casefold() not in taken)


class PointsField(forms.DecimalField):
    def __init__(self, most: Decimal = Decimal(MAX_POINTS), **options: Any) -> None:
        super().__init__(min_value=Decimal(), max_value=most, decimal_places=2, **options)


class SetForm(Form):
    title = LineField(max_length=MAX_TITLE)
    opens = TimeField()
    due = TimeField()
    attempts = forms.IntegerField(
        label="Attempts at each exercise", min_value=1, max_value=MAX_ATTEMPTS, help_text="The best one counts."
    )
    feedback = forms.ChoiceField(label="Grades and feedback show", choices=HomeworkSet.Feedback.choices)
    solutions = forms.ChoiceField(
        label="Solutions show",
        choices=HomeworkSet.Solutions.choices,
        help_text="“After the due time” waits for the last extension.",
    )
    variants = forms.BooleanField(
        label="Give each student other weights or names", required=False, widget=forms.CheckboxInput({"role": "switch"})
    )

    def __init__(self, homework: HomeworkSet, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(homework, name) for name in self.base_fields})
        self.homework = homework

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        if title.casefold() in taken_titles(self.homework.course, self.homework.pk):
            raise forms.ValidationError("The gradebook has a column of this name already. Choose another.")
        return title

    def clean(self) -> None:
        opens, due = self.cleaned_data.get("opens"), self.cleaned_data.get("due")
        if opens and due and due <= opens:
            self.add_error("due", "It must be due after it opens.")

    def save(self) -> HomeworkSet:
        for name, value in self.cleaned_data.items():
            setattr(self.homework, name, value)
        self.homework.save()
        return self.homework


class ExtensionForm(Form):
    due = TimeField(label="Until")

    def __init__(self, homework: HomeworkSet, data: Any = None) -> None:
        super().__init__(data, auto_id="extension-%s")
        self.homework = homework
        students = homework.course.students.order_by("name")
        choices = [("", ""), *((each.pk, f"{each.name} ({each.identifier})") for each in students)]
        self.fields["student"] = forms.ChoiceField(choices=choices)
        self.order_fields(["student"])

    def clean_due(self) -> Any:
        if self.cleaned_data["due"] <= self.homework.due:
            raise forms.ValidationError("An extension must end after the set is due.")
        return self.cleaned_data["due"]
