"""The endpoint that a proxy or a monitor asks."""

from datetime import timedelta

from channels.layers import get_channel_layer
from django import db
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sketchsite.models import Tally

PROBE_LIFE = timedelta(minutes=1)


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Only the database makes it a 503: without Redis drawing goes on, and a proxy should keep sending people here."""
    try:
        # A full disk still reads, so this writes.
        Tally.objects.update_or_create(key="health", defaults={"expires": timezone.now() + PROBE_LIFE})
        database = True
    except db.Error:
        database = False
    layer = get_channel_layer().is_connected()
    status = "down" if not database else "ok" if layer else "degraded"
    return JsonResponse(
        {"status": status, "database": database, "channel_layer": layer}, status=200 if database else 503
    )
