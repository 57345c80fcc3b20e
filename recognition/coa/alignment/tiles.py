"""Clean drawings of repeated tiles and of fills."""

from collections.abc import Sequence

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.ink.plane import TINY, Path, evenly, spaced


def tile(lines: Sequence[Line], spine: Path, count: int, height: float) -> list[Line]:
    """`count` copies of a tile of length 1, scaled to `height` and centred on the spine, end to end along it."""
    stations = evenly(spine, 4 * count + 1)
    normals = 1j * np.gradient(stations)
    normals /= np.maximum(np.abs(normals), TINY)
    level = np.concatenate([spaced(line.path, 0.05) for line in lines]).imag.mean()
    places = np.linspace(0, count, len(stations))

    def bend(path: Path) -> Path:
        return np.interp(path.real, places, stations) + np.interp(path.real, places, normals) * height * (
            path.imag - level
        )

    return [line._replace(path=bend(line.path + number)) for number in range(count) for line in lines]


def hatch(outline: Path, passes: int) -> Path:
    """A scribble that fills a convex outline, going from side to side."""
    rim = evenly(outline, 2 * passes + 3)[:-1]
    return np.array([rim[step if step % 2 else -step] for step in range(passes + 2)])
