"""Notes from Xournal++ (`.xopp`) and Xournal (`.xoj`). Each page that has pen strokes is a sketch."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from recognition.ink.formats.common import FormatError, check_size, parse_number
from recognition.ink.formats.format import InkFormat
from recognition.ink.formats.markup import Element, children, tag
from recognition.ink.sample import Points, Sample

HIDDEN_SHARE = 0.8
"""A stroke is gone once whiteout covers this much of it."""
NEAREST_DABS = 8
LEFT_OUT = {"highlights": "highlighter strokes", "typed": "typed text"}


class _Stroke(NamedTuple):
    tool: str
    color: str
    width: float
    points: Points


def read(root: Element) -> Iterator[Sample]:
    """The pen strokes of each page, from all its layers, in points (1/72 inch).

    `extra` has the `page`'s number, each stroke's colour in `colors`, and any `highlights` and `typed` text.
    """
    for number, page in enumerate(children(root, "page"), 1):
        parts = [part for layer in children(page, "layer") for part in layer]
        drawn = [part for part in parts if tag(part) == "stroke" and (part.text or "").strip()]
        check_size(len(drawn), sum((part.text or "").strip().count(" ") for part in drawn) // 2, page.sourceline)
        strokes = list(map(_stroke, drawn))
        if not (pens := _visible_pens(strokes)):
            continue
        others = {
            "highlights": [
                {"color": each.color, "points": each.points.tolist()} for each in strokes if each.tool == "highlighter"
            ],
            "typed": [
                {"text": part.text or part.get("text", ""), "x": _number(part, "x"), "y": _number(part, "y")}
                for part in parts
                if tag(part) == "text"
            ],
        }
        extra = {"page": number, "colors": [pen.color for pen in pens]}
        yield Sample([pen.points for pen in pens], extra=extra | {key: kept for key, kept in others.items() if kept})


def left_out(sample: Sample) -> list[str]:
    """Tells the user of what a page shows and its strokes lack."""
    kinds = [words for key, words in LEFT_OUT.items() if "page" in sample.extra and sample.extra.get(key)]
    return [f"Only the pen strokes were read, and not the page's {' or '.join(kinds)}."] if kinds else []


def _number(element: Element, name: str) -> float:
    """The attribute's first number. After a stroke's own width come those of its segments."""
    return parse_number([*element.get(name, "").split(maxsplit=1), "0"][0], name, element.sourceline)


def _stroke(element: Element) -> _Stroke:
    words = (element.text or "").split()
    check_size(1, len(words) // 2, element.sourceline)
    if len(words) % 2:
        raise FormatError("the stroke's last point lacks its y", element.sourceline)
    points = np.array([parse_number(word, "a coordinate", element.sourceline) for word in words]).reshape(-1, 2)
    return _Stroke(element.get("tool", "pen"), element.get("color", "black"), _number(element, "width"), points)


def _visible_pens(strokes: list[_Stroke]) -> list[_Stroke]:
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
    from scipy.spatial import KDTree  # Slow to import, and every command imports this module.

    whiteout = np.unique(dabs, axis=0)
    tree, ranks = KDTree(whiteout[:, :2]), range(1, min(NEAREST_DABS, len(whiteout)) + 1)

    def is_hidden(order: int, points: Points) -> bool:
        distances, nearest = tree.query(points, list(ranks))
        covered = (distances <= whiteout[nearest, 2]) & (whiteout[nearest, 3] > order)
        return bool(covered.any(axis=1).mean() >= HIDDEN_SHARE)

    return [stroke for order, stroke in pens if not is_hidden(order, stroke.points)]


FORMAT = InkFormat("xopp", "Xournal++", (".xopp", ".xoj"), {"xournal": read}, rank=3)
