"""Paints pictures with Matplotlib, for PNG and PDF. It is slow to import, so formats import this when they write.

The painter calls the renderer itself: an artist for each line and label would take several times as long.
"""

import io
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from recognition.graphs.exports.pictures.page import Picture
from recognition.graphs.exports.pictures.scene import BASELINE_DROP, DASHES, INK, LINE_WIDTH, Line, Shape, Text
from recognition.ink.sample import Points

POINTS_PER_INCH = 72
MEASURED_SIZE = 100
LARGEST_TYPE = 2_000
"""In points or pixels. FreeType refuses much larger."""
LABEL_PADDING = 0.12
"""Round an edge's label, in type sizes."""
TRUE_TYPE = 42

_lock = threading.RLock()
"""Matplotlib shares its fonts, caches and settings between figures, and is not thread-safe."""


class Painter:
    """Draws on one sheet, from its top left corner, in points or pixels until `view` says otherwise."""

    def __init__(self, renderer: RendererBase, height: float) -> None:
        self._renderer, self._height = renderer, height
        self.view(1.0, np.zeros(2))

    def view(self, zoom: float, origin: Points) -> None:
        """From now on a unit is `zoom` long, and 0, 0 lies at `origin` on the sheet."""
        self._zoom = zoom
        self._transform = Affine2D().scale(zoom, -zoom).translate(origin[0], self._height - origin[1])

    def path(
        self,
        path: Path,
        colour: str,
        width: float,
        fill: str | None = None,
        dashes: tuple[float, ...] | None = None,
        opacity: float = 1.0,
    ) -> None:
        pen = self._renderer.new_gc()
        pen.set_foreground(to_rgba(colour, opacity), isRGBA=True)
        pen.set_linewidth(width * self._zoom)
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_snap(False)
        pen.set_dashes(0, dashes and [length * self._zoom for length in dashes])
        self._renderer.draw_path(pen, path, self._transform, to_rgba(fill) if fill else None)
        pen.restore()

    def box(self, left: float, top: float, width: float, height: float, fill: str, rounding: float = 0.0) -> None:
        """A filled rectangle. `rounding` is added all round, with round corners."""
        corners = np.array([[0, 0], [width, 0], [width, height], [0, height]]) + np.array([left, top])
        self.path(_closed(corners), fill, 2 * rounding, fill)

    def write(
        self, text: str, x: float, y: float, size: float, colour: str = INK, bold: bool = False, turned: bool = False
    ) -> None:
        """`x`, `y` is where the baseline starts. `turned` text reads upwards."""
        pen = self._renderer.new_gc()
        pen.set_foreground(colour)
        across, up = self._transform.transform((x, y))
        font = _font(round(float(np.clip(size * self._zoom, 1, LARGEST_TYPE)), 2), bold)
        baseline = self._height - up if self._renderer.flipy() else up
        self._renderer.draw_text(pen, across, baseline, text, font, 90 if turned else 0)
        pen.restore()

    def label(self, text: Text, colour: str, ground: str | None = None) -> None:
        """Centred, and on a rounded box if it has a `ground` colour."""
        if not text.text:
            return
        (x, y), width = text.centre, width_of(text.text, text.size)
        if ground:
            height = 2 * BASELINE_DROP * text.size
            self.box(x - width / 2, y - height / 2, width, height, ground, 2 * LABEL_PADDING * text.size)
        self.write(text.text, x - width / 2, y + BASELINE_DROP * text.size, text.size, colour)

    def picture(self, picture: Picture, left: float, top: float, zoom: float) -> None:
        """Leaves the view at the picture's."""
        self.view(zoom, np.array([left, top]) - picture.corner * zoom)
        scene = picture.scene
        for line in scene.arrows_and_lines:
            self._line(line)
        for shape in scene.shapes:
            self._shape(shape)
        for line in scene.lines:
            if line.label:
                self.label(line.label, line.look.text, "white")
        for trail in picture.trails:
            # A path of no length has no ends to round.
            points = np.vstack((trail.points[0] - (trail.width / 100, 0), trail.points))
            self.path(Path(points), trail.colour, trail.width, opacity=trail.opacity)
        for typed in picture.typed:
            self.write(typed.text, typed.start[0], typed.start[1], typed.size, typed.colour)

    def _line(self, line: Line) -> None:
        look = line.look
        if len(line.path):
            dashes = look.dashes or (tuple(length * look.width for length in DASHES) if line.dashed else None)
            self.path(Path(line.path), look.colour, LINE_WIDTH * look.width, dashes=dashes)
        if line.head is not None:
            self.path(_closed(line.head), look.colour, LINE_WIDTH * (look.width - 1), look.colour)

    def _shape(self, shape: Shape) -> None:
        look = shape.look
        for outline in shape.outlines:
            ring = Path.unit_circle().transformed(Affine2D().scale(*outline.radii).translate(*shape.centre))
            path = ring if outline.corners is None else _closed(outline.corners)
            fill = look.colour if outline.solid else look.fill
            self.path(path, look.colour, LINE_WIDTH * look.width, fill, look.dashes)
        self.label(shape.label, look.text)


class Sheet(NamedTuple):
    """A page or an image, in points or pixels, and what paints it."""

    width: float
    height: float
    paint: Callable[[Painter], None]


def png_of(sheet: Sheet) -> bytes:
    output = io.BytesIO()
    with _drawing():
        _figure(sheet).savefig(output, format="png", dpi=POINTS_PER_INCH, facecolor="white")
    return output.getvalue()


def pdf_of(sheets: Iterable[Sheet], title: str) -> bytes:
    """Lines stay lines, and type stays text that can be searched."""
    output = io.BytesIO()
    with _drawing(), PdfPages(output, metadata={"Title": title, "Creator": "Sketchsite"}) as pages:
        for sheet in sheets:
            pages.savefig(_figure(sheet))
    return output.getvalue()


def width_of(text: str, size: float, bold: bool = False) -> float:
    """Call it while a sheet is painted."""
    return _measured(text, bold) * size / MEASURED_SIZE


def can_set(texts: Iterable[str]) -> bool:
    """Whether the font has every character of the texts."""
    with _lock:
        font = get_font(findfont(_font(MEASURED_SIZE, False)))
        return all(font.get_char_index(ord(character)) for character in set("".join(texts)))


@contextmanager
def _drawing() -> Iterator[None]:
    with _lock, rc_context({"pdf.fonttype": TRUE_TYPE}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `can_set` tells the user
        yield


class _Painting(Artist):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet

    def draw(self, renderer: RendererBase) -> None:
        self._sheet.paint(Painter(renderer, self._sheet.height))


def _figure(sheet: Sheet) -> Figure:
    figure = Figure(figsize=(sheet.width / POINTS_PER_INCH, sheet.height / POINTS_PER_INCH))
    figure.add_artist(_Painting(sheet))
    return figure


@lru_cache(maxsize=256)
def _font(size: float, bold: bool) -> FontProperties:
    return FontProperties(family="DejaVu Sans", size=size, weight="bold" if bold else "normal")


@lru_cache(maxsize=4096)
def _measured(text: str, bold: bool) -> float:
    return text_to_path.get_text_width_height_descent(text, _font(MEASURED_SIZE, bold), ismath=False)[0]


def _closed(corners: Points) -> Path:
    return Path(np.vstack((corners, corners[0])), closed=True)
