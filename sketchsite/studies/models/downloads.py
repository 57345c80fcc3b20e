"""Exports that take too long for a request. The worker writes them into the database, where a withdrawal reaches."""

from django.db import models
from django.utils import timezone

from sketchsite.studies.models.studies import Study


class Download(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        READY = "ready"
        FAILED = "failed"

    study = models.ForeignKey(Study, models.CASCADE, related_name="downloads")
    options = models.JSONField(help_text="The arguments of its Export.")
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED)
    attempt = models.PositiveIntegerField(default=0, help_text="Goes up whenever its parts are thrown away.")
    done = models.PositiveIntegerField(default=0, help_text="Sketches written so far.")
    total = models.PositiveIntegerField(default=0)
    size = models.PositiveBigIntegerField(default=0, help_text="In bytes.")
    touched = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        default_permissions = []

    def __str__(self) -> str:
        return f"Download {self.pk}"


class DownloadPart(models.Model):
    """A download is its parts, in the order of their ids."""

    download = models.ForeignKey(Download, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Part {self.pk}"
