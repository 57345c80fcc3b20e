"""What a prompt shows: a drawn example or a graph, as an image."""

from typing import Annotated

import msgspec
import numpy as np
from django.core.exceptions import ValidationError

from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import export
from recognition.graphs.imports.files import read_networks
from recognition.ink.formats.common import FormatError
from recognition.ink.geometry import bounds
from recognition.sketch.events import Offset, RefusedEventError
from sketchsite.pictures import SIDE, Picture
from sketchsite.studies.results.scoring import prompted_graph

SVG = "image/svg+xml"
MAX_NODES = 30
MARGIN = 0.06

Example = list[Annotated[list[tuple[Offset, Offset]], msgspec.Meta(min_length=1)]]


def of_example(strokes: list[list[list[float]]]) -> Picture:
    ink = [np.array(stroke, dtype=float) for stroke in strokes]
    box = bounds(ink)
    side = float((box[2:] - box[:2]).max()) or 1.0
    placed = [((stroke - (box[:2] + box[2:]) / 2) / side * (1 - 2 * MARGIN) + 0.5) * SIDE for stroke in ink]
    # Repeating the first point makes a one-point stroke show as a dot.
    path = "".join("M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in [stroke[0], *stroke]) for stroke in placed)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}"><path d="{path}" fill="none"'
        ' stroke="#1d2733" stroke-width="14" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return Picture(SVG, svg.encode())


def of_graph(text: str) -> Picture:
    """`text` is an edge list, a matrix or any other graph that a board can open. Its likeliest reading is drawn."""
    try:
        if len(read_networks(text.encode())[0].labels) > MAX_NODES:
            raise FormatError(f"a graph to copy may have at most {MAX_NODES} nodes")
        return Picture(SVG, export(prompted_graph(text), "svg"))
    except (FormatError, RefusedEventError, ExportError) as error:
        raise ValidationError(f"The graph cannot be read: {str(error).rstrip('.')}.") from None
