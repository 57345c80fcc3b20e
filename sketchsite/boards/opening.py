"""Open: turns a file or pasted text into events, which the page then sends like any others. Nothing is stored here."""

import re
from pathlib import PurePath
from typing import Any

import msgspec
import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from recognition.graphs.imports.files import holds_ink, read_networks
from recognition.graphs.imports.network import Network
from recognition.graphs.imports.notebook import Notebook
from recognition.graphs.imports.placing import fit, place_ink, place_network
from recognition.graphs.labels import written_label
from recognition.ink.files import MAX_UPLOAD_BYTES, UPLOAD_LIMIT, InkFileError, read_upload
from recognition.ink.formats.common import FormatError
from recognition.ink.geometry import bounds, resample
from recognition.ink.sample import Sample
from sketchsite.boards.models import MAX_TITLE

CHOICES_SHOWN = 48
EDGES_SHOWN = 4
PICTURE_SIZE = np.array([100.0, 100.0])
PICTURE_STROKES = 200
PICTURE_POINTS = 24
PASTED = "The text"
GROUP = re.compile("[0-9a-f]{20}")


@require_POST
def open_file(request: HttpRequest) -> HttpResponse:
    """Answers with `events`, or with `choices`, in which case the page asks again with a `choice`, counted from 1.

    With a `group`, Xournal++ notes are answered a page at a time: with the `events` of that `choice`, whose ids are the
    group's, and the number of `pages`. Without one, they are ink like any other.
    """
    upload = request.FILES.get("file")
    name = (upload.name or PASTED) if upload else PASTED
    if upload and (upload.size or 0) > MAX_UPLOAD_BYTES:
        return JsonResponse({"message": f"{name}: {UPLOAD_LIMIT}."}, status=422)
    data = upload.read() if upload else request.POST.get("text", "").encode()
    if not data.strip():
        return JsonResponse(
            {"message": f"{name} is empty." if upload else "Choose a file, or paste a graph."}, status=422
        )
    problems: list[InkFileError] = []
    choice, group, is_ink = request.POST.get("choice", ""), request.POST.get("group", ""), holds_ink(name, data)
    answer: dict[str, Any]
    try:
        if is_ink and GROUP.fullmatch(group) and (notebook := Notebook.of(name, data)):
            page = notebook.page(_chosen(choice, len(notebook)), f"{group}_")
            answer = {"pages": len(notebook), "events": page.events, "notes": page.remarks}
        elif found := read_upload(name, data, problems.append) if is_ink else read_networks(data):
            answer = _answer(list(found), choice)
        else:
            raise problems[0]
    except FormatError as error:
        return JsonResponse({"message": f"{error.in_file(name)}."}, status=422)
    except InkFileError as error:
        return JsonResponse({"message": f"{error}."}, status=422)
    if problems:
        answer["notes"] += [f"Skipped what could not be read ({len(problems)} in all). {problems[0]}."]
    answer["title"] = PurePath(name.removesuffix(".gz")).stem[:MAX_TITLE] if upload else None
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")


def _answer(found: list[Sample | Network], choice: str) -> dict[str, Any]:
    if len(found) > 1 and not choice:
        return {"count": len(found), "choices": list(map(_choice, found[:CHOICES_SHOWN])), "notes": []}
    chosen = found[_chosen(choice, len(found))]
    if isinstance(chosen, Network):
        return {"events": [place_network("0", chosen)], "notes": chosen.notes}
    return {"events": place_ink(chosen.strokes), "notes": []}


def _chosen(choice: str, count: int) -> int:
    """Counted from 0."""
    if choice and not (re.fullmatch("[0-9]{1,9}", choice) and 1 <= int(choice) <= count):
        raise FormatError(f"choose a number from 1 to {count:,}")
    return int(choice or 1) - 1


def _choice(found: Sample | Network) -> dict[str, Any]:
    if isinstance(found, Network):
        return {"title": found.title, "nodes": len(found.labels), "edges": len(found.links), "first": _first(found)}
    strokes = fit([resample(points, PICTURE_POINTS) for points in found.strokes[:PICTURE_STROKES]], PICTURE_SIZE)
    margin = (PICTURE_SIZE - bounds(strokes)[2:]) / 2
    title = found.label or (f"Page {found.extra['page']}" if "page" in found.extra else "")
    return {"title": title[:40], "strokes": [(points + margin).round(1).tolist() for points in strokes]}


def _first(network: Network) -> str:
    """Its first edges, by which a user can tell it from the other readings."""
    edges = [
        f"{network.labels[link.source]} {'→' if link.directed else '–'} {network.labels[link.target]}"
        + (f" ({label})" if (label := written_label(link.weight, link.text)) else "")
        for link in network.links[:EDGES_SHOWN]
    ]
    return ", ".join(edges + ["…"] * (len(network.links) > EDGES_SHOWN))
