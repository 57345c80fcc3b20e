"""Runs and exports of a board's stored interpretation, for its owner or through its view-only link."""

import re
from typing import Any
from uuid import UUID

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Run
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import FORMATS, export
from recognition.graphs.items import Graph
from recognition.models import StoredItem
from sketchsite.accounts.browser import Browser
from sketchsite.boards.bars import RUNNING_BARS
from sketchsite.boards.models import Board
from sketchsite.boards.ownership import readable_board, shared_page, with_account

MAX_STEM = 50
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
    return _barred(request, board) or export_response(request, page, board.title)


def graph_of(sketch_id: UUID) -> Graph:
    return Graph.from_items(StoredItem.objects.interpretation(sketch_id))


def run_response(request: HttpRequest, sketch_id: UUID) -> HttpResponse:
    try:
        steps = _run(_subject(sketch_id, request.GET), request.GET)
    except AlgorithmError as error:
        return _refusal(error)
    return HttpResponse(msgspec.json.encode(steps.verdict or steps), content_type="application/json")


def export_response(request: HttpRequest, sketch_id: UUID, title: str) -> HttpResponse:
    graph, name = _subject(sketch_id, request.GET), request.GET.get("format", "")
    try:
        wants_run = name in FORMATS and FORMATS[name].group == "Run" and request.GET.get("algorithm")
        steps = _run(graph, request.GET) if wants_run else None
        content = export(graph, name, request.GET.get("absent") or "empty", steps)
    except (AlgorithmError, ExportError) as error:
        return _refusal(error)
    stem = slugify(title, allow_unicode=True)[:MAX_STEM] or "board"
    filename = f"{stem}-{steps.algorithm if steps else FORMATS[name].group.lower()}.{FORMATS[name].extension}"
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    headers = {"Content-Disposition": disposition, "Export-Remarks": " ".join(FORMATS[name].remarks(graph))}
    return HttpResponse(content, content_type=FORMATS[name].media_type, headers=headers)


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
