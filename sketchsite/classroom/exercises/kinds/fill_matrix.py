"""Fill in the matrix of a graph."""

from collections.abc import Sequence
from itertools import product
from typing import ClassVar

from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.exports.matrix import UNLABELLED, check_weights, shown_cells, shows_labels
from recognition.graphs.items import Graph
from recognition.graphs.labels import parse_weight
from sketchsite.classroom.exercises.exercise import Filling, Kind
from sketchsite.classroom.exercises.tables import INFINITE, Entry, Grid, Table
from sketchsite.classroom.exercises.terms import ExerciseError

MAX_NODES = 20


class FillMatrix(Filling, tag="fill-matrix", frozen=True):
    hides_copies: ClassVar = True

    def question(self, graph: Graph) -> str:
        check_weights(graph)
        if not graph.edges or len(graph.nodes) > MAX_NODES:
            raise ExerciseError(f"The graph needs an edge, and may have at most {MAX_NODES} nodes.")
        return "Fill in the adjacency matrix of this graph."

    def advice(self, graph: Graph) -> str:
        entry = "its weight" if graph.weighted else "its label" if shows_labels(graph) else "1"
        return f"An edge leads from its row to its column: write {entry}. Leave a cell empty where there is none."

    def table(self, graph: Graph) -> Table:
        labels = [node.label for node in graph.nodes]
        entry: Entry = "text" if any(edge.text for edge in graph.edges) else "number"
        return Table([Grid("", labels, labels, [entry] * len(labels))])

    def solution(self, graph: Graph) -> list[str]:
        shown = shown_cells(graph)
        return [", ".join(shown.get((a.id, b.id), [])) for a, b in product(graph.nodes, repeat=2)]

    def score(self, graph: Graph, cells: Sequence[str]) -> tuple[float, str]:
        """A cell without an edge may also hold a dash or ∞, and 0 unless that is some edge's label."""
        wanted = self.solution(graph)
        nothing = {"", *INFINITE, "0"} - {part for cell in wanted if cell for part in cell.split(", ")}
        wrong = []
        for (start, end), right, given in zip(product(graph.nodes, repeat=2), wanted, cells, strict=True):
            readings = _readings(given.replace("*", UNLABELLED) if UNLABELLED in right else given)
            if right and start is end and not graph.directed and not shows_labels(graph):
                readings.append([format_number((parse_weight(given) or 0) / 2)])  # Many books count a loop twice.
            if not (_readings(right)[0] in readings if right else _plain(given).casefold() in nothing):
                wrong.append((start.label, end.label))
        if not wrong:
            return 1, "That is the matrix of this graph."
        count = "One cell is" if len(wrong) == 1 else f"{len(wrong)} cells are"
        return 0, f"{count} wrong. Look at row {wrong[0][0]}, column {wrong[0][1]}."


def _plain(text: str) -> str:
    return text if (number := parse_weight(text)) is None else format_number(number)


def _readings(cell: str) -> list[list[str]]:
    """What it lists, in any order. `2,5` may be two edges or one, and `2,5; 3` two."""
    lists = cell.replace(",", " ").replace(";", " ").split(), cell.replace(", ", " ").replace(";", " ").split()
    return [sorted(map(_plain, parts)) for parts in lists]


KIND = Kind.of(FillMatrix, "Fill in the matrix of this graph", "They see the graph, and type its matrix.", rank=20)
