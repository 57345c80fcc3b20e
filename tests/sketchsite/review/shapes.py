"""Simulated sketches, and short ways to the review pages."""

import numpy as np
from django.urls import reverse

from recognition.ink.sample import Sample
from tests.client import SEVEN, TWO_NODES, circle, line

GALLERY = "/admin/studies/drawing/"
HISTORY = "/admin/review/change/"
SHAPES = {
    "ring": [circle(50, 50)],
    "cross": [line((0, 0), (100, 100)), line((100, 0), (0, 100))],
    "zigzag": [line((0, 0), (100, 0), (0, 100), (100, 100))],
}


def samples(writers=("w1", "w2", "w3"), repetitions=2, seed=0):
    noise = np.random.default_rng(seed)
    return [
        Sample([noise.normal(stroke, 1) for stroke in strokes], label, writer)
        for writer in writers
        for label, strokes in SHAPES.items()
        for _ in range(repetitions)
    ]


def url(name, study, *more):
    return reverse(f"admin:review_{name}", args=[study.id, *more])


def graph(writer="w1", **extra):
    """Two rings and a line, with a 7 above it."""
    ink = [np.array(stroke, float) for stroke in (*TWO_NODES, SEVEN)]
    return Sample(ink, "pair", writer, {"sketchsite": {"graph": True}, **extra})


def page_of(drawing):
    return f"{GALLERY}{drawing.id}/change/"


def shown(client, address=GALLERY, **filters):
    """The ids on a page of an admin list."""
    return {row.id for row in client.get(address, filters or None).context["cl"].result_list}


def act(client, action, drawings, **fields):
    return client.post(GALLERY, {"action": action, "_selected_action": [each.id for each in drawings], **fields})


def state(drawing):
    drawing.refresh_from_db()
    return drawing.status, drawing.prompted_label, drawing.reviewed_label
