"""Handing a shared device to the next participant, who must not reach the last one's pages by going back.

A browser's history cannot be cleared, so a cookie lists the links that this device no longer opens. The link that a
participant keeps differs from the addresses in that history by MINE, and opens anywhere.
"""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from sketchsite.studies.models import Participant, Study
from sketchsite.studies.taking.enrolment import find

COOKIE = "sketchsite_handed_over"
COOKIE_AGE = timedelta(days=400)
MINE = "mine"
REMEMBERED = 100
"""A tab's history has 50 pages, or 100 in Safari."""
MARK_LENGTH = 12

View = Callable[[HttpRequest, str], HttpResponse]


def hand_over(request: HttpRequest, participant: Participant, secret: str) -> HttpResponse:
    return _with_marks(request, _start(participant), [*_marks(request), _mark(secret)])


def unless_handed_over(view: View) -> View:
    """For the views under a participant's link. They redirect, so that the address bar shows no secret either."""

    @wraps(view)
    def wrapper(request: HttpRequest, secret: str) -> HttpResponse:
        marks, mark = _marks(request), _mark(secret)
        if MINE in request.GET:
            return _with_marks(request, redirect(request.path), [each for each in marks if each != mark])
        return _start(find(secret)) if mark in marks else view(request, secret)

    return wrapper


def _start(last: Participant | None) -> HttpResponse:
    """Where the next person begins."""
    if last and last.study.entry == Study.Entry.SHARED and not (last.preview or last.study.parameters):
        return redirect(last.study.link())
    return redirect("studies:ready")


def _mark(secret: str) -> str:
    return hashlib.sha256(f"handed over {secret}".encode()).hexdigest()[:MARK_LENGTH]


def _marks(request: HttpRequest) -> list[str]:
    return [mark for mark in request.COOKIES.get(COOKIE, "").split(".") if mark.isascii() and mark.isalnum()]


def _with_marks(request: HttpRequest, response: HttpResponse, marks: list[str]) -> HttpResponse:
    kept = ".".join(marks[-REMEMBERED:])
    response.set_cookie(COOKIE, kept, COOKIE_AGE, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response
