"""Who may reach a course, an exercise of a library, or a student's pages. Pages and sockets both ask here."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone

from recognition.live.access import DeniedError
from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.accounts.roles import is_teacher
from sketchsite.boards.ownership import as_user
from sketchsite.courses.models import Course, LibraryExercise, Problem, Student

NO_TEACHER = "Your account is not a teacher's. An administrator can add it to the group Teachers."
DEAD_LINK = "This link no longer works. Ask your teacher for a new one."

View = Callable[..., HttpResponse]


def teacher(user: User | AnonymousUser) -> User:
    if not (isinstance(user, User) and is_teacher(user)):
        raise DeniedError(NO_TEACHER)
    return user


def browser_of(request: HttpRequest) -> Browser:
    """A teacher's, whose boards are those of their account."""
    return as_user(Browser.from_cookies(request.COOKIES), request.user)


def courses_of(user: User | AnonymousUser) -> QuerySet[Course]:
    """An administrator also has those whose last teacher's account was deleted."""
    own = Q(teachers=teacher(user))
    return Course.objects.filter(own | Q(teachers=None) if user.is_superuser else own)


def course_of(user: User | AnonymousUser, slug: str) -> Course:
    if course := courses_of(user).filter(slug=slug).first():
        return course
    raise DeniedError("Only the teachers of this course can do that.")


def exercise_of(user: User | AnonymousUser, exercise_id: UUID) -> LibraryExercise:
    if exercise := teacher(user).exercises.filter(id=exercise_id).first():
        return exercise
    raise DeniedError("This exercise is not in your library.")


def student_of(token: str) -> Student:
    if student := Student.objects.select_related("course").filter(token=token).first():
        return student
    raise DeniedError(DEAD_LINK)


def problem_for(student: Student, problem_id: int) -> Problem:
    """One of a set that has opened."""
    given = Q(homework__course=student.course_id, homework__published=True, homework__opens__lte=timezone.now())
    if problem := Problem.objects.select_related("homework").defer("picture").filter(given, id=problem_id).first():
        return problem
    raise DeniedError("This exercise is not open.")


def signed_in(view: View) -> View:
    """For a teacher's page. A DeniedError becomes a 403."""

    @with_browser
    @wraps(view)
    def wrapper(request: HttpRequest, browser: Browser, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated and request.method != "POST":
            return redirect_to_login(request.get_full_path())
        return view(request, teacher(request.user), **kwargs)

    return wrapper


def for_teachers(view: View) -> View:
    """Passes the view the Course in place of its slug. Times are read and shown in the course's zone."""

    @signed_in
    @wraps(view)
    def wrapper(request: HttpRequest, user: User, course: str, **kwargs: Any) -> HttpResponse:
        found = course_of(user, course)
        with timezone.override(found.tzinfo):
            return view(request, found, **kwargs)

    return wrapper


def for_owner(view: View) -> View:
    """Passes the view the LibraryExercise in place of its id."""

    @signed_in
    @wraps(view)
    def wrapper(request: HttpRequest, user: User, exercise_id: UUID) -> HttpResponse:
        return view(request, exercise_of(user, exercise_id))

    return wrapper


def for_student(view: View) -> View:
    """Passes the view the browser, and the Student in place of their link's token."""

    @with_browser
    @wraps(view)
    def wrapper(request: HttpRequest, browser: Browser, token: str, **kwargs: Any) -> HttpResponse:
        try:
            student = student_of(token)
            with timezone.override(student.course.tzinfo):
                return view(request, browser, student, **kwargs)
        except DeniedError as error:
            if request.content_type == "application/json":
                return JsonResponse({"message": str(error)}, status=403)
            return render(request, "courses/closed.html", {"reason": error}, status=403)

    return wrapper
