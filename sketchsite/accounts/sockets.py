"""Who is on a socket."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest


def socket_user(scope: dict[str, Any]) -> User | AnonymousUser:
    """Who is signed in now, not who was when the socket opened. It reads the database."""
    request = HttpRequest()
    key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return get_user(request)
