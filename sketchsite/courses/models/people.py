"""A course, its roster and its live classes."""

import secrets
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models, transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from recognition.live.announce import access_changed
from recognition.models import Sketch
from sketchsite.boards.models import MAX_TITLE
from sketchsite.classroom import models as classroom
from sketchsite.classroom.seats import leave
from sketchsite.scrubbing import scrub_soon

MAX_SLUG = 50
MAX_NAME = 200


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Course(models.Model):
    slug = models.SlugField(max_length=MAX_SLUG + 10, unique=True)
    title = models.CharField(max_length=MAX_TITLE)
    zone = models.CharField("time zone", max_length=64, default="UTC")
    teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="courses")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("courses:course", args=[self.slug])

    @classmethod
    @transaction.atomic
    def start(cls, teacher: User, title: str, zone: str) -> "Course":
        stem = slugify(title)[:MAX_SLUG].strip("-_") or "course"
        slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        slug = next(slug for slug in slugs if not cls.objects.filter(slug=slug).exists())
        course = cls.objects.create(slug=slug, title=title, zone=zone)
        course.teachers.add(teacher)
        return course

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @transaction.atomic
    def erase(self) -> None:
        """Deletes it with its students, their work and its live classes."""
        self.students.all().delete()
        for lesson in classroom.Lesson.objects.filter(sitting__course=self):
            lesson.close()
            lesson.delete()
        self.delete()
        scrub_soon()


class Sitting(models.Model):
    """Makes a live class one of a course's, so that its teachers share it and its students need no code."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="sittings")
    lesson = models.OneToOneField(classroom.Lesson, models.CASCADE)

    def __str__(self) -> str:
        return str(self.lesson)


class Student(models.Model):
    """Someone on the roster. Whoever has the `token` is that student, on any device."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="students")
    name = models.CharField(max_length=MAX_NAME)
    number = models.CharField("ID", max_length=MAX_NAME, blank=True)
    email = models.CharField(max_length=MAX_NAME, blank=True)
    canvas_id = models.CharField(max_length=MAX_NAME, blank=True, help_text="Canvas's own ID, if the roster had it.")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    seats = models.ManyToManyField(classroom.Student, related_name="enrolled")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("courses:learn", args=[self.token])

    @property
    def identifier(self) -> str:
        """What the gradebook calls their `id`."""
        return self.number or self.email or f"s{self.pk}"

    @transaction.atomic
    def replace_link(self) -> None:
        self.token = new_token()
        self.save(update_fields=["token"])
        for sketch_id in Sketch.objects.filter(work__student=self).values_list("id", flat=True):
            access_changed(sketch_id)
        for seat in self.seats.filter(removed=False).exclude(lesson__code=None):
            leave(seat)

    @transaction.atomic
    def erase(self) -> None:
        self.delete()
        scrub_soon()


@receiver(pre_delete, sender=Student)
def _delete_ink_and_seats(instance: Student, **kwargs: Any) -> None:
    Sketch.objects.filter(work__student=instance).delete()
    for seat in instance.seats.select_related("lesson"):
        seat.lesson.remove(seat)
        Sketch.objects.filter(board__students=seat).delete()
        seat.delete()
