"""Ownership without an account: each browser keeps a random secret in a cookie, and the database keeps its hash."""

import hashlib
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from recognition.live.access import DeletedError, DeniedError
from recognition.models import Sketch
from sketchsite.boards.models import Board, DeletedBoard, Key, Owner
from sketchsite.security import TLS_PREFIX

COOKIE = "sketchsite_owner"
COOKIE_AGE = timedelta(days=400)
"""The most that browsers allow. Every visit starts it again, and the secret itself never expires."""
SECRET = re.compile(r"[A-Za-z0-9_-]{32}")
MAX_BOARDS = 2_000


class TooManyBoardsError(Exception):
    pass


@dataclass(frozen=True)
class Browser:
    """Nothing is stored for a browser until it saves something."""

    secret: str

    @classmethod
    def from_cookies(cls, cookies: Mapping[str, str]) -> "Browser":
        secret = cookies.get(TLS_PREFIX + COOKIE) or cookies.get(COOKIE, "")
        return cls(secret if SECRET.fullmatch(secret) else secrets.token_urlsafe(24))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.secret.encode()).hexdigest()

    def owner(self) -> Owner | None:
        return Owner.objects.filter(keys=self.digest).first()

    def saved_owner(self) -> Owner:
        if owner := self.owner():
            return owner
        try:
            with transaction.atomic():
                return Key.objects.create(digest=self.digest, owner=Owner.objects.create()).owner
        except IntegrityError:  # another tab was first
            return Owner.objects.get(keys=self.digest)

    def new_board_id(self) -> UUID:
        """Half random and half this browser's signature, which proves whose a board is before it has a row."""
        return self._signed(secrets.token_bytes(8))

    def _signed(self, nonce: bytes) -> UUID:
        return UUID(bytes=nonce + salted_hmac(self.secret, nonce, algorithm="sha256").digest()[:8])

    def board(self, board_id: UUID) -> Board:
        """This browser's board, which is unsaved while it is blank. Raises DeniedError or DeletedError."""
        if board := Board.objects.filter(pk=board_id, owner__keys=self.digest).first():
            return board
        if DeletedBoard.objects.filter(id=board_id).exists():
            raise DeletedError("This board was deleted.")
        if not secrets.compare_digest(board_id.bytes, self._signed(board_id.bytes[:8]).bytes):
            raise DeniedError("This board belongs to another browser. Open your recovery link here to reach it.")
        return Board(sketch_id=board_id)

    @transaction.atomic
    def saved_board(self, board_id: UUID) -> Board:
        """Like `board`, but makes the rows of a blank one. May also raise TooManyBoardsError."""
        board = self.board(board_id)
        if board.owner_id is not None:
            return board
        owner = self.saved_owner()
        if owner.boards.count() >= MAX_BOARDS:
            raise TooManyBoardsError(
                f"You have {MAX_BOARDS:,} boards, which is the limit. Delete some to save this one."
            )
        sketch, _ = Sketch.objects.get_or_create(id=board_id)
        return Board.objects.get_or_create(sketch=sketch, defaults={"owner": owner})[0]


def with_browser(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the view its Browser after the request, and renews the cookie."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        browser = Browser.from_cookies(request.COOKIES)
        try:
            response = view(request, browser, **kwargs)
        except DeniedError as error:
            raise PermissionDenied(str(error)) from None
        except DeletedError as error:
            raise Http404(str(error)) from None
        except TooManyBoardsError as error:
            response = JsonResponse({"message": str(error)}, status=422)
        name = TLS_PREFIX + COOKIE if request.is_secure() and not settings.BEHIND_PROXY else COOKIE
        response.set_cookie(name, browser.secret, COOKIE_AGE, secure=request.is_secure(), httponly=True, samesite="Lax")
        add_never_cache_headers(response)
        return response

    return wrapper
