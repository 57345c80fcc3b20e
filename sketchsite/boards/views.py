"""The board's page, and what an owner does to a board."""

from contextlib import suppress
from typing import Any
from uuid import UUID

import msgspec
from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recognition.live.access import DeletedError
from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.accounts.models import Owner
from sketchsite.boards.bars import SHARING_BARS
from sketchsite.boards.models import MAX_TITLE, UNTITLED, Board
from sketchsite.boards.options import Options
from sketchsite.boards.ownership import new_board_id, own_board, readable_board, saved_board, with_account
from sketchsite.boards.page import options_of, owner_config, share_url, sketch_config
from sketchsite.boards.paging import book_config


@require_safe
@with_account
def new(request: HttpRequest, browser: Browser) -> HttpResponse:
    blank = Board(sketch_id=new_board_id(browser))
    return _page(request, owner_config(request, browser, blank, blank.pk))


@require_safe
@with_account
def board(request: HttpRequest, browser: Browser, board_id: UUID) -> HttpResponse:
    found = readable_board(browser, board_id)
    return _page(request, owner_config(request, browser, found, found.book.opens_at(board_id)))


@require_safe
@with_account
def view(request: HttpRequest, browser: Browser, token: str, page_id: UUID | None = None) -> HttpResponse:
    board, base = get_object_or_404(Board, share_token=token), reverse("boards:view", args=[token])
    page = board.book.opens_at(page_id)
    address = base if page_id is None and page == board.pk else f"{base}{page}/"
    config = sketch_config(request, browser, page, board.title, address, read_only=True)
    return _page(request, config | {"book": book_config(board.book, base, False, base + "{page}/")})


@require_POST
@with_account
def rename(request: HttpRequest, browser: Browser, board_id: UUID) -> HttpResponse:
    own_board(browser, board_id)
    try:
        title = forms.CharField(max_length=MAX_TITLE).clean(" ".join(request.POST.get("title", "").split()) or UNTITLED)
    except forms.ValidationError as error:
        return JsonResponse({"message": error.messages[0]}, status=400)
    Board.objects.filter(pk=saved_board(browser, board_id).pk).update(title=title)
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse({"title": title})
    return redirect("boards:list")


@require_POST
@with_account
def delete(request: HttpRequest, browser: Browser, board_id: UUID) -> HttpResponse:
    with suppress(DeletedError):
        saved_board(browser, board_id).sketch.delete()
    return redirect("boards:list")


@require_POST
@with_account
def share(request: HttpRequest, browser: Browser, board_id: UUID) -> HttpResponse:
    shared = request.POST.get("shared")
    if shared not in ("0", "1"):
        return JsonResponse({"message": "shared must be 1 or 0."}, status=400)
    board = saved_board(browser, board_id)
    if shared == "1" and (reason := SHARING_BARS.reason(board)):
        return JsonResponse({"message": reason}, status=422)
    board.share(shared == "1")
    return JsonResponse({"shareUrl": share_url(request, board)})


@require_POST
@with_account
def options(request: HttpRequest, browser: Browser) -> HttpResponse:
    try:
        chosen = msgspec.json.decode(request.body, type=dict[str, str | bool])
        reset = chosen.pop("reset", False) is True
        msgspec.convert(chosen, Options)
    except (msgspec.DecodeError, UnicodeError) as error:
        return JsonResponse({"message": str(error)}, status=400)
    with transaction.atomic():
        owner = Owner.objects.select_for_update().get(id=browser.saved_owner().id)
        owner.options = chosen if reset else owner.options | chosen
        owner.save(update_fields=["options"])
    return JsonResponse(options_of(owner))


@require_http_methods(["GET", "HEAD", "POST"])
@with_browser
def recover(request: HttpRequest, browser: Browser, token: str) -> HttpResponse:
    owner = Browser(token).owner()
    if owner is None:
        raise Http404("Nothing is saved under this recovery link.")
    if request.method != "POST":
        return render(request, "boards/recover.html", {"count": owner.boards.count()})
    owner.absorb(browser.saved_owner())
    return redirect("boards:list")


def _page(request: HttpRequest, config: dict[str, Any]) -> HttpResponse:
    return render(request, "boards/board.html", {"title": config["title"], "config": config})
