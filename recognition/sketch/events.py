"""The events that make up a sketch. They are only ever appended, each under an id that its sender chose."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_POINTS = 10_000
MAX_COORDINATE = 1e7
MAX_TEXT = 40
MAX_NOTE_TEXT = 2_000
MAX_IDS = 5_000
MAX_PLACED_NODES = 200
MAX_PLACED_EDGES = 1_000
MAX_PATH_POINTS = 1_000
UNWRITABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]")

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
ItemId = Annotated[str, Meta(min_length=1, max_length=80)]
Ids = Annotated[list[Id], Meta(min_length=1, max_length=MAX_IDS)]
Offset = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Point = Annotated[list[Annotated[float, Meta(ge=-1e14, le=1e14)]], Meta(min_length=2, max_length=6)]
PointList = Annotated[list[Point], Meta(min_length=1, max_length=MAX_POINTS)]
Size = Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Spot = tuple[Offset, Offset]
Shape = Literal["ellipse", "box", "diamond", "dot", "bare", "corner"]
"""A `dot` is filled. A `bare` node is only its name, and a `corner` only the point where its edges meet."""
Role = Literal["node", "name", "edge", "weight", "ink"]


class Base(Struct, tag_field="type", frozen=True):
    """What every event has: an id that its sender chose, so that sending it twice stores it once."""

    id: Id


class Stroke(Base, tag="stroke", frozen=True):
    """Raw points from pen-down to pen-up: x, y, then optionally milliseconds, pressure, tilt x and tilt y."""

    points: PointList
    pointer: Literal["pen", "touch", "mouse", "file"] = "pen"
    """A stroke out of a file is never a gesture."""

    def __post_init__(self) -> None:
        _check_points(self.points)


class Pen(Struct, frozen=True):
    """What a note is written with: a line of even `width`, in the points' unit, with round ends."""

    colour: Colour
    width: Size
    highlighter: bool = False
    """The line is translucent, and tints what it covers."""


class InkNote(Base, tag="note", frozen=True):
    """A stroke that is never read. Its points are as a `Stroke`'s."""

    points: PointList
    pen: Pen

    def __post_init__(self) -> None:
        _check_points(self.points)


class TextNote(Base, tag="typed", frozen=True):
    """Typed lines, which are never read. `x`, `y` is their top left corner, and `size` the type size."""

    text: Annotated[str, Meta(min_length=1, max_length=MAX_NOTE_TEXT)]
    x: Offset
    y: Offset
    size: Size
    colour: Colour

    def __post_init__(self) -> None:
        if UNWRITABLE.search(self.text):
            raise ValueError("A note can hold no control characters but line breaks")


class SetColour(Base, tag="colour", frozen=True):
    """Colours nodes and edges; null takes their colour away."""

    items: Annotated[list[ItemId], Meta(min_length=1, max_length=MAX_IDS)]
    colour: Colour | None


class Erase(Base, tag="erase", frozen=True, omit_defaults=True):
    """Removes strokes and notes. A node that loses all of its outline takes its label and its edges with it."""

    strokes: Annotated[list[Id], Meta(max_length=MAX_IDS)] = []
    item: ItemId | None = None
    """A node or edge to delete instead. Other items that share its strokes stay."""

    def __post_init__(self) -> None:
        if not self.strokes and self.item is None:
            raise ValueError("An erase needs `strokes` or an `item`")


class Carried(Struct, frozen=True):
    """Notes that go with a move, or part of the way, as one does that lies on an edge."""

    ids: Ids
    shares: Annotated[list[Annotated[float, Meta(ge=0, le=1)]], Meta(min_length=1, max_length=MAX_POINTS)]
    """How much of the way each of a note's points goes. The last share stands for all further points."""


class Move(Base, tag="move", frozen=True, omit_defaults=True):
    """Drags nodes, stopping short of any other node. Their edges and weights follow."""

    nodes: Annotated[list[ItemId], Meta(max_length=1_000)]
    dx: Offset
    dy: Offset
    strokes: Annotated[list[Id], Meta(max_length=MAX_IDS)] = []
    """Unread ink that goes along."""
    notes: Annotated[list[Carried], Meta(max_length=MAX_IDS)] = []

    def __post_init__(self) -> None:
        if not (self.nodes or self.strokes or self.notes):
            raise ValueError("A move needs `nodes`, `strokes` or `notes`")


class SetText(Base, tag="text", frozen=True):
    """Pins a node's label or an edge's weight. Empty text means an automatic name, or no weight."""

    item: ItemId
    text: Annotated[str, Meta(max_length=MAX_TEXT)]


class SetRole(Base, tag="role", frozen=True):
    """Says that these strokes together are one node, a node's name, one edge, one weight, or just ink."""

    strokes: Ids
    role: Role


class Reverse(Base, tag="reverse", frozen=True):
    """Turns an arrow round, or gives a plain line a direction."""

    item: ItemId


class Confirm(Base, tag="confirm", frozen=True):
    """Says that a doubtful node or edge was read right."""

    item: ItemId


class SetTraits(Base, tag="traits", frozen=True):
    """Makes a node a start or an accepting state, or an edge dashed; null leaves a trait as it is."""

    item: ItemId
    start: bool | None = None
    accepting: bool | None = None
    dashed: bool | None = None


class SetKind(Base, tag="kind", frozen=True):
    """Forces the graph's type; null leaves it to the ink."""

    directed: bool | None = None
    weighted: bool | None = None


class PlacedNode(Struct, frozen=True):
    """An empty label means an automatic name."""

    label: Annotated[str, Meta(max_length=MAX_TEXT)]
    x: Offset
    y: Offset
    start: bool = False
    accepting: bool = False
    shape: Shape = "ellipse"
    radii: tuple[Size, Size] | None = None
    """Half the width and height, if they are not the graph's `radius`."""
    label_at: Spot | None = None


class PlacedEdge(Struct, frozen=True):
    """`source` and `target` count the placed nodes from 0."""

    source: Annotated[int, Meta(ge=0)]
    target: Annotated[int, Meta(ge=0)]
    directed: bool = False
    weight: Annotated[float, Meta(gt=-1e15, lt=1e15)] | None = None
    text: Annotated[str, Meta(max_length=MAX_TEXT)] | None = None
    """A label that is no plain number. It stands in place of the weight."""
    dashed: bool = False
    path: Annotated[list[Spot], Meta(min_length=2, max_length=MAX_PATH_POINTS)] | None = None
    """From rim to rim. Without one the edge finds its own way."""
    weight_at: Spot | None = None


class Place(Base, tag="place", frozen=True):
    """Adds a ready-made graph. Its rings and lines are strokes with no events: `moved` items say where they lie."""

    nodes: Annotated[list[PlacedNode], Meta(min_length=1, max_length=MAX_PLACED_NODES)]
    edges: Annotated[list[PlacedEdge], Meta(max_length=MAX_PLACED_EDGES)]
    radius: Annotated[float, Meta(ge=0.01, le=10_000)] = 30.0


class Undo(Base, tag="undo", frozen=True):
    """Switches earlier events off."""

    targets: Ids


class Redo(Base, tag="redo", frozen=True):
    """Switches undone events on again."""

    targets: Ids


Note = InkNote | TextNote
Correction = SetText | SetRole | Reverse | Confirm | SetTraits
Event = Stroke | Note | SetColour | Erase | Move | Correction | SetKind | Place | Undo | Redo


class RefusedEventError(ValueError):
    """A well-formed event that cannot apply. The board is unchanged, and the message is for the user."""


def check_coordinates(points: list[Point]) -> None:
    """Raises ValueError for a point off the board."""
    low, high = -MAX_COORDINATE, MAX_COORDINATE
    for point in points:  # quicker than `all`, and every point passes through here
        if not (low <= point[0] <= high and low <= point[1] <= high):
            raise ValueError(f"Coordinates must lie within ±{MAX_COORDINATE:.0f}")


def _check_points(points: list[Point]) -> None:
    if len(set(map(len, points))) > 1:
        raise ValueError("Every point of a stroke needs the same number of values")
    check_coordinates(points)
