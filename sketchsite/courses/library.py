"""A teacher's library: writing an exercise, trying it as a student, and putting it to use."""

from base64 import b64encode
from typing import IO, Any
from uuid import UUID

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recognition.graphs.items import Graph
from recognition.live.messages import ProtocolError
from recognition.models import Sketch
from sketchsite.boards.models import MAX_TITLE
from sketchsite.boards.page import sketch_config
from sketchsite.boards.results import export_response, run_response
from sketchsite.classroom.exercises.exercise import UNANSWERABLE, Exercise
from sketchsite.classroom.exercises.grading import checked_graph, question_about
from sketchsite.classroom.exercises.pictures import graph_picture
from sketchsite.classroom.exercises.registry import catalogue, exercise_of
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.handouts import hand_out, new_sketch
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.pages import json_body, refusal
from sketchsite.courses.forms import Form, LineField
from sketchsite.courses.homework.answers import Offer, Posed
from sketchsite.courses.homework.pages import work_page
from sketchsite.courses.limits import MAX_NODES, MAX_PROBLEMS, MAX_WORDS
from sketchsite.courses.models import HomeworkSet, LibraryExercise
from sketchsite.courses.roles import browser_of, courses_of, for_owner, signed_in
from sketchsite.pictures import of_upload

KEPT = (
    "“{title}” keeps the earlier version: students have started on it. "
    "To start them afresh, remove it from that set and add it again from your library."
)
THUMBNAILS = 60
"""The library draws the graphs of this many exercises, the latest first."""


class ExerciseForm(Form):
    title = LineField(max_length=MAX_TITLE, required=False)
    words = forms.CharField(max_length=MAX_WORDS, required=False)
    picture = forms.FileField(required=False)
    no_picture = forms.BooleanField(required=False)
    spec = forms.JSONField()


def substance(exercise: Exercise, graph: Graph) -> dict[str, Any]:
    """The fields of a `Content` that decide what is right. Raises one of UNANSWERABLE."""
    if len(graph.nodes) > MAX_NODES:
        raise ExerciseError(f"An exercise's graph may have at most {MAX_NODES} nodes.")
    return {
        "question": question_about(exercise, graph),
        "spec": msgspec.to_builtins(exercise),
        "stored_graph": msgspec.json.encode(graph).decode(),
    }


def picture_of(file: IO[bytes]) -> str:
    """As a data: address. Raises ValidationError."""
    picture = of_upload(file)
    return f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def page(request: HttpRequest, user: User) -> HttpResponse:
    """A POST starts an exercise, or goes back to one that was left blank."""
    blank = Q(spec__isnull=True) & (Q(sketch=None) | Q(sketch__seq=0))
    if request.method == "POST":
        saved = user.exercises.filter(blank).first() or user.exercises.create()
        return redirect(saved.get_absolute_url() + _back_to(request, request.POST.get("set", "")))
    listed = user.exercises.exclude(blank).annotate(seq=F("sketch__seq")).defer("picture").order_by("-updated")
    exercises = [(each, graph_picture(each.graph()) if at < THUMBNAILS else "") for at, each in enumerate(listed)]
    lessons = Lesson.objects.taught_by(user).exclude(code=None).order_by("-created")
    return render(request, "courses/library.html", {"exercises": exercises, "lessons": lessons})


@require_safe
@for_owner
def edit(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    if saved.sketch_id is None:
        sketch_id = _attach(saved, "sketch", new_sketch("saved", saved.graph()))
        LibraryExercise.objects.filter(pk=saved.pk).update(saved_seq=Sketch.objects.get(id=sketch_id).seq)
    assert saved.sketch_id
    browser, homework = browser_of(request), _set(request, request.GET.get("set", ""))
    config = sketch_config(request, browser, saved.sketch_id, str(saved), saved.get_absolute_url(), read_only=False)
    config["urls"]["new"], config["options"]["panel"] = None, "matrix"
    config |= {"catalogue": catalogue(), "spec": saved.spec}
    context = {"config": config, "title": str(saved), "saved": saved, "homework": homework, "longest": MAX_WORDS}
    return render(request, "courses/exercise.html", context)


@require_POST
@for_owner
def save(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    """Answers with the address to go on to."""
    if not (form := ExerciseForm(request.POST, request.FILES)).is_valid():
        return refusal(" ".join(f"{name.capitalize()}: {errors[0]}" for name, errors in form.errors.items()))
    given = form.cleaned_data
    try:
        exercise, seq = exercise_of(given["spec"]), saved.sketch.seq if saved.sketch else 0
        graph = checked_graph(saved.sketch_id, exercise, "Not saved yet.") if saved.sketch_id else saved.graph()
        content = substance(exercise, graph)
        picture = picture_of(given["picture"]) if given["picture"] else "" if given["no_picture"] else saved.picture
    except (*UNANSWERABLE, msgspec.ValidationError) as error:
        return refusal(error)
    except forms.ValidationError as error:
        return refusal(error.messages[0])
    wording = {"title": given["title"], "words": given["words"], "picture": picture}
    homework, to_preview = _set(request, request.POST.get("set", "")), request.POST.get("next") == "preview"
    with transaction.atomic():
        for title in _store(saved, content, wording, seq):
            messages.info(request, KEPT.format(title=title))
        if homework and not to_preview and not saved.uses.filter(homework=homework).exists():
            if homework.problems.count() < MAX_PROBLEMS:
                homework.add(saved)
            else:
                messages.error(request, f"It is saved in your library only: a set holds {MAX_PROBLEMS} exercises.")
    if to_preview:
        onward = reverse("courses:preview", args=[saved.pk]) + _back_to(request, request.POST.get("set", ""))
        return JsonResponse({"next": onward})
    return JsonResponse({"next": homework.get_absolute_url() if homework else reverse("courses:library")})


def _store(saved: LibraryExercise, content: dict[str, Any], wording: dict[str, str], seq: int) -> list[str]:
    """Updates it in the owner's sets too. Gives the titles of those where it is too late for more than the wording."""
    changed = any(getattr(saved, name) != value for name, value in content.items())
    LibraryExercise.objects.filter(pk=saved.pk).update(**content, **wording, saved_seq=seq, updated=timezone.now())
    saved.refresh_from_db()
    uses = saved.uses.filter(homework__course__teachers=saved.owner_id)
    uses.filter(works=None).update(**content)
    uses.filter(spec=content["spec"], stored_graph=content["stored_graph"]).update(**wording)
    if not changed:
        return []
    if saved.preview_id:
        Sketch.objects.filter(id=saved.preview_id).delete()
    return list(uses.exclude(works=None).values_list("homework__title", flat=True).distinct())


@require_safe
@for_owner
def run(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    return run_response(request, saved.sketch_id or saved.pk)


@require_safe
@for_owner
def export(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    return export_response(request, saved.sketch_id or saved.pk, str(saved))


@require_safe
@for_owner
def preview(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    if not saved.spec:
        return redirect(saved)
    homework = _set(request, request.GET.get("set", ""))
    context = {"homework": homework, "previewed": saved, "shows_solution": True}
    context["to_add"] = homework is not None and not saved.uses.filter(homework=homework).exists()
    standing = {"summary": "A preview: nothing is recorded.", "closed": False, "grade": None}
    return work_page(request, browser_of(request), saved, _posed(saved), [], standing, context)


@require_POST
@for_owner
def try_out(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    if not saved.spec:
        return refusal("Save the exercise first.")
    try:
        offer = json_body(request, Offer)
        attempt = _posed(saved).read(offer)
    except UNANSWERABLE as error:
        return refusal(error)
    if not offer.confirmed:
        return JsonResponse(_posed(saved).as_read(attempt))
    correct = None if attempt.credit is None else attempt.credit == 1
    return JsonResponse({"grade": {"correct": correct, "feedback": attempt.feedback}})


@require_POST
@for_owner
def use_live(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    lessons = Lesson.objects.taught_by(saved.owner).exclude(code=None)
    lesson = next((each for each in lessons if str(each.pk) == request.POST.get("class")), None)
    try:
        if not (lesson and saved.spec):
            raise ExerciseError("That class is not open." if saved.spec else "Save the exercise first.")
        hand_out(lesson, saved.graph(), saved.exercise, **saved.wording())
    except (*UNANSWERABLE, ProtocolError) as error:
        messages.error(request, str(error))
        return redirect("courses:library")
    return redirect("classroom:wall", lesson.pk)


@require_POST
@for_owner
def delete(request: HttpRequest, saved: LibraryExercise) -> HttpResponse:
    saved.delete()
    return redirect("courses:library")


def _posed(saved: LibraryExercise) -> Posed:
    exercise, graph = saved.exercise, saved.graph()
    sketch_id = saved.preview_id or _attach(saved, "preview", Posed.sketch_for(exercise, graph))
    return Posed.on(sketch_id, exercise, graph)


def _attach(saved: LibraryExercise, field: str, sketch_id: UUID) -> UUID:
    """Of two tabs that each made a sketch, the first wins."""
    if not LibraryExercise.objects.filter(pk=saved.pk, **{field: None}).update(**{field: sketch_id}):
        Sketch.objects.filter(id=sketch_id).delete()
    saved.refresh_from_db()
    attached: UUID = getattr(saved, f"{field}_id")
    return attached


def _set(request: HttpRequest, given: str) -> HomeworkSet | None:
    """The set that the teacher came from, and goes back to."""
    sets = HomeworkSet.objects.filter(course__in=courses_of(request.user))
    return sets.filter(pk=given).first() if given.isascii() and given.isdigit() else None


def _back_to(request: HttpRequest, given: str) -> str:
    return f"?set={homework.pk}" if (homework := _set(request, given)) else ""
