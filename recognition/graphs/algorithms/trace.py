"""The notebook in which an algorithm writes down its steps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from recognition.graphs.algorithms.steps import Cell, Question, SortedEdge, State, Step, Table, Verdict
from recognition.graphs.algorithms.weights import (
    arcs,
    edge_names,
    format_number,
    has_flows,
    is_arrow,
    labels_of,
    plain_number,
    whole_weights,
)
from recognition.graphs.items import Graph

MAX_LISTED = 6
Way = tuple[str, str]
"""The id of a node, and that of the edge which leads to it or from it."""


class Trace:
    """A graph with what was asked of it, and the steps so far.

    `mark`, `write` and `tag` change the picture, and `step` records what has changed since the step before.
    `source` and `target` are node ids, or empty when none was given.

    Examples
    --------
    >>> from recognition.graphs.items import Node
    >>> trace = Trace(Graph((Node("a", "A", 0, 0, 20, 20),), ()))
    >>> trace.mark("settled", "a")
    >>> trace.step(0, "A is done.")
    >>> trace.steps[0].nodes
    {'a': 'settled'}
    """

    def __init__(self, graph: Graph, source: str = "", target: str = "", word: str = "") -> None:
        self.graph, self.source, self.target, self.word = graph, source, target, word
        self.labels, self.names = labels_of(graph), edge_names(graph)
        self.row = {node: index for index, node in enumerate(self.labels)}
        self.table = Table("", "", {}, [])
        self.notes: list[str] = []
        self.steps: list[Step] = []
        self.sorted_edges: list[SortedEdge] = []
        self.weights: dict[str, int] = {}
        """After `weigh`: edge id to its weight in whole units, so that sums and ties are exact. See `number`."""
        self.guess: tuple[int, str] | None = None
        """The index of a step, and the id that a user takes to be its choice. `ask` gives the `verdict`."""
        self.verdict: Verdict | None = None
        self._question: Question | UnsetType = UNSET
        self._scale = 1
        self._marks: dict[str, State] = {}
        self._shown: dict[str, State] = {}
        self._touched: list[str] = []
        self._cells: dict[str, dict[int, Cell]] = {}
        self._tags: dict[str, str] = {}

    def weigh(self) -> dict[str, int]:
        """Reads `weights` and notes how. A missing weight raises `AlgorithmError`."""
        self.weights, self._scale = whole_weights(self.graph)
        if has_flows(self.graph):
            self.notes.append("An edge labelled flow/capacity weighs its capacity.")
        elif not self.graph.weighted:
            texts = any(edge.text for edge in self.graph.edges)
            cause = "The labels on the edges are not weights" if texts else "The graph is unweighted"
            self.notes.append(f"{cause}, so every edge counts 1.")
        return self.weights

    def units(self, value: float) -> int:
        """The reverse of `number`, for a weight or a written flow."""
        return int(Fraction(str(value)) * self._scale)

    def number(self, units: float) -> float:
        """A sum of `weights`, as the user would write it."""
        return plain_number(units / self._scale)

    def text(self, units: float | None) -> str:
        """The same as text. None is ∞."""
        return "∞" if units is None else format_number(self.number(units))

    def leaving(self, directions: bool = True) -> dict[str, list[Way]]:
        """The ways out of each node, in matrix order, and parallel ones lightest first. Notes a line among arrows."""
        graph = self.graph if directions else replace(self.graph, directed=False)
        if graph.directed and not all(is_arrow(graph, edge) or edge.source == edge.target for edge in graph.edges):
            self.notes.append("A line without an arrowhead counts both ways.")
        ways: dict[str, list[Way]] = {node: [] for node in self.labels}
        for start, end, edge in sorted(arcs(graph), key=lambda arc: (self.row[arc[1]], self.weights.get(arc[2].id, 0))):
            ways[start].append((end, edge.id))
        return ways

    def mark(self, state: State, *ids: str) -> None:
        """Gives nodes or edges a state until they are marked again."""
        self._marks |= dict.fromkeys(ids, state)
        self._touched += ids

    def write(self, row: str, *cells: Cell, column: int = 0) -> None:
        """Fills in a row of the table, from a column on."""
        self._cells.setdefault(row, {}).update(enumerate(cells, column))

    def tag(self, id: str, text: str) -> None:
        """Writes beside a node, or in place of an edge's label."""
        self._tags[id] = text

    def ask(self, text: str, choice: str, fault: Callable[[str], str | None], tie: str = "") -> None:
        """Has the next step's choice asked first.

        `fault` is called at once or never, with the id of another node or edge. It says why that is wrong, or returns
        None if it is as good. `tie` then says why the run goes its own way, if not for the order of the matrix.
        """
        names = self.labels if choice in self.labels else self.names
        self._question = Question(text, "node" if choice in self.labels else "edge")
        if self.guess is None or self.guess[0] != len(self.steps):
            return
        guess = self.guess[1]
        if guess == choice:
            self.verdict = Verdict(True, f"Right, {names[choice]}.")
        elif guess not in names:
            self.verdict = Verdict(False, f"Choose one of the {self._question.kind}s.")
        elif reason := fault(guess):
            self.verdict = Verdict(False, reason)
        else:
            tie = tie or f"The run takes {names[choice]}, which is earlier in the matrix."
            self.verdict = Verdict(True, f"{names[guess]} would do as well. {tie}")

    def not_least(self, guess: str, least: str, values: Mapping[str, int], verb: str) -> str | None:
        """A `fault` like "D is at 7, but C is at 5", where the verb is "is at". What has no value is at ∞."""
        names = self.labels | self.names
        claims = [f"{names[id]} {verb} {self.text(values.get(id))}" for id in (guess, least)]
        return None if values.get(guess) == values[least] else f"{claims[0]}, but {claims[1]}."

    def step(self, line: int, text: str, lit: Iterable[str] = (), **fields: Any) -> None:
        """Records a step. The ids in `lit` are current for this step alone, and `fields` are further ones of `Step`."""
        wanted = {id: self._marks.get(id, "idle") for id in self._touched}
        self._touched = list(lit)
        wanted.update((id, "current") for id in self._touched)
        changed = {id: state for id, state in wanted.items() if state != self._shown.get(id, "idle")}
        self._shown |= changed
        nodes = {id: state for id, state in changed.items() if id in self.labels}
        edges = {id: state for id, state in changed.items() if id not in self.labels}
        self.steps.append(
            Step(line, text, nodes, edges, cells=self._cells, tags=self._tags, question=self._question, **fields)
        )
        self._cells, self._tags, self._question = {}, {}, UNSET

    def named(self, nodes: Iterable[str]) -> list[str]:
        return [self.labels[node] for node in nodes]

    def listing(self, nodes: Iterable[str]) -> str:
        """Like "A, B and C", or "9 nodes" for many."""
        labels = self.named(nodes)
        if len(labels) > MAX_LISTED:
            return f"{len(labels)} nodes"
        return f"{', '.join(labels[:-1])} and {labels[-1]}" if len(labels) > 1 else labels[0]

    def route(self, nodes: Sequence[str]) -> str:
        """Like "A → B → C"."""
        return " → ".join(self.named(nodes))

    def unreached(self, reached: Iterable[str]) -> str:
        """A clause on the other nodes, if there are any, to end a sentence with."""
        others = sorted(self.labels.keys() - reached, key=self.row.__getitem__)
        return f"; {self.listing(others)} cannot be reached" if others else ""
