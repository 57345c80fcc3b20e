"""What a prompt shows: an uploaded picture, a drawn example or a graph, each as an image."""

import io
from typing import IO, NamedTuple

import numpy as np
from django.core.exceptions import ValidationError
from PIL import Image, ImageOps

from recognition.graphs.board import Board
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import export
from recognition.graphs.imports.files import read_networks
from recognition.graphs.imports.placing import place_network
from recognition.ink.formats.common import MB, FormatError
from recognition.ink.geometry import bounds
from recognition.sketch.events import RefusedEventError

SVG = "image/svg+xml"
UPLOADS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_UPLOAD_BYTES = 20 * MB
MAX_PIXELS = 64_000_000
SIDE = 900
MAX_NODES = 30
MARGIN = 0.06


class Picture(NamedTuple):
    media_type: str
    data: bytes


def of_upload(file: IO[bytes]) -> Picture:
    """Upright, no larger than a screen needs, and without the place and camera that a photograph records."""
    if file.seek(0, io.SEEK_END) > MAX_UPLOAD_BYTES:
        raise ValidationError(f"A picture may be at most {MAX_UPLOAD_BYTES // MB} MB.")
    try:
        with Image.open(file, formats=UPLOADS) as source:
            if source.width * source.height > MAX_PIXELS:
                raise ValidationError(f"A picture may have at most {MAX_PIXELS // 10**6} million pixels.")
            kind, mode = ("JPEG", "RGB") if source.format in ("JPEG", "MPO") else ("PNG", "RGBA")
            source.draft(None, (SIDE, SIDE))
            image = (ImageOps.exif_transpose(source) or source).convert(mode)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ValidationError("This is not a whole PNG, JPEG, GIF, WebP or BMP picture.") from None
    image.thumbnail((SIDE, SIDE))
    image.info.clear()
    image.save(output := io.BytesIO(), kind, quality=90)
    return Picture(f"image/{kind.lower()}", output.getvalue())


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
        network = read_networks(text.encode())[0]
        if len(network.labels) > MAX_NODES:
            raise FormatError(f"a graph to copy may have at most {MAX_NODES} nodes")
        board = Board(gestures=False)
        board.apply(place_network("prompt", network))
        return Picture(SVG, export(board.graph, "svg"))
    except (FormatError, RefusedEventError, ExportError) as error:
        raise ValidationError(f"The graph cannot be read: {str(error).rstrip('.')}.") from None
