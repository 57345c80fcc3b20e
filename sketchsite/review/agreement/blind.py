"""Labelling a sketch from its ink alone: no prompt, prediction, writer or other person's label is shown."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.http import HttpRequest

from sketchsite.review.models import BlindLabel, BlindRound, lock_study
from sketchsite.review.pages import labels_of
from sketchsite.review.verdicts import deciding
from sketchsite.review.verdicts.queue import DecisionForm, Queue
from sketchsite.studies.models import Drawing

MOST_BUTTONS = 30


class BlindForm(DecisionForm):
    def clean(self) -> None:
        """A label takes the spelling that is in use, so that "Bomb" beside "bomb" is no disagreement."""
        if self.cleaned_data.get("verdict") != "reject" and "label" in self.cleaned_data:
            if not (label := self.cleaned_data["label"]):
                raise forms.ValidationError("Choose or type a label first.")
            given = self.study.blind_labels.values_list("label", flat=True).distinct()
            self.cleaned_data["label"] = deciding.spelling(label, [*labels_of(self.study), *given])


class Blind(Queue):
    name = "blind"
    title = "Blind labelling"
    is_blind = True
    form = BlindForm

    @classmethod
    def open(cls, request: HttpRequest, study_id: int) -> Queue:
        """Outside a round a labeller could look each label up."""
        queue = super().open(request, study_id)
        if not BlindRound.objects.filter(study=queue.study).exists():
            raise PermissionDenied("No blind round is under way. The study's researchers start one under Agreement.")
        return queue

    def labels(self) -> list[str]:
        """New ones come last, since a labeller who knows the keys no longer reads the buttons."""
        as_prompted = self.study.drawings.filter(status__in=[Drawing.Status.PENDING, Drawing.Status.ACCEPTED])
        first = {
            *as_prompted.values_list("label", flat=True).distinct(),
            *self.study.prompts.values_list("label", flat=True),
        }
        own = self.study.blind_labels.filter(labeller=self.user).values_list("label").annotate(at=Min("id"))
        labels = [*sorted(first), *super().labels(), *(label for label, _ in own.order_by("at"))]
        return [label for label in dict.fromkeys(labels) if label]

    def waiting(self) -> QuerySet[Drawing]:
        """In the order of their hashes, which hides that of the prompts, and is the same for every labeller."""
        seen = BlindLabel.objects.filter(Q(labeller=self.user) | Q(settlement__user=self.user), drawing=OuterRef("id"))
        # One that was rejected in settling stays, or those who label later would be spared the hardest.
        kept = ~Q(status=Drawing.Status.REJECTED) | Exists(BlindLabel.objects.filter(drawing=OuterRef("id")))
        return self.study.drawings.filter(kept, ~Exists(seen), practice=False).order_by("digest")

    def card(self, drawing: Drawing) -> dict[str, Any]:
        labels = self.labels()
        return {"choices": labels if len(labels) <= MOST_BUTTONS else []}

    @transaction.atomic
    def decide(self, drawing_id: int, verdict: deciding.Verdict, label: str) -> tuple[int, str] | None:
        lock_study(self.study.id)
        if not self.waiting().filter(id=drawing_id).exists():
            return None
        label = "" if verdict == "reject" else label
        given = self.study.blind_labels.create(drawing_id=drawing_id, labeller=self.user, label=label)
        return given.id, f"Labelled as “{label}”." if label else "It fits no class."

    def undo(self, number: int) -> int:
        given = self.study.blind_labels.filter(id=number, labeller=self.user, settlement=None).first()
        if given is None:
            raise deciding.ConflictError("That sketch has been settled or removed, so nothing was undone.")
        given.delete()
        return given.drawing_id
