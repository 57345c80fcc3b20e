"""The primitive recogniser: which of PaleoSketch's figures a sketch is, and its clean shape."""

from collections.abc import Mapping

import numpy as np

from recognition.ink.plane import TINY, Path, extent, middle
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape, polylines
from recognition.shapes.figures.candidates import Figure, all_figures
from recognition.shapes.ink.dashes import FEWEST_DASHES, bridge_dashes, trimmed
from recognition.shapes.ink.joining import chain
from recognition.shapes.ink.strokes import normalise, without_jitter

DASHED = {
    "line": "dashed_line",
    "rectangle": "dashed_rectangle",
    "square": "dashed_rectangle",
    "diamond": "dashed_diamond",
    "circle": "dashed_ellipse",
    "ellipse": "dashed_ellipse",
}
LABELS = (
    *("line", "arc", "curve", "polyline", "circle", "ellipse", "spiral", "helix", "rectangle", "square", "diamond"),
    *("triangle", "polygon", "arrow", "dot", "wave", "complex", "star"),
    *dict.fromkeys(DASHED.values()),
    *("filled_ellipse", "filled_rectangle", "filled_diamond", "filled_triangle"),
)
SHARPNESS = 10.0
"""A figure whose cost is higher by 0.1 is e times less likely."""
DASHED_SHARE = 0.7
TAP_POINTS = 12
TAP_PIXELS = 3.0
SPECK = 0.03
MOST_CANDIDATES = 5


def recognize_primitive(ink: Ink) -> list[Shape]:
    """The figures that all of the ink together may be, best first. No ink gives no answers.

    >>> recognize_primitive([np.array([[0.0, 0.0], [90.0, 0.0], [90.0, 40.0], [0.0, 40.0], [0.0, 2.0]])])[0].label
    'rectangle'
    """
    paths, place = normalise(ink)
    if not paths:
        return []
    is_tap = place.scale <= min(TAP_PIXELS, abs(place.origin) / 10) and _distinct_points(paths) <= TAP_POINTS
    return [
        Shape(
            label=figure.label,
            confidence=confidence,
            name=name_of(figure.label),
            strokes=sorted(paths),
            lines=polylines([(path, figure.style) for path in figure.outline], place),
        )
        for figure, confidence in ([(_dot(0j), 1.0)] if is_tap else rank_figures(paths)[:MOST_CANDIDATES])
    ]


def name_of(label: str) -> str:
    """A label in words: "Dashed line"."""
    return label.replace("_", " ").capitalize()


def rank_figures(paths: Mapping[int, Path]) -> list[tuple[Figure, float]]:
    """The best figure of each label with its probability, best first, in the coordinates of `paths`."""
    everything = np.concatenate(list(paths.values()))
    origin, scale = middle(everything), extent(everything)
    if scale < TINY:
        return [(_dot(origin), 1.0)]
    best: dict[str, Figure] = {}
    for figure in sorted(_figures({i: (path - origin) / scale for i, path in paths.items()}), key=lambda f: f.cost):
        best.setdefault(figure.label, figure)
    costs = np.array([figure.cost for figure in best.values()])
    odds = np.exp(SHARPNESS * (costs[0] - costs))
    return [
        (figure._replace(outline=[origin + scale * path for path in figure.outline]), share)
        for figure, share in zip(best.values(), (odds / odds.sum()).tolist(), strict=True)
        if figure.label in LABELS
    ]


def _distinct_points(paths: Mapping[int, Path]) -> int:
    return len(np.unique(np.concatenate(list(paths.values()))))


def _dot(centre: complex) -> Figure:
    return Figure("dot", [np.array([centre, centre])], 0.0, "filled")


def _figures(paths: Mapping[int, Path]) -> list[Figure]:
    paths = {index: without_jitter(path) for index, path in paths.items()}
    for dashes in (paths, trimmed(paths)) if len(paths) >= FEWEST_DASHES else ():
        if sum(len(strand.strokes) for strand in bridge_dashes(dashes) if strand.dashed) >= DASHED_SHARE * len(paths):
            figures = all_figures([chain(list(dashes.values()))])
            return [each._replace(label=DASHED.get(each.label, each.label), style="dashed") for each in figures]
    strokes = [path for path in paths.values() if extent(path) > SPECK] or list(paths.values())
    return all_figures(strokes)
