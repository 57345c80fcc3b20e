"""A board as PDF, with a sheet for each page."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.page import Picture, picture_of
from recognition.graphs.exports.pictures.scene import MUTED

if TYPE_CHECKING:
    from recognition.graphs.exports.pictures._painter import Painter

# In points.
A4 = (841.89, 595.28)
BORDER = 36.0
FOOT_SIZE = 9.0
LARGEST_ZOOM = 1.0
"""Points to a unit of the picture, so that a lone node does not fill the sheet."""
READABLE_SIZE = 14.0
"""A page is enlarged further, as far as the sheet allows, until its typed notes have this size."""
LONGEST_TITLE = 70


def to_pdf(drawings: Iterable[Drawing], title: str) -> bytes:
    """Each page is fitted to A4, which lies on its side unless the page shows larger upright."""
    from recognition.graphs.exports.pictures._painter import Sheet, pdf_of

    def sheet(number: int, drawing: Drawing) -> Sheet:
        picture = picture_of(drawing)
        size = max(A4, A4[::-1], key=lambda size: _zoom(picture, size[0] - 2 * BORDER, size[1] - 2 * BORDER))
        return Sheet(*size, partial(_paint, picture, size, title, number))

    return pdf_of((sheet(*numbered) for numbered in enumerate(drawings, 1)), title)


def _paint(picture: Picture, size: tuple[float, float], title: str, number: int, painter: "Painter") -> None:
    write_foot(painter, size, title, str(number))
    fit(painter, picture, BORDER, BORDER, size[0] - 2 * BORDER, size[1] - 2 * BORDER)


def fit(painter: "Painter", picture: Picture, left: float, top: float, width: float, height: float) -> None:
    """Paints a picture in the middle of a box, and leaves the painter's view at the picture's."""
    zoom = _zoom(picture, width, height)
    spare = (np.array([width, height]) - zoom * np.array([picture.width, picture.height])) / 2
    painter.picture(picture, left + spare[0], top + spare[1], zoom)


def write_foot(painter: "Painter", size: tuple[float, float], title: str, number: str) -> None:
    from recognition.graphs.exports.pictures._painter import width_of

    baseline = size[1] - BORDER + FOOT_SIZE
    if title:
        shown = title if len(title) <= LONGEST_TITLE else f"{title[:LONGEST_TITLE]}…"
        painter.write(shown, BORDER, baseline, FOOT_SIZE, MUTED)
    painter.write(number, size[0] - BORDER - width_of(number, FOOT_SIZE), baseline, FOOT_SIZE, MUTED)


def _zoom(picture: Picture, width: float, height: float) -> float:
    largest = max([LARGEST_ZOOM, *(READABLE_SIZE / typed.size for typed in picture.typed)])
    return min(largest, width / picture.width, height / picture.height)


PDF = Exporter("pdf", "PDF", "Board", "pdf", "application/pdf", to_pdf, binary=True, one_font=True, rank=10)
