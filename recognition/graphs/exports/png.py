"""The drawing as PNG."""

import io
import threading
from typing import TYPE_CHECKING

from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.scene import DASHES, HALO_WIDTH, INK, LINE_WIDTH, NODE_FILL, Scene, Text, lay_out
from recognition.graphs.items import Graph

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PIXELS_PER_UNIT = 2.0
MAX_PIXELS = 4000
"""Along the longer side."""
POINTS_PER_INCH = 72

_drawing = threading.Lock()
"""Matplotlib shares its fonts and caches between figures, and is not thread-safe."""


def to_png(graph: Graph) -> bytes:
    from matplotlib.figure import Figure  # Slow to import, and every format's file is imported at the start.

    scene = lay_out(graph)
    zoom = min(PIXELS_PER_UNIT, MAX_PIXELS / max(scene.width, scene.height))
    output = io.BytesIO()
    with _drawing:
        size = max(scene.width * zoom, 1) / POINTS_PER_INCH, max(scene.height * zoom, 1) / POINTS_PER_INCH
        figure = Figure(figsize=size)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, scene.width), ylim=(scene.height, 0))
        axes.set_axis_off()
        _draw(axes, scene, zoom)
        figure.savefig(output, format="png", dpi=POINTS_PER_INCH, facecolor="white")
    return output.getvalue()


def _draw(axes: "Axes", scene: Scene, zoom: float) -> None:
    from matplotlib.patches import Ellipse, Polygon

    width = LINE_WIDTH * zoom
    for line in scene.arrows_and_lines:
        dashes = (0, tuple(length / LINE_WIDTH for length in DASHES)) if line.dashed else "solid"
        axes.add_patch(Polygon(line.path, closed=False, fill=False, edgecolor=INK, linewidth=width, linestyle=dashes))
        if line.head is not None:
            axes.add_patch(Polygon(line.head, facecolor=INK, linewidth=0))
        if line.label:
            _write(axes, line.label, zoom, "white")
    for shape in scene.shapes:
        for outline in shape.outlines:
            (x, y), (rx, ry) = shape.centre, outline.radii
            patch = Ellipse((x, y), 2 * rx, 2 * ry) if outline.corners is None else Polygon(outline.corners)
            patch.set(facecolor=INK if outline.solid else NODE_FILL, edgecolor=INK, linewidth=width)
            axes.add_patch(patch)
        _write(axes, shape.label, zoom, "none")


def _write(axes: "Axes", text: Text, zoom: float, halo: str) -> None:
    from matplotlib.patheffects import withStroke

    axes.text(
        text.centre[0],
        text.centre[1],
        text.text,
        color=INK,
        fontsize=text.size * zoom,
        horizontalalignment="center",
        verticalalignment="center_baseline",
        path_effects=[withStroke(linewidth=HALO_WIDTH * zoom, foreground=halo)],
        parse_math=False,
        usetex=False,
    )


PNG = Exporter("png", "PNG", "Graph", "png", "image/png", to_png, binary=True, rank=12)
