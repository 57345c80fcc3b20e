"""A page as SVG."""

from html import escape

from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.page import Trail, Typed, picture_of
from recognition.graphs.exports.pictures.scene import (
    BASELINE_DROP,
    DASHES,
    HALO_WIDTH,
    INK,
    LINE_WIDTH,
    PLAIN,
    Line,
    Look,
    Outline,
    Shape,
    Text,
)
from recognition.ink.sample import Points


def to_svg(drawing: Drawing) -> bytes:
    """Each node and edge is a group whose `data-id` is the item's id. Ink and notes lie over them."""
    picture = picture_of(drawing)
    (left, top), size = picture.corner.round(1) + 0.0, f'width="{picture.width:.0f}" height="{picture.height:.0f}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{left:.10g} {top:.10g} {picture.width:.0f} {picture.height:.0f}" '
        f'role="img" aria-label="Graph" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" '
        f'color="{INK}" stroke-width="{LINE_WIDTH:g}" stroke-linecap="round" stroke-linejoin="round">',
        f'<rect x="{left:.10g}" y="{top:.10g}" {size} fill="white"/>',
        *map(_edge, picture.scene.lines),
        *map(_node, picture.scene.shapes),
        *map(_trail, picture.trails),
        *map(_typed, picture.typed),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def _trail(trail: Trail) -> str:
    points = trail.points.repeat(2, axis=0) if len(trail.points) == 1 else trail.points
    opacity = f' stroke-opacity="{trail.opacity:g}"' if trail.opacity < 1 else ""
    paint = f'fill="none" stroke="{trail.colour}" stroke-width="{trail.width:.1f}"{opacity}'
    return f'<polyline class="ink" points="{_points(points)}" {paint}/>'


def _typed(typed: Typed) -> str:
    place = f'x="{typed.start[0]:.1f}" y="{typed.start[1]:.1f}" font-size="{typed.size:.1f}" text-anchor="start"'
    return f'<text class="note" {place} fill="{typed.colour}" xml:space="preserve">{escape(typed.text)}</text>'


def _paint(look: Look) -> str:
    """A plain part inherits its colour, which lets the replay page restyle it."""
    return "" if look == PLAIN else f' color="{look.colour}" stroke-width="{LINE_WIDTH * look.width:g}"'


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
    label = _text(line.label, f'fill="{"currentColor" if line.look == PLAIN else INK}" {halo}') if line.label else ""
    body = _line(line) if len(line.path) else ""
    return f'<g class="edge" data-id="{escape(line.id)}"{_paint(line.look)}>{body}{label}</g>'


def _outline(centre: Points, outline: Outline, fill: str) -> str:
    paint = 'fill="currentColor"' if outline.solid else f'class="ring" fill="{fill}"'
    if outline.corners is not None:
        return f'<polygon points="{_points(outline.corners)}" {paint} stroke="currentColor"/>'
    (x, y), (rx, ry) = centre, outline.radii
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}" {paint} stroke="currentColor"/>'


def _node(shape: Shape) -> str:
    body = "".join(_outline(shape.centre, outline, shape.look.fill) for outline in shape.outlines)
    body += _line(shape.start) if shape.start else ""
    body += _text(shape.label, f'fill="{INK if shape.outlines else "currentColor"}"') if shape.label.text else ""
    return f'<g class="node" data-id="{escape(shape.id)}"{_paint(shape.look)}>{body}</g>'


SVG = Exporter("svg", "SVG", "Page", "svg", "image/svg+xml", to_svg, rank=11)
