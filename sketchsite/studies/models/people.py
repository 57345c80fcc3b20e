"""Who took part, and what each was given."""

import uuid

from django.db import models
from django.utils import timezone

from sketchsite.studies.models.studies import Consent, Prompt, Study

MAX_WRITER = 200


class RealParticipants(models.Manager["Participant"]):
    def get_queryset(self) -> models.QuerySet["Participant"]:
        return super().get_queryset().filter(preview=False)


class Participant(models.Model):
    """Someone who consented, or a writer in imported files. `withdrawal.withdraw` is the way to delete one."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    key = models.UUIDField(default=uuid.uuid4, unique=True, help_text="The same in every backup and every import.")
    code = models.CharField("pseudonym", max_length=MAX_WRITER)
    digest = models.CharField(max_length=64, unique=True, null=True, blank=True, help_text="Of their link's secret.")
    consent = models.ForeignKey(Consent, models.RESTRICT, null=True, related_name="participants")
    answers = models.JSONField(default=dict, help_text="By the question's text.")
    preview = models.BooleanField(default=False, help_text="A researcher trying the study out. Makes no drawings.")
    feedback = models.BooleanField("live feedback", default=False, help_text="As the study had it when they joined.")
    position = models.PositiveIntegerField(default=0, help_text="The current trial, from 1. 0 is the instructions.")
    completion_code = models.CharField(max_length=16, blank=True)
    created = models.DateTimeField("joined", default=timezone.now)
    seen = models.DateTimeField("last step", default=timezone.now)
    finished = models.DateTimeField(null=True)

    objects = RealParticipants()
    with_previews = models.Manager["Participant"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "code"], name="one_participant_a_code")]

    def __str__(self) -> str:
        return self.code

    def may_draw(self) -> bool:
        return not self.finished and (self.preview or self.study.state == Study.State.OPEN)


class Trial(models.Model):
    """One prompt put to one participant. All of a participant's trials are laid down when they consent."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        SKIPPED = "skipped"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="trials", db_index=False)
    position = models.PositiveIntegerField()
    prompt = models.ForeignKey(Prompt, models.RESTRICT, related_name="trials")
    practice = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    sketch_id = models.UUIDField(default=uuid.uuid4, unique=True, help_text="Its sketch exists from the first stroke.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "position"], name="one_trial_a_position")]

    def __str__(self) -> str:
        return f"Trial {self.position}"


class Withdrawal(models.Model):
    """Only a participant's key, so that neither a restored backup nor a repeated import brings them back."""

    key = models.UUIDField(primary_key=True)

    def __str__(self) -> str:
        return str(self.key)
