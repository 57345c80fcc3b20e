"""Clear answers for the faults that any view can meet in the stored data."""

import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from recognition.models import NewerDataError

logger = logging.getLogger(__name__)

NOT_SAVED = (
    "The server cannot use its database at the moment; its disk may be full. "
    "What was saved before is safe. Try again later, or tell whoever runs it."
)


class Trouble(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NewerDataError):
            return _answer(request, "Saved by a newer release", str(error), 409)
        if isinstance(error, OperationalError):
            logger.error("The database failed: %s", error)
            return _answer(request, "That was not done", NOT_SAVED, 503)
        return None


def _answer(request: HttpRequest, title: str, message: str, status: int) -> HttpResponse:
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse({"message": message}, status=status)
    # Without the request, whose user would be looked up in the database.
    return HttpResponse(render_to_string("trouble.html", {"title": title, "message": message}), status=status)
