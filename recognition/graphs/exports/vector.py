"""The drawing as SVG and as TikZ."""

from html import escape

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
from recognition.graphs.exports.text import tex, tex_label
from recognition.graphs.items import Graph
from recognition.ink.sample import Points

BASELINE_DROP = 0.35
"""From the middle of a capital to its baseline, as a share of the font size."""
TIKZ_POINTS_PER_UNIT = 0.5
TIKZ_MAX_POINTS = 340.0
"""The text width of LaTeX's article class, near enough."""


def to_svg(graph: Graph) -> bytes:
    """Each node and edge is a group whose `data-id` is the item's id."""
    scene = lay_out(graph)
    width, height = f"{scene.width:.0f}", f"{scene.height:.0f}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="Graph" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" '
        f'color="{INK}" stroke-width="{LINE_WIDTH:g}" stroke-linecap="round" stroke-linejoin="round">',
        '<rect width="100%" height="100%" fill="white"/>',
        *map(_svg_edge, scene.lines),
        *map(_svg_node, scene.shapes),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def _svg_points(points: Points) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _svg_text(text: Text, paint: str) -> str:
    x, y = text.centre[0], text.centre[1] + BASELINE_DROP * text.size
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{text.size:.1f}" {paint}>{escape(text.text)}</text>'


def _svg_line(line: Line) -> str:
    dashes = f' stroke-dasharray="{DASHES[0]:g} {DASHES[1]:g}"' if line.dashed else ""
    body = f'<polyline points="{_svg_points(line.path)}" fill="none" stroke="currentColor"{dashes}/>'
    return body if line.head is None else f'{body}<polygon points="{_svg_points(line.head)}" fill="currentColor"/>'


def _svg_edge(line: Line) -> str:
    halo = f'stroke="white" stroke-width="{HALO_WIDTH:g}" paint-order="stroke"'
    label = _svg_text(line.label, f'fill="currentColor" {halo}') if line.label else ""
    return f'<g class="edge" data-id="{escape(line.id)}">{_svg_line(line)}{label}</g>'


def _svg_outline(centre: Points, outline: Outline) -> str:
    paint = 'fill="currentColor"' if outline.solid else f'class="ring" fill="{NODE_FILL}"'
    if outline.corners is not None:
        return f'<polygon points="{_svg_points(outline.corners)}" {paint} stroke="currentColor"/>'
    (x, y), (rx, ry) = centre, outline.radii
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}" {paint} stroke="currentColor"/>'


def _svg_node(shape: Shape) -> str:
    body = "".join(_svg_outline(shape.centre, outline) for outline in shape.outlines)
    body += _svg_line(shape.start) if shape.start else ""
    body += _svg_text(shape.label, f'fill="{INK if shape.outlines else "currentColor"}"')
    return f'<g class="node" data-id="{escape(shape.id)}">{body}</g>'


def to_tikz(graph: Graph) -> bytes:
    """A `tikzpicture` that fits a page and needs no TikZ library."""
    scene = lay_out(graph)
    unit = min(TIKZ_POINTS_PER_UNIT, TIKZ_MAX_POINTS / max(scene.width, scene.height))
    parts = [
        r"% Needs \usepackage{tikz}",
        rf"\begin{{tikzpicture}}[line width={LINE_WIDTH * unit * 0.8:.2f}pt, line join=round, line cap=round,",
        r"    x=1pt, y=-1pt, vertex/.style={fill=blue!6}, weight/.style={fill=white, inner sep=1pt}]",
    ]
    for line in scene.arrows_and_lines:
        parts.append(rf"  \draw{'[dashed]' if line.dashed else ''} {_tikz_path(line.path * unit)};")
        if line.head is not None:
            parts.append(rf"  \fill {_tikz_path(line.head * unit)} -- cycle;")
    for shape in scene.shapes:
        parts += [_tikz_outline(shape.centre, outline, unit) for outline in shape.outlines]
        parts.append(_tikz_text(shape.label, unit, "", tex(shape.label.text)))
    for line in scene.lines:
        if line.label:
            parts.append(_tikz_text(line.label, unit, "weight, ", f"{{{tex_label(line.label.text)}}}"))
    return "\n".join([*parts, r"\end{tikzpicture}", ""]).encode()


def _tikz_path(points: Points) -> str:
    return " -- ".join(f"({x:.1f},{y:.1f})" for x, y in points)


def _tikz_outline(centre: Points, outline: Outline, unit: float) -> str:
    command = r"\filldraw" if outline.solid else r"\draw[vertex]"
    if outline.corners is not None:
        return f"  {command} {_tikz_path(outline.corners * unit)} -- cycle;"
    rx, ry = outline.radii * unit
    return f"  {command} {_tikz_path(centre[None] * unit)} ellipse [x radius={rx:.1f}, y radius={ry:.1f}];"


def _tikz_text(text: Text, unit: float, style: str, group: str) -> str:
    return rf"  \node[{style}scale={text.size * unit / 10:.2f}] at {_tikz_path(text.centre[None] * unit)} {group};"
