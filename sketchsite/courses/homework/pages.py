"""The page on which an exercise is answered: by a student at home, or by its teacher in a preview."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sketchsite.accounts.browser import Browser
from sketchsite.boards.page import sketch_config
from sketchsite.classroom.exercises.exercise import Marking
from sketchsite.classroom.exercises.pictures import shown_solution
from sketchsite.classroom.exercises.sheets import sheet_config, sheet_context
from sketchsite.courses.homework.answers import Posed
from sketchsite.courses.models import Content


def work_page(
    request: HttpRequest,
    browser: Browser,
    content: Content,
    posed: Posed,
    marks: list[str],
    standing: dict[str, Any],
    context: dict[str, Any],
) -> HttpResponse:
    """Its socket and its requests lie under its own address. `context` says whether it `shows_solution`."""
    sketch_id, exercise, graph = posed
    is_marking = isinstance(exercise, Marking)
    config = sketch_config(request, browser, sketch_id, str(content), request.path, read_only=is_marking)
    config["urls"] |= {"new": None, "open": None}
    config["options"]["panel"] = "matrix"
    config["homework"] = {"standing": standing, "preview": "previewed" in context}
    if isinstance(exercise, Marking):
        config["exercise"] = sheet_config(exercise, graph) | {"marks": marks}
    context |= sheet_context(exercise, graph) | {
        "config": config,
        "title": str(content),
        "wording": content,
        "question": content.question,
        "role": "homework",
        "solution": shown_solution(exercise, graph) if context["shows_solution"] else None,
    }
    if standing["closed"]:
        context["advice"] = ""
    return render(request, "courses/marking.html" if is_marking else "courses/drawing.html", context)
