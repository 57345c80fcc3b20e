"""What the geometric stage answers. `msgspec.to_builtins` turns any of these into JSON-ready data."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from recognition.ink.plane import Path
from recognition.shapes.ink.strokes import Placement

Style = Literal["solid", "dashed", "filled"]


class Judged(Struct):
    """Holds its confidence as a plain float, since JSON encoders refuse NumPy's."""

    def __post_init__(self) -> None:
        self.confidence: float = float(self.confidence)


class Polyline(Struct):
    """One line of a clean drawing, in the ink's coordinates."""

    points: list[list[float]]
    style: Style = "solid"


class Caption(Struct):
    """Upright text in a clean drawing, centred on x and y, with capitals `size` high."""

    text: str
    x: float
    y: float
    size: float

    def __post_init__(self) -> None:
        self.x, self.y, self.size = float(self.x), float(self.y), float(self.size)


class Role(Judged):
    """The strokes, by their index in the ink, that played one component of a description."""

    name: str
    type: str
    strokes: list[int]
    confidence: float


class Failure(Judged):
    """A constraint that the ink does not meet. A component that was not drawn fails the constraint "Drawn"."""

    constraint: str
    components: list[str]
    confidence: float
    message: str


class Shape(Judged, kw_only=True):
    """One reading of some strokes, with its clean drawing and the reasons for it."""

    label: str
    confidence: float
    name: str
    strokes: list[int]
    lines: list[Polyline]
    captions: list[Caption] = []
    components: list[Role] = []
    failures: list[Failure] = []
    attributes: dict[str, str] = {}
    points: dict[str, tuple[float, float]] = {}
    sidc: str | None = None


def polylines(lines: Sequence[tuple[Path, Style]], place: Placement) -> list[Polyline]:
    """Normalised paths and their styles as a clean drawing in the ink's coordinates."""
    return [*map(Polyline, place.restore([path for path, _ in lines]), (style for _, style in lines))]
