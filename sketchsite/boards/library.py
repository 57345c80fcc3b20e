"""My boards: the list and its search, duplicating a board, and an account's adoption of a browser's boards."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import segno
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recognition.live.access import DeniedError
from recognition.live.announce import grant_ended
from recognition.models import Sketch
from recognition.pages.models import Page
from sketchsite.accounts.browser import Browser, LimitError
from sketchsite.accounts.models import Owner, key_group
from sketchsite.boards.bars import COPYING_BARS, why_withheld
from sketchsite.boards.models import MAX_TITLE, Board
from sketchsite.boards.ownership import SignedIn, new_board_id, owners_of, readable_board, saved_board, with_account
from sketchsite.lan import link_for_others

QR_SCALE = 4
COPY = " (copy)"
UNUSED_IN_CLASS = Q(sketch__seq=0, students__isnull=False, sketch__page=None)
"""A class makes each student a board before they draw. It is kept for strokes that may be waiting offline."""
SEATED = Q(students__lesson__code__isnull=False)
"""Boards that go with a seat in an open class, and so stay with the browser that holds the seat."""


@dataclass(frozen=True)
class Entry:
    """A board in the list. `cover` is its first page, and `drawn` says whether that has anything to show."""

    board: Board
    cover: UUID
    drawn: bool
    pages: int
    nodes: int
    edges: int
    updated: datetime


def entries(boards: QuerySet[Board], search: str = "") -> list[Entry]:
    """Those whose titles hold every word of `search`, in any letter case. The latest changed comes first."""
    words = search.casefold().split()
    found = [
        each for each in boards.annotate(withheld=why_withheld()) if all(w in each.title.casefold() for w in words)
    ]
    live = Page.objects.filter(root__board__in=boards, deleted=None)
    books = defaultdict(list)
    for root, page in live.order_by("position").values_list("root", "pk"):
        books[root].append(page)
    counts = {f"{kind}s": Count("items", filter=Q(items__kind=kind)) for kind in ("node", "edge")}
    every = Sketch.objects.filter(Q(id__in=boards.values("pk")) | Q(id__in=live.values("pk")))
    sketches: dict[UUID, Any] = {row["id"]: row for row in every.values("id", "seq", "updated").annotate(**counts)}
    listed = []
    for board in found:
        # A page that another tab has just made or deleted may be in one query and not in the next.
        if pages := [sketches[page] for page in books[board.pk] or [board.pk] if page in sketches]:
            nodes, edges = (sum(page[name] for page in pages) for name in counts)
            updated = max(page["updated"] for page in [*pages, sketches.get(board.pk, pages[0])])
            listed.append(Entry(board, pages[0]["id"], pages[0]["seq"] > 0, len(pages), nodes, edges, updated))
    return sorted(listed, key=lambda entry: entry.updated, reverse=True)


def boards_of(browser: Browser) -> QuerySet[Board]:
    return Board.objects.filter(owner__in=owners_of(browser)).exclude(UNUSED_IN_CLASS)


def adoptable(browser: Browser) -> QuerySet[Board]:
    """The boards that are the browser's own and no account's."""
    return Board.objects.filter(owner__keys=browser.digest).exclude(UNUSED_IN_CLASS).exclude(SEATED)


@require_safe
@with_account
def board_list(request: HttpRequest, browser: Browser) -> HttpResponse:
    search, recovery = request.GET.get("q", "")[:MAX_TITLE].strip(), reverse("boards:recover", args=[browser.secret])
    context = {
        "entries": entries(boards_of(browser), search),
        "search": search,
        "adoptable": adoptable(browser).count() if isinstance(browser, SignedIn) else 0,
        "recoverable": boards_of(browser).filter(owner__account=None).exists(),
        "recovery_url": request.build_absolute_uri(recovery),
        "recovery_qr": segno.make_qr(link_for_others(request, recovery)).svg_data_uri(scale=QR_SCALE, light="white"),
    }
    return render(request, "boards/list.html", context)


def copyable_board(browser: Browser, board_id: UUID) -> Board:
    """Like `readable_board`, for whatever makes a copy of it."""
    board = readable_board(browser, board_id)
    if reason := COPYING_BARS.reason(board):
        raise DeniedError(reason)
    return board


@require_POST
@with_account
def duplicate(request: HttpRequest, browser: Browser, board_id: UUID) -> HttpResponse:
    """The copy has every page, and is not shared."""
    original = copyable_board(browser, board_id)
    with transaction.atomic():
        try:
            copy = saved_board(browser, new_board_id(browser))
        except LimitError as error:
            raise DeniedError(str(error)) from None
        copy.title = original.title[: MAX_TITLE - len(COPY)] + COPY
        copy.save(update_fields=["title"])
        original.book.copy_to(copy.pk)
    return redirect("boards:list")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@with_account
def adopt(request: HttpRequest, browser: Browser) -> HttpResponse:
    """Offers to move the browser's boards into the account, and then goes on to `next`."""
    onward = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(onward, request.get_host(), request.is_secure()):
        onward = reverse("boards:list")
    boards = adoptable(browser)
    if request.method == "POST":
        _take_over(boards, Browser(browser.secret).owner(), browser.saved_owner())
    elif listed := entries(boards):
        return render(request, "boards/adopt.html", {"entries": listed, "next": onward})
    return redirect(onward)


@transaction.atomic
def _take_over(boards: QuerySet[Board], browsers: Owner | None, accounts: Owner) -> None:
    """The handwriting samples and options go with the boards. The account's own options win."""
    if browsers is None:
        return
    boards.update(owner=accounts)
    for digest in browsers.keys.values_list("digest", flat=True):
        grant_ended(key_group(digest))
    browsers.samples.update(owner=accounts)
    accounts.options = browsers.options | accounts.options
    accounts.save(update_fields=["options"])
    for owner in (browsers, accounts):
        owner.handwriting_changed()
