"""A student's pages, which all lie under their personal link."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from recognition.live.access import DeniedError
from sketchsite.accounts.browser import Browser
from sketchsite.classroom.exercises.exercise import UNANSWERABLE, Marking
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.handouts import catch_up
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.pages import json_body, refusal
from sketchsite.classroom.roles import CLOSED
from sketchsite.classroom.seats import JoinError
from sketchsite.courses.homework.answers import Offer
from sketchsite.courses.homework.attending import attend
from sketchsite.courses.homework.pages import work_page
from sketchsite.courses.homework.progress import progress
from sketchsite.courses.homework.release import Terms
from sketchsite.courses.homework.standing import marks_shown, standing
from sketchsite.courses.homework.working import posed, record, work_on
from sketchsite.courses.models import Student, Work
from sketchsite.courses.roles import for_student, problem_for


@require_safe
@for_student
def home(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    course, now = student.course, timezone.now()
    sets = progress(student, course.sets.filter(published=True, opens__lte=now))
    graded = [each for each in sets if each.terms.shows_grades]
    context = {
        "student": student,
        "config": {"csrf": get_token(request), "works": list(student.works.values_list("sketch", "problem"))},
        "current": [each for each in sets if not each.terms.is_over],
        "past": [each for each in reversed(sets) if each.terms.is_over],
        "coming": course.sets.filter(published=True, opens__gt=now).order_by("opens"),
        "lessons": Lesson.objects.filter(sitting__course=course).exclude(code=None).order_by("-created"),
        "earned": sum(each.earned for each in graded),
        "possible": sum(each.possible for each in graded),
    }
    return render(request, "courses/home.html", context)


@require_POST
@for_student
def join(request: HttpRequest, browser: Browser, student: Student, lesson_id: UUID) -> HttpResponse:
    lesson = Lesson.objects.filter(id=lesson_id, sitting__course=student.course).exclude(code=None).first()
    if lesson is None:
        raise DeniedError(CLOSED)
    try:
        catch_up(attend(student, lesson, browser), browser)
    except JoinError as error:
        raise DeniedError(str(error)) from None
    return redirect("classroom:work" if lesson.task_id else "classroom:follow", lesson.id)


@require_safe
@for_student
def work(request: HttpRequest, browser: Browser, student: Student, problem_id: int) -> HttpResponse:
    problem = problem_for(student, problem_id)
    own = work_on(student, problem)
    (state,) = progress(student, student.course.sets.filter(pk=problem.homework_id))
    place = next(index for index, entry in enumerate(state.entries) if entry.problem == problem)
    context = {
        "student": student,
        "state": state,
        "entry": state.entries[place],
        "following": state.entries[place + 1 : place + 2],
        "shows_solution": state.terms.shows_solution(own),
    }
    shown = marks_shown(own, state.terms)
    return work_page(request, browser, problem, posed(own), shown, standing(own, state.terms), context)


@require_POST
@for_student
def marks(request: HttpRequest, browser: Browser, student: Student, problem_id: int) -> HttpResponse:
    """Keeps what is marked so far, for any device."""
    own = work_on(student, problem_for(student, problem_id))
    try:
        given = json_body(request, Offer).marks
    except ExerciseError as error:
        return refusal(error)
    _, exercise, graph = posed(own)
    if isinstance(exercise, Marking):
        kept = exercise.kept(graph, given)
        Work.objects.filter(pk=own.pk).update(marks=kept if any(kept) else [])
    return JsonResponse({})


@require_POST
@for_student
def hand_in(request: HttpRequest, browser: Browser, student: Student, problem_id: int) -> HttpResponse:
    """Says what is read, or if that is confirmed, records it.

    A page that missed the reply to the last attempt asks again, and is then told how that attempt stands.
    """
    now, problem = timezone.now(), problem_for(student, problem_id)
    own, terms = work_on(student, problem), Terms.of(student, problem.homework, now)
    closed = terms.why_closed(own)
    try:
        offer, exercise = json_body(request, Offer), posed(own)
        attempt = exercise.read(offer)
        if not (offer.confirmed or closed):
            return JsonResponse(exercise.as_read(attempt))
        record(own, attempt, terms)
    except UNANSWERABLE as error:
        return refusal(closed or error)
    return JsonResponse(standing(own, terms))
