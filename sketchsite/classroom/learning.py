"""A student's pages: the teacher's board, their own, and answering an exercise."""

from uuid import uuid4

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from recognition.live.messages import ProtocolError
from sketchsite.accounts.browser import Browser
from sketchsite.boards.page import owner_config
from sketchsite.classroom.exercises.exercise import UNANSWERABLE, Drawing, Marking, Marks
from sketchsite.classroom.exercises.grading import grade_drawing
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.handouts import catch_up, return_to_handout, take_copy
from sketchsite.classroom.models import Student, Task
from sketchsite.classroom.pages import asking, class_page, exercise_page, following, json_body, refusal
from sketchsite.classroom.roles import Member, for_student


class Answer(Struct):
    """`task` keeps a late answer from counting towards the next exercise."""

    task: int
    marks: Marks = []


@require_safe
@for_student
def follow(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    lesson, member = student.lesson, Member(student.lesson, browser, student)
    if lesson.exercise:
        return redirect("classroom:work", lesson.id)
    config = following(request, member)
    return class_page(request, "board", member, config, role="follow")


@require_safe
@for_student
def work(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    catch_up(student, browser)
    member, task = Member(student.lesson, browser, student), student.lesson.exercise
    if task and task.is_marking:
        return exercise_page(request, member, task, {"marks": student.marks, "seat": student.id}, role="work")
    assert student.board
    config = owner_config(request, browser, student.board)
    config["urls"]["board"] = request.path
    if task:
        config["options"]["panel"], config["urls"]["open"] = "matrix", None
    return class_page(request, "board", member, config, role="work", **asking(task))


@require_POST
@for_student
def copy(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    if student.lesson.exercise:
        return refusal("No copies can be taken during an exercise.")
    try:
        take_copy(student, browser)
    except (ExerciseError, ProtocolError) as error:
        return refusal(error)
    return JsonResponse({})


@require_POST
@for_student
def handout(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    return_to_handout(student, browser)
    return redirect("classroom:work", student.lesson_id)


@require_POST
@for_student
def marks(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    """Keeps what is marked so far, for the wall and for a reload."""
    try:
        _, marked = _read(request, student)
    except ExerciseError as error:
        return refusal(error)
    Student.objects.filter(id=student.id, task=student.task_id).update(marks=marked)
    return JsonResponse({})


@require_POST
@for_student
def answer(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    try:
        task, marked = _read(request, student)
        exercise, picture = task.exercise, ""
        if isinstance(exercise, Marking):
            verdict = exercise.grade(task.graph(), marked)
            Student.objects.filter(id=student.id).update(marks=marked)
        else:
            assert isinstance(exercise, Drawing)
            verdict, picture = grade_drawing(exercise, task.graph(), student.board_id or uuid4())
        student.record(task, verdict, marked, picture)
    except UNANSWERABLE as error:
        return refusal(error)
    return JsonResponse({"correct": verdict.correct, "feedback": verdict.feedback})


def _read(request: HttpRequest, student: Student) -> tuple[Task, list[str]]:
    """The running exercise, and those of the marks that are on its graph."""
    given, task = json_body(request, Answer), student.lesson.exercise
    if task is None or not given.task == task.id == student.task_id:
        raise ExerciseError("That exercise is over.")
    exercise = task.exercise
    return task, exercise.kept(task.graph(), given.marks) if isinstance(exercise, Marking) else []
