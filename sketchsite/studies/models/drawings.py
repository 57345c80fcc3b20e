"""The sketches that a study has collected or imported."""

from typing import Any

from django.db import models
from django.db.models import Case, F, Q, When
from django.utils import timezone

from recognition.ink.sample import Points, Sample
from recognition.models import Sketch
from sketchsite.studies.models.people import Participant, Trial
from sketchsite.studies.models.studies import MAX_LABEL, Study
from sketchsite.studies.packing import pack_features, unpack_features, unpack_ink


class DrawingQuerySet(models.QuerySet["Drawing"]):
    def visible_to(self, user: Any) -> "DrawingQuerySet":
        return self.filter(study__in=Study.objects.visible_to(user))

    def usable(self) -> "DrawingQuerySet":
        """What exports and training take by default."""
        return self.filter(practice=False).exclude(status=Drawing.Status.REJECTED)


class Drawing(models.Model):
    """One collected or imported sketch."""

    class Status(models.TextChoices):
        PENDING = "pending", "Not reviewed"
        ACCEPTED = "accepted"
        RELABELLED = "relabelled"
        REJECTED = "rejected"

    study = models.ForeignKey(Study, models.CASCADE, related_name="drawings", db_index=False)
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="drawings")
    trial = models.OneToOneField(Trial, models.CASCADE, null=True, related_name="drawing")
    sketch = models.OneToOneField(Sketch, models.CASCADE, null=True, help_text="Every event, undone strokes included.")
    is_graph = models.BooleanField(default=False)
    practice = models.BooleanField(default=False)
    prompted_label = models.CharField(max_length=MAX_LABEL, blank=True)
    reviewed_label = models.CharField(max_length=MAX_LABEL, blank=True)
    label = models.GeneratedField(
        expression=Case(When(reviewed_label="", then=F("prompted_label")), default=F("reviewed_label")),
        output_field=models.CharField(max_length=MAX_LABEL),
        db_persist=True,
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    prediction = models.CharField(max_length=MAX_LABEL, blank=True)
    confidence = models.FloatField(null=True)
    stage = models.CharField(max_length=60, blank=True)
    differs = models.GeneratedField(
        expression=Case(
            When(prediction="", then=False),
            When(reviewed_label="", prediction=F("prompted_label"), then=False),
            When(prediction=F("reviewed_label"), then=False),
            default=True,
        ),
        output_field=models.BooleanField(),
        db_persist=True,
    )
    suspicion = models.FloatField(null=True, help_text="Higher where the label is likelier to be wrong.")
    pointer = models.CharField(max_length=8, blank=True)
    screen = models.CharField(max_length=24, blank=True, help_text="Width x height in CSS pixels @ pixel ratio.")
    sampling_rate = models.FloatField(null=True, help_text="Points a second.")
    created = models.DateTimeField(default=timezone.now)
    digest = models.CharField(max_length=64, help_text="What makes importing it again add nothing.")
    candidates = models.JSONField(default=list, help_text="[label, confidence] pairs, the likeliest first.")
    extra = models.JSONField(default=dict, help_text="An imported file's other keys, or a trial's undone strokes.")
    features = models.BinaryField(null=True)
    ink = models.BinaryField()

    objects = DrawingQuerySet.as_manager()

    class Meta:
        verbose_name = "study sketch"
        verbose_name_plural = "study sketches"
        constraints = [models.UniqueConstraint(fields=["study", "digest"], name="one_drawing_a_digest")]
        indexes = [
            models.Index(fields=["study", "id"], name="drawing_study"),
            models.Index(fields=["study", "label", "status", "practice"], name="drawing_label"),
            models.Index(fields=["study", "participant", "status", "practice"], name="drawing_participant"),
            models.Index(fields=["study", "pointer", "screen", "sampling_rate", "participant"], name="drawing_device"),
            models.Index(fields=["study", "status", "-suspicion", "id"], name="drawing_queue"),
            models.Index(fields=["study", "confidence"], name="drawing_confidence"),
            models.Index(fields=["study", "is_graph", "practice"], name="drawing_kind"),
            models.Index(fields=["study", "differs", "id"], name="drawing_differs"),
            models.Index(fields=["study", "id"], condition=Q(features=None), name="drawing_unmeasured"),
            models.Index(fields=["study"], condition=Q(stage="", is_graph=False), name="drawing_unchecked"),
        ]

    def __str__(self) -> str:
        return f"Sketch {self.pk}"

    def strokes(self) -> list[Points]:
        return unpack_ink(self.ink)

    def as_sample(self) -> Sample:
        return Sample(self.strokes(), self.label or None, self.participant.code if self.participant else None)

    def feature_values(self) -> dict[str, float]:
        """Measures and stores them if that is still to do."""
        if unpack_features(self.features) is None:
            self.features = pack_features(self.strokes())
            Drawing.objects.filter(id=self.id).update(features=self.features)
        return unpack_features(self.features) or {}
