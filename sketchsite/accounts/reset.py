"""Resetting an owner's secret, which signs out their other browsers and ends their recovery links.

It takes two requests. The old secrets end only once the browser has shown that it holds the new one, so a lost
answer shuts nobody out.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from sketchsite.accounts.browser import Browser, remember, with_browser
from sketchsite.accounts.models import Key


@require_POST
@with_browser
def begin(request: HttpRequest, browser: Browser) -> HttpResponse:
    """Gives this browser a new secret. The old ones last until it comes back with that."""
    renewed = Browser.new()
    Key.objects.create(digest=renewed.digest, owner=browser.saved_owner())
    response = redirect("reset-finish", preserve_request=True)
    remember(request, response, renewed)
    return response


@require_POST
@with_browser
def finish(request: HttpRequest, browser: Browser) -> HttpResponse:
    """Retires the owner's other secrets."""
    if key := Key.objects.filter(digest=browser.digest).first():
        key.retire_others()
    return redirect(reverse("boards:list", query={"reset": 1}))
