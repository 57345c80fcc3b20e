"""The page on which a graph's reading is corrected, with the board's own card."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from recognition.live.access import DeletedError
from recognition.live.messages import ProtocolError
from sketchsite.boards.page import options_of
from sketchsite.review import access
from sketchsite.review.diagrams import copies
from sketchsite.review.pages import following
from sketchsite.review.pictures import asked_for, enlarged
from sketchsite.studies.exchange.annotations import TRUTH, is_truth


@require_safe
def graph(request: HttpRequest, study_id: int, drawing_id: int) -> HttpResponse:
    drawing = access.drawing_for(request, study_id, drawing_id)
    try:
        copy = copies.copy_of(drawing)
    except DeletedError:
        raise Http404 from None
    except (copies.UnfitError, ProtocolError) as error:
        messages.error(request, str(error))
        return redirect("admin:studies_drawing_change", drawing.id)
    config = {
        "socket": f"/ws/review/{copy.sketch_id}/",
        "readOnly": False,
        "options": options_of(None) | {"weightInput": "keypad"},
        "algorithms": [],
        "strokes": copies.stroke_ids(copy),
        "urls": {"board": request.path, "removed": reverse("admin:review_diagrams", args=[study_id]) + "?removed"},
    }
    context = {
        "drawing": drawing,
        "study": drawing.study,
        "config": config,
        "is_truth": copy.is_truth,
        "has_other_truth": not copy.is_truth and is_truth(drawing.extra.get(TRUTH)),
        "asked_for": asked_for(drawing),
        "picture": enlarged(drawing),
        "next": following("graph", drawing, copies.to_correct(drawing.study)),
    }
    return render(request, "review/graph.html", context)


@require_POST
def mark(request: HttpRequest, study_id: int, drawing_id: int) -> HttpResponse:
    drawing = access.drawing_for(request, study_id, drawing_id)
    correct = request.POST.get("correct") == "yes"
    copies.mark(drawing, correct, request.user)
    if correct:
        return redirect(following("graph", drawing, copies.to_correct(drawing.study)))
    return redirect("admin:review_graph", study_id, drawing_id)
