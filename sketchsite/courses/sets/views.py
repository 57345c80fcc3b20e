"""Putting a set together."""

from datetime import timedelta

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sketchsite.classroom.exercises.pictures import graph_picture
from sketchsite.classroom.pages import refusal
from sketchsite.courses.homework.release import Terms
from sketchsite.courses.limits import MAX_PROBLEMS, MAX_SETS
from sketchsite.courses.models import Course
from sketchsite.courses.models.sets import BULKY
from sketchsite.courses.roles import for_teachers, teacher
from sketchsite.courses.sets import files
from sketchsite.courses.sets.forms import ExtensionForm, PointsField, SetForm, free_title
from sketchsite.downloads import file_name, file_response
from sketchsite.scrubbing import scrub_soon

WEEK = timedelta(days=7)
SEEN = "The solutions have been on show since the set was due. They are hidden again until this extension ends."
FULL = f"A course holds {MAX_SETS} sets."


@require_POST
@for_teachers
def new(request: HttpRequest, course: Course) -> HttpResponse:
    """A draft that opens now and is due in a week, under the rules of the latest set."""
    if (size := course.sets.count()) >= MAX_SETS:
        messages.error(request, FULL)
        return redirect(course)
    opens, latest = timezone.localtime().replace(minute=0, second=0, microsecond=0), course.sets.last()
    due, rules = (opens + WEEK).replace(hour=23, minute=59), latest.rules() if latest else {}
    return redirect(course.sets.create(title=free_title(course, f"Homework {size + 1}"), opens=opens, due=due, **rules))


@require_POST
@for_teachers
def import_file(request: HttpRequest, course: Course) -> HttpResponse:
    try:
        if course.sets.count() >= MAX_SETS or not (upload := request.FILES.get("file")):
            raise files.SetFileError(FULL if "file" in request.FILES else "Choose a file.")
        homework = files.import_set(course, teacher(request.user), upload.read(files.MAX_BYTES + 1))
    except files.SetFileError as error:
        messages.error(request, f"Nothing was imported. {error}")
        return redirect(course)
    messages.success(request, "Imported as a draft. Check its times before you publish it.")
    return redirect(homework)


@require_http_methods(["GET", "HEAD", "POST"])
@for_teachers
def page(request: HttpRequest, course: Course, set_id: int) -> HttpResponse:
    homework = get_object_or_404(course.sets, pk=set_id)
    form = SetForm(homework, request.POST if request.method == "POST" else None)
    if "quietly" in request.POST:  # A draft is saved at each change. What is not valid yet waits for Save.
        return JsonResponse({"saved": form.is_valid() and bool(form.save())})
    if form.is_valid():
        wanted = {"1": True, "0": False}.get(request.POST.get("published", ""), homework.published)
        if wanted and not homework.problems.exists():
            messages.error(request, "Add an exercise before you publish the set.")
        else:
            news = {True: "Published. Students find it under their links.", False: "Students no longer see the set."}
            messages.success(request, "Saved." if wanted == homework.published else news[wanted])
            homework.published = wanted
        return redirect(form.save())
    user = teacher(request.user)
    problems = homework.problems.defer("picture").annotate(handed=Count("works", filter=Q(works__attempts__gt=0)))
    own = user.exercises.filter(spec__isnull=False).defer(*BULKY).order_by("-updated")
    context = {
        "course": course,
        "homework": homework,
        "form": form,
        "problems": [(each, graph_picture(each.graph())) for each in problems.order_by("position", "id")],
        "own": set(own.values_list("pk", flat=True)),
        "library": own.exclude(uses__homework=homework),
        "extending": ExtensionForm(homework),
        "extensions": homework.extensions.select_related("student").order_by("student__name"),
    }
    return render(request, "courses/set.html", context)


@require_POST
@for_teachers
def add(request: HttpRequest, course: Course, set_id: int) -> HttpResponse:
    homework, chosen = get_object_or_404(course.sets, pk=set_id), request.POST.getlist("exercise")
    library = teacher(request.user).exercises.filter(spec__isnull=False).exclude(uses__homework=homework)
    ids = [pk for pk in library.values_list("pk", flat=True) if str(pk) in chosen]
    if homework.problems.count() + len(ids) > MAX_PROBLEMS:
        messages.error(request, f"A set holds {MAX_PROBLEMS} exercises.")
    else:
        for exercise in library.filter(pk__in=ids).order_by("updated"):
            homework.add(exercise)
    return redirect(homework)


@require_POST
@for_teachers
@transaction.atomic
def arrange(request: HttpRequest, course: Course, set_id: int) -> HttpResponse:
    """Gives one `problem` other `points`, moves it `up` or `down`, or removes it."""
    homework, action = get_object_or_404(course.sets, pk=set_id), request.POST.get("action")
    problems = list(homework.problems.only("position", "homework"))
    place = next((at for at, each in enumerate(problems) if str(each.pk) == request.POST.get("problem")), None)
    if place is None:
        return redirect(homework)
    if action == "remove":
        problems[place].delete()
    elif action in ("up", "down"):
        problems.insert(max(0, place + (1 if action == "down" else -1)), problems.pop(place))
        for position, problem in enumerate(problems):
            homework.problems.filter(pk=problem.pk).update(position=position)
    else:
        try:
            homework.problems.filter(pk=problems[place].pk).update(
                points=PointsField().clean(request.POST.get("points"))
            )
        except ValidationError as error:
            return refusal(f"Points: {error.messages[0]}")
        if "quietly" in request.POST:
            return JsonResponse({})
    return redirect(homework)


@require_POST
@for_teachers
def extend(request: HttpRequest, course: Course, set_id: int) -> HttpResponse:
    homework = get_object_or_404(course.sets, pk=set_id)
    if "end" in request.POST:
        ended = [pk for pk in homework.extensions.values_list("pk", flat=True) if str(pk) == request.POST["end"]]
        homework.extensions.filter(pk__in=ended).delete()
    elif (form := ExtensionForm(homework, request.POST)).is_valid():
        student = course.students.get(pk=form.cleaned_data["student"])
        had_solutions = homework.published and Terms.of(student, homework, timezone.now()).shows_solutions
        homework.extensions.update_or_create(student=student, defaults={"due": form.cleaned_data["due"]})
        if had_solutions:
            messages.info(request, SEEN)
    else:
        form.report(request)
    return redirect(homework)


@require_safe
@for_teachers
def export(request: HttpRequest, course: Course, set_id: int) -> HttpResponse:
    homework = get_object_or_404(course.sets, pk=set_id)
    return file_response(files.write_set(homework), file_name(homework.title, "set.json"), "application/json")


@require_POST
@for_teachers
@transaction.atomic
def delete(request: HttpRequest, course: Course, set_id: int) -> HttpResponse:
    course.sets.filter(pk=set_id).delete()
    scrub_soon()
    return redirect(course)
