"""How each student did at each exercise, as a page and as CSV."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from recognition.graphs.exports.text import csv_bytes
from sketchsite.classroom.exercises.pictures import RIGHT, WRONG, shown_answer, shown_solution
from sketchsite.classroom.joining import invitation
from sketchsite.classroom.models import Attempt, Lesson, Student, Task
from sketchsite.classroom.pages import class_page
from sketchsite.classroom.roles import Member, for_teacher
from sketchsite.downloads import file_name, file_response

HEADER = ("exercise", "question", "nickname", "result", "attempts", "first_attempt", "answer", "answered_at", "removed")
OUTCOMES = {None: "ungraded", True: "correct", False: "wrong"}


class Result(NamedTuple):
    """One student's attempts at one exercise, up to the first that was right."""

    task: int
    attempts: list[Attempt]
    outcome: str


def gradebook(lesson: Lesson) -> tuple[list[Task], list[tuple[Student, list[Result]]]]:
    """The exercises, and a row for each student. One who was removed is left out unless they answered something."""
    tasks = [task for task in lesson.tasks.order_by("id") if task.spec]
    made: dict[tuple[int, int], list[Attempt]] = {}
    for attempt in Attempt.objects.filter(task__lesson=lesson).defer("marks", "picture").order_by("id"):
        earlier = made.setdefault((attempt.student_id, attempt.task_id), [])
        if not (earlier and earlier[-1].correct):
            earlier.append(attempt)
    outcomes = {task.id: task.outcomes() for task in tasks}

    def result(student: int, task: int) -> Result:
        attempts = made.get((student, task), [])
        return Result(task, attempts, OUTCOMES[outcomes[task].get(student)] if attempts else "unanswered")

    rows = [(each, [result(each.id, id) for id in outcomes]) for each in lesson.students.order_by("folded", "id")]
    return tasks, [(student, row) for student, row in rows if not student.removed or any(r.attempts for r in row)]


@require_safe
@for_teacher
def page(request: HttpRequest, member: Member) -> HttpResponse:
    lesson = member.lesson
    tasks, rows = gradebook(lesson)
    solved = [sum(row[index].outcome == "correct" for _, row in rows) for index in range(len(tasks))]
    context = {
        "invitation": invitation(request, lesson),
        "rows": rows,
        "seats": lesson.students.order_by("removed", "folded", "id"),
        "exercises": list(zip(tasks, solved, strict=True)),
    }
    return class_page(request, "results", member, {}, role="results", **context)


@require_http_methods(["GET", "HEAD", "POST"])
@for_teacher
def answers(request: HttpRequest, member: Member, task_id: int, seat_id: int) -> HttpResponse:
    """One student's attempts at one exercise, drawn. A POST grades a free drawing, in a closed class too."""
    lesson = member.lesson
    task, student = get_object_or_404(lesson.tasks, id=task_id), get_object_or_404(lesson.students, id=seat_id)
    if (exercise := task.exercise) is None:
        raise Http404
    if request.method == "POST":
        if task.needs_teacher:
            student.grade(task, request.POST.get("correct") == "1")
        return redirect("classroom:results", lesson.id)
    graph = task.graph()
    context = {
        "invitation": invitation(request, lesson),
        "task": task,
        "answering": student,
        "attempts": [
            (each, shown_answer(exercise, graph, each, RIGHT if each.correct else WRONG))
            for each in student.attempts.filter(task=task).order_by("id")
        ],
        "solution": shown_solution(exercise, graph),
    }
    return class_page(request, "answers", member, {}, role="results", **context)


@require_safe
@for_teacher
def download(request: HttpRequest, member: Member) -> HttpResponse:
    tasks, rows = gradebook(member.lesson)
    lines = [
        (index + 1, task.question, student.nickname, *_cells(row[index]), "yes" if student.removed else "no")
        for index, task in enumerate(tasks)
        for student, row in rows
    ]
    return file_response(csv_bytes([HEADER, *lines]), file_name(member.lesson.title, "results.csv"), "text/csv")


def _cells(result: Result) -> tuple[str | int | None, ...]:
    if not result.attempts:
        return result.outcome, 0, None, None, None
    first, last = OUTCOMES[result.attempts[0].correct], result.attempts[-1]
    return result.outcome, len(result.attempts), first, last.answer, last.created.isoformat(timespec="seconds")
