"""An upright rectangle, with y growing downwards."""

from typing import NamedTuple

from recognition.ink.plane import Path, box


class Box(NamedTuple):
    """Its four sides. `x` and `y` are its centre.

    >>> Box(0, 0, 4, 2).gaps(Box(5, 1, 6, 2))
    (1, -1)
    """

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: complex, reach: float) -> "Box":
        return cls(point.real - reach, point.imag - reach, point.real + reach, point.imag + reach)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def union(self, other: "Box") -> "Box":
        return Box(min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3]))

    def gaps(self, other: "Box") -> tuple[float, float]:
        """The horizontal and the vertical distance between two boxes, negative where they overlap."""
        return max(self[0], other[0]) - min(self[2], other[2]), max(self[1], other[1]) - min(self[3], other[3])


def box_of(path: Path) -> Box:
    """The bounding box of a path, or of any points."""
    low, high = box(path)
    return Box(low.real, low.imag, high.real, high.imag)
