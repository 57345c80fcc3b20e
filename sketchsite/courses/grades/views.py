"""The gradebook's pages: the course, one set, one exercise, and one student's work on it."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Avg, Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from sketchsite.classroom.exercises.exercise import Drawing
from sketchsite.classroom.exercises.pictures import RIGHT, WRONG, shown_solution
from sketchsite.classroom.models import MAX_ATTEMPTS
from sketchsite.courses.forms import Form
from sketchsite.courses.grades.gradebook import Gradebook, by_name
from sketchsite.courses.grades.ink import replay
from sketchsite.courses.homework.progress import Entry, with_seq
from sketchsite.courses.homework.release import Terms
from sketchsite.courses.homework.working import posed, work_on
from sketchsite.courses.limits import MAX_WORDS
from sketchsite.courses.models import Course, HandIn, Problem, Work
from sketchsite.courses.models.sets import BULKY
from sketchsite.courses.models.work import written_points
from sketchsite.courses.roles import for_teachers
from sketchsite.courses.sets.forms import PointsField
from sketchsite.downloads import file_name, file_response

COMMONEST = 6


class GradeForm(Form):
    seen = forms.IntegerField(min_value=0, max_value=MAX_ATTEMPTS, widget=forms.HiddenInput)
    """How many attempts the page showed. One that was handed in since is not overruled."""
    comment = forms.CharField(
        label="Comment for the student", max_length=MAX_WORDS, required=False, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, most: Decimal, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["points"] = PointsField(most, required=False, help_text="Left empty, the automatic grade stands.")


@require_safe
@for_teachers
def page(request: HttpRequest, course: Course) -> HttpResponse:
    book = Gradebook(course)
    columns = [
        (homework, possible, _mean([row.cells[index].points for row in book.rows]))
        for index, (homework, possible) in enumerate(zip(book.sets, book.possible, strict=True))
    ]
    context = {"course": course, "columns": columns, "rows": book.rows, "possible": sum(book.possible)}
    return render(request, "courses/gradebook.html", context)


@require_safe
@for_teachers
def download(request: HttpRequest, course: Course) -> HttpResponse:
    if request.GET.get("for") == "canvas":
        return file_response(Gradebook(course).canvas_csv(), file_name(course.title, "canvas.csv"), "text/csv")
    return file_response(Gradebook(course).csv(), file_name(course.title, "grades.csv"), "text/csv")


@require_safe
@for_teachers
def of_set(request: HttpRequest, course: Course, set_id: int) -> HttpResponse:
    homework = get_object_or_404(course.sets, pk=set_id)
    problems = list(homework.problems.defer(*BULKY))
    works = {(w.student_id, w.problem_id): w for w in with_seq(Work.objects).filter(problem__homework=homework)}
    rows = [(s, [Entry.of(p, works.get((s.pk, p.pk)), True) for p in problems]) for s in by_name(course)]
    context = {
        "course": course,
        "homework": homework,
        "columns": [
            (each, _mean([entries[index].points for _, entries in rows])) for index, each in enumerate(problems)
        ],
        "rows": [(student, entries, sum(entry.points or 0 for entry in entries)) for student, entries in rows],
    }
    return render(request, "courses/set_grades.html", context)


@require_safe
@for_teachers
def answers(request: HttpRequest, course: Course, problem_id: int) -> HttpResponse:
    problem = _problem(course, problem_id)
    handed = problem.works.filter(attempts__gt=0)
    wrong = HandIn.objects.filter(work__problem=problem, credit__lt=1).exclude(work__sketch=None).values("key")
    groups = wrong.annotate(students=Count("work", distinct=True), first=Min("id")).order_by("-students", "first")
    commonest = []
    for group in groups[:COMMONEST]:
        example = HandIn.objects.select_related("work__student").get(pk=group["first"])
        example.work.problem = problem
        commonest.append((group["students"], example, posed(example.work).shown(example, WRONG)))
    right = Count("id", filter=Q(credit=1) | Q(overruled=1))
    context = {
        "course": course,
        "problem": problem,
        "solution": shown_solution(problem.exercise, problem.graph()),
        "commonest": commonest,
        "size": course.students.count(),
        "figures": handed.aggregate(handed=Count("id"), right=right, tries=Avg("attempts")),
        "waiting": handed.filter(waiting=True).select_related("student").order_by("student__name", "id"),
    }
    return render(request, "courses/answers.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@for_teachers
def work(request: HttpRequest, course: Course, problem_id: int, student_id: int) -> HttpResponse:
    """`attempt` in the query chooses one, counted from 1. Otherwise it is the latest of the best."""
    problem, student = _problem(course, problem_id), get_object_or_404(course.students, pk=student_id)
    own, current = with_seq(student.works).filter(problem=problem).first(), dict[str, Any](seen=0)
    if own:  # The points are those that stand, so that saving a comment takes none away.
        points = None if own.overruled is None else written_points(own.points)
        current = {"points": points, "comment": own.comment, "seen": own.attempts}
    form = GradeForm(problem.points, request.POST if request.method == "POST" else None, initial=current)
    if form.is_valid():
        work_on(student, problem).overrule(**form.cleaned_data)
        messages.success(request, f"Saved for {student}.")
        onward = problem.works.filter(waiting=True).exclude(student=student).order_by("student__name", "id").first()
        return redirect("courses:work", course.slug, problem.pk, onward.student_id if onward else student.pk)
    context: dict[str, Any] = {"course": course, "problem": problem, "student": student, "form": form, "work": own}
    context["terms"] = Terms.of(student, problem.homework, timezone.now())
    if own:
        context |= _attempts(work_on(student, problem), request.GET.get("attempt", ""))
    return render(request, "courses/work.html", context | {"entry": Entry.of(problem, own, True)})


def _attempts(own: Work, wanted: str) -> dict[str, Any]:
    exercise, attempts = posed(own), list(own.hand_ins.all())
    best = max(reversed(attempts), key=lambda each: each.credit or 0, default=None)
    chosen = next((each for number, each in enumerate(attempts, 1) if str(number) == wanted), best)
    shown = chosen or HandIn(marks=own.marks)
    context = {
        "attempts": attempts,
        "chosen": chosen,
        "shown": exercise.shown(shown, RIGHT if shown.credit == 1 else WRONG) if chosen else exercise.shown(shown),
        "solution": shown_solution(exercise.exercise, exercise.graph),
        "needs_teacher": isinstance(exercise.exercise, Drawing) and not exercise.exercise.is_read,
    }
    if isinstance(exercise.exercise, Drawing):
        context["config"] = replay(exercise.sketch_id, chosen.seq if chosen else None)
    return context


def _problem(course: Course, problem_id: int) -> Problem:
    return get_object_or_404(Problem.objects.select_related("homework__course"), pk=problem_id, homework__course=course)


def _mean(points: list[Decimal | None]) -> Decimal | None:
    given = [each for each in points if each is not None]
    return sum(given, Decimal()) / len(given) if given else None
