"""What pages may load, who is on a socket, and what logs may hold."""

import ipaddress
import logging
import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)

TLS_PREFIX = "__Secure-"
"""For the cookies of `serve --certificate`. Browsers let no plain page replace a secure cookie, so under their usual
names they would shut the browser out once the laptop serves without its certificate again."""

IPV4 = re.compile(r"\b\d{1,3}(?:\.\d{1,3}){3}\b")
MAYBE_IPV6 = re.compile(r"(?<![\w:])[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*")
SECRET_IN_PATH = re.compile(r"/(join|learn|recover|setup|study|take|view)/[\w-]+")

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    """Middleware that bars inline scripts and styles, and everything from other sites."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class PrivateFormatter(logging.Formatter):
    """Leaves out IP addresses, which Daphne puts in its warnings, and the secret part of links."""

    def format(self, record: logging.LogRecord) -> str:
        text = IPV4.sub("[address]", super().format(record))
        return SECRET_IN_PATH.sub(r"/\1/[secret]", MAYBE_IPV6.sub(_hide_ipv6, text))


def _hide_ipv6(match: re.Match[str]) -> str:
    try:
        ipaddress.IPv6Address(match[0])
    except ValueError:
        return match[0]
    return "[address]"
