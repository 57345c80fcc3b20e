"""A piece of a drawing that can play a component, and the reference points on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from recognition.ink.plane import TINY, Path, box, evenly, length, unit
from recognition.shapes.answers import Failure, Style
from recognition.shapes.ink.cloud import lean

AXIS_POINTS = 32
ROUND = 0.12
"""How much more a closed figure must spread one way than another, as a share of its whole spread, to have an axis."""


def plain(name: str) -> str:
    """A name without its case and punctuation, so that "Left_Of" and "leftOf" are one."""
    return "".join(filter(str.isalnum, name.casefold()))


@dataclass(eq=False)
class Piece:
    """A clean figure in normalised coordinates. Its first line runs from End1 to End2.

    `ink` has a bit for each fragment of a stroke that the piece uses. A piece that a description made has its
    components as `members`, and those and its aliases by plain name as `parts`.
    `scale` is what distances from the piece are judged against. `label` is that of a primitive. A piece with `faults`
    is not what its component asks for, and takes part only to explain a near miss.
    """

    lines: list[Path]
    style: Style = "solid"
    confidence: float = 1.0
    ink: int = 0
    parts: dict[str, "Piece"] = field(default_factory=dict)
    members: list["Piece"] = field(default_factory=list)
    text: str = ""
    scale: float = 0.0
    label: str = ""
    faults: list[Failure] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.points = np.concatenate(self.lines)
        self.low, self.high = box(self.points)
        self.centre, self.span = (self.low + self.high) / 2, self.high - self.low
        self.ends = complex(self.lines[0][0]), complex(self.lines[0][-1])
        self.scale = self.scale or abs(self.span)

    @cached_property
    def direction(self) -> complex:
        """From end to end, or along the long axis of a closed figure. A round or square one has none."""
        chord = self.ends[1] - self.ends[0]
        if abs(chord) > TINY or len(self.points) < 3:
            return chord
        spread = lean(evenly(self.lines[0], AXIS_POINTS + 1)[1:])
        return self.scale * unit(spread) ** 0.5 if abs(spread) > ROUND else 0j

    @cached_property
    def length(self) -> float:
        """Of all its lines together."""
        return sum(map(length, self.lines))

    def at(self, reference: str | None) -> "Piece":
        """The piece itself, one of its parts, or a reference point as a piece of one point."""
        if reference is None:
            return self
        if reference not in self.parts:
            self.parts[reference] = Piece([np.array([REFERENCE_POINTS[reference](self)])], scale=self.scale)
        return self.parts[reference]


def _on_box(across: float, down: float) -> Callable[[Piece], complex]:
    return lambda piece: piece.low + complex(across * piece.span.real, down * piece.span.imag)


def _furthest_end(way: complex) -> Callable[[Piece], complex]:
    return lambda piece: max(piece.ends, key=lambda end: (end / way).real)


POINT_NAMES: dict[str, Callable[[Piece], complex]] = {
    "Center": _on_box(0.5, 0.5),
    "TopLeft": _on_box(0, 0),
    "TopCenter": _on_box(0.5, 0),
    "TopRight": _on_box(1, 0),
    "CenterLeft": _on_box(0, 0.5),
    "CenterRight": _on_box(1, 0.5),
    "BottomLeft": _on_box(0, 1),
    "BottomCenter": _on_box(0.5, 1),
    "BottomRight": _on_box(1, 1),
    "End1": lambda piece: piece.ends[0],
    "End2": lambda piece: piece.ends[1],
    "Tail": lambda piece: piece.ends[0],
    "Head": lambda piece: piece.ends[1],
    "LeftMostEnd": _furthest_end(-1),
    "RightMostEnd": _furthest_end(1),
    "TopMostEnd": _furthest_end(-1j),
    "BottomMostEnd": _furthest_end(1j),
}
REFERENCE_POINTS = {plain(name): find for name, find in POINT_NAMES.items()}
