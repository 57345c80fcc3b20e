"""Exercises as a teacher keeps them, and the sets that they are given in."""

import uuid
from decimal import Decimal
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from recognition.graphs.items import Graph
from recognition.models import Sketch, check_format
from sketchsite.boards.models import MAX_TITLE
from sketchsite.classroom.exercises.exercise import Exercise
from sketchsite.classroom.exercises.registry import KINDS, exercise_of
from sketchsite.classroom.models import Wording
from sketchsite.courses.models.people import Course, Student

FORMAT = 1
MAX_POINTS = 1_000
BULKY = ("stored_graph", "picture", "words")
"""The fields of `Content` that a list can do without."""


class Content(Wording):
    """All that an exercise is: its kind with what the teacher chose, its graph and its wording."""

    spec = models.JSONField(null=True, blank=True)
    stored_graph = models.TextField(blank=True)
    question = models.TextField(blank=True)
    format = models.PositiveSmallIntegerField(default=FORMAT, help_text="The version of the spec's and graph's JSON.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        if self.title or not self.spec or self.format > FORMAT:
            return self.title or "Untitled exercise"
        return self.exercise.heading() or KINDS[self.spec["kind"]].title

    @property
    def exercise(self) -> Exercise:
        check_format(self.format, FORMAT, "This exercise")
        return exercise_of(self.spec)

    def graph(self) -> Graph:
        check_format(self.format, FORMAT, "This exercise")
        return msgspec.json.decode(self.stored_graph, type=Graph) if self.stored_graph else Graph((), ())

    def substance(self) -> dict[str, Any]:
        """The fields that decide what is right."""
        return {name: getattr(self, name) for name in ("spec", "stored_graph", "question", "format")}


class LibraryExercise(Content):
    """It has no `spec` until it is first saved. `sketch` is where its teacher draws; students never reach it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="exercises")
    sketch = models.OneToOneField(Sketch, models.SET_NULL, null=True, blank=True, related_name="+")
    preview = models.OneToOneField(Sketch, models.SET_NULL, null=True, blank=True, related_name="+")
    saved_seq = models.PositiveIntegerField(default=0, help_text="The sketch's last event when the graph was stored.")
    updated = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("courses:exercise", args=[self.id])


class HomeworkSet(models.Model):
    class Feedback(models.TextChoices):
        AT_ONCE = "at-once", "As soon as they hand in"
        DUE = "due", "After the due time"
        HELD = "held", "Not until I change this"

    class Solutions(models.TextChoices):
        FINISHED = "finished", "Once they are right or out of attempts"
        DUE = "due", "After the due time"
        HELD = "held", "Not until I change this"

    course = models.ForeignKey(Course, models.CASCADE, related_name="sets")
    title = models.CharField(max_length=MAX_TITLE)
    opens = models.DateTimeField()
    due = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=3)
    feedback = models.CharField(max_length=16, choices=Feedback, default=Feedback.AT_ONCE)
    solutions = models.CharField(max_length=16, choices=Solutions, default=Solutions.DUE)
    variants = models.BooleanField(default=False)
    published = models.BooleanField(default=False)

    class Meta:
        ordering = ["due", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("courses:set", args=[self.course.slug, self.pk])

    @property
    def stage(self) -> str:
        """One of draft, scheduled, open and closed."""
        now = timezone.now()
        return (
            "draft"
            if not self.published
            else "scheduled"
            if now < self.opens
            else "open"
            if now <= self.due
            else "closed"
        )

    def rules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("attempts", "feedback", "solutions", "variants")}

    def add(self, exercise: LibraryExercise, points: Decimal = Decimal(1)) -> "Problem":
        last = self.problems.aggregate(last=models.Max("position"))["last"] or 0
        content = exercise.wording() | exercise.substance()
        return self.problems.create(source=exercise, position=last + 1, points=points, **content)


class Problem(Content):
    """An exercise in a set. It is a copy, so that nothing changes under a student who has started on it."""

    homework = models.ForeignKey(HomeworkSet, models.CASCADE, related_name="problems")
    source = models.ForeignKey(LibraryExercise, models.SET_NULL, null=True, blank=True, related_name="uses")
    position = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=6, decimal_places=2, default=Decimal(1))

    class Meta:
        ordering = ["position", "id"]


class Extension(models.Model):
    homework = models.ForeignKey(HomeworkSet, models.CASCADE, related_name="extensions")
    student = models.ForeignKey(Student, models.CASCADE, related_name="extensions")
    due = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["homework", "student"], name="one_extension_a_student")]

    def __str__(self) -> str:
        return f"Extension for {self.student}"


@receiver(pre_delete, sender=Problem)
def _delete_ink(instance: Problem, **kwargs: Any) -> None:
    Sketch.objects.filter(work__problem=instance).delete()


@receiver(post_delete, sender=LibraryExercise)
def _delete_sketches(instance: LibraryExercise, **kwargs: Any) -> None:
    Sketch.objects.filter(id__in=filter(None, [instance.sketch_id, instance.preview_id])).delete()
