"""The worker's jobs, and what is known of each recogniser trained from a study."""

from datetime import timedelta
from functools import cached_property
from itertools import chain, count
from typing import Any, Self

import msgspec
from django.conf import settings
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from django.utils import timezone

from recognition.trained.models import BUILT_IN, Recogniser, Version
from sketchsite.review.figures import Figures
from sketchsite.studies.models import Participant, Study

SILENCE = timedelta(seconds=60)
"""A running job whose worker has given no sign of life for this long has failed."""

Cells = dict[str, dict[str, list[int]]]
"""Ids of sketches, by their label and then by the answer that they got."""


def lock_study(study_id: int) -> Study | None:
    """Until the transaction ends. Queueing a job, storing a model and withdrawing all take turns by this."""
    return Study.objects.select_for_update(no_key=True).filter(id=study_id).first()


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])

    def enqueue(
        self,
        study_id: int,
        kind: str,
        method: str = "default",
        user: Any = None,
        activate: bool = False,
        source: str = "both",
    ) -> "Job":
        """Asking again for what is still waiting adds nothing."""
        with transaction.atomic():
            lock_study(study_id)
            same = {"study_id": study_id, "kind": kind, "method": method, "source": source}
            job = self.filter(**same, state=Job.State.QUEUED).first() or self.create(**same, user=user)
            if activate:
                self.filter(id=job.id).update(activate=True)
        return job

    def claim(self) -> "Job | None":
        """The oldest waiting job of a study that no worker is busy with. No two callers get the same."""
        busy = self.filter(state=Job.State.RUNNING).values("study")
        waiting = self.filter(state=Job.State.QUEUED)
        for job_id in list(waiting.exclude(study__in=busy).order_by("id").values_list("id", flat=True)):
            now = timezone.now()
            try:
                with transaction.atomic():
                    if waiting.filter(id=job_id).update(state=Job.State.RUNNING, started=now, heartbeat=now):
                        return self.get(id=job_id)
            except IntegrityError:
                continue  # another worker has just begun on this study
        return None

    def fail_silent(self) -> None:
        silent = self.filter(state=Job.State.RUNNING, heartbeat__lt=timezone.now() - SILENCE)
        if silent.exists():
            silent.end(Job.State.FAILED, "Its worker stopped: it crashed, was killed or ran out of memory.")

    def end(self, state: str, message: str = "") -> int:
        return self.update(state=state, message=message, finished=timezone.now())


class Job(models.Model):
    class Kind(models.TextChoices):
        TRAIN = "train", "Training"
        RANK = "rank", "Ranking the queue"

    class Method(models.TextChoices):
        DEFAULT = "default", "Default: fast, and the most accurate"
        FOREST = "forest", "Forest and templates: the thesis's, much slower"

    class Source(models.TextChoices):
        BOTH = "both", "Groups, and the sketches that have none"
        GROUPS = "groups", "Groups only"
        WHOLE = "whole", "Whole sketches only"

    class State(models.TextChoices):
        QUEUED = "queued", "Waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        STOPPED = "stopped"

    study = models.ForeignKey(Study, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=8, choices=Kind)
    method = models.CharField(max_length=8, choices=Method, default=Method.DEFAULT)
    source = models.CharField(max_length=8, choices=Source, default=Source.WHOLE)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    activate = models.BooleanField(default=False, help_text="It replaces an active version that was deleted.")
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED, db_index=True)
    message = models.TextField(blank=True, help_text="The step that it is at, or how it ended.")
    progress = models.FloatField(default=0, help_text="The share of that step that is done.")
    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True)
    heartbeat = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        default_permissions = ["add"]
        constraints = [
            models.UniqueConstraint(fields=["study"], condition=Q(state="running"), name="one_running_job_a_study")
        ]

    def __str__(self) -> str:
        return f"Job {self.pk}"

    def still_running(self) -> JobQuerySet:
        """Empty once this run was stopped, given up on, or replaced by a restored backup's row."""
        return Job.objects.filter(id=self.id, state=Job.State.RUNNING, started=self.started)

    @transaction.atomic
    def start_over(self) -> None:
        """Stops this run, whose model is then never stored, and queues the same job anew."""
        if self.still_running().end(Job.State.STOPPED, "A participant withdrew, so it starts again without them."):
            self.again(self.user)

    def again(self, user: Any) -> None:
        Job.objects.enqueue(self.study_id, self.kind, self.method, user, self.activate, self.source)


class Series(models.Model):
    """The recogniser that a study's versions go into. It is deleted with the study."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="series")
    recogniser = models.OneToOneField(Recogniser, models.CASCADE, related_name="series")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return str(self.recogniser)

    @classmethod
    def of(cls, study: Study) -> Self:
        """A new recogniser takes the study's short name, with a number if that is taken."""
        if series := cls.objects.filter(study=study).first():
            return series
        taken = {name.lower() for name in (*BUILT_IN, *Recogniser.objects.values_list("name", flat=True))}
        names = chain([study.slug], (f"{study.slug}-{number}" for number in count(2)))
        name = next(name for name in names if name.lower() not in taken)
        series = cls.objects.create(study=study, recogniser=Recogniser.objects.create(name=name, title=study.title))
        series.share()
        return series

    def share(self) -> None:
        """Lets exactly the study's owner and researchers use the recogniser while it is unpublished."""
        team = [self.study.owner_id, *self.study.researchers.values_list("id", flat=True)]
        self.recogniser.researchers.set([user for user in team if user is not None])


class Report(models.Model):
    """How a version did, and whose sketches it was trained on."""

    version = models.OneToOneField(Version, models.CASCADE, related_name="report")
    study = models.ForeignKey(Study, models.CASCADE, related_name="reports")
    participants = models.ManyToManyField(Participant, related_name="reports")
    method = models.CharField(max_length=8, choices=Job.Method)
    source = models.CharField(max_length=8, choices=Job.Source, default=Job.Source.WHOLE)
    sketches = models.PositiveIntegerField()
    top1 = models.FloatField(null=True)
    top3 = models.FloatField(null=True)
    body = models.TextField(help_text="figures.Figures as JSON.")
    cells = models.TextField(help_text="The ids of the sketches in each cell of the confusion matrix, as JSON.")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Version {self.version.number}"

    @cached_property
    def figures(self) -> Figures:
        return msgspec.json.decode(self.body, type=Figures)

    def behind(self, truth: str, answer: str) -> list[int]:
        return msgspec.json.decode(self.cells, type=Cells).get(truth, {}).get(answer, [])
