"""Ownership without an account: each browser keeps a random secret in a cookie, and the database keeps its hash."""

import hashlib
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from recognition.live.access import DeletedError, DeniedError
from sketchsite.accounts.models import Key, Owner, RetiredKey
from sketchsite.security import TLS_PREFIX

COOKIE = "sketchsite_owner"
COOKIE_AGE = timedelta(days=400)
"""The most that browsers allow. Every visit starts it again."""
SECRET = re.compile(r"[A-Za-z0-9_-]{32}")


class LimitError(Exception):
    """The owner has as many of something as they may. The message is for them."""


@dataclass(frozen=True)
class Browser:
    """Nothing is stored for a browser until it saves something."""

    secret: str

    @classmethod
    def new(cls) -> "Browser":
        return cls(secrets.token_urlsafe(24))

    @classmethod
    def from_cookies(cls, cookies: Mapping[str, str]) -> "Browser":
        """A new one if they hold no secret, or one that was reset. It reads the database."""
        browser = cls(secret_in(cookies))
        return cls.new() if not browser.secret or browser.is_retired() else browser

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.secret.encode()).hexdigest()

    def is_retired(self) -> bool:
        return RetiredKey.objects.filter(digest=self.digest).exists()

    def owner(self) -> Owner | None:
        return Owner.objects.filter(keys=self.digest).first()

    def saved_owner(self) -> Owner:
        if owner := self.owner():
            return owner
        if self.is_retired():
            raise DeniedError("This browser was signed out. Reload the page.")
        try:
            with transaction.atomic():
                return Key.objects.create(digest=self.digest, owner=Owner.objects.create()).owner
        except IntegrityError:  # another tab was first
            return Owner.objects.get(keys=self.digest)


def secret_in(cookies: Mapping[str, str]) -> str:
    """Empty if there is none."""
    secret = cookies.get(TLS_PREFIX + COOKIE) or cookies.get(COOKIE, "")
    return secret if SECRET.fullmatch(secret) else ""


def remember(request: HttpRequest, response: HttpResponse, browser: Browser) -> None:
    """Sets the cookie, unless the response does so already."""
    name = TLS_PREFIX + COOKIE if request.is_secure() and not settings.BEHIND_PROXY else COOKIE
    if name not in response.cookies:
        response.set_cookie(name, browser.secret, COOKIE_AGE, secure=request.is_secure(), httponly=True, samesite="Lax")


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
        except LimitError as error:
            response = JsonResponse({"message": str(error)}, status=422)
        # Only pages renew it. A thumbnail that was on its way during a reset would bring the old secret back.
        if response.get("Content-Type", "").startswith("text/html") or not secret_in(request.COOKIES):
            remember(request, response, browser)
        add_never_cache_headers(response)
        return response

    return wrapper
