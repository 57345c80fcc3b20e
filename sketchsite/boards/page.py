"""What the board's page is told about the sketch that it shows."""

from typing import Any
from uuid import UUID

import msgspec
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse

from recognition.graphs.algorithms.run import ALGORITHMS
from recognition.graphs.editing.moves import DRAGGING
from recognition.graphs.exports.formats import FORMATS
from recognition.live import store
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.models import Owner
from sketchsite.boards.bars import PAGING_BARS, SHARING_BARS
from sketchsite.boards.models import Board
from sketchsite.boards.options import Options
from sketchsite.boards.ownership import as_user
from sketchsite.boards.paging import book_config
from sketchsite.lan import link_for_others


def sketch_config(
    request: HttpRequest, browser: Browser, sketch_id: UUID, title: str, address: str, read_only: bool
) -> dict[str, Any]:
    """For a sketch whose socket, runs and exports lie under `address`. It cannot be renamed or shared."""
    store.latest(sketch_id)  # refuses a sketch of a newer release here, where a page can say so
    return {
        "id": sketch_id,
        "title": title,
        "socket": f"/ws{address}",
        "readOnly": read_only,
        "options": options_of(as_user(browser, request.user).owner() or Browser(browser.secret).owner()),
        "csrf": get_token(request),
        "dragging": DRAGGING,
        "shareUrl": None,
        "book": None,
        "algorithms": [
            {name: getattr(each, name) for name in ("name", "title", "tab", "needs", "takes", "weighs")}
            for each in ALGORITHMS.values()
        ],
        "formats": [{"name": name, "title": form.title, "group": form.group} for name, form in FORMATS.items()],
        "urls": {
            **{name: reverse(f"boards:{name}") for name in ("new", "list", "options", "trainer")},
            "open": None if read_only else reverse("boards:open"),
            "board": address,
            "run": f"{address}run/",
            "export": f"{address}export/",
            "rename": None,
            "share": None,
        },
    }


def owner_config(request: HttpRequest, browser: Browser, board: Board, page: UUID | None = None) -> dict[str, Any]:
    """For a board that opens at `page`. Without one it is the board's first sketch alone, which cannot be turned."""
    base = reverse("boards:list")
    config = sketch_config(request, browser, page or board.pk, board.title, f"{base}{page or board.pk}/", False)
    if page and not PAGING_BARS.reason(board):
        config["book"] = book_config(board.book, base, True, base + "{page}/")
    config["urls"] |= {name: reverse(f"boards:{name}", args=[board.pk]) for name in ("rename", "share")}
    if SHARING_BARS.reason(board):
        config["urls"]["share"] = None
    return config | {"shareUrl": share_url(request, board)}


def options_of(owner: Owner | None) -> dict[str, Any]:
    chosen = owner.options if owner else {}
    return {name: chosen.get(name, default) for name, default in msgspec.to_builtins(Options()).items()}


def share_url(request: HttpRequest, board: Board) -> str | None:
    return link_for_others(request, reverse("boards:view", args=[board.share_token])) if board.share_token else None
