"""The drawing as SVG."""

from html import escape

from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.scene import (
    DASHES,
    HALO_WIDTH,
    INK,
    LINE_WIDTH,
    NODE_FILL,
    Line,
    Outline,
    Shape,
    Text,
    lay_out,
)
from recognition.graphs.items import Graph
from recognition.ink.sample import Points

BASELINE_DROP = 0.35
"""From the middle of a capital to its baseline, as a share of the font size."""


def to_svg(graph: Graph) -> bytes:
    """Each node and edge is a group whose `data-id` is the item's id."""
    scene = lay_out(graph)
    width, height = f"{scene.width:.0f}", f"{scene.height:.0f}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="Graph" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" '
        f'color="{INK}" stroke-width="{LINE_WIDTH:g}" stroke-linecap="round" stroke-linejoin="round">',
        '<rect width="100%" height="100%" fill="white"/>',
        *map(_edge, scene.lines),
        *map(_node, scene.shapes),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def _points(points: Points) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _text(text: Text, paint: str) -> str:
    x, y = text.centre[0], text.centre[1] + BASELINE_DROP * text.size
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{text.size:.1f}" {paint}>{escape(text.text)}</text>'


def _line(line: Line) -> str:
    dashes = f' stroke-dasharray="{DASHES[0]:g} {DASHES[1]:g}"' if line.dashed else ""
    body = f'<polyline points="{_points(line.path)}" fill="none" stroke="currentColor"{dashes}/>'
    return body if line.head is None else f'{body}<polygon points="{_points(line.head)}" fill="currentColor"/>'


def _edge(line: Line) -> str:
    halo = f'stroke="white" stroke-width="{HALO_WIDTH:g}" paint-order="stroke"'
    label = _text(line.label, f'fill="currentColor" {halo}') if line.label else ""
    return f'<g class="edge" data-id="{escape(line.id)}">{_line(line)}{label}</g>'


def _outline(centre: Points, outline: Outline) -> str:
    paint = 'fill="currentColor"' if outline.solid else f'class="ring" fill="{NODE_FILL}"'
    if outline.corners is not None:
        return f'<polygon points="{_points(outline.corners)}" {paint} stroke="currentColor"/>'
    (x, y), (rx, ry) = centre, outline.radii
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}" {paint} stroke="currentColor"/>'


def _node(shape: Shape) -> str:
    body = "".join(_outline(shape.centre, outline) for outline in shape.outlines)
    body += _line(shape.start) if shape.start else ""
    body += _text(shape.label, f'fill="{INK if shape.outlines else "currentColor"}"')
    return f'<g class="node" data-id="{escape(shape.id)}">{body}</g>'


SVG = Exporter("svg", "SVG", "Graph", "svg", "image/svg+xml", to_svg, rank=11)
