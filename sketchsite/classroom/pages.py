"""The two kinds of page that teacher, students and projector share: a board, and an exercise."""

from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from recognition.live.access import DeniedError
from recognition.pages.book import Book
from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.boards.page import sketch_config
from sketchsite.boards.paging import book_config, pages_response
from sketchsite.boards.results import export_response, run_response
from sketchsite.classroom.bars import ALGORITHMS_OFF
from sketchsite.classroom.exercises.exercise import Marking
from sketchsite.classroom.exercises.grading import DoubtError
from sketchsite.classroom.exercises.registry import catalogue
from sketchsite.classroom.exercises.sheets import sheet_config, sheet_context
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.models import Lesson, Task
from sketchsite.classroom.roles import Member, for_teacher

ADDRESSES = (
    "follow",
    "work",
    "copy",
    "marks",
    "answer",
    "wall",
    "student",
    "show",
    "hand-out",
    "project",
    "remove",
    "readmit",
    "grade",
)

Body = TypeVar("Body")
Context = dict[str, Any]


def watching(request: HttpRequest, member: Member, sketch_id: UUID, page: str, read_only: bool = True) -> Context:
    """The config of a board's page for one of the class's sketches, shown at the address `page`."""
    lesson = member.lesson
    address = f"{_base(lesson)}{sketch_id}/"
    config = sketch_config(request, member.browser, sketch_id, lesson.title, address, read_only)
    config["urls"]["board"] = page
    return config


def following(request: HttpRequest, member: Member) -> Context:
    """The config of a page that shows whichever page the teacher is on. It is told nothing of the others."""
    config = watching(request, member, member.lesson.page_id, request.path)
    return config | {"led": True, "book": {"base": _base(member.lesson)}}


def leading(
    request: HttpRequest, member: Member, book: Book, page: UUID | None, location: str | None = None
) -> Context:
    """The config of one of the teacher's two boards, open at `page` if it has that."""
    config = watching(request, member, book.opens_at(page), request.path, read_only=False)
    return config | {"book": book_config(book, _base(member.lesson), True, location)}


def _base(lesson: Lesson) -> str:
    return f"{lesson.get_absolute_url()}sketches/"


def class_page(request: HttpRequest, template: str, member: Member, config: Context, **context: Any) -> HttpResponse:
    """`context` needs a `role`, which tells the page's script what to do."""
    lesson, student = member.lesson, member.student
    if "urls" in config:
        config["urls"]["new"] = None  # so that Open fills this board, which is the one that the class sees
    config["csrf"] = get_token(request)
    config["solved"] = bool(student and lesson.exercise and lesson.exercise.outcomes().get(student.id))
    if context["role"] in ("teach", "prepare"):
        config["catalogue"] = catalogue()
    config["lesson"] = {
        "role": context["role"],
        "state": member.state(),
        "socket": f"/ws{lesson.get_absolute_url()}",
        "urls": {name: reverse(f"classroom:{name}", args=[lesson.id]) for name in ADDRESSES},
    }
    context |= {"lesson": lesson, "student": student, "title": config.get("title", lesson.title), "config": config}
    return render(request, f"classroom/{template}.html", context)


def exercise_page(request: HttpRequest, member: Member, task: Task, details: Context, **context: Any) -> HttpResponse:
    """A graph with marks on it. `details` has the `marks`, or the `student` whose marks to follow."""
    config = watching(request, member, task.sketch_id, request.path)
    exercise, graph = task.exercise, task.graph()
    assert isinstance(exercise, Marking)
    config["exercise"] = sheet_config(exercise, graph) | details
    return class_page(request, "marking", member, config, task=task, **sheet_context(exercise, graph), **context)


def asking(task: Task | None) -> Context:
    """The context for the question of a task that is an exercise."""
    return {"task": task} | sheet_context(exercise, task.graph()) if task and (exercise := task.exercise) else {}


def json_body(request: HttpRequest, shape: type[Body]) -> Body:
    """Raises ExerciseError."""
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ExerciseError(str(error)) from None


def refusal(error: Exception | str) -> JsonResponse:
    details = {"doubts": error.doubts} if isinstance(error, DoubtError) else {}
    return JsonResponse({"message": str(error), **details}, status=422)


@require_safe
@with_browser
def run(request: HttpRequest, browser: Browser, lesson_id: UUID, sketch_id: UUID) -> HttpResponse:
    _check_results(request, browser, lesson_id, sketch_id)
    return run_response(request, sketch_id)


@require_safe
@with_browser
def export(request: HttpRequest, browser: Browser, lesson_id: UUID, sketch_id: UUID) -> HttpResponse:
    member = _check_results(request, browser, lesson_id, sketch_id)
    return export_response(request, sketch_id, member.lesson.title, whole_board=member.draws_on(sketch_id))


@require_http_methods(["GET", "HEAD", "POST"])
@for_teacher
def board_pages(request: HttpRequest, member: Member, sketch_id: UUID) -> HttpResponse:
    if not member.draws_on(sketch_id):
        raise DeniedError("This board is not yours.")
    return pages_response(request, Book.of(sketch_id))


def _check_results(request: HttpRequest, browser: Browser, lesson_id: UUID, sketch_id: UUID) -> Member:
    member = Member.as_either(lesson_id, request.user, browser)
    member.check_sketch(sketch_id)
    if member.student and member.lesson.exercise:
        raise DeniedError(ALGORITHMS_OFF)
    return member
