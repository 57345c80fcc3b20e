"""What a participant's views share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from sketchsite.studies.models import Study

page = require_http_methods(["GET", "HEAD", "POST"])


def cookie_of(study: Study) -> str:
    """The name of the cookie in which a browser remembers its participant's link."""
    return f"sketchsite_study_{study.id}"


def notice(request: HttpRequest, title: str, text: str, status: int, **more: Any) -> HttpResponse:
    return render(request, "studies/notice.html", {"title": title, "text": text, **more}, status=status)
