"""A run of an algorithm: one stream of steps that feeds the animation, the exports and the tests.

A step holds only what it changed, so a run stays small. The state at step n is steps 0 to n merged in order.
`states` does that in Python, and `Frames` in recognition/static/js/run/frames.js for every page.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

State = Literal["idle", "current", "tentative", "settled", "rejected", "path"]
"""How a node or an edge is shown. Whatever no step has named yet is idle. `path` marks an answer, such as a route."""
Cell = str | float
Result = dict[str, object]
"""What a run found, with nodes by their labels."""
MAPPINGS = ("nodes", "edges", "distances", "components", "tags", "rooms")
"""The fields of a step that update what earlier steps said."""


class Distance(Struct, frozen=True):
    """What Dijkstra knows of a node. A `distance` of None is infinity, and `via` is the id of the node before."""

    distance: float | None
    via: str | None = None


class SortedEdge(Struct, frozen=True):
    """An entry in Kruskal's list. `name` is like "A–B"."""

    id: str
    name: str
    weight: float


class Table(Struct, frozen=True):
    """The table beside a run. The steps fill in its cells, and a row is shown once it has any."""

    title: str
    corner: str
    """The heading over the rows' own."""
    rows: dict[str, str]
    """Key to heading. A row whose key is the id of a node or an edge has that item's state."""
    columns: list[str]
    states: dict[State, str] = {}
    """Words for a last column that tells each row's state."""
    grid: bool = False
    """Whether it has a column for each node, like the matrix."""
    in_matrix: bool = False
    """Whether it has a row for each node too, so that a board shows it in the adjacency matrix itself."""
    ranked: bool = False
    """Whether its rows are in the order of the run's choices, which those still to come would give away."""


class Question(Struct, frozen=True):
    """The choice that a step makes, to be asked before it. It is answered with one node or one edge."""

    text: str
    kind: Literal["node", "edge"]


class Verdict(Struct, frozen=True):
    """On a guess at a `Question`. A choice that ties with the run's own is correct."""

    correct: bool
    text: str


class Step(Struct, frozen=True):
    """`line` indexes the run's pseudocode from 0, and `text` is one sentence. Mappings are keyed by item id."""

    line: int
    text: str
    nodes: dict[str, State] = {}
    edges: dict[str, State] = {}
    distances: dict[str, Distance] = {}
    """Dijkstra. The first step names every node."""
    queue: list[str] | None = None
    """The nodes that wait, the next one first; a stack has it last. None when unchanged."""
    components: dict[str, int] = {}
    """Nodes with the same number are in one component."""
    total: float | None = None
    """The weight taken so far, or the value of the flow. None when unchanged."""
    cells: dict[str, dict[int, Cell]] = {}
    """The table: a row's key to a column's index to the value."""
    tags: dict[str, str] = {}
    """Text beside a node, or in place of an edge's label."""
    order: list[str] = []
    """The nodes that this step adds to the output."""
    rooms: dict[str, tuple[float, float]] = {}
    """How much more can flow along an edge, and against it."""
    residual: list[str] | UnsetType = UNSET
    """If given, this one step shows `rooms` in place of the edges, with the path through these nodes."""
    question: Question | UnsetType = UNSET


class Run(Struct, frozen=True):
    """The last step's text tells the result. Numbers are summed exactly and print as they are: 0.1 + 0.2 is 0.3."""

    algorithm: str
    title: str
    pseudocode: list[str]
    """Indented with spaces."""
    labels: dict[str, str]
    """Node id to label, in matrix order."""
    steps: list[Step]
    table: Table
    result: Result
    headings: dict[str, str] = {}
    """What it calls the `queue`, `order`, `components` and `total` of its steps. Only those named are shown."""
    notes: list[str] = []
    """Sentences to show throughout, such as that directions are ignored."""
    sorted_edges: list[SortedEdge] = []
    source: str | None = None
    target: str | None = None
    word: str | None = None
    verdict: Verdict | None = None
    """On the guess that the run was given, if any."""


class AlgorithmError(ValueError):
    """The algorithm cannot run. The message is for the user, and `edge` is the id of the edge to point at."""

    def __init__(self, message: str, edge: str | None = None) -> None:
        super().__init__(message)
        self.edge = edge


def states(run: Run) -> Iterator[Step]:
    """Each step with the whole state in place of its changes.

    Examples
    --------
    >>> steps = [Step(0, "First", nodes={"a": "settled"}), Step(0, "Then", nodes={"b": "current"})]
    >>> from types import SimpleNamespace
    >>> [state.nodes for state in states(SimpleNamespace(steps=steps))]
    [{'a': 'settled'}, {'a': 'settled', 'b': 'current'}]
    """
    state = Step(0, "")
    for step in run.steps:
        state = replace(
            step,
            **{name: getattr(state, name) | getattr(step, name) for name in MAPPINGS},
            cells=state.cells | {row: state.cells.get(row, {}) | cells for row, cells in step.cells.items()},
            order=state.order + step.order,
            queue=state.queue if step.queue is None else step.queue,
            total=state.total if step.total is None else step.total,
        )
        yield state
