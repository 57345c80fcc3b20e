"""The drawing as TikZ."""

from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.pictures.scene import (
    LINE_WIDTH,
    Outline,
    Text,
    lay_out,
)
from recognition.graphs.exports.text import tex, tex_label
from recognition.graphs.items import Graph
from recognition.ink.sample import Points

POINTS_PER_UNIT = 0.5
MAX_POINTS = 340.0
"""The text width of LaTeX's article class, near enough."""


def to_tikz(graph: Graph) -> bytes:
    """A `tikzpicture` that fits a page and needs no TikZ library."""
    scene = lay_out(graph)
    unit = min(POINTS_PER_UNIT, MAX_POINTS / max(scene.width, scene.height))
    parts = [
        r"% Needs \usepackage{tikz}",
        rf"\begin{{tikzpicture}}[line width={LINE_WIDTH * unit * 0.8:.2f}pt, line join=round, line cap=round,",
        r"    x=1pt, y=-1pt, vertex/.style={fill=blue!6}, weight/.style={fill=white, inner sep=1pt}]",
    ]
    for line in scene.arrows_and_lines:
        parts.append(rf"  \draw{'[dashed]' if line.dashed else ''} {_path(line.path * unit)};")
        if line.head is not None:
            parts.append(rf"  \fill {_path(line.head * unit)} -- cycle;")
    for shape in scene.shapes:
        parts += [_outline(shape.centre, outline, unit) for outline in shape.outlines]
        parts.append(_text(shape.label, unit, "", tex(shape.label.text)))
    for line in scene.lines:
        if line.label:
            parts.append(_text(line.label, unit, "weight, ", f"{{{tex_label(line.label.text)}}}"))
    return "\n".join([*parts, r"\end{tikzpicture}", ""]).encode()


def _path(points: Points) -> str:
    return " -- ".join(f"({x:.1f},{y:.1f})" for x, y in points)


def _outline(centre: Points, outline: Outline, unit: float) -> str:
    command = r"\filldraw" if outline.solid else r"\draw[vertex]"
    if outline.corners is not None:
        return f"  {command} {_path(outline.corners * unit)} -- cycle;"
    rx, ry = outline.radii * unit
    return f"  {command} {_path(centre[None] * unit)} ellipse [x radius={rx:.1f}, y radius={ry:.1f}];"


def _text(text: Text, unit: float, style: str, group: str) -> str:
    return rf"  \node[{style}scale={text.size * unit / 10:.2f}] at {_path(text.centre[None] * unit)} {group};"


TIKZ = Exporter("tikz", "TikZ", "Graph", "tex", "application/x-tex", to_tikz, rank=10)
