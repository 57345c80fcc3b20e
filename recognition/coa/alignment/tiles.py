"""Clean drawings of repeated tiles and of fills."""

from collections.abc import Iterator, Sequence

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.ink.plane import TINY, Path, evenly, spaced
from recognition.shapes.ink.strokes import spans


def tile(lines: Sequence[Line], spine: Path, count: int, height: float) -> list[Line]:
    """`count` copies of a tile of length 1, scaled to `height` and centred on the spine, end to end along it."""
    level = np.concatenate([spaced(line.path, 0.05) for line in lines]).imag.mean()
    row = np.concatenate([line.path for line in lines]) + np.arange(count)[:, None]
    bent = along(evenly(spine, 4 * count + 1), row.real / count, height * (row.imag - level))
    cuts = list(spans(line.path for line in lines))
    return [
        Line(line.component, copy[first:last], line.style)
        for copy in bent
        for line, (first, last) in zip(lines, cuts, strict=True)
    ]


def penned(lines: Sequence[Line], spine: Path, count: int, height: float) -> Iterator[Line]:
    """What `tile` gives, with a line that runs from one side of the tile to the other as one stroke through all."""
    tiles = tile(lines, spine, count, height)
    for number, line in enumerate(lines):
        copies = tiles[number :: len(lines)]
        if np.isclose(line.path[-1] - line.path[0], 1):
            copies = [line._replace(path=np.concatenate([each.path for each in copies]))]
        yield from copies


def along(spine: Path, shares: np.ndarray, offsets: np.ndarray) -> Path:
    """The points at some shares of the way along an evenly spaced spine, each some offset to the right of it."""
    normals, places = 1j * np.gradient(spine), np.linspace(0, 1, len(spine))
    normals /= np.maximum(np.abs(normals), TINY)
    return np.interp(shares, places, spine) + np.interp(shares, places, normals) * offsets


def hatch(outline: Path, passes: int) -> Path:
    """A scribble that fills a convex outline, going from side to side."""
    rim = evenly(outline, 2 * passes + 3)[:-1]
    return np.array([rim[step if step % 2 else -step] for step in range(passes + 2)])
