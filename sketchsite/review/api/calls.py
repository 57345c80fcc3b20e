"""`POST /api/recognize/`: ink in, candidates or a graph out. The ink is not stored."""

import threading
from http import HTTPStatus
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from recognition.ink.formats import jsonl
from recognition.ink.formats.common import MB
from recognition.ink.sample import Ink
from recognition.trained.models import Recogniser
from sketchsite.review import access
from sketchsite.review.models import Token
from sketchsite.review.reading import readers
from sketchsite.throttle import Throttle

MAX_BYTES = 2 * MB
MAX_STROKES = 500
MAX_POINTS = 50_000
SYMBOL_CALLS = Throttle("symbol calls", limit=600, seconds=60, by_address=False)
GRAPH_CALLS = Throttle("graph calls", limit=120, seconds=60, by_address=False)
AT_ONCE = 2
PATIENCE_SECONDS = 10
# Any site may ask, since the token alone gives leave: no cookie is read here, and browsers send none to "*".
CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Expose-Headers": "Retry-After",
    "Access-Control-Max-Age": "7200",
    "Cache-Control": "no-store",
}

_places = threading.BoundedSemaphore(AT_ONCE)


class RefusedError(Exception):
    def __init__(self, status: HTTPStatus, message: str, headers: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers or {}


@csrf_exempt
def recognize(request: HttpRequest) -> HttpResponse:
    if request.method == "OPTIONS":
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=CROSS_ORIGIN)
    try:
        return HttpResponse(msgspec.json.encode(_answer(request)) + b"\n", "application/json", headers=CROSS_ORIGIN)
    except RefusedError as error:
        return JsonResponse({"error": str(error)}, status=error.status, headers=CROSS_ORIGIN | error.headers)


def _answer(request: HttpRequest) -> Any:
    if request.method != "POST":
        raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED, "Send the ink with POST.", {"Allow": "POST, OPTIONS"})
    token = _token(request)
    throttle = GRAPH_CALLS if token.name == readers.GRAPH else SYMBOL_CALLS
    if not throttle.allow(request, token.digest):
        message = f"This token may make {throttle.limit} calls a minute."
        raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": throttle.seconds_left()})
    if token.used != (today := timezone.localdate()):
        Token.objects.filter(id=token.id).update(used=today)
    return _read(token.name, _ink(request))


def _token(request: HttpRequest) -> Token:
    """A token is worth no more than its owner's rights are now."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    tokens = Token.objects.filter(digest=Token.digest_of(secret.strip()), revoked=False)
    token = tokens.select_related("owner").first() if scheme.lower() == "bearer" else None
    if token is None:
        message = "Send a token that is not revoked, in the header “Authorization: Bearer TOKEN”."
        raise RefusedError(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
    owner = token.owner
    may_use = token.trained_id is None or Recogniser.objects.visible_to(owner).filter(id=token.trained_id).exists()
    if not (may_use and owner.is_staff and owner.has_perm(access.CALL)):
        raise RefusedError(HTTPStatus.FORBIDDEN, "This token's owner may no longer use its recogniser.")
    return token


def _ink(request: HttpRequest) -> Ink:
    body = request.read(MAX_BYTES + 1)
    if len(body) > MAX_BYTES:
        raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request may be at most {MAX_BYTES // MB} MB.")
    try:
        ink = jsonl.parse(body).strokes
    except ValueError as error:
        message = f'Send one sketch as {{"strokes": [[[x, y], ...], ...]}}: {error}.'
        raise RefusedError(HTTPStatus.BAD_REQUEST, message) from None
    if len(ink) > MAX_STROKES or sum(map(len, ink)) > MAX_POINTS:
        message = f"A sketch may have at most {MAX_STROKES:,} strokes and {MAX_POINTS:,} points."
        raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
    return ink


def _read(name: str, ink: Ink) -> Any:
    """Few at a time, so that callers leave the server to those who draw on it."""
    retry = {"Retry-After": PATIENCE_SECONDS}
    if not _places.acquire(timeout=PATIENCE_SECONDS):
        raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "The server is busy with other calls.", retry)
    try:
        return readers.read(name, ink)
    except readers.UnavailableError as error:
        raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, str(error), retry) from None
    except ValueError as error:
        raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, str(error)) from None
    finally:
        _places.release()
