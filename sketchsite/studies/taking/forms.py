"""What participants send."""

from typing import Any

from django import forms

from sketchsite.studies.models import Participant

MAX_ANSWER = 500


class ConsentForm(forms.Form):
    """The page carries the secret of the link to come, so that sending it twice enrols once."""

    agreed = forms.BooleanField(label="I have read this, and I agree to take part.", label_suffix="")
    version = forms.IntegerField(widget=forms.HiddenInput)
    secret = forms.RegexField(r"\A[A-Za-z0-9_-]{32}\Z", widget=forms.HiddenInput)


class AnswersForm(forms.Form):
    """Every answer is optional."""

    def __init__(self, participant: Participant, data: Any) -> None:
        super().__init__(data, label_suffix="")
        for question in participant.study.questions.all():
            shared: dict[str, Any] = {
                "label": question.text,
                "required": False,
                "initial": participant.answers.get(question.text),
            }
            choices = [("", "No answer"), *((option, option) for option in question.options())]
            self.fields[f"question-{question.id}"] = (
                forms.ChoiceField(choices=choices, **shared)
                if question.options()
                else forms.CharField(max_length=MAX_ANSWER, **shared)
            )

    def answers(self) -> dict[str, str]:
        return {str(self.fields[name].label): answer for name, answer in self.cleaned_data.items() if answer}


class StepForm(forms.Form):
    position = forms.IntegerField(min_value=1)
    step = forms.ChoiceField(choices=[(step, step) for step in ("next", "skip", "back")])
    screen = forms.RegexField(r"\A\d{1,5}x\d{1,5}@\d{1,2}(\.\d{1,3})?\Z", required=False)
