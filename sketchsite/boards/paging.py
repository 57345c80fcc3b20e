"""What a page in the browser is told of a board's pages, and the changes that it asks for."""

from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import Meta, Struct

from recognition.models import Sketch
from recognition.pages.book import MAX_PAGES, Book, PageError
from sketchsite.accounts.browser import Browser
from sketchsite.boards.bars import PAGING_BARS
from sketchsite.boards.models import Board
from sketchsite.boards.ownership import readable_board, saved_board, with_account


class Change(Struct):
    action: Literal["add", "duplicate", "move", "delete", "restore"]
    page: UUID
    to: Annotated[int, Meta(ge=0, le=MAX_PAGES)] = 0


def listing(book: Book, editable: bool) -> dict[str, Any]:
    """Each page with the number of its last event, which tells when its thumbnail is out of date."""
    groups = {"pages": book.pages(), "deleted": book.deleted() if editable else []}
    seqs = dict(Sketch.objects.filter(id__in=groups["pages"] + groups["deleted"]).values_list("id", "seq"))
    return {name: [{"id": page, "seq": seqs.get(page, 0)} for page in pages] for name, pages in groups.items()}


def book_config(book: Book, base: str, editable: bool, location: str | None = None) -> dict[str, Any]:
    """For a user who turns the pages, each of which lies at `base` followed by its id.

    `location` is what the address bar is to show, with `{page}` for the id.
    """
    url = f"{base}{book.root}/pages/"
    return {"base": base, "url": url, "editable": editable, "location": location, **listing(book, editable)}


def pages_response(request: HttpRequest, book: Book) -> HttpResponse:
    """The listing, for someone who may change it. After a POST, `page` is the one that was made or changed."""
    if request.method != "POST":
        return JsonResponse(listing(book, editable=True))
    try:
        page = _apply(book, msgspec.json.decode(request.body, type=Change))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return JsonResponse({"message": str(error)}, status=400)
    except PageError as error:
        return JsonResponse({"message": str(error)}, status=422)
    return JsonResponse(listing(book, editable=True) | {"page": page})


def _apply(book: Book, change: Change) -> UUID:
    match change.action:
        case "add" | "duplicate":
            return book.add(change.page, copy=change.action == "duplicate")
        case "move":
            book.move(change.page, change.to)
        case "delete":
            book.delete(change.page)
        case "restore":
            book.restore(change.page)
    return change.page


@require_http_methods(["GET", "HEAD", "POST"])
@with_account
def own_pages(request: HttpRequest, browser: Browser, board_id: UUID) -> HttpResponse:
    board = readable_board(browser, board_id)
    if request.method == "POST":
        if reason := PAGING_BARS.reason(board):
            return JsonResponse({"message": reason}, status=422)
        saved_board(browser, board_id)
    return pages_response(request, board.book)


@require_safe
@with_account
def shared_pages(request: HttpRequest, browser: Browser, token: str, page_id: UUID) -> HttpResponse:
    return JsonResponse(listing(get_object_or_404(Board, share_token=token).book, editable=False))
