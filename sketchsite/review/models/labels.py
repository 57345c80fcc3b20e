"""What reviewers did: the history of verdicts, blind labels, and the boards on which they correct graphs.

Each row goes with its sketch, and so with a participant who withdraws.
"""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from recognition.models import Sketch
from sketchsite.studies.models import MAX_LABEL, Drawing, Study


class Change(models.Model):
    """One reviewer's change to one sketch. The labels are reviewed labels, so empty means as prompted."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+", db_index=False)
    drawing = models.ForeignKey(Drawing, models.CASCADE, related_name="changes", verbose_name="sketch")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name="by")
    created = models.DateTimeField("when", default=timezone.now)
    old_status = models.CharField(max_length=10, choices=Drawing.Status)
    old_label = models.CharField(max_length=MAX_LABEL, blank=True)
    new_status = models.CharField("status", max_length=10, choices=Drawing.Status)
    new_label = models.CharField(max_length=MAX_LABEL, blank=True)
    undoing = models.BooleanField(default=False)
    note = models.CharField(max_length=80, blank=True, db_default="", help_text="What was done, beside any verdict.")

    class Meta:
        verbose_name_plural = "history"
        default_permissions = ["view"]
        indexes = [models.Index(fields=["study", "id"], name="change_study")]

    def __str__(self) -> str:
        return f"Change {self.pk}"

    @classmethod
    def of(cls, drawing: Drawing, status: str, label: str, user: Any, note: str = "") -> Self:
        old = {"old_status": drawing.status, "old_label": drawing.reviewed_label}
        return cls(
            study_id=drawing.study_id, drawing=drawing, user=user, new_status=status, new_label=label, note=note, **old
        )

    @classmethod
    def record(cls, drawing: Drawing, user: Any, note: str) -> Self:
        """Stores a change that leaves the status and the label as they are."""
        change = cls.of(drawing, drawing.status, drawing.reviewed_label, user, note)
        change.save()
        return change

    @property
    def before(self) -> str:
        return _state(self.old_status, self.old_label)

    @property
    def after(self) -> str:
        state = _state(self.new_status, self.new_label) + (" (undo)" if self.undoing else "")
        return f"{state}; {self.note}" if self.note else state

    @property
    def summary(self) -> str:
        is_verdict = (self.old_status, self.old_label) != (self.new_status, self.new_label)
        return f"{self.before} → {self.after}" if is_verdict else self.note


def _state(status: str, label: str) -> str:
    return Drawing.Status(status).label.lower() + (f" as “{label}”" if label else "")


class BlindLabel(models.Model):
    """One person's label for a sketch, given without seeing any other. Empty means that it fits no class."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="blind_labels", db_index=False)
    drawing = models.ForeignKey(Drawing, models.CASCADE, related_name="blind_labels", db_index=False)
    # It outlasts the account, so that deleting one changes no figure that was published.
    labeller = models.ForeignKey(settings.AUTH_USER_MODEL, models.DO_NOTHING, db_constraint=False, related_name="+")
    label = models.CharField(max_length=MAX_LABEL, blank=True)
    settlement = models.ForeignKey(Change, models.SET_NULL, null=True, related_name="settled")

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["drawing", "labeller"], name="one_blind_label_each")]
        indexes = [models.Index(fields=["study", "drawing"], name="blind_label_study")]

    def __str__(self) -> str:
        return self.label or "No class"


class BlindRound(models.Model):
    """While a study has one it can be labelled blind, and its labellers reach nothing that shows a sketch's label."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="blind_round")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Blind round of {self.study}"


class GraphCopy(models.Model):
    """The board on which reviewers correct a sketch's graph. What the participant drew and saw is left alone."""

    drawing = models.OneToOneField(Drawing, models.CASCADE, related_name="graph_copy")
    sketch = models.OneToOneField(Sketch, models.CASCADE, related_name="graph_copy")
    filled = models.BooleanField(default=False, help_text="All of the ink is on it.")
    is_truth = models.BooleanField(default=False, help_text="The sketch's truth follows this board.")
    replaced = models.JSONField(null=True, help_text="The truth that the sketch was imported with.")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Graph of {self.drawing}"
