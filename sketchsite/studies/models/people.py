"""Who took part, and what each was given."""

import uuid

from django.db import models
from django.utils import timezone

from sketchsite.studies.models.design import Block, Condition, Content, Setting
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
    preview = models.BooleanField(default=False, help_text="A researcher trying the study out. Makes no drawings.")
    place = models.PositiveIntegerField(null=True, help_text="Their number in the study's plan, from 1.")
    dropped = models.BooleanField(
        "place given away", default=False, help_text="A researcher gave their place away before time did."
    )
    passed = models.PositiveIntegerField(default=0, help_text="How many of their stages' opening pages they have left.")
    position = models.PositiveIntegerField(default=1, help_text="The current or next trial, from 1.")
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


class Recruit(models.Model):
    """What a recruiting site said of a participant. It can name them, so it is kept apart from all else."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="recruit")
    key = models.UUIDField(unique=True, help_text="Made from the study and the parameter that identifies them.")
    values = models.JSONField(help_text="By the parameter's name.")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Recruit {self.pk}"


class Stage(Content, Setting):
    """A block as one participant got it: a copy, so that changing the design changes nobody's record."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="stages", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1.")
    block = models.ForeignKey(Block, models.SET_NULL, null=True, related_name="stages")
    condition = models.ForeignKey(Condition, models.RESTRICT, null=True, related_name="stages")
    turn = models.PositiveSmallIntegerField(null=True, help_text="Where the condition came in their order, from 1.")
    answers = models.JSONField(null=True, help_text="By the item's name, once a questionnaire is handed in.")
    log = models.JSONField(default=list, help_text="What happened on its opening page: see results.actions.Action.")

    class Meta:
        ordering = ["participant_id", "number"]
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["participant", "number"], name="one_stage_a_number")]

    def __str__(self) -> str:
        return self.title

    def block_name(self) -> str:
        """As it is called now, so that renaming a block does not split its rows."""
        return self.block.title if self.block else self.title


class Trial(models.Model):
    """One prompt put to one participant. All of a participant's trials are laid down when they consent."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        SKIPPED = "skipped"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="trials", db_index=False)
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="trials")
    position = models.PositiveIntegerField()
    prompt = models.ForeignKey(Prompt, models.RESTRICT, related_name="trials")
    practice = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    sketch_id = models.UUIDField(default=uuid.uuid4, unique=True, help_text="Its sketch exists from the first stroke.")
    log = models.JSONField(default=list, help_text="By the participant's clock: see results.actions.Action.")
    measures = models.JSONField(null=True, help_text="Taken when it is left: see results.measuring.Measures.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "position"], name="one_trial_a_position")]

    def __str__(self) -> str:
        return f"Trial {self.position}"


class Withdrawal(models.Model):
    """Only a participant's or a recruit's key, so that no backup, import or recruiting link brings them back."""

    key = models.UUIDField(primary_key=True)

    def __str__(self) -> str:
        return str(self.key)
