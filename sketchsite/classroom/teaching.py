"""A teacher's pages, and what a teacher does to a class."""

import re
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import Meta, Struct

from recognition.graphs.algorithms.accepts import MAX_WORD
from recognition.live.messages import ProtocolError
from recognition.pages.book import Book
from recognition.sketch.events import MAX_IDS
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.roles import is_teacher
from sketchsite.boards.library import boards_of, copyable_board
from sketchsite.boards.models import MAX_TITLE
from sketchsite.boards.options import Panel
from sketchsite.boards.ownership import with_account
from sketchsite.classroom import handouts, seats, spoilers
from sketchsite.classroom.bars import revoke_links
from sketchsite.classroom.exercises.exercise import UNANSWERABLE, Marking
from sketchsite.classroom.exercises.grading import checked_graph
from sketchsite.classroom.exercises.registry import exercise_of
from sketchsite.classroom.exercises.sheets import sheet_config
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.joining import invitation
from sketchsite.classroom.models import Lesson, Student, new_code
from sketchsite.classroom.pages import (
    asking,
    class_page,
    exercise_page,
    following,
    json_body,
    leading,
    refusal,
    watching,
)
from sketchsite.classroom.roles import CLOSED, Member, for_teacher

NOT_IN_THE_CLASS = "That student is not in the class."
NOT_YOUR_PAGE = "That page is not on your board."
MAX_VERDICT = 2000

NodeId = Annotated[str, Meta(pattern=r"^[!-~]{1,80}\Z")]


class Showing(Struct, omit_defaults=True):
    panel: Panel
    source: NodeId | None = None
    target: NodeId | None = None
    word: Annotated[str, Meta(max_length=MAX_WORD, pattern=r"^[^\x00]*\Z")] = ""
    part: Annotated[list[NodeId], Meta(max_length=MAX_IDS)] = []
    """The selected nodes, if the panel is about them alone."""
    step: Annotated[int, Meta(ge=0, le=10**6)] = 0
    turn: bool = False
    """Whether the run asks for its choices. `verdict` and `correct` are about the latest guess."""
    verdict: Annotated[str, Meta(max_length=MAX_VERDICT, pattern=r"^[^\x00]*\Z")] = ""
    correct: bool = False
    page: UUID | None = None
    folded: bool = False
    inviting: bool = False
    """Whether she has the class's code open, which the projector then shows too."""
    student: str = ""
    """Whose board it is on, if not the teacher's."""


class Handout(Struct):
    exercise: dict[str, Any] | None = None
    draft: bool = False
    """Whether the graph is on the board of Prepare."""
    page: UUID | None = None
    """The page that it is on, of either board."""


class LessonForm(forms.Form):
    title = forms.CharField(max_length=MAX_TITLE, required=False)
    board = forms.UUIDField(required=False)
    """One of the teacher's boards, which the class's board starts as a copy of."""

    def start(self, teacher: User, browser: Browser) -> Lesson:
        prepared = self.cleaned_data["board"] and copyable_board(browser, self.cleaned_data["board"])
        unnamed = prepared.title if prepared else f"Class of {format_date(timezone.localtime(), 'j F')}"
        with transaction.atomic():
            lesson = Lesson.start(teacher, " ".join(self.cleaned_data["title"].split()) or unnamed)
            if prepared:
                prepared.book.copy_to(lesson.sketch_id)
                lesson.show({"panel": "matrix"})  # not the algorithm that she last used, on some other page
        return lesson


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@with_account
def classes(request: HttpRequest, browser: Browser) -> HttpResponse:
    user = request.user
    if not (isinstance(user, User) and is_teacher(user)):
        raise PermissionDenied("Your account is not a teacher's. An administrator can add it to the group Teachers.")
    form = LessonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(form.start(user, browser))
    lessons = Lesson.objects.taught_by(user).listed()
    context = {"form": form, "lessons": lessons, "boards": boards_of(browser).order_by("title")}
    return render(request, "classroom/classes.html", context)


@require_safe
@for_teacher
def teach(request: HttpRequest, member: Member) -> HttpResponse:
    lesson = member.lesson
    config = leading(request, member, Book(lesson.sketch_id), lesson.page_id)
    return class_page(request, "board", member, config, role="teach", invitation=invitation(request, lesson))


@require_safe
@for_teacher
def prepare(request: HttpRequest, member: Member) -> HttpResponse:
    """A second board, which no student and no projector sees."""
    draft = Book(member.lesson.saved_draft())
    asked = next((page for page in draft.pages() if str(page) == request.GET.get("page")), None)
    config = leading(request, member, draft, asked, request.path + "?page={page}")
    return class_page(request, "board", member, config, role="prepare", invitation=invitation(request, member.lesson))


@require_safe
@for_teacher
def wall(request: HttpRequest, member: Member) -> HttpResponse:
    lesson, task = member.lesson, member.lesson.answered
    if not lesson.is_open:
        return redirect("classroom:results", lesson.id)
    exercise = task.exercise if task else None
    config = {"exercise": sheet_config(exercise, task.graph()) if task and isinstance(exercise, Marking) else None}
    return class_page(request, "wall", member, config, role="wall", invitation=invitation(request, lesson))


@require_safe
@for_teacher
def student(request: HttpRequest, member: Member) -> HttpResponse:
    lesson, task = member.lesson, member.lesson.answered
    chosen = _student(lesson, request.GET.get("student", ""))
    context = {"role": "watch", "watched": chosen, "invitation": invitation(request, lesson)}
    if chosen and task and task.is_marking:
        return exercise_page(request, member, task, {"student": chosen.id}, **context)
    if not (chosen and (board_id := chosen.shown_board(lesson))):
        return redirect("classroom:wall", lesson.id)
    config = watching(request, member, board_id, request.get_full_path())
    config |= {"student": str(chosen.id), "showing": {"panel": "matrix"} | chosen.showing}
    return class_page(request, "board", member, config, **context)


@require_safe
@for_teacher
def projector(request: HttpRequest, member: Member) -> HttpResponse:
    """A student's work if one is chosen, or else the exercise, or else the teacher's board."""
    lesson, shown = member.lesson, member.lesson.projected
    task = lesson.answered if shown else lesson.exercise
    context = {"role": "projector", "invitation": invitation(request, lesson)}
    if not lesson.is_open:
        return class_page(request, "question", member, {}, heading=CLOSED, **context)
    caption = (shown.nickname if lesson.named else "A student's work") if shown else ""
    if task and task.is_marking:
        return exercise_page(request, member, task, {"student": lesson.projected_id}, caption=caption, **context)
    if shown and (board_id := shown.shown_board(lesson)):
        config = watching(request, member, board_id, request.path) | {"led": True, "student": str(shown.id)}
        return class_page(request, "board", member, config, caption=caption, **context)
    if task := lesson.exercise:
        return class_page(request, "question", member, {}, heading=task.question, **asking(task), **context)
    return class_page(request, "board", member, following(request, member), **context)


@require_POST
@for_teacher
def show(request: HttpRequest, member: Member) -> HttpResponse:
    try:
        showing = msgspec.to_builtins(json_body(request, Showing))
    except ExerciseError as error:
        return refusal(error)
    given = showing.pop("student", "")
    chosen = _student(member.lesson, given)
    if given and chosen is None:
        return refusal(NOT_IN_THE_CLASS)
    if "page" in showing and Book.of(UUID(showing["page"])).root != member.lesson.sketch_id:
        return refusal(NOT_YOUR_PAGE)
    member.lesson.show(showing, chosen)
    if chosen is None:
        spoilers.note_shown(member.lesson)
    return JsonResponse({})


@require_POST
@for_teacher
def hand_out(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.lesson.is_open:
        return refusal(CLOSED)
    try:
        given = json_body(request, Handout)
        exercise = None if given.exercise is None else exercise_of(given.exercise)
        source = given.page or (member.lesson.saved_draft() if given.draft else member.lesson.page_id)
        if not member.draws_on(source):
            return refusal(NOT_YOUR_PAGE)
        task = handouts.hand_out(member.lesson, checked_graph(source, exercise, "Not handed out yet."), exercise)
    except (*UNANSWERABLE, ProtocolError, msgspec.ValidationError) as error:
        return refusal(error)
    return JsonResponse({"task": task.id})


@require_POST
@for_teacher
def grade(request: HttpRequest, member: Member) -> HttpResponse:
    """For the free drawing on the wall."""
    task, chosen = member.lesson.answered, _student(member.lesson, request.POST.get("student", ""))
    if not (chosen and task and task.needs_teacher):
        return refusal("There is no drawing of that student's to grade.")
    chosen.grade(task, request.POST.get("correct") == "1")
    return redirect("classroom:wall", member.lesson.id)


@require_POST
@for_teacher
def end_exercise(request: HttpRequest, member: Member) -> HttpResponse:
    member.lesson.end_exercise()
    page = request.POST.get("from")
    return redirect(f"classroom:{page if page in ('teach', 'prepare') else 'wall'}", member.lesson.id)


@require_POST
@for_teacher
def end_discussion(request: HttpRequest, member: Member) -> HttpResponse:
    member.lesson.end_discussion()
    return redirect("classroom:wall", member.lesson.id)


@require_POST
@for_teacher
def project(request: HttpRequest, member: Member) -> HttpResponse:
    """With no student, the projector goes back to the teacher's board or the exercise."""
    given = request.POST.get("student", "")
    chosen = _student(member.lesson, given)
    if given and chosen is None:
        return refusal(NOT_IN_THE_CLASS)
    member.lesson.set_scene(projected=chosen, named=request.POST.get("named") == "1")
    return JsonResponse({})


@require_POST
@for_teacher
def remove(request: HttpRequest, member: Member) -> HttpResponse:
    if chosen := _seat(member.lesson, request.POST.get("student", "")):
        member.lesson.remove(chosen)
    return JsonResponse({})


@require_POST
@for_teacher
def readmit(request: HttpRequest, member: Member) -> HttpResponse:
    chosen = _seat(member.lesson, request.POST.get("student", ""))
    try:
        if chosen and chosen.removed:
            seats.readmit(chosen)
    except seats.JoinError as error:
        return refusal(error)
    return JsonResponse({})


@require_POST
@for_teacher
def change_code(request: HttpRequest, member: Member) -> HttpResponse:
    """Shuts out whoever has the old code and is not in yet. It also opens a closed class again."""
    member.lesson.set_scene(code=new_code())
    revoke_links(member.lesson)
    return redirect("classroom:wall", member.lesson.id)


@require_POST
@for_teacher
def close(request: HttpRequest, member: Member) -> HttpResponse:
    member.lesson.close()
    return redirect("classroom:results", member.lesson.id)


@require_POST
@for_teacher
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    member.lesson.close()
    member.lesson.delete()
    return redirect("classroom:classes")


def _seat(lesson: Lesson, given: str) -> Student | None:
    return lesson.students.filter(id=int(given)).first() if re.fullmatch("[0-9]{1,18}", given) else None


def _student(lesson: Lesson, given: str) -> Student | None:
    """One whose work the teacher may see now."""
    student = _seat(lesson, given)
    return student if student and lesson.is_open and not student.removed else None
