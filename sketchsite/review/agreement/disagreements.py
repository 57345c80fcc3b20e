"""The queue of sketches that were labelled blind in more than one way."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from sketchsite.review.models import Change, lock_study
from sketchsite.review.verdicts import deciding
from sketchsite.review.verdicts.queue import DecisionForm, Queue
from sketchsite.review.verdicts.suspects import examples
from sketchsite.studies.models import Drawing, Study

SETTLED = "settled a disagreement"


def labellers(study: Study) -> dict[int, str]:
    """The name of everyone who labelled blind, by the id of their account."""
    ids = sorted(study.blind_labels.values_list("labeller", flat=True).distinct())
    names = dict(User.objects.filter(id__in=ids).values_list("id", "username"))
    return {id: names.get(id, f"Deleted account {id}") for id in ids}


def tallies(study: Study) -> QuerySet[Any]:
    """For each sketch, how many `people` labelled it, how many `kinds` of label they gave, and how many are `open`."""
    return study.blind_labels.values("drawing").annotate(
        people=Count("*"), kinds=Count("label", distinct=True), open=Count("id", filter=Q(settlement=None))
    )


class SettlingForm(DecisionForm):
    def clean(self) -> None:
        if self.cleaned_data.get("verdict") == "accept" and not self.cleaned_data.get("label"):
            raise forms.ValidationError("Choose or type a label first.")
        super().clean()


class Disagreements(Queue):
    name = "disagreements"
    title = "Disagreements"
    form = SettlingForm

    def waiting(self) -> QuerySet[Drawing]:
        """A reviewer sees the others' labels only for sketches that they have labelled themselves."""
        disputed = tallies(self.study).filter(kinds__gt=1, open__gt=0).values("drawing")
        drawings = self.study.drawings.filter(id__in=disputed).order_by("id")
        if Study.objects.managed_by(self.user).filter(id=self.study.id).exists():
            return drawings
        return drawings.filter(id__in=self.study.blind_labels.filter(labeller=self.user).values("drawing"))

    def card(self, drawing: Drawing) -> dict[str, Any]:
        names, votes = labellers(self.study), defaultdict(list)
        for labeller, label in drawing.blind_labels.order_by("label", "labeller").values_list("labeller", "label"):
            votes[label].append(names[labeller])
        against = votes.pop("", [])
        choices = sorted(votes.items(), key=lambda vote: -len(vote[1]))
        if drawing.label and drawing.label not in votes:
            choices.append((drawing.label, []))
        pictures = {label: examples(drawing, label) for label, _ in choices[:2]}
        return {"choices": choices, "against": against, "examples": pictures}

    @transaction.atomic
    def decide(self, drawing_id: int, verdict: deciding.Verdict, label: str) -> tuple[int, str] | None:
        lock_study(self.study.id)
        if not self.waiting().filter(id=drawing_id).exists():
            return None
        drawing = self.study.drawings.filter(id=drawing_id)
        changes = deciding.decide(drawing, verdict, label, self.user, SETTLED)
        change = changes[0] if changes else Change.record(drawing.get(), self.user, SETTLED)
        self.study.blind_labels.filter(drawing=drawing_id).update(settlement=change)
        return change.id, f"Sketch {drawing_id}: {change.after}."

    @transaction.atomic
    def undo(self, number: int) -> int:
        drawing_id = super().undo(number)
        self.study.blind_labels.filter(settlement=number).update(settlement=None)
        return drawing_id
