"""Runs and exports of a board's stored interpretation, for its owner or through its view-only link."""

import re
from typing import Any
from uuid import UUID

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_safe

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Run
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import FORMATS, export, export_pages, is_picture, remarks_on
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.items import Graph
from recognition.models import StoredItem
from recognition.pages.book import Book
from recognition.pages.drawings import drawing_of
from sketchsite.accounts.browser import Browser
from sketchsite.boards.bars import RUNNING_BARS
from sketchsite.boards.models import Board
from sketchsite.boards.ownership import readable_board, shared_page, with_account
from sketchsite.downloads import attachment, file_name

STEP = re.compile("[0-9]{1,9}")


@require_safe
@with_account
def run(request: HttpRequest, browser: Browser, **address: Any) -> HttpResponse:
    board, page = _page(browser, **address)
    return _barred(request, board) or run_response(request, page)


@require_safe
@with_account
def download(request: HttpRequest, browser: Browser, **address: Any) -> HttpResponse:
    board, page = _page(browser, **address)
    return _barred(request, board) or export_response(request, page, board.title, whole_board=True)


def graph_of(sketch_id: UUID) -> Graph:
    return Graph.from_items(StoredItem.objects.interpretation(sketch_id))


def run_response(request: HttpRequest, sketch_id: UUID) -> HttpResponse:
    try:
        steps = _run(_subject(sketch_id, request.GET), request.GET)
    except AlgorithmError as error:
        return _refusal(error)
    return HttpResponse(msgspec.json.encode(steps.verdict or steps), content_type="application/json")


def export_response(request: HttpRequest, sketch_id: UUID, title: str, whole_board: bool = False) -> HttpResponse:
    """Of one page. Only with `whole_board` does a PDF hold the other pages too, or a file's name number the page."""
    name = request.GET.get("format", "")
    try:
        if is_picture(name):
            content, subject, pages = _pictures(request.GET, sketch_id, title, whole_board)
        else:
            graph = _subject(sketch_id, request.GET)
            wants_run = name in FORMATS and FORMATS[name].group == "Run" and request.GET.get("algorithm")
            steps = _run(graph, request.GET) if wants_run else None
            content, pages = export(graph, name, request.GET.get("absent") or "empty", steps), [Drawing(graph)]
            subject = steps.algorithm if steps else FORMATS[name].group.lower()
    except (AlgorithmError, ExportError) as error:
        return _refusal(error)
    filename = file_name(title, f"{subject}.{FORMATS[name].extension}", untitled="board")
    headers = attachment(filename) | {"Export-Remarks": " ".join(remarks_on(pages, name))}
    return HttpResponse(content, content_type=FORMATS[name].media_type, headers=headers)


def _pictures(query: QueryDict, page: UUID, title: str, whole_board: bool) -> tuple[bytes, str, list[Drawing]]:
    """The file, what its name says after the title, and the pages in it."""
    name, pages = query.get("format", ""), Book.of(page).pages() if whole_board else [page]
    if FORMATS[name].group == "Board":
        subject = ""
    else:
        subject, pages = f"page-{pages.index(page) + 1}" if page in pages and len(pages) > 1 else "graph", [page]
    drawings = [drawing_of(each, as_drawn=query.get("look") == "drawn") for each in pages]
    return export_pages(drawings, name, title), subject, drawings


def _page(
    browser: Browser, board_id: UUID | None = None, token: str = "", page_id: UUID | None = None
) -> tuple[Board, UUID]:
    if board_id:
        return readable_board(browser, board_id), board_id
    try:
        return shared_page(token, page_id)
    except Board.DoesNotExist:
        raise Http404 from None


def _barred(request: HttpRequest, board: Board) -> JsonResponse | None:
    reason = RUNNING_BARS.reason(board) if request.GET.get("algorithm") else None
    return _refusal(AlgorithmError(reason)) if reason else None


def _subject(sketch_id: UUID, query: QueryDict) -> Graph:
    """The whole graph, or the part whose nodes the query names."""
    return graph_of(sketch_id).part(set(filter(None, query.get("part", "").split(","))))


def _run(graph: Graph, query: QueryDict) -> Run:
    source, target = query.get("source") or None, query.get("target") or None
    step = query.get("step", "")
    guess = (int(step) if STEP.fullmatch(step) else -1, query.get("guess", "")) if "guess" in query else None
    return run_algorithm(graph, query.get("algorithm", ""), source, target, query.get("word"), guess)


def _refusal(error: AlgorithmError | ExportError) -> JsonResponse:
    return JsonResponse({"message": str(error), "edge": error.edge}, status=422)
