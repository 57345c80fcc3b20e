"""How students get in: the form, and the address and QR code that lead to it."""

import re
from typing import Any

import segno
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.classroom.handouts import catch_up
from sketchsite.classroom.models import MAX_NICKNAME, JoinError, Lesson, Student, visible_part
from sketchsite.lan import is_local, link_for_others
from sketchsite.throttle import Throttle

WRONG_CODES = Throttle("join", limit=300, seconds=600)


class JoinForm(forms.Form):
    code = forms.CharField(
        label="Class code",
        max_length=20,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}),
    )
    nickname = forms.CharField(
        max_length=MAX_NICKNAME,
        help_text="Your teacher sees it with your work, and may show it to the class.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_code(self) -> str:
        return re.sub(r"[\s-]", "", self.cleaned_data["code"]).upper()

    def clean_nickname(self) -> str:
        nickname = " ".join(self.cleaned_data["nickname"].split())
        visible = visible_part(nickname)
        if not visible or not visible.isprintable():
            raise forms.ValidationError("A nickname can hold only printable characters.")
        return nickname


@require_http_methods(["GET", "HEAD", "POST"])
@with_browser
def join(request: HttpRequest, browser: Browser, code: str = "") -> HttpResponse:
    """Only a POST tells whether a code is right, and wrong ones are counted."""
    joined = Student.objects.filter(digest=browser.digest, removed=False).exclude(lesson__code=None)
    if request.method != "POST":
        if student := joined.filter(lesson__code=code.upper()).first():
            return redirect("classroom:follow", student.lesson_id)
        form = JoinForm(initial={"code": code.upper()}, label_suffix="")
    elif (form := JoinForm(request.POST, label_suffix="")).is_valid():
        if WRONG_CODES.blocked(request):
            return WRONG_CODES.refusal(request)
        if lesson := Lesson.objects.filter(code=form.cleaned_data["code"]).first():
            try:
                catch_up(lesson.join(browser, form.cleaned_data["nickname"]), browser)
            except JoinError as error:
                form.add_error("nickname", str(error))
            else:
                return redirect("classroom:work" if lesson.task_id else "classroom:follow", lesson.id)
        else:
            WRONG_CODES.count(request)
            form.add_error("code", "No open class has this code.")
    context = {"form": form, "joined": joined.select_related("lesson")}
    return render(request, "classroom/join.html", context)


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
