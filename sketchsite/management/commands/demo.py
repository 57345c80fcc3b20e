"""`sketchsite demo`: an example study, experiment, class and course."""

import secrets
from typing import Any

from django.contrib.auth.models import Group, User
from django.core.management import BaseCommand, call_command
from django.db import transaction
from django.urls import reverse

from sketchsite.accounts.roles import RESEARCHERS
from sketchsite.classroom.example import example_class
from sketchsite.classroom.models import Lesson
from sketchsite.courses.example import SLUG, example_course
from sketchsite.courses.models import Course
from sketchsite.review.models import Job
from sketchsite.studies.design.example import example_study
from sketchsite.studies.design.experiment import example_experiment

CLASS_TITLE = "Example class"
USERNAME = "example"
USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Creates a small example study, experiment, class and course. Running it again adds nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic():
            user, signing_in = _account()
            study, experiment = example_study(user), example_experiment(user)
            if not Job.objects.filter(study=study, kind=Job.Kind.TRAIN).exists():
                Job.objects.enqueue(study.id, Job.Kind.TRAIN, activate=True)
            lesson = Lesson.objects.filter(teacher=user, title=CLASS_TITLE).exclude(code=None).first()
            lesson = lesson or example_class(user)
            course = Course.objects.filter(slug=SLUG).first() or example_course(user)
        places = {
            "Take part in the study": study.link(),
            "Set it up, review and train": reverse("admin:studies_study_change", args=[study.pk]),
            "Take part in the experiment": experiment.link(),
            "See its design": reverse("admin:studies_study_design", args=[experiment.pk]),
            "Teach the class": lesson.get_absolute_url(),
            f"Join it with the code {lesson.code}": reverse("classroom:join"),
            "See the course and its gradebook": course.get_absolute_url(),
        }
        if student := course.students.order_by("id").last():
            places["Do its homework as a student"] = student.get_absolute_url()
        self.stdout.write("The examples are ready, with simulated ink. Run `sketchsite serve`, and open:")
        for purpose, path in places.items():
            self.stdout.write(f"  {purpose}: {USUAL_ADDRESS}{path}")
        self.stdout.write("These links assume port 8000. If you serve on another, put that in its place.")
        self.stdout.write(signing_in)


def _account() -> tuple[User, str]:
    """Whose the examples are, and how to sign in: the first administrator, or else an account made for them."""
    if user := User.objects.filter(username=USERNAME).first():
        return user, f"Sign in as {user}. To set its password: sketchsite changepassword {user}"
    if user := User.objects.filter(is_superuser=True, is_active=True).order_by("id").first():
        return user, f"Sign in as {user}."
    password = secrets.token_urlsafe(12)
    user = User.objects.create_user(USERNAME, password=password, is_staff=True)
    user.groups.add(Group.objects.get(name=RESEARCHERS))
    return user, f"Sign in as {user} with the password {password}"
