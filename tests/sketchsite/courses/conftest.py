import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client
from django.utils import timezone

from sketchsite.accounts.roles import TEACHERS
from sketchsite.classroom.exercises.registry import exercise_of
from sketchsite.courses.homework.working import posed
from sketchsite.courses.library import substance
from sketchsite.courses.models import Course
from sketchsite.courses.sets.files import placed
from tests.exercises import SPECS, graph_for

DAY = timedelta(days=1)


class Learner(Client):
    """A browser with a student's link."""

    def __init__(self, student):
        super().__init__()
        self.student, self.link = student, student.get_absolute_url()

    def visit(self, problem=None):
        return self.get(self.link + (f"{problem.pk}/" if problem else ""))

    def tell(self, problem, action, **body):
        return self.post(f"{self.link}{problem.pk}/{action}/", json.dumps(body), "application/json")

    def posed(self, problem):
        self.visit(problem)
        return posed(self.work(problem))

    def work(self, problem):
        return self.student.works.get(problem=problem)

    def mark(self, problem, *names):
        """Hands in the edges of these names, such as "AB"."""
        _, exercise, graph = self.posed(problem)
        marks = [id for id, name in exercise.options(graph).items() if name[0] + name[2] in names]
        return self.tell(problem, "hand-in", marks=marks, confirmed=True)


def signed_in(name):
    user, client = User.objects.create_user(name), Client()
    user.groups.add(Group.objects.get_or_create(name=TEACHERS)[0])
    client.force_login(user)
    client.user = user
    return client


def change(row, **fields):
    type(row).objects.filter(pk=row.pk).update(**fields)
    row.refresh_from_db()


@pytest.fixture
def teacher(db):
    return signed_in("teacher")


@pytest.fixture
def course(teacher):
    return Course.start(teacher.user, "Graphs", "Europe/Berlin")


@pytest.fixture
def homework(course):
    now = timezone.now().replace(second=0, microsecond=0)
    return course.sets.create(title="Week 1", opens=now - 2 * DAY, due=now + DAY, published=True, attempts=2)


@pytest.fixture
def pose(teacher, homework):
    """Adds an exercise of a kind to the library and the set, for 2 points."""

    def pose(kind):
        content = substance(exercise_of(SPECS[kind]), placed(graph_for(kind)))
        return homework.add(teacher.user.exercises.create(title=kind, **content), 2)

    return pose


@pytest.fixture
def ada(course):
    return Learner(course.students.create(name="Ada", number="1"))


@pytest.fixture
def bo(course):
    return Learner(course.students.create(name="Bo", number="2"))
