"""Limits on how often one source may try something, counted under keyed hashes that last minutes.

The counts are in the database, so they hold across processes. Without the secret key they say nothing of the source.
"""

import math
from dataclasses import dataclass
from datetime import UTC, datetime
from ipaddress import IPv6Address, ip_address, ip_network
from time import time

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from sketchsite.models import Tally

SUBSCRIBER_PREFIX = 64


@dataclass(frozen=True)
class Throttle:
    """Allows `limit` counted attempts in each period of `seconds`, for each address and `subject`.

    A class shares one address. So count failures where you can, and else allow for several hundred people.
    """

    name: str
    limit: int
    seconds: int
    by_address: bool = True
    """False counts a subject's attempts together, wherever they come from."""

    def blocked(self, request: HttpRequest, subject: str = "") -> bool:
        return Tally.objects.filter(key=self._key(request, subject), count__gte=self.limit).exists()

    def count(self, request: HttpRequest, subject: str = "") -> None:
        key = self._key(request, subject)
        with transaction.atomic():
            Tally.objects.bulk_create([Tally(key=key, expires=self._end())], ignore_conflicts=True)
            Tally.objects.filter(key=key).update(count=F("count") + 1)

    def allow(self, request: HttpRequest, subject: str = "") -> bool:
        """Counts an attempt unless it is past the limit. Attempts made at the same moment cannot slip through."""
        if self.blocked(request, subject):
            return False
        with transaction.atomic():
            self.count(request, subject)
            return not Tally.objects.filter(key=self._key(request, subject), count__gt=self.limit).exists()

    def forgive(self, request: HttpRequest, subject: str = "") -> None:
        """Takes back one attempt, which turned out to be good."""
        Tally.objects.filter(key=self._key(request, subject), count__gt=0).update(count=F("count") - 1)

    def seconds_left(self) -> int:
        """Until the counts start again."""
        return math.ceil(self._end().timestamp() - time())

    def refusal(self, request: HttpRequest) -> HttpResponse:
        seconds = self.seconds_left()
        response = render(request, "429.html", {"minutes": math.ceil(seconds / 60)}, status=429)
        response["Retry-After"] = seconds
        return response

    def _end(self) -> datetime:
        return datetime.fromtimestamp((time() // self.seconds + 1) * self.seconds, UTC)

    def _key(self, request: HttpRequest, subject: str) -> str:
        address = source(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))
        counted = f"{address} {subject}" if self.by_address else subject
        return salted_hmac(f"{self.name} {self._end()}", counted, algorithm="sha256").hexdigest()


def forget_expired() -> None:
    """Deletes the counts whose time is over."""
    # Looking first spares SQLite's write lock.
    if (expired := Tally.objects.filter(expires__lte=datetime.fromtimestamp(time(), UTC))).exists():
        expired.delete()


def source(peer: str, forwarded_for: str) -> str:
    """The client's address, or with IPv6 its network, in which it could pick any address."""
    # The proxy adds the last entry. A client can forge those before it.
    text = forwarded_for.rpartition(",")[2].strip() if settings.BEHIND_PROXY and forwarded_for else peer
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, SUBSCRIBER_PREFIX), strict=False))
    return str(address)
