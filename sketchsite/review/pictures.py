"""Pictures of sketches. They are written into the page, so whoever may not open it has no address to fetch one from."""

from base64 import b64encode

import numpy as np
from django.utils.html import format_html
from django.utils.safestring import SafeString

from recognition.ink.geometry import bounds
from recognition.ink.sample import Ink
from recognition.symbols.model import PICTURE_SIZE, Picture, picture_of
from sketchsite.studies.models import Drawing, Prompt

MARGIN = 0.06
FITTED_SIZE = 1_000


def svg(picture: Picture, frame: tuple[int, ...] = (0, 0, PICTURE_SIZE, PICTURE_SIZE)) -> SafeString:
    # Repeating the first point makes a one-point stroke show as a dot.
    path = "".join("M" + " ".join(f"{x},{y}" for x, y in [stroke[0], *stroke]) for stroke in picture)
    left, top, right, bottom = frame
    margin = round(MARGIN * max(right - left, bottom - top)) or 1
    box = f"{left - margin} {top - margin} {right - left + 2 * margin} {bottom - top + 2 * margin}"
    return format_html('<svg class="ink" viewBox="{}" aria-hidden="true"><path d="{}"/></svg>', box, path)


def thumbnail(drawing: Drawing) -> SafeString:
    strokes = [stroke for stroke in drawing.strokes() if len(stroke)]
    return svg(picture_of(strokes) if strokes else [])


def enlarged(drawing: Drawing) -> SafeString:
    """Fine enough to read the writing in a diagram."""
    picture = fitted([stroke for stroke in drawing.strokes() if len(stroke)])
    return svg(picture, tuple(map(int, bounds([np.array(stroke) for stroke in picture])))) if picture else svg([])


def fitted(ink: Ink) -> Picture:
    """Every point, centred in a square of FITTED_SIZE whatever units it came in."""
    if not ink:
        return []
    low, high = bounds(ink).reshape(2, 2)
    side = (high - low).max() or 1.0
    strokes = (((stroke[:, :2] - (low + high) / 2) / side + 0.5) * FITTED_SIZE for stroke in ink)
    return [[(round(x), round(y)) for x, y in stroke.tolist()] for stroke in strokes]


def asked_for(drawing: Drawing) -> str | None:
    """The picture of the graph to copy, as part of the page. An imported sketch has at most its text."""
    prompt = Prompt.objects.filter(trials__drawing=drawing).first() if drawing.is_graph else None
    if prompt is None or not prompt.picture:
        return None
    return f"data:{prompt.picture_type};base64,{b64encode(prompt.picture).decode()}"
