"""The events that make up a sketch. They are only ever appended, each under an id that its sender chose."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_POINTS = 10_000
MAX_COORDINATE = 1e7
MAX_TEXT = 40
MAX_IDS = 5_000
MAX_PLACED_NODES = 200
MAX_PLACED_EDGES = 1_000

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
ItemId = Annotated[str, Meta(min_length=1, max_length=80)]
Ids = Annotated[list[Id], Meta(min_length=1, max_length=MAX_IDS)]
Offset = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Point = Annotated[list[Annotated[float, Meta(ge=-1e14, le=1e14)]], Meta(min_length=2, max_length=6)]
Role = Literal["node", "edge", "weight", "ink"]


class Base(Struct, tag_field="type", frozen=True):
    id: Id


class Stroke(Base, tag="stroke", frozen=True):
    """Raw points from pen-down to pen-up: x, y, then optionally milliseconds, pressure, tilt x and tilt y."""

    points: Annotated[list[Point], Meta(min_length=1, max_length=MAX_POINTS)]
    pointer: Literal["pen", "touch", "mouse", "file"] = "pen"
    """A stroke out of a file is never a gesture."""

    def __post_init__(self) -> None:
        if len({len(point) for point in self.points}) > 1:
            raise ValueError("Every point of a stroke needs the same number of values")
        if not all(abs(point[0]) <= MAX_COORDINATE and abs(point[1]) <= MAX_COORDINATE for point in self.points):
            raise ValueError(f"Coordinates must lie within ±{MAX_COORDINATE:.0f}")


class Erase(Base, tag="erase", frozen=True, omit_defaults=True):
    """Removes strokes. A node that loses all of its outline takes its label and its edges with it."""

    strokes: Annotated[list[Id], Meta(max_length=MAX_IDS)] = []
    item: ItemId | None = None
    """A node or edge to delete instead. Other items that share its strokes stay."""

    def __post_init__(self) -> None:
        if not self.strokes and self.item is None:
            raise ValueError("An erase needs `strokes` or an `item`")


class Move(Base, tag="move", frozen=True):
    """Drags nodes, stopping short of any other node. Their edges and weights follow."""

    nodes: Annotated[list[ItemId], Meta(min_length=1, max_length=1_000)]
    dx: Offset
    dy: Offset


class SetText(Base, tag="text", frozen=True):
    """Pins a node's label or an edge's weight. Empty text means an automatic name, or no weight."""

    item: ItemId
    text: Annotated[str, Meta(max_length=MAX_TEXT)]


class SetRole(Base, tag="role", frozen=True):
    """Says that these strokes together are one node, one edge, one weight, or just ink."""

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


class PlacedEdge(Struct, frozen=True):
    """`source` and `target` count the placed nodes from 0."""

    source: Annotated[int, Meta(ge=0)]
    target: Annotated[int, Meta(ge=0)]
    directed: bool = False
    weight: Annotated[float, Meta(gt=-1e15, lt=1e15)] | None = None
    text: Annotated[str, Meta(max_length=MAX_TEXT)] | None = None
    """A label that is no plain number. It stands in place of the weight."""
    dashed: bool = False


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


Event = Stroke | Erase | Move | SetText | SetRole | Reverse | Confirm | SetTraits | SetKind | Place | Undo | Redo


class RefusedEventError(ValueError):
    """A well-formed event that cannot apply. The board is unchanged, and the message is for the user."""
