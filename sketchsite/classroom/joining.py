"""How students get in: the form, and the address and QR code that lead to it."""

import re
from typing import Any

import segno
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.classroom import seats
from sketchsite.classroom.handouts import catch_up
from sketchsite.classroom.models import MAX_NICKNAME, Lesson, Student
from sketchsite.classroom.roles import for_student
from sketchsite.lan import is_local, link_for_others
from sketchsite.throttle import Throttle

WRONG_CODES = Throttle("join", limit=300, seconds=600)


class CodeField(forms.CharField):
    widget = forms.TextInput({"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"})

    def to_python(self, value: Any) -> str:
        return re.sub(r"[\s-]", "", super().to_python(value) or "").upper()


class JoinForm(forms.Form):
    code = CodeField(label="Class code", max_length=20)
    nickname = forms.CharField(
        max_length=MAX_NICKNAME,
        help_text="Your teacher sees it with your work, and may show it to the class.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    seat = CodeField(
        label="Seat code",
        max_length=20,
        required=False,
        help_text="Tap your name in the class on your other device, or ask your teacher.",
    )

    def clean_nickname(self) -> str:
        nickname = " ".join(self.cleaned_data["nickname"].split())
        visible = seats.visible_part(nickname)
        if not visible or not visible.isprintable():
            raise forms.ValidationError("A nickname can hold only printable characters.")
        return nickname


@require_http_methods(["GET", "HEAD", "POST"])
@with_browser
def join(request: HttpRequest, browser: Browser, code: str = "") -> HttpResponse:
    """Only a POST tells whether a code is right, and wrong ones are counted."""
    joined = Student.objects.filter(digest=browser.digest, removed=False).exclude(lesson__code=None)
    context: dict[str, Any] = {"joined": joined.select_related("lesson")}
    if request.method != "POST":
        form = JoinForm(initial={"code": code.upper()}, label_suffix="")
    elif (form := JoinForm(request.POST, label_suffix="")).is_valid():
        if WRONG_CODES.blocked(request):
            return WRONG_CODES.refusal(request)
        if (lesson := Lesson.objects.filter(code=form.cleaned_data["code"]).first()) is None:
            WRONG_CODES.count(request)
            form.add_error("code", "No open class has this code.")
        else:
            nickname, seat = form.cleaned_data["nickname"], form.cleaned_data["seat"]
            same_person = {"same": True, "other": False}.get(request.POST.get("person", ""))
            try:
                catch_up(seats.join(lesson, browser, nickname, seat, same_person), browser)
            except seats.OccupiedError as error:
                return render(request, "classroom/who.html", {"form": form, "seated": error.student})
            except seats.JoinError as error:
                context["taken"] = isinstance(error, seats.TakenError)
                if seat:
                    WRONG_CODES.count(request)
                form.add_error("seat" if seat and context["taken"] else "nickname", str(error))
            else:
                return redirect("classroom:work" if lesson.task_id else "classroom:follow", lesson.id)
    return render(request, "classroom/join.html", context | {"form": form})


@require_POST
@for_student
def leave(request: HttpRequest, browser: Browser, student: Student) -> HttpResponse:
    seats.leave(student)
    return redirect("classroom:join", student.lesson.code)


def invitation(request: HttpRequest, lesson: Lesson) -> dict[str, Any] | None:
    if lesson.code is None:
        return None
    link = link_for_others(request, reverse("classroom:join", args=[lesson.code]))
    return {
        "address": link.removeprefix("http://").removesuffix(f"/{lesson.code}/"),
        "code": lesson.code,
        "link": link,
        "qr": segno.make_qr(link).svg_data_uri(light="white", border=2, omitsize=True),
        "local": is_local(link),
    }
