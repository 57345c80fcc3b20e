"""Notes from Xournal++ (`.xopp`) and Xournal (`.xoj`). Each page that has pen strokes is a sketch."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy

from recognition.ink.formats.common import FormatError, check_size, parse_number
from recognition.ink.formats.format import InkFormat
from recognition.ink.formats.markup import Element, children, tag
from recognition.ink.sample import Points, Sample

HIDDEN_SHARE = 0.8
"""A stroke is gone once whiteout covers this much of it."""
NEAREST_DABS = 8
NAMED_COLOURS = {
    "black": "#000000",
    "blue": "#3333cc",
    "red": "#ff0000",
    "green": "#008000",
    "gray": "#808080",
    "lightblue": "#00c0ff",
    "lightgreen": "#00ff00",
    "magenta": "#ff00ff",
    "orange": "#ff8000",
    "yellow": "#ffff00",
    "white": "#ffffff",
}
HEX_COLOUR = re.compile("#[0-9a-f]{6}(?:[0-9a-f]{2})?")
USUAL_TYPE_SIZE = 12.0
LETTER_WIDTH = 0.55
"""On average, in type sizes."""


class PenStroke(NamedTuple):
    """`color` is as the file writes it; see `rgb`."""

    tool: str
    color: str
    width: float
    points: Points
    dashed: bool


class TypedText(NamedTuple):
    """`x`, `y` is its top left corner. A formula is its TeX source."""

    text: str
    x: float
    y: float
    size: float
    color: str


class NotePage(NamedTuple):
    """What a page shows, from all its layers, in points (1/72 inch)."""

    pens: list[PenStroke]
    highlights: list[PenStroke]
    typed: list[TypedText]
    has_pictures: bool
    """Whether it has images, or a PDF page or an image behind it. They are not read."""


def read(root: Element) -> Iterator[Sample]:
    """The pen strokes of each page that has any.

    `extra` has the `page`'s number, each stroke's colour in `colors`, and any `highlights` and `typed` text.
    """
    for number, (pens, highlights, typed, _) in enumerate(map(read_page, children(root, "page")), 1):
        if not pens:
            continue
        others = {
            "highlights": [{"color": each.color, "points": each.points.tolist()} for each in highlights],
            "typed": [{"text": each.text, "x": each.x, "y": each.y} for each in typed],
        }
        extra = {"page": number, "colors": [pen.color for pen in pens]}
        yield Sample([pen.points for pen in pens], extra=extra | {key: kept for key, kept in others.items() if kept})


def read_page(page: Element) -> NotePage:
    """One `<page>`. Raises FormatError."""
    parts = [part for layer in children(page, "layer") for part in layer]
    drawn = [part for part in parts if tag(part) == "stroke" and (part.text or "").strip()]
    check_size(len(drawn), sum((part.text or "").strip().count(" ") for part in drawn) // 2, page.sourceline)
    strokes = list(map(_stroke, drawn))
    backdrops = [each for each in children(page, "background") if each.get("type") in ("pdf", "pixmap")]
    return NotePage(
        _visible_pens(strokes),
        [stroke for stroke in strokes if stroke.tool == "highlighter"],
        [_typed(part) for part in parts if tag(part) in ("text", "teximage", "link")],
        bool(backdrops) or any(tag(part) == "image" for part in parts),
    )


def rgb(color: str) -> str:
    """A file's colour as #rrggbb. One that Xournal++ would not know is black.

    >>> rgb("#FF00007f"), rgb("blue")
    ('#ff0000', '#3333cc')
    """
    color = color.strip().lower()
    return color[:7] if HEX_COLOUR.fullmatch(color) else NAMED_COLOURS.get(color, NAMED_COLOURS["black"])


def _typed(element: Element) -> TypedText:
    is_formula = tag(element) == "teximage"
    text = element.get("text", "") if is_formula else element.text or element.get("text", "")
    x, y = (_number(element, name) for name in (("left", "top") if is_formula else ("x", "y")))
    size = _number(element, "size") or USUAL_TYPE_SIZE
    if (width := _number(element, "wrap")) > 0 and size > 0:
        letters = max(round(min(width / size / LETTER_WIDTH, len(text))), 1)
        text = "\n".join(textwrap.fill(line, letters, break_long_words=False) for line in text.split("\n"))
    if len(words := element.get("matrix", "").split(maxsplit=6)) == 6:  # Since version 5 of the format.
        xx, yx, xy, yy, x, y = (parse_number(word, "the matrix", element.sourceline) for word in words)
        size *= 1 if is_formula else abs(xx * yy - xy * yx) ** 0.5
    return TypedText(text, x, y, size, element.get("color", "black"))


def _number(element: Element, name: str) -> float:
    """The attribute's first number. After a stroke's own width come those of its segments."""
    return parse_number([*element.get(name, "").split(maxsplit=1), "0"][0], name, element.sourceline)


def _stroke(element: Element) -> PenStroke:
    words = (element.text or "").split()
    check_size(1, len(words) // 2, element.sourceline)
    if len(words) % 2:
        raise FormatError("the stroke's last point lacks its y", element.sourceline)
    points = np.array([parse_number(word, "a coordinate", element.sourceline) for word in words]).reshape(-1, 2)
    tool, color = element.get("tool", "pen"), element.get("color", "black")
    return PenStroke(tool, color, _number(element, "width"), points, element.get("style", "plain") != "plain")


def _visible_pens(strokes: list[PenStroke]) -> list[PenStroke]:
    """The eraser's whiteout mode paints over strokes, which stay in the file."""
    pens = [(order, stroke) for order, stroke in enumerate(strokes) if stroke.tool not in ("highlighter", "eraser")]
    dabs = [
        (x, y, stroke.width / 2, order)
        for order, stroke in enumerate(strokes)
        if stroke.tool == "eraser"
        for x, y in stroke.points.tolist()
    ]
    if not dabs:
        return [stroke for _, stroke in pens]
    whiteout = np.unique(dabs, axis=0)
    tree, ranks = scipy.spatial.KDTree(whiteout[:, :2]), range(1, min(NEAREST_DABS, len(whiteout)) + 1)

    def is_hidden(order: int, points: Points) -> bool:
        distances, nearest = tree.query(points, list(ranks))
        covered = (distances <= whiteout[nearest, 2]) & (whiteout[nearest, 3] > order)
        return bool(covered.any(axis=1).mean() >= HIDDEN_SHARE)

    return [stroke for order, stroke in pens if not is_hidden(order, stroke.points)]


FORMAT = InkFormat("xopp", "Xournal++", (".xopp", ".xoj"), {"xournal": read}, rank=3)
