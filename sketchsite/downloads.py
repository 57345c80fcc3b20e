"""Files that the browser saves."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

MAX_STEM = 50


def attachment(name: str) -> dict[str, str]:
    """The header that has a response saved under this name."""
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def file_response(data: bytes | str, name: str, media_type: str = "application/octet-stream") -> HttpResponse:
    """A download that the browser saves under `name`."""
    return HttpResponse(data, media_type, headers=attachment(name))


def file_name(title: str, ending: str, untitled: str = "") -> str:
    """A name made of a user's title.

    >>> file_name("Graphs 1/2", "grades.csv"), file_name("?", "graph.dot", untitled="board")
    ('graphs-12-grades.csv', 'board-graph.dot')
    >>> file_name("Week 3", ".pdf")
    'week-3.pdf'
    """
    stem = slugify(title, allow_unicode=True)[:MAX_STEM] or untitled
    return stem + ending if not stem or ending.startswith(".") else f"{stem}-{ending}"
