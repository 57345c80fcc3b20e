"""Who is on a socket, and telling open sockets when that may have changed."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest

from recognition.live.announce import GRANTS, grant_ended
from recognition.live.origin import Receive, Scope, Send
from sketchsite.accounts.browser import Browser, secret_in
from sketchsite.accounts.models import key_group

SIGNED_IN = "signed-in"
"""One group will do for all accounts: few sockets have one, and they seldom change."""


def socket_user(scope: dict[str, Any]) -> User | AnonymousUser:
    """Who is signed in now, not who was when the socket opened. It reads the database."""
    request = HttpRequest()
    key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return get_user(request)


class Grants:
    """ASGI middleware, inside the one for cookies. It notes what a socket's rights may rest on."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        groups = [SIGNED_IN] if settings.SESSION_COOKIE_NAME in scope["cookies"] else []
        if secret := secret_in(scope["cookies"]):
            groups.append(key_group(Browser(secret).digest))
        await self.application({**scope, GRANTS: groups}, receive, send)


def on_account_changed(update_fields: frozenset[str] | None = None, **kwargs: Any) -> None:
    """For the signals of sessions, accounts and their groups."""
    if update_fields != {"last_login"}:
        grant_ended(SIGNED_IN)
