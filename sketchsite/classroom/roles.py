"""Who is who in a class, and which of its sketches each may see. Pages and sockets both ask here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from recognition.live.access import DeniedError
from recognition.pages.book import Book
from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.accounts.roles import is_teacher
from sketchsite.classroom.models import Lesson, Student
from sketchsite.classroom.seats import REMOVED

NOT_A_MEMBER = "You are not in this class."
NOT_ITS_TEACHER = "Only the teacher of this class can do that."
CLOSED = "This class is closed."

View = Callable[..., HttpResponse]


class ClassClosedError(DeniedError):
    """For a student who may come back if the class is opened again."""


@dataclass(frozen=True)
class Member:
    """The teacher of a class, whose `student` is None, or a student in it."""

    lesson: Lesson
    browser: Browser
    student: Student | None = None

    @classmethod
    def as_teacher(cls, lesson_id: UUID, user: User | AnonymousUser, browser: Browser) -> "Member":
        lessons = Lesson.objects.select_related("task", "discussed", "projected").defer(
            "task__picture", "discussed__picture"
        )
        lesson = lessons.taught_by(user).filter(id=lesson_id).first() if isinstance(user, User) else None
        if lesson is None or not is_teacher(user):
            raise DeniedError(NOT_ITS_TEACHER)
        return cls(lesson, browser)

    @classmethod
    def as_student(cls, lesson_id: UUID, browser: Browser) -> "Member":
        students = Student.objects.select_related("lesson__task", "lesson__projected").defer("lesson__task__picture")
        student = students.filter(lesson=lesson_id, digest=browser.digest).first()
        if student is None:
            raise DeniedError(NOT_A_MEMBER)
        if student.removed:
            raise DeniedError(REMOVED)
        if not student.lesson.is_open:
            raise ClassClosedError(CLOSED)
        return cls(student.lesson, browser, student)

    @classmethod
    def as_either(cls, lesson_id: UUID, user: User | AnonymousUser, browser: Browser) -> "Member":
        try:
            return cls.as_teacher(lesson_id, user, browser)
        except DeniedError:
            return cls.as_student(lesson_id, browser)

    def state(self) -> dict[str, Any]:
        """What their pages are told about the class."""
        return self.pick(self.lesson.states())

    def pick(self, states: dict[str, dict[str, Any]]) -> dict[str, Any]:
        """Their own among `Lesson.states`."""
        return states["students" if self.student else "teacher"]

    def draws_on(self, sketch_id: UUID) -> bool:
        return self.student is None and Book.of(sketch_id).root in (self.lesson.sketch_id, self.lesson.draft_id)

    def check_sketch(self, sketch_id: UUID) -> None:
        """Raises DeniedError unless they may watch it. During an exercise the teacher's board would give it away."""
        lesson, exercise = self.lesson, self.lesson.exercise
        if self.student is None:
            artists = lesson.students.filter(boards=sketch_id, removed=False)
            own = self.draws_on(sketch_id) or lesson.tasks.filter(sketch=sketch_id).exists()
            allowed = own or (lesson.is_open and any(each.shown_board(lesson) == sketch_id for each in artists))
        elif exercise:
            allowed = exercise.is_marking and sketch_id == exercise.sketch_id
        else:
            allowed = sketch_id == lesson.page_id
        if not allowed:
            raise DeniedError("This board is not shown to you.")


def for_teacher(view: View) -> View:
    """Passes the view the Member in place of the class's id."""

    @with_browser
    @wraps(view)
    def wrapper(request: HttpRequest, browser: Browser, lesson_id: UUID, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated and request.method != "POST":
            return redirect_to_login(request.get_full_path())
        return view(request, Member.as_teacher(lesson_id, request.user, browser), **kwargs)

    return wrapper


def for_student(view: View) -> View:
    """Passes the view the browser and its Student in place of the class's id."""

    @with_browser
    @wraps(view)
    def wrapper(request: HttpRequest, browser: Browser, lesson_id: UUID, **kwargs: Any) -> HttpResponse:
        try:
            member = Member.as_student(lesson_id, browser)
        except DeniedError as error:
            home = Lesson(id=lesson_id).get_absolute_url()
            waiting = {"socket": f"/ws{home}waiting/", "next": reverse("classroom:follow", args=[lesson_id])}
            context = {"reason": error, "config": waiting if isinstance(error, ClassClosedError) else None}
            return render(request, "classroom/over.html", context, status=403)
        return view(request, browser, member.student, **kwargs)

    return wrapper
