"""The roster's pages: the list, one student, and the ways of giving out their links."""

from typing import Any

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recognition.graphs.exports.text import csv_bytes
from sketchsite.courses.forms import Form, LineField
from sketchsite.courses.grades.gradebook import by_name
from sketchsite.courses.homework.progress import progress
from sketchsite.courses.models import Course, Student
from sketchsite.courses.models.people import MAX_NAME
from sketchsite.courses.roles import for_teachers
from sketchsite.courses.roster.cells import MAX_BYTES, RosterError, tables_of_file, tables_of_text
from sketchsite.courses.roster.enrolling import enrol
from sketchsite.courses.roster.reading import read_roster
from sketchsite.downloads import file_name, file_response
from sketchsite.lan import is_local, link_for_others

SKIPPED_SHOWN = 5
SKIPPED_LENGTH = 40
QR_MASK = 2
"""Any of the eight masks scans. Trying them all takes six times as long, for each student."""


class StudentForm(Form):
    name = LineField(max_length=MAX_NAME)
    number = LineField(label="ID", max_length=MAX_NAME, required=False)
    email = LineField(max_length=MAX_NAME, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@for_teachers
def page(request: HttpRequest, course: Course) -> HttpResponse:
    text, problem = request.POST.get("text", ""), ""
    if request.method == "POST":
        try:
            upload = request.FILES.get("file")
            roster = read_roster(tables_of_file(upload.read(MAX_BYTES + 1)) if upload else tables_of_text(text))
            added, known = enrol(course, roster.people)
        except RosterError as error:
            problem = f"Nobody was added. {error}"
        else:
            already = f" {known} {pluralize(known, 'was,were')} on the roster already." if known else ""
            messages.success(request, f"Added {added} student{pluralize(added)}.{already}")
            if skipped := [f"“{' '.join(line.cells).strip()[:SKIPPED_LENGTH]}”" for line in roster.skipped]:
                more = " and more" if len(skipped) > SKIPPED_SHOWN else ""
                messages.info(request, f"Not taken for students: {', '.join(skipped[:SKIPPED_SHOWN])}{more}.")
            return redirect("courses:roster", course.slug)
    site = link_for_others(request, "")
    context = {"course": course, "students": by_name(course), "text": text, "problem": problem, "local": is_local(site)}
    return render(request, "courses/roster.html", context, status=422 if problem else 200)


@require_safe
@for_teachers
def cards(request: HttpRequest, course: Course) -> HttpResponse:
    """To print and cut up: everyone's, or that of the `student` in the query."""
    site, only = link_for_others(request, ""), request.GET.get("student")
    chosen = [_card(site, each) for each in by_name(course) if only in (None, str(each.pk))]
    return render(request, "courses/cards.html", {"course": course, "cards": chosen, "local": is_local(site)})


@require_safe
@for_teachers
def links(request: HttpRequest, course: Course) -> HttpResponse:
    """For a mail merge."""
    site = link_for_others(request, "")
    rows = [(each.identifier, each.name, each.email, site + each.get_absolute_url()) for each in by_name(course)]
    return file_response(
        csv_bytes([("id", "name", "email", "link"), *rows]), file_name(course.title, "links.csv"), "text/csv"
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_teachers
def student(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    chosen = get_object_or_404(course.students, pk=student_id)
    current = {name: getattr(chosen, name) for name in StudentForm.base_fields}
    form = StudentForm(request.POST if request.method == "POST" else None, initial=current)
    if form.is_valid():
        number = form.cleaned_data["number"]
        if number and (other := course.students.filter(number__iexact=number).exclude(pk=chosen.pk).first()):
            form.add_error("number", f"That is the ID of {other}.")
        else:
            course.students.filter(pk=chosen.pk).update(**form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("courses:student", course.slug, chosen.pk)
    context = {"course": course, "form": form, "sets": progress(chosen, course.sets.all(), for_teacher=True)}
    return render(request, "courses/student.html", context | _card(link_for_others(request, ""), chosen))


@require_POST
@for_teachers
def relink(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    get_object_or_404(course.students, pk=student_id).replace_link()
    messages.success(request, "This link is new, and the old one no longer works. Their work is as it was.")
    return redirect("courses:student", course.slug, student_id)


@require_POST
@for_teachers
def delete(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    if chosen := course.students.filter(pk=student_id).first():
        chosen.erase()
        messages.success(request, "The student is deleted, with all of their work.")
    return redirect("courses:roster", course.slug)


def _card(site: str, chosen: Student) -> dict[str, Any]:
    link = site + chosen.get_absolute_url()
    qr = segno.make_qr(link, mask=QR_MASK).svg_data_uri(light="white", border=2, omitsize=True)
    return {"student": chosen, "link": link, "qr": qr}
