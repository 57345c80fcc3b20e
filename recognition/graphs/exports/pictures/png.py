"""A page as PNG."""

from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.page import picture_of

PIXELS_PER_UNIT = 2.0
MAX_PIXELS = 4000
"""Along the longer side."""


def to_png(drawing: Drawing) -> bytes:
    from recognition.graphs.exports.pictures._painter import Sheet, png_of

    picture = picture_of(drawing)
    zoom = min(PIXELS_PER_UNIT, MAX_PIXELS / max(picture.width, picture.height))
    width, height = (max(round(side * zoom), 1) for side in (picture.width, picture.height))
    return png_of(Sheet(width, height, lambda painter: painter.picture(picture, 0, 0, zoom)))


PNG = Exporter("png", "PNG", "Page", "png", "image/png", to_png, binary=True, one_font=True, rank=12)
