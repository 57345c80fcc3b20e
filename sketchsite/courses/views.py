"""A teacher's courses, and the pages of a course as a whole."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recognition.live.announce import grant_ended
from sketchsite.accounts.roles import is_teacher
from sketchsite.accounts.sockets import SIGNED_IN
from sketchsite.boards.library import boards_of
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.teaching import LessonForm
from sketchsite.courses.forms import CopyForm, CourseForm
from sketchsite.courses.models import Course, Work
from sketchsite.courses.roles import browser_of, courses_of, for_teachers, signed_in, teacher
from sketchsite.courses.sets.copying import copy_course, move_to_zone

FORM_METHODS = ["GET", "HEAD", "POST"]


@require_http_methods(FORM_METHODS)
@signed_in
def courses(request: HttpRequest, user: User) -> HttpResponse:
    form = CourseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(Course.start(user, **form.cleaned_data))
    found = courses_of(user).annotate(size=Count("students", distinct=True), set_count=Count("sets", distinct=True))
    return render(request, "courses/courses.html", {"form": form, "courses": found.order_by("-created")})


@require_safe
@for_teachers
def course(request: HttpRequest, course: Course) -> HttpResponse:
    started = Work.objects.filter(student__course=course, attempts__gt=0).values_list("problem__homework")
    counts = started.annotate(students=Count("student", distinct=True), waiting=Count("id", filter=Q(waiting=True)))
    progress = {homework: (students, waiting) for homework, students, waiting in counts}
    sets = course.sets.annotate(size=Count("problems"), points=Sum("problems__points")).order_by("due", "id")
    context = {"course": course, "size": course.students.count()}
    return render(request, "courses/course.html", context | {"sets": [(s, *progress.get(s.pk, (0, 0))) for s in sets]})


@require_http_methods(FORM_METHODS)
@for_teachers
def classes(request: HttpRequest, course: Course) -> HttpResponse:
    form, browser = LessonForm(request.POST if request.method == "POST" else None), browser_of(request)
    if form.is_valid():
        with transaction.atomic():
            return redirect(course.sittings.create(lesson=form.start(teacher(request.user), browser)).lesson)
    lessons = Lesson.objects.filter(sitting__course=course).listed()
    context = {"course": course, "form": form, "lessons": lessons, "boards": boards_of(browser).order_by("title")}
    return render(request, "courses/classes.html", context)


@require_http_methods(FORM_METHODS)
@for_teachers
def settings(request: HttpRequest, course: Course) -> HttpResponse:
    current = {"title": course.title, "zone": course.zone}
    form = CourseForm(request.POST if request.method == "POST" else None, initial=current)
    if form.is_valid():
        with transaction.atomic():
            Course.objects.filter(pk=course.pk).update(title=form.cleaned_data["title"])
            move_to_zone(course, form.cleaned_data["zone"])
        messages.success(request, "Saved.")
        return redirect("courses:settings", course.slug)
    copying = CopyForm(initial={"title": f"{course.title} (next term)"}, auto_id="copy-%s")
    return render(request, "courses/settings.html", {"course": course, "form": form, "copying": copying})


@require_POST
@for_teachers
def teachers(request: HttpRequest, course: Course) -> HttpResponse:
    name = "".join(filter(str.isprintable, request.POST.get("remove") or request.POST.get("add", ""))).strip()
    user = User.objects.filter(username=name).first()
    if "remove" not in request.POST:
        if user and is_teacher(user):
            course.teachers.add(user)
        else:
            messages.error(request, f"No teacher's account is called “{name[:150]}”. An administrator can make one.")
    elif user and course.teachers.exclude(pk=user.pk).exists():
        course.teachers.remove(user)
        grant_ended(SIGNED_IN)
        if user == request.user:
            return redirect("courses:courses")
    else:
        messages.error(request, "A course needs a teacher.")
    return redirect("courses:settings", course.slug)


@require_POST
@for_teachers
def copy(request: HttpRequest, course: Course) -> HttpResponse:
    if not (form := CopyForm(request.POST)).is_valid():
        form.report(request)
        return redirect("courses:settings", course.slug)
    messages.success(request, "This is the copy. It has no students yet, and its sets are drafts.")
    return redirect(copy_course(course, teacher(request.user), **form.cleaned_data))


@require_POST
@for_teachers
def delete(request: HttpRequest, course: Course) -> HttpResponse:
    course.erase()
    messages.success(request, f"“{course.title}” is deleted.")
    return redirect("courses:courses")
