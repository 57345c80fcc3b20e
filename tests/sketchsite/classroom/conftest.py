import json

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from sketchsite.accounts.roles import TEACHERS
from sketchsite.classroom.handouts import place_on
from sketchsite.classroom.models import Lesson
from tests.exercises import TRIANGLE


class Person(Client):
    """A browser, with addresses taken to be within one class."""

    def __init__(self, lesson):
        super().__init__()
        self.lesson = lesson
        self.home = lesson.get_absolute_url()

    def visit(self, page=""):
        return self.get(self.home + page)

    def config(self, page=""):
        return self.visit(page).context["config"]

    def act(self, action, **form):
        return self.post(f"{self.home}{action}/", form)

    def tell(self, action, **body):
        return self.post(f"{self.home}{action}/", json.dumps(body), "application/json")

    def join(self, nickname, code=None, **more):
        return self.post("/join/", {"code": code or self.lesson.code, "nickname": nickname, **more})

    @property
    def student(self):
        return self.visit("work/").context["student"]


@pytest.fixture
def make_teacher(db):
    def make_teacher(name):
        user = User.objects.create_user(name)
        user.groups.add(Group.objects.get_or_create(name=TEACHERS)[0])
        return user

    return make_teacher


@pytest.fixture
def lesson(make_teacher):
    """An open class with a weighted triangle on the teacher's board."""
    lesson = Lesson.start(make_teacher("teacher"), "Graphs")
    place_on(lesson.sketch_id, TRIANGLE)
    return lesson


@pytest.fixture
def browser_for(lesson):
    return lambda: Person(lesson)


@pytest.fixture
def teacher(lesson):
    person = Person(lesson)
    person.force_login(lesson.teacher)
    return person


@pytest.fixture
def enrol(lesson):
    def enrol(nickname):
        person = Person(lesson)
        assert person.join(nickname).status_code == 302
        return person

    return enrol


@pytest.fixture
def ada(enrol):
    return enrol("Ada")
