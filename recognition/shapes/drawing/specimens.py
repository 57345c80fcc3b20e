"""A clean example of each primitive, about one unit wide and centred on the origin."""

from typing import NamedTuple

import numpy as np

from recognition.ink.plane import Path
from recognition.shapes.answers import Style
from recognition.shapes.drawing.penning import LETTER_PITCH
from recognition.shapes.figures.fits import DIAMOND, ROUND, SQUARE
from recognition.shapes.figures.polygons import star_through

ALONG = np.linspace(-0.5, 0.5, 97)
OBLONG = 0.62
"""The height of a figure that is one unit wide and should not look square or round."""


class Specimen(NamedTuple):
    """A figure that `turns` may lie at any angle. The others stand upright, and those that `stretch` at any height."""

    lines: list[Path]
    style: Style = "solid"
    turns: bool = False
    stretches: bool = False


def _flattened(outline: np.ndarray, height: float = OBLONG) -> Specimen:
    return Specimen([(outline.real + 1j * height * outline.imag) / 2], stretches=True)


def _open(*lines: np.ndarray) -> Specimen:
    return Specimen(list(lines), turns=True)


def lettering(text: str) -> Specimen:
    """The box around a line of text."""
    return _flattened(SQUARE, 1 / (LETTER_PITCH * len(text)))._replace(stretches=False)


_PENTAGON = -0.5j * np.exp(0.4j * np.pi * np.arange(6))
_SOLID = {
    "line": _open(ALONG[[0, -1]] + 0j),
    "arc": _open(0.2j + 0.52 * np.exp(1j * (2.6 * ALONG[::4] - np.pi / 2))),
    "curve": _open(ALONG[::2] + 0.2j * np.sin(2 * np.pi * ALONG[::2])),
    "polyline": _open(np.array([-0.5 + 0.2j, -0.25 - 0.25j, 0.1 + 0.2j, 0.5 - 0.1j])),
    "circle": Specimen([ROUND / 2]),
    "ellipse": _flattened(ROUND),
    "spiral": _open((0.3 + 0.45 * ALONG) * np.exp(6j * np.pi * ALONG)),
    "helix": _open(0.85 * ALONG + 0.11 * np.sin(8 * np.pi * ALONG) + 0.17j * np.cos(8 * np.pi * ALONG)),
    "wave": _open(ALONG + 0.12j * np.sin(6 * np.pi * ALONG)),
    "rectangle": _flattened(SQUARE),
    "square": Specimen([SQUARE / 2]),
    "diamond": _flattened(DIAMOND, 0.8),
    "triangle": _flattened(np.array([-1j, 1 + 1j, -1 + 1j, -1j]), 0.75),
    "polygon": Specimen([_PENTAGON]),
    "star": Specimen([np.append(star_through(_PENTAGON[:5]), _PENTAGON[0])]),
    "arrow": _open(ALONG[[0, -1]] + 0j, np.array([0.3 - 0.14j, 0.5, 0.3 + 0.14j])),
    "complex": _open(np.append([-0.5 + 0.15j], 0.2 + 0.15j - 0.3 * ROUND[:25])),
}
SPECIMENS: dict[str, Specimen] = {
    **_SOLID,
    **{f"dashed_{name}": _SOLID[name]._replace(style="dashed") for name in ("line", "rectangle", "diamond", "ellipse")},
    "dot": Specimen([ROUND / 2], "filled"),
    **{
        f"filled_{name}": _SOLID[name]._replace(style="filled")
        for name in ("ellipse", "rectangle", "diamond", "triangle")
    },
}
"""By label."""
